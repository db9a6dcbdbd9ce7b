/* A `while` inside a strip: it repeats until the last lane has left.
 *
 * Lanes that have left go on computing, and nobody looks at what they carry. Only the results are
 * masked: each exit writes them for all lanes that are still active, so a lane keeps what was
 * written last before it left. A result that only counts the rounds is cheaper still: it follows
 * afterwards from a tally of the rounds that each lane has completed.
 */
#include "phase3/c/vector/strip.h"

typedef struct {
    const Op *loop;
    const char *done; /* a label */
    Pack active, tally;
    Pack *results;
    const Value **counts; /* for each result: the count that all exits give it, or NULL */
} Rounds;

/* The exit that the op holds, if it is an `if` by which lanes leave. */
static const Op *exit_of(const Op *op)
{
    const Op *first = op->opcode == OP_IF ? op_region(op, 0)->first : NULL;
    return first && first->opcode == OP_EXIT ? first : NULL;
}

/* The active lanes are best kept in the width of the comparison that decides them. */
static Type deciding_width(const Op *loop)
{
    const Op *op = loop_body(loop)->first;
    while (op && !(exit_of(op) && op_operand(op, 0)->varying))
        op = op->next;
    const Value *value = op ? op_operand(op, 0) : NULL;
    while (value && value->type == TYPE_MASK) {
        if (value->kind != VALUE_RESULT || !op_has(value->op, TRAIT_ARITHMETIC | TRAIT_COMPARISON))
            return TYPE_I32;
        const Value *first = op_operand(value->op, 0);
        value = first->varying ? first : op_operand(value->op, 1);
    }
    return value ? integer_of_size(c_type_size(value->type)) : TYPE_I32;
}

/* If the value is a uniform count of the rounds, before or after its step, returns that step. */
static const Op *step_of_count(const Op *loop, const Value *value)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *carried = loop_carried(loop, i), *next = loop_next(loop, i);
        const Op *step = value_made_by(next, OP_ADD);
        if ((value == carried || value == next) && step && !carried->varying &&
            type_is_integer(carried->type) && op_operand(step, 0) == carried &&
            op_operand(step, 1)->kind == VALUE_CONSTANT)
            return step;
    }
    return NULL;
}

static const Value *common_count(const Op *loop, size_t result, Type width)
{
    const Value *common = NULL;
    FOR_EACH_OP(op, loop_body(loop)) {
        if (exit_of(op) && common && op_operand(exit_of(op), result) != common)
            return NULL;
        if (exit_of(op))
            common = op_operand(exit_of(op), result);
    }
    return common && step_of_count(loop, common) && common->type <= width ? common : NULL;
}

static Pack counted_result(Strip *strip, const Rounds *rounds, const Value *count)
{
    const Op *step = step_of_count(rounds->loop, count);
    const Value *carried = op_operand(step, 0);
    Pack tally = pack_resized(strip, rounds->tally, count->type, NULL);
    Pack start = pack_of(strip, loop_initial(rounds->loop, carried->position));
    Pack stride = pack_of(strip, op_operand(step, 1));
    return pack_apply(strip, count == carried ? "@0 + @1 * @2" : "@0 + (@1 + 1) * @2",
                      PACKS(start, tally, stride));
}

/* Drops the lanes in which the mask has this truth. Where that is a choice of several conditions,
 * each is taken by itself, so that a uniform one is a plain branch. */
static void drop_lanes(Strip *strip, const Rounds *rounds, const Value *mask, bool truth,
                       unsigned depth)
{
    Emitter *emitter = strip->emitter;
    const Op *negation = value_made_by(mask, OP_NOT);
    const Op *choice = value_made_by(mask, truth ? OP_OR : OP_AND);
    if (!mask->varying) {
        c_line(emitter, "if (%s%s) goto %s;", truth ? "" : "!", c_value(emitter, mask),
               rounds->done);
    } else if (negation) {
        drop_lanes(strip, rounds, op_operand(negation, 0), !truth, depth);
    } else if (choice && depth > 0) {
        drop_lanes(strip, rounds, op_operand(choice, 0), truth, depth - 1);
        drop_lanes(strip, rounds, op_operand(choice, 1), truth, depth - 1);
    } else {
        Pack own = mask_of(strip, mask, rounds->active.type);
        pack_assign(strip, rounds->active,
                    pack_apply(strip, truth ? "@0 & ~@1" : "@0 & @1", PACKS(rounds->active, own)));
    }
}

static void emit_exit(Strip *strip, const Rounds *rounds, const Op *branch)
{
    enum { CONDITION_DEPTH = 3 };
    for (size_t i = 0; i < rounds->loop->results.count; i++) {
        Pack result = rounds->results[i];
        if (!rounds->counts[i])
            assign_where(strip, result, rounds->active,
                         pack_like(strip, op_operand(exit_of(branch), i), result));
    }
    drop_lanes(strip, rounds, op_operand(branch, 0), true, CONDITION_DEPTH);
    strip->active = mask_value(strip, rounds->active);
}

static void end_if_none_active(Strip *strip, const Rounds *rounds)
{
    const char *any = c_any(strip, rounds->active);
    c_line(strip->emitter, "if (!%s) goto %s;", any, rounds->done);
}

/* Arithmetic does no harm with no lane active, so the test for that waits as long as it can. That
 * keeps the round in one piece, with few values alive at its branch. */
static void emit_round(Strip *strip, const Rounds *rounds)
{
    const Region *body = loop_body(rounds->loop);
    StripBlock inside = enter_block(strip);
    strip->active = mask_value(strip, rounds->active);
    bool may_be_empty = false;
    for (const Op *op = body->first; op != body->last; op = op->next) {
        if (exit_of(op)) {
            emit_exit(strip, rounds, op);
            may_be_empty = true;
            continue;
        }
        if (may_be_empty && !op_has(op, TRAIT_PURE)) {
            end_if_none_active(strip, rounds);
            may_be_empty = false;
        }
        emit_strip_op(strip, op);
    }
    assign_yielded(strip, body->last, body->arguments.items, NULL);
    pack_assign(strip, rounds->tally,
                pack_apply(strip, "vpc_tally_$T(@0, @1)", PACKS(rounds->active, rounds->tally)));
    if (may_be_empty)
        end_if_none_active(strip, rounds);
    leave_block(strip, inside);
}

void emit_inner_while(Strip *strip, const Op *loop)
{
    Emitter *emitter = strip->emitter;
    size_t count = loop->results.count;
    Type width = deciding_width(loop);
    const Value *entering = strip->active ? strip->active : constant_mask(emitter->module, true);
    Rounds rounds = {.loop = loop,
                     .done = c_temporary(emitter, "done"),
                     .results = NEW_ARRAY(emitter->arena, Pack, count),
                     .counts = NEW_ARRAY(emitter->arena, const Value *, count)};
    rounds.active = declare_pack(strip, TYPE_MASK, entering, width);
    rounds.tally = declare_pack(strip, width, NULL, width);
    for (size_t i = 0; i < count; i++) {
        rounds.counts[i] = common_count(loop, i, width);
        if (!rounds.counts[i])
            rounds.results[i] = declare_pack(strip, op_result(loop, i)->type, NULL, width);
    }
    declare_inner_carried(strip, loop);

    Block block = c_loop(emitter, "", "", "");
    emit_round(strip, &rounds);
    c_end(emitter, block);
    c_line(emitter, "%s:;", rounds.done);
    for (size_t i = 0; i < count; i++)
        define_pack(strip, op_result(loop, i),
                    rounds.counts[i] ? counted_result(strip, &rounds, rounds.counts[i])
                                     : rounds.results[i]);
}
