/* That a range allows an overflow is no reason to warn: it does for nearly every sum. The warning
 * needs the range that the programmer *intends* a value to fill. That comes from constants, from
 * the bounds of a loop and from `mod`, and is followed through arithmetic, variables and function
 * results. Input, counts and variables that the program compares have none. The precise ranges then
 * narrow it, so that nothing is reported that they rule out.
 */
#include "analyses/overflow.h"

#include <inttypes.h>

#include "analyses/range.h"
#include "ir/loop.h"

enum { VISIT_LIMIT = 32, DISTANCE_LIMIT = 64, USE_DEPTH = 3 };

/* An overflow by less is one like `i + 1`, which only the last few values of a range would meet. */
#define SLACK (INT64_C(1) << 24)

typedef struct {
    bool is_compared;
    const Value *content; /* what its one decisive store puts there, or NULL */
} Usage;

typedef struct {
    Analyses analyses;
    Map usages; /* of references */
    Dictionary reported;
    size_t visits;
} Inspector;

/* Variables. */

static bool is_compared(const Value *value)
{
    FOR_EACH_USE(use, value) {
        Opcode opcode = use->user->opcode;
        if (opcode == OP_LT || opcode == OP_LE || opcode == OP_SWITCH)
            return true;
    }
    return false;
}

/* Constants and input only start a variable off, if one other store gives it its further values. */
static const Usage *usage_of(Inspector *inspector, const Value *place)
{
    Usage *usage = map_get(&inspector->usages, place);
    if (usage)
        return usage;
    usage = NEW(inspector->analyses.arena, Usage);
    map_put(inspector->analyses.arena, &inspector->usages, place, usage);

    size_t computed = 0, other_uses = 0;
    FOR_EACH_USE(use, place) {
        const Op *user = use->user;
        if (user->opcode == OP_LOAD) {
            usage->is_compared |= is_compared(op_result(user, 0));
            continue;
        }
        const Value *stored = user->opcode == OP_STORE ? op_operand(user, 1) : NULL;
        bool starts =
            !stored || stored->kind == VALUE_CONSTANT || value_made_by(stored, OP_SERVICE);
        if (!starts || computed == 0)
            usage->content = stored;
        computed += !starts;
        other_uses += starts;
    }
    if (computed > 1 || (computed == 0 && other_uses > 1))
        usage->content = NULL;
    return usage;
}

/* What was stored just before the load, or by a `for` around it into its control variable. */
static const Value *latest_store(const Op *load)
{
    bool may_have_changed = false;
    const Op *op = load;
    for (size_t distance = 0; op && distance < DISTANCE_LIMIT; distance++) {
        if (op->opcode == OP_STORE && op_operand(op, 0) == op_operand(load, 0)) {
            const Value *stored = op_operand(op, 1);
            bool controls = index_loop(stored) && op == loop_body(index_loop(stored))->first;
            return !may_have_changed || controls ? stored : NULL;
        }
        bool leaves_branch = !op->previous && op_owner(op) && !op_has(op_owner(op), TRAIT_LOOP);
        op = op->previous ? op->previous : op_owner(op);
        may_have_changed |= op && !leaves_branch && (op->regions.count || op->opcode == OP_CALL);
    }
    return NULL;
}

/* Intended ranges. */

static bool intended_range(Inspector *inspector, const Value *value, Interval *range);

static bool intended_content(Inspector *inspector, const Op *load, Interval *range)
{
    const Value *place = op_operand(load, 0);
    if (place->kind == VALUE_RESULT || usage_of(inspector, place)->is_compared)
        return false;
    const Value *content = latest_store(load);
    content = content ? content : usage_of(inspector, place)->content;
    return content && intended_range(inspector, content, range);
}

static bool intended_indices(Inspector *inspector, const Op *loop, Interval *range)
{
    Interval bottom, top;
    if (!intended_range(inspector, loop_end(loop, false), &bottom) ||
        !intended_range(inspector, loop_end(loop, true), &top))
        return false;
    *range = (Interval){bottom.low, top.high};
    return !interval_is_empty(*range) && !op_may_be_left(loop);
}

static bool intended_operands(Inspector *inspector, const Op *op, Interval operands[2])
{
    operands[1] = (Interval){0, 0};
    if (op->operands.count > 1 && !intended_range(inspector, op_operand(op, 1), &operands[1]))
        return false;
    if (intended_range(inspector, op_operand(op, 0), &operands[0]))
        return true;
    operands[0] = interval_of_type(TYPE_I32);
    return op->opcode == OP_MOD;
}

