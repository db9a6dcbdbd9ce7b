#define _GNU_SOURCE /* NOLINT: for sched_getaffinity and asprintf */
#include "targets/ap1000/library/launch.h"

#include <errno.h>
#include <ftw.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/status.h"

enum { SIGNAL_STATUS_BASE = 128, SIGNAL_LIMIT = 32, OWN_WORD_COUNT = 4, OPEN_FOLDER_LIMIT = 8 };

/* mpirun gives some arguments a meaning of its own, such as ':'. So each gets a first character
 * more, and this variable says so. */
static const char MARKED_ARGUMENTS[] = "VPC_MARKED_ARGUMENTS";

/* The user's own environment wins. */
static const char *const SETTINGS[][2] = {
    {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
    {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
    {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
    {"OMPI_MCA_hwloc_base_binding_policy", "none"},
    {"OMPI_MCA_mpi_yield_when_idle", "0"}, /* the mailbox sleeps instead */

    /* Through shared memory, with no network, remote shell or display. */
    {"OMPI_MCA_plm", "isolated"},
    {"OMPI_MCA_oob_tcp_if_include", "lo"},
    {"OMPI_MCA_pml", "ob1"},
    {"OMPI_MCA_btl", "self,vader"},
    {"OMPI_MCA_btl_vader_single_copy_mechanism", "none"}, /* containers often forbid the others */
    {"OMPI_MCA_btl_vader_eager_limit", "32768"},
    {"HWLOC_COMPONENTS", "-gl,-opencl"},

    /* The program reports its own errors, and need not be given time to. */
    {"OMPI_MCA_orte_execute_quiet", "1"},
    {"OMPI_MCA_odls_base_sigkill_timeout", "0"},
    {"EVENT_NOEPOLL", "1"}, /* with epoll, mpirun may warn about the socket of an ended process */
};

bool is_under_launcher(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

void restore_arguments(int argument_count, char **arguments)
{
    for (int i = 1; i < argument_count && getenv(MARKED_ARGUMENTS); i++)
        arguments[i]++;
}

/* A process that a launcher has bound to one core was given that core. */
int cells_for_each_core(void)
{
    const char *neighbours = getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
    bool is_bound = getenv("OMPI_MCA_orte_bound_at_launch") && !getenv(MARKED_ARGUMENTS);
    cpu_set_t cores;
    if (is_bound || !neighbours || sched_getaffinity(0, sizeof cores, &cores) != 0)
        return 1;
    int cells = (int)strtol(neighbours, NULL, 10) - 1;
    return cells > 1 ? (cells - 1) / CPU_COUNT(&cores) + 1 : 1;
}

static _Noreturn void refuse(const char *what, const char *remedy)
{
    (void)fprintf(stderr, "vpc: cannot %s: %s%s\n", what, strerror(errno), remedy);
    _Exit(STATUS_USAGE);
}

static _Noreturn void become_mpirun(int process_count, int argument_count, char **arguments)
{
    static char launcher[] = "mpirun", option[] = "-n";
    char **words = calloc((size_t)argument_count + OWN_WORD_COUNT, sizeof *words);
    if (!words || asprintf(&words[2], "%d", process_count) < 0)
        refuse("start the cells", "");
    words[0] = launcher;
    words[1] = option;
    words[3] = realpath("/proc/self/exe", NULL);
    for (int i = 1; i < argument_count; i++)
        if (asprintf(&words[OWN_WORD_COUNT - 1 + i], "+%s", arguments[i]) < 0)
            refuse("start the cells", "");

    setenv(MARKED_ARGUMENTS, "1", true);
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++)
        setenv(SETTINGS[i][0], SETTINGS[i][1], false);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execvp(launcher, words);
    refuse("run mpirun", "; install the package openmpi-bin");
}

/* Launchers that start at the same time would otherwise remove each other's folder. */
static char *make_session_folder(void)
{
    const char *parent = getenv("TMPDIR");
    char *folder;
    if (asprintf(&folder, "%s/vpc-mpi.XXXXXX", parent && *parent ? parent : "/tmp") < 0 ||
        !mkdtemp(folder))
        refuse("make a temporary folder", "; TMPDIR can name another place");
    setenv("OMPI_MCA_orte_tmpdir_base", folder, false);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static const int INTERRUPTS[] = {SIGHUP, SIGINT, SIGTERM};
static pid_t launcher_id;
static volatile sig_atomic_t interrupt;

static void pass_on(int signal_number)
{
    interrupt = signal_number;
    kill(launcher_id, SIGTERM);
}

/* Returns the signals that were blocked before. */
static sigset_t block_interrupts(void)
{
    sigset_t interrupts, before;
    sigemptyset(&interrupts);
    for (size_t i = 0; i < sizeof INTERRUPTS / sizeof *INTERRUPTS; i++)
        sigaddset(&interrupts, INTERRUPTS[i]);
    sigprocmask(SIG_BLOCK, &interrupts, &before);
    return before;
}

/* An interrupt ends this process only after mpirun, so that nothing is left behind. */
static int await_launcher(const char *folder, const sigset_t *blocked_before)
{
    struct sigaction action = {.sa_handler = pass_on, .sa_flags = SA_RESTART}, before;
    for (size_t i = 0; i < sizeof INTERRUPTS / sizeof *INTERRUPTS; i++)
        if (sigaction(INTERRUPTS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(INTERRUPTS[i], &action, NULL);
    sigprocmask(SIG_SETMASK, blocked_before, NULL);
    int ending;
    if (waitpid(launcher_id, &ending, 0) < 0)
        refuse("start the cells", "");
    nftw(folder, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS);
    if (interrupt) {
        (void)signal(interrupt, SIG_DFL);
        (void)raise(interrupt);
    }
    return WIFEXITED(ending) ? WEXITSTATUS(ending) : SIGNAL_STATUS_BASE + WTERMSIG(ending);
}

int launch(int process_count, int argument_count, char **arguments)
{
    sigset_t blocked_before = block_interrupts();
    char *folder = make_session_folder();
    launcher_id = fork();
    if (launcher_id < 0)
        refuse("start the cells", "");
    if (launcher_id == 0) {
        sigprocmask(SIG_SETMASK, &blocked_before, NULL);
        become_mpirun(process_count, argument_count, arguments);
    }
    int status = await_launcher(folder, &blocked_before);
    free(folder);
    if (status > SIGNAL_STATUS_BASE && status < SIGNAL_STATUS_BASE + SIGNAL_LIMIT)
        (void)fprintf(stderr,
                      "vpc: one of the program's processes was ended (%s), and so were all\n",
                      strsignal(status - SIGNAL_STATUS_BASE));
    return status;
}
