#include "driver/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "ir/fork.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/vectorize/vectorize.h"

#define RECURSION_PASS "breadth-first"

typedef struct {
    Arena *arena;
    bool vectorizer_ran;
    Map verdict_of_loop;
    Map refusal_of_loop;
    RoutineList reached; /* from the main routine */
    Map is_reached;
} Survey;

static void reach(Survey *survey, Routine *routine)
{
    if (map_get(&survey->is_reached, routine))
        return;
    map_put(survey->arena, &survey->is_reached, routine, routine);
    LIST_PUSH(survey->arena, &survey->reached, routine);
}

/* The loop over the chunks of a block only hands them on. */
static bool only_dispatches(const Verdict *verdict, const Op *loop)
{
    return verdict->loop->kind == SOURCE_RECURSION && loop->opcode == OP_FOR &&
           !(loop->flags & LOOP_APPENDS) && loop_holds(loop, OP_CALL);
}

static void count_copy(Verdict *verdict, const Op *loop, bool is_fallback)
{
    if (op_is_fork(loop)) {
        verdict->parallel = true;
    } else if (loop->opcode == OP_VECTOR || (region_vector(loop->parent) && !is_fallback)) {
        verdict->vector_copies++;
        verdict->runtime_test |= (region_vector(loop_body(loop))->flags & LOOP_TESTED) != 0;
    } else if (is_fallback) {
        verdict->fallback_copies++;
    } else if (!only_dispatches(verdict, loop)) {
        verdict->scalar_copies++;
    }
}

static void survey_region(Survey *survey, const Region *region, bool in_fallback)
{
    FOR_EACH_OP(op, region) {
        bool is_fallback = in_fallback || (op->flags & LOOP_LEFT_ALONE);
        for (size_t i = 0; i < op->origins.count; i++)
            count_copy(map_get(&survey->verdict_of_loop, op->origins.items[i]), op, is_fallback);
        for (size_t i = 0; i < op->operands.count; i++)
            if (op_operand(op, i)->kind == VALUE_ROUTINE)
                reach(survey, op_operand(op, i)->routine);
        for (size_t i = 0; i < op->regions.count; i++)
            survey_region(survey, op_region(op, i), is_fallback);
    }
}

static void survey_code(Survey *survey, const Module *module)
{
    reach(survey, module->main);
    for (size_t i = 0; i < survey->reached.count; i++) {
        const Routine *routine = survey->reached.items[i];
        Verdict *recursion =
            routine->recursion ? map_get(&survey->verdict_of_loop, routine->recursion) : NULL;
        if (recursion)
            recursion->scalar_copies++;
        survey_region(survey, routine->body, false);
    }
}

static void add_once(Arena *arena, Words *words, const char *text)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], text) == 0)
            return;
    LIST_PUSH(arena, words, text);
}

static void survey_change(const Survey *survey, const Remark *remark)
{
    Verdict *verdict = map_get(&survey->verdict_of_loop, remark->loop);
    add_once(survey->arena, &verdict->passes, remark->pass);
    bool is_of_vectorizer = strcmp(remark->pass, VECTORIZER) == 0;
    if (is_of_vectorizer
            ? verdict->vector_copies > 0 && strcmp(remark->text, PLAINLY_VECTORIZED) != 0
            : remark->loop->kind == SOURCE_RECURSION && strcmp(remark->pass, RECURSION_PASS) == 0)
        add_once(survey->arena, &verdict->methods, remark->text);
}

static void survey_thread_refusal(const Survey *survey, const Remark *remark)
{
    Verdict *verdict = map_get(&survey->verdict_of_loop, remark->loop);
    verdict->thread_reason = verdict->parallel ? NULL : remark->text;
}

/* Of several refusals the last counts, since it is of the code nearest to the final one. */
static void survey_remarks(Survey *survey, const Module *module)
{
    for (size_t i = 0; i < module->remarks.count; i++) {
        const Remark *remark = &module->remarks.items[i];
        if (!remark->loop)
            continue;
        if (remark->kind == REMARK_APPLIED)
            survey_change(survey, remark);
        else if (strcmp(remark->pass, "parallelize") == 0 || strcmp(remark->pass, "outline") == 0)
            survey_thread_refusal(survey, remark);
        else if (strcmp(remark->pass, VECTORIZER) == 0 || remark->loop->kind != SOURCE_FOR)
            map_put(survey->arena, &survey->refusal_of_loop, remark->loop, remark->text);
    }
}

static const char *why_scalar(const Survey *survey, const Verdict *verdict)
{
    const SourceLoop *loop = verdict->loop;
    const char *refusal = map_get(&survey->refusal_of_loop, loop);
    if (refusal)
        return refusal;
    if (!survey->vectorizer_ran)
        return "'" VECTORIZER "' is not among the passes";
    if (loop->kind == SOURCE_FOR)
        return "'" VECTORIZER "' did not consider it";
    if (loop->kind == SOURCE_RECURSION && verdict->passes.count == 0)
        return "no pass turned the recursion into loops";
    return "its number of iterations is not known when it starts";
}

static const char *reason_for(const Survey *survey, const Verdict *verdict)
{
    if (verdict->scalar_copies > 0)
        return why_scalar(survey, verdict);
    if (verdict->vector_copies > 0)
        return NULL;
    if (verdict->fallback_copies > 0)
        return "all that is left of it runs only when a run-time guard fails";
    return "it was removed, or it never runs";
}

static int compare_places(const void *left_verdict, const void *right_verdict)
{
    const SourceLoop *left = ((const Verdict *)left_verdict)->loop;
    const SourceLoop *right = ((const Verdict *)right_verdict)->loop;
    if (left->location.line != right->location.line)
        return left->location.line < right->location.line ? -1 : 1;
    if (left->location.column != right->location.column)
        return left->location.column < right->location.column ? -1 : 1;
    return strcmp(left->id, right->id);
}

Verdicts judge_loops(Arena *arena, const Module *module, bool vectorizer_ran)
{
    Verdicts verdicts = {0};
    for (size_t i = 0; i < module->source_loops.count; i++)
        LIST_PUSH(arena, &verdicts, (Verdict){.loop = module->source_loops.items[i]});
    if (verdicts.count == 0)
        return verdicts;
    qsort(verdicts.items, verdicts.count, sizeof(Verdict), compare_places);

    Survey survey = {.arena = arena, .vectorizer_ran = vectorizer_ran};
    for (size_t i = 0; i < verdicts.count; i++)
        map_put(arena, &survey.verdict_of_loop, verdicts.items[i].loop, &verdicts.items[i]);
    survey_code(&survey, module);
    survey_remarks(&survey, module);
    for (size_t i = 0; i < verdicts.count; i++)
        verdicts.items[i].reason = reason_for(&survey, &verdicts.items[i]);
    return verdicts;
}