static bool intended_range(Inspector *inspector, const Value *value, Interval *range)
{
    if (value->type != TYPE_I32)
        return false;
    if (value->kind == VALUE_CONSTANT) {
        *range = (Interval){value->constant.integer, value->constant.integer};
        return true;
    }
    if (++inspector->visits > VISIT_LIMIT)
        return false;
    if (index_loop(value))
        return intended_indices(inspector, index_loop(value), range);
    if (value_made_by(value, OP_LOAD))
        return intended_content(inspector, value->op, range);
    if (value_made_by(value, OP_CALL) && call_callee(value->op)) {
        const Op *end = call_callee(value->op)->body->last;
        return end->opcode == OP_YIELD &&
               intended_range(inspector, op_operand(end, value->position), range);
    }
    Interval operands[2];
    return value->kind == VALUE_RESULT && op_has(value->op, TRAIT_ARITHMETIC) &&
           intended_operands(inspector, value->op, operands) &&
           interval_unwrapped(value->op->opcode, TYPE_I32, operands[0], operands[1], range) &&
           interval_within(*range, interval_of_type(TYPE_I32));
}

/* Overflows. */

static bool may_wrap(const Op *op)
{
    return (op->opcode == OP_ADD || op->opcode == OP_SUB || op->opcode == OP_MUL) &&
           op_result(op, 0)->type == TYPE_I32;
}

/* Wrapping changes no remainder by a power of two. */
static bool only_low_bits_matter(const Value *value, int depth)
{
    FOR_EACH_USE(use, value) {
        const Op *user = use->user;
        const Value *right = user->opcode == OP_MOD ? op_operand(user, 1) : NULL;
        bool masks = right && right->kind == VALUE_CONSTANT && right->constant.integer > 0 &&
                     (right->constant.integer & (right->constant.integer - 1)) == 0;
        if (!masks &&
            !(depth > 0 && may_wrap(user) && only_low_bits_matter(op_result(user, 0), depth - 1)))
            return false;
    }
    return true;
}

static bool overflows(const Op *op, const Interval operands[2], Interval *result)
{
    Interval whole = interval_of_type(TYPE_I32);
    return interval_unwrapped(op->opcode, TYPE_I32, operands[0], operands[1], result) &&
           (interval_is_empty(interval_meet(*result, whole)) ||
            !interval_within(*result, (Interval){whole.low - SLACK, whole.high + SLACK}));
}

static bool find_overflow(Inspector *inspector, const Op *op, Interval operands[2],
                          Interval *result)
{
    for (size_t i = 0; i < 2; i++) {
        inspector->visits = 0;
        if (!intended_range(inspector, op_operand(op, i), &operands[i]))
            return false;
    }
    if (!overflows(op, operands, result) || only_low_bits_matter(op_result(op, 0), USE_DEPTH))
        return false;
    for (size_t i = 0; i < 2; i++) {
        operands[i] =
            interval_meet(operands[i], value_range(&inspector->analyses, op_operand(op, i), op));
        if (interval_is_empty(operands[i]))
            return false;
    }
    return overflows(op, operands, result);
}

static const char *range_in_words(Arena *arena, Interval range)
{
    return range.low == range.high
               ? arena_format(arena, "%" PRId64, range.low)
               : arena_format(arena, "%" PRId64 "..%" PRId64, range.low, range.high);
}

static void inspect(Inspector *inspector, Diagnostics *diagnostics, const Op *op)
{
    Interval operands[2], result;
    if (!find_overflow(inspector, op, operands, &result))
        return;
    Arena *arena = inspector->analyses.arena;
    const uint64_t place[] = {(uintptr_t)op->location.file, op->location.line, op->location.column};
    if (dictionary_get(&inspector->reported, place, sizeof place))
        return;
    dictionary_put(arena, &inspector->reported, place, sizeof place, op);

    const char *noun = op->opcode == OP_MUL   ? "product"
                       : op->opcode == OP_ADD ? "sum"
                                              : "difference";
    report_warning(diagnostics, op->location,
                   "this %s of %s and %s %s %" PRId64 ", which overflows integer", noun,
                   range_in_words(arena, operands[0]), range_in_words(arena, operands[1]),
                   result.low == result.high ? "is" : "can reach",
                   result.high > INT32_MAX ? result.high : result.low);
}

void warn_of_overflow(Diagnostics *diagnostics, Module *module)
{
    if (module->computes_in_64_bits)
        return;
    Inspector inspector = {.analyses = analyses_open(module)};
    inspector.analyses.precise.range = true;
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (may_wrap(op))
                inspect(&inspector, diagnostics, op);
    analyses_close(&inspector.analyses);
}
