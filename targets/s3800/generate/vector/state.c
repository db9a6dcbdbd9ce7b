/* What a vector region carries from lane to lane.
 *
 * A state is used by one op, which changes it in place. It stays in an S register if vector
 * instructions can advance it, so that the scalar unit waits for it only once, after the loop. What
 * else the scalar unit must wait for comes last in the strip.
 */
#include "analyses/iteration.h"
#include "ir/builder.h"
#include "ir/loop.h"
#include "targets/s3800/generate/vector/strip.h"

static bool stays_in_unit(const Op *user)
{
    Iteration iteration;
    return user->opcode == OP_SERIAL ? find_iteration(user, &iteration)
                                     : user->opcode != OP_COUNT && user->opcode != OP_STOP;
}

static Register *state_register(const Selector *selector, const Op *op, size_t position)
{
    return map_get(&selector->strip->states, op_operand(op, position));
}

void start_states(Selector *selector)
{
    Strip *strip = selector->strip;
    for (size_t i = 0; i < loop_carried_count(strip->vector); i++) {
        const Value *state = loop_carried(strip->vector, i);
        const Value *initial = loop_initial(strip->vector, i);
        if (stays_in_unit(state->uses->user)) {
            Register *reg = new_register(selector, FILE_SCALAR);
            add_copy(&selector->at, reg, numeric_register(selector, initial));
            map_put(selector->arena, &strip->states, state, reg);
        } else {
            bind_datum(selector, state,
                       loop_variable(selector, state->type, datum_of(selector, initial)));
        }
    }
}

void finish_states(Selector *selector)
{
    const Strip *strip = selector->strip;
    for (size_t i = 0; i < loop_carried_count(strip->vector); i++) {
        const Value *state = loop_carried(strip->vector, i);
        Register *reg = map_get(&strip->states, state);
        bind_datum(selector, op_result(strip->vector, i),
                   reg ? datum_from_unit(selector, state->type, reg)
                       : copy_of_datum(selector, state->type, datum_of(selector, state)));
    }
}

static void select_reduce(Selector *selector, const Op *op)
{
    static const Mnemonic mnemonics[OPCODE_COUNT] = {
        [OP_ADD] = INSTRUCTION_VSM,  [OP_MUL] = INSTRUCTION_VPROD, [OP_AND] = INSTRUCTION_VRAND,
        [OP_OR] = INSTRUCTION_VROR,  [OP_XOR] = INSTRUCTION_VRXOR, [OP_MIN] = INSTRUCTION_VRMIN,
        [OP_MAX] = INSTRUCTION_VRMAX};
    const Value *term = op_operand(op, 1);
    Operand state = updating(state_register(selector, op, 0));
    Register *enabled = enabled_lanes(selector, op);
    const Op *product = op->attribute.combiner == OP_ADD ? fusible_product(selector, term) : NULL;
    if (product) {
        Register *left = lanes_register(selector, op_operand(product, 0));
        PUT_LANES(selector, INSTRUCTION_VIP, term->type, enabled, state, reading(left),
                  reading(lanes_register(selector, op_operand(product, 1))));
    } else {
        PUT_LANES(selector, mnemonics[op->attribute.combiner], term->type, enabled, state,
                  reading(numeric_register(selector, term)));
    }
}

static void select_choose(Selector *selector, const Op *op)
{
    static const Mnemonic searches[] = {[CHOICE_LESS] = INSTRUCTION_VFLT,
                                        [CHOICE_LESS_OR_EQUAL] = INSTRUCTION_VFLE,
                                        [CHOICE_GREATER] = INSTRUCTION_VFGT,
                                        [CHOICE_GREATER_OR_EQUAL] = INSTRUCTION_VFGE};
    size_t count = op_state_count(op);
    bool searches_first = op->attribute.choice != CHOICE_LAST;
    Register *enabled = enabled_lanes(selector, op), *lane = new_register(selector, FILE_GENERAL);
    Label *done = label_create(&selector->at);
    if (searches_first)
        PUT_LANES(selector, searches[op->attribute.choice], op_operand(op, 0)->type, enabled,
                  writing(lane), updating(state_register(selector, op, 0)),
                  reading(numeric_register(selector, op_operand(op, count))));
    else if (enabled)
        PUT(selector, INSTRUCTION_VMLAST, writing(lane), reading(enabled));
    else
        move_word(selector, lane, (Word){selector->strip->length, -1});
    if (searches_first || enabled)
        add_branch(&selector->at, IF_EQUAL, done);

    begin_scope(selector);
    for (size_t i = searches_first; i < count; i++) {
        Register *candidate = numeric_register(selector, op_operand(op, count + i));
        Register *state = state_register(selector, op, i);
        if (candidate->file == FILE_VECTOR)
            PUT(selector, INSTRUCTION_VXE, writing(state), reading(candidate), reading(lane));
        else
            add_copy(&selector->at, state, candidate);
    }
    end_scope(selector);
    add_label(&selector->at, done);
}

static void add_to_state(Selector *selector, const Op *op, Register *lanes)
{
    Type type = op_operand(op, 0)->type;
    Datum state = operand_datum(selector, op, 0);
    move_datum(selector, state,
               integer_arithmetic(selector, OP_ADD, type, state, (Datum){.low.reg = lanes}));
}

