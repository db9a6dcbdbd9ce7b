/* Sums and products become polynomials, which agree with wrapping arithmetic modulo 2^32. Where the
 * value itself is needed and may have wrapped, it is the polynomial less an unknown multiple of
 * 2^32, so nothing is ever assumed about overflow. Quotients, remainders, minima and selections get
 * an unknown and a formula that defines it. Anything else gets an unknown with only a range.
 *
 * Definitions are of total functions, so they hold whether or not their code runs.
 */
#include "analyses/subscripts/values.h"

#include "analyses/induction.h"
#include "ir/loop.h"

/* Beyond these, values are no longer looked into. */
enum { VISIT_LIMIT = 160, UNKNOWN_LIMIT = 64 };

/* The greatest constant of an i64 that is translated, and the greatest step of a count. */
#define WIDE_LIMIT (INT64_C(1) << 40)
#define INCREMENT_LIMIT (INT64_C(1) << 16)

Sum new_unknown(Translator *translator, Unknown unknown)
{
    return sum_of(&translator->system, system_add_unknown(&translator->system, unknown));
}

Sum new_wraps(Translator *translator, Type type)
{
    Sum count = new_unknown(translator, (Unknown){.kind = UNKNOWN_WRAPS, .range = UNBOUNDED});
    return sum_add(&translator->system, sum_constant(0), count, INT64_C(1) << type_bits(type));
}

Sum iteration_of(const Instance *instance, const Op *loop)
{
    return *(const Sum *)map_get(&instance->counters, loop);
}

/* The innermost loop in which the value changes, or NULL if it is from before the whole loop. */
static const Op *scope_of(const Translator *translator, const Value *value)
{
    if (!value_is_inside(value, translator->loop))
        return NULL;
    if (value->kind == VALUE_RESULT)
        return op_enclosing_loop(value->op);
    const Op *owner = value->region->owner;
    return op_has(owner, TRAIT_LOOP) ? owner : op_enclosing_loop(owner);
}

static Translated *translated_for(Translator *translator, Instance *instance, const Value *value)
{
    const Op *scope = scope_of(translator, value);
    bool is_shared = !scope || (scope == translator->loop && translator->distance.count == 0);
    return is_shared ? &translator->shared : &instance->translated;
}

static Sum remember(Translator *translator, Map *map, const Value *value, Sum sum)
{
    Sum *copy = NEW(translator->system.arena, Sum);
    *copy = sum;
    map_put(translator->system.arena, map, value, copy);
    return sum;
}

static bool may_visit(Translator *translator)
{
    return !translator->system.is_broken && translator->system.unknowns.count < UNKNOWN_LIMIT &&
           translator->visits++ < VISIT_LIMIT;
}

static Interval known_range(const Translator *translator, const Instance *instance,
                            const Value *value)
{
    return instance->at ? value_range(translator->analyses, value, instance->at)
                        : interval_of_type(value->type);
}

static Sum unknown_for(Translator *translator, const Instance *instance, const Value *value,
                       bool is_defined)
{
    Unknown unknown = {.kind = is_defined ? UNKNOWN_DEFINED : UNKNOWN_OPAQUE,
                       .range = known_range(translator, instance, value),
                       .value = value,
                       .scope = scope_of(translator, value)};
    if (!unknown.scope && type_is_integer(value->type) && value->kind != VALUE_CONSTANT)
        unknown.kind = UNKNOWN_SYMBOL;
    return new_unknown(translator, unknown);
}

static void define(Translator *translator, const Value *value, const Formula *definition)
{
    system_require(&translator->system, scope_of(translator, value) ? ROLE_RUNNING : ROLE_CONTEXT,
                   definition);
}

/* Polynomials. */

static bool expand(Translator *translator, Instance *instance, const Value *atom, Sum *sum);

static Congruent congruent_form(Translator *translator, Instance *instance, const Linear *form)
{
    System *system = &translator->system;
    Congruent result = {.sum = sum_constant(form->constant)};
    bool has_expansion = false;
    for (size_t i = 0; i < form->count; i++) {
        const Value *atom = form->terms[i].atom;
        Sum sum;
        if (scope_of(translator, atom) && expand(translator, instance, atom, &sum))
            has_expansion = true;
        else
            sum = whole_value(translator, instance, atom);
        result.sum = sum_add(system, result.sum, sum, form->terms[i].factor);
    }
    result.may_wrap = !interval_within(sum_range(system, result.sum), interval_of_type(form->type));
    if (result.may_wrap && !has_expansion && instance->at)
        result.may_wrap = !linear_is_exact(translator->analyses, form, instance->at);
    return result;
}

