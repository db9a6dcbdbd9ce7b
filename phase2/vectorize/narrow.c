/* Lane narrowing: Pascal computes with integers, but on bytes and words a register holds two or
 * four times as many lanes.
 *
 *     x = zero_extend (load t[i]) -> i32          x = load t[i]
 *     y = select (le x, 90), (add x, 32), x  =>   y = select (ule x, 90), (add x, 32), x
 *     store t[i], narrow y -> i8                  store t[i], y
 *
 * The low bits of a sum, a product or a bitwise op follow from the low bits of its operands. Any
 * other op can be narrowed if ranges show that its operands fit, as signed or as unsigned numbers.
 *
 * Narrow and wide lanes side by side cost conversions. So each width is tried on a copy of the
 * region, and a copy is kept only if it fills clearly fewer registers.
 */
#include "analyses/range.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/plan.h"

typedef struct {
    bool possible;
    Opcode opcode; /* that computes it from narrowed operands */
    Value *built;
} Narrowing;

typedef struct {
    Analyses *analyses;
    Arena *arena;
    Type narrowest;
    Map narrowings[TYPE_I16 + 1]; /* of values, by the type that they are narrowed to */
} Narrower;

typedef enum { FITS_SIGNED = 1 << 0, FITS_UNSIGNED = 1 << 1 } Fit;

static unsigned fit_of(const Narrower *narrower, const Value *value, const Op *at, Type type)
{
    Interval range = value_range(narrower->analyses, value, at);
    Interval natural = {0, (int64_t)unsigned_integer(type, -1)};
    return (interval_within(range, interval_of_type(type)) ? FITS_SIGNED : 0U) |
           (interval_within(range, natural) ? FITS_UNSIGNED : 0U);
}

static bool has_constant_within(const Op *op, int64_t low, int64_t high)
{
    const Value *right = op_operand(op, 1);
    return right->kind == VALUE_CONSTANT && right->constant.integer >= low &&
           right->constant.integer <= high;
}

/* Machines shift short lanes only by one count for all, and divide them only as words. */
static bool has_short_form(const Op *op, Type type)
{
    switch (op->opcode) {
    case OP_SHL:
    case OP_SHR:
    case OP_USHR:
        return has_constant_within(op, 0, type_bits(type) - 1);
    case OP_DIV:
    case OP_REM:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        return type == TYPE_I16 && has_constant_within(op, 1, INT16_MAX);
    default:
        return op_has(op, TRAIT_ARITHMETIC | TRAIT_COMPARISON) || op->opcode == OP_SELECT;
    }
}

/* The ops that need their operands whole, and what stands for them if those fit only as unsigned
 * numbers. An unsigned `min` or `max` is a comparison and a selection. */
static const struct {
    Opcode opcode, if_unsigned;
    unsigned fits;
} exact_ops[] = {
    {OP_EQ, OP_EQ, FITS_SIGNED | FITS_UNSIGNED},
    {OP_NE, OP_NE, FITS_SIGNED | FITS_UNSIGNED},
    {OP_LT, OP_ULT, FITS_SIGNED | FITS_UNSIGNED},
    {OP_LE, OP_ULE, FITS_SIGNED | FITS_UNSIGNED},
    {OP_ULT, OP_ULT, FITS_SIGNED | FITS_UNSIGNED},
    {OP_ULE, OP_ULE, FITS_SIGNED | FITS_UNSIGNED},
    {OP_MIN, OP_ULT, FITS_SIGNED | FITS_UNSIGNED},
    {OP_MAX, OP_ULT, FITS_SIGNED | FITS_UNSIGNED},
    {OP_SHR, OP_USHR, FITS_SIGNED | FITS_UNSIGNED},
    {OP_DIV, OP_UDIV, FITS_SIGNED | FITS_UNSIGNED},
    {OP_REM, OP_UREM, FITS_SIGNED | FITS_UNSIGNED},
    {OP_MOD, OP_UREM, FITS_SIGNED | FITS_UNSIGNED},
    {OP_USHR, OP_USHR, FITS_UNSIGNED},
    {OP_UDIV, OP_UDIV, FITS_UNSIGNED},
    {OP_UREM, OP_UREM, FITS_UNSIGNED},
    {OP_ABS, OP_ABS, FITS_SIGNED},
};

static bool choose_opcode(const Narrower *narrower, const Op *op, Type type, Opcode *opcode)
{
    *opcode = op->opcode;
    for (size_t row = 0; row < COUNT_OF(exact_ops); row++) {
        if (exact_ops[row].opcode != op->opcode)
            continue;
        unsigned fits = exact_ops[row].fits;
        for (size_t i = 0; i < op->operands.count && fits; i++)
            fits &= fit_of(narrower, op_operand(op, i), op, type);
        *opcode = fits & FITS_SIGNED ? op->opcode : exact_ops[row].if_unsigned;
        return fits != 0;
    }
    return true;
}

