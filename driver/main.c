/* The entry of `vpc`. The compiler recurses as deeply as the program nests, so it runs on a thread
 * with a large stack. */
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "driver/commands.h"
#include "driver/output.h"

/* Only the pages that are touched cost memory, but all of them count against a cap on address
 * space. So under a cap the stack takes just a share. */
enum { STACK_BYTES = 1 << 30, STACK_SHARE_OF_CAP = 4 };

typedef struct {
    const char *const *words;
    sigset_t blocked_signals;
    int status;
} Work;

static size_t stack_size(void)
{
    static const int caps[] = {RLIMIT_AS, RLIMIT_DATA};
    size_t size = STACK_BYTES;
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        struct rlimit cap;
        if (getrlimit(caps[i], &cap) == 0 && cap.rlim_cur / STACK_SHARE_OF_CAP < size)
            size = cap.rlim_cur / STACK_SHARE_OF_CAP;
    }
    return size;
}

static void *do_work(void *argument)
{
    Work *work = argument;
    pthread_sigmask(SIG_SETMASK, &work->blocked_signals, NULL);
    work->status = obey_command_line(work->words);
    return NULL;
}

int main(int count, char **arguments)
{
    /* The worker holds back interrupts while it has temporary files, so none may land here. */
    Work work = {.words = (const char *const *)arguments + (count > 0)};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &work.blocked_signals);

    /* A heap of its own would make the thread reserve still more address space. */
    (void)mallopt(M_ARENA_MAX, 1);

    pthread_attr_t attributes;
    pthread_t worker;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size());
    int error = pthread_create(&worker, &attributes, do_work, &work);
    pthread_attr_destroy(&attributes);
    if (error)
        return (int)complain(STATUS_USAGE, "cannot start a thread: %s", strerror(error));
    pthread_join(worker, NULL);
    return work.status;
}
