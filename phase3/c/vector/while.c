/* A `while` inside a strip: it repeats until the last lane has left.
 *
 * Lanes that have left go on computing, and nobody looks at what they carry. Only the results are
 * masked: each exit writes them for all lanes that are still active, so a lane keeps what was
 * written last before it left. A result that only counts the rounds is cheaper still: it follows
 * afterwards from a tally of the rounds that each lane has completed.
 *
 * A loop that only computes runs in groups of lanes, and asks only after every second round whether
 * any lane is left.
 */
#include "phase3/c/vector/strip.h"

enum { PAIRED_ROUND_OPS = 24 };

/* What the lanes of a strip, or of one group of them, keep from round to round. */
typedef struct {
    Strip *strip;
    const Op *loop;
    Pack active, tally;
    Pack *results;
    const Value **counts; /* for each result: the count that all exits give it, or NULL */
    Value **advanced;     /* the carried values, but NULL for those that a later group advances */
    const char *done;     /* a label */

    /* Where a uniform exit goes. NULL makes it drop the lanes, as any other exit does. */
    const char *leaving;
} Rounds;

const Op *exit_of(const Op *op)
{
    const Op *first = op->opcode == OP_IF ? op_region(op, 0)->first : NULL;
    return first && first->opcode == OP_EXIT ? first : NULL;
}

/* That of the comparison that decides them. */
Type deciding_width(const Op *loop)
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
    return value ? integer_like(value->type) : TYPE_I32;
}

/* If the value is a count of the rounds, before or after its step, returns that step. */
static const Op *step_of_count(const Op *loop, const Value *value)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *carried = loop_carried(loop, i), *next = loop_next(loop, i);
        const Op *step = value_made_by(next, OP_ADD);
        if ((value == carried || value == next) && step && type_is_integer(carried->type) &&
            op_operand(step, 0) == carried && op_operand(step, 1)->kind == VALUE_CONSTANT)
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

