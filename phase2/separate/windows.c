/* A window is an array over just the part of raw memory that a nest reaches from one pointer.
 *
 *     for i = a to b {                               w = view bytes[p + 8 * a], a, b as [*] f64
 *         ... view bytes[p + 8 * i] as f64    =>     for i = a to b { ... w[i] ... }
 *     }
 *
 * The guard sees to it that the window lies in the array of bytes, so no address has wrapped.
 */
#include "analyses/separation.h"
#include "phase2/hoist_checks/extremes.h"
#include "phase2/rewrite.h"
#include "phase2/separate/nest.h"

enum { SUBSCRIPT_LIMIT = 1 << 30, PRODUCT_DEPTH = 3 };

typedef struct {
    Value *bytes;
    Linear origin; /* the address of element 0 */
    const Shape *element;
    Value *start, *ends[2]; /* the origin as an i32; the least and the greatest subscript as i64 */
    Value *array;
} Window;

/* One access through a window. */
typedef struct {
    Touch *touch;
    Value *place; /* to become the element */
    Window *window;
    Value *subscript;
} Pane;

typedef struct {
    Nest *nest;
    Builder before;
    LIST(Window *) windows;
    LIST(Pane) panes;
} Framer;

static int64_t size_of(const Framer *framer, const Shape *shape)
{
    return (int64_t)shape->size[framer->nest->context->machine->layout];
}

static Value *divide_product(Framer *framer, const Value *value, int64_t size, int depth);

/* Adds a term divided by the size, if that leaves nothing over. */
static bool add_quotient(Framer *framer, Linear *sum, Term term, int64_t size, int depth)
{
    bool divides = term.factor % size == 0;
    Value *atom = divides ? term.atom : divide_product(framer, term.atom, size, depth);
    if (!atom)
        return false;
    Linear form = linear_atom(atom);
    return linear_add(sum, &form, divides ? term.factor / size : term.factor);
}

/* For a pointer that steps by a variable: t * (8 * n) gives t * n. */
static Value *divide_product(Framer *framer, const Value *value, int64_t size, int depth)
{
    Op *product = depth > 0 ? value_made_by(value, OP_MUL) : NULL;
    for (size_t i = 0; product && i < 2; i++) {
        Value *factor = op_operand(product, i);
        Linear form = linear_form(factor);
        Linear quotient = linear_constant(TYPE_I32, form.constant / size);
        bool divides = form.constant % size == 0 && !value_is_inside(factor, framer->nest->loop);
        for (size_t j = 0; divides && j < form.count; j++)
            divides = add_quotient(framer, &quotient, form.terms[j], size, depth - 1);
        if (!divides)
            continue;
        Builder builder =
            value_is_inside(value, framer->nest->loop) ? builder_before(product) : framer->before;
        return build_binary(&builder, OP_MUL, op_operand(product, 1 - i),
                            build_linear(&framer->before, &quotient));
    }
    return NULL;
}

/* address = origin + size * subscript. The subscript takes all that it can, so that neighbours
 * share a window. Among single bytes nothing tells the pointer from an offset. */
static bool split_address(Framer *framer, const Value *address, int64_t size, Linear *origin,
                          Linear *subscript)
{
    Linear form = linear_form(address);
    int64_t excess = ((form.constant % size) + size) % size;
    *origin = linear_constant(TYPE_I32, excess);
    *subscript = linear_constant(TYPE_I32, (form.constant - excess) / size);
    for (size_t i = 0; i < form.count; i++) {
        bool varies = value_is_inside(form.terms[i].atom, framer->nest->loop);
        if ((varies || size > 1) &&
            add_quotient(framer, subscript, form.terms[i], size, PRODUCT_DEPTH))
            continue;
        if (varies)
            return false;
        origin->terms[origin->count++] = form.terms[i];
    }
    return true;
}

static Window *window_for(Framer *framer, Value *bytes, const Linear *origin, const Shape *element)
{
    for (size_t i = 0; i < framer->windows.count; i++) {
        Window *window = framer->windows.items[i];
        Linear difference = window->origin;
        if (window->bytes == bytes && window->element == element &&
            linear_add(&difference, origin, -1) && !difference.count && !difference.constant)
            return window;
    }
    Arena *arena = framer->nest->context->scratch;
    Window *window = NEW(arena, Window);
    *window = (Window){bytes, *origin, element, .start = build_linear(&framer->before, origin)};
    LIST_PUSH(arena, &framer->windows, window);
    return window;
}

