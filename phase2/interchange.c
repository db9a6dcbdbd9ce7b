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

#include "analyses/dependence.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/draft.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/perfect.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"

enum { DEPTH_LIMIT = 5 };

/* Less than the lines that any loop touches. */
#define SUMMING_SCORE (-1.0)

/* Loops that each stand directly in the body of the one before, down to an innermost one. */
typedef struct {
    Op *loops[DEPTH_LIMIT];
    double scores[DEPTH_LIMIT]; /* the lower, the better as an inner loop */
    size_t depth;
} Levels;

/* One step. */

/* offset + slope * the outer index. */
typedef struct {
    Value *offset;
    int64_t slope;
} Edge;

static bool find_edge(Value *bound, Op *outer, Edge *edge)
{
    Linear form = linear_form(bound);
    edge->slope = linear_take(&form, loop_index(outer));
    for (size_t i = 0; i < form.count; i++)
        if (!compute_before(form.terms[i].atom, outer))
            return false;
    Builder builder = builder_before(outer);
    edge->offset = build_linear(&builder, &form);
    return edge->slope >= -1 && edge->slope <= 1;
}

static Value *end_of(const Op *loop, bool is_high)
{
    return op_operand(loop, is_high == (loop_step(loop) > 0));
}

static void set_end(Op *loop, bool is_high, Value *end)
{
    op_set_operand(loop, is_high == (loop_step(loop) > 0), end);
}

static const char *find_edges(Draft *draft, Op *outer, const Op *inner, Edge edges[2])
{
    if (!find_edge(end_of(inner, false), outer, &edges[0]) ||
        !find_edge(end_of(inner, true), outer, &edges[1]))
        return "the inner bounds are not those of a rectangle, a triangle or a band";
    if (!edges[0].slope && !edges[1].slope)
        return NULL;
    bool is_exact = has_unit_step(outer) && has_unit_step(inner) &&
                    draft_require_moderate_bounds(draft, outer) &&
                    draft_require_within(draft, edges[0].offset, outer, MODERATE) &&
                    draft_require_within(draft, edges[1].offset, outer, MODERATE);
    return is_exact ? NULL : "the new bounds might overflow";
}

static const char *find_reversal(const PassContext *context, const Op *outer)
{
    DependenceList dependences =
        carried_dependences(context->analyses, context->scratch, outer, INT64_MAX);
    for (size_t i = 0; i < dependences.count; i++)
        for (size_t j = 0; j < dependences.items[i].vectors.count; j++)
            if (dependences.items[i].vectors.items[j].items[1].low < 0)
                return dependence_in_words(context->scratch, &dependences.items[i]);
    return NULL;
}

/* The two ops stay where they are, and exchange all that says which loop each is. What was claimed
 * of the inner loop held only within one iteration of the outer one. */
static void exchange_identities(Op *outer, Op *inner)
{
    Op was_outer = *outer;
    outer->flags = inner->flags & ~(unsigned)LOOP_CLAIMS;
    outer->origins = inner->origins;
    outer->location = inner->location;
    outer->attribute = inner->attribute;
    inner->flags = was_outer.flags;
    inner->origins = was_outer.origins;
    inner->location = was_outer.location;
    inner->attribute = was_outer.attribute;

    Value *first = loop_index(outer), *second = loop_index(inner);
    const char *name = first->name;
    first->name = second->name;
    second->name = name;
    Value *spare = value_create(outer->module, VALUE_ARGUMENT, first->type, NULL);
    value_replace_uses(first, spare);
    value_replace_uses(second, first);
    value_replace_uses(spare, second);
}

/* The new outer loop spans all that the old inner one ever reached. Each edge that slopes then
 * limits the new inner loop on one side. */
