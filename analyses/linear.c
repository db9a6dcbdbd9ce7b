#include "analyses/linear.h"

/* How many ops one form may look through. Shared operands could otherwise cost exponential time. */
enum { VISIT_LIMIT = 48 };

/* Forms are made by the million, so their unused terms are neither cleared nor copied. */
static void set_constant(Linear *form, Type type, int64_t constant)
{
    form->type = type;
    form->constant = constant;
    form->count = 0;
}

static void set_atom(Linear *form, const Value *atom)
{
    set_constant(form, atom->type, 0);
    form->terms[form->count++] = (Term){(Value *)atom, 1};
}

Linear linear_constant(Type type, int64_t constant)
{
    Linear form;
    set_constant(&form, type, constant);
    return form;
}

Linear linear_atom(const Value *atom)
{
    Linear form;
    set_atom(&form, atom);
    return form;
}

static int64_t multiply_add(Type type, int64_t sum, int64_t value, int64_t factor)
{
    return wrap_integer(type, (uint64_t)sum + (uint64_t)value * (uint64_t)factor);
}

bool linear_add(Linear *sum, const Linear *addend, int64_t factor)
{
    Value *atoms[LINEAR_TERM_LIMIT];
    int64_t factors[LINEAR_TERM_LIMIT];
    size_t count = 0;
    for (size_t i = 0, j = 0; i < sum->count || j < addend->count;) {
        bool from_sum = j == addend->count ||
                        (i < sum->count && sum->terms[i].atom->id <= addend->terms[j].atom->id);
        Term term = from_sum ? sum->terms[i++] : (Term){addend->terms[j].atom, 0};
        if (j < addend->count && addend->terms[j].atom == term.atom)
            term.factor = multiply_add(sum->type, term.factor, addend->terms[j++].factor, factor);
        if (term.factor == 0)
            continue;
        if (count == LINEAR_TERM_LIMIT)
            return false;
        atoms[count] = term.atom;
        factors[count++] = term.factor;
    }
    sum->constant = multiply_add(sum->type, sum->constant, addend->constant, factor);
    sum->count = count;
    for (size_t i = 0; i < count; i++)
        sum->terms[i] = (Term){atoms[i], factors[i]};
    return true;
}

static void find_form(Linear *form, const Value *value, size_t *visits);

static bool add_operand(Linear *sum, const Op *op, size_t position, int64_t factor, size_t *visits)
{
    Linear addend;
    find_form(&addend, op_operand(op, position), visits);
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

static void find_form(Linear *form, const Value *value, size_t *visits)
{
    bool is_constant = value->kind == VALUE_CONSTANT;
    set_constant(form, value->type, is_constant ? value->constant.integer : 0);
    if (is_constant)
        return;
    if (value->kind != VALUE_RESULT || ++*visits > VISIT_LIMIT || !expand(form, value->op, visits))
        set_atom(form, value);
}

Linear linear_form(const Value *integer)
{
    Linear form;
    size_t visits = 0;
    find_form(&form, integer, &visits);
    return form;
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
