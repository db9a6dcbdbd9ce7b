/* One forward walk keeps the sections, boxes of elements, that are certainly written at each point.
 *
 * A section's bounds are linear forms taken as whole numbers, and each number between them stands
 * for the subscript that it wraps to. So a subscript may wrap, and only loop bounds must not. */
#include "analyses/sections.h"

#include <stdlib.h>

#include "analyses/effects.h"
#include "analyses/induction.h"
#include "ir/loop.h"
#include "ir/reference.h"

enum { SECTION_LIMIT = 32 }; /* further ones are forgotten */

typedef struct {
    Linear low, high;
} Extent;

typedef LIST(const Extent *) Sections; /* each has an extent for each dimension */

typedef struct {
    Analyses *analyses;
    Arena *arena;
    const Value *array;
    size_t rank;
    ArrayAccesses accesses;
} Walk;

bool is_subscripted_from(const Value *reference, const Value *array)
{
    while (value_made_by(reference, OP_ELEMENT))
        reference = reference_parent(reference);
    return reference == array;
}

static size_t shape_rank(const Shape *shape)
{
    return shape->kind == SHAPE_ARRAY ? 1 + shape_rank(shape->element) : 0;
}

static Linear as_whole_number(Linear form)
{
    form.type = TYPE_I64;
    return form;
}

static const Extent *section_of(const Walk *walk, const Value *place)
{
    Extent *section = NEW_ARRAY(walk->arena, Extent, walk->rank);
    size_t subscript_count = walk->rank - shape_rank(place->shape);
    const Shape *shape = place->shape;
    for (size_t i = subscript_count; i < walk->rank; i++, shape = shape->element)
        section[i] =
            (Extent){linear_constant(TYPE_I64, shape->low), linear_constant(TYPE_I64, shape->high)};
    for (size_t i = subscript_count; i-- > 0; place = reference_parent(place))
        section[i].low = section[i].high = as_whole_number(linear_form(op_operand(place->op, 1)));
    return section;
}

static Extent *copy_section(const Walk *walk, const Extent *section)
{
    Extent *copy = NEW_ARRAY(walk->arena, Extent, walk->rank);
    for (size_t i = 0; i < walk->rank; i++)
        copy[i] = section[i];
    return copy;
}

static bool differs_by(Linear form, const Linear *other, int64_t difference)
{
    return linear_add(&form, other, -1) && form.count == 0 && form.constant == difference;
}

/* Leaves out the dimension `ignored`, which may be none. */
static bool sections_agree(const Walk *walk, const Extent *first, const Extent *second,
                           size_t ignored)
{
    for (size_t i = 0; i < walk->rank; i++)
        if (i != ignored && !(differs_by(first[i].low, &second[i].low, 0) &&
                              differs_by(first[i].high, &second[i].high, 0)))
            return false;
    return true;
}

static bool is_listed(const Walk *walk, const Sections *sections, const Extent *section)
{
    for (size_t i = 0; i < sections->count; i++)
        if (sections_agree(walk, sections->items[i], section, walk->rank))
            return true;
    return false;
}

/* a..b and b + 1..c hold all of a..c, even if one of them is empty. NULL if they do not adjoin. */
static const Extent *joined(const Walk *walk, const Extent *lower, const Extent *upper)
{
    for (size_t i = 0; i < walk->rank; i++) {
        if (differs_by(upper[i].low, &lower[i].high, 1) && sections_agree(walk, lower, upper, i)) {
            Extent *both = copy_section(walk, lower);
            both[i].high = upper[i].high;
            return both;
        }
    }
    return NULL;
}

static void add_section(const Walk *walk, Sections *written, const Extent *section)
{
    if (!section || written->count == SECTION_LIMIT || is_listed(walk, written, section))
        return;
    size_t count = written->count;
    LIST_PUSH(walk->arena, written, section);
    for (size_t i = 0; i < count; i++) {
        add_section(walk, written, joined(walk, written->items[i], section));
        add_section(walk, written, joined(walk, section, written->items[i]));
    }
}

static bool is_at_most(const Walk *walk, const Linear *lesser, Linear greater, const Op *at)
{
    Interval gap;
    return linear_add(&greater, lesser, -1) && linear_range(walk->analyses, &greater, at, &gap) &&
           gap.low >= 0;
}

static bool holds(const Walk *walk, const Extent *whole, const Extent *part, const Op *at)
{
    for (size_t i = 0; i < walk->rank; i++)
        if (!is_at_most(walk, &whole[i].low, part[i].low, at) ||
            !is_at_most(walk, &part[i].high, whole[i].high, at))
            return false;
    return true;
}

static void visit_access(Walk *walk, Sections *written, Op *op, size_t position, bool writes)
{
    ArrayAccess access = {op, op_operand(op, position), writes, false};
    if (!is_subscripted_from(access.place, walk->array))
        return;
    const Extent *section = section_of(walk, access.place);
    for (size_t i = 0; i < written->count && !access.covered; i++)
        access.covered = holds(walk, written->items[i], section, op);
    LIST_PUSH(walk->arena, &walk->accesses, access);
    if (writes && !op->mask && !access.covered)
        add_section(walk, written, section);
}

