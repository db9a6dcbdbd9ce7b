/* The messages that move sections of arrays. All that one cell has for another at one point goes
 * into one message, row by row, and sender and receiver compute the same ranges. */
#include "ir/loop.h"
#include "phase2/partition/rewriter.h"
#include "phase2/rewrite.h"

/* ---- Boxes ---- */

/* The fields on the way to it may be made inside the nest. */
static Value *build_base(Builder *builder, Value *base)
{
    const Op *field = value_made_by(base, OP_FIELD);
    return field ? build_field(builder, build_base(builder, op_operand(field, 0)),
                               field->attribute.field)
                 : base;
}

static Bounds declared_bounds(Module *module, const Section *section, size_t dimension)
{
    if (!section->family)
        return reference_bounds(module, section->base, dimension);
    const Shape *shape = dimension_of(section->family->shape, dimension);
    return (Bounds){constant_integer(module, TYPE_I32, shape->low),
                    constant_integer(module, TYPE_I32, shape->high)};
}

Value *build_limit(Builder *builder, Limit limit)
{
    Linear form = linear_form(limit.value);
    Value *wide = build_resize(builder, build_linear(builder, &form), TYPE_I64);
    return limit.offset ? build_with_integer(builder, OP_ADD, wide, limit.offset) : wide;
}

/* Within the array's bounds. So the box may hold more than is touched, which does no harm. */
static Value *build_side(Builder *builder, const Op *nest, const Section *section, size_t dimension,
                         bool is_upper)
{
    Bounds bounds = declared_bounds(builder->module, section, dimension);
    Value *near = is_upper ? bounds.high : bounds.low, *far = is_upper ? bounds.low : bounds.high;
    Opcode outwards = is_upper ? OP_MAX : OP_MIN, inwards = is_upper ? OP_MIN : OP_MAX;
    Value *side = build_resize(builder, far, TYPE_I64);
    for (size_t i = 0; i < section->touches.count; i++) {
        const Value *subscript = touch_subscript(section->touches.items[i], dimension);
        Limit limit;
        if (!find_limit(subscript, nest, is_upper, &limit))
            return near;
        side = build_binary(builder, outwards, side, build_limit(builder, limit));
    }
    side = build_binary(builder, inwards, side, build_resize(builder, near, TYPE_I64));
    return build_resize(builder, side, TYPE_I32);
}

static Bounds build_sides(Builder *builder, const Nest *nest, const Section *section,
                          size_t dimension)
{
    Value *low = build_side(builder, nest->pattern->loop, section, dimension, false);
    return (Bounds){low, build_side(builder, nest->pattern->loop, section, dimension, true)};
}

static Box build_box(Builder *builder, const Nest *nest, const Section *section)
{
    Box box = {0};
    for (size_t i = 0; i < section->rank; i++)
        box.sides[i] = build_sides(builder, nest, section, i);
    return box;
}

Box *build_boxes(const Rewriter *rewriter, Builder *builder, const Nest *nest,
                 const Sections *sections)
{
    Box *boxes = NEW_ARRAY(rewriter->context->scratch, Box, sections->count);
    for (size_t i = 0; i < sections->count; i++)
        boxes[i] = build_box(builder, nest, sections->items[i]);
    return boxes;
}

/* ---- Packing and unpacking ---- */

/* The subscripts of one dimension: consecutive, or those of a stretch on a cyclic axis. */
typedef struct {
    Bounds counts;
    const Axis *cyclic;
    Value *base;
} Run;

void move_span(Builder *builder, Service service, Value *array, Bounds indices)
{
    Value *bounds[] = {indices.low, indices.high};
    Builder some = enter_if(builder, build_binary(builder, OP_LE, bounds[0], bounds[1]));
    const Shape *shape = shape_open_array(&builder->module->shapes, array->shape->element);
    Value *span = build_view(&some, build_element(&some, array, bounds[0]), shape, bounds);
    build_service(&some, service, &span, 1);
}

