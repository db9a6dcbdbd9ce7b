/* Scores the loops around a body by the new cache lines that one iteration of each would touch. */
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/interchange/levels.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/locality.h"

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

/* One factor may have been hoisted out of the innermost loop. */
static bool is_product(const PassContext *context, const Levels *levels, const Op *summing)
{
    const Op *innermost = levels->loops[levels->depth - 1];
    OpList accesses = accesses_in(context->scratch, innermost);
    if (summing != innermost && !loop_holds(innermost, OP_STORE))
        return false;
    FOR_EACH_OP(op, innermost->parent)
        if (op->opcode == OP_LOAD)
            LIST_PUSH(context->scratch, &accesses, op);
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
        if (stays_outside)
            levels->scores[level] = (double)streams.count; /* the worst that a loop can have */
        else
            levels->scores[level] = is_product(context, levels, loop) ? SUMMING_SCORE : score;
    }
}

Levels levels_around(const PassContext *context, Op *innermost)
{
    Levels levels = {0};
    Op *reversed[LEVEL_LIMIT];
    for (Op *loop = innermost; loop && levels.depth < LEVEL_LIMIT && can_restructure(context, loop);
         loop = op_owner(loop))
        reversed[levels.depth++] = loop;
    for (size_t i = 0; i < levels.depth; i++)
        levels.loops[i] = reversed[levels.depth - 1 - i];
    if (levels.depth > 1)
        score_levels(context, &levels);
    return levels;
}

size_t best_level(const Levels *levels)
{
    size_t best = levels->depth - 1;
    for (size_t level = best; level-- > 0;)
        best = levels->scores[level] < levels->scores[best] ? level : best;
    return best;
}
