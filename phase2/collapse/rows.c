/* A vector or two for each row: the nest stays, with a version for each length that its rows can
 * have.
 *
 *     for i {                           switch m {
 *         for j = 1 to m { B }    =>        case 2: for i { for j = 1 to 2 { B } }
 *     }                                     case 3: for i { for j = 1 to 3 { B } } ... }
 *
 * A row of known length needs no counting, its masks are constants, and what depends on `j` alone
 * stays in registers. Always legal; it applies when all rows are alike and can only be short.
 */
#include <math.h>

#include "analyses/induction.h"
#include "ir/loop.h"
#include "phase2/collapse/nest.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/vectorize.h"

enum { SHORTEST_ROW = 2, LONGEST_ROW = 8 };

static const Op *row_of(const Op *nest)
{
    const Op *row = nest;
    while (sole_inner_loop(row))
        row = sole_inner_loop(row);
    return row;
}

/* Gives the lengths that need a version. What ranges show may change with the code around the nest,
 * so an earlier answer must not be relied on. */
static bool has_short_rows(const PassContext *context, const Op *nest, Interval *lengths)
{
    const Op *row = row_of(nest);
    if (!is_plain_loop(row) || !loop_is_innermost(row) || op_may_be_left(nest) ||
        value_is_inside(loop_first(row), nest) || value_is_inside(loop_last(row), nest))
        return false;
    *lengths = trip_count_range(context->analyses, row);
    lengths->low = lengths->low < SHORTEST_ROW ? SHORTEST_ROW : lengths->low;
    return lengths->low < lengths->high && lengths->high <= LONGEST_ROW;
}

/* Ends the region with a copy of the nest. A length of 0 leaves its rows as they are. */
static Op *build_version(const PassContext *context, Region *region, const Op *nest, int64_t length)
{
    Builder builder = builder_at_end(region, nest->location);
    Cloner cloner = {.arena = context->scratch};
    Op *copy = clone_op(&builder, &cloner, nest);
    build_yield(&builder, copy->results.items, copy->results.count);
    if (length == 0)
        return copy;

    Op *row = index_loop(cloned_value(&cloner, loop_index(row_of(nest))));
    int64_t span = loop_step(row) * (length - 1);
    Value *first = loop_first(row);
    if (first->kind == VALUE_CONSTANT) {
        op_set_operand(row, 1,
                       constant_integer(row->module, TYPE_I32, first->constant.integer + span));
        return copy;
    }
    builder = builder_before(loop_body(row)->first);
    Value *index = build_binary(&builder, OP_ADD, first, first);
    index->name = loop_index(row)->name;
    value_replace_uses(loop_index(row), index);
    op_set_operand(index->op, 1, loop_index(row));
    op_set_operand(row, 0, constant_zero(row->module, TYPE_I32));
    op_set_operand(row, 1, constant_integer(row->module, TYPE_I32, span));
    return copy;
}

static Op *with_results_of(const Op *nest, Op *op)
{
    for (size_t i = 0; i < nest->results.count; i++)
        op_add_result(op, op_result(nest, i)->type, NULL);
    return op;
}

double cost_by_rows(PassContext *context, Op *nest)
{
    Interval lengths;
    if (!has_short_rows(context, nest, &lengths))
        return INFINITY;
    Builder builder = builder_before(nest);
    Op *scaffold = with_results_of(nest, build_block(&builder));
    double usual = fmax(SHORTEST_ROW, floor(expected_trips(context, row_of(nest)).count));
    Op *version = build_version(context, op_region(scaffold, 0), nest, (int64_t)usual);
    double cost = cost_after_vectorize(context, version);
    op_erase(scaffold);
    return cost * expected_trips(context, row_of(nest)).count / usual;
}

bool version_by_rows(PassContext *context, Op *nest)
{
    Interval lengths;
    if (!has_short_rows(context, nest, &lengths))
        return false;
    const Op *row = row_of(nest);
    size_t count = (size_t)(lengths.high - lengths.low + 1);
    if (!spend_growth(context->routine, count * region_size(loop_body(nest))))
        return false;
    remark_applied(context, nest, "has a version for each length of its short rows");

    Case cases[LONGEST_ROW];
    for (size_t i = 0; i < count; i++)
        cases[i] = (Case){lengths.low + (int64_t)i - 1, lengths.low + (int64_t)i - 1, i};
    Builder builder = builder_before(nest);
    Op *choice =
        build_switch(&builder, build_last_iteration(&builder, row), (Cases){cases, count}, count);
    for (size_t i = 0; i < count; i++)
        build_version(context, op_region(choice, i), nest, lengths.low + (int64_t)i);
    flag_nest(build_version(context, op_region(choice, count), nest, 0), LOOP_FALLBACK);
    replace_results(nest, with_results_of(nest, choice)->results.items);
    op_erase(nest);
    return true;
}
