/* Unroll and jam: run several iterations of an outer loop in one run of the loops inside it, so
 * that they share what they load, and their sums do not wait for each other.
 *
 *     for i = 1 to n {                        for i = 1 to n - 1 step 2 {
 *         for k { s += a[i, k] * x[k] }  =>       for k { t = x[k]; s0 += a[i, k] * t
 *     }                                                             s1 += a[i + 1, k] * t } }
 *                                             for the odd i { as before }
 *
 * Legal when no dependence between those iterations goes backwards in the inner loops, or in the
 * order of the statements around them. The nest need not be perfect or rectangular: see jam.h.
 */
#include <inttypes.h>

#include "analyses/induction.h"
#include "ir/annotation.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/locality.h"
#include "phase2/nest/statements.h"
#include "phase2/unroll_jam/jam.h"
#include "phase2/vectorize/vectorize.h"

enum { PARAMETER_FACTOR, PARAMETER_SIZE };

enum {
    USUAL_FACTOR = 4,
    GREATEST_FACTOR = 8,
    STRIPS_SIDE_BY_SIDE = 2,  /* so that each broadcast serves twice */
    LEAST_TRIPS_PER_COPY = 4, /* of the inner loop */
    SPARE_REGISTERS = 4,      /* for the terms of the sums */
};

/* Of the innermost loops that `within` leads to through the bodies of `for` loops, the one whose
 * accesses the iterations of `outer` repeat most. NULL unless those are more than `*repeats`, which
 * then becomes their number. */
static Op *best_inner_loop(const PassContext *context, const Op *outer, const Op *within,
                           size_t *repeats)
{
    Op *best = NULL;
    FOR_EACH_OP(op, loop_body(within)) {
        if (op->opcode != OP_FOR || op->flags & LOOP_LEFT_ALONE)
            continue;
        if (!loop_is_innermost(op)) {
            Op *deeper = best_inner_loop(context, outer, op, repeats);
            best = deeper ? deeper : best;
            continue;
        }
        size_t count = repeated_accesses(context, outer, op);
        if (count > *repeats) {
            best = op;
            *repeats = count;
        }
    }
    return best;
}

/* The values that the loop carries, and the places that will become such. */
static int64_t count_sums(const PassContext *context, const Op *inner)
{
    OpList accesses = accesses_in(context->scratch, inner);
    int64_t count = (int64_t)loop_carried_count(inner);
    for (size_t i = 0; i < accesses.count; i++)
        count += accesses.items[i]->opcode == OP_STORE &&
                 access_stride(context->machine, accesses.items[i], inner) == 0;
    return count;
}

/* As many sums as the registers hold. */
static int64_t natural_factor(const PassContext *context, const Op *loop, const Op *inner)
{
    int64_t sums = count_sums(context, inner), factor = USUAL_FACTOR;
    if (sums > 0)
        factor = ((int64_t)context->machine->vector_registers - SPARE_REGISTERS) /
                 (STRIPS_SIDE_BY_SIDE * sums);
    factor = factor < GREATEST_FACTOR ? factor : GREATEST_FACTOR;
    while (factor > 1 &&
           factor * (int64_t)region_size(loop_body(loop)) > context->parameters[PARAMETER_SIZE])
        factor--;
    return factor;
}

/* Whether the loop walks along rows that `inner` walks down. */
static bool walks_along_rows(const PassContext *context, const Op *loop, const Op *inner)
{
    OpList streams = streams_in(context, inner);
    for (size_t i = 0; i < streams.count; i++) {
        int64_t stride = access_stride(context->machine, streams.items[i], loop);
        if (stride > 0 && stride <= (int64_t)sizeof(double) &&
            access_stride(context->machine, streams.items[i], inner) >= LINE_BYTES)
            return true;
    }
    return false;
}

/* Jamming would take the lanes from the innermost loop that does. */
static bool is_meant_for_lanes(const PassContext *context, const Op *loop, const Op *inner)
{
    return walks_along_rows(context, loop, inner) &&
           (op_owner(inner) == loop || !walks_along_rows(context, op_owner(inner), inner));
}

