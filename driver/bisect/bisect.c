#include "driver/bisect/bisect.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "driver/bisect/culprit.h"
#include "driver/output.h"
#include "driver/paths.h"

typedef struct {
    Lab lab;
    size_t allowed;
    size_t *taken; /* shared with the child, so that it is known even after a crash */
} Bisection;

static bool allows(void *data, const Turn *turn)
{
    (void)turn;
    const Bisection *bisection = data;
    if (*bisection->taken == bisection->allowed)
        return false;
    ++*bisection->taken;
    return true;
}

static bool is_right(const Trial *trial)
{
    return trial->measurement.outcome == OUTCOME_RIGHT;
}

static Status probe(Bisection *bisection, size_t allowed, Trial **trial)
{
    Lab *lab = &bisection->lab;
    Gate *gate = NEW(lab->job->arena, Gate);
    *gate = (Gate){allows, bisection};
    bisection->allowed = allowed;
    *bisection->taken = 0;
    *trial = NEW(lab->job->arena, Trial);
    **trial = (Trial){lab->programs.list.items[0], lab->job->passes, .gate = gate};
    Status status = run_trials(lab, trial, 1, NULL);
    if (status == STATUS_SUCCESS && lab->job->options.verbose)
        (void)fprintf(stderr, "vpc: after %zu turns: %s\n", *bisection->taken,
                      outcome_name((*trial)->measurement.outcome));
    return status;
}

/* `failure` is the trial that was allowed `wrong` turns. */
static Status narrow_down(Bisection *bisection, size_t wrong, const Trial *failure)
{
    Job *job = bisection->lab.job;
    Trial *trial;
    Status status = probe(bisection, 0, &trial);
    if (status == STATUS_SUCCESS && !is_right(trial))
        return complain(STATUS_WRONG_ANSWER,
                        "no pass is the cause: even with none, %s. The program may "
                        "depend on more than its input, or on its checks",
                        trial->measurement.message);
    for (size_t right = 0; status == STATUS_SUCCESS && wrong - right > 1;) {
        size_t middle = right + (wrong - right) / 2;
        status = probe(bisection, middle, &trial);
        if (is_right(trial)) {
            right = middle;
        } else {
            wrong = middle;
            failure = trial;
        }
    }
    Text text = {.arena = job->arena};
    if (status == STATUS_SUCCESS)
        status = describe_culprit(&text, job, wrong, failure);
    if (status == STATUS_SUCCESS)
        status = write_text(NULL, &text);
    return status == STATUS_SUCCESS ? STATUS_WRONG_ANSWER : status;
}

static Status investigate(Bisection *bisection)
{
    Trial *whole;
    Status status = probe(bisection, SIZE_MAX, &whole);
    if (status != STATUS_SUCCESS)
        return status;
    if (!is_right(whole))
        return narrow_down(bisection, *bisection->taken, whole);
    Text text = {.arena = bisection->lab.job->arena};
    text_format(&text, "%s gives the same result with these passes as with none.\n",
                whole->program->path);
    return write_text(NULL, &text);
}

Status bisect(Job *job)
{
    if (is_folder(job->options.source))
        return complain(STATUS_USAGE,
                        "'vpc bisect' takes one program; 'vpc explore' tries a folder");
    Bisection bisection = {.taken = mmap(NULL, sizeof(size_t), PROT_READ | PROT_WRITE,
                                         MAP_SHARED | MAP_ANONYMOUS, -1, 0)};
    if (bisection.taken == MAP_FAILED)
        return complain(STATUS_USAGE, "cannot share memory: %s", strerror(errno));
    job->options.verify_each = true;
    Status status = open_lab(&bisection.lab, job, COST_NONE);
    if (status == STATUS_SUCCESS)
        status = investigate(&bisection);
    close_lab(&bisection.lab);
    (void)munmap(bisection.taken, sizeof(size_t));
    return status;
}
