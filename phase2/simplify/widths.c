/* A count in a field of type 0..1000 is stored in a word, and `promote` carries it as one. The
 * conversions around each step then hide that it is an induction, a sum or a cursor.
 *
 *     for ... carrying (n = n0) {                     for ... carrying (w = zero_extend n0) {
 *         yield narrow (zero_extend n + 1)     =>         yield zero_extend (narrow (w + 1))
 *     }                                               }
 *
 * The wide value is the extension of the short one at all times, so this is always legal. The pair
 * of conversions that is left goes where a check or a range shows that the value fits.
 */
#include "phase2/simplify/internal.h"

/* How many branches deep an update is followed. */
enum { CHOICE_DEPTH = 6 };

typedef struct {
    Arena *arena;
    const Op *loop;
    Opcode extension;
    Map wide; /* for the carried value, and the choices that lead from it to the next one */
} Widening;

static bool is_extension(const Op *op)
{
    return (op->opcode == OP_ZERO_EXTEND || op->opcode == OP_SIGN_EXTEND) &&
           op_result(op, 0)->type == TYPE_I32;
}

/* The `select`, `if` or `switch` in the loop that gives the value, or NULL. */
static Op *choice_of(const Value *value, const Op *loop, int depth)
{
    if (depth == 0 || value->kind != VALUE_RESULT || !op_is_inside(value->op, loop))
        return NULL;
    Opcode opcode = value->op->opcode;
    return opcode == OP_SELECT || opcode == OP_IF || opcode == OP_SWITCH ? value->op : NULL;
}

/* NULL for an arm that does not yield. */
static Value *alternative(const Value *result, size_t arm)
{
    if (result->op->opcode == OP_SELECT)
        return op_operand(result->op, 1 + arm);
    const Op *end = op_region(result->op, arm)->last;
    return end->opcode == OP_YIELD ? op_operand(end, result->position) : NULL;
}

static bool may_be_narrowed(const Value *value, const Op *loop, int depth)
{
    const Op *choice = value ? choice_of(value, loop, depth) : NULL;
    if (!choice)
        return value && value_made_by(value, OP_NARROW) && op_is_inside(value->op, loop);
    size_t arms = choice->opcode == OP_SELECT ? 2 : choice->regions.count;
    for (size_t arm = 0; arm < arms; arm++)
        if (may_be_narrowed(alternative(value, arm), loop, depth - 1))
            return true;
    return false;
}

/* Lets the wide value stand for each extension of the short one. */
static void adopt(Widening *widening, Value *value, Value *wide)
{
    wide->name = value->name;
    map_put(widening->arena, &widening->wide, value, wide);
    FOR_EACH_USE(use, value)
        if (use->user->opcode == widening->extension && is_extension(use->user))
            value_replace_uses(op_result(use->user, 0), wide);
}

static Value *widened(Widening *widening, Value *value, Op *user, int depth)
{
    Value *wide = map_get(&widening->wide, value);
    if (wide)
        return wide;
    Op *choice = choice_of(value, widening->loop, depth);
    Builder builder = builder_before(choice ? choice : user);
    if (!choice)
        return build_conversion(&builder, widening->extension, value, TYPE_I32);

    if (choice->opcode == OP_SELECT) {
        Value *if_true = widened(widening, alternative(value, 0), choice, depth - 1);
        Value *if_false = widened(widening, alternative(value, 1), choice, depth - 1);
        wide = build_select(&builder, op_operand(choice, 0), if_true, if_false);
    } else {
        for (size_t arm = 0; arm < choice->regions.count; arm++) {
            Op *end = op_region(choice, arm)->last;
            if (alternative(value, arm))
                op_add_operand(end, widened(widening, alternative(value, arm), end, depth - 1));
        }
        wide = op_add_result(choice, TYPE_I32, NULL);
    }
    adopt(widening, value, wide);
    return wide;
}

static void replace_by_wide(Widening *widening, Value *value, Value *wide, Builder builder)
{
    adopt(widening, value, wide);
    value_replace_uses(value, build_resize(&builder, wide, value->type));
}

static void widen_carried(Arena *arena, Op *loop, size_t position, Opcode extension)
{
    Widening widening = {arena, loop, extension, {0}};
    Value *carried = loop_carried(loop, position);
    Value *wide = loop_add_carried(loop, widened(&widening, loop_initial(loop, position), loop, 0));
    map_put(arena, &widening.wide, carried, wide);
    Op *end = loop_body(loop)->last;
    op_add_operand(end, widened(&widening, loop_next(loop, position), end, CHOICE_DEPTH));
    replace_by_wide(&widening, carried, wide, builder_before(loop_body(loop)->first));
    replace_by_wide(&widening, op_result(loop, position), LIST_LAST(&loop->results),
                    builder_after(loop));
    loop_remove_carried(loop, position);
}

static const Op *extension_of(const Value *value)
{
    FOR_EACH_USE(use, value)
        if (is_extension(use->user))
            return use->user;
    return NULL;
}

void widen_short_carried(Simplifier *simplifier, Op *loop)
{
    for (size_t i = loop_carried_count(loop); i-- > 0;) {
        const Op *extension = extension_of(loop_carried(loop, i));
        if (!extension || !may_be_narrowed(loop_next(loop, i), loop, CHOICE_DEPTH))
            continue;
        widen_carried(simplifier->arena, loop, i, extension->opcode);
        simplifier->changed = true;
    }
}
