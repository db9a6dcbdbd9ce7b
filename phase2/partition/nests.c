/* Plans a nest by the rule that the owner computes. One access, the *anchor*, says where each
 * iteration runs. Every write to a divided array must be at the anchor's position; a read may be
 * there, or near it in a halo, or else needs a copy. */
#include "phase2/partition/nests.h"

#include <stdlib.h>

#include "analyses/alias.h"
#include "analyses/effects.h"
#include "ir/loop.h"

enum { ANCHOR_LIMIT = 4, HALO_LIMIT = 16 };

typedef struct {
    const Patterns *patterns;
    Arena *arena;
    Pattern *pattern;
    Nest *nest;
} Planner;

static bool is_divided(const Touch *touch)
{
    return touch->family && touch->family->layout.rank > 0;
}

static const Independence *independence(const Planner *planner)
{
    return independence_of(planner->patterns, planner->pattern);
}

/* ---- Ties ---- */

static bool tie_axis(Nest *nest, const Touch *anchor, const Axis *axis)
{
    const Op *loop = nest->pattern->loop;
    const Value *subscript = touch_subscript(anchor, axis->dimension);
    Tie *tie = &nest->ties[nest->rank++];
    *tie = (Tie){*axis, .fixed = anchor->steps[axis->dimension]};
    if (stays_fixed(subscript, loop))
        return nest->kind == NEST_RELAYED;

    int64_t offset;
    tie->loop = walking_loop(subscript, &offset);
    tie->axis.origin -= offset;
    if (!tie->loop || (nest->rank > 1 && tie->loop == nest->ties[0].loop))
        return false;
    if (tie->loop == loop)
        return true;
    bool is_first = !nest->inner;
    nest->inner = tie->loop;
    return is_first && nest->kind == NEST_DIVIDED;
}

/* With no anchor, the iterations are dealt out in turn. */
static bool tie_to_anchor(const Planner *planner, const Touch *anchor)
{
    Nest *nest = planner->nest;
    if (!anchor) {
        Axis turns = {.block = 1,
                      .cells = planner->patterns->context->machine->cells,
                      .stride = 1,
                      .is_cyclic = true};
        nest->ties[nest->rank++] = (Tie){turns, .loop = nest->pattern->loop};
        return true;
    }
    const Layout *layout = &anchor->family->layout;
    for (size_t i = 0; i < layout->rank; i++)
        if (!tie_axis(nest, anchor, &layout->axes[i]))
            return false;
    return true;
}

/* Whether the inner loop carries just what the outer one does, from one of its runs to the next. */
static bool passes_all_through(const Op *outer, const Op *inner)
{
    bool passes = loop_carried_count(inner) == loop_carried_count(outer);
    for (size_t i = 0; passes && i < loop_carried_count(outer); i++)
        passes = loop_initial(inner, i) == loop_carried(outer, i) &&
                 loop_next(outer, i) == op_result(inner, i) &&
                 value_has_one_use(loop_carried(outer, i)) &&
                 value_has_one_use(op_result(inner, i));
    return passes;
}

/* All cells along the inner loop's axis run what stands around it, so that must write nothing. */
static bool can_divide_inner(const Planner *planner)
{
    const Pattern *outer = planner->pattern;
    Pattern *inner = map_get(&planner->patterns->of_loop, planner->nest->inner);
    if (!inner || op_enclosing_loop(inner->loop) != outer->loop ||
        inner->writes.count != outer->writes.count || !passes_all_through(outer->loop, inner->loop))
        return false;
    const Independence *found = independence_of(planner->patterns, inner);
    for (size_t i = 0; !found->obstacle && i < loop_carried_count(inner->loop); i++)
        if (found->plan.carried[i].kind == CARRIED_INDUCTION)
            return false;
    return !found->obstacle && found->deferred_count == 0 && found->plan.arrays.count == 0 &&
           independence(planner)->plan.arrays.count == 0;
}

