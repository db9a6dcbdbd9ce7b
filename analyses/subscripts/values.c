/* Sums and products become polynomials, which agree with wrapping arithmetic modulo 2^32. Where the
 * value itself is needed and may have wrapped, it is the polynomial less an unknown multiple of
 * 2^32, so nothing is ever assumed about overflow. Quotients, remainders, minima and selections get
 * an unknown and a formula that defines it. Anything else gets an unknown with only a range.
 */
#include "analyses/subscripts/values.h"

#include "analyses/exits.h"
#include "analyses/induction.h"
#include "analyses/subscripts/definitions.h"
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

const Op *scope_of(const Translator *translator, const Value *value)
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

bool may_look_into_value(Translator *translator)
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

/* A run-time test can name a symbol, so none may lie in an arm of an `if` before the loop. */
static bool is_symbol(const Translator *translator, const Value *value)
{
    if (!type_is_integer(value->type) || scope_of(translator, value))
        return false;
    return value->kind == VALUE_RESULT ? region_holds(value->op->parent, translator->loop)
                                       : value->kind == VALUE_ARGUMENT;
}

static Sum unknown_for(Translator *translator, const Instance *instance, const Value *value,
                       bool is_defined)
{
    Unknown unknown = {.kind = is_symbol(translator, value) ? UNKNOWN_SYMBOL : UNKNOWN_OPAQUE,
                       .range = known_range(translator, instance, value),
                       .value = value,
                       .scope = scope_of(translator, value)};
    if (is_defined && unknown.scope)
        unknown.kind = UNKNOWN_DEFINED;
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

Sum value_off_the_path(Translator *translator, Instance *instance, const Value *integer)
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
    if (!may_look_into_value(translator))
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

static Sum translate_atom(Translator *translator, Instance *instance, const Value *atom)
{
    Sum result = unknown_for(translator, instance, atom, false);
    const Formula *formula = definition_of(translator, instance, atom, result);
    if (!formula)
        return result;
    define(translator, atom, formula);
    Unknown *unknown = &translator->system.unknowns.items[result.items[0].unknown];
    if (unknown->scope)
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
    if (value_made_by(value, OP_SIGN_EXTEND) && may_look_into_value(translator))
        return whole_value(translator, instance, op_operand(value->op, 0));

    Linear form = linear_form(value);
    Sum expansion;
    if (form.count != 1 || form.terms[0].atom != value)
        return form.count == 0 || may_look_into_value(translator)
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

bool unsigned_value(Translator *translator, Instance *instance, const Value *value, Sum *sum)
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

Sum opaque_mask(Translator *translator, Instance *instance, const Value *mask)
{
    Map *wholes = &translated_for(translator, instance, mask)->wholes;
    const Sum *known = map_get(wholes, mask);
    return known
               ? *known
               : remember(translator, wholes, mask, unknown_for(translator, instance, mask, false));
}
