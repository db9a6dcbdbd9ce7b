/* Where the values of the IR are, and how they pass to the results of branches and loops. */
#include "targets/s3800/generate/vector/strip.h"

Datum integer_datum(int64_t integer)
{
    return (Datum){.low = constant_word(integer),
                   .high = constant_word(integer >> WORD_BITS),
                   .is_extended = integer >= INT32_MIN && integer <= INT32_MAX};
}

bool is_bound(const Selector *selector, const Value *value)
{
    return map_get(&selector->data, value) != NULL;
}

void bind_datum(Selector *selector, const Value *value, Datum datum)
{
    Datum *kept = NEW(selector->arena, Datum);
    *kept = datum;
    map_put(selector->arena, &selector->data, value, kept);
}

Datum datum_of(Selector *selector, const Value *value)
{
    const Datum *bound = map_get(&selector->data, value);
    if (bound)
        return *bound;
    switch (value->kind) {
    case VALUE_CONSTANT:
        return type_is_real(value->type) ? real_datum(selector, value->constant.real)
                                         : integer_datum(value->constant.integer);
    case VALUE_ROUTINE:
        return closure_datum(selector, value->routine);
    case VALUE_ARGUMENT:
        return parameter_datum(selector, value);
    default:
        return (Datum){.low = evaluate_condition(selector, value->op)};
    }
}

Word word_of(Selector *selector, const Value *value)
{
    return datum_of(selector, value).low;
}

Datum operand_datum(Selector *selector, const Op *op, size_t position)
{
    return datum_of(selector, op_operand(op, position));
}

Datum new_datum(Selector *selector, Type type)
{
    if (type_is_real(type))
        return (Datum){.real = new_register(selector, FILE_FLOATING)};
    Datum datum = {.low.reg = new_register(selector, FILE_GENERAL)};
    if (type == TYPE_I64)
        datum.high.reg = new_register(selector, FILE_GENERAL);
    return datum;
}

void move_datum(Selector *selector, Datum to, Datum from)
{
    if (to.real)
        add_copy(&selector->at, to.real, from.real);
    if (to.high.reg)
        move_word(selector, to.high.reg, from.high);
    if (to.low.reg)
        move_word(selector, to.low.reg, from.low);
}

Datum copy_of_datum(Selector *selector, Type type, Datum datum)
{
    Datum copy = new_datum(selector, type);
    move_datum(selector, copy, datum);
    return copy;
}

void declare_values(Selector *selector, Value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (values[i]->varying)
            declare_lanes(selector, values[i]);
        else
            bind_datum(selector, values[i], new_datum(selector, values[i]->type));
    }
}

/* The new values go through registers of their own, since they may be made of the old ones. The
 * allocator removes the copies that are not needed. */
void assign_operands(Selector *selector, Value *const *values, const Op *op, size_t first,
                     size_t count)
{
    Datum *data = NEW_ARRAY(selector->arena, Datum, count);
    Register **vectors = NEW_ARRAY(selector->arena, Register *, count);
    for (size_t i = 0; i < count; i++) {
        const Value *source = op_operand(op, first + i);
        if (values[i]->varying)
            vectors[i] = copy_of_lanes(selector, source);
        else
            data[i] = copy_of_datum(selector, source->type, datum_of(selector, source));
    }
    for (size_t i = 0; i < count; i++) {
        if (values[i]->varying)
            add_copy(&selector->at, lanes_register(selector, values[i]), vectors[i]);
        else
            move_datum(selector, datum_of(selector, values[i]), data[i]);
    }
}