static bool find_shift(const Tie *tie, const Axis *axis, const Value *subscript, int64_t *shift)
{
    int64_t offset;
    bool is_related = tie->loop
                          ? walking_loop(subscript, &offset) == tie->loop
                          : constant_difference(subscript, op_operand(tie->fixed, 1), &offset);
    if (!is_related || !axes_agree(&tie->axis, axis))
        return false;
    *shift = offset - axis->origin + tie->axis.origin;
    return *shift == 0 || (tie->loop && !axis->is_cyclic && llabs(*shift) <= axis->block &&
                           llabs(*shift) <= HALO_LIMIT);
}

static bool find_local(const Nest *nest, const Touch *touch, Local *local)
{
    const Layout *layout = &touch->family->layout;
    *local = (Local){.touch = touch};
    for (size_t i = 0; i < layout->rank; i++)
        if (layout->rank != nest->rank ||
            !find_shift(&nest->ties[i], &layout->axes[i],
                        touch_subscript(touch, layout->axes[i].dimension), &local->shifts[i]))
            return false;
    return true;
}

/* ---- Sections ---- */

bool has_one_owner(const Section *copy)
{
    bool is_flat = true;
    for (size_t i = 0; i < copy->layout.rank; i++)
        is_flat &= copy->is_flat[copy->layout.axes[i].dimension];
    return is_flat;
}

static Section *add_section(const Planner *planner, Sections *sections, const Touch *touch)
{
    Section *section = NEW(planner->arena, Section);
    *section = (Section){.base = touch->base, .rank = touch->depth};
    if (is_divided(touch)) {
        section->family = touch->family;
        section->rank = touch->family->depth;
        section->layout = touch->family->layout;
    }
    LIST_PUSH(planner->arena, sections, section);
    return section;
}

static Section *find_section(const Sections *sections, const Touch *touch)
{
    for (size_t i = 0; i < sections->count; i++)
        if (same_place(sections->items[i]->base, touch->base))
            return sections->items[i];
    return NULL;
}

static void add_to_halo(const Planner *planner, const Local *local)
{
    Section *section = find_section(&planner->nest->halos, local->touch);
    section = section ? section : add_section(planner, &planner->nest->halos, local->touch);
    LIST_PUSH(planner->arena, &section->touches, local->touch);
    for (size_t i = 0; i < RANK_LIMIT; i++) {
        int64_t *width = local->shifts[i] < 0 ? &section->halo.below[i] : &section->halo.above[i];
        if (*width < llabs(local->shifts[i]))
            *width = llabs(local->shifts[i]);
    }
}

/* Only a dimension that is dealt out is made flat, so a[k, k] shares the copy of a[k, j]. */
static bool is_flat(const Planner *planner, const Touch *touch, size_t dimension)
{
    return layout_axis(&touch->family->layout, dimension) &&
           stays_fixed(touch_subscript(touch, dimension), planner->pattern->loop);
}

static bool fits_copy(const Planner *planner, const Section *copy, const Touch *touch)
{
    bool fits = copy->base == touch->base;
    for (size_t i = 0; fits && i < copy->rank; i++)
        fits = copy->is_flat[i] == is_flat(planner, touch, i) &&
               (!copy->is_flat[i] || values_are_equal(touch_subscript(touch, i),
                                                      touch_subscript(copy->touches.items[0], i)));
    return fits;
}

static bool add_to_copy(const Planner *planner, const Touch *touch)
{
    if (planner->pattern->written & touch->family->bit) {
        const Independence *found = independence(planner);
        if (map_get(planner->nest->kind == NEST_DIVIDED ? &found->is_fed_within : &found->is_fed,
                    touch->op))
            return false;
    }
    Sections *copies = &planner->nest->copies;
    Section *copy = NULL;
    for (size_t i = 0; i < copies->count && !copy; i++)
        copy = fits_copy(planner, copies->items[i], touch) ? copies->items[i] : NULL;
    copy = copy ? copy : add_section(planner, copies, touch);
    for (size_t i = 0; i < copy->rank; i++)
        copy->is_flat[i] = is_flat(planner, touch, i);
    LIST_PUSH(planner->arena, &copy->touches, touch);
    return true;
}

