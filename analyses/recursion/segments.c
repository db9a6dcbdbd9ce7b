/* Divide and conquer: two parameters delimit a segment of the arrays that are written.
 *
 * The proof is by induction. Supposing that an environment's segment is well formed, it touches
 * only elements of that, and the segments of its calls are well formed, lie within it and do not
 * meet. The integers of the routine become affine functions of unknowns, and isl answers the
 * questions. A value that is not affine, or that might wrap, is an unknown of its own.
 */
#include <isl/aff.h>
#include <isl/id.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include "analyses/recursion/calls.h"
#include "analyses/recursion/sharing.h"
#include "ir/loop.h"

/* Bounds on the work: the values that one attempt follows, and the alternatives in one fact. */
enum { TERM_LIMIT = 120, PIECE_LIMIT = 16, PARAMETER_LIMIT = 6, DEPTH_LIMIT = 4 };

/* Functions here take and give isl's objects as isl's own do: a result is the caller's to free. */
typedef struct {
    Arena *arena;
    isl_ctx *context;
    Footprint claim;
    isl_set *hypothesis;
    Map terms; /* of values */
    LIST(isl_pw_aff *) owned;
} Prover;

static isl_set *anything(const Prover *prover)
{
    return isl_set_universe(isl_space_params_alloc(prover->context, 0));
}

static isl_pw_aff *number(const Prover *prover, int64_t integer)
{
    return isl_pw_aff_val_on_domain(anything(prover),
                                    isl_val_int_from_si(prover->context, integer));
}

static isl_pw_aff *unknown(const Prover *prover, const Value *value)
{
    const char *name = arena_format(prover->arena, "v%u", (unsigned)value->id);
    return isl_pw_aff_param_on_domain_id(anything(prover),
                                         isl_id_alloc(prover->context, name, NULL));
}

static isl_set *between(isl_pw_aff *low, isl_pw_aff *middle, isl_pw_aff *high)
{
    isl_set *above = isl_pw_aff_le_set(low, isl_pw_aff_copy(middle));
    return isl_set_intersect(above, isl_pw_aff_le_set(middle, high));
}

static isl_set *fits(const Prover *prover, isl_pw_aff *whole, Type type)
{
    return between(number(prover, type_least(type)), whole, number(prover, type_greatest(type)));
}

static bool implies(isl_set *facts, isl_set *goal)
{
    bool holds = isl_set_is_subset(facts, goal) == isl_bool_true;
    isl_set_free(facts);
    isl_set_free(goal);
    return holds;
}

/* Forgetting a fact is safe. */
static isl_set *with_fact(isl_set *facts, isl_set *fact)
{
    isl_set *both = isl_set_coalesce(isl_set_intersect(isl_set_copy(facts), fact));
    bool is_simple = isl_set_n_basic_set(both) <= PIECE_LIMIT;
    isl_set_free(is_simple ? facts : both);
    return is_simple ? both : facts;
}

static isl_pw_aff *term(Prover *prover, const Value *value);

static isl_set *comparison(Prover *prover, const Op *test, bool truth)
{
    isl_pw_aff *left = term(prover, op_operand(test, 0));
    isl_pw_aff *right = term(prover, op_operand(test, 1));
    if (test->opcode == OP_LT)
        return (truth ? isl_pw_aff_lt_set : isl_pw_aff_ge_set)(left, right);
    if (test->opcode == OP_LE)
        return (truth ? isl_pw_aff_le_set : isl_pw_aff_gt_set)(left, right);
    return (truth == (test->opcode == OP_EQ) ? isl_pw_aff_eq_set : isl_pw_aff_ne_set)(left, right);
}

