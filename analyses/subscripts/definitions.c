/* They are of total functions, so they hold whether or not their code runs. */
#include "analyses/subscripts/definitions.h"

#include "analyses/induction.h"
#include "analyses/subscripts/masks.h"
#include "ir/loop.h"

/* Long chains before the loop, and large divisors of anything but indices, are most often a random
 * number generator. They make a system hard, and say no more than a range does. */
enum { SYMBOL_DEPTH_LIMIT = 2, DIVISOR_LIMIT = 256 };

typedef struct {
    Translator *translator;
    Instance *instance;
    const Op *op;
    const Value *value;
    Sum result;
} Definition;

static Sum operand_of(const Definition *definition, size_t position)
{
    return whole_value(definition->translator, definition->instance,
                       op_operand(definition->op, position));
}

static const Formula *formula_choice(System *system, const Formula *condition,
                                     const Formula *if_true, const Formula *if_false)
{
    return formula_either(system, formula_both(system, condition, if_true),
                          formula_both(system, formula_not(system, condition), if_false));
}

static const Formula *result_is_one_of(const Definition *definition, const Formula *condition,
                                       Sum if_true, Sum if_false)
{
    System *system = &definition->translator->system;
    return formula_choice(system, condition, formula_equal(system, definition->result, if_true),
                          formula_equal(system, definition->result, if_false));
}

bool find_alternatives(const Value *value, const Value *alternatives[2])
{
    for (size_t i = 0; i < 2; i++) {
        const Op *end = value_made_by(value, OP_IF) ? op_region(value->op, i)->last : NULL;
        if (value_made_by(value, OP_SELECT))
            alternatives[i] = op_operand(value->op, 1 + i);
        else if (end && end->opcode == OP_YIELD)
            alternatives[i] = op_operand(end, value->position);
        else
            return false;
    }
    return true;
}

static const Formula *define_choice(const Definition *definition)
{
    Translator *translator = definition->translator;
    const Value *alternatives[2];
    if (!find_alternatives(definition->value, alternatives))
        return NULL;
    Sum sums[2];
    for (size_t i = 0; i < 2; i++)
        sums[i] = value_is_inside(alternatives[i], definition->op)
                      ? value_off_the_path(translator, definition->instance, alternatives[i])
                      : whole_value(translator, definition->instance, alternatives[i]);
    const Formula *condition =
        mask_formula(translator, definition->instance, op_operand(definition->op, 0));
    return result_is_one_of(definition, condition, sums[0], sums[1]);
}

/* The two bounds are stated by themselves, since a loop's bound seldom needs more. */
static const Formula *define_extreme(const Definition *definition)
{
    System *system = &definition->translator->system;
    int64_t sign = definition->op->opcode == OP_MIN ? 1 : -1;
    const Formula *is_within[2], *is_equal[2];
    for (size_t i = 0; i < 2; i++) {
        Sum excess = sum_add(system, operand_of(definition, i), definition->result, -1);
        excess = sum_add(system, sum_constant(0), excess, sign);
        is_within[i] = formula_at_most(system, sum_constant(0), excess);
        is_equal[i] = formula_equal(system, sum_constant(0), excess);
    }
    return formula_both(system, formula_both(system, is_within[0], is_within[1]),
                        formula_either(system, is_equal[0], is_equal[1]));
}

/* The least integer is its own absolute value. */
static const Formula *define_absolute(const Definition *definition)
{
    System *system = &definition->translator->system;
    if (definition->value->type == TYPE_I64)
        return NULL;
    Sum operand = operand_of(definition, 0);
    Interval negatable = {type_least(definition->value->type) + 1, -1};
    return result_is_one_of(definition, formula_within(system, operand, negatable),
                            sum_add(system, sum_constant(0), operand, -1), operand);
}

static const Formula *define_conversion(const Definition *definition)
{
    Translator *translator = definition->translator;
    System *system = &translator->system;
    const Value *operand = op_operand(definition->op, 0);
    if (operand->type == TYPE_MASK)
        return result_is_one_of(definition, mask_formula(translator, definition->instance, operand),
                                sum_constant(1), sum_constant(0));
    Sum sum;
    if (definition->op->opcode == OP_NARROW)
        sum = sum_add(system, operand_of(definition, 0),
                      new_wraps(translator, definition->value->type), -1);
    else if (!unsigned_value(translator, definition->instance, operand, &sum))
        return NULL;
    return formula_equal(system, definition->result, sum);
}

