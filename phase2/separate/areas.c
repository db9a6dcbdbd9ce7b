/* The accesses of a nest that may meet, and the test that the places which hold them are disjoint.
 *
 * In raw memory any store may change a pointer, so a loop loads its pointers again and again. Such
 * a load moves before the nest, and its place is one more area that no store may reach.
 */
#include "analyses/alias.h"
#include "analyses/separation.h"
#include "ir/reference.h"
#include "phase2/loop_forms.h"
#include "phase2/nest/draft.h"
#include "phase2/nest/locality.h"
#include "phase2/rewrite.h"
#include "phase2/separate/nest.h"

enum { TEST_LIMIT = 24 };

static bool may_meet(const Nest *nest, const Op *first, const Op *second)
{
    const PassContext *context = nest->context;
    return (first->opcode == OP_STORE || second->opcode == OP_STORE) &&
           meetings_in_loop(context->analyses, context->scratch, op_operand(first, 0),
                            op_operand(second, 0), nest->loop)
                   .count > 0;
}

static bool may_meet_any(const Nest *nest, const Op *access, const OpList *others)
{
    for (size_t i = 0; i < others->count; i++)
        if (may_meet(nest, access, others->items[i]))
            return true;
    return false;
}

/* Programs seldom store over an integer with a value of another type. */
static bool is_likely_steady(const Op *load, const OpList *accesses)
{
    Type type = op_result(load, 0)->type;
    for (size_t i = 0; i < accesses->count; i++)
        if (accesses->items[i]->opcode == OP_STORE &&
            op_operand(accesses->items[i], 1)->type == type)
            return false;
    const Value *place = op_operand(load, 0);
    return !type_is_real(type) && byte_place(place).byte &&
           reference_root(place)->kind == VALUE_VARIABLE;
}

/* Until the guard has passed, an address that was loaded early may be anything. */
static Value *build_is_in_memory(Op *load)
{
    Builder builder = builder_before(load);
    BytePlace place = byte_place(op_operand(load, 0));
    int64_t last = op_operand(place.byte, 0)->shape->high + 1 -
                   (int64_t)place.place->shape->size[LAYOUT_64_BIT];
    Value *fits = build_with_integer(&builder, OP_LE, op_operand(place.byte, 1), last);
    return build_conjunction(&builder, build_existence_test(load), fits);
}

/* Moves what the first iteration is sure to do first. A check among that becomes a condition of the
 * guard, and of the loads after it. */
static void load_early(Nest *nest, const OpList *accesses)
{
    Builder builder = builder_before(nest->loop);
    Value *is_reached = build_runs_at_all(&builder, nest->loop);
    FOR_EACH_OP_SAFELY(op, loop_body(nest->loop)) {
        bool is_invariant = !op->regions.count && has_inputs_from_outside(op, nest->loop);
        if (is_invariant && op_has(op, TRAIT_PURE)) {
            op_move_before(op, nest->loop);
        } else if (is_invariant && op->opcode == OP_CHECK && !op->mask) {
            is_reached = build_conjunction(&builder, is_reached, op_operand(op, 0));
            op_erase(op);
        } else if (is_invariant && op->opcode == OP_LOAD && is_likely_steady(op, accesses)) {
            op_move_before(op, nest->loop);
            Builder ahead = builder_before(op);
            is_reached = build_conjunction(&ahead, is_reached, build_is_in_memory(op));
            op_set_mask(op, build_conjunction(&ahead, is_reached, op_mask(op)));
        } else if (op_may_stop(nest->context, op)) {
            break;
        }
    }
    require_mask(nest, is_reached);
}

/* NULL if the root moves, or a view on the way does. */
static Value *steady_area(Value *place, const Op *loop)
{
    while (place && value_is_inside(place, loop))
        place = value_made_by(place, OP_VIEW) ? NULL : reference_parent(place);
    return place && (!place->shape->open || place->kind == VALUE_RESULT) ? place : NULL;
}

static void find_touches(Nest *nest)
{
    Arena *arena = nest->context->scratch;
    OpList accesses = accesses_in(arena, nest->loop);
    load_early(nest, &accesses);
    for (size_t i = 0; i < accesses.count; i++) {
        Op *op = accesses.items[i];
        Touch touch = {op, steady_area(op_operand(op, 0), nest->loop),
                       .is_early = !op_is_inside(op, nest->loop)};
        if (may_meet_any(nest, op, &accesses))
            LIST_PUSH(arena, &nest->touches, touch);
    }
}

static bool has_test(const Guard *guard, const Value *first, const Value *second)
{
    for (size_t i = 0; i < guard->masks.count; i++) {
        const Op *test = value_made_by(guard->masks.items[i], OP_DISJOINT);
        for (size_t side = 0; test && side < 2; side++)
            if (op_operand(test, side) == first && op_operand(test, 1 - side) == second)
                return true;
    }
    return false;
}

/* The subscript tests tell the parts of one array apart. */
static bool share_array(const Value *first, const Value *second)
{
    while (reference_parent(first) && !value_made_by(first, OP_VIEW))
        first = reference_parent(first);
    return lies_within(second, first);
}

static bool separate_pair(Nest *nest, const Touch *first, const Touch *second, size_t *tests)
{
    bool is_needed = first->is_early || second->is_early;
    if (!first->area || !second->area)
        return !is_needed && block_pointer(touched_place(first)) &&
               block_pointer(touched_place(second));
    if (has_test(&nest->guard, first->area, second->area) ||
        (!is_needed && share_array(first->area, second->area)))
        return true;
    Builder builder = builder_before(nest->loop);
    require_mask(nest, build_disjoint(&builder, first->area, second->area));
    return ++*tests <= TEST_LIMIT;
}

bool separate_areas(Nest *nest, size_t *tests)
{
    find_touches(nest);
    if (!open_windows(nest))
        return false;
    const Touch *touches = nest->touches.items;
    for (size_t i = 0; i < nest->touches.count; i++)
        for (size_t j = 0; j < i; j++)
            if (may_meet(nest, touches[i].op, touches[j].op) &&
                !separate_pair(nest, &touches[j], &touches[i], tests))
                return false;
    return true;
}
