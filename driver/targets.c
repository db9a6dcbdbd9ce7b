#include "driver/targets.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "driver/unit.h"
#include "support/process.h"
#include "targets/ap1000/ap1000.h"
#include "targets/host/host.h"
#include "targets/s3800/description.h"
#include "targets/s3800/generate/generate.h"
#include "targets/s3800/link.h"
#include "targets/s3800/simulator/simulator.h"
#include "targets/vm/vm.h"

/* As a shell reports a program that a signal ended. */
enum { SIGNAL_STATUS_BASE = 128 };

static Status take_product(ToolOutput output, bool is_executable, Product *product)
{
    if (output.status != STATUS_SUCCESS)
        return complain(output.status, "%s", output.message);
    *product = (Product){output.bytes, output.length, is_executable};
    return STATUS_SUCCESS;
}

static Status build_for_host(Job *job, Emit emit, Product *product)
{
    static const HostProduct products[] = {[EMIT_EXECUTABLE] = HOST_EXECUTABLE,
                                           [EMIT_C] = HOST_C,
                                           [EMIT_ASSEMBLY] = HOST_ASSEMBLY,
                                           [EMIT_UNIT] = HOST_EXECUTABLE};
    HostOptions options = {.cpu = &job->cpu,
                           .debug = job->options.debug,
                           .ignore_cost = job->options.ignore_cost,
                           .fast_reals = job->options.floating_point == FP_FAST,
                           .log = job->options.verbose ? stderr : NULL,
                           .unit_symbol = emit == EMIT_UNIT ? unit_symbol(job) : NULL};
    bool has_cells = job->target->abilities & TARGET_HAS_CELLS;
    job->progress.stage = has_cells ? "the ap1000 target" : "the host target";
    ToolOutput output = has_cells ? ap1000_build(job->arena, job->module, products[emit], &options,
                                                 job->options.stats)
                                  : host_build(job->arena, job->module, products[emit], &options);
    return take_product(output, emit == EMIT_EXECUTABLE, product);
}

const char *const *program_command(const Job *job, const char *path)
{
    size_t count = (size_t)job->options.argument_count;
    const char **words = NEW_ARRAY(job->arena, const char *, count + 2);
    words[0] = path;
    memcpy(words + 1, job->options.arguments, count * sizeof *words);
    return words;
}

Status complain_of_start(int error)
{
    return complain(STATUS_USAGE,
                    "cannot run the program from a temporary folder: %s; "
                    "TMPDIR can name another place",
                    strerror(error));
}

static ProcessResult run_from(const TemporaryFolder *folder, const Job *job, Product executable)
{
    const char *path = temporary_write(folder, "program", executable.bytes, executable.length);
    if (!path || chmod(path, S_IRWXU) != 0)
        return (ProcessResult){.error = errno};
    return process_run_program(program_command(job, path));
}

static int run_executable(const Job *job, Product executable)
{
    TemporaryFolder *folder = temporary_folder_create(job->arena);
    ProcessResult result = {.error = errno};
    if (folder) {
        result = run_from(folder, job, executable);
        temporary_folder_remove(folder);
    }

    if (result.error)
        return (int)complain_of_start(result.error);
    if (result.signal)
        (void)complain(STATUS_SUCCESS, "the program was ended: %s", strsignal(result.signal));
    return result.signal ? SIGNAL_STATUS_BASE + result.signal : result.status;
}

static int run_on_host(Job *job)
{
    Product executable = {0};
    Status status = build_for_host(job, EMIT_EXECUTABLE, &executable);
    return status == STATUS_SUCCESS ? run_executable(job, executable) : (int)status;
}

/* The virtual machine's own registers are long. A named machine brings its own. */
static unsigned vm_strip_length(const Options *options)
{
    enum { OWN_LENGTH = 256 };
    if (options->strip_length)
        return options->strip_length;
    return options->machine ? 0 : OWN_LENGTH;
}

StripRule strip_rule(const Job *job)
{
    StripRule rule = {.machine = &job->cpu.machine};
    if (job->target->abilities & TARGET_VARIES_STRIPS) {
        unsigned length = vm_strip_length(&job->options);
        rule.fixed = length ? length : machine_lanes(rule.machine, sizeof(double));
    }
    return rule;
}

static int run_on_vm(Job *job)
{
    VmOptions options = {.machine = &job->cpu.machine,
                         .strip_length = vm_strip_length(&job->options),
                         .tests_assertions = job_tests_assertions(job),
                         .stats = job->options.stats,
                         .argument_count = job->options.argument_count,
                         .arguments = job->options.arguments};
    job->progress.stage = "the vm";
    return (int)vm_run(job->module, &options);
}

static Status build_for_s3800(Job *job, Emit emit, Product *product)
{
    job->progress.stage = "the s3800 target";
    Text assembly = {.arena = job->arena};
    if (!generate_s3800(&assembly, job->module, &job->cpu.machine, &job->diagnostics))
        return STATUS_REFUSED;
    *product = (Product){text_string(&assembly), assembly.length, false};
    if (emit == EMIT_ASSEMBLY)
        return STATUS_SUCCESS;
    return take_product(link_for_s3800(&assembly, job->options.verbose ? stderr : NULL), true,
                        product);
}

static int simulate(Job *job, Product executable)
{
    SimulatorOptions options = {.stats = job->options.stats,
                                .trace = job->options.trace ? stderr : NULL,
                                .argument_count = job->options.argument_count,
                                .arguments = job->options.arguments};
    job->progress.stage = "the simulator";
    return (int)simulate_s3800(executable.bytes, executable.length, &options);
}

static int run_on_s3800(Job *job)
{
    Product executable = {0};
    Status status = build_for_s3800(job, EMIT_EXECUTABLE, &executable);
    return status == STATUS_SUCCESS ? simulate(job, executable) : (int)status;
}

static const Target TARGETS[] = {
    {.name = "host",
     .abilities = TARGET_WRITES_C | TARGET_ON_CPUS | TARGET_PROFILES | TARGET_BUILDS_UNITS |
                  TARGET_HAS_EXTENDED,
     .build = build_for_host,
     .run = run_on_host},
    {.name = "vm",
     .abilities = TARGET_COUNTS | TARGET_VARIES_STRIPS | TARGET_ON_CPUS | TARGET_ON_ANY_MACHINE |
                  TARGET_PROFILES | TARGET_HAS_EXTENDED,
     .run = run_on_vm},
    {.name = "s3800",
     .is_big_endian = true,
     .abilities = TARGET_COUNTS | TARGET_TRACES | TARGET_PROFILES,
     .describe = describe_s3800,
     .build = build_for_s3800,
     .run = run_on_s3800,
     .run_built = simulate},
    {.name = "ap1000",
     .abilities = TARGET_COUNTS | TARGET_WRITES_C | TARGET_ON_CPUS | TARGET_HAS_CELLS,
     .build = build_for_host,
     .run = run_on_host},
};

const Target *default_target(void)
{
    return &TARGETS[0];
}

const Target *target_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            return &TARGETS[i];
    return NULL;
}

void list_targets(Text *text)
{
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        text_format(text, "%s%s", i ? ", " : "", TARGETS[i].name);
}

void list_target_machines(Text *text)
{
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        if (TARGETS[i].describe || (TARGETS[i].abilities & TARGET_HAS_CELLS))
            text_format(text, ", %s", TARGETS[i].name);
}