/* What follows from the mask's having this value. */
static isl_set *condition(Prover *prover, const Value *mask, bool truth, int depth)
{
    if (mask->kind != VALUE_RESULT || depth == DEPTH_LIMIT)
        return anything(prover);
    const Op *op = mask->op;
    Opcode opcode = op->opcode;
    if (opcode == OP_NOT)
        return condition(prover, op_operand(op, 0), !truth, depth + 1);
    if (opcode == OP_AND || opcode == OP_OR) {
        isl_set *left = condition(prover, op_operand(op, 0), truth, depth + 1);
        isl_set *right = condition(prover, op_operand(op, 1), truth, depth + 1);
        return (truth == (opcode == OP_AND) ? isl_set_intersect : isl_set_union)(left, right);
    }
    bool compares = opcode == OP_LT || opcode == OP_LE || opcode == OP_EQ || opcode == OP_NE;
    return compares && type_is_integer(op_operand(op, 0)->type) ? comparison(prover, op, truth)
                                                                : anything(prover);
}

static isl_set *entry_fact(Prover *prover, const Region *region)
{
    const Op *owner = region->owner;
    if (owner->opcode == OP_IF)
        return condition(prover, op_operand(owner, 0), region->position == 0, 0);
    if (owner->opcode != OP_FOR)
        return anything(prover);
    isl_pw_aff *low = term(prover, loop_end(owner, false));
    isl_pw_aff *high = term(prover, loop_end(owner, true));
    return between(low, unknown(prover, loop_index(owner)), high);
}

static isl_set *facts_at(Prover *prover, const Op *op)
{
    if (!op_owner(op))
        return isl_set_copy(prover->hypothesis);
    isl_set *facts = facts_at(prover, op_owner(op));
    return with_fact(facts, entry_fact(prover, op->parent));
}

/* The op's first operand as it reads it; NULL if that is as an unsigned number that may differ. */
static isl_pw_aff *first_operand(Prover *prover, const Op *op)
{
    isl_pw_aff *operand = term(prover, op_operand(op, 0));
    bool is_unsigned =
        op->opcode == OP_UDIV || op->opcode == OP_USHR || op->opcode == OP_ZERO_EXTEND;
    if (is_unsigned &&
        !implies(facts_at(prover, op), isl_pw_aff_nonneg_set(isl_pw_aff_copy(operand))))
        return isl_pw_aff_free(operand);
    return operand;
}

static isl_pw_aff *quotient(Prover *prover, const Op *op, int64_t divisor)
{
    isl_pw_aff *dividend = first_operand(prover, op);
    if (!dividend)
        return NULL;
    if (op->opcode == OP_DIV)
        return isl_pw_aff_tdiv_q(dividend, number(prover, divisor));
    return isl_pw_aff_floor(isl_pw_aff_div(dividend, number(prover, divisor)));
}

static isl_pw_aff *with_constant(Prover *prover, const Op *op, int64_t constant)
{
    bool shifts = op->opcode == OP_SHL || op->opcode == OP_SHR || op->opcode == OP_USHR;
    if (shifts && (constant < 0 || constant >= type_bits(op_result(op, 0)->type) - 1))
        return NULL;
    int64_t factor = shifts ? INT64_C(1) << constant : constant;
    if (op->opcode == OP_MUL || op->opcode == OP_SHL)
        return isl_pw_aff_mul(term(prover, op_operand(op, 0)), number(prover, factor));
    bool divides = shifts || op->opcode == OP_DIV || op->opcode == OP_UDIV;
    return divides && factor > 0 ? quotient(prover, op, factor) : NULL;
}

/* The op's result before it wraps; NULL if that is not affine. */
static isl_pw_aff *whole_result(Prover *prover, const Op *op)
{
    typedef isl_pw_aff *Function(isl_pw_aff *, isl_pw_aff *);
    static Function *const functions[OPCODE_COUNT] = {
        [OP_ADD] = isl_pw_aff_add,
        [OP_SUB] = isl_pw_aff_sub,
        [OP_MIN] = isl_pw_aff_min,
        [OP_MAX] = isl_pw_aff_max,
    };
    if (op_has(op, TRAIT_CONVERSION))
        return type_is_integer(op_operand(op, 0)->type) ? first_operand(prover, op) : NULL;
    if (!op_has(op, TRAIT_ARITHMETIC) || op->operands.count != 2)
        return NULL;
    const Value *right = op_operand(op, 1);
    if (functions[op->opcode]) {
        isl_pw_aff *left = term(prover, op_operand(op, 0));
        return functions[op->opcode](left, term(prover, right));
    }
    return right->kind == VALUE_CONSTANT ? with_constant(prover, op, right->constant.integer)
                                         : NULL;
}

