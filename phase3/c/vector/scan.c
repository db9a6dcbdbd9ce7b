/* A `serial` that is a scan (analyses/scan.h), in a few shifts instead of a step for each lane.
 *
 * With x[i] for what the inputs of lane i give to the next level, and g for the gain, lane j finds
 *
 *     level[j] = j * g + extreme of (level[0], x[i] - (i + 1) * g for all i < j)
 *
 * That holds if nothing wraps. So a strip with huge numbers goes lane by lane.
 */
#include "analyses/scan.h"

#include "ir/loop.h"
#include "phase3/c/vector/strip.h"

typedef struct {
    Strip *strip;
    const Op *serial;
    Scan scan;
    Map from_inputs; /* for each value in the region that any input reaches: a pack */
} Scanner;

static Pack constant_pack(Strip *strip, int64_t integer)
{
    return pack_splat(strip, TYPE_I32, c_integer(strip->emitter, TYPE_I32, integer));
}

static Pack plus(Strip *strip, Pack pack, int64_t addend)
{
    return addend && pack.parts ? pack_arithmetic(strip, OP_ADD, pack, constant_pack(strip, addend))
                                : pack;
}

/* A pack without parts is no candidate. */
static Pack extreme_of(Strip *strip, Opcode extreme, Pack first, Pack second)
{
    if (!first.parts || !second.parts)
        return first.parts ? first : second;
    return pack_arithmetic(strip, extreme, first, second);
}

static Pack from_inputs(const Scanner *scanner, const Value *value)
{
    if (!value_is_inside(value, scanner->serial))
        return pack_of(scanner->strip, value);
    const Pack *pack = map_get(&scanner->from_inputs, value);
    return pack ? *pack : (Pack){0};
}

static void run_without_states(Scanner *scanner)
{
    Strip *strip = scanner->strip;
    for (const Op *op = loop_body(scanner->serial)->first; op->next; op = op->next) {
        Pack *result = NEW(strip->emitter->arena, Pack);
        Pack left = from_inputs(scanner, op_operand(op, 0));
        *result = op->opcode == OP_ADD ? plus(strip, left, op_operand(op, 1)->constant.integer)
                                       : extreme_of(strip, op->opcode, left,
                                                    from_inputs(scanner, op_operand(op, 1)));
        map_put(strip->emitter->arena, &scanner->from_inputs, op_result(op, 0), result);
    }
}

static const char *c_is_moderate(const Scanner *scanner)
{
    Strip *strip = scanner->strip;
    Emitter *emitter = strip->emitter;
    Pack largest = constant_pack(strip, 0), least = largest;
    for (const Op *op = loop_body(scanner->serial)->first; op->next; op = op->next) {
        for (size_t i = 0; i < (op->opcode == OP_ADD ? 1 : 2); i++) {
            if (value_is_inside(op_operand(op, i), scanner->serial))
                continue;
            Pack input = pack_of(strip, op_operand(op, i));
            largest = pack_arithmetic(strip, OP_MAX, largest, input);
            least = pack_arithmetic(strip, OP_MIN, least, input);
        }
    }
    Pack size = pack_apply(strip, "vpc_vmax_$T(@0, ~@1)", PACKS(largest, least));
    Pack excess =
        pack_test(strip, "vpc_lt_$T(@0, @1)", PACKS(constant_pack(strip, SCAN_MAGNITUDE), size));
    const char *test = c_format(emitter, "!(%s)", c_any(strip, excess));
    for (size_t k = 0; k < loop_carried_count(scanner->serial); k++) {
        const char *state = c_operand(emitter, scanner->serial, k);
        test = c_format(emitter, "%s && %s >= %d && %s <= %d", test, state, -SCAN_MAGNITUDE, state,
                        SCAN_MAGNITUDE);
    }
    return test;
}

static const char *c_extreme(const Scanner *scanner, const char *first, const char *second)
{
    const char *name = scanner->scan.extreme == OP_MIN ? "vmin" : "vmax";
    return declare_register(
        scanner->strip, TYPE_I32,
        c_primitive(scanner->strip->emitter, name, TYPE_I32, "%s, %s", first, second));
}

