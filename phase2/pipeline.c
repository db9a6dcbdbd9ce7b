#include "phase2/pipeline.h"

#include <string.h>
#include <time.h>

#include "phase2/claims.h"

#define PASS(name) extern const Pass name##_pass;
#include "phase2/passes.def"
#undef PASS

const Pass *const pass_table[] = {
#define PASS(name) &name##_pass,
#include "phase2/passes.def"
#undef PASS
    NULL,
};

const Pass *pass_named(const Pass *const *table, const char *name)
{
    const Pass *const *pass = table;
    while (*pass && strcmp((*pass)->name, name) != 0)
        pass++;
    return *pass;
}

const char *default_passes(int level)
{
    static const char *const lists[] = {
        "",
        "promote,simplify,inline,promote,simplify,promote,simplify",
        "promote,simplify,inline,promote,simplify,unroll(early=1,size=200),promote,simplify,"
        "alias,range,subscript,partition,breadth-first,while-split,hoist-checks,simplify,"
        "separate,reroll,distribute,interchange,tile,fuse,unroll-jam,simplify,"
        "promote,simplify,parallelize(early=1),outline,"
        "privatize,collapse,vectorize,unroll,simplify,parallelize,outline",
    };
    return lists[level];
}

PipelineStep standard_step(const Pass *pass)
{
    PipelineStep step = {.pass = pass};
    for (size_t i = 0; pass->parameters[i].name; i++)
        step.parameters[i] = pass->parameters[i].standard;
    return step;
}

static bool run_step(PassContext *context, const PipelineStep *step)
{
    context->pass = step->pass;
    context->parameters = step->parameters;
    if (!may_transform(context, NULL))
        return false;
    context->scratch = arena_create();
    uint32_t first_new = context->module->value_count;
    bool changed = step->pass->run(context);
    arena_destroy(context->scratch);
    context->routine = NULL;
    if (!changed || context->violation->message)
        return changed;
    analyses_forget(context->analyses);
    if (!step->pass->minds_claims && withdraw_broken_claims(context->analyses, first_new))
        analyses_forget(context->analyses);
    return true;
}

static double cpu_seconds(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool run_observed_step(const Pipeline *pipeline, size_t position,
                              const PipelineOptions *options, PipelineProgress *progress)
{
    Module *module = progress->context.module;
    StepRecord record = {pipeline->items[position].pass, position, .is_valid = true};
    for (const PipelineObserver *observer = options->observer; observer; observer = observer->next)
        if (observer->before_step)
            observer->before_step(observer->data, module, &record);

    double start = cpu_seconds();
    record.changed = run_step(&progress->context, &pipeline->items[position]);
    record.seconds = cpu_seconds() - start;
    record.is_valid = !progress->violation.message &&
                      (!options->verify_each || verify_module(module, &progress->violation));

    for (const PipelineObserver *observer = options->observer; observer; observer = observer->next)
        if (observer->after_step)
            observer->after_step(observer->data, module, &record);
    return record.is_valid;
}

bool pipeline_run(const Pipeline *pipeline, Module *module, const PipelineOptions *options,
                  PipelineProgress *progress)
{
    Analyses analyses = analyses_open(module);
    progress->context = (PassContext){.module = module,
                                      .analyses = &analyses,
                                      .machine = options->machine,
                                      .ignore_cost = options->ignore_cost,
                                      .fast_reals = options->fast_reals,
                                      .gate = options->gate,
                                      .violation = &progress->violation};
    progress->violation = (Violation){0};
    bool valid = true;
    for (size_t i = 0; i < pipeline->count && valid; i++)
        valid = run_observed_step(pipeline, i, options, progress);
    analyses_close(&analyses);
    progress->context = (PassContext){.pass = valid ? NULL : progress->context.pass};
    return valid;
}
