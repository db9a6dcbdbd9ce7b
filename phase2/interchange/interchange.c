/* Loop interchange: make innermost the loop that walks memory best.
 *
 *     for j = 1 to n {                       for i = 1 to n {
 *         for i = j to n { a[i, j] }   =>        for j = 1 to i { a[i, j] }
 *     }                                      }
 *
 * A loop moves inwards one level at a time, and the two levels are first made a perfect nest. A
 * step is legal when no dependence goes forwards in the outer loop and backwards in the inner one,
 * and each inner bound is invariant, or that plus or minus the outer index.
 *
 * The best loop touches the fewest new cache lines in an iteration. But in a product of matrices
 * the loop that sums goes innermost, for invariance: the sum then stays in a register, the loop
 * around it takes the lanes, and `tile` and `unroll-jam` make up for the long stride.
 */
#include <inttypes.h>
#include <math.h>

#include "ir/annotation.h"
#include "phase2/cost.h"
#include "phase2/interchange/levels.h"
#include "phase2/loop_forms.h"
#include "phase2/vectorize/vectorize.h"

/* Moves a loop inwards. Returns NULL, or else the obstacle. */
static const char *sink_level(Draft *draft, const Levels *levels, size_t from, size_t to)
{
    for (size_t level = from; level < to; level++) {
        const char *obstacle =
            interchange_pair(draft, levels->loops[level], levels->loops[level + 1]);
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

typedef struct {
    size_t innermost; /* the level that is to go there */
    size_t second;    /* in a product, the one that is to go next to it; else the same */
    size_t top;       /* the outer of the two */
    bool is_product;
} Goal;

static Goal goal_for(const Levels *levels, size_t chosen)
{
    Goal goal = {chosen, chosen, chosen, levels->scores[chosen] == SUMMING_SCORE};
    if (goal.is_product) {
        Levels others = *levels;
        others.scores[chosen] = INFINITY;
        goal.second = best_level(&others);
        goal.top = goal.second < chosen ? goal.second : chosen;
    }
    return goal;
}

/* The order of a product's outer loops pays only once the nest is tiled and jammed. */
static bool is_faster(const Draft *draft, const Levels *levels, Goal goal)
{
    PassContext *context = draft->context;
    double (*cost)(PassContext *, Op *) = goal.is_product ? cost_after_vectorize : final_cost;
    return context->ignore_cost || goal.innermost == levels->depth - 1 ||
           cost_is_clearly_less(cost(context, draft->block), cost(context, draft->original));
}

static const char *reach_goal(Draft *draft, const Levels *levels, Goal goal)
{
    size_t last = levels->depth - 1;
    Levels copy = *levels;
    for (size_t level = goal.top; level <= last; level++)
        copy.loops[level] = draft_copy_of(draft, levels->loops[level]);
    const char *obstacle = sink_level(draft, &copy, goal.innermost, last);
    if (!obstacle && goal.is_product)
        obstacle = sink_level(draft, &copy, goal.second - (goal.second > goal.innermost), last - 1);
    if (obstacle)
        return obstacle;
    draft_tidy(draft);
    return is_faster(draft, levels, goal) ? NULL : "that would be no faster";
}

static bool interchange_levels(PassContext *context, const Levels *levels, Goal goal)
{
    bool is_second = goal.innermost == levels->depth - 1;
    const Op *moved = levels->loops[is_second ? goal.second : goal.innermost];
    const char *place = is_second ? "the second loop from the inside" : "the innermost loop";
    Draft draft = draft_open(context, levels->loops[goal.top]);
    const char *obstacle = reach_goal(&draft, levels, goal);
    if (obstacle) {
        remark_declined(context, moved, "not made %s: %s", place, obstacle);
        return draft_discard(&draft);
    }
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, moved, "made %s, for %s", place,
                   goal.is_product && !is_second ? "a sum in a register" : "shorter strides");
    for (size_t level = goal.top; level < levels->depth - is_second; level++)
        if (levels->loops[level] != moved)
            remark_applied(context, levels->loops[level],
                           "interchanged with the loop of line %" PRIu32, moved->location.line);
    return true;
}

/* A loop that must be vectorized is not moved away from the lanes. */
static bool has_demand_beside(const Levels *levels, size_t chosen)
{
    for (size_t level = 0; level < levels->depth; level++)
        if (level != chosen && loop_annotation(levels->loops[level], ANNOTATION_REQUIRE_VECTOR))
            return true;
    return false;
}

/* If the best loop cannot be the innermost, the next best may. */
static bool interchange_around(PassContext *context, Op *innermost)
{
    Levels levels = levels_around(context, innermost);
    if (levels.depth < 2)
        return false;
    for (size_t last = levels.depth - 1, best = 0; best != last;) {
        best = best_level(&levels);
        Goal goal = goal_for(&levels, best);
        bool is_reached = best == last && goal.second + goal.is_product == last;
        if (!is_reached && !has_demand_beside(&levels, best) &&
            interchange_levels(context, &levels, goal))
            return true;
        levels.scores[best] = INFINITY;
    }
    return false;
}

static void find_innermost_loops(Arena *arena, const Region *region, OpList *found)
{
    FOR_EACH_OP(op, region) {
        if (op_is_left_alone(op))
            continue;
        if (op->opcode == OP_FOR && loop_is_innermost(op))
            LIST_PUSH(arena, found, op);
        else
            for (size_t i = 0; i < op->regions.count; i++)
                find_innermost_loops(arena, op_region(op, i), found);
    }
}

/* A rewrite replaces its loop's neighbours by copies, which get their turn in the next round. */
static bool interchange_in_routine(PassContext *context, Routine *routine)
{
    enum { ROUND_LIMIT = 4 };
    Map tried = {0};
    size_t rounds = 0;
    for (bool changed = true; changed && rounds < ROUND_LIMIT; rounds += changed) {
        OpList loops = {0};
        find_innermost_loops(context->scratch, routine->body, &loops);
        changed = false;
        for (size_t i = 0; i < loops.count; i++) {
            Op *loop = loops.items[i];
            if (map_get(&tried, loop) || !op_routine(loop))
                continue;
            map_put(context->scratch, &tried, loop, loop);
            changed |= interchange_around(context, loop);
        }
    }
    return rounds > 0;
}

static bool interchange(PassContext *context)
{
    return run_on_routines(context, interchange_in_routine);
}

const Pass interchange_pass = {
    .name = "interchange",
    .summary = "makes innermost the loop of a nest that walks memory best",
    .run = interchange,
};