/* What a count has reached in each lane. */
static Pack counted(const Rounds *rounds, const Value *count)
{
    Strip *strip = rounds->strip;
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
static void drop_lanes(const Rounds *rounds, const Value *mask, bool truth, unsigned depth)
{
    Strip *strip = rounds->strip;
    const Op *negation = value_made_by(mask, OP_NOT);
    const Op *choice = value_made_by(mask, truth ? OP_OR : OP_AND);
    bool can_look_inside = depth > 0 && value_is_inside(mask, rounds->loop);
    if (!mask->varying && rounds->leaving) {
        c_line(strip->emitter, "if (%s%s) goto %s;", truth ? "" : "!",
               c_value(strip->emitter, mask), rounds->leaving);
    } else if (negation && can_look_inside) {
        drop_lanes(rounds, op_operand(negation, 0), !truth, depth);
    } else if (choice && can_look_inside) {
        drop_lanes(rounds, op_operand(choice, 0), truth, depth - 1);
        drop_lanes(rounds, op_operand(choice, 1), truth, depth - 1);
    } else {
        Pack own = mask_of(strip, mask, rounds->active.type);
        pack_assign(strip, rounds->active,
                    pack_apply(strip, truth ? "@0 & ~@1" : "@0 & @1", PACKS(rounds->active, own)));
    }
}

static void emit_exit(const Rounds *rounds, const Op *branch)
{
    enum { CONDITION_DEPTH = 3 };
    Strip *strip = rounds->strip;
    for (size_t i = 0; i < rounds->loop->results.count; i++) {
        Pack result = rounds->results[i];
        if (!rounds->counts[i])
            assign_where(strip, result, rounds->active,
                         pack_like(strip, op_operand(exit_of(branch), i), result));
    }
    drop_lanes(rounds, op_operand(branch, 0), true, CONDITION_DEPTH);
    strip->active = mask_value(strip, rounds->active);
}

static void end_if_none_active(const Rounds *rounds)
{
    const char *any = c_any(rounds->strip, rounds->active);
    c_line(rounds->strip->emitter, "if (!%s) goto %s;", any, rounds->done);
}

/* Arithmetic does no harm with no lane active, so the test for that waits as long as it can.
 * Returns whether it is still due. */
static bool emit_round(const Rounds *rounds)
{
    Strip *strip = rounds->strip;
    const Region *body = loop_body(rounds->loop);
    StripBlock inside = enter_block(strip);
    strip->active = mask_value(strip, rounds->active);
    bool may_be_empty = false;
    for (const Op *op = body->first; op != body->last; op = op->next) {
        if (exit_of(op)) {
            emit_exit(rounds, op);
            may_be_empty = true;
            continue;
        }
        if (may_be_empty && !op_has(op, TRAIT_PURE)) {
            end_if_none_active(rounds);
            may_be_empty = false;
        }
        emit_strip_op(strip, op);
    }
    assign_yielded(strip, body->last, rounds->advanced, NULL);
    pack_assign(strip, rounds->tally,
                pack_apply(strip, "vpc_tally_$T(@0, @1)", PACKS(rounds->active, rounds->tally)));
    leave_block(strip, inside);
    return may_be_empty;
}

/* ---- Groups ---- */

static bool only_computes(const Op *loop)
{
    FOR_EACH_OP(op, loop_body(loop))
        if (!exit_of(op) && op->opcode != OP_YIELD &&
            (!op_has(op, TRAIT_PURE) || op_has(op, TRAIT_ADDRESS) || op->opcode == OP_DISJOINT))
            return false;
    return true;
}

/* The least that divides none of the registers that the loop takes, keeps and gives. */
static unsigned group_length(const Rounds *rounds)
{
    const Op *loop = rounds->loop;
    unsigned length = used_slots(rounds->strip, rounds->active.type);
    ValueList values = outer_inputs(rounds->strip, loop);
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        if (loop_carried(loop, i)->varying)
            LIST_PUSH(rounds->strip->emitter->arena, &values, loop_carried(loop, i));
    for (size_t i = 0; i < values.count + loop->results.count; i++) {
        if (i >= values.count && rounds->counts[i - values.count])
            continue;
        Pack pack = i < values.count ? kept_pack(rounds->strip, values.items[i])
                                     : rounds->results[i - values.count];
        unsigned slots = used_slots(rounds->strip, pack.type);
        length = slots > length ? slots : length;
    }
    return length;
}

static Rounds rounds_of_group(const Rounds *whole, unsigned first, unsigned length)
{
    const Op *loop = whole->loop;
    Arena *arena = whole->strip->emitter->arena;
    Group group = make_group(whole->strip, loop, first, length);
    Rounds rounds = *whole;
    rounds.strip = group.strip;
    rounds.active = pack_of_group(&group, whole->active);
    rounds.tally = pack_of_group(&group, whole->tally);
    rounds.results = NEW_ARRAY(arena, Pack, loop->results.count);
    for (size_t i = 0; i < loop->results.count; i++)
        if (!whole->counts[i])
            rounds.results[i] = pack_of_group(&group, whole->results[i]);

    rounds.advanced = NEW_ARRAY(arena, Value *, loop_carried_count(loop));
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Value *carried = loop_carried(loop, i);
        if (carried->varying)
            define_pack(group.strip, carried,
                        pack_of_group(&group, defined_pack(whole->strip, carried)));
        if (carried->varying || first + length == whole->strip->length)
            rounds.advanced[i] = carried;
    }
    return rounds;
}

/* All groups take a uniform exit in the same round, and the last one ends the loop. */
static void emit_grouped_round(const Rounds *whole)
{
    Strip *strip = whole->strip;
    unsigned length = group_length(whole);
    for (unsigned first = 0; first < strip->length; first += length) {
        Rounds rounds = rounds_of_group(whole, first, length);
        bool skips = whole->leaving && first + length < strip->length;
        if (skips)
            rounds.leaving = c_temporary(strip->emitter, "skip");
        emit_round(&rounds);
        if (skips)
            c_line(strip->emitter, "%s:;", rounds.leaving);
    }
}