static bool require_inside(Framer *framer, const Window *window, const Linear ends[2])
{
    Guard *guard = &framer->nest->guard;
    int64_t size = size_of(framer, window->element);
    Linear start =
        window->start->kind == VALUE_CONSTANT ? window->origin : linear_atom(window->start);
    Linear addresses[2];
    for (size_t i = 0; i < 2; i++) {
        addresses[i] = linear_constant(TYPE_I64, 0);
        if (!whole_add(&addresses[i], &start, 1) || !whole_add(&addresses[i], &ends[i], size))
            return false;
    }
    const Shape *bytes = window->bytes->shape;
    return guard_require_within(guard, ends, -SUBSCRIPT_LIMIT, SUBSCRIPT_LIMIT - 1) &&
           guard_require_within(guard, addresses, bytes->low, bytes->high - size + 1);
}

/* The size of a shape with a pointer in it depends on the target. */
static bool add_pane(Framer *framer, Touch *touch, BytePlace place)
{
    Nest *nest = framer->nest;
    const Shape *element = place.place->shape;
    Value *bytes = op_operand(place.byte, 0);
    int64_t size = size_of(framer, element);
    Linear origin, subscript, ends[2];
    bool is_tight = true;
    if (size == 0 || element->size[LAYOUT_32_BIT] != element->size[LAYOUT_64_BIT] ||
        value_is_inside(bytes, nest->loop) ||
        !split_address(framer, op_operand(place.byte, 1), size, &origin, &subscript) ||
        !find_extremes(&nest->guard, &subscript, touch->op, ends, &is_tight))
        return false;
    Window *window = window_for(framer, bytes, &origin, element);
    if (!require_inside(framer, window, ends))
        return false;
    widen_extremes(&framer->before, window->ends, ends);
    for (size_t i = 0; i < subscript.count; i++)
        nest->walks_window |= index_loop(subscript.terms[i].atom) &&
                              value_is_inside(subscript.terms[i].atom, nest->loop);
    Builder builder = builder_before(touch->op);
    Pane pane = {touch, place.place, window, build_linear(&builder, &subscript)};
    LIST_PUSH(nest->context->scratch, &framer->panes, pane);
    return true;
}

/* The nest has no access to make if the window is empty, and its ends may then be anything. */
static void build_window(Framer *framer, Window *window)
{
    Builder *builder = &framer->before;
    require_mask(framer->nest, build_binary(builder, OP_LE, window->ends[0], window->ends[1]));
    Value *bounds[] = {build_resize(builder, window->ends[0], TYPE_I32),
                       build_resize(builder, window->ends[1], TYPE_I32)};
    Value *offset =
        build_with_integer(builder, OP_MUL, bounds[0], size_of(framer, window->element));
    Value *first =
        build_element(builder, window->bytes, build_binary(builder, OP_ADD, window->start, offset));
    window->array = build_view(builder, first,
                               shape_open_array(&builder->module->shapes, window->element), bounds);
}

/* The same steps from the element as led on from the place. */
static Value *build_part(Builder *builder, const Value *part, const Value *place, Value *element)
{
    if (part == place)
        return element;
    Value *whole = build_part(builder, op_operand(part->op, 0), place, element);
    return part->op->opcode == OP_FIELD ? build_field(builder, whole, part->op->attribute.field)
                                        : build_element(builder, whole, op_operand(part->op, 1));
}

static void fit_pane(const Pane *pane)
{
    Builder builder = builder_before(pane->touch->op);
    Value *array = pane->window->array;
    array->name = array->name ? array->name : pane->place->name;
    Value *element = build_element(&builder, array, pane->subscript);
    op_set_operand(pane->touch->op, 0,
                   build_part(&builder, touched_place(pane->touch), pane->place, element));
    pane->touch->area = array;
}

bool open_windows(Nest *nest)
{
    Framer framer = {nest, .before = builder_before(nest->loop)};
    for (size_t i = 0; i < nest->touches.count; i++) {
        Touch *touch = &nest->touches.items[i];
        BytePlace place = byte_place(touched_place(touch));
        bool is_array = place.byte && !value_is_inside(place.place, nest->loop) &&
                        place.place->shape->kind != SHAPE_SCALAR;
        if (!place.byte || touch->is_early || is_array)
            continue;
        if (!add_pane(&framer, touch, place))
            return false;
    }
    for (size_t i = 0; i < framer.windows.count; i++)
        build_window(&framer, framer.windows.items[i]);
    for (size_t i = 0; i < framer.panes.count; i++)
        fit_pane(&framer.panes.items[i]);
    return true;
}
