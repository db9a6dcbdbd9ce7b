#include "driver/measure/child.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/fingerprint.h"
#include "driver/targets.h"

/* So a program that prints for ever does not fill the disk. */
enum { FILE_BYTES_LIMIT = 1 << 30 };

/* The suffixes of a slot's files. The first line of COMPILATION has the fingerprint of the IR, 1 if
 * that is left to another trial or else 0, and the changes by each step. The description follows.
 */
static const char OUTPUT[] = "out", ERRORS[] = "err", COMPILATION[] = "ir", EXECUTABLE[] = "exe";

static const char *file_name(Arena *arena, size_t slot, const char *kind)
{
    return arena_format(arena, "%zu.%s", slot, kind);
}

static const char *file_path(const Lab *lab, size_t slot, const char *kind)
{
    return temporary_path(lab->folder, file_name(lab->job->arena, slot, kind));
}

static bool redirect(int descriptor, const char *path, int flags)
{
    int opened = open(path, flags, S_IRUSR | S_IWUSR);
    return opened >= 0 && dup2(opened, descriptor) >= 0 &&
           (opened == descriptor || close(opened) == 0);
}

static Status isolate(const Lab *lab, const Trial *trial, size_t slot)
{
    const int fresh = O_WRONLY | O_CREAT | O_TRUNC;
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){FILE_BYTES_LIMIT, FILE_BYTES_LIMIT});
    if (setenv("TMPDIR", lab->folder->path, true) != 0 ||
        !redirect(STDERR_FILENO, file_path(lab, slot, ERRORS), fresh) ||
        !redirect(STDOUT_FILENO, file_path(lab, slot, OUTPUT), fresh) ||
        !redirect(STDIN_FILENO, trial->program->input, O_RDONLY))
        return complain(STATUS_USAGE, "cannot open the files of a run: %s", strerror(errno));
    return STATUS_SUCCESS;
}

typedef struct {
    Text counts;
    size_t remarks_seen;
} Changes;

static void count_changes(void *data, const Module *module, const StepRecord *step)
{
    Changes *changes = data;
    size_t count = 0;
    for (; changes->remarks_seen < module->remarks.count; changes->remarks_seen++)
        count += module->remarks.items[changes->remarks_seen].kind == REMARK_APPLIED;
    if (step->pass != &directives_pass)
        text_format(&changes->counts, " %zu", step->changed ? count + (count == 0) : 0);
}

/* A program that relies on wrapping or on zeroed variables is checked less, if its user says so. */
static void turn_checks_on(Phase1Options *language)
{
    bool wants_less = language->check_level_is_given && language->check_level != CHECK_LEVEL_ALL;
    language->check_level = wants_less ? CHECK_LEVEL_DEFAULT : CHECK_LEVEL_ALL;
    language->check_level_is_given = true;
}

static Status compile(const Lab *lab, const Trial *trial, Aim aim, Changes *changes)
{
    Job *job = lab->job;
    Options *options = &job->options;
    options->source = trial->program->path;
    options->verbose = false;
    options->stats = lab->cost == COST_CYCLES || lab->cost == COST_OPERATIONS;
    if (aim == AIM_CHECK && !lab->is_suite)
        turn_checks_on(&options->language);
    PipelineObserver observer = {.after_step = count_changes, .data = changes};
    job->source = NULL;
    job->gate = trial->gate;
    job->observer = &observer;
    Status status = job_use_passes(job, trial->passes);
    if (status == STATUS_SUCCESS)
        status = job_compile(job);
    job->observer = NULL;
    return status;
}

/* The first to create a file for this IR measures it. */
static bool leaves_to_another(const Lab *lab, const Program *program, const char *ir)
{
    if (dictionary_get(&program->measurements, ir, strlen(ir)))
        return true;
    const char *claim = arena_format(lab->job->arena, "%s-%s", program->setup, ir);
    return mkdir(temporary_path(lab->folder, claim), S_IRWXU) != 0 && errno == EEXIST;
}

static Status write_executable(const Lab *lab, size_t slot)
{
    Job *job = lab->job;
    Product product;
    Status status = job->target->build(job, EMIT_EXECUTABLE, &product);
    return status == STATUS_SUCCESS
               ? write_product(job->arena, file_path(lab, slot, EXECUTABLE), product)
               : status;
}

int make_trial(const Lab *lab, const Trial *trial, Aim aim, size_t slot)
{
    Job *job = lab->job;
    Changes changes = {.counts.arena = job->arena};
    Status status = isolate(lab, trial, slot);
    if (status == STATUS_SUCCESS)
        status = compile(lab, trial, aim, &changes);
    if (status != STATUS_SUCCESS)
        return (int)status;

    const char *ir = module_fingerprint(job->arena, job->module);
    bool is_left = aim != AIM_CHECK && leaves_to_another(lab, trial->program, ir);
    Text compilation = {.arena = job->arena};
    text_format(&compilation, "%s %d%s\n%s", ir, is_left, text_string(&changes.counts),
                trial->describe ? trial->describe(job) : "");
    status = write_text(file_path(lab, slot, COMPILATION), &compilation);
    if (status != STATUS_SUCCESS || is_left)
        return (int)status;
    return aim == AIM_BUILD ? (int)write_executable(lab, slot) : job->target->run(job);
}

int run_executable_of(const Lab *lab, const Trial *trial, size_t slot)
{
    Status status = isolate(lab, trial, slot);
    if (status != STATUS_SUCCESS)
        return (int)status;
    const char *const *words = program_command(lab->job, file_path(lab, slot, EXECUTABLE));
    execv(words[0], (char *const *)words);
    return (int)complain_of_start(errno);
}

/* A file that is missing counts as empty. */
static const char *read_file(const Lab *lab, Arena *arena, size_t slot, const char *kind,
                             size_t *length)
{
    TemporaryFolder folder = {.arena = arena, .path = lab->folder->path};
    *length = 0;
    const char *bytes = temporary_read(&folder, file_name(arena, slot, kind), length);
    return bytes ? bytes : "";
}

bool read_compilation(const Lab *lab, Trial *trial, size_t slot)
{
    Arena *arena = lab->job->arena;
    size_t length;
    const char *line = read_file(lab, arena, slot, COMPILATION, &length);
    if (!*line)
        return false;
    length = strcspn(line, " ");
    trial->ir = arena_copy(arena, line, length);
    char *rest;
    bool is_left = strtol(line + length, &rest, 10) != 0;
    while (*rest == ' ')
        LIST_PUSH(arena, &trial->changes, strtoll(rest + 1, &rest, 10));
    trial->description = rest + (*rest == '\n');
    return is_left;
}

/* A run that was cut short may have printed a great deal, and none of it counts. */
Run read_run(const Lab *lab, Arena *arena, size_t slot, Ending ending)
{
    Run run = {{"", 0, ending.status}, "", ending};
    size_t length;
    if (!ending.signal && !ending.ran_out_of_time) {
        run.answer.output = read_file(lab, arena, slot, OUTPUT, &run.answer.length);
        run.errors = read_file(lab, arena, slot, ERRORS, &length);
    }
    return run;
}

void remove_files(const Lab *lab, size_t slot)
{
    const char *const kinds[] = {OUTPUT, ERRORS, COMPILATION, EXECUTABLE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        (void)unlink(file_path(lab, slot, kinds[i]));
}
