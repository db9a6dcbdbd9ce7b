#include "targets/s3800/generate/select.h"

#include "targets/s3800/generate/vector/strip.h"

Datum scalar_arithmetic(Selector *selector, Opcode opcode, Type type, Datum left, Datum right)
{
    if (opcode == OP_MIN || opcode == OP_MAX) {
        Comparison takes_left = {OP_LT, type, opcode == OP_MIN ? left : right,
                                 opcode == OP_MIN ? right : left};
        return select_by_comparison(selector, takes_left, type, left, right);
    }
    return (type_is_real(type) ? real_arithmetic : integer_arithmetic)(selector, opcode, type, left,
                                                                       right);
}

static Datum conversion(Selector *selector, Opcode opcode, Type from, Type to, Datum operand)
{
    switch (opcode) {
    case OP_SIGN_EXTEND:
        return to == TYPE_I64 ? extended_word(selector, operand.low) : (Datum){.low = operand.low};
    case OP_ZERO_EXTEND:
        return (Datum){.low = unsigned_word(selector, from, operand),
                       .is_extended = from != TYPE_I32};
    case OP_NARROW:
        return narrowed_word(selector, to, operand.low);
    default:
        return real_conversion(selector, opcode, from, to, operand);
    }
}

static Datum selection(Selector *selector, const Op *op)
{
    Datum result = copy_of_datum(selector, op_result(op, 0)->type, operand_datum(selector, op, 2));
    Label *done = begin_masked(selector, op_operand(op, 0));
    move_datum(selector, result, operand_datum(selector, op, 1));
    end_masked(selector, done);
    return result;
}

static Datum computed_datum(Selector *selector, const Op *op)
{
    if (op->opcode == OP_SELECT)
        return selection(selector, op);
    if (op_has(op, TRAIT_COMPARISON))
        return (Datum){.low = evaluate_condition(selector, op)};
    Type type = op_result(op, 0)->type;
    Datum first = operand_datum(selector, op, 0);
    if (op_has(op, TRAIT_CONVERSION))
        return conversion(selector, op->opcode, op_operand(op, 0)->type, type, first);
    return scalar_arithmetic(selector, op->opcode, type, first,
                             op->operands.count > 1 ? operand_datum(selector, op, 1) : first);
}

static void select_op(Selector *selector, const Op *op)
{
    static void (*const selectors[OPCODE_COUNT])(Selector *, const Op *) = {
        [OP_ELEMENT] = select_reference,
        [OP_FIELD] = select_reference,
        [OP_VIEW] = select_reference,
        [OP_DEREF] = select_reference,
        [OP_DISJOINT] = select_disjoint,
        [OP_LOAD] = select_load,
        [OP_STORE] = select_store,
        [OP_COPY] = select_copy_or_clear,
        [OP_CLEAR] = select_copy_or_clear,
        [OP_ALLOCATE] = select_heap_op,
        [OP_RELEASE] = select_heap_op,
        [OP_CHECK] = select_check,
        [OP_CHECK_RANGE] = select_check,
        [OP_CALL] = select_call,
        [OP_SERVICE] = select_service,
        [OP_IF] = select_if,
        [OP_SWITCH] = select_switch,
        [OP_BLOCK] = select_block,
        [OP_FOR] = select_for,
        [OP_WHILE] = select_while,
        [OP_LANDING] = select_landing,
        [OP_EXIT] = select_exit,
        [OP_JUMP] = select_jump,
        [OP_VECTOR] = select_vector,
    };
    selector->at.location = op->location;
    selector->op_count++;
    if (selector->strip && select_in_lanes(selector, op))
        return;
    if (selectors[op->opcode])
        selectors[op->opcode](selector, op);
    else if (op_has(op, TRAIT_PURE) && !is_deferred_condition(op))
        bind_datum(selector, op_result(op, 0), computed_datum(selector, op));
    else if (op->opcode == OP_UNREACHABLE)
        add_note(&selector->at, NULL)->ends_flow = true;
}

const Op *select_ops(Selector *selector, const Region *region)
{
    FOR_EACH_OP(op, region) {
        if (op->opcode == OP_YIELD)
            return op;
        select_op(selector, op);
    }
    return NULL;
}

void select_instructions(Storage *storage, const Routine *routine)
{
    Procedure *procedure = procedure_of(storage, routine);
    Selector selector = {.arena = storage->arena,
                         .storage = storage,
                         .routine = routine,
                         .procedure = procedure,
                         .at = cursor_before(procedure, procedure->exit)};
    begin_scope(&selector);
    clear_scalar_variables(&selector);
    const Op *yield = select_ops(&selector, routine->body);
    if (yield) {
        selector.at.location = procedure->exit->location = yield->location;
        select_return(&selector, yield);
    }
}
