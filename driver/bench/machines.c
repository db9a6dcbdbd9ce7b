#include "driver/bench/machines.h"

#include <string.h>
#include <unistd.h>

#include "driver/bench/traits.h"
#include "driver/fingerprint.h"
#include "driver/output.h"
#include "support/utf8.h"

static const char VM[] = "vm", S3800[] = "s3800", HOST[] = "host";

static const struct {
    const char *target, *machine;
} USUAL_MACHINES[] = {{VM, "avx2"}, {VM, "avx512"}, {S3800, S3800}};

static Status add_machine(Arena *arena, Options options, const char *target, const char *machine,
                          BenchMachines *machines)
{
    Text name = {.arena = arena};
    text_add(&name, target);
    if (machine && strcmp(machine, target) != 0)
        text_format(&name, "/%s", machine);
    if (options.cpus > 1)
        text_format(&name, "/%u", options.cpus);
    if (options.cells)
        text_format(&name, "/%u", options.cells);
    BenchMachine chosen = {text_string(&name), target, .machine = machine};
    options.target = target;
    Status status = settle_cost(&options, &chosen.cost);
    LIST_PUSH(arena, machines, chosen);
    return status;
}

Status choose_machines(Arena *arena, const Options *options, BenchMachines *machines)
{
    const char *target = options->target, *machine = options->machine;
    if (target && strcmp(target, VM) != 0 && strcmp(target, S3800) != 0 &&
        strcmp(target, HOST) != 0)
        return complain(STATUS_USAGE,
                        "'vpc bench' measures on the targets %s, %s and %s, not on '%s'", VM, S3800,
                        HOST, target);
    if (machine && !target)
        target = strcmp(machine, S3800) == 0 ? S3800 : VM;
    Status status = STATUS_SUCCESS;
    for (size_t i = 0; i < COUNT_OF(USUAL_MACHINES) && status == STATUS_SUCCESS; i++)
        if (!machine && (!target || strcmp(target, USUAL_MACHINES[i].target) == 0))
            status = add_machine(arena, *options, USUAL_MACHINES[i].target,
                                 USUAL_MACHINES[i].machine, machines);
    return machines->count || !target ? status
                                      : add_machine(arena, *options, target, machine, machines);
}

static ProgramResult result_of(Arena *arena, const Trial *trial)
{
    const Program *program = trial->program;
    const Measurement *measurement = &trial->measurement;
    const char *answer = arena_format(
        arena, "%s %d", fingerprint(arena, program->expected.output, program->expected.length),
        program->expected.status);
    ProgramResult result = {.name = utf8_repaired(arena, program->name), /* as a baseline has it */
                            .input = file_fingerprint(arena, program->input),
                            .output = fingerprint(arena, answer, strlen(answer)),
                            .cost = measurement->cost,
                            .spread = measurement->greatest - measurement->least};
    if (measurement->outcome == OUTCOME_RIGHT)
        result.loops = read_loops(arena, trial->description);
    else
        result.failure =
            arena_format(arena, "%s: %s", outcome_name(measurement->outcome), measurement->message);
    return result;
}

static Status measure_programs(Lab *lab, MachineResult *result)
{
    Arena *arena = lab->job->arena;
    size_t count = lab->programs.list.count;
    Trial **trials = NEW_ARRAY(arena, Trial *, count);
    for (size_t i = 0; i < count; i++) {
        trials[i] = NEW(arena, Trial);
        *trials[i] =
            (Trial){lab->programs.list.items[i], lab->job->passes, .describe = describe_loops};
    }
    Status status = run_trials(lab, trials, count, NULL);
    for (size_t i = 0; i < count && status == STATUS_SUCCESS; i++)
        LIST_PUSH(arena, &result->programs, result_of(arena, trials[i]));
    return status;
}

Status measure_on(Job *job, const BenchMachine *machine, MachineResult *result)
{
    *result = (MachineResult){machine->name, .unit = cost_unit(machine->cost)};
    job->options.target = machine->target;
    job->options.machine = machine->machine;
    Status status = job_configure(job);
    if (status != STATUS_SUCCESS)
        return status;
    if (isatty(STDERR_FILENO))
        (void)complain(STATUS_SUCCESS, "measuring on %s", machine->name);
    Lab lab;
    status = open_suite_lab(&lab, job, machine->cost);
    if (status == STATUS_SUCCESS)
        status = measure_programs(&lab, result);
    close_lab(&lab);
    return status;
}
