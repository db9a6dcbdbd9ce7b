/* Fuses two plain loops. The fused one is built first, since only its dependences show whether
 * that is legal. */
#include "analyses/dependence.h"
#include "phase2/fuse/internal.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/candidates.h"
#include "phase2/nest/statements.h"
#include "phase2/rewrite.h"

static void append_body(Builder *builder, Arena *arena, Op *fused, const Op *loop, ValueList *next)
{
    Cloner cloner = {.arena = arena};
    cloner_substitute(&cloner, loop_index(loop), loop_index(fused));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        cloner_substitute(&cloner, loop_carried(loop, i),
                          carry_like(fused, loop, i, loop_initial(loop, i)));
    clone_contents(builder, &cloner, loop_body(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        LIST_PUSH(arena, next, cloned_value(&cloner, loop_next(loop, i)));
}

static bool has_origin(const Op *loop, const SourceLoop *origin)
{
    for (size_t i = 0; i < loop->origins.count; i++)
        if (loop->origins.items[i] == origin)
            return true;
    return false;
}

/* Sets `boundary` to the last op that comes from the first loop, or to NULL. */
static Op *build_fused(Arena *arena, Op *first, const Op *second, const Op **boundary)
{
    Builder builder = builder_before(first);
    Op *fused =
        build_loop_like(&builder, first, loop_first(first), loop_last(first), loop_step(first));
    fused->flags = (first->flags | second->flags) & ~(unsigned)LOOP_CLAIMS;
    for (size_t i = 0; i < second->origins.count; i++)
        if (!has_origin(fused, second->origins.items[i]))
            loop_add_origin(fused, second->origins.items[i]);
    ValueList next = {0};
    builder = builder_at_end(loop_body(fused), first->location);
    append_body(&builder, arena, fused, first, &next);
    *boundary = loop_body(fused)->last;
    append_body(&builder, arena, fused, second, &next);
    build_yield(&builder, next.items, next.count);
    return fused;
}

static bool comes_from_first(const Op *op, const Op *boundary)
{
    return boundary && op_lies_in_run(op, boundary->parent->first, boundary->next);
}

/* A dependence from one iteration to another that is not there already would cost the loops their
 * threads. One from the second body to the first is illegal. */
static const char *find_objection(const PassContext *context, const Op *fused, const Op *boundary)
{
    DependenceList dependences =
        loop_dependences(context->analyses, context->scratch, fused, INT64_MAX);
    bool is_sequential[2] = {false, false};
    const Dependence *forward = NULL;
    for (size_t i = 0; i < dependences.count; i++) {
        const Dependence *dependence = &dependences.items[i];
        bool from_first = comes_from_first(dependence->source.op, boundary);
        if (!dependence->carried)
            continue;
        if (from_first == comes_from_first(dependence->sink.op, boundary))
            is_sequential[from_first] = true;
        else if (from_first)
            forward = dependence;
        else
            return arena_format(context->scratch, "in one loop, %s",
                                dependence_in_words(context->scratch, dependence));
    }
    bool keeps_independence =
        is_sequential[0] == is_sequential[1] && (is_sequential[0] || !forward);
    return keeps_independence ? NULL : "independent iterations would come to depend on each other";
}

/* The last loop that came from the first body, with the first one that came from the second. */
static void fuse_inner_loops(Fuser *fuser, const Op *fused, const Op *boundary)
{
    Op *first = NULL;
    for (Op *op = loop_body(fused)->first; boundary && op != boundary->next; op = op->next)
        first = op->regions.count ? op : first;
    Op *second = first ? next_with_regions(first) : NULL;
    if (second && loop_of(first) == first && loop_of(second) == second &&
        have_same_bounds(first, second))
        fuse_pair(fuser, first, second);
}

const char *fuse_pair(Fuser *fuser, Op *first, Op *second)
{
    const PassContext *context = fuser->context;
    if (op_may_stop(context, first))
        return "the first may stop the program";
    if (uses_result_of(second, first) || !bring_together(context, first, second))
        return "the second needs what the first has computed in the end";
    const Op *boundary;
    Op *fused = build_fused(context->scratch, first, second, &boundary);
    const char *obstacle = find_objection(context, fused, boundary);
    if (obstacle) {
        op_erase(fused);
        return obstacle;
    }
    fuser->count += loop_is_innermost(first) && loop_is_innermost(second);
    replace_results(first, fused->results.items);
    replace_results(second, fused->results.items + first->results.count);
    op_erase(first);
    op_erase(second);
    fuse_inner_loops(fuser, fused, boundary);
    return NULL;
}