/* A loop over time moves no access, and its statements nearly always depend on each other. */
static bool repeats_sweeps(const PassContext *context, const Op *loop, const Op *inner)
{
    size_t statements = 0;
    FOR_EACH_OP(op, loop_body(loop))
        statements += is_statement(op);
    return statements > 1 && !moves_any_access(context, loop, inner);
}

/* A recurrence on integers, as in an edit distance, keeps the scalar units busy as it is, and
 * several of them only run out of registers. */
static bool is_integer_recurrence(PassContext *context, Op *inner)
{
    FOR_EACH_NESTED_OP(op, loop_body(inner))
        if (op->results.count && type_is_real(op_result(op, 0)->type))
            return false;
    return count_sums(context, inner) == 0 &&
           !cost_is_clearly_less(cost_after_vectorize(context, inner),
                                 loop_cost(context, inner, expected_trips(context, inner)));
}

/* Rows whose distance is a multiple of a page all compete for the few ways of one set of the
 * nearest cache. Sums that stay in registers are worth that. */
static bool crowds_cache(const PassContext *context, const Op *loop, const Op *inner,
                         int64_t factor)
{
    enum { WAY_BYTES = 4096, USABLE_WAYS = 6 };
    OpList streams = streams_in(context, inner);
    int64_t rows = 0;
    for (size_t i = 0; i < streams.count; i++) {
        int64_t stride = access_stride(context->machine, streams.items[i], loop);
        if (stride > 0 && stride != FAR_STRIDE && stride % WAY_BYTES == 0 &&
            access_stride(context->machine, streams.items[i], inner) > 0)
            rows += factor;
    }
    return !context->machine->fixed_lanes && rows > USABLE_WAYS && count_sums(context, inner) == 0;
}

/* How many iterations of `inner` the copies share: for a loop over time, those of the nest. */
static double shared_extent(const PassContext *context, const Op *loop, const Op *inner)
{
    double extent = (double)loop_extent(context, inner);
    if (!moves_any_access(context, loop, inner))
        for (const Op *around = op_owner(inner); around != loop; around = op_owner(around))
            extent *= (double)loop_extent(context, around);
    return extent;
}

/* The factor by which the pass would jam the loop of its own accord, or 0. */
static int64_t useful_factor(PassContext *context, const Op *loop)
{
    size_t repeats = 0;
    Op *inner = best_inner_loop(context, loop, loop, &repeats);
    if (!inner || is_meant_for_lanes(context, loop, inner) || repeats_sweeps(context, loop, inner))
        return 0;
    int64_t factor = natural_factor(context, loop, inner);
    bool may_pay =
        context->ignore_cost ||
        (shared_extent(context, loop, inner) >= (double)(LEAST_TRIPS_PER_COPY * factor) &&
         !crowds_cache(context, loop, inner, factor) && !is_integer_recurrence(context, inner));
    return may_pay ? factor : 0;
}

static double iteration_cost(PassContext *context, Op *loop)
{
    double trips = expected_trips(context, loop).count;
    return trips > 0 ? cost_after_vectorize(context, loop) / trips : 0;
}

/* The loads and stores in its innermost loops, apart from edges. */
static size_t count_inner_accesses(const PassContext *context, const Op *op)
{
    if (op->opcode != OP_FOR || op->flags & LOOP_LEFT_ALONE)
        return 0;
    if (loop_is_innermost(op))
        return accesses_in(context->scratch, op).count;
    size_t count = 0;
    FOR_EACH_OP(inner, loop_body(op))
        count += count_inner_accesses(context, inner);
    return count;
}

/* Rows that share nothing but the loop's overhead lose more by their alignment than they gain.
 * Edges are priced at nothing, which is too little beside strips as long as a whole row. */
