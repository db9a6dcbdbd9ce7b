/* Follows the result of one call, the *token*, from that call to the end of the routine. On every
 * path each value must hold it once or not at all, and paths that join must agree. */
#include "analyses/recursion/folds.h"

#include <math.h>

#include "analyses/recursion/calls.h"
#include "ir/loop.h"

bool is_combiner(Opcode opcode, Type type)
{
    if (opcode == OP_AND || opcode == OP_OR || opcode == OP_XOR)
        return true;
    return type_is_integer(type) &&
           (opcode == OP_ADD || opcode == OP_MUL || opcode == OP_MIN || opcode == OP_MAX);
}

Value *combiner_identity(Module *module, Opcode combiner, Type type)
{
    if (type_is_real(type))
        return constant_real(module, type, combiner == OP_MIN ? HUGE_VAL : -HUGE_VAL);
    if (combiner == OP_MIN || combiner == OP_MAX)
        return constant_integer(module, type,
                                combiner == OP_MIN ? type_greatest(type) : type_least(type));
    if (type == TYPE_MASK)
        return constant_mask(module, combiner == OP_AND);
    return constant_integer(module, type, combiner == OP_AND ? -1 : combiner == OP_MUL);
}

typedef struct {
    Arena *arena;
    size_t result;
    Fold *fold;
    Map holders;  /* the values that hold the token */
    Map arrivals; /* the constructs and the loops' bodies whose end some path has reached */
} Flow;

static bool holds(const Flow *flow, const Value *value)
{
    return map_get(&flow->holders, value) != NULL;
}

static void set_holder(Flow *flow, const Value *value, bool is_holder)
{
    map_put(flow->arena, &flow->holders, value, is_holder ? value : NULL);
}

/* Hands the terminator's operands to the values that stand for them where paths join. */
static bool deliver(Flow *flow, const Op *terminator, const void *join, Value *const *targets)
{
    size_t count = terminator->operands.count;
    bool *tokens = NEW_ARRAY(flow->arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        tokens[i] = holds(flow, op_operand(terminator, i));
        if (map_get(&flow->arrivals, join) && tokens[i] != holds(flow, targets[i]))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        set_holder(flow, targets[i], tokens[i]);
    map_put(flow->arena, &flow->arrivals, join, join);
    return true;
}

static bool follow_terminator(Flow *flow, const Op *end)
{
    const Op *owner = end->opcode == OP_EXIT ? end->attribute.target : op_owner(end);
    if (end->opcode == OP_UNREACHABLE)
        return true;
    if (owner && end->opcode == OP_YIELD && op_has(owner, TRAIT_LOOP))
        return deliver(flow, end, end->parent,
                       end->operands.count ? end->parent->arguments.items + loop_is_counted(owner)
                                           : NULL);
    if (owner)
        return deliver(flow, end, owner, owner->results.items);
    for (size_t i = 0; i < end->operands.count; i++)
        if (holds(flow, op_operand(end, i)) != (i == flow->result))
            return false;
    return true;
}

static bool passes_token_on(Flow *flow, const Op *op, size_t tokens)
{
    if (op->opcode == OP_SELECT)
        return tokens == 2 && !holds(flow, op_operand(op, 0));
    Opcode combiner = op->opcode == OP_SUB && holds(flow, op_operand(op, 0)) ? OP_ADD : op->opcode;
    if (tokens != 1 || !op_has(op, TRAIT_ARITHMETIC) ||
        !is_combiner(combiner, op_result(op, 0)->type))
        return false;
    if (!flow->fold->combines)
        *flow->fold = (Fold){.combines = true, .combiner = combiner};
    return flow->fold->combiner == combiner;
}

static bool follow_plain_op(Flow *flow, const Op *op)
{
    size_t tokens = 0;
    for (size_t i = 0; i < op_input_count(op); i++)
        tokens += holds(flow, op_input(op, i));
    for (size_t i = 0; i < op->results.count; i++)
        set_holder(flow, op_result(op, i), tokens > 0);
    return tokens == 0 || passes_token_on(flow, op, tokens);
}

static bool follow_from(Flow *flow, const Op *op);

/* The carried values are known. A `for` may end after any iteration. */
static bool follow_iterations(Flow *flow, const Op *loop)
{
    for (size_t i = 0; loop_is_counted(loop) && i < loop->results.count; i++)
        set_holder(flow, op_result(loop, i), holds(flow, loop_carried(loop, i)));
    if (loop_is_counted(loop))
        map_put(flow->arena, &flow->arrivals, loop, loop);
    return follow_from(flow, loop_body(loop)->first);
}

static bool follow_construct(Flow *flow, const Op *op)
{
    for (size_t i = 0; i < opcode_table[op->opcode].operand_count; i++)
        if (holds(flow, op_operand(op, i)))
            return false;
    map_put(flow->arena, &flow->arrivals, op, NULL);
    if (op_has(op, TRAIT_LOOP)) {
        for (size_t i = 0; i < loop_carried_count(op); i++)
            set_holder(flow, loop_carried(op, i), holds(flow, loop_initial(op, i)));
        map_put(flow->arena, &flow->arrivals, loop_body(op), op);
        return follow_iterations(flow, op);
    }
    for (size_t i = 0; i < op->regions.count; i++)
        if (!follow_from(flow, op_region(op, i)->first))
            return false;
    return true;
}

/* To the end of the op's region. */
static bool follow_from(Flow *flow, const Op *op)
{
    for (; op->next; op = op->next) {
        if (!(op->regions.count ? follow_construct : follow_plain_op)(flow, op))
            return false;
        if (op->regions.count && !map_get(&flow->arrivals, op))
            return true;
    }
    return follow_terminator(flow, op);
}

static bool follow_call(Flow *flow, const Op *call)
{
    set_holder(flow, op_result(call, flow->result), true);
    if (!follow_from(flow, call->next))
        return false;
    for (const Op *owner = op_owner(call); owner; owner = op_owner(owner)) {
        bool repeats = op_has(owner, TRAIT_LOOP) && map_get(&flow->arrivals, loop_body(owner));
        if (repeats && !follow_iterations(flow, owner))
            return false;
        if (map_get(&flow->arrivals, owner) && !follow_from(flow, owner->next))
            return false;
    }
    return true;
}

Fold find_fold(Arena *arena, const Routine *routine, size_t result)
{
    Fold fold = {0};
    OpList calls = find_calls_of(arena, routine->body, routine);
    for (size_t i = 0; i < calls.count; i++)
        if (!follow_call(&(Flow){.arena = arena, .result = result, .fold = &fold}, calls.items[i]))
            return (Fold){0};
    fold.folds = true;
    return fold;
}

/* Here the token is the carried value. */
bool find_loop_sum(Arena *arena, const Op *loop, size_t carried, LoopSum *sum)
{
    Fold fold = {0};
    Flow flow = {.arena = arena, .fold = &fold};
    set_holder(&flow, loop_carried(loop, carried), true);
    map_put(arena, &flow.arrivals, loop_body(loop), loop);
    if (!follow_iterations(&flow, loop) || !fold.combines)
        return false;
    size_t holders = 0;
    for (size_t i = 0; i < loop->results.count; i++) {
        if (holds(&flow, op_result(loop, i))) {
            *sum = (LoopSum){carried, i, fold.combiner};
            holders++;
        }
    }
    return holders == 1;
}
