/* References as address arithmetic on bytes.
 *
 * A subscript has 32 bits and wraps, and an address has 64. Widening each subscript anew would keep
 * the C compiler from stepping addresses through a loop, so the arithmetic is done in 64 bits
 * wherever that gives the same result. What shows this is that an access which runs is in bounds.
 */
#include <inttypes.h>

#include "phase3/c/emitter.h"

/* Bounds and constant addends within these limits, and the lanes of a strip around an element in
 * bounds, stay clear of the ends of i32. */
enum { MODEST_BOUND = 1 << 30, MODEST_ADDEND = 1 << 29 };

/* How many ops a subscript that follows a loop's index may have. */
enum { AFFINE_OP_LIMIT = 12 };

const char *c_size(Emitter *emitter, const Value *reference)
{
    const Shape *shape = reference->shape;
    Text size = {.arena = emitter->arena};
    for (size_t dimension = 0; shape->open; dimension++, shape = shape->element) {
        Bounds bounds = reference_bounds(emitter->module, reference, dimension);
        const char *low = c_value(emitter, bounds.low), *high = c_value(emitter, bounds.high);
        text_format(&size, "%s * ",
                    c_primitive(emitter, "max", TYPE_I64, "%s + 1L - %s, 0", high, low));
    }
    bool is_product = size.length > 0;
    text_format(&size, "%" PRIu64, shape->size[LAYOUT_64_BIT]);
    return is_product ? c_format(emitter, "(%s)", text_string(&size)) : text_string(&size);
}

const char *c_address(Emitter *emitter, const Op *op, const char *subscript)
{
    const Value *whole = op_operand(op, 0);
    const char *base = c_value(emitter, whole);
    if (op->opcode == OP_FIELD) {
        uint64_t offset = whole->shape->fields[op->attribute.field].offset[LAYOUT_64_BIT];
        return offset ? c_format(emitter, "(%s + %" PRIu64 ")", c_bare(emitter, base), offset)
                      : base;
    }
    if (op->opcode != OP_ELEMENT)
        return base;

    const Value *low = reference_bounds(emitter->module, whole, 0).low;
    if (!value_equals(low, 0))
        subscript = c_format(emitter, "(%s - %s)", subscript, c_value(emitter, low));
    return c_format(emitter, "(%s + %s * %s)", base, subscript, c_size(emitter, op_result(op, 0)));
}

static const char *widened(Emitter *emitter, const Value *value)
{
    const char *wide = map_get(&emitter->function.wide, value);
    return wide ? wide : c_format(emitter, "((int64_t)%s)", c_value(emitter, value));
}

static bool has_modest_bounds(const Shape *array)
{
    return !array->open && array->low > -MODEST_BOUND && array->high < MODEST_BOUND;
}

/* Takes a modest constant that is added or subtracted off the value, and returns it. */
static int64_t split_addend(const Value **value)
{
    const Op *op = (*value)->kind == VALUE_RESULT ? (*value)->op : NULL;
    if (!op || (op->opcode != OP_ADD && op->opcode != OP_SUB) ||
        op_operand(op, 1)->kind != VALUE_CONSTANT)
        return 0;
    int64_t constant = op_operand(op, 1)->constant.integer;
    if (constant <= -MODEST_ADDEND || constant >= MODEST_ADDEND)
        return 0;
    *value = op_operand(op, 0);
    return op->opcode == OP_ADD ? constant : -constant;
}

const char *c_subscript(Emitter *emitter, const Op *element)
{
    const char *following = map_get(&emitter->function.wide, element);
    if (following)
        return following;

    const Value *array = op_operand(element, 0), *subscript = op_operand(element, 1);
    if (has_modest_bounds(array->shape)) {
        /* Inside a `serial`, what a varying value was computed from is not at hand. */
        bool is_opaque = subscript->varying && !op_result(element, 0)->varying;
        int64_t addend = is_opaque ? 0 : split_addend(&subscript);
        const char *wide = widened(emitter, subscript);
        return addend ? c_format(emitter, "(%s + %" PRId64 ")", wide, addend) : wide;
    }
    if (!subscript->varying || index_loop(subscript))
        return widened(emitter, subscript);

    /* The first lane of a strip may lie a little beyond either bound, and so may have wrapped. */
    const char *low = c_value(emitter, reference_bounds(emitter->module, array, 0).low);
    return c_format(emitter, "((int64_t)(%s - %s - %d) + %s + %d)", c_value(emitter, subscript),
                    low, MODEST_BOUND, low, MODEST_BOUND);
}

/* A value as `start + stride * (index - first)`, modulo 2^32. `stride` is NULL for 0. */
typedef struct {
    const char *start, *stride;
} Affine;

static bool combine_affine(Emitter *emitter, Opcode opcode, Affine a, Affine b, Affine *result)
{
    const char *left = a.stride ? a.stride : "0", *right = b.stride ? b.stride : "0";
    if (opcode != OP_ADD && opcode != OP_SUB) {
        if (b.stride && (a.stride || opcode == OP_SHL))
            return false;
        left = a.stride ? a.stride : a.start;
        right = b.stride ? b.stride : b.start;
    }
    *result = (Affine){c_arithmetic(emitter, opcode, TYPE_I32, a.start, b.start), NULL};
    if (opcode == OP_ADD && !(a.stride && b.stride))
        result->stride = a.stride ? a.stride : b.stride;
    else if (a.stride || b.stride)
        result->stride = c_arithmetic(emitter, opcode, TYPE_I32, left, right);
    return true;
}