static isl_pw_aff *find_term(Prover *prover, const Value *value)
{
    if (value->kind == VALUE_CONSTANT)
        return number(prover, value->constant.integer);
    bool is_followed = value->kind == VALUE_RESULT && prover->terms.count < TERM_LIMIT;
    isl_pw_aff *whole = is_followed ? whole_result(prover, value->op) : NULL;
    if (whole && isl_pw_aff_n_piece(whole) <= PIECE_LIMIT &&
        implies(facts_at(prover, value->op), fits(prover, isl_pw_aff_copy(whole), value->type)))
        return whole;
    isl_pw_aff_free(whole);
    return unknown(prover, value);
}

/* Equals the integer, read as signed, wherever that is visible. */
static isl_pw_aff *term(Prover *prover, const Value *value)
{
    isl_pw_aff *known = map_get(&prover->terms, value);
    if (!known) {
        known = find_term(prover, value);
        map_put(prover->arena, &prover->terms, value, known);
        LIST_PUSH(prover->arena, &prover->owned, known);
    }
    return isl_pw_aff_copy(known);
}

/* These two are of a call's segment, or of the environment's own if the call is NULL. */

static isl_pw_aff *low_end(Prover *prover, const Op *call)
{
    const Value *low = prover->claim.low;
    return term(prover, call ? op_operand(call, 1 + low->position) : low);
}

static isl_pw_aff *high_end(Prover *prover, const Op *call)
{
    const Value *high = prover->claim.high;
    isl_pw_aff *end = term(prover, call ? op_operand(call, 1 + high->position) : high);
    end = isl_pw_aff_add(end, number(prover, prover->claim.offset));
    return prover->claim.is_length ? isl_pw_aff_add(end, low_end(prover, call)) : end;
}

/* The segment has its least length, and does not reach past the bounds. */
static isl_set *lies_within(Prover *prover, const Op *call, isl_pw_aff *low, isl_pw_aff *high)
{
    isl_set *inside = isl_pw_aff_le_set(low, low_end(prover, call));
    isl_pw_aff *shortest = number(prover, prover->claim.least_length - 1);
    shortest = isl_pw_aff_add(shortest, low_end(prover, call));
    return isl_set_intersect(inside, between(shortest, high_end(prover, call), high));
}

static bool touches_own_segment(Prover *prover, const Touch *touch)
{
    isl_pw_aff *subscript = term(prover, op_operand(first_element(touch->place), 1));
    int64_t margin = prover->claim.shares_ends && touch->writes;
    isl_pw_aff *low = isl_pw_aff_add(low_end(prover, NULL), number(prover, margin));
    isl_pw_aff *high = isl_pw_aff_sub(high_end(prover, NULL), number(prover, margin));
    isl_set *inside = between(low, subscript, high);
    isl_set *facts = facts_at(prover, touch->op);
    if (touch->op->mask)
        facts = with_fact(facts, condition(prover, op_mask(touch->op), true, 0));
    return implies(facts, inside);
}

static isl_set *precedes(Prover *prover, const Op *call, const Op *other)
{
    isl_pw_aff *end = high_end(prover, call), *start = low_end(prover, other);
    return (prover->claim.shares_ends ? isl_pw_aff_le_set : isl_pw_aff_lt_set)(end, start);
}