/* ---- The loop ---- */

/* How many rounds stand in the body of the C loop. */
static unsigned rounds_together(const Rounds *rounds)
{
    bool is_interleaved = rounds->strip->length > used_slots(rounds->strip, rounds->active.type);
    return is_interleaved && only_computes(rounds->loop) &&
                   region_is_within(loop_body(rounds->loop), PAIRED_ROUND_OPS)
               ? 2
               : 1;
}

/* Returns whether no lane may be active afterwards. */
static bool emit_rounds(const Rounds *rounds)
{
    if (!only_computes(rounds->loop))
        return emit_round(rounds);
    StripBlock inside = enter_block(rounds->strip);
    for (unsigned round = 0; round < rounds_together(rounds); round++)
        emit_grouped_round(rounds);
    leave_block(rounds->strip, inside);
    return true;
}

static Rounds start_rounds(Strip *strip, const Op *loop)
{
    Emitter *emitter = strip->emitter;
    size_t count = loop->results.count;
    Type width = deciding_width(loop);
    const Value *entering = strip->active ? strip->active : constant_mask(emitter->module, true);
    Rounds rounds = {.strip = strip,
                     .loop = loop,
                     .results = NEW_ARRAY(emitter->arena, Pack, count),
                     .counts = NEW_ARRAY(emitter->arena, const Value *, count),
                     .advanced = loop_body(loop)->arguments.items,
                     .done = c_temporary(emitter, "done")};
    rounds.active = declare_pack(strip, TYPE_MASK, entering, width);
    rounds.tally = declare_pack(strip, width, NULL, width);
    for (size_t i = 0; i < count; i++) {
        rounds.counts[i] = common_count(loop, i, width);
        if (!rounds.counts[i])
            rounds.results[i] = declare_pack(strip, op_result(loop, i)->type, NULL, width);
    }
    declare_inner_carried(strip, loop);
    return rounds;
}

static void finish_rounds(const Rounds *rounds)
{
    c_line(rounds->strip->emitter, "%s:;", rounds->done);
    for (size_t i = 0; i < rounds->loop->results.count; i++)
        define_pack(rounds->strip, op_result(rounds->loop, i),
                    rounds->counts[i] ? counted(rounds, rounds->counts[i]) : rounds->results[i]);
}

void emit_inner_while(Strip *strip, const Op *loop)
{
    Emitter *emitter = strip->emitter;
    Rounds rounds = start_rounds(strip, loop);
    rounds.leaving = rounds.done;
    const char *taken =
        loop == strip->refilled ? c_declare(emitter, "int64_t", "taken", "0") : NULL;
    Block block = c_loop(emitter, "", "", "");
    if (taken)
        c_line(emitter, "%s += %u;", taken, rounds_together(&rounds));
    if (emit_rounds(&rounds))
        end_if_none_active(&rounds);
    c_end(emitter, block);
    finish_rounds(&rounds);
    if (taken)
        emit_gauging(strip, taken, rounds.tally);
}

/* The counts are taken from the tally, so that the loop need not keep those that it does not read.
 */
Pack emit_burst(Strip *strip, const Op *loop, unsigned length)
{
    Emitter *emitter = strip->emitter;
    Rounds rounds = start_rounds(strip, loop);
    const char *left = c_declare(emitter, "int", "rounds",
                                 c_format(emitter, "%u", length / rounds_together(&rounds)));
    c_unroll(emitter, 1);
    Block block =
        c_loop(emitter, "", c_format(emitter, "%s > 0", left), c_format(emitter, "%s--", left));
    if (emit_rounds(&rounds) && !only_computes(loop))
        end_if_none_active(&rounds);
    c_end(emitter, block);
    finish_rounds(&rounds);
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const Value *carried = loop_carried(loop, i);
        if (step_of_count(loop, carried) && carried->type <= rounds.tally.type)
            define_pack(strip, carried, counted(&rounds, carried));
    }
    return rounds.active;
}
