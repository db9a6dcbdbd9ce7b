/* Sorts the memory that a recursion touches.
 *
 * Its own variables, its state and its copied parameters are *private*: the normal form turns them
 * into values. So each must be small, be reached only by loads, stores, copies and recursive calls,
 * and have no other name. What else is written needs a footprint.
 */
#include "analyses/recursion/sharing.h"

#include <inttypes.h>

#include "analyses/alias.h"
#include "analyses/effects.h"
#include "analyses/wording.h"
#include "ir/reference.h"

static const char *words(const Recursion *recursion, const Value *place)
{
    return value_in_words(recursion->arena, place);
}

static bool is_local(const Recursion *recursion, const Value *root)
{
    return root->kind == VALUE_VARIABLE && is_member(recursion, root->variable->owner);
}

static bool is_state(const Recursion *recursion, const Value *root)
{
    for (size_t i = 0; i < recursion->state.count; i++)
        if (recursion->state.items[i] == root)
            return true;
    return false;
}

static bool is_private(const Recursion *recursion, const Value *root)
{
    const Formal *formal = formal_of(recursion, root);
    return formal ? formal->is_copied : is_local(recursion, root) || is_state(recursion, root);
}

static bool holds_array(const Shape *shape)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (holds_array(shape->fields[i].shape))
            return true;
    return shape->kind == SHAPE_ARRAY;
}

static bool could_be_state(const Value *root)
{
    return root->kind != VALUE_RESULT && leaf_count(root->shape) <= LEAF_LIMIT &&
           !holds_array(root->shape);
}

static bool find_state(Recursion *recursion, const Routine *member)
{
    const Effects *effects = routine_effects(recursion->analyses, member);
    if (effects->writes.anything || effects->reads.anything)
        return obstruct(recursion, "it reaches too many variables");
    for (size_t i = 0; i < effects->writes.references.count; i++) {
        Value *root = effects->writes.references.items[i];
        Formal *formal = formal_of(recursion, root);
        if (formal)
            formal->is_written = true;
        else if (could_be_state(root) && !is_state(recursion, root))
            LIST_PUSH(recursion->arena, &recursion->state, root);
    }
    return true;
}

static void choose_copied_formals(const Recursion *recursion)
{
    for (size_t i = 0; i < recursion->formals.count; i++) {
        Formal *formal = recursion->formals.items[i];
        formal->is_copied =
            formal->model->type == TYPE_REFERENCE &&
            (!formal->is_invariant || (formal->is_written && could_be_state(formal->model)));
    }
}

/* Of the first places that are private, none is among the second under another name. */
static bool have_one_name(Recursion *recursion, const PlaceSet *first, const PlaceSet *second)
{
    for (size_t i = 0; i < first->references.count; i++) {
        const Value *own = first->references.items[i];
        for (size_t j = 0; is_private(recursion, own) && j < second->references.count; j++) {
            const Value *other = second->references.items[j];
            if (other != own && may_overlap(recursion->analyses, own, other))
                return obstruct(recursion, "'%s' and '%s' may be the same variable",
                                words(recursion, own), words(recursion, other));
        }
    }
    return true;
}

static bool is_free_of_aliases(Recursion *recursion, const Routine *member)
{
    const Effects *effects = routine_effects(recursion->analyses, member);
    return have_one_name(recursion, &effects->writes, &effects->writes) &&
           have_one_name(recursion, &effects->writes, &effects->reads) &&
           have_one_name(recursion, &effects->reads, &effects->writes);
}

static bool is_plain_access(const Op *op)
{
    return op->opcode == OP_LOAD || op_assigns(op);
}

static bool has_few_parts(Recursion *recursion, const Value *root)
{
    return leaf_count(root->shape) <= LEAF_LIMIT ||
           obstruct(recursion,
                    "each call has its own '%s', which has variants or more than %d parts",
                    words(recursion, root), LEAF_LIMIT);
}

/* One that no op touches is copied all the same. */
static bool copied_formals_are_small(Recursion *recursion)
{
    for (size_t i = 0; i < recursion->formals.count; i++)
        if (recursion->formals.items[i]->is_copied &&
            !has_few_parts(recursion, recursion->formals.items[i]->model))
            return false;
    return true;
}

static bool can_be_values(Recursion *recursion, const Op *op, const Value *place)
{
    const Value *root = reference_root(place);
    if (!is_private(recursion, root))
        return true;
    if (!has_few_parts(recursion, root))
        return false;
    bool is_followed = is_plain_access(op) || op->opcode == OP_ELEMENT || op->opcode == OP_FIELD ||
                       is_recursive_call(recursion, op);
    if (op->opcode == OP_COPY)
        is_followed = op_operand(op, 0)->shape == op_operand(op, 1)->shape;
    return is_followed || obstruct(recursion, "'%s' has to stay in memory (line %" PRIu32 ")",
                                   words(recursion, root), op->location.line);
}

