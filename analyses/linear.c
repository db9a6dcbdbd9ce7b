#include "analyses/linear.h"

/* How many ops one form may look through. Shared operands could otherwise cost exponential time. */
enum { VISIT_LIMIT = 48 };

Linear linear_constant(Type type, int64_t constant)
{
    return (Linear){.type = type, .constant = constant};
}

Linear linear_atom(const Value *atom)
{
    return (Linear){.type = atom->type, .count = 1, .terms = {{(Value *)atom, 1}}};
}

static int64_t multiply_add(Type type, int64_t sum, int64_t value, int64_t factor)
{
    return wrap_integer(type, (uint64_t)sum + (uint64_t)value * (uint64_t)factor);
}

bool linear_add(Linear *sum, const Linear *addend, int64_t factor)
{
    Linear result = linear_constant(
        sum->type, multiply_add(sum->type, sum->constant, addend->constant, factor));
    size_t i = 0, j = 0;
    while (i < sum->count || j < addend->count) {
        bool from_sum = j == addend->count ||
                        (i < sum->count && sum->terms[i].atom->id <= addend->terms[j].atom->id);
        Term term = from_sum ? sum->terms[i++] : (Term){addend->terms[j].atom, 0};
        if (j < addend->count && addend->terms[j].atom == term.atom)
            term.factor = multiply_add(sum->type, term.factor, addend->terms[j++].factor, factor);
        if (term.factor == 0)
            continue;
        if (result.count == LINEAR_TERM_LIMIT)
            return false;
        result.terms[result.count++] = term;
    }
    *sum = result;
    return true;
}

static Linear form_within(const Value *value, size_t *visits);

static bool add_operand(Linear *sum, const Op *op, size_t position, int64_t factor, size_t *visits)
{
    Linear addend = form_within(op_operand(op, position), visits);
    return linear_add(sum, &addend, factor);
}

static bool expand_product(Linear *form, const Op *op, size_t *visits)
{
    for (size_t i = 0; i < 2; i++)
        if (op_operand(op, i)->kind == VALUE_CONSTANT)
            return add_operand(form, op, 1 - i, op_operand(op, i)->constant.integer, visits);
    return false;
}

static bool expand_shift(Linear *form, const Op *op, size_t *visits)
{
    const Value *count = op_operand(op, 1);
    if (count->kind != VALUE_CONSTANT)
        return false;
    uint64_t bits = (uint64_t)count->constant.integer & (type_bits(count->type) - 1);
    return add_operand(form, op, 0, (int64_t)(UINT64_C(1) << bits), visits);
}

static bool expand(Linear *form, const Op *op, size_t *visits)
{
    switch (op->opcode) {
    case OP_ADD:
        return add_operand(form, op, 0, 1, visits) && add_operand(form, op, 1, 1, visits);
    case OP_SUB:
        return add_operand(form, op, 0, 1, visits) && add_operand(form, op, 1, -1, visits);
    case OP_NEG:
        return add_operand(form, op, 0, -1, visits);
    case OP_MUL:
        return expand_product(form, op, visits);
    case OP_SHL:
        return expand_shift(form, op, visits);
    default:
        return false;
    }
}

static Linear form_within(const Value *value, size_t *visits)
{
    if (value->kind == VALUE_CONSTANT)
        return linear_constant(value->type, value->constant.integer);
    Linear form = linear_constant(value->type, 0);
    if (value->kind == VALUE_RESULT && ++*visits <= VISIT_LIMIT && expand(&form, value->op, visits))
        return form;
    return linear_atom(value);
}

Linear linear_form(const Value *integer)
{
    size_t visits = 0;
    return form_within(integer, &visits);
}

int64_t linear_factor(const Linear *form, const Value *atom)
{
    for (size_t i = 0; i < form->count; i++)
        if (form->terms[i].atom == atom)
            return form->terms[i].factor;
    return 0;
}

int64_t linear_take(Linear *form, const Value *atom)
{
    int64_t factor = linear_factor(form, atom);
    size_t kept = 0;
    for (size_t i = 0; i < form->count; i++)
        if (form->terms[i].atom != atom)
            form->terms[kept++] = form->terms[i];
    form->count = kept;
    return factor;
}

bool constant_difference(const Value *first, const Value *second, int64_t *difference)
{
    Linear form = linear_form(first), subtrahend = linear_form(second);
    if (!linear_add(&form, &subtrahend, -1) || form.count != 0)
        return false;
    *difference = form.constant;
    return true;
}

bool values_are_equal(const Value *first, const Value *second)
{
    int64_t difference;
    return first == second || (type_is_integer(first->type) &&
                               constant_difference(first, second, &difference) && difference == 0);
}