/* For each slot, the extreme of `start` and of the terms before that slot. */
static Pack running_extreme(const Scanner *scanner, Pack terms, Pack start)
{
    Strip *strip = scanner->strip;
    int slots = (int)register_slots(strip, TYPE_I32), used = (int)used_slots(strip, TYPE_I32);
    const char *none =
        constant_pack(strip, scanner->scan.extreme == OP_MIN ? INT32_MAX : INT32_MIN).parts[0];
    Pack result = pack_create(strip, TYPE_I32, false);
    for (unsigned part = 0; part < terms.count; part++) {
        const char *before = part ? terms.parts[part - 1] : none;
        const char *own = declare_register(
            strip, TYPE_I32, c_shuffle(strip, TYPE_I32, before, terms.parts[part], slots - 1, 1));
        for (int distance = 1; distance < used; distance *= 2)
            own =
                c_extreme(scanner, own, c_shuffle(strip, TYPE_I32, none, own, slots - distance, 1));
        const char *earlier = part ? result.parts[part - 1] : start.parts[0];
        result.parts[part] =
            c_extreme(scanner, own, c_shuffle(strip, TYPE_I32, earlier, earlier, slots - 1, 0));
    }
    return result;
}

static Pack find_levels(const Scanner *scanner)
{
    Strip *strip = scanner->strip;
    const Scan *scan = &scanner->scan;
    Pack start = {0}, given = {0}, ramp = lane_multiples(strip, TYPE_I32, scan->gain);
    for (size_t k = 0; k < loop_carried_count(scanner->serial); k++) {
        Pack state = pack_splat(strip, TYPE_I32, c_operand(strip->emitter, scanner->serial, k));
        Pack next = from_inputs(scanner, loop_next(scanner->serial, k));
        start = extreme_of(strip, scan->extreme, start, plus(strip, state, scan->weights[k]));
        given = extreme_of(strip, scan->extreme, given,
                           plus(strip, next, scan->weights[k] - scan->gain));
    }
    if (given.parts)
        start = running_extreme(scanner, pack_arithmetic(strip, OP_SUB, given, ramp), start);
    return pack_arithmetic(strip, OP_ADD, start, ramp);
}

static void emit_in_shifts(Scanner *scanner, const Pack *outputs)
{
    Strip *strip = scanner->strip;
    const Op *serial = scanner->serial, *yield = loop_body(serial)->last;
    run_without_states(scanner);
    Pack levels = find_levels(scanner);
    for (size_t i = 0; i < yield->operands.count; i++) {
        Pack value =
            extreme_of(strip, scanner->scan.extreme, from_inputs(scanner, op_operand(yield, i)),
                       plus(strip, levels, scanner->scan.offsets[i]));
        if (i < loop_carried_count(serial))
            c_line(strip->emitter, "%s = %s;", c_operand(strip->emitter, serial, i),
                   pack_slot(strip, value, strip->length - 1));
        else
            pack_assign(strip, outputs[i], value);
    }
}

void emit_vector_serial(Strip *strip, const Op *serial)
{
    Emitter *emitter = strip->emitter;
    Scanner scanner = {.strip = strip, .serial = serial};
    if (strip->active || strip->is_mirrored || strip->filled || !find_scan(serial, &scanner.scan)) {
        emit_lane_by_lane(strip, serial);
        return;
    }
    Pack *outputs = NEW_ARRAY(emitter->arena, Pack, serial->results.count);
    for (size_t i = loop_carried_count(serial); i < serial->results.count; i++)
        outputs[i] = pack_zeroed(strip, TYPE_I32);

    Block choice =
        c_if(emitter, c_format(emitter, "__builtin_expect(%s, 1)", c_is_moderate(&scanner)));
    StripBlock inside = enter_block(strip);
    emit_in_shifts(&scanner, outputs);
    leave_block(strip, inside);
    c_else(emitter, &choice);
    emit_lane_by_lane(strip, serial);
    for (size_t i = loop_carried_count(serial); i < serial->results.count; i++)
        pack_assign(strip, outputs[i], defined_pack(strip, op_result(serial, i)));
    leave_block(strip, inside);
    c_end(emitter, choice);

    for (size_t i = loop_carried_count(serial); i < serial->results.count; i++)
        define_pack(strip, op_result(serial, i), outputs[i]);
}