static bool add_touches(Recursion *recursion, TouchList *touches, const Op *op,
                        const PlaceSet *places, bool writes)
{
    for (size_t i = 0; i < places->references.count; i++) {
        const Value *place = places->references.items[i];
        if (!can_be_values(recursion, op, place))
            return false;
        if (!is_local(recursion, reference_root(place)))
            LIST_PUSH(recursion->arena, touches, ((Touch){op, place, writes}));
    }
    return true;
}

/* A copied argument is touched at the call. The callee's own ops stand for the rest. */
static void add_arguments(const Recursion *recursion, TouchList *touches, const Op *call)
{
    const ValueList *parameters = &call_callee(call)->body->arguments;
    for (size_t i = 0; i < parameters->count; i++) {
        const Formal *formal = formal_of(recursion, parameters->items[i]);
        const Value *place = op_operand(call, 1 + i);
        if (formal->is_copied && !is_private(recursion, reference_root(place)))
            LIST_PUSH(recursion->arena, touches, ((Touch){call, place, formal->is_written}));
    }
}

static bool survey_op(Recursion *recursion, TouchList *touches, const Op *op)
{
    for (size_t i = 0; i < op->operands.count; i++)
        if (op_operand(op, i)->type == TYPE_REFERENCE &&
            !can_be_values(recursion, op, op_operand(op, i)))
            return false;
    if (is_recursive_call(recursion, op)) {
        add_arguments(recursion, touches, op);
        return true;
    }
    if (op->regions.count || op_has(op, TRAIT_PURE))
        return true;
    Effects effects = op_effects(recursion->analyses, recursion->arena, op);
    return add_touches(recursion, touches, op, &effects.reads, false) &&
           add_touches(recursion, touches, op, &effects.writes, true);
}

static bool call_lies_between(const Recursion *recursion, const Op *first, const Op *second)
{
    if (first->parent != second->parent)
        return false;
    for (const Op *op = first; op && op != second; op = op->next)
        for (size_t i = 0; i < recursion->calls.count; i++)
            if (recursion->calls.items[i] == op || op_is_inside(recursion->calls.items[i], op))
                return true;
    return false;
}

/* A place is set, calls are made, and it is set again to a constant or by the opposite step. */
static bool is_undone_by(const Op *first, const Op *second)
{
    static const Opcode opposites[][2] = {{OP_ADD, OP_ADD}, {OP_ADD, OP_SUB}, {OP_SUB, OP_ADD},
                                          {OP_OR, OP_AND},  {OP_AND, OP_OR},  {OP_XOR, OP_XOR}};
    const Value *set = op_operand(first, 1), *reset = op_operand(second, 1);
    for (size_t i = 0; i < COUNT_OF(opposites); i++)
        if (value_made_by(set, opposites[i][0]) && value_made_by(reset, opposites[i][1]))
            return true;
    return reset->kind == VALUE_CONSTANT || value_made_by(reset, OP_LOAD);
}

static const char *backtracking_advice(const Recursion *recursion, const TouchList *touches)
{
    for (size_t i = 0; i < touches->count; i++) {
        const Touch *first = &touches->items[i];
        for (size_t j = i + 1; first->op->opcode == OP_STORE && j < touches->count; j++) {
            const Touch *second = &touches->items[j];
            if (second->op->opcode == OP_STORE && same_place(first->place, second->place) &&
                is_undone_by(first->op, second->op) &&
                call_lies_between(recursion, first->op, second->op))
                return arena_format(recursion->arena,
                                    "it backtracks: '%s' is changed (line %" PRIu32
                                    ") and restored after a call (line %" PRIu32
                                    "), so the calls take turns with it; pass that state by value",
                                    words(recursion, reference_root(first->place)),
                                    first->op->location.line, second->op->location.line);
        }
    }
    return NULL;
}

/* The touches of memory that is written and not private. */
static TouchList contested_touches(const Recursion *recursion, const TouchList *touches)
{
    TouchList contested = {0};
    for (size_t i = 0; i < touches->count; i++) {
        const Touch *touch = &touches->items[i];
        bool is_contested = false;
        for (size_t j = 0; j < touches->count && !is_contested; j++)
            is_contested = touches->items[j].writes &&
                           may_overlap(recursion->analyses, touch->place, touches->items[j].place);
        if (is_contested && !is_private(recursion, reference_root(touch->place)))
            LIST_PUSH(recursion->arena, &contested, *touch);
    }
    return contested;
}

