#include "analyses/scan.h"

#include "ir/loop.h"

enum { ADDEND_LIMIT = 1 << 12 };

#define NO_WEIGHT INT64_MIN

/* What each state is increased by on its way to a value; NO_WEIGHT if it has no way there. */
typedef struct {
    int64_t of[SCAN_STATE_LIMIT];
} Weights;

typedef struct {
    const Op *serial;
    const Value *results[SCAN_OP_LIMIT];
    Weights weights[SCAN_OP_LIMIT];
    size_t count;
} Paths;

static Weights weights_of(const Paths *paths, const Value *value)
{
    for (size_t i = 0; i < paths->count; i++)
        if (paths->results[i] == value)
            return paths->weights[i];
    Weights weights;
    for (size_t k = 0; k < SCAN_STATE_LIMIT; k++) {
        bool is_state =
            k < loop_carried_count(paths->serial) && loop_carried(paths->serial, k) == value;
        weights.of[k] = is_state ? 0 : NO_WEIGHT;
    }
    return weights;
}

static int64_t more_extreme(Opcode extreme, int64_t first, int64_t second)
{
    if (first == NO_WEIGHT || second == NO_WEIGHT)
        return first == NO_WEIGHT ? second : first;
    return (first < second) == (extreme == OP_MIN) ? first : second;
}

static bool adds_small_constant(const Op *op)
{
    const Value *addend = op->opcode == OP_ADD ? op_operand(op, 1) : NULL;
    return addend && addend->kind == VALUE_CONSTANT && addend->constant.integer >= -ADDEND_LIMIT &&
           addend->constant.integer <= ADDEND_LIMIT;
}

static bool follow_op(Paths *paths, Opcode extreme, const Op *op)
{
    if (paths->count == SCAN_OP_LIMIT || (op->opcode != extreme && !adds_small_constant(op)) ||
        op_result(op, 0)->type != TYPE_I32)
        return false;
    Weights weights = weights_of(paths, op_operand(op, 0));
    Weights other = weights_of(paths, op_operand(op, 1));
    for (size_t k = 0; k < SCAN_STATE_LIMIT; k++) {
        if (op->opcode == extreme)
            weights.of[k] = more_extreme(extreme, weights.of[k], other.of[k]);
        else if (weights.of[k] != NO_WEIGHT)
            weights.of[k] += op_operand(op, 1)->constant.integer;
    }
    paths->results[paths->count] = op_result(op, 0);
    paths->weights[paths->count++] = weights;
    return true;
}

static bool find_offset(const Paths *paths, const Value *value, Scan *scan, size_t position)
{
    Weights weights = weights_of(paths, value);
    for (size_t k = 0; k < loop_carried_count(paths->serial); k++) {
        if (weights.of[k] == NO_WEIGHT)
            return false;
        if (position == 0)
            scan->weights[k] = weights.of[k];
        if (k == 0)
            scan->offsets[position] = weights.of[0] - scan->weights[0];
        if (weights.of[k] != scan->weights[k] + scan->offsets[position])
            return false;
    }
    return true;
}

bool find_scan(const Op *serial, Scan *scan)
{
    if (serial->opcode != OP_SERIAL)
        return false;
    const Op *yield = loop_body(serial)->last;
    size_t states = loop_carried_count(serial);
    if (states == 0 || states > SCAN_STATE_LIMIT || yield->opcode != OP_YIELD ||
        yield->operands.count > SCAN_OP_LIMIT)
        return false;
    scan->extreme = OP_MAX;
    FOR_EACH_OP(op, loop_body(serial))
        scan->extreme = op->opcode == OP_MIN ? OP_MIN : scan->extreme;

    Paths paths = {.serial = serial};
    FOR_EACH_OP(op, loop_body(serial))
        if (op != yield && !follow_op(&paths, scan->extreme, op))
            return false;
    for (size_t i = 0; i < yield->operands.count; i++)
        if (op_operand(yield, i)->type != TYPE_I32 ||
            !find_offset(&paths, op_operand(yield, i), scan, i))
            return false;
    scan->gain = NO_WEIGHT;
    for (size_t k = 0; k < states; k++)
        scan->gain = more_extreme(scan->extreme, scan->gain, scan->weights[k] + scan->offsets[k]);
    return true;
}