typedef struct {
    bool is_unsigned, truncates, gives_remainder;
} Division;

static const Division DIVISIONS[OPCODE_COUNT] = {
    [OP_DIV] = {.truncates = true},
    [OP_REM] = {.truncates = true, .gives_remainder = true},
    [OP_MOD] = {.gives_remainder = true},
    [OP_AND] = {.gives_remainder = true},
    [OP_UDIV] = {.is_unsigned = true},
    [OP_USHR] = {.is_unsigned = true},
    [OP_UREM] = {.is_unsigned = true, .gives_remainder = true},
};

/* The constant by which the op divides, or 0. */
static int64_t constant_divisor(const Op *op)
{
    const Value *right = op_operand(op, 1);
    if (right->kind != VALUE_CONSTANT || right->constant.integer < 1 ||
        right->constant.integer > INT32_MAX)
        return 0;
    int64_t constant = right->constant.integer;
    if (op->opcode == OP_SHR || op->opcode == OP_USHR)
        return constant < 32 && constant < type_bits(right->type) ? INT64_C(1) << constant : 0;
    if (op->opcode == OP_AND)
        return constant & (constant + 1) ? 0 : constant + 1;
    return constant;
}

static bool follows_indices(const Translator *translator, const Value *value)
{
    Linear form = linear_form(value);
    for (size_t i = 0; i < form.count; i++)
        if (scope_of(translator, form.terms[i].atom) && !index_loop(form.terms[i].atom))
            return false;
    return !linear_is_invariant(&form, translator->loop);
}

static const Formula *define_division(const Definition *definition)
{
    Translator *translator = definition->translator;
    System *system = &translator->system;
    Division division = DIVISIONS[definition->op->opcode];
    const Value *left = op_operand(definition->op, 0);
    int64_t divisor = constant_divisor(definition->op);
    if (divisor == 0 || (divisor > DIVISOR_LIMIT && !follows_indices(translator, left)))
        return NULL;
    Sum dividend = operand_of(definition, 0), quotient = definition->result;
    if (division.is_unsigned && !unsigned_value(translator, definition->instance, left, &dividend))
        return NULL;
    if (division.gives_remainder)
        quotient = new_unknown(translator, (Unknown){.kind = UNKNOWN_DEFINED,
                                                     .range = UNBOUNDED,
                                                     .scope = scope_of(translator, left)});

    Sum remainder = sum_add(system, dividend, quotient, -divisor), rest = remainder;
    const Formula *formula = formula_truth(system, true);
    if (division.gives_remainder) {
        formula = formula_equal(system, definition->result, remainder);
        rest = definition->result;
    }
    const Formula *fits = formula_within(system, rest, (Interval){0, divisor - 1});
    if (division.truncates && sum_range(system, dividend).low < 0)
        fits =
            formula_both(system, formula_within(system, rest, (Interval){1 - divisor, divisor - 1}),
                         formula_choice(system, formula_at_most(system, sum_constant(0), dividend),
                                        fits, formula_at_most(system, rest, sum_constant(0))));
    return formula_both(system, formula, fits);
}

/* Each gives NULL if it does not apply to the operands. */
static const Formula *(*const DEFINERS[OPCODE_COUNT])(const Definition *) = {
    [OP_SELECT] = define_choice,     [OP_IF] = define_choice,
    [OP_MIN] = define_extreme,       [OP_MAX] = define_extreme,
    [OP_ABS] = define_absolute,      [OP_ZERO_EXTEND] = define_conversion,
    [OP_NARROW] = define_conversion, [OP_DIV] = define_division,
    [OP_REM] = define_division,      [OP_MOD] = define_division,
    [OP_UDIV] = define_division,     [OP_UREM] = define_division,
    [OP_SHR] = define_division,      [OP_USHR] = define_division,
    [OP_AND] = define_division,
};

const Formula *definition_of(Translator *translator, Instance *instance, const Value *value,
                             Sum result)
{
    bool is_symbol = !scope_of(translator, value);
    if (value->kind != VALUE_RESULT || !DEFINERS[value->op->opcode] ||
        (is_symbol && translator->symbol_depth == SYMBOL_DEPTH_LIMIT) ||
        !may_look_into_value(translator))
        return NULL;
    translator->symbol_depth += is_symbol;
    const Formula *formula =
        DEFINERS[value->op->opcode](&(Definition){translator, instance, value->op, value, result});
    translator->symbol_depth -= is_symbol;
    return formula;
}
