#include "phase2/rewrite.h"

#include <stdlib.h>

#include "analyses/exits.h"
#include "analyses/induction.h"
#include "analyses/wording.h"
#include "ir/loop.h"
#include "ir/reference.h"

static Value *build_term(Builder *builder, Value *sum, Term term, Type type)
{
    Value *atom = build_resize(builder, term.atom, type);
    if (term.factor == -1)
        return sum ? build_binary(builder, OP_SUB, sum, atom) : build_unary(builder, OP_NEG, atom);
    Value *product =
        term.factor == 1 ? atom : build_with_integer(builder, OP_MUL, atom, term.factor);
    return sum ? build_binary(builder, OP_ADD, sum, product) : product;
}

Value *build_linear(Builder *builder, const Linear *form)
{
    Value *sum = NULL;
    for (size_t i = 0; i < form->count; i++)
        sum = build_term(builder, sum, form->terms[i], form->type);
    if (!sum)
        return constant_integer(builder->module, form->type, form->constant);
    return form->constant ? build_with_integer(builder, OP_ADD, sum, form->constant) : sum;
}

Value *build_conjunction(Builder *builder, Value *first, Value *second)
{
    if (!first || !second)
        return first ? first : second;
    return build_binary(builder, OP_AND, first, second);
}

Op *wrap_as_alternative(Op *op, Value *condition)
{
    Builder builder = builder_before(op);
    Op *choice = build_if(&builder, condition);
    for (size_t i = 0; i < op->results.count; i++) {
        Value *result = op_add_result(choice, op_result(op, i)->type, NULL);
        result->name = op_result(op, i)->name;
        value_replace_uses(op_result(op, i), result);
    }
    op_detach(op);
    op_insert(op, op_region(choice, 1), NULL);
    builder = builder_after(op);
    build_yield(&builder, op->results.items, op->results.count);
    return choice;
}

void flag_nest(Op *op, unsigned flags)
{
    if (op_has(op, TRAIT_LOOP))
        op->flags |= flags;
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_OP(inner, op_region(op, i))
            flag_nest(inner, flags);
}

Op *move_contents(Region *region, Op *next)
{
    while (region->first != region->last)
        op_move_before(region->first, next);
    return region->last;
}

void replace_by_region(Op *op, Region *region)
{
    const Op *yield = move_contents(region, op);
    for (size_t i = 0; i < op->results.count; i++)
        value_replace_uses(op_result(op, i), op_operand(yield, i));
    op_erase(op);
}

void dissolve_block(Op *block)
{
    if (region_yields(op_region(block, 0)))
        replace_by_region(block, op_region(block, 0));
}

void replace_results(Op *op, Value *const *replacements)
{
    for (size_t i = 0; i < op->results.count; i++)
        value_replace_uses(op_result(op, i), replacements[i]);
}

Value *build_runs_at_all(Builder *builder, const Op *loop)
{
    return build_binary(builder, OP_LE, loop_end(loop, false), loop_end(loop, true));
}

/* How far `index` is from the loop's first value, in the loop's direction. */
static Value *build_progress(Builder *builder, const Op *loop, Value *index)
{
    return loop_step(loop) > 0 ? build_binary(builder, OP_SUB, index, loop_first(loop))
                               : build_binary(builder, OP_SUB, loop_first(loop), index);
}

/* The new index has no name in the source, so remarks could not spell a subscript that uses it. */
static void keep_wording_of_elements(const Op *loop)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_ELEMENT)
            op_result(op, 0)->wording = value_in_words(loop->module->arena, op_result(op, 0));
}

void renumber_loop(Op *loop)
{
    keep_wording_of_elements(loop);
    Builder before = builder_before(loop), inside = builder_before(loop_body(loop)->first);
    Value *index = loop_index(loop), *zero = constant_zero(loop->module, index->type);
    Value *span = build_progress(&before, loop, loop_last(loop));
    Value *steps = build_with_integer(&before, OP_UDIV, span, llabs(loop_step(loop)));
    Value *last = build_select(&before, build_runs_at_all(&before, loop), steps,
                               constant_integer(loop->module, index->type, -1));

    Value *offset = build_with_integer(&inside, OP_MUL, zero, loop_step(loop));
    Value *old_index = build_binary(&inside, OP_ADD, loop_first(loop), offset);
    value_replace_uses(index, old_index);
    op_set_operand(offset->op, 0, index);
    old_index->name = index->name;
    index->name = NULL;
    op_set_operand(loop, 0, zero);
    op_set_operand(loop, 1, last);
    loop->attribute.step = 1;
}