static void move_runs(Builder *builder, Service service, Value *array, const Run *runs, size_t rank)
{
    if (rank == 0) {
        build_service(builder, service, &array, 1);
    } else if (rank == 1 && !runs->cyclic) {
        move_span(builder, service, array, runs->counts);
    } else {
        Value *index;
        Builder each = enter_for(builder, runs->counts, &index);
        if (runs->cyclic)
            index = build_stretch_index(&each, runs->cyclic, runs->base, index);
        move_runs(&each, service, build_element(&each, array, index), runs + 1, rank - 1);
    }
}

typedef enum {
    BY_INDEX,       /* the array has the declared bounds, where it is not flat */
    BY_LOCAL_INDEX, /* it has the shape of one cell's part */
} Addressing;

static Run build_run(Builder *builder, const Section *section, size_t dimension, Bounds side,
                     Value *cell, Addressing addressing)
{
    const Axis *axis = layout_axis(&section->layout, dimension);
    if (!axis)
        return (Run){.counts = side};
    Value *coordinate = build_coordinate(builder, axis, cell);
    Bounds counts = build_stretch(builder, axis, coordinate, side);
    if (addressing == BY_INDEX && section->is_flat[dimension])
        return (Run){.counts = {constant_zero(builder->module, TYPE_I32),
                                build_binary(builder, OP_SUB, counts.high, counts.low)}};
    Value *base = build_stretch_base(builder, axis, coordinate);
    if (addressing == BY_INDEX)
        return (Run){counts, axis->is_cyclic ? axis : NULL, base};
    Value *low = build_stretch_local(builder, axis, base, counts.low);
    return (Run){.counts = {low, build_stretch_local(builder, axis, base, counts.high)}};
}

/* What `cell` owns of the box, from or to `array`. */
static void move_part(Builder *builder, Service service, Value *array, const Section *section,
                      const Box *box, Value *cell, Addressing addressing)
{
    Run runs[RANK_LIMIT] = {0};
    for (size_t i = 0; i < section->rank; i++)
        runs[i] = build_run(builder, section, i, box->sides[i], cell, addressing);
    move_runs(builder, service, build_base(builder, array), runs, section->rank);
}

static void move_parts(Builder *builder, Service service, const Sections *sections,
                       const Box *boxes, Value *cell)
{
    for (size_t i = 0; i < sections->count; i++)
        move_part(builder, service, sections->items[i]->base, sections->items[i], &boxes[i], cell,
                  BY_INDEX);
}

void move_sections(Builder *builder, Service service, const Sections *sections, const Box *boxes)
{
    move_parts(builder, service, sections, boxes, NULL);
}

/* Sends what is packed to all, and returns the inside of a loop that has each cell's message. */
static Builder enter_gather(Builder *builder, Value **sender)
{
    build_service(builder, SERVICE_SEND_TO_ALL, NULL, 0);
    Builder each = enter_for_cells(builder, sender);
    build_service(&each, SERVICE_RECEIVE, sender, 1);
    return each;
}

void share_sections(Rewriter *rewriter, Builder *builder, const Sections *sections,
                    const Box *boxes)
{
    if (sections->count == 0)
        return;
    move_parts(builder, SERVICE_PACK, sections, boxes, own_cell(rewriter, builder));
    Value *sender;
    Builder each = enter_gather(builder, &sender);
    move_parts(&each, SERVICE_UNPACK, sections, boxes, sender);
}

/* ---- Halos ---- */

static int64_t halo_width(const Section *section, size_t which, bool is_upper)
{
    return is_upper ? section->halo.above[which] : section->halo.below[which];
}

/* One halo, or the edge of the own part that is the neighbour's halo on that side. Along a second
 * axis all goes, halos included, and so the corners arrive. */
static void move_edge(Builder *builder, Service service, const Section *section, const Box *box,
                      size_t which, bool is_upper)
{
    const Axis *axis = &section->layout.axes[which];
    int64_t width = halo_width(section, which, is_upper);
    Value *border = is_upper == (service == SERVICE_UNPACK)
                        ? build_block_length(builder, axis)
                        : constant_zero(builder->module, TYPE_I32);
    Value *start = is_upper ? border : build_with_integer(builder, OP_ADD, border, -width);

    Run runs[RANK_LIMIT] = {0};
    for (size_t i = 0; i < section->rank; i++)
        runs[i].counts = layout_axis(&section->layout, i)
                             ? reference_bounds(builder->module, section->base, i)
                             : box->sides[i];
    runs[axis->dimension].counts =
        (Bounds){start, build_with_integer(builder, OP_ADD, start, width - 1)};
    move_runs(builder, service, section->base, runs, section->rank);
}

