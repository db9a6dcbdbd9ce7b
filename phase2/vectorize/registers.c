/* Compares forms of one vector region that differ in the widths of their lanes. Where bytes fill
 * one register, words fill two and integers four, and an op is done once for each register. A mask
 * is as wide as what was compared, and is converted like a number when it meets lanes of another
 * width. */
#include <math.h>

#include "analyses/lanes.h"
#include "ir/loop.h"
#include "phase2/vectorize/plan.h"

/* Instructions for each register, where that is more than one. */
#define SELECT_WORK 1.5
#define UNSIGNED_TEST_WORK 2.0
#define BYTE_SHIFT_WORK 3.0 /* these are made of instructions on words */
#define BYTE_MULTIPLY_WORK 7.0
#define DIVIDE_WORK 3.0
#define WIDEN_WORK 1.5  /* for each register that results; half of them must first be extracted */
#define NARROW_WORK 3.0 /* likewise */

typedef struct {
    Arena *arena;
    Map mask_widths; /* for each mask, a value that is as wide */
} Tally;

static double registers_of(const Tally *tally, const Value *value)
{
    const Value *like = map_get(&tally->mask_widths, value);
    Type type = (like ? like : value)->type;
    return type == TYPE_POINTER ? (double)sizeof(int64_t) : ceil(type_bits(type) / 8.0);
}

/* Widths change by one doubling or halving at a time. */
static double conversion_work(double from, double to)
{
    return from < to ? WIDEN_WORK * 2 * (to - from) : NARROW_WORK * (from - to);
}

static double mask_work(const Tally *tally, const Value *mask, double registers)
{
    return mask && mask->varying ? conversion_work(registers_of(tally, mask), registers) : 0;
}

static double work_for_each_register(const Op *op, double registers)
{
    switch (op->opcode) {
    case OP_SELECT:
        return SELECT_WORK;
    case OP_ULT:
    case OP_ULE:
        return UNSIGNED_TEST_WORK;
    case OP_SHL:
    case OP_SHR:
    case OP_USHR:
        return registers > 1 ? 1 : BYTE_SHIFT_WORK;
    case OP_MUL:
        return registers > 1 ? 1 : BYTE_MULTIPLY_WORK;
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        return DIVIDE_WORK * registers / 2;
    default:
        return 1;
    }
}

/* It is done in the narrowest width among its operands. */
static double logic_work(Tally *tally, const Op *op)
{
    const Value *narrowest = NULL;
    for (size_t i = 0; i < op->operands.count; i++) {
        const Value *mask = op_operand(op, i);
        if (mask->varying &&
            (!narrowest || registers_of(tally, mask) < registers_of(tally, narrowest)))
            narrowest = mask;
    }
    const Value *like = map_get(&tally->mask_widths, narrowest);
    map_put(tally->arena, &tally->mask_widths, op_result(op, 0), like);
    double registers = registers_of(tally, op_result(op, 0)), work = registers;
    for (size_t i = 0; i < op->operands.count; i++)
        work += mask_work(tally, op_operand(op, i), registers);
    return work;
}

static double pure_work(Tally *tally, const Op *op)
{
    const Value *last = op_operand(op, op->operands.count - 1), *result = op_result(op, 0);
    double registers = registers_of(tally, last), wanted = registers_of(tally, result);
    if (op_has(op, TRAIT_CONVERSION)) {
        bool loads_widened = op->opcode == OP_ZERO_EXTEND && value_made_by(last, OP_LOAD) &&
                             last->type == TYPE_I8 && result->type == TYPE_I32;
        return loads_widened ? wanted - registers : fmax(conversion_work(registers, wanted), 1);
    }
    if (last->type == TYPE_MASK)
        return logic_work(tally, op);
    if (op_has(op, TRAIT_COMPARISON))
        map_put(tally->arena, &tally->mask_widths, result, last);
    double work = registers * work_for_each_register(op, registers);
    return work + (op->opcode == OP_SELECT ? mask_work(tally, op_operand(op, 0), registers) : 0);
}

static double op_work(Tally *tally, const Lanes *lanes, const Op *op)
{
    if (op->regions.count || op_has(op, TRAIT_LIBRARY))
        return INFINITY;
    if (op_has(op, TRAIT_ADDRESS | TRAIT_TERMINATOR) || op->opcode == OP_COUNT ||
        op->opcode == OP_STOP)
        return 0;
    if (op_has(op, TRAIT_PURE))
        return lane_form(lanes, op_result(op, 0)).kind == LANES_IRREGULAR ? pure_work(tally, op)
                                                                          : 0;

    const Value *data = op_operand(op, op->operands.count - 1);
    if (op_is_access(op)) {
        AccessKind kind = access_kind(lanes, op);
        if (kind == ACCESS_STRIDED || kind == ACCESS_LIST)
            return INFINITY;
        data = op->opcode == OP_LOAD ? op_result(op, 0) : data;
    }
    double registers = registers_of(tally, data);
    return registers + mask_work(tally, op_mask(op), registers);
}

double register_work(const PassContext *context, const Op *vector)
{
    Tally tally = {.arena = context->scratch};
    const Lanes *lanes = lanes_analyze(context->scratch, vector, context->machine->layout);
    double work = 0;
    FOR_EACH_OP(op, loop_body(vector))
        work += op_work(&tally, lanes, op);
    return work;
}