static bool find_affine(Emitter *emitter, const Op *loop, const Value *value, unsigned *budget,
                        Affine *affine)
{
    const Op *narrowing = value_made_by(value, OP_NARROW);
    if ((narrowing ? op_operand(narrowing, 0) : value) == loop_index(loop)) {
        const char *first = c_value(emitter, loop_first(loop));
        *affine = (Affine){narrowing ? c_format(emitter, "((int32_t)%s)", first) : first, "1"};
        return true;
    }
    if (!value_is_inside(value, loop)) {
        *affine = (Affine){value->varying ? NULL : c_value(emitter, value), NULL};
        return !value->varying;
    }
    if (value->kind != VALUE_RESULT || *budget == 0)
        return false;
    --*budget;
    Opcode opcode = value->op->opcode;
    Affine a, b;
    return (opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL || opcode == OP_SHL) &&
           find_affine(emitter, loop, op_operand(value->op, 0), budget, &a) &&
           find_affine(emitter, loop, op_operand(value->op, 1), budget, &b) &&
           combine_affine(emitter, opcode, a, b, affine);
}

/* The element is accessed in every iteration. Two subscripts in bounds differ by less than 2^31, so
 * from one iteration to the next the subscript moves by exactly its stride. */
static void widen_subscript(Emitter *emitter, const Op *loop, const Op *element)
{
    const Value *array = op_operand(element, 0), *subscript = op_operand(element, 1);
    const Value *rest = subscript;
    if (has_modest_bounds(array->shape))
        split_addend(&rest);
    Bounds bounds = reference_bounds(emitter->module, array, 0);
    if (index_loop(rest) || value_is_inside(bounds.low, loop) || value_is_inside(bounds.high, loop))
        return;

    unsigned budget = AFFINE_OP_LIMIT;
    Affine affine;
    if (!find_affine(emitter, loop, subscript, &budget, &affine) || !affine.stride)
        return;
    const char *index = widened(emitter, loop_index(loop));
    const char *term = affine.stride[0] == '1' && !affine.stride[1]
                           ? index
                           : c_format(emitter, "%s * %s", index,
                                      c_declare(emitter, "int64_t", "stride", affine.stride));
    const char *bias =
        c_declare(emitter, "int64_t", "bias", c_format(emitter, "%s - %s", affine.start, term));
    map_put(emitter->arena, &emitter->function.wide, element,
            c_format(emitter, "(%s + %s)", term, bias));
}

void widen_subscripts(Emitter *emitter, const Op *loop)
{
    if (loop_step(loop) != 1 && loop_step(loop) != -1)
        return;
    Map seen = {0};
    FOR_EACH_OP(op, loop_body(loop)) {
        if (!op_is_access(op) || op->mask)
            continue;
        for (const Value *part = op_operand(op, 0);
             part && value_is_inside(part, loop) && !map_get(&seen, part);
             part = reference_parent(part)) {
            map_put(emitter->arena, &seen, part, part);
            if (value_made_by(part, OP_ELEMENT))
                widen_subscript(emitter, loop, part->op);
        }
    }
}

const char *c_memory(Emitter *emitter, Type type, const char *address)
{
    const char *name = type == TYPE_MASK          ? "uint8_t"
                       : emitter->is_shared[type] ? prelude_use(emitter->prelude, "shared", type)
                                                  : c_type(type);
    return c_format(emitter, "*(%s *)%s", name, address);
}

const char *c_place(Emitter *emitter, const Value *reference)
{
    if (reference->kind == VALUE_VARIABLE)
        return c_variable(emitter, reference->variable);
    return c_memory(emitter, reference->shape->type, c_value(emitter, reference));
}

static const Shape *innermost_element(const Shape *shape)
{
    while (shape->kind == SHAPE_ARRAY)
        shape = shape->element;
    return shape;
}

static void share_types(Emitter *emitter, Map *seen, const Shape *shape)
{
    shape = innermost_element(shape);
    if (map_get(seen, shape))
        return;
    map_put(emitter->arena, seen, shape, shape);
    if (shape->kind == SHAPE_SCALAR)
        emitter->is_shared[shape->type] = true;
    for (size_t i = 0; i < shape->field_count; i++)
        share_types(emitter, seen, shape->fields[i].shape);
}

/* C takes accesses of different types to be apart. That holds for all types but those which meet
 * in a union, or in a view that changes the element. */
void find_shared_types(Emitter *emitter)
{
    Map seen = {0};
    for (size_t i = 0; i < emitter->module->routines.count; i++) {
        FOR_EACH_NESTED_OP(op, emitter->module->routines.items[i]->body) {
            if (op->opcode != OP_FIELD && op->opcode != OP_VIEW)
                continue;
            const Shape *whole = op_operand(op, 0)->shape, *part = op_result(op, 0)->shape;
            if (op->opcode == OP_FIELD ? whole->kind == SHAPE_UNION
                                       : innermost_element(whole) != innermost_element(part)) {
                share_types(emitter, &seen, whole);
                share_types(emitter, &seen, part);
            }
        }
    }
}
