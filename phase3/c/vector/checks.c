/* Checks in a strip: one branch for all lanes, and behind it the search for the first that fails.
 */
#include <inttypes.h>

#include "phase3/c/vector/strip.h"

/* In 64 bits the far end cannot wrap, and if it is within the bounds, neither has any lane. */
const char *c_stays_within(Strip *strip, const Value *value, unsigned span, const Value *low,
                           const Value *high)
{
    Emitter *emitter = strip->emitter;
    int64_t reach = lane_form(strip->lanes, value).stride * span;
    const char *first = c_value(emitter, value);
    const char *far = reach ? c_format(emitter, "%s + %" PRId64 "L", first, reach) : first;
    const char *lower = c_value(emitter, low);
    return c_format(emitter, "%s >= %s && %s <= %s", reach < 0 ? far : first, lower,
                    reach < 0 ? first : far, c_value(emitter, high));
}

static bool follows_from_ends(const Strip *strip, const Op *check)
{
    const Value *value = op_operand(check, 0);
    LaneKind kind = lane_form(strip->lanes, value).kind;
    return check->opcode == OP_CHECK_RANGE && value->type != TYPE_I64 && kind != LANES_STRIDED &&
           kind != LANES_IRREGULAR && !op_operand(check, 1)->varying &&
           !op_operand(check, 2)->varying;
}

static Pack failing_lanes(Strip *strip, const Op *check)
{
    const Value *value = op_operand(check, 0);
    if (check->opcode == OP_CHECK) {
        Type width = mask_width(strip, value);
        Pack holds = mask_of(strip, value, width == TYPE_COUNT ? TYPE_I8 : width);
        return pack_apply(strip, "~@0", &holds, 1);
    }
    Pack checked = pack_of(strip, value), low = pack_of(strip, op_operand(check, 1));
    Pack high = pack_of(strip, op_operand(check, 2));
    return pack_test(strip, "vpc_lt_$T(@0, @1) | vpc_lt_$T(@2, @0)", PACKS(checked, low, high));
}

static void check_each_lane(Strip *strip, const Op *check)
{
    Pack fails = failing_lanes(strip, check);
    if (strip->mask)
        fails = pack_arithmetic(strip, OP_AND, fails, mask_of(strip, strip->mask, fails.type));
    Block block = c_if(strip->emitter, c_any(strip, fails));
    size_t mark = strip_mark(strip);
    bind_inputs(strip, check, extreme_lane(strip, mask_bits(strip, fails), false));
    emit_failure(strip->emitter, check);
    strip_forget(strip, mark);
    c_end(strip->emitter, block);
}

void emit_vector_check(Strip *strip, const Op *check)
{
    Emitter *emitter = strip->emitter;
    if (!follows_from_ends(strip, check)) {
        check_each_lane(strip, check);
        return;
    }
    const char *holds = c_stays_within(strip, op_operand(check, 0), strip->length - 1,
                                       op_operand(check, 1), op_operand(check, 2));
    Block block = c_if(emitter, c_format(emitter, "__builtin_expect(!(%s), 0)", holds));
    size_t mark = strip_mark(strip);
    emit_lane_by_lane(strip, check);
    strip_forget(strip, mark);
    c_end(emitter, block);
}
