/* Tries the remedies that are an option or a directive, so that none is offered in vain.
 *
 * A trial translates the source again, applies one kind of remedy, runs the passes and judges the
 * loops. A finding that is gone then, and whose loop has what it lacked, keeps its remedy and gets
 * the new verdict as its outcome. Any other loses the remedy.
 */
#include <string.h>

#include "driver/report/report.h"
#include "driver/report/words.h"

/* Loops of one nest compete for the lanes, so each depth gets a trial of its own, up to this. */
enum { DEPTH_LIMIT = 4 };

typedef struct {
    Message message;
    bool goes_by_depth;
    bool (*applies)(const Report *report, const Verdict *verdict);

    /* `loop` is the source loop of the finding, in the trial's module. */
    void (*apply)(Module *module, SourceLoop *loop, PipelineOptions *options);
} Treatment;

/* ---- The treatments ---- */

static bool has_strict_reals(const Report *report, const Verdict *verdict)
{
    (void)verdict;
    return report->job->options.floating_point == FP_STRICT;
}

static void allow_fast_reals(Module *module, SourceLoop *loop, PipelineOptions *options)
{
    (void)module;
    (void)loop;
    options->fast_reals = true;
}

static bool can_be_asserted(const Report *report, const Verdict *verdict)
{
    (void)report;
    return verdict->loop->kind == SOURCE_FOR &&
           !source_loop_annotation(verdict->loop, ANNOTATION_INDEPENDENT);
}

static void assert_independence(Module *module, SourceLoop *loop, PipelineOptions *options)
{
    (void)options;
    source_loop_annotate(module->arena, loop,
                         (Annotation){ANNOTATION_INDEPENDENT, .location = loop->location});
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op->origins.count == 1 && op->origins.items[0] == loop)
                op->flags |= LOOP_ASSERTED;
}

/* The directive may stand on a loop around this one, or inside it. */
static void lift_bans(Module *module, SourceLoop *loop, PipelineOptions *options)
{
    (void)loop;
    (void)options;
    for (size_t i = 0; i < module->source_loops.count; i++) {
        AnnotationList *annotations = &module->source_loops.items[i]->annotations;
        size_t kept = 0;
        for (size_t j = 0; j < annotations->count; j++) {
            AnnotationKind kind = annotations->items[j].kind;
            if (kind != ANNOTATION_NO_VECTOR && kind != ANNOTATION_NO_THREADS)
                annotations->items[kept++] = annotations->items[j];
        }
        annotations->count = kept;
    }
}

static const Treatment TREATMENTS[] = {
    {MESSAGE_STRICT_REALS, false, has_strict_reals, allow_fast_reals},
    {MESSAGE_ASSUMED_DEPENDENCE, true, can_be_asserted, assert_independence},
    {MESSAGE_FORBIDDEN, false, NULL, lift_bans},
};

/* ---- Trials ---- */

typedef LIST(size_t) Positions; /* among the verdicts, which every build has in one order */

static bool needs_trial(const Verdict *verdict, Message message)
{
    for (size_t i = 0; i < verdict->findings.count; i++)
        if (verdict->findings.items[i].message == message && !verdict->findings.items[i].is_quiet)
            return true;
    return false;
}

static bool can_treat(const Report *report, const Treatment *treatment, const Verdict *verdict)
{
    return !treatment->applies || treatment->applies(report, verdict);
}

/* The deepest trial takes all that lies deeper too. */
static bool lies_at(const Verdict *verdict, size_t depth)
{
    size_t own = verdict_depth(verdict);
    return depth == (own < DEPTH_LIMIT ? own : DEPTH_LIMIT);
}

static Positions find_patients(const Report *report, const Treatment *treatment, size_t depth)
{
    Positions patients = {0};
    for (size_t i = 0; i < report->verdicts.count; i++) {
        const Verdict *verdict = &report->verdicts.items[i];
        if (needs_trial(verdict, treatment->message) &&
            (!treatment->goes_by_depth || lies_at(verdict, depth)) &&
            can_treat(report, treatment, verdict))
            LIST_PUSH(report->arena, &patients, i);
    }
    return patients;
}