static Linear exact_bound(const Walk *walk, const Op *loop, const Value *bound)
{
    Linear form = linear_form(bound);
    return as_whole_number(linear_is_exact(walk->analyses, &form, loop) ? form
                                                                        : linear_atom(bound));
}

/* The iterations of a `for`, with a step of 1 or -1, from its first to that of the index `end`. */
typedef struct {
    const Op *loop;
    Linear start, end;
} Sweep;

/* Widens a single subscript that moves with the index, one element at a time, to all its values. */
static bool sweep_extent(Extent *extent, const Sweep *sweep)
{
    if (!differs_by(extent->low, &extent->high, 0))
        return false;
    int64_t factor = linear_take(&extent->low, loop_index(sweep->loop));
    extent->high = extent->low;
    bool ascends = (factor > 0) == (loop_step(sweep->loop) > 0);
    return llabs(factor) == 1 && linear_is_invariant(&extent->low, sweep->loop) &&
           linear_add(&extent->low, ascends ? &sweep->start : &sweep->end, factor) &&
           linear_add(&extent->high, ascends ? &sweep->end : &sweep->start, factor);
}

/* What the iterations write together, if each writes the section. NULL if that is no box. One
 * dimension must follow the index, so that the box is empty if there is no iteration. */
static const Extent *swept(const Walk *walk, const Extent *section, const Sweep *sweep)
{
    Extent *whole = copy_section(walk, section);
    size_t moving = 0;
    for (Extent *extent = whole; extent < whole + walk->rank; extent++) {
        if (linear_is_invariant(&extent->low, sweep->loop) &&
            linear_is_invariant(&extent->high, sweep->loop))
            continue;
        if (!sweep_extent(extent, sweep))
            return NULL;
        moving++;
    }
    return moving == 1 ? whole : NULL;
}

static Sections copy_sections(const Walk *walk, const Sections *sections)
{
    Sections copy = {0};
    for (size_t i = 0; i < sections->count; i++)
        LIST_PUSH(walk->arena, &copy, sections->items[i]);
    return copy;
}

static Sections visit_region(Walk *walk, const Region *region, const Sections *before);

/* Each iteration can count on the stores of the earlier ones, as w[j - 1] does on w[j]. */
static void visit_sweeping_loop(Walk *walk, Sections *written, const Op *loop)
{
    Sweep sweep = {loop, exact_bound(walk, loop, loop_first(loop)),
                   as_whole_number(linear_atom(loop_index(loop)))};
    sweep.end.constant = -loop_step(loop);
    Sections at_top = copy_sections(walk, written);
    FOR_EACH_OP(op, loop_body(loop))
        if (op->opcode == OP_STORE && !op->mask &&
            is_subscripted_from(op_operand(op, 0), walk->array))
            add_section(walk, &at_top, swept(walk, section_of(walk, op_operand(op, 0)), &sweep));

    Sections at_end = visit_region(walk, loop_body(loop), &at_top);
    sweep.end = exact_bound(walk, loop, loop_last(loop));
    for (size_t i = at_top.count; i < at_end.count; i++)
        add_section(walk, written, swept(walk, at_end.items[i], &sweep));
}

static void visit_branch(Walk *walk, Sections *written, const Op *branch)
{
    Sections taken = visit_region(walk, op_region(branch, 0), written);
    Sections skipped = visit_region(walk, op_region(branch, 1), written);
    for (size_t i = written->count; i < taken.count; i++)
        if (is_listed(walk, &skipped, taken.items[i]))
            add_section(walk, written, taken.items[i]);
}

static void visit_regions(Walk *walk, Sections *written, const Op *op)
{
    if (op->opcode == OP_IF)
        visit_branch(walk, written, op);
    else if (op->opcode == OP_FOR && llabs(loop_step(op)) == 1 && !op_may_be_left(op))
        visit_sweeping_loop(walk, written, op);
    else
        for (size_t i = 0; i < op->regions.count; i++)
            visit_region(walk, op_region(op, i), written);
}

/* Returns `before`, followed by what else is written when the region gets to its end. */
static Sections visit_region(Walk *walk, const Region *region, const Sections *before)
{
    Sections written = copy_sections(walk, before);
    FOR_EACH_OP(op, region) {
        if (op->opcode == OP_LOAD || op->opcode == OP_COPY)
            visit_access(walk, &written, op, op->opcode == OP_COPY, false);
        if (op_assigns(op))
            visit_access(walk, &written, op, 0, true);
        visit_regions(walk, &written, op);
    }
    return written;
}

ArrayAccesses find_array_accesses(Analyses *analyses, Arena *arena, const Region *region,
                                  const Value *array)
{
    Walk walk = {analyses, arena, array, shape_rank(array->shape), {0}};
    visit_region(&walk, region, &(Sections){0});
    return walk.accesses;
}
