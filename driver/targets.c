#include "driver/targets.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "support/process.h"
#include "targets/host/host.h"
#include "targets/vm/vm.h"

static int run_on_vm(Job *job)
{
    VmOptions options = {.machine = &job->cpu.machine,
                         .strip_length = job->options.strip_length,
                         .stats = job->options.stats,
                         .argument_count = job->options.argument_count,
                         .arguments = job->options.arguments};
    job->progress.stage = "the vm";
    return (int)vm_run(job->module, &options);
}

static const Target TARGETS[] = {
    {.name = "vm", .is_simulated = true, .run = run_on_vm},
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