static SourceLoop *twin_of(const Module *module, const SourceLoop *loop)
{
    SourceLoop *const *twin = module->source_loops.items;
    while (strcmp((*twin)->id, loop->id) != 0)
        twin++;
    return *twin;
}

static bool is_cured(const Finding *finding, const Verdict *before, const Verdict *after)
{
    bool gains_lanes = after->vector_copies > 0 && after->scalar_copies < before->scalar_copies;
    if ((finding->against & AGAINST_LANES) && gains_lanes)
        return true;
    if ((finding->against & AGAINST_THREADS) && (after->parallel || after->is_in_fork))
        return true;
    return !finding->against && after->vector_copies > 0 && !after->has_serial_part;
}

static void take_outcome(Arena *arena, Message message, const Verdict *before, const Verdict *after)
{
    for (size_t i = 0; i < before->findings.count; i++) {
        Finding *finding = &before->findings.items[i];
        if (finding->message == message && is_cured(finding, before, after))
            finding->outcome = outcome_in_words(arena, after);
    }
}

/* Where cost is ignored, vector code is no sign of a gain. */
static bool makes_trials(const Report *report)
{
    return !report->job->options.ignore_cost;
}

static void run_trial(const Report *report, const Treatment *treatment, size_t depth)
{
    Positions patients = find_patients(report, treatment, depth);
    if (patients.count == 0 || !makes_trials(report))
        return;
    Job *job = report->job;
    Arena *arena = arena_create();
    Module *module = job_translate_again(job, arena);
    PipelineOptions options = job_pipeline_options(job);
    const Verdict *before = report->verdicts.items;
    for (size_t i = 0; module && i < patients.count; i++)
        treatment->apply(module, twin_of(module, before[patients.items[i]].loop), &options);

    if (module && pipeline_run(&job->pipeline, module, &options, &job->progress.pipeline)) {
        const Verdict *after = judge_loops(arena, module, true).items;
        for (size_t i = 0; i < patients.count; i++)
            take_outcome(report->arena, treatment->message, &before[patients.items[i]],
                         &after[patients.items[i]]);
    }
    arena_destroy(arena);
}

/* A remedy that was to be tried must have worked, and any other must not be in force already.
 * A short loop can change places only in a nest. */
static bool is_worth_offering(const Report *report, const Verdict *verdict, const Finding *finding)
{
    for (size_t i = 0; i < COUNT_OF(TREATMENTS); i++)
        if (TREATMENTS[i].message == finding->message)
            return makes_trials(report)
                       ? finding->outcome != NULL
                       : !finding->is_quiet && can_treat(report, &TREATMENTS[i], verdict);
    if (finding->message == MESSAGE_CHECKS)
        return report->job->options.language.check_level != CHECK_LEVEL_NONE;
    if (finding->message == MESSAGE_SHORT_RUNS && !verdict->outer)
        return false;
    return !finding->is_quiet;
}

/* If a remedy gives a loop the lanes, it hardly matters why those around it have none. */
static void excuse_outer_loops(const Verdict *verdict)
{
    for (const Verdict *outer = verdict->outer; outer; outer = outer->outer) {
        for (size_t i = 0; outer->holds_loops && i < outer->findings.count; i++) {
            Finding *finding = &outer->findings.items[i];
            finding->is_quiet |= finding->against == AGAINST_LANES && !finding->outcome;
        }
    }
}

void try_remedies(const Report *report)
{
    for (size_t i = 0; i < COUNT_OF(TREATMENTS); i++) {
        size_t deepest = TREATMENTS[i].goes_by_depth ? DEPTH_LIMIT : 0;
        for (size_t depth = 0; depth <= deepest; depth++)
            run_trial(report, &TREATMENTS[i], depth);
    }
    for (size_t i = 0; i < report->verdicts.count; i++) {
        const Verdict *verdict = &report->verdicts.items[i];
        for (size_t j = 0; j < verdict->findings.count; j++) {
            Finding *finding = &verdict->findings.items[j];
            if (!is_worth_offering(report, verdict, finding))
                finding->remedy = NULL;
            if (finding->outcome && (finding->against & AGAINST_LANES))
                excuse_outer_loops(verdict);
        }
    }
}