static bool is_extension(const Value *value)
{
    return value_made_by(value, OP_ZERO_EXTEND) || value_made_by(value, OP_SIGN_EXTEND);
}

static Narrowing *narrowing_of(Narrower *narrower, const Value *value, Type type);

static bool can_narrow_op(Narrower *narrower, const Op *op, Type type, Opcode *opcode)
{
    if (!has_short_form(op, type))
        return false;
    for (size_t i = op->opcode == OP_SELECT; i < op->operands.count; i++)
        if (!narrowing_of(narrower, op_operand(op, i), type)->possible)
            return false;
    return choose_opcode(narrower, op, type, opcode);
}

/* Whether the value's low bits can be had without any wide lanes. */
static Narrowing *narrowing_of(Narrower *narrower, const Value *value, Type type)
{
    Narrowing *narrowing = map_get(&narrower->narrowings[type], value);
    if (narrowing)
        return narrowing;
    narrowing = NEW(narrower->arena, Narrowing);
    map_put(narrower->arena, &narrower->narrowings[type], value, narrowing);
    if (!value->varying)
        narrowing->possible = true;
    else if (is_extension(value))
        narrowing->possible = op_operand(value->op, 0)->type <= type;
    else if (value->kind == VALUE_RESULT)
        narrowing->possible = can_narrow_op(narrower, value->op, type, &narrowing->opcode);
    return narrowing;
}

static Value *narrowed(Narrower *narrower, Builder *builder, Value *value, Type type);

static Value *build_narrow_op(Narrower *narrower, Op *op, Type type, Opcode opcode)
{
    Builder builder = builder_before(op);
    size_t first = op->opcode == OP_SELECT;
    Value *left = narrowed(narrower, &builder, op_operand(op, first), type);
    if (op->operands.count == 1)
        return build_unary(&builder, opcode, left);
    Value *right = narrowed(narrower, &builder, op_operand(op, first + 1), type);
    if (op->opcode == OP_SELECT)
        return build_select(&builder, op_operand(op, 0), left, right);

    Value *result = build_binary(&builder, opcode, left, right);
    if (op_has(op, TRAIT_COMPARISON) || opcode != OP_ULT)
        return result;
    return op->opcode == OP_MIN ? build_select(&builder, result, left, right)
                                : build_select(&builder, result, right, left);
}

/* A varying value is narrowed where it is defined, and a uniform one where it is needed. */
static Value *narrowed(Narrower *narrower, Builder *builder, Value *value, Type type)
{
    if (value->kind == VALUE_CONSTANT)
        return constant_integer(builder->module, type, value->constant.integer);
    if (!value->varying)
        return build_resize(builder, value, type);

    Narrowing *narrowing = narrowing_of(narrower, value, type);
    if (!narrowing->built && is_extension(value)) {
        Builder beside = builder_before(value->op);
        Value *source = op_operand(value->op, 0);
        narrowing->built = source->type == type
                               ? source
                               : build_conversion(&beside, value->op->opcode, source, type);
    } else if (!narrowing->built) {
        narrowing->built = build_narrow_op(narrower, value->op, type, narrowing->opcode);
    }
    return narrowing->built;
}

static bool fits_unwrapped(const Narrower *narrower, Opcode opcode, const Value *left,
                           const Value *right, const Op *at)
{
    Interval whole;
    return interval_unwrapped(opcode, left->type, value_range(narrower->analyses, left, at),
                              value_range(narrower->analyses, right, at), &whole) &&
           interval_within(whole, interval_of_type(left->type));
}

/* x + u < w becomes x < w - u for uniform u and w, since a byte may fit where the sum does not. */
static void move_uniform_addend(const Narrower *narrower, Op *comparison)
{
    size_t side = op_operand(comparison, 1)->varying;
    const Op *sum = value_made_by(op_operand(comparison, side), OP_ADD);
    Value *limit = op_operand(comparison, !side);
    if (!sum || limit->varying || comparison->opcode == OP_ULT || comparison->opcode == OP_ULE)
        return;
    size_t varying = op_operand(sum, 1)->varying;
    Value *lanes = op_operand(sum, varying), *addend = op_operand(sum, !varying);
    if (addend->varying || !is_extension(lanes) ||
        !fits_unwrapped(narrower, OP_ADD, lanes, addend, comparison) ||
        !fits_unwrapped(narrower, OP_SUB, limit, addend, comparison))
        return;
    Builder builder = builder_before(comparison);
    op_set_operand(comparison, side, lanes);
    op_set_operand(comparison, !side, build_binary(&builder, OP_SUB, limit, addend));
}