Congruent congruent_value(Translator *translator, Instance *instance, const Value *integer)
{
    Linear form = linear_form(integer);
    return congruent_form(translator, instance, &form);
}

static Sum value_off_the_path(Translator *translator, Instance *instance, const Value *integer)
{
    const Op *at = instance->at;
    instance->at = NULL;
    Sum sum = whole_value(translator, instance, integer);
    instance->at = at;
    return sum;
}

/* A count that gains between a and b each time gains between a * t and b * t in t iterations. The
 * later instance starts from what the earlier iteration yields, so that a count which grows
 * whenever the access runs is strictly greater. */
static Sum expand_count(Translator *translator, Instance *instance, const Op *loop, size_t carried,
                        Interval increment)
{
    System *system = &translator->system;
    bool follows = instance == &translator->later && loop == translator->loop &&
                   translator->distance.count > 0;
    Sum start = follows
                    ? value_off_the_path(translator, &translator->earlier, loop_next(loop, carried))
                    : congruent_value(translator, instance, loop_initial(loop, carried)).sum;
    Sum span =
        follows ? sum_offset(system, translator->distance, -1) : iteration_of(instance, loop);
    Sum gain = new_unknown(translator,
                           (Unknown){.kind = UNKNOWN_OPAQUE,
                                     .range = unbounded_product(increment, sum_range(system, span)),
                                     .scope = loop});
    Sum least = sum_add(system, sum_constant(0), span, increment.low);
    Sum most = sum_add(system, sum_constant(0), span, increment.high);
    system_require(system, ROLE_RUNNING, formula_at_most(system, least, gain));
    system_require(system, ROLE_RUNNING, formula_at_most(system, gain, most));
    return sum_add(system, start, gain, 1);
}

static bool expand_carried(Translator *translator, Instance *instance, const Value *atom, Sum *sum)
{
    const Op *loop = scope_of(translator, atom);
    size_t carried;
    Linear step;
    Interval increment;
    if (!loop || !loop_carries(loop, atom, &carried))
        return false;
    if (induction_step(loop, carried, &step)) {
        Sum initial = congruent_value(translator, instance, loop_initial(loop, carried)).sum;
        Sum gain = sum_multiply(&translator->system, iteration_of(instance, loop),
                                congruent_form(translator, instance, &step).sum);
        *sum = sum_add(&translator->system, initial, gain, 1);
        return true;
    }
    if (!increment_range(translator->analyses, loop, carried, &increment) ||
        !interval_within(increment, (Interval){-INCREMENT_LIMIT, INCREMENT_LIMIT}))
        return false;
    *sum = expand_count(translator, instance, loop, carried, increment);
    return true;
}

/* A polynomial that is congruent to a product or to a carried value. */
static bool expand(Translator *translator, Instance *instance, const Value *atom, Sum *sum)
{
    const Op *product = value_made_by(atom, OP_MUL);
    if (atom->type == TYPE_I64 || index_loop(atom) || (!product && atom->kind != VALUE_ARGUMENT))
        return false;
    Map *expansions = &translated_for(translator, instance, atom)->expansions;
    const Sum *known = map_get(expansions, atom);
    if (known) {
        *sum = *known;
        return true;
    }
    if (!may_visit(translator))
        return false;
    if (product) {
        Sum left = congruent_value(translator, instance, op_operand(product, 0)).sum;
        Sum right = congruent_value(translator, instance, op_operand(product, 1)).sum;
        *sum = sum_multiply(&translator->system, left, right);
    } else if (!expand_carried(translator, instance, atom, sum)) {
        return false;
    }
    remember(translator, expansions, atom, *sum);
    return true;
}

