/* The loop over strips, and which ops of its body are for the vector unit. */
#include "ir/loop.h"
#include "targets/s3800/generate/vector/strip.h"

bool select_in_lanes(Selector *selector, const Op *op)
{
    if (op->opcode == OP_IF)
        return select_lane_if(selector, op);
    if (op->opcode == OP_FOR || !op_is_varying(op))
        return false;

    if (op->opcode == OP_WHILE)
        select_lane_while(selector, op);
    else if (op_has(op, TRAIT_CROSSES_LANES))
        select_state_op(selector, op);
    else if (op_has(op, TRAIT_ADDRESS))
        select_lane_reference(selector, op);
    else if (op_has(op, TRAIT_CHECK))
        select_lane_check(selector, op);
    else if (op->opcode == OP_LOAD)
        select_lane_load(selector, op);
    else if (op->opcode == OP_STORE)
        select_lane_store(selector, op);
    else
        select_lane_arithmetic(selector, op);
    return true;
}

static Datum as_index(Type type, Word length)
{
    return (Datum){.low = length, .is_extended = type == TYPE_I64};
}

/* One less than the longest strip. */
static Word last_lane(Selector *selector, const Op *vector)
{
    const Value *safe = vector_safe_length(vector);
    Datum longest = integer_datum(S3800_LANES);
    if (safe->kind != VALUE_CONSTANT)
        longest = scalar_arithmetic(selector, OP_MIN, TYPE_I32, datum_of(selector, safe), longest);
    else if (safe->constant.integer < S3800_LANES)
        longest = datum_of(selector, safe);
    return word_with(selector, OP_SUB, longest.low, 1);
}

static void start_strip(Selector *selector, Datum index, Datum later, Word last)
{
    Strip *strip = selector->strip;
    const Value *value = loop_index(strip->vector);
    Type type = value->type;
    Datum limit = as_index(type, last);
    Datum lane = select_by_comparison(selector, (Comparison){OP_ULT, type, later, limit}, TYPE_I32,
                                      later, limit);
    strip->length = word_register(selector, word_with(selector, OP_ADD, lane.low, 1));
    PUT(selector, INSTRUCTION_VLVL, reading(strip->length));

    Scalar step = {.integer = wrap_integer(type, (uint64_t)loop_step(strip->vector))};
    Register *first = datum_in_unit(selector, type, index);
    Register *lanes = lanes_from(selector, INSTRUCTION_VIOTA, type, first,
                                 constant_in_unit(selector, type, step), NULL);
    bind_lanes(selector, value, lanes)->series = (Series){index.low, constant_word(step.integer)};
}

/* `length` is the strip's before any `stop`. */
static void finish_strip(Selector *selector, Datum index, Datum later, Word length)
{
    const Strip *strip = selector->strip;
    Type type = loop_index(strip->vector)->type;
    Datum count = as_index(type, length);
    if (strip->cut_length)
        branch_on_words(selector, OP_NE, register_word(strip->cut_length), length, strip->done);
    branch_on_comparison(selector, (Comparison){OP_ULT, type, later, count}, true, strip->done);
    Datum step = integer_datum(loop_step(strip->vector));
    advance_variable(selector, OP_ADD, type, index,
                     integer_arithmetic(selector, OP_MUL, type, count, step));
    advance_variable(selector, OP_SUB, type, later, count);
}

void select_vector(Selector *selector, const Op *vector)
{
    Strip strip = {.vector = vector,
                   .forms = lanes_analyze(selector->arena, vector, LAYOUT_32_BIT),
                   .done = label_create(&selector->at)};
    selector->strip = &strip;
    start_states(selector);
    begin_scope(selector);
    Type type = loop_index(vector)->type;
    Datum later =
        loop_variable(selector, type, count_later_iterations(selector, vector, strip.done));
    Datum index = loop_variable(selector, type, operand_datum(selector, vector, 0));
    Word last = last_lane(selector, vector);

    Loop loop;
    begin_loop(selector, &loop, vector);
    start_strip(selector, index, later, last);
    Word length = register_word(strip.length);
    select_ops(selector, loop_body(vector));
    selector->at.location = vector->location;
    advance_states(selector);
    finish_strip(selector, index, later, length);
    add_branch(&selector->at, IF_ALWAYS, loop.head);
    end_loop(selector);

    end_scope(selector);
    add_label(&selector->at, strip.done);
    finish_states(selector);
    selector->strip = NULL;
}
