#include "driver/measure/judge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "driver/output.h"

static const char OWN_MESSAGE[] = "vpc: ";

/* The start of the first line that holds `mark`, or NULL. */
static const char *line_with(const char *text, const char *mark)
{
    const char *line = strstr(text, mark);
    while (line && line > text && line[-1] != '\n')
        line--;
    return line;
}

static const char *first_line(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strcspn(text, "\n"));
}

Status check_surroundings(const Run *run)
{
    const char *message = line_with(run->errors, OWN_MESSAGE);
    if (run->ending.status != STATUS_USAGE || !message)
        return STATUS_SUCCESS;
    (void)fputs(message, stderr);
    return STATUS_USAGE;
}

/* A program may end with any status, so only a message shows that something failed. */
Measurement judge_ending(Arena *arena, const Run *run)
{
    const Ending *ending = &run->ending;
    if (ending->ran_out_of_time)
        return (Measurement){OUTCOME_TIME_OUT, .message = "it did not end in the time allowed"};
    if (ending->signal)
        return (Measurement){
            OUTCOME_CRASH,
            .message = arena_format(arena, "the program was ended: %s", strsignal(ending->signal))};
    const char *refusal = line_with(run->errors, ": error: ");
    if (ending->status == STATUS_REFUSED && refusal)
        return (Measurement){OUTCOME_REFUSED, .message = first_line(arena, refusal)};
    const char *error = line_with(run->errors, "runtime error: ");
    if (ending->status == STATUS_RUNTIME_ERROR && error)
        return (Measurement){OUTCOME_CRASH, .message = first_line(arena, error)};
    const char *fault = strstr(run->errors, OWN_MESSAGE);
    if (ending->status != STATUS_SUCCESS && fault)
        return (Measurement){OUTCOME_CRASH,
                             .message = first_line(arena, fault + strlen(OWN_MESSAGE))};
    return (Measurement){.outcome = OUTCOME_RIGHT};
}

/* The counts follow whatever the program itself wrote. */
static double last_count(const char *errors, const char *label)
{
    double count = 0;
    for (const char *found = errors; (found = strstr(found, label)); found++)
        count = strtod(found + strlen(label), NULL);
    return count;
}

static double cost_of(Cost cost, const Run *run)
{
    switch (cost) {
    case COST_CYCLES:
        return last_count(run->errors, "cycles: ");
    case COST_OPERATIONS:
        return last_count(run->errors, "scalar-operations: ") +
               last_count(run->errors, "vector-operations: ") /
                   fmax(1, last_count(run->errors, "mean-vector-length: "));
    case COST_TIME:
        return 1e6 * run->ending.seconds;
    case COST_NONE:
        break;
    }
    return 0;
}

Measurement judge_run(const Lab *lab, const Program *program, const Run *run)
{
    const Job *job = lab->job;
    Measurement measurement = judge_ending(job->arena, run);
    if (measurement.outcome != OUTCOME_RIGHT)
        return measurement;
    const char *difference = find_difference(job->arena, &run->answer, &program->expected,
                                             job->options.floating_point == FP_FAST);
    int64_t cost = llround(fmax(1, cost_of(lab->cost, run)));
    return (Measurement){difference ? OUTCOME_WRONG : OUTCOME_RIGHT, difference, cost, cost, cost};
}