static void select_count(Selector *selector, const Op *op)
{
    Type type = op_operand(op, 0)->type;
    Datum state = operand_datum(selector, op, 0);
    Register *first = datum_in_unit(selector, type, state), *found;
    if (op->mask) {
        Register *before =
            lanes_from(selector, INSTRUCTION_VMPRE, type, enabled_lanes(selector, op), NULL, NULL);
        found = lanes_from(selector, INSTRUCTION_VEA, type, before, first, NULL);
    } else {
        found = lanes_from(selector, INSTRUCTION_VIOTA, type, first,
                           word_in_unit(selector, constant_word(1)), NULL);
    }
    bind_lanes(selector, op_result(op, 1), found)->series = (Series){state.low, constant_word(1)};
}

static Register *counted_lanes(Selector *selector, const Op *count)
{
    if (!count->mask)
        return selector->strip->length;
    Register *lanes = new_register(selector, FILE_GENERAL);
    PUT(selector, INSTRUCTION_VMCNT, writing(lanes), reading(enabled_lanes(selector, count)));
    return lanes;
}

/* With no lane left, not even a uniform op may run. */
static void select_stop(Selector *selector, const Op *op)
{
    Strip *strip = selector->strip;
    strip->length = strip->cut_length = new_register(selector, FILE_GENERAL);
    PUT(selector, INSTRUCTION_VMFIRST, writing(strip->length),
        reading(enabled_lanes(selector, op)));
    branch_on_words(selector, OP_EQ, register_word(strip->length), constant_word(0), strip->done);
    PUT(selector, INSTRUCTION_VLVL, reading(strip->length));
    add_to_state(selector, op, strip->length);
}

/* Gives the state that each lane found. */
static Register *shift_lanes(Selector *selector, Register *state, Register *values)
{
    Register *found = new_register(selector, FILE_VECTOR);
    PUT(selector, INSTRUCTION_VPREV, writing(found), updating(state), reading(values));
    return found;
}

/* `absent` stands for a value that is NULL. Negating is exact, so no bit of a result changes. */
static Register *coefficient(Selector *selector, Type type, const Value *value, bool negates,
                             double absent)
{
    if (!value) {
        double real = negates ? -absent : absent;
        return constant_in_unit(selector, type,
                                type_is_real(type) ? (Scalar){.real = real}
                                                   : (Scalar){.integer = (int64_t)real});
    }
    Register *reg = lanes_register(selector, value);
    return negates ? lanes_from(selector, INSTRUCTION_VNEG, type, reg, NULL, NULL) : reg;
}

static void select_iteration(Selector *selector, const Op *serial, Iteration iteration)
{
    Type type = op_operand(serial, 0)->type;
    Register *factor = coefficient(selector, type, iteration.factor, iteration.negates_product, 1);
    Register *term = coefficient(selector, type, iteration.term, iteration.negates_term, -0.0);
    Register *state = state_register(selector, serial, 0);
    Register *running = new_register(selector, FILE_SCALAR);
    Register *next = new_register(selector, FILE_VECTOR);
    add_copy(&selector->at, running, state);
    PUT_LANES(selector, INSTRUCTION_VITR, type, NULL, writing(next), updating(running),
              reading(factor), reading(term));
    if (iteration.kept_bits) {
        Scalar bits = {.integer = iteration.kept_bits};
        next = lanes_from(selector, INSTRUCTION_VAND, type, next,
                          constant_in_unit(selector, type, bits), NULL);
    }

    const Op *yield = loop_body(serial)->last;
    Register *found = NULL;
    for (size_t i = 1; i < yield->operands.count; i++) {
        bool is_old = op_operand(yield, i) == loop_carried(serial, 0);
        if (is_old && !found)
            found = shift_lanes(selector, state, next);
        bind_lanes(selector, op_result(serial, i), is_old ? found : next);
    }
    if (!found && iteration.kept_bits)
        shift_lanes(selector, state, next);
    else if (!found)
        add_copy(&selector->at, state, running);
}

void select_state_op(Selector *selector, const Op *op)
{
    Iteration iteration;
    if (op->opcode == OP_REDUCE)
        select_reduce(selector, op);
    else if (op->opcode == OP_COUNT)
        select_count(selector, op);
    else if (op->opcode == OP_STOP)
        select_stop(selector, op);
    else if (op->opcode == OP_PREVIOUS)
        bind_numeric(selector, op_result(op, 1),
                     shift_lanes(selector, state_register(selector, op, 0),
                                 numeric_register(selector, op_operand(op, 1))));
    else if (op->opcode == OP_SERIAL && find_iteration(op, &iteration))
        select_iteration(selector, op, iteration);
    else if (op->opcode == OP_SERIAL)
        select_serial(selector, op);
}

void advance_states(Selector *selector)
{
    FOR_EACH_OP(op, loop_body(selector->strip->vector)) {
        if (op->opcode == OP_CHOOSE)
            select_choose(selector, op);
        else if (op->opcode == OP_COUNT)
            add_to_state(selector, op, counted_lanes(selector, op));
    }
}
