/* A `serial` region as a loop of the scalar unit over the lanes. Vectors enter and leave it through
 * buffers in the frame, so that the scalar unit waits for the vector unit once, not for each lane.
 */
#include "ir/builder.h"
#include "ir/loop.h"
#include "targets/s3800/generate/vector/strip.h"

typedef struct {
    const Value *value;
    const Slot *buffer; /* NULL for an input that is a series */
    Series series;
} Passage;

typedef struct {
    Selector *selector;
    LIST(Passage) inputs, outputs;
    size_t buffer_count;
} Serial;

static const Slot *take_buffer(Serial *serial)
{
    Selector *selector = serial->selector;
    if (serial->buffer_count == selector->buffers.count) {
        Slot *buffer = frame_slot(selector->procedure, NULL, S3800_LANES * DOUBLEWORD_BYTES);
        LIST_PUSH(selector->arena, &selector->buffers, buffer);
    }
    return selector->buffers.items[serial->buffer_count++];
}

static void transfer_buffer(Selector *selector, Mnemonic mnemonic, Passage passage, Operand lanes)
{
    Word base = address_word(selector, slot_address(selector, passage.buffer));
    PUT_LANES(selector, mnemonic, passage.value->type, NULL, lanes,
              reading(word_register(selector, base)), immediate(0));
}

static void add_input(Serial *serial, const Value *value)
{
    Selector *selector = serial->selector;
    for (size_t i = 0; i < serial->inputs.count; i++)
        if (serial->inputs.items[i].value == value)
            return;
    Passage input = {.value = value};
    LaneKind kind = lane_form(selector->strip->forms, value).kind;
    if (value->type == TYPE_I32 && kind == LANES_LINEAR) {
        input.series = series_of(selector, value);
    } else {
        input.buffer = take_buffer(serial);
        transfer_buffer(selector, INSTRUCTION_VST, input,
                        reading(numeric_register(selector, value)));
    }
    LIST_PUSH(selector->arena, &serial->inputs, input);
}

static Address lane_address(Selector *selector, Passage passage, Word lane)
{
    const Shape *shape = shape_scalar(&selector->routine->module->shapes, passage.value->type);
    Word offset = word_with(selector, OP_MUL, lane, (int64_t)shape->size[LAYOUT_32_BIT]);
    return address_plus(selector, slot_address(selector, passage.buffer), offset);
}

static Datum input_datum(Selector *selector, Passage input, Word lane)
{
    if (input.buffer)
        return load_datum(selector, input.value->type, lane_address(selector, input, lane));
    Word distance = word_binary(selector, OP_MUL, lane, input.series.stride);
    return (Datum){.low = word_binary(selector, OP_ADD, input.series.first, distance)};
}

/* Within the loop, a varying value from outside is bound to its element. */
static void run_lanes(const Serial *serial, const Op *op, Register *length)
{
    Selector *selector = serial->selector;
    Datum lane = loop_variable(selector, TYPE_I32, integer_datum(0));
    Loop loop;
    begin_loop(selector, &loop, op);
    for (size_t i = 0; i < serial->inputs.count; i++)
        bind_datum(selector, serial->inputs.items[i].value,
                   input_datum(selector, serial->inputs.items[i], lane.low));
    const Op *yield = select_ops(selector, loop_body(op));
    if (yield) {
        for (size_t i = 0; i < serial->outputs.count; i++) {
            Passage output = serial->outputs.items[i];
            Address address = lane_address(selector, output, lane.low);
            store_datum(selector, output.value->type, address,
                        operand_datum(selector, yield, output.value->position));
        }
        carry_on(selector, op, yield);
        advance_variable(selector, OP_ADD, TYPE_I32, lane, integer_datum(1));
        branch_on_words(selector, OP_LT, lane.low, register_word(length), loop.head);
    }
    end_loop(selector);
}

void select_serial(Selector *selector, const Op *op)
{
    Strip *strip = selector->strip;
    Serial serial = {.selector = selector};
    FOR_EACH_NESTED_OP(inner, loop_body(op))
        for (size_t i = 0; i < op_input_count(inner); i++)
            if (op_input(inner, i)->varying)
                add_input(&serial, op_input(inner, i));
    for (size_t i = op_state_count(op); i < op->results.count; i++) {
        Passage output = {op_result(op, i), .buffer = take_buffer(&serial)};
        LIST_PUSH(selector->arena, &serial.outputs, output);
    }

    selector->strip = NULL;
    start_carrying(selector, op);
    run_lanes(&serial, op, strip->length);
    for (size_t i = 0; i < op_state_count(op); i++)
        move_datum(selector, operand_datum(selector, op, i),
                   datum_of(selector, loop_carried(op, i)));
    selector->strip = strip;

    /* A routine that the region calls may have set another length. */
    selector->at.location = op->location;
    PUT(selector, INSTRUCTION_VLVL, reading(strip->length));
    for (size_t i = 0; i < serial.outputs.count; i++) {
        Register *loaded = new_register(selector, FILE_VECTOR);
        transfer_buffer(selector, INSTRUCTION_VL, serial.outputs.items[i], writing(loaded));
        bind_numeric(selector, serial.outputs.items[i].value, loaded);
    }
}
