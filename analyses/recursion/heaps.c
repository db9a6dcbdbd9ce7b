/* A tree that is laid out in arrays, as a heap is: the children of node k are among the n numbers
 * from n * k + c on. No number has two parents, and from some least node on the numbers grow, so
 * the calls of one depth have nodes, and subtrees, of their own.
 *
 * That fails if a number wraps. But each environment that calls must also use its own element, so
 * the bounds of the array keep its node small, or else the program stops.
 */
#include "analyses/exits.h"
#include "analyses/interval.h"
#include "analyses/linear.h"
#include "analyses/recursion/sharing.h"
#include "ir/loop.h"

enum { ARITY_LIMIT = 16 };

typedef struct {
    const Value *node;
    int64_t arity;
    Interval addends; /* of the children that have been seen */
} Heap;

/* Whether the number is a child, together with those that have been seen. */
static bool admit_child(Heap *heap, const Value *number)
{
    Linear form = linear_form(number);
    if (form.count != 1 || linear_factor(&form, heap->node) != heap->arity)
        return false;
    heap->addends = interval_join(heap->addends, (Interval){form.constant, form.constant});
    return heap->addends.high - heap->addends.low < heap->arity &&
           interval_within(heap->addends, (Interval){-ARITY_LIMIT, ARITY_LIMIT});
}

static bool calls_go_to_children(Heap *heap, const OpList *calls)
{
    size_t position = 1 + heap->node->position;
    for (size_t i = 0; i < calls->count; i++) {
        const Value *child = op_operand(calls->items[i], position);
        if (op_enclosing_loop(calls->items[i]) || !admit_child(heap, child))
            return false;
        for (size_t j = 0; j < i; j++)
            if (values_are_equal(child, op_operand(calls->items[j], position)))
                return false;
    }
    return true;
}

/* Whether every run that makes the call makes the access too, or never returns. */
static bool accompanies(const Op *access, const Op *call)
{
    if (!region_holds(access->parent, call) || access->mask)
        return false;
    FOR_EACH_OP(op, access->parent) {
        if (op == access)
            break;
        if (op_may_be_left(op))
            return false;
    }
    return true;
}

/* A call may use the children of its node, so two more generations must fit. */
static bool has_small_node(const Heap *heap, const TouchList *touches, const Op *call)
{
    int64_t limit = INT32_MAX / (heap->arity * heap->arity) - ARITY_LIMIT;
    for (size_t i = 0; i < touches->count; i++) {
        const Op *element = first_element(touches->items[i].place);
        const Shape *array = op_operand(element, 0)->shape;
        if (op_operand(element, 1) == heap->node && !array->open && array->high <= limit &&
            accompanies(touches->items[i].op, call))
            return true;
    }
    return false;
}

/* The least k with arity * k + addend > k. */
static int64_t least_node(const Heap *heap)
{
    int64_t node = -ARITY_LIMIT;
    while (heap->arity * node + heap->addends.low <= node)
        node++;
    return node;
}

static bool prove_for_node(Recursion *recursion, const TouchList *touches, const Value *node)
{
    const OpList *calls = &recursion->calls;
    Linear first = linear_form(op_operand(calls->items[0], 1 + node->position));
    Heap heap = {node, linear_factor(&first, node), {first.constant, first.constant}};
    if (heap.arity < 2 || heap.arity > ARITY_LIMIT || !calls_go_to_children(&heap, calls))
        return false;
    for (size_t i = 0; i < calls->count; i++)
        if (!has_small_node(&heap, touches, calls->items[i]))
            return false;

    FootprintKind kind = FOOTPRINT_NODE;
    for (size_t i = 0; i < touches->count; i++) {
        const Value *subscript = op_operand(first_element(touches->items[i].place), 1);
        if (subscript == node)
            continue;
        if (!admit_child(&heap, subscript))
            return false;
        kind = FOOTPRINT_SUBTREE;
    }
    recursion->footprint = (Footprint){.kind = kind, .node = node, .least_node = least_node(&heap)};
    return true;
}

bool prove_heap(Recursion *recursion, const TouchList *touches)
{
    const ValueList *parameters = &recursion->members.items[0]->body->arguments;
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->items[i]->type == TYPE_I32 &&
            prove_for_node(recursion, touches, parameters->items[i]))
            return true;
    return false;
}
