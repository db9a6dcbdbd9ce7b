#include "analyses/separation.h"

#include "analyses/alias.h"
#include "ir/reference.h"

/* How many terms of one condition are looked at. */
enum { TERM_LIMIT = 200 };

/* A view may reach past the place at which it begins. */
bool lies_within(const Value *part, const Value *whole)
{
    while (part && !same_place(part, whole))
        part = value_made_by(part, OP_VIEW) ? NULL : reference_parent(part);
    return part != NULL;
}

static bool separates(const Value *condition, const Value *first, const Value *second,
                      size_t *terms)
{
    const Op *both = value_made_by(condition, OP_AND);
    if (both)
        return ++*terms < TERM_LIMIT && (separates(op_operand(both, 1), first, second, terms) ||
                                         separates(op_operand(both, 0), first, second, terms));
    const Op *test = value_made_by(condition, OP_DISJOINT);
    for (size_t i = 0; test && i < 2; i++)
        if (lies_within(first, op_operand(test, i)) && lies_within(second, op_operand(test, 1 - i)))
            return true;
    return false;
}

bool are_tested_apart(const Op *at, const Value *first, const Value *second)
{
    for (; op_owner(at); at = op_owner(at)) {
        size_t terms = 0;
        if (op_owner(at)->opcode == OP_IF && at->parent->position == 0 &&
            separates(op_operand(op_owner(at), 0), first, second, &terms))
            return true;
    }
    return false;
}

static bool may_separate(const Value *condition, size_t *terms)
{
    const Op *both = value_made_by(condition, OP_AND);
    if (!both)
        return value_made_by(condition, OP_DISJOINT) != NULL;
    return ++*terms >= TERM_LIMIT || may_separate(op_operand(both, 1), terms) ||
           may_separate(op_operand(both, 0), terms);
}

bool is_under_test(const Op *op, const Op *outer)
{
    for (op = op_owner(op); op && op_is_inside(op, outer); op = op_owner(op))
        if (op->opcode == OP_IF && may_separate(op_operand(op, 0), &(size_t){0}))
            return true;
    return false;
}

static bool is_byte(const Value *reference)
{
    const Op *element = value_made_by(reference, OP_ELEMENT);
    return element && reference->shape->kind == SHAPE_SCALAR && reference->shape->type == TYPE_I8 &&
           value_made_by(op_operand(element, 0), OP_FIELD) && lies_in_variant(reference);
}

BytePlace byte_place(const Value *reference)
{
    if (is_byte(reference))
        return (BytePlace){reference->op, (Value *)reference};
    while (reference && !value_made_by(reference, OP_VIEW))
        reference = reference_parent(reference);
    if (!reference || reference->shape->open || !is_byte(reference_parent(reference)))
        return (BytePlace){0};
    return (BytePlace){reference_parent(reference)->op, (Value *)reference};
}