static void exchange_loops(Op *outer, Op *inner, const Edge edges[2])
{
    Value *ends[] = {end_of(outer, false), end_of(outer, true)}, *limits[] = {ends[0], ends[1]};
    exchange_identities(outer, inner);
    Builder before = builder_before(outer), between = builder_before(inner);
    for (size_t side = 0; side < 2; side++) {
        Edge edge = edges[side];
        bool rises = edge.slope > 0, is_high = side == 1, limits_high = rises != is_high;
        if (!edge.slope) {
            set_end(outer, is_high, edge.offset);
            continue;
        }
        set_end(outer, is_high,
                build_binary(&before, rises ? OP_ADD : OP_SUB, edge.offset, ends[!limits_high]));
        Value *meeting = rises ? build_binary(&between, OP_SUB, loop_index(outer), edge.offset)
                               : build_binary(&between, OP_SUB, edge.offset, loop_index(outer));
        limits[limits_high] =
            build_binary(&between, limits_high ? OP_MIN : OP_MAX, limits[limits_high], meeting);
    }
    set_end(inner, false, limits[0]);
    set_end(inner, true, limits[1]);

    /* The old inner bounds are unused, and now name an index that they cannot see. */
    erase_unused_in(outer);
}

/* Returns NULL, or else the obstacle. */
static const char *interchange_pair(Draft *draft, Op *outer, Op *inner)
{
    Edge edges[2];
    const char *obstacle = make_perfect(draft->context, outer, inner);
    obstacle = obstacle ? obstacle : find_edges(draft, outer, inner, edges);
    obstacle = obstacle ? obstacle : find_reversal(draft->context, outer);
    if (obstacle)
        return obstacle;

    /* An empty outer loop must not turn into very many empty inner ones. */
    draft->needs_running |=
        outer == draft->copy && trip_count_range(draft->context->analyses, inner).high > MODERATE;
    exchange_loops(outer, inner, edges);
    return NULL;
}

/* Which order is best. */

static Levels levels_around(const PassContext *context, Op *innermost)
{
    Levels levels = {0};
    Op *reversed[DEPTH_LIMIT];
    for (Op *loop = innermost; loop && levels.depth < DEPTH_LIMIT && can_restructure(context, loop);
         loop = op_owner(loop))
        reversed[levels.depth++] = loop;
    for (size_t i = 0; i < levels.depth; i++)
        levels.loops[i] = reversed[levels.depth - 1 - i];
    return levels;
}

static bool moves(const PassContext *context, const Op *access, const Op *loop)
{
    return access_stride(context->machine, access, loop) != 0;
}

/* Whether the nest sums along `summing`, into elements that are consecutive in `lanes`, and each
 * iteration of `rows` gives other sums from the same matrix. */
static bool is_product_of(const PassContext *context, const OpList *accesses, const Op *rows,
                          const Op *lanes, const Op *summing)
{
    bool has_matrix = false, has_rows = false;
    for (size_t i = 0; i < accesses->count; i++) {
        const Op *access = accesses->items[i];
        bool is_matrix = moves(context, access, lanes) && moves(context, access, summing);
        if (access_stride(context->machine, access, lanes) > (int64_t)sizeof(double) ||
            (is_matrix && moves(context, access, rows)) ||
            (access->opcode == OP_STORE && moves(context, access, summing)))
            return false;
        has_matrix |= is_matrix;
        has_rows |= moves(context, access, rows);
    }
    return has_matrix && has_rows;
}

static bool is_product(const PassContext *context, const Levels *levels, const Op *summing)
{
    const Op *innermost = levels->loops[levels->depth - 1];
    OpList accesses = accesses_in(context->scratch, innermost);
    if (summing != innermost && !loop_holds(innermost, OP_STORE))
        return false;
    for (size_t rows = 0; rows < levels->depth; rows++)
        for (size_t lanes = 0; lanes < levels->depth; lanes++)
            if (levels->loops[rows] != summing && levels->loops[lanes] != summing &&
                is_product_of(context, &accesses, levels->loops[rows], levels->loops[lanes],
                              summing))
                return true;
    return false;
}

/* A loop that moves no access only repeats the nest, and stays outside. So does a short one, where
 * the innermost is long. */