static bool keep_apart(Prover *prover, const Op *first, const Op *second)
{
    isl_set *facts = facts_at(prover, first);
    facts = with_fact(facts, facts_at(prover, second));
    isl_set *before = precedes(prover, first, second);
    return implies(facts, isl_set_union(before, precedes(prover, second, first)));
}

/* A claim under which a call cannot be reached is of no use. */
static bool may_be_reached(Prover *prover, const Op *op)
{
    isl_set *facts = facts_at(prover, op);
    bool is_possible = isl_set_is_empty(facts) == isl_bool_false;
    isl_set_free(facts);
    return is_possible;
}

static bool calls_divide_segment(Prover *prover, const OpList *calls)
{
    for (size_t i = 0; i < calls->count; i++) {
        const Op *call = calls->items[i];
        isl_set *inside = lies_within(prover, call, low_end(prover, NULL), high_end(prover, NULL));
        if (!implies(facts_at(prover, call), inside) || !may_be_reached(prover, call))
            return false;
        for (size_t j = 0; j < i; j++)
            if (!keep_apart(prover, calls->items[j], call))
                return false;
    }
    return true;
}

static bool prove_claim(Recursion *recursion, isl_ctx *context, const TouchList *touches,
                        Footprint claim)
{
    Prover prover = {.arena = recursion->arena, .context = context, .claim = claim};
    prover.hypothesis =
        lies_within(&prover, NULL, number(&prover, 0), number(&prover, claim.limit));
    bool holds = true;
    for (size_t i = 0; holds && i < touches->count; i++)
        holds = touches_own_segment(&prover, &touches->items[i]);
    holds = holds && calls_divide_segment(&prover, &recursion->calls);
    if (holds)
        recursion->footprint = claim;
    isl_set_free(prover.hypothesis);
    for (size_t i = 0; i < prover.owned.count; i++)
        isl_pw_aff_free(prover.owned.items[i]);
    return holds;
}

/* So that sums of ends do not wrap, nor an end that is kept in 16 bits. */
static int64_t segment_limit(const Routine *routine)
{
    FOR_EACH_NESTED_OP(op, routine->body)
        for (size_t i = 1; op_calls(op, routine) && i < op->operands.count; i++)
            if (value_made_by(op_operand(op, i), OP_SIGN_EXTEND) &&
                op_operand(op_operand(op, i)->op, 0)->type == TYPE_I16)
                return INT16_MAX / 2;
    return INT32_MAX / 4;
}

static bool try_claims(Recursion *recursion, isl_ctx *context, const TouchList *touches,
                       const Value *low, const Value *high)
{
    static const Footprint forms[] = {
        {.offset = 0}, {.offset = -1}, {.offset = -1, .is_length = true}, {.shares_ends = true}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Footprint claim = forms[i];
        claim.kind = FOOTPRINT_SEGMENT;
        claim.limit = segment_limit(recursion->members.items[0]);
        claim.low = low;
        claim.high = high;
        for (claim.least_length = 0; claim.least_length <= 1; claim.least_length++)
            if (prove_claim(recursion, context, touches, claim))
                return true;
    }
    return false;
}

bool prove_segments(Recursion *recursion, const TouchList *touches)
{
    for (size_t i = 0; i < recursion->calls.count; i++)
        if (op_enclosing_loop(recursion->calls.items[i]))
            return false;

    const Value *ends[PARAMETER_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < recursion->formals.count && count < PARAMETER_LIMIT; i++) {
        const Formal *formal = recursion->formals.items[i];
        if (formal->model->type == TYPE_I32 && !formal->is_invariant)
            ends[count++] = formal->model;
    }
    isl_ctx *context = isl_ctx_alloc();
    isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
    bool proved = false;
    for (size_t low = 0; low < count; low++)
        for (size_t high = 0; high < count && !proved; high++)
            proved = low != high && try_claims(recursion, context, touches, ends[low], ends[high]);
    isl_ctx_free(context);
    return proved;
}