static bool place_touch(const Planner *planner, const Touch *touch)
{
    Nest *nest = planner->nest;
    Local local;
    if (!find_local(nest, touch, &local))
        return touch->writes ? nest->kind == NEST_EVERYWHERE : add_to_copy(planner, touch);
    LIST_PUSH(planner->arena, &nest->locals, local);
    if (local.shifts[0] == 0 && local.shifts[1] == 0)
        return true;
    add_to_halo(planner, &local);
    return !touch->writes;
}

/* ---- Writes to what every cell has ---- */

/* An offset could wrap a subscript round into bounds that are too large. */
static bool can_be_sent(const Touch *write, const Op *loop)
{
    if (!write->base || holds_pointer(write->base->shape) ||
        shape_open_rank(write->base->shape) > write->depth ||
        (value_made_by(write->base, OP_VIEW) && value_is_inside(write->base, loop)))
        return false;
    int64_t offset;
    for (size_t i = 0; i < write->depth; i++)
        if (walking_loop(touch_subscript(write, i), &offset) && offset != 0 &&
            !has_modest_bounds(dimension_of(write->base->shape, i)))
            return false;
    return true;
}

/* The layout in which each element belongs to the one iteration that may write it. */
static bool find_writers(const Nest *nest, const Touch *write, Layout *layout)
{
    *layout = (Layout){.rank = nest->rank};
    for (size_t i = 0; i < nest->rank; i++) {
        Axis *axis = &layout->axes[i];
        *axis = nest->ties[i].axis;
        int64_t offset = 0;
        for (axis->dimension = 0; axis->dimension < write->depth; axis->dimension++)
            if (walking_loop(touch_subscript(write, axis->dimension), &offset) ==
                nest->ties[i].loop)
                break;
        if (axis->dimension == write->depth)
            return false;
        axis->origin += offset;
    }
    return true;
}

static bool layouts_are_equal(const Layout *first, const Layout *second)
{
    for (size_t i = 0; i < first->rank; i++)
        if (first->axes[i].dimension != second->axes[i].dimension ||
            first->axes[i].origin != second->axes[i].origin)
            return false;
    return true;
}

/* A cell sends whole elements, whatever it wrote of them. So no other cell may write any part of
 * those, under this name or another. */
static bool has_one_writer(const Planner *planner, const Touch *write, const Layout *writers)
{
    const Sections *results = &planner->nest->results;
    for (size_t i = 0; i < results->count; i++) {
        const Section *other = results->items[i];
        bool is_alike = (other->base->shape == write->base->shape && !other->base->shape->open) ||
                        same_place(other->base, write->base);
        if (!(is_alike && layouts_are_equal(&other->layout, writers)) &&
            may_overlap(planner->patterns->context->analyses, other->base, write->base))
            return false;
    }
    return true;
}

static bool place_write(const Planner *planner, const Touch *write)
{
    Nest *nest = planner->nest;
    const PrivateArray *work_array = private_array_of(&independence(planner)->plan, write->base);
    if (nest->kind == NEST_DIVIDED && write->base && is_tally(independence(planner), write->base))
        return !is_divided(write);
    if (is_divided(write))
        return !work_array || nest->kind == NEST_RELAYED;
    if (work_array && !work_array->keeps_contents)
        return true;
    if (!can_be_sent(write, nest->pattern->loop))
        return false;

    bool is_final = work_array && nest->kind == NEST_DIVIDED;
    Layout writers = {0};
    if (nest->kind == NEST_DIVIDED && !is_final &&
        !(find_writers(nest, write, &writers) && has_one_writer(planner, write, &writers)))
        return false;
    Sections *sections = is_final ? &nest->finals : &nest->results;
    Section *section = find_section(sections, write);
    section = section ? section : add_section(planner, sections, write);
    section->layout = writers;
    section->rank = is_final ? 0 : write->depth < section->rank ? write->depth : section->rank;
    LIST_PUSH(planner->arena, &section->touches, write);
    return true;
}

/* ---- Panels ---- */

