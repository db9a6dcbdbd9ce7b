/* A total in a byte or a word, such as Turbo Pascal's `integer`, is cut down after each step. That
 * hides that it is a sum.
 *
 *     s = for ... carrying (s = s0) {               t = for ... carrying (t = s0) {
 *         yield extend (narrow (s + x))     =>          yield t + x }
 *     }                                             s = extend (narrow t)
 *
 * Legal when the loop looks only at the low bits of whatever it computes from the total, and the
 * total fits the short type from the start.
 */
#include "phase2/simplify/internal.h"

#include "analyses/range.h"

typedef struct {
    Arena *arena;
    const Op *loop;
    size_t position;
    ValueList loose; /* the values whose high bits are going to differ */
    Map is_loose;
    OpList wraps; /* the extensions of their low bits */
} Total;

static bool loosen(Total *total, Value *value)
{
    if (!map_get(&total->is_loose, value)) {
        map_put(total->arena, &total->is_loose, value, value);
        LIST_PUSH(total->arena, &total->loose, value);
    }
    return true;
}

static bool add_narrowing(Total *total, const Op *narrow)
{
    FOR_EACH_USE(use, op_result(narrow, 0)) {
        Op *user = use->user;
        const Op *first = total->wraps.count ? total->wraps.items[0] : user;
        if ((user->opcode != OP_SIGN_EXTEND && user->opcode != OP_ZERO_EXTEND) ||
            user->opcode != first->opcode || op_result(user, 0)->type != TYPE_I32 ||
            op_operand(user, 0)->type != op_operand(first, 0)->type)
            return false;
        LIST_PUSH(total->arena, &total->wraps, user);
        loosen(total, op_result(user, 0));
    }
    return true;
}

static bool loosen_carried(Total *total, const Op *loop, size_t position)
{
    if (loop == total->loop)
        return position == total->position;
    return loosen(total, loop_carried(loop, position)) && loosen(total, op_result(loop, position));
}

/* Also marks as loose whatever the use passes the high bits on to. */
static bool needs_low_bits_only(Total *total, const Use *use)
{
    const Op *user = use->user, *owner = op_owner(user);
    size_t position = use_position(use), bounds = opcode_table[OP_FOR].operand_count;
    switch (user->opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SELECT:
        return loosen(total, op_result(user, 0));
    case OP_NARROW:
        return add_narrowing(total, user);
    case OP_FOR:
        return position >= bounds && loosen_carried(total, user, position - bounds);
    case OP_YIELD:
        if (owner->opcode == OP_FOR)
            return loosen_carried(total, owner, position);
        return (owner->opcode == OP_IF || owner->opcode == OP_SWITCH) &&
               loosen(total, op_result(owner, position));
    default:
        return false;
    }
}

static bool is_total(Total *total)
{
    loosen(total, loop_carried(total->loop, total->position));
    for (size_t i = 0; i < total->loose.count; i++)
        FOR_EACH_USE(use, total->loose.items[i])
            if (!needs_low_bits_only(total, use))
                return false;
    return total->wraps.count > 0;
}

static bool fits_at_both_ends(Analyses *analyses, const Total *total)
{
    const Op *loop = total->loop;
    Interval kept = range_kept_by(total->wraps.items[0]);
    const Value *next = loop_next(loop, total->position);
    return next &&
           interval_within(value_range(analyses, loop_initial(loop, total->position), loop),
                           kept) &&
           interval_within(value_range(analyses, next, loop_body(loop)->last), kept);
}

static void postpone(const Total *total, Op *loop)
{
    const Op *wrap = total->wraps.items[0];
    Value *result = op_result(loop, total->position);
    Builder builder = builder_after(loop);
    Value *low =
        build_resize(&builder, constant_zero(loop->module, TYPE_I32), op_operand(wrap, 0)->type);
    Value *final = build_conversion(&builder, wrap->opcode, low, TYPE_I32);
    final->name = result->name;
    value_replace_uses(result, final);
    op_set_operand(low->op, 0, result);
    for (size_t i = 0; i < total->wraps.count; i++) {
        const Op *narrow = op_operand(total->wraps.items[i], 0)->op;
        value_replace_uses(op_result(total->wraps.items[i], 0), op_operand(narrow, 0));
    }
}

bool postpone_wrapping(Analyses *analyses, Arena *arena, Op *loop)
{
    bool changed = false;
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        Total total = {arena, loop, .position = i};
        if (loop_carried(loop, i)->type == TYPE_I32 && is_total(&total) &&
            fits_at_both_ends(analyses, &total)) {
            postpone(&total, loop);
            changed = true;
        }
    }
    return changed;
}
