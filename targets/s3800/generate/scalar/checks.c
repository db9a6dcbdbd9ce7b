/* Checks in scalar code: a test, and out of the way the call that stops the program. */
#include <string.h>

#include "ir/builder.h"
#include "targets/s3800/generate/scalar/selector.h"

Word message_address(Selector *selector, const Op *check)
{
    return symbol_word(selector, string_label(selector->storage, check->attribute.message));
}

const Value *shown_value(const Op *check, size_t number)
{
    const char field[] = {'{', (char)('0' + number), '\0'};
    size_t position = number + (check->opcode == OP_CHECK);
    return position < check->operands.count && strstr(check->attribute.message, field)
               ? op_operand(check, position)
               : NULL;
}

static void raise_failure(Selector *selector, const Op *check)
{
    pass_datum(selector, 0, TYPE_I32, (Datum){.low = message_address(selector, check)});
    for (size_t i = 0; i < CHECK_VALUE_LIMIT; i++) {
        const Value *value = shown_value(check, i);
        if (!value)
            continue;
        Datum datum = datum_of(selector, value);
        if (value->type != TYPE_I64 && !type_is_real(value->type))
            datum = extended_word(selector, datum.low);
        pass_datum(selector, 1 + i, type_is_real(value->type) ? TYPE_F64 : TYPE_I64, datum);
    }
    ask_supervisor(selector, SVC_RAISE);
}

bool checks_from_zero(const Op *check)
{
    const Value *high = op_operand(check, 2);
    return value_equals(op_operand(check, 1), 0) && high->kind == VALUE_CONSTANT &&
           high->constant.integer >= 0;
}

static void branch_if_outside(Selector *selector, const Op *check, Label *target)
{
    Type type = op_operand(check, 0)->type;
    Datum value = operand_datum(selector, check, 0), high = operand_datum(selector, check, 2);
    if (checks_from_zero(check)) {
        branch_on_comparison(selector, (Comparison){OP_ULE, type, value, high}, false, target);
        return;
    }
    Datum low = operand_datum(selector, check, 1);
    branch_on_comparison(selector, (Comparison){OP_LE, type, low, value}, false, target);
    branch_on_comparison(selector, (Comparison){OP_LE, type, value, high}, false, target);
}

void select_check(Selector *selector, const Op *check)
{
    Label *failed = label_create(&selector->at), *done = label_create(&selector->at);
    begin_scope(selector);
    if (check->mask)
        branch_on_mask(selector, op_mask(check), false, done);
    if (check->opcode == OP_CHECK)
        branch_on_mask(selector, op_operand(check, 0), false, failed);
    else
        branch_if_outside(selector, check, failed);
    end_scope(selector);
    add_label(&selector->at, done);

    Detour detour = begin_detour(selector, failed);
    raise_failure(selector, check);
    end_detour(selector, detour);
}