/* Sends what fills the halos on one side, or receives that. */
static void pass_edges(Rewriter *rewriter, Builder *builder, const Nest *nest, const Box *boxes,
                       size_t which, bool is_upper, Service service)
{
    bool sends = service == SERVICE_PACK;
    const Sections *halos = &nest->halos;
    bool is_needed = false;
    for (size_t i = 0; i < halos->count; i++)
        is_needed |= halo_width(halos->items[i], which, is_upper) > 0;
    if (!is_needed)
        return;

    const Axis *axis = &nest->ties[which].axis;
    bool looks_up = is_upper != sends;
    Value *self = own_cell(rewriter, builder), *coordinate = build_coordinate(builder, axis, self);
    Builder inside = enter_if(
        builder, build_with_integer(builder, OP_NE, coordinate, looks_up ? axis->cells - 1 : 0));
    Value *neighbour = build_with_integer(&inside, looks_up ? OP_ADD : OP_SUB, self, axis->stride);
    if (!sends)
        build_service(&inside, SERVICE_RECEIVE, &neighbour, 1);
    for (size_t i = 0; i < halos->count; i++)
        if (halo_width(halos->items[i], which, is_upper) > 0)
            move_edge(&inside, service, halos->items[i], &boxes[i], which, is_upper);
    if (sends)
        build_service(&inside, SERVICE_SEND, &neighbour, 1);
}

void exchange_halos(Rewriter *rewriter, Builder *builder, const Nest *nest)
{
    Box *boxes = NEW_ARRAY(rewriter->context->scratch, Box, nest->halos.count);
    for (size_t i = 0; i < nest->halos.count; i++)
        for (size_t j = 0; j < nest->halos.items[i]->rank; j++)
            if (!layout_axis(&nest->halos.items[i]->layout, j))
                boxes[i].sides[j] = build_sides(builder, nest, nest->halos.items[i], j);
    for (size_t which = 0; which < nest->rank; which++) {
        pass_edges(rewriter, builder, nest, boxes, which, false, SERVICE_PACK);
        pass_edges(rewriter, builder, nest, boxes, which, true, SERVICE_PACK);
        pass_edges(rewriter, builder, nest, boxes, which, false, SERVICE_UNPACK);
        pass_edges(rewriter, builder, nest, boxes, which, true, SERVICE_UNPACK);
    }
}

/* ---- Copies ---- */

typedef struct {
    const Section *section;
    Box box;
    Value *buffer;
    bool is_fetched;
} Copy;

static const Shape *copy_shape(ShapeTable *shapes, const Section *section, const Shape *declared,
                               size_t dimension)
{
    if (dimension == section->rank)
        return declared;
    const Shape *element = copy_shape(shapes, section, declared->element, dimension + 1);
    return section->is_flat[dimension]
               ? shape_array(shapes, 0, 0, element)
               : shape_array(shapes, declared->low, declared->high, element);
}

static void prepare_copy(Rewriter *rewriter, Builder *builder, const Nest *nest, Copy *copies,
                         size_t position)
{
    const Section *section = nest->copies.items[position];
    const Shape *shape = copy_shape(&builder->module->shapes, section, section->family->shape, 0);
    size_t ordinal = 0;
    for (size_t i = 0; i < position; i++)
        ordinal += copies[i].buffer->shape == shape;
    copies[position] = (Copy){section, build_box(builder, nest, section),
                              shared_buffer(rewriter, "copy", shape, ordinal), false};

    Value *subscripts[RANK_LIMIT] = {0};
    for (size_t i = 0; i < section->rank; i++)
        subscripts[i] = section->is_flat[i] ? constant_zero(builder->module, TYPE_I32) : NULL;
    for (size_t i = 0; i < section->touches.count; i++)
        redirect(rewriter, section->touches.items[i], copies[position].buffer, subscripts);
}