/* An unsigned count, in the width of the induction. */
static Value *build_count_as(Builder *builder, Value *count, Type type)
{
    if (type_bits(type) > type_bits(count->type))
        return build_conversion(builder, OP_ZERO_EXTEND, count, type);
    return build_resize(builder, count, type);
}

static Value *build_advanced(Builder *builder, Value *initial, Value *step, Value *count)
{
    return build_binary(builder, OP_ADD, initial, build_binary(builder, OP_MUL, count, step));
}

static void close_induction(Op *loop, size_t carried, const Linear *step_form)
{
    Builder before = builder_before(loop), inside = builder_before(loop_body(loop)->first);
    Value *initial = loop_initial(loop, carried), *step = build_linear(&before, step_form);
    Type type = initial->type;

    Value *done = build_count_as(&inside, build_progress(&inside, loop, loop_index(loop)), type);
    Value *current = build_advanced(&inside, initial, step, done);
    current->name = loop_carried(loop, carried)->name;
    value_replace_uses(loop_carried(loop, carried), current);

    Value *span = build_count_as(&before, build_progress(&before, loop, loop_last(loop)), type);
    Value *count = build_with_integer(&before, OP_ADD, span, 1);
    Value *trips = build_select(&before, build_runs_at_all(&before, loop), count,
                                constant_zero(loop->module, type));
    Value *final = build_advanced(&before, initial, step, trips);
    final->name = current->name;
    value_replace_uses(op_result(loop, carried), final);
    loop_remove_carried(loop, carried);
}

bool close_inductions(Op *loop)
{
    bool changed = false;
    for (size_t carried = loop_carried_count(loop); carried-- > 0;) {
        Linear step;
        if (!induction_step(loop, carried, &step))
            continue;
        if (llabs(loop_step(loop)) != 1)
            renumber_loop(loop);
        close_induction(loop, carried, &step);
        changed = true;
    }
    return changed;
}

Value *build_in_bounds(Builder *builder, const Op *element)
{
    Bounds bounds = reference_bounds(element->module, op_operand(element, 0), 0);
    Value *index = op_operand(element, 1);
    Value *reaches = build_binary(builder, OP_LE, bounds.low, index);
    return build_conjunction(builder, reaches, build_binary(builder, OP_LE, index, bounds.high));
}

Value *build_existence_test(Op *access)
{
    Builder builder = builder_before(access);
    Value *test = NULL;
    const Value *part = op_operand(access, 0);
    for (; reference_parent(part); part = reference_parent(part))
        if (part->op->opcode == OP_ELEMENT)
            test = build_conjunction(&builder, test, build_in_bounds(&builder, part->op));
    if (!value_made_by(part, OP_DEREF))
        return test;
    Value *nil = constant_zero(access->module, TYPE_POINTER);
    return build_conjunction(&builder, test,
                             build_binary(&builder, OP_NE, op_operand(part->op, 0), nil));
}

Value *build_same_fields(Builder *builder, const Value *model, Value *whole)
{
    if (!value_made_by(model, OP_FIELD))
        return whole;
    return build_field(builder, build_same_fields(builder, reference_parent(model), whole),
                       model->op->attribute.field);
}

Value *build_open_block_exists(Builder *builder, const Value *block)
{
    Value *exists = build_binary(builder, OP_NE, op_operand(block->op, 0),
                                 constant_zero(builder->module, TYPE_POINTER));
    const Op *load = value_made_by(op_operand(block->op, 0), OP_LOAD);
    return build_conjunction(builder, load ? op_mask(load) : NULL, exists);
}

Value *build_failure_test(Op *check)
{
    Builder builder = builder_before(check);
    Value *holds = op_operand(check, 0);
    if (check->opcode == OP_CHECK_RANGE) {
        Value *value = holds;
        holds = build_binary(&builder, OP_LE, op_operand(check, 1), value);
        holds = build_conjunction(&builder, holds,
                                  build_binary(&builder, OP_LE, value, op_operand(check, 2)));
    }
    return build_conjunction(&builder, op_mask(check), build_unary(&builder, OP_NOT, holds));
}