size_t expand_symbols(Translator *translator, Sum *sum)
{
    System *system = &translator->system;
    Sum given = *sum;
    size_t count = 0;
    for (const Summand *summand = given.items; summand < given.items + given.count; summand++) {
        const Unknown *unknown = &system->unknowns.items[summand->unknown];
        const Sum *expansion = unknown->kind == UNKNOWN_SYMBOL && unknown->value->type == TYPE_I32
                                   ? map_get(&translator->shared.expansions, unknown->value)
                                   : NULL;
        if (!expansion)
            continue;
        *sum = sum_add(system, *sum, (Sum){summand, 1, 0}, -1);
        *sum = sum_add(system, *sum, *expansion, summand->factor);
        count++;
    }
    return count;
}

static Sum unwrap(Translator *translator, Instance *instance, const Value *value, Sum congruent)
{
    System *system = &translator->system;
    Sum whole = unknown_for(translator, instance, value, true);
    Sum wrapped = sum_add(system, congruent, new_wraps(translator, value->type), -1);
    define(translator, value, formula_equal(system, whole, wrapped));
    return whole;
}

/* Definitions. Each is NULL if it does not apply to these operands. */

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

static bool unsigned_value(Translator *translator, Instance *instance, const Value *value, Sum *sum)
{
    System *system = &translator->system;
    *sum = whole_value(translator, instance, value);
    if (sum_range(system, *sum).low >= 0 || known_range(translator, instance, value).low >= 0)
        return true;
    if (value->type == TYPE_I64)
        return false;
    Interval range = {0, (int64_t)unsigned_integer(value->type, -1)};
    Sum signed_sum = sum_add(system, *sum, new_wraps(translator, value->type), 1);
    *sum = new_unknown(
        translator,
        (Unknown){.kind = UNKNOWN_DEFINED, .range = range, .scope = scope_of(translator, value)});
    system_require(system, ROLE_RUNNING, formula_equal(system, *sum, signed_sum));
    return true;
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

/* The two values between which a `select` or an `if` chooses. */
static bool find_alternatives(const Value *value, const Value *alternatives[2])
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

static const Formula *define_division(const Definition *definition)
{
    Translator *translator = definition->translator;
    System *system = &translator->system;
    Division division = DIVISIONS[definition->op->opcode];
    const Value *left = op_operand(definition->op, 0);
    int64_t divisor = constant_divisor(definition->op);
    if (divisor == 0)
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

static Sum translate_atom(Translator *translator, Instance *instance, const Value *atom)
{
    Sum result = unknown_for(translator, instance, atom, false);
    if (atom->kind != VALUE_RESULT || !DEFINERS[atom->op->opcode] || !may_visit(translator))
        return result;
    const Formula *formula =
        DEFINERS[atom->op->opcode](&(Definition){translator, instance, atom->op, atom, result});
    if (!formula)
        return result;
    define(translator, atom, formula);
    Unknown *unknown = &translator->system.unknowns.items[result.items[0].unknown];
    if (unknown->kind == UNKNOWN_OPAQUE)
        unknown->kind = UNKNOWN_DEFINED;
    return result;
}

/* Whole numbers. */

static bool is_modest(const Linear *form)
{
    for (size_t i = 0; i < form->count; i++)
        if (form->terms[i].factor < INT32_MIN || form->terms[i].factor > INT32_MAX)
            return false;
    return form->constant > -WIDE_LIMIT && form->constant < WIDE_LIMIT;
}

static Sum translate_sum(Translator *translator, Instance *instance, const Value *value,
                         const Linear *form)
{
    System *system = &translator->system;
    if (!is_modest(form))
        return unknown_for(translator, instance, value, false);
    Congruent congruent = congruent_form(translator, instance, form);
    Interval range = sum_range(system, congruent.sum),
             known = known_range(translator, instance, value);
    if (value->type == TYPE_I64 && (range.low == INT64_MIN || range.high == INT64_MAX))
        return unknown_for(translator, instance, value, false);
    if (congruent.may_wrap)
        return unwrap(translator, instance, value, congruent.sum);
    if (!interval_within(range, known))
        system_require(system, scope_of(translator, value) ? ROLE_BOUNDS : ROLE_CONTEXT,
                       formula_within(system, congruent.sum, known));
    return congruent.sum;
}

static Sum translate(Translator *translator, Instance *instance, const Value *value)
{
    const Op *loop = index_loop(value);
    if (loop && scope_of(translator, value))
        return sum_add(&translator->system, whole_value(translator, instance, loop_first(loop)),
                       iteration_of(instance, loop), loop_step(loop));
    if (value_made_by(value, OP_SIGN_EXTEND) && may_visit(translator))
        return whole_value(translator, instance, op_operand(value->op, 0));

    Linear form = linear_form(value);
    Sum expansion;
    if (form.count != 1 || form.terms[0].atom != value)
        return form.count == 0 || may_visit(translator)
                   ? translate_sum(translator, instance, value, &form)
                   : unknown_for(translator, instance, value, false);
    if (expand(translator, instance, value, &expansion))
        return unwrap(translator, instance, value, expansion);
    return translate_atom(translator, instance, value);
}

Sum whole_value(Translator *translator, Instance *instance, const Value *integer)
{
    Map *wholes = &translated_for(translator, instance, integer)->wholes;
    const Sum *known = map_get(wholes, integer);
    return known ? *known
                 : remember(translator, wholes, integer, translate(translator, instance, integer));
}

/* Masks. Each formula is NULL if it does not apply to these operands. */

static const Formula *compare(Translator *translator, Instance *instance, const Op *op)
{
    System *system = &translator->system;
    Sum sums[2];
    for (size_t i = 0; i < 2; i++) {
        if (!type_is_integer(op_operand(op, i)->type))
            return NULL;
        sums[i] = whole_value(translator, instance, op_operand(op, i));
        if ((op->opcode == OP_ULT || op->opcode == OP_ULE) &&
            !unsigned_value(translator, instance, op_operand(op, i), &sums[i]))
            return NULL;
    }
    if (op->opcode == OP_LT || op->opcode == OP_ULT)
        return formula_less(system, sums[0], sums[1]);
    if (op->opcode == OP_LE || op->opcode == OP_ULE)
        return formula_at_most(system, sums[0], sums[1]);
    const Formula *equal = formula_equal(system, sums[0], sums[1]);
    return op->opcode == OP_EQ ? equal : formula_not(system, equal);
}

/* Pascal's `and` and `or` are choices of which one side is a constant. Only those are followed,
 * since any other has its condition twice, and formulas would grow exponentially. */
static const Formula *short_circuit(Translator *translator, Instance *instance, const Value *mask)
{
    System *system = &translator->system;
    const Value *alternatives[2];
    if (!find_alternatives(mask, alternatives))
        return NULL;
    bool first_is_constant = alternatives[0]->kind == VALUE_CONSTANT;
    const Value *constant = alternatives[!first_is_constant];
    if (constant->kind != VALUE_CONSTANT)
        return NULL;

    const Formula *takes_constant = mask_formula(translator, instance, op_operand(mask->op, 0));
    if (!first_is_constant)
        takes_constant = formula_not(system, takes_constant);
    const Op *at = instance->at;
    instance->at = NULL;
    const Formula *other = mask_formula(translator, instance, alternatives[first_is_constant]);
    instance->at = at;
    return value_equals(constant, 0)
               ? formula_both(system, formula_not(system, takes_constant), other)
               : formula_either(system, takes_constant, other);
}

static const Formula *combine_masks(Translator *translator, Instance *instance, const Value *mask)
{
    System *system = &translator->system;
    const Op *op = mask->op;
    if (op_has(op, TRAIT_COMPARISON))
        return compare(translator, instance, op);
    if (op->opcode != OP_NOT && op->opcode != OP_AND && op->opcode != OP_OR)
        return short_circuit(translator, instance, mask);
    const Formula *left = mask_formula(translator, instance, op_operand(op, 0));
    if (op->opcode == OP_NOT)
        return formula_not(system, left);
    const Formula *right = mask_formula(translator, instance, op_operand(op, 1));
    return (op->opcode == OP_AND ? formula_both : formula_either)(system, left, right);
}

const Formula *mask_formula(Translator *translator, Instance *instance, const Value *mask)
{
    System *system = &translator->system;
    if (mask->kind == VALUE_CONSTANT)
        return formula_truth(system, !value_equals(mask, 0));
    const Formula *formula = mask->kind == VALUE_RESULT && may_visit(translator)
                                 ? combine_masks(translator, instance, mask)
                                 : NULL;
    if (formula)
        return formula;

    Map *wholes = &translated_for(translator, instance, mask)->wholes;
    const Sum *known = map_get(wholes, mask);
    Sum bit =
        known ? *known
              : remember(translator, wholes, mask, unknown_for(translator, instance, mask, false));
    return formula_less(system, sum_constant(0), bit);
}