static bool is_faster(const Jam *jam)
{
    PassContext *context = jam->draft->context;
    Op *original = jam->draft->original, *groups = op_region(jam->draft->block, 0)->first;
    while (groups && !(groups->flags & LOOP_GROUPED))
        groups = groups->next;
    return groups && !(jam->has_edges && context->machine->fixed_lanes) &&
           count_inner_accesses(context, groups) <
               (size_t)jam->factor * count_inner_accesses(context, original) &&
           cost_is_clearly_less(iteration_cost(context, groups) / (double)jam->factor,
                                iteration_cost(context, original));
}

/* An edge is short, but the loops inside it are not, and should get lanes. */
static void release_outer_edges(const Draft *draft)
{
    FOR_EACH_NESTED_OP(op, op_region(draft->block, 0))
        if (op->flags & LOOP_REMAINDER && !loop_is_innermost(op))
            op->flags &= ~(unsigned)LOOP_REMAINDER;
}

static bool jam_by(PassContext *context, Op *loop, int64_t factor, bool is_wished)
{
    Draft draft = draft_open(context, loop);
    align_inner_loops(&draft);
    Jam jam;
    const char *obstacle = plan_jam(&draft, factor, &jam);
    if (!obstacle) {
        build_jam(&jam);
        draft_tidy(&draft);
        if (!is_wished && !context->ignore_cost && !is_faster(&jam))
            obstacle = "that would be no faster";
    }
    if (obstacle) {
        remark_declined(context, loop, "not unrolled and jammed: %s", obstacle);
        return draft_discard(&draft);
    }
    release_outer_edges(&draft);
    if (!draft_adopt(&draft))
        return false;
    remark_applied(context, loop, "runs %" PRId64 " iterations at a time through the loops in it",
                   factor);
    return true;
}

static bool holds_wish(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_FOR && loop_annotation(op, ANNOTATION_UNROLL))
            return true;
    return false;
}

/* A loop inside may have more to share. */
static bool has_better_inside(PassContext *context, const Op *loop)
{
    size_t own = 0;
    best_inner_loop(context, loop, loop, &own);
    FOR_EACH_OP(op, loop_body(loop)) {
        size_t repeats = own;
        if (op->opcode == OP_FOR && has_unit_step(op) &&
            best_inner_loop(context, op, op, &repeats) && useful_factor(context, op) > 1)
            return true;
    }
    return false;
}

/* A loop that has been jammed has a longer step, and leaves one that is too short for it. */
static bool jam_loop(PassContext *context, Op *loop)
{
    if (loop->opcode != OP_FOR || !has_unit_step(loop) || !loop_holds(loop, OP_FOR))
        return false;
    const Annotation *wish = loop_annotation(loop, ANNOTATION_UNROLL);
    int64_t wished = wish ? wish->arguments.items[0] : context->parameters[PARAMETER_FACTOR];
    if (!can_restructure(context, loop))
        return wished > 1 && wish &&
               remark_declined(context, loop, "not unrolled and jammed: its order must be kept");
    if (!wish && (holds_wish(loop) || loop_annotation(loop, ANNOTATION_REQUIRE_VECTOR) ||
                  (!wished && has_better_inside(context, loop))))
        return false;
    int64_t factor = wished ? wished : useful_factor(context, loop);
    int64_t least = wished || context->ignore_cost ? factor : 2 * factor;
    return factor > 1 && loop_extent(context, loop) >= least &&
           jam_by(context, loop, factor, wished != 0);
}

static bool unroll_jam(PassContext *context)
{
    return rewrite_loops(context, OUTER_FIRST, jam_loop);
}

const Pass unroll_jam_pass = {
    .name = "unroll-jam",
    .summary = "runs several iterations of an outer loop in one run of the loops inside it",
    .run = unroll_jam,
    .parameters = {[PARAMETER_FACTOR] = {"factor", "the iterations at a time; 0 to choose", 0, 0,
                                         16},
                   [PARAMETER_SIZE] = {"size", "the most ops in those iterations together", 400, 0,
                                       10000}},
};