static void score_levels(const PassContext *context, Levels *levels)
{
    const Op *innermost = levels->loops[levels->depth - 1];
    OpList streams = streams_in(context, innermost);
    int64_t lanes = loop_lanes(context->machine, innermost);
    for (size_t level = 0; level < levels->depth; level++) {
        const Op *loop = levels->loops[level];
        double score = 0;
        for (size_t i = 0; i < streams.count; i++)
            score += lines_per_step(context->machine, streams.items[i], loop);
        bool stays_outside =
            loop != innermost &&
            (score == 0 || (!context->ignore_cost && loop_extent(context, loop) < 2 * lanes &&
                            loop_extent(context, innermost) >= 2 * lanes));
        levels->scores[level] = stays_outside                       ? (double)streams.count
                                : is_product(context, levels, loop) ? SUMMING_SCORE
                                                                    : score;
    }
}

/* The innermost of the best levels from `first` to `last`. */
static size_t best_level(const Levels *levels, size_t first, size_t last)
{
    size_t best = last;
    for (size_t level = last; level-- > first;)
        best = levels->scores[level] < levels->scores[best] ? level : best;
    return best;
}

/* The whole rewrite. */

static const char *sink_level(Draft *draft, Levels *levels, size_t from, size_t to)
{
    for (size_t level = from; level < to; level++) {
        const char *obstacle =
            interchange_pair(draft, levels->loops[level], levels->loops[level + 1]);
        if (obstacle)
            return obstacle;
        double score = levels->scores[level];
        levels->scores[level] = levels->scores[level + 1];
        levels->scores[level + 1] = score;
    }
    return NULL;
}

static bool is_faster(const Draft *draft, bool counts_misses)
{
    PassContext *context = draft->context;
    double (*cost)(PassContext *, Op *) = counts_misses ? final_cost : cost_after_vectorize;
    return context->ignore_cost ||
           cost_is_clearly_less(cost(context, draft->block), cost(context, draft->original));
}

/* Makes `chosen` the innermost loop. In a product, the best of the others comes next to it. */
static bool interchange_levels(PassContext *context, const Levels *levels, size_t chosen)
{
    size_t last = levels->depth - 1;
    bool sums = levels->scores[chosen] == SUMMING_SCORE;
    Levels others = *levels;
    others.scores[chosen] = levels->scores[last];
    size_t second = sums ? best_level(&others, 0, last) : chosen;
    size_t top = second < chosen ? second : chosen;

    Draft draft = draft_open(context, levels->loops[top]);
    Levels copy = *levels;
    for (size_t level = top; level <= last; level++)
        copy.loops[level] = draft_copy_of(&draft, levels->loops[level]);
    const char *obstacle = sink_level(&draft, &copy, chosen, last);
    if (!obstacle && sums)
        obstacle = sink_level(&draft, &copy, best_level(&copy, top, last - 1), last - 1);
    if (!obstacle) {
        draft_tidy(&draft);
        obstacle = is_faster(&draft, !sums) ? NULL : "that would be no faster";
    }
    const Op *moved = levels->loops[chosen];
    if (obstacle) {
        remark_declined(context, moved, "not made the innermost loop: %s", obstacle);
        return draft_discard(&draft);
    }
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, moved, "made the innermost loop, for %s",
                   sums ? "a sum in a register" : "shorter strides");
    for (size_t level = top; level <= last; level++)
        if (level != chosen)
            remark_applied(context, levels->loops[level],
                           "interchanged with the loop of line %" PRIu32, moved->location.line);
    return true;
}

static bool interchange_around(PassContext *context, Op *innermost)
{
    Levels levels = levels_around(context, innermost);
    if (levels.depth < 2)
        return false;
    score_levels(context, &levels);
    size_t last = levels.depth - 1;
    for (size_t best; (best = best_level(&levels, 0, last)) != last;) {
        if (interchange_levels(context, &levels, best))
            return true;
        levels.scores[best] = levels.scores[last];
    }
    return false;
}

static void find_innermost_loops(Arena *arena, const Region *region, OpList *found)
{
    FOR_EACH_OP(op, region) {
        if (op->opcode == OP_VECTOR || op->flags & LOOP_LEFT_ALONE)
            continue;
        if (op->opcode == OP_FOR && loop_is_innermost(op))
            LIST_PUSH(arena, found, op);
        else
            for (size_t i = 0; i < op->regions.count; i++)
                find_innermost_loops(arena, op_region(op, i), found);
    }
}

/* A rewrite replaces the neighbours of its loop by copies, which get their turn in the next round.
 */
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