/* What can stand for the op's result and is computed in lanes of the type, or NULL. */
static Value *replacement_for(Narrower *narrower, Op *op, Type type)
{
    Builder builder = builder_before(op);
    Value *result = op_result(op, 0);
    Opcode opcode;
    if (op_has(op, TRAIT_COMPARISON))
        return can_narrow_op(narrower, op, type, &opcode)
                   ? build_narrow_op(narrower, op, type, opcode)
                   : NULL;

    bool keeps_low_bits = op->opcode == OP_NARROW && result->type <= type;
    Value *wide = op->opcode == OP_NARROW ? op_operand(op, 0) : result;
    if (is_extension(result) || !narrowing_of(narrower, wide, type)->possible)
        return NULL;
    unsigned fits = keeps_low_bits ? FITS_SIGNED : fit_of(narrower, wide, op->next, type);
    if (!fits)
        return NULL;
    Value *lanes = narrowed(narrower, &builder, wide, type);
    return fits & FITS_SIGNED ? build_resize(&builder, lanes, result->type)
                              : build_conversion(&builder, OP_ZERO_EXTEND, lanes, result->type);
}

static void narrow_op(Narrower *narrower, Op *op)
{
    Type wide = op_operand(op, op->operands.count - 1)->type;
    if (!op_result(op, 0)->varying || !type_is_integer(wide))
        return;
    if (op_has(op, TRAIT_COMPARISON))
        move_uniform_addend(narrower, op);
    for (Type type = narrower->narrowest; type < wide && type <= TYPE_I16; type++) {
        Value *replacement = replacement_for(narrower, op, type);
        if (replacement) {
            value_replace_uses(op_result(op, 0), replacement);
            return;
        }
    }
}

static bool is_unused(const Op *op)
{
    return op_has(op, TRAIT_PURE) && !op_result(op, 0)->uses;
}

/* Works backwards, so that a value is widened again only if something still needs it wide. */
static void narrow_body(const PassContext *context, const Op *vector, Type narrowest)
{
    Narrower narrower = {context->analyses, context->scratch, narrowest, {{0}}};
    OpList pure = {0};
    FOR_EACH_OP(op, loop_body(vector))
        if (op_has(op, TRAIT_PURE))
            LIST_PUSH(context->scratch, &pure, op);
    while (pure.count) {
        Op *op = LIST_POP(&pure);
        if (!is_unused(op))
            narrow_op(&narrower, op);
        if (is_unused(op))
            op_erase(op);
    }
}

static bool has_short_elements(const Op *vector)
{
    FOR_EACH_OP(op, loop_body(vector))
        if (op->opcode == OP_LOAD && op_result(op, 0)->varying &&
            op_result(op, 0)->type <= TYPE_I16)
            return true;
    return false;
}

/* The copy is left detached, so that it adds nothing to what is known of the region. */
static Op *narrowed_copy(const PassContext *context, Op *vector, Type narrowest)
{
    Builder builder = builder_before(vector);
    Cloner cloner = {.arena = context->scratch};
    Op *copy = clone_op(&builder, &cloner, vector);
    narrow_body(context, copy, narrowest);
    op_detach(copy);
    return copy;
}

/* Narrowing has converted uniform values where they are needed, which is inside the region. */
static void hoist_uniform_ops(Op *vector)
{
    FOR_EACH_OP_SAFELY(op, loop_body(vector))
        if (op_has(op, TRAIT_PURE) && has_inputs_from_outside(op, vector))
            op_move_before(op, vector);
}

static void narrow_vector(const PassContext *context, Op *vector)
{
    Op *in_bytes = narrowed_copy(context, vector, TYPE_I8);
    Op *in_words = narrowed_copy(context, vector, TYPE_I16);
    bool words_win = register_work(context, in_words) < register_work(context, in_bytes);
    Op *best = words_win ? in_words : in_bytes;
    op_erase(words_win ? in_bytes : in_words);
    if (!cost_favours(context, register_work(context, vector), register_work(context, best))) {
        op_erase(best);
        return;
    }
    op_insert(best, vector->parent, vector);
    replace_results(vector, best->results.items);
    op_erase(vector);
    hoist_uniform_ops(best);
}

void narrow_lanes(const PassContext *context, Region *region)
{
    if (context->machine->fixed_lanes)
        return;
    FOR_EACH_OP_SAFELY(op, region) {
        if (op->opcode != OP_VECTOR) {
            for (size_t i = 0; i < op->regions.count; i++)
                narrow_lanes(context, op_region(op, i));
        } else if (has_short_elements(op)) {
            narrow_vector(context, op);
        }
    }
}
