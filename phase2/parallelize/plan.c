#include "phase2/parallelize/plan.h"

#include <inttypes.h>

#include "analyses/calls.h"
#include "analyses/effects.h"
#include "analyses/privacy.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/loop_forms.h"

/* Every access is compared with every write. A copy of a work array must fit a thread's cache. */
enum { SIZE_LIMIT = 4000, PRIVATE_BYTE_LIMIT = 1 << 22 };

const char *effect_against_threads(unsigned flags)
{
    if (flags & EFFECT_INPUT_OUTPUT)
        return "does input or output";
    if (flags & EFFECT_HEAP)
        return "allocates or frees memory";
    return flags & EFFECT_MAY_JUMP ? "may be left by a goto" : NULL;
}

static bool stops_early(const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop))
        if (op->opcode == OP_STOP)
            return true;
    return op_may_be_left(loop) || loop_body(loop)->last->opcode != OP_YIELD;
}

static const Annotation *find_ban(const Op *loop)
{
    const Annotation *ban = loop_annotation(loop, ANNOTATION_NO_THREADS);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (!ban && !loop->origins.count && op->origins.count)
            ban = loop_annotation(op, ANNOTATION_NO_THREADS);
    const SourceLoop *recursion = op_routine(loop)->recursion;
    return ban || !recursion ? ban : source_loop_annotation(recursion, ANNOTATION_NO_THREADS);
}

static bool has_form_for_threads(const PassContext *context, const Op *loop)
{
    const Annotation *ban = find_ban(loop);
    if (ban)
        return remark_refused(context, loop, MESSAGE_FORBIDDEN,
                              "'no_threads' (line %" PRIu32 ") forbids it", ban->location.line);
    if (!region_is_within(loop_body(loop), SIZE_LIMIT))
        return remark_refused(context, loop, MESSAGE_TOO_LARGE, "its body is too large");
    if (stops_early(loop) || loop_holds(loop, OP_LANDING))
        return remark_refused(context, loop, MESSAGE_EARLY_EXIT, "it may be left early");
    unsigned flags = op_effects(context->analyses, context->scratch, loop).flags;
    const char *effect = effect_against_threads(flags);
    return !effect || remark_refused(context, loop, message_for_effects(flags), "it %s", effect);
}

void find_private_arrays(const PassContext *context, ThreadPlan *plan, uint64_t byte_limit)
{
    if (plan->loop->opcode != OP_FOR ||
        routine_is_recursive(context->analyses, op_routine(plan->loop)))
        return;
    ValueList candidates = find_work_arrays(context->scratch, plan->loop);
    for (size_t i = 0; i < candidates.count; i++) {
        Value *array = candidates.items[i];
        if (array->shape->size[context->machine->layout] > byte_limit)
            continue;
        Privacy privacy = array_privacy(context->analyses, context->scratch, plan->loop, array);
        if (!privacy.obstacle)
            LIST_PUSH(context->scratch, &plan->arrays,
                      ((PrivateArray){array, privacy.keeps_contents}));
    }
}

const PrivateArray *private_array_of(const ThreadPlan *plan, const Value *place)
{
    for (size_t i = 0; place && i < plan->arrays.count; i++)
        if (reference_root(place) == plan->arrays.items[i].array)
            return &plan->arrays.items[i];
    return NULL;
}

const Dependence *find_tie(const PassContext *context, ThreadPlan *plan)
{
    if (plan->is_surveyed || (plan->loop->flags & LOOP_INDEPENDENT))
        return plan->tie;
    plan->is_surveyed = true;
    find_private_arrays(context, plan, PRIVATE_BYTE_LIMIT);
    ValueList ignored = {0};
    for (size_t i = 0; i < plan->arrays.count; i++)
        LIST_PUSH(context->scratch, &ignored, plan->arrays.items[i].array);
    plan->tie = first_carried_dependence(context->analyses, context->scratch, plan->loop, ignored);
    return plan->tie;
}

static const char *in_words(Arena *arena, const Value *carried)
{
    return carried->name ? arena_format(arena, "'%s'", carried->name) : "a value";
}

const Reason *classify_carried(const PassContext *context, ThreadPlan *plan)
{
    Arena *arena = context->scratch;
    const Op *loop = plan->loop;
    plan->carried = trace_carried(arena, loop);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (plan->carried[i].kind == CARRIED_RECURRENCE)
            return because(arena, MESSAGE_CARRIED_VARIABLE,
                           "each iteration needs %s from the one before",
                           in_words(arena, loop_carried(loop, i)));
    return NULL;
}

static const Reason *find_strict_real(const PassContext *context, const ThreadPlan *plan)
{
    Arena *arena = context->scratch;
    const Op *loop = plan->loop;
    for (size_t i = 0; i < loop_carried_count(loop) && !context->fast_reals; i++)
        if (is_inexact_reduction(&plan->carried[i], loop_carried(loop, i)->type))
            return because(arena, MESSAGE_STRICT_REALS,
                           "threads would change how %s is rounded; --fp=fast allows it",
                           in_words(arena, loop_carried(loop, i)));
    return NULL;
}

bool plan_threads(const PassContext *context, Op *loop, ThreadPlan *plan)
{
    *plan = (ThreadPlan){.loop = loop, .has_form = has_form_for_threads(context, loop)};
    if (!plan->has_form)
        return false;
    const Reason *obstacle = classify_carried(context, plan);
    if (!obstacle)
        obstacle = find_strict_real(context, plan);
    if (!obstacle && find_tie(context, plan))
        obstacle = because_of_dependence(context->scratch, plan->tie);
    if (obstacle)
        return remark_refused(context, loop, obstacle->message, "%s", obstacle->text);
    plan->is_exclusive = pieces_are_exclusive(context, plan);
    return true;
}