/* Whether the op may as well run again for each panel. */
static bool is_repeatable(const PassContext *context, const Op *op, const Op *loop)
{
    if (op_has(op, TRAIT_PURE | TRAIT_CHECK))
        return true;
    if (op->opcode != OP_LOAD)
        return false;
    Effects effects = op_effects(context->analyses, context->scratch, loop);
    return !places_may_overlap(context->analyses, &effects.writes, op_operand(op, 0));
}

static bool has_used_result(const Op *op)
{
    for (size_t i = 0; i < op->results.count; i++)
        if (op_result(op, i)->uses)
            return true;
    return false;
}

/* The loop directly inside the nest that walks all of the copy's dealt dimension. */
static Op *find_panel_loop(const Planner *planner, const Section *copy)
{
    const Op *loop = planner->pattern->loop;
    size_t dimension = copy->layout.axes[0].dimension;
    int64_t offset, other;
    Op *inner = walking_loop(touch_subscript(copy->touches.items[0], dimension), &offset);
    for (size_t i = 1; i < copy->touches.count; i++)
        if (walking_loop(touch_subscript(copy->touches.items[i], dimension), &other) != inner ||
            other != offset)
            return NULL;
    bool fits = inner && inner->opcode == OP_FOR && op_owner(inner) == loop &&
                loop_step(inner) == 1 && loop_carried_count(inner) == 0 &&
                !value_is_inside(loop_first(inner), loop) &&
                !value_is_inside(loop_last(inner), loop);
    for (const Op *op = loop_body(loop)->first; fits && op != inner; op = op->next)
        fits = !has_used_result(op) || is_repeatable(planner->patterns->context, op, loop);
    return fits ? inner : NULL;
}

/* Independent iterations may take turns in any way, so all can do their first panel, then all their
 * second. */
static void find_panel(const Planner *planner)
{
    Nest *nest = planner->nest;
    const Op *loop = nest->pattern->loop;
    if (nest->inner || loop_carried_count(loop) > 0 || independence(planner)->plan.arrays.count > 0)
        return;
    for (size_t i = 0; i < nest->copies.count && !nest->panel; i++) {
        Section *copy = nest->copies.items[i];
        if (copy->layout.rank != 1 || copy->layout.axes[0].is_cyclic ||
            (nest->pattern->written & copy->family->bit))
            continue;
        nest->panel_loop = find_panel_loop(planner, copy);
        if (nest->panel_loop) {
            nest->panel = copy;
            nest->copies.items[i] = LIST_LAST(&nest->copies);
            nest->copies.count--;
        }
    }
    for (Op *op = loop_body(loop)->first; nest->panel && op != nest->panel_loop; op = op->next)
        if (!is_repeatable(planner->patterns->context, op, loop))
            LIST_PUSH(planner->arena, &nest->before_panels, op);
}

/* ---- Pivots ---- */

static const Section *copy_with(const Nest *nest, const Op *load)
{
    for (size_t i = 0; i < nest->copies.count; i++)
        for (size_t j = 0; j < nest->copies.items[i]->touches.count; j++)
            if (nest->copies.items[i]->touches.items[j]->op == load)
                return nest->copies.items[i];
    return NULL;
}

/* Only the iteration at a row's own position writes that row. So if all that ties the iterations is
 * their reading one row, those up to that iteration are independent, and so are those after it. */
static bool find_pivot(const Planner *planner)
{
    Nest *nest = planner->nest;
    const OpList *loads = &independence(planner)->tied_loads;
    nest->pivot = copy_with(nest, loads->items[0]);
    for (size_t i = 1; i < loads->count; i++)
        if (copy_with(nest, loads->items[i]) != nest->pivot)
            return false;
    return nest->pivot && has_one_owner(nest->pivot) && !nest->inner &&
           loop_carried_count(nest->pattern->loop) == 0 &&
           nest->halos.count + nest->results.count + nest->finals.count + nest->tallies.count == 0;
}

/* ---- The choice ---- */

