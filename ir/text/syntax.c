#include "ir/text/syntax.h"

#include "ir/builder.h"
#include "ir/loop.h"

const char *const choice_names[CHOICE_COUNT] = {
    [CHOICE_LAST] = "last",
    [CHOICE_LESS] = "less",
    [CHOICE_LESS_OR_EQUAL] = "less_or_equal",
    [CHOICE_GREATER] = "greater",
    [CHOICE_GREATER_OR_EQUAL] = "greater_or_equal",
};

const char *const loop_note_names[LOOP_NOTE_COUNT] = {
    "fallback", "keeps_checks", "tested",     "independent", "remainder",
    "asserted", "parallel",     "sequential", "appends",     "grouped"};

size_t implied_result_count(const Op *op)
{
    switch (op->opcode) {
    case OP_LOAD:
    case OP_ALLOCATE:
    case OP_LANDING:
        return 1;
    case OP_CALL:
        return call_callee(op) ? call_callee(op)->results.count : 0;
    case OP_SERVICE:
        return service_table[op->attribute.service].has_result;
    case OP_FOR:
    case OP_VECTOR:
        return loop_carried_count(op);
    case OP_COUNT:
    case OP_PREVIOUS:
        return 2;
    default:
        if (op_has(op, TRAIT_CROSSES_LANES))
            return op_state_count(op);
        return op_has(op, TRAIT_PURE) && !op_has(op, TRAIT_CONVERSION);
    }
}
