#include "phase2/pipeline.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "phase2/claims.h"
#include "support/text.h"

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

typedef struct {
    Arena *arena;
    const Pass *const *table;
    const char *rest;
} Reader;

static bool take_mark(Reader *reader, char mark)
{
    reader->rest += strspn(reader->rest, " ");
    if (*reader->rest != mark)
        return false;
    reader->rest += mark != '\0';
    return true;
}

static const char *take_word(Reader *reader)
{
    const char *start = reader->rest + strspn(reader->rest, " ");
    size_t length = strcspn(start, " ,()=");
    reader->rest = start + length;
    return arena_copy(reader->arena, start, length);
}

static const char *unknown_parameter(Arena *arena, const Pass *pass, const char *name)
{
    Text text = {.arena = arena};
    text_format(&text, "pass '%s' has no parameter '%s'", pass->name, name);
    for (size_t i = 0; pass->parameters[i].name; i++)
        text_format(&text, "%s'%s'", i ? ", " : "; it has ", pass->parameters[i].name);
    return text_string(&text);
}

static const char *parse_parameter(Reader *reader, PipelineStep *step)
{
    const char *name = take_word(reader);
    const PassParameter *parameter = step->pass->parameters;
    while (parameter->name && strcmp(parameter->name, name) != 0)
        parameter++;
    if (!parameter->name)
        return unknown_parameter(reader->arena, step->pass, name);

    const char *digits = take_mark(reader, '=') ? take_word(reader) : "";
    if (!parameter_read(parameter, digits, &step->parameters[parameter - step->pass->parameters]))
        return arena_format(reader->arena,
                            "'%s' of pass '%s' takes a number from %" PRId64 " to %" PRId64, name,
                            step->pass->name, parameter->least, parameter->greatest);
    return NULL;
}

static const char *parse_step(Reader *reader, PipelineStep *step)
{
    const char *name = take_word(reader);
    const Pass *pass = pass_named(reader->table, name);
    if (!pass)
        return arena_format(reader->arena, "there is no pass '%s'; 'vpc passes' lists them", name);
    *step = standard_step(pass);
    if (!take_mark(reader, '(') || take_mark(reader, ')'))
        return NULL;
    do {
        const char *problem = parse_parameter(reader, step);
        if (problem)
            return problem;
    } while (take_mark(reader, ','));
    if (!take_mark(reader, ')'))
        return arena_format(reader->arena, "')' is missing after the parameters of '%s'", name);
    return NULL;
}

const char *pipeline_parse(Arena *arena, const Pass *const *table, const char *text,
                           Pipeline *pipeline)
{
    Reader reader = {arena, table, text};
    *pipeline = (Pipeline){0};
    if (take_mark(&reader, '\0'))
        return NULL;
    do {
        PipelineStep step = {0};
        const char *problem = parse_step(&reader, &step);
        if (problem)
            return problem;
        LIST_PUSH(arena, pipeline, step);
    } while (take_mark(&reader, ','));
    if (!take_mark(&reader, '\0'))
        return arena_format(arena, "',' is missing before '%s' in the list of passes", reader.rest);
    return NULL;
}

static void add_step(Text *text, const PipelineStep *step)
{
    text_add(text, step->pass->name);
    size_t shown = 0;
    for (size_t i = 0; step->pass->parameters[i].name; i++)
        if (step->parameters[i] != step->pass->parameters[i].standard)
            text_format(text, "%c%s=%" PRId64, shown++ ? ',' : '(', step->pass->parameters[i].name,
                        step->parameters[i]);
    text_add(text, shown ? ")" : "");
}

const char *pipeline_text(Arena *arena, const Pipeline *pipeline)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < pipeline->count; i++) {
        text_add(&text, i ? "," : "");
        add_step(&text, &pipeline->items[i]);
    }
    return text_string(&text);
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
    if (context->violation->message)
        return changed;
    if (changed)
        analyses_forget(context->analyses);
    if (changed && !step->pass->minds_claims &&
        withdraw_broken_claims(context->analyses, first_new))
        analyses_forget(context->analyses);
    return changed;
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