const Op *first_element(const Value *place)
{
    const Op *first = NULL;
    for (; place; place = reference_parent(place))
        first = value_made_by(place, OP_ELEMENT) ? place->op : first;
    return first;
}

/* Whether the value, or the place, is the same in all environments. */
static bool is_invariant(const Recursion *recursion, const Value *value, int depth)
{
    enum { DEPTH_LIMIT = 4 };
    if (formal_of(recursion, value))
        return formal_of(recursion, value)->is_invariant;
    if (value->kind != VALUE_RESULT)
        return value->kind != VALUE_ARGUMENT || parameter_routine(value);
    if (value->op->opcode == OP_LOAD)
        return !value->op->mask && op_operand(value->op, 0)->kind == VALUE_VARIABLE &&
               !is_private(recursion, op_operand(value->op, 0));
    bool holds = op_has(value->op, TRAIT_PURE) && depth < DEPTH_LIMIT;
    for (size_t i = 0; holds && i < value->op->operands.count; i++)
        holds = is_invariant(recursion, op_operand(value->op, i), depth + 1);
    return holds;
}

static bool are_same_within(const Value *first, const Value *second, int depth)
{
    if (first == second || first->kind != VALUE_RESULT || second->kind != VALUE_RESULT || !depth)
        return first == second;
    const Op *left = first->op, *right = second->op;
    bool same = left->opcode == right->opcode && first->type == second->type &&
                first->shape == second->shape && left->operands.count == right->operands.count &&
                (left->opcode != OP_FIELD || left->attribute.field == right->attribute.field);
    for (size_t i = 0; same && i < left->operands.count; i++)
        same = are_same_within(op_operand(left, i), op_operand(right, i), depth - 1);
    return same;
}

bool are_same_expression(const Value *first, const Value *second)
{
    enum { DEPTH_LIMIT = 6 };
    return are_same_within(first, second, DEPTH_LIMIT);
}

/* Whether touches meet only where their first subscripts are equal. */
static bool subscripts_decide(const Recursion *recursion, const TouchList *touches)
{
    for (size_t i = 0; i < touches->count; i++) {
        const Value *place = touches->items[i].place;
        const Op *element = first_element(place);
        if (!element || !is_invariant(recursion, op_operand(element, 0), 0))
            return false;
        for (const Value *part = place; part != op_result(element, 0);
             part = op_operand(part->op, 0))
            if (value_made_by(part, OP_VIEW))
                return false;
        for (size_t j = 0; j < i; j++) {
            const Value *other = touches->items[j].place;
            if (may_overlap(recursion->analyses, place, other) &&
                !are_same_expression(op_operand(element, 0), op_operand(first_element(other), 0)))
                return false;
        }
    }
    return true;
}

static bool prove_footprint(Recursion *recursion, const TouchList *touches)
{
    return prove_subtrees(recursion, touches) ||
           (subscripts_decide(recursion, touches) &&
            (prove_heap(recursion, touches) || prove_segments(recursion, touches)));
}

static void find_footprint(Recursion *recursion, const TouchList *contested)
{
    const Touch *write = NULL;
    bool is_provable = recursion->members.count == 1;
    for (size_t i = contested->count; i-- > 0;) {
        write = contested->items[i].writes ? &contested->items[i] : write;
        is_provable &= is_plain_access(contested->items[i].op);
    }
    if (!write || (is_provable && prove_footprint(recursion, contested)))
        return;
    recursion->conflict = arena_format(
        recursion->arena, "a call writes %s (line %" PRIu32 "), which other calls may also use",
        words(recursion, write->place), write->op->location.line);
}

bool study_sharing(Recursion *recursion)
{
    const RoutineList *members = &recursion->members;
    for (size_t i = 0; i < members->count; i++)
        if (!find_state(recursion, members->items[i]))
            return false;
    choose_copied_formals(recursion);

    TouchList touches = {0};
    for (size_t i = 0; i < members->count; i++) {
        if (!is_free_of_aliases(recursion, members->items[i]))
            return false;
        FOR_EACH_NESTED_OP(op, members->items[i]->body)
            if (!survey_op(recursion, &touches, op))
                return false;
    }
    if (!copied_formals_are_small(recursion))
        return false;
    recursion->advice = backtracking_advice(recursion, &touches);
    TouchList contested = contested_touches(recursion, &touches);
    find_footprint(recursion, &contested);
    return true;
}