static bool have_one_source(const Section *first, const Section *second)
{
    if (!has_one_owner(first) || !has_one_owner(second))
        return has_one_owner(first) == has_one_owner(second);
    bool same = first->layout.rank == second->layout.rank;
    for (size_t i = 0; same && i < first->layout.rank; i++) {
        const Axis *one = &first->layout.axes[i], *other = &second->layout.axes[i];
        same = axes_agree(one, other) && one->origin == other->origin &&
               values_are_equal(touch_subscript(first->touches.items[0], one->dimension),
                                touch_subscript(second->touches.items[0], other->dimension));
    }
    return same;
}

static Value *build_source(Builder *builder, const Section *section)
{
    Value *cell = NULL;
    for (size_t i = 0; i < section->layout.rank; i++) {
        const Axis *axis = &section->layout.axes[i];
        Linear form = linear_form(touch_subscript(section->touches.items[0], axis->dimension));
        cell = build_cell(builder, axis, build_owner(builder, axis, build_linear(builder, &form)),
                          cell);
    }
    return cell;
}

/* Fetches the first copy, and those that can come with it: by one broadcast, or by one gather. */
static void fetch_together(Rewriter *rewriter, Builder *builder, Copy *first, const Copy *end)
{
    Value *self = own_cell(rewriter, builder), *sender = NULL;
    Builder packing = *builder, unpacking = *builder;
    if (has_one_owner(first->section)) {
        sender = build_source(builder, first->section);
        packing = enter_if_own(rewriter, builder, sender);
    }
    for (const Copy *copy = first; copy < end; copy++)
        if (!copy->is_fetched && have_one_source(first->section, copy->section))
            move_part(&packing, SERVICE_PACK, copy->section->base, copy->section, &copy->box,
                      sender ? sender : self, BY_LOCAL_INDEX);

    if (sender)
        build_service(builder, SERVICE_BROADCAST, &sender, 1);
    else
        unpacking = enter_gather(builder, &sender);
    for (Copy *copy = first; copy < end; copy++) {
        if (copy->is_fetched || !have_one_source(first->section, copy->section))
            continue;
        move_part(&unpacking, SERVICE_UNPACK, copy->buffer, copy->section, &copy->box, sender,
                  BY_INDEX);
        copy->is_fetched = true;
    }
}

void fetch_copies(Rewriter *rewriter, Builder *builder, const Nest *nest)
{
    size_t count = nest->copies.count;
    Copy *copies = NEW_ARRAY(rewriter->context->scratch, Copy, count);
    for (size_t i = 0; i < count; i++)
        prepare_copy(rewriter, builder, nest, copies, i);
    for (size_t i = 0; i < count; i++)
        if (!copies[i].is_fetched)
            fetch_together(rewriter, builder, &copies[i], copies + count);
}

void fetch_panel(Rewriter *rewriter, Builder *builder, const Nest *nest, Value *cell)
{
    const Section *panel = nest->panel;
    const Shape *shape = local_shape(&builder->module->shapes, panel->family, &(Halo){0});
    Value *buffer = shared_buffer(rewriter, "panel", shape, 0);
    Box box = build_box(builder, nest, panel);
    Builder own = enter_if_own(rewriter, builder, cell);
    move_part(&own, SERVICE_PACK, panel->base, panel, &box, cell, BY_LOCAL_INDEX);
    build_service(builder, SERVICE_BROADCAST, &cell, 1);
    move_part(builder, SERVICE_UNPACK, buffer, panel, &box, cell, BY_LOCAL_INDEX);

    const Axis *axis = &panel->layout.axes[0];
    Value *base = build_stretch_base(builder, axis, cell);
    for (size_t i = 0; i < panel->touches.count; i++) {
        const Touch *touch = panel->touches.items[i];
        Builder before = builder_before(touch->op);
        Value *subscripts[RANK_LIMIT] = {0};
        subscripts[axis->dimension] =
            build_stretch_local(&before, axis, base, touch_subscript(touch, axis->dimension));
        redirect(rewriter, touch, buffer, subscripts);
    }
}