static bool may_be_divided(const Planner *planner)
{
    const Independence *found = independence(planner);
    return (!found->obstacle || found->tied_loads.count > 0) &&
           (!planner->nest->inner || can_divide_inner(planner));
}

/* Its index is then replaced, so no message may depend on that. */
static bool can_run_in_rounds(const Nest *nest, const Touch *anchor)
{
    return !anchor &&
           nest->copies.count + nest->locals.count + nest->results.count + nest->finals.count == 0;
}

static bool fill_plan(const Planner *planner, const Touch *anchor)
{
    const Pattern *pattern = planner->pattern;
    Nest *nest = planner->nest;
    if (nest->kind != NEST_EVERYWHERE &&
        (pattern->needs_all_cells || !tie_to_anchor(planner, anchor)))
        return false;
    if (nest->kind == NEST_DIVIDED && !may_be_divided(planner))
        return false;
    for (size_t i = 0; i < pattern->touches.count; i++)
        if (is_divided(pattern->touches.items[i]) &&
            !place_touch(planner, pattern->touches.items[i]))
            return false;
    for (size_t i = 0; i < pattern->writes.count && nest->kind != NEST_EVERYWHERE; i++)
        if (!place_write(planner, pattern->writes.items[i]))
            return false;
    if (nest->kind != NEST_DIVIDED)
        return true;
    nest->tallies = independence(planner)->tallies;
    if (independence(planner)->needs_rounds && !can_run_in_rounds(nest, anchor))
        return false;
    if (independence(planner)->obstacle)
        return find_pivot(planner);
    find_panel(planner);
    return true;
}

static bool copies_whole_array(const Nest *nest)
{
    for (size_t i = 0; i < nest->copies.count; i++)
        if (!nest->copies.items[i]->is_flat[0] && !nest->copies.items[i]->is_flat[1] &&
            (double)nest->copies.items[i]->family->shape->size[LAYOUT_64_BIT] > SMALL_BYTES)
            return true;
    return false;
}

static void try_plan(Planner planner, NestKind kind, const Touch *anchor, Nest **best)
{
    Nest *nest = planner.nest = NEW(planner.arena, Nest);
    *nest = (Nest){.pattern = planner.pattern, .kind = kind};
    if (!fill_plan(&planner, anchor))
        return;
    price_nest(planner.patterns, nest);
    if (planner.patterns->is_frugal && copies_whole_array(nest))
        return;
    if (!*best || nest->time < (*best)->time)
        *best = nest;
}

/* The first write to a divided array; failing that, the first few reads. */
static Touches find_anchors(Arena *arena, const Pattern *pattern)
{
    Touches anchors = {0};
    for (size_t i = 0; i < pattern->touches.count; i++) {
        const Touch *touch = pattern->touches.items[i];
        if (!is_divided(touch))
            continue;
        anchors.count = touch->writes ? 0 : anchors.count;
        if (anchors.count < ANCHOR_LIMIT)
            LIST_PUSH(arena, &anchors, touch);
        if (touch->writes)
            break;
    }
    return anchors;
}

Nest *plan_nest(const Patterns *patterns, Arena *arena, Pattern *pattern)
{
    const Families *families = &patterns->families;
    for (size_t i = 0; i < families->candidate_count; i++)
        if (families->all.items[i]->layout.rank > 0 &&
            (pattern->opaque & families->all.items[i]->bit))
            return NULL;

    Planner planner = {patterns, arena, pattern, NULL};
    Touches anchors = find_anchors(arena, pattern);
    Nest *best = NULL;
    for (size_t i = 0; i < anchors.count; i++) {
        try_plan(planner, NEST_DIVIDED, anchors.items[i], &best);
        try_plan(planner, NEST_RELAYED, anchors.items[i], &best);
    }
    if (anchors.count > 0)
        try_plan(planner, NEST_EVERYWHERE, NULL, &best);
    bool is_worth_a_message = pattern->trips * pattern->body.work > message_time(patterns, 1, 0);
    if (is_worth_a_message && (anchors.count == 0 || !anchors.items[0]->writes))
        try_plan(planner, NEST_DIVIDED, NULL, &best);
    return best;
}
