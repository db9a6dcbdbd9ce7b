/* Branches, blocks and loops. Those of a vector region that all lanes take alike are here too. */
#include "ir/builder.h"
#include "ir/loop.h"
#include "targets/s3800/generate/vector/strip.h"

void select_arm(Selector *selector, const Region *region, Value *const *results)
{
    begin_scope(selector);
    const Op *yield = select_ops(selector, region);
    if (yield)
        assign_operands(selector, results, yield, 0, yield->operands.count);
    end_scope(selector);
}

void select_if(Selector *selector, const Op *op)
{
    Label *otherwise = label_create(&selector->at), *done = label_create(&selector->at);
    declare_values(selector, op->results.items, op->results.count);
    branch_on_mask(selector, op_operand(op, 0), false, otherwise);
    select_arm(selector, op_region(op, 0), op->results.items);
    add_branch(&selector->at, IF_ALWAYS, done);
    add_label(&selector->at, otherwise);
    select_arm(selector, op_region(op, 1), op->results.items);
    add_label(&selector->at, done);
}

Label *prepare_for_exits(Selector *selector, const Op *op)
{
    Label *done = label_create(&selector->at);
    map_put(selector->arena, &selector->exits, op, done);
    declare_values(selector, op->results.items, op->results.count);
    return done;
}

void select_block(Selector *selector, const Op *block)
{
    Label *done = prepare_for_exits(selector, block);
    select_arm(selector, op_region(block, 0), block->results.items);
    add_label(&selector->at, done);
}

void select_exit(Selector *selector, const Op *exit)
{
    const Op *target = exit->attribute.target;
    assign_operands(selector, target->results.items, exit, 0, exit->operands.count);
    add_branch(&selector->at, IF_ALWAYS, map_get(&selector->exits, target));
}

static Value *const *carried_values(const Op *loop)
{
    const ValueList *arguments = &loop_body(loop)->arguments;
    return arguments->count ? arguments->items + loop_is_counted(loop) : NULL;
}

/* The registers count as defined within the loop, since they change there. */
void start_carrying(Selector *selector, const Op *loop)
{
    size_t count = loop_carried_count(loop);
    selector->at.depth++;
    declare_values(selector, carried_values(loop), count);
    selector->at.depth--;
    assign_operands(selector, carried_values(loop), loop, opcode_table[loop->opcode].operand_count,
                    count);
}

void carry_on(Selector *selector, const Op *loop, const Op *yield)
{
    assign_operands(selector, carried_values(loop), yield, 0, loop_carried_count(loop));
}

void finish_carrying(Selector *selector, const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *carried = loop_carried(loop, i), *result = op_result(loop, i);
        if (carried->varying)
            bind_lanes(selector, result, lanes_register(selector, carried));
        else
            bind_datum(selector, result,
                       copy_of_datum(selector, result->type, datum_of(selector, carried)));
    }
}

void select_while(Selector *selector, const Op *op)
{
    Label *done = prepare_for_exits(selector, op);
    start_carrying(selector, op);
    Loop loop;
    begin_loop(selector, &loop, op);
    const Op *yield = select_ops(selector, loop_body(op));
    if (yield) {
        carry_on(selector, op, yield);
        add_branch(&selector->at, IF_ALWAYS, loop.head);
    }
    end_loop(selector);
    add_label(&selector->at, done);
}

Datum count_later_iterations(Selector *selector, const Op *loop, Label *skip)
{
    Type type = loop_index(loop)->type;
    bool ascends = loop_step(loop) > 0;
    Datum low = operand_datum(selector, loop, !ascends);
    Datum high = operand_datum(selector, loop, ascends);
    branch_on_comparison(selector, (Comparison){OP_LE, type, low, high}, false, skip);

    Datum span = integer_arithmetic(selector, OP_SUB, type, high, low);
    uint64_t step = (uint64_t)loop_step(loop), distance = ascends ? step : -step;
    return distance == 1 ? span
                         : integer_arithmetic(selector, OP_UDIV, type, span,
                                              integer_datum((int64_t)distance));
}

Datum loop_variable(Selector *selector, Type type, Datum initial)
{
    selector->at.depth++;
    Datum variable = new_datum(selector, type);
    selector->at.depth--;
    move_datum(selector, variable, initial);
    return variable;
}

void advance_variable(Selector *selector, Opcode opcode, Type type, Datum variable, Datum amount)
{
    if (type == TYPE_I64)
        move_datum(selector, variable,
                   integer_arithmetic(selector, opcode, type, variable, amount));
    else
        put_with_word(selector, opcode == OP_ADD ? INSTRUCTION_AR : INSTRUCTION_SR,
                      updating(variable.low.reg), amount.low);
}

/* The iterations are counted down by themselves, so the index may wrap after the last one. A count
 * of 2^32 is 0, which BCT takes rightly. */
void select_for(Selector *selector, const Op *op)
{
    Type type = loop_index(op)->type;
    Label *done = label_create(&selector->at);
    start_carrying(selector, op);
    begin_scope(selector);
    Datum later = count_later_iterations(selector, op, done), one = integer_datum(1);
    Datum count =
        loop_variable(selector, type, integer_arithmetic(selector, OP_ADD, type, later, one));
    Datum index = loop_variable(selector, type, operand_datum(selector, op, 0));
    bind_datum(selector, loop_index(op), index);

    Loop loop;
    begin_loop(selector, &loop, op);
    const Op *yield = select_ops(selector, loop_body(op));
    if (yield) {
        carry_on(selector, op, yield);
        selector->at.location = op->location;
        advance_variable(selector, OP_ADD, type, index, integer_datum(loop_step(op)));
        if (type == TYPE_I64) {
            advance_variable(selector, OP_SUB, type, count, one);
            branch_on_comparison(selector, (Comparison){OP_NE, type, count, integer_datum(0)}, true,
                                 loop.head);
        } else {
            add_counting_branch(&selector->at, count.low.reg, loop.head);
        }
    }
    end_loop(selector);
    end_scope(selector);
    add_label(&selector->at, done);
    finish_carrying(selector, op);
}
