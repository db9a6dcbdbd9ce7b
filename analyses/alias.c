/* Two references with one root are compared step by step. With distinct roots, each root that is a
 * parameter is tried as each component on the other's way. The precise form then asks
 * pointers/pairs.c whether any call or assignment can make the two roots meet. */
#include "analyses/alias.h"

#include "analyses/escapes.h"
#include "analyses/linear.h"
#include "analyses/pointers/pairs.h"
#include "analyses/separation.h"
#include "ir/reference.h"

/* A reference as its root and the `element`, `field` and `view` ops that lead on from there. */
typedef struct {
    Value *root;
    const Op **steps;
    size_t count;
} Path;

static Path reference_path(Arena *arena, const Value *reference)
{
    Path path = {.root = reference_root(reference)};
    for (const Value *part = reference; part != path.root; part = reference_parent(part))
        path.count++;
    path.steps = NEW_ARRAY(arena, const Op *, path.count);
    for (size_t i = path.count; i-- > 0; reference = reference_parent(reference))
        path.steps[i] = reference->op;
    return path;
}

const Value *block_pointer(const Value *reference)
{
    const Op *deref = value_made_by(reference_root(reference), OP_DEREF);
    return deref ? op_operand(deref, 0) : NULL;
}

/* The reference that the first `depth` steps lead to. */
static const Value *path_at(const Path *path, size_t depth)
{
    return depth ? op_result(path->steps[depth - 1], 0) : path->root;
}

/* Whether the shapes could describe the same component, once open dimensions are filled in. */
static bool shapes_match(const Shape *a, const Shape *b)
{
    while (a->kind == SHAPE_ARRAY && b->kind == SHAPE_ARRAY && (a->open || b->open)) {
        a = a->element;
        b = b->element;
    }
    return a == b;
}

/* Records may share their parts many times over, so the search has a budget. */
enum { SHAPE_BUDGET = 256 };

static bool shape_may_hold(const Shape *whole, const Shape *part, size_t *budget)
{
    if (*budget == 0 || shapes_match(whole, part) || whole->kind == SHAPE_UNION)
        return true;
    --*budget;
    if (whole->kind == SHAPE_ARRAY)
        return shape_may_hold(whole->element, part, budget);
    for (size_t i = 0; i < whole->field_count; i++)
        if (shape_may_hold(whole->fields[i].shape, part, budget))
            return true;
    return false;
}

/* Whether the two ops make the same step, given references to the same place. */
static bool same_step(const Op *first, const Op *second)
{
    if (first->opcode != second->opcode || first->operands.count != second->operands.count ||
        op_result(first, 0)->shape != op_result(second, 0)->shape)
        return false;
    if (first->opcode == OP_FIELD)
        return first->attribute.field == second->attribute.field;
    for (size_t i = first->opcode == OP_DEREF ? 0 : 1; i < first->operands.count; i++)
        if (!values_are_equal(op_operand(first, i), op_operand(second, i)))
            return false;
    return true;
}

/* Views are the same at all times only if their bounds are constants or parameters. */
static bool same_view_always(const Op *first, const Op *second)
{
    for (size_t i = 1; i < first->operands.count; i++)
        if (op_operand(first, i)->kind != VALUE_CONSTANT &&
            !parameter_routine(op_operand(first, i)))
            return false;
    return same_step(first, second);
}

/* Whether a view may reach past the component at which it begins. */
static bool spills_over(const Op *view)
{
    const Shape *seen = view->attribute.shape, *start = op_operand(view, 0)->shape;
    return seen->open || seen->size[LAYOUT_64_BIT] > start->size[LAYOUT_64_BIT];
}

/* Views that spill over meet even where the subscripts that lead to them differ. */
static void forget_variable_subscripts(Meeting *meeting)
{
    for (size_t i = 0; i < meeting->subscripts.count; i++) {
        if (op_operand(meeting->subscripts.items[i].first, 1)->kind != VALUE_CONSTANT) {
            meeting->subscripts.count = 0;
            meeting->exact = false;
        }
    }
}

typedef struct {
    Analyses *analyses;
    Arena *arena;
    Path first, second;
    MeetingList meetings;
} Search;

/* Follows both paths on from the given depths, supposing that these are the same place. */
static void compare_from(Search *search, size_t first_depth, size_t second_depth)
{
    Meeting meeting = {.first_base = path_at(&search->first, first_depth),
                       .second_base = path_at(&search->second, second_depth),
                       .exact = true};
    while (meeting.exact && first_depth < search->first.count &&
           second_depth < search->second.count) {
        const Op *first = search->first.steps[first_depth++];
        const Op *second = search->second.steps[second_depth++];
        if (first->opcode == OP_VIEW || second->opcode == OP_VIEW) {
            meeting.exact = same_view_always(first, second);
            if (first->opcode == OP_VIEW && spills_over(first))
                forget_variable_subscripts(&meeting);
        } else if (first->opcode == OP_ELEMENT) {
            LIST_PUSH(search->arena, &meeting.subscripts, ((SubscriptPair){first, second}));
        } else if (first->attribute.field != second->attribute.field) {
            if (op_operand(first, 0)->shape->kind == SHAPE_RECORD)
                return;
            meeting.exact = false;
        }
    }
    LIST_PUSH(search->arena, &search->meetings, meeting);
}

static void add_unknown_meeting(Search *search)
{
    Meeting meeting = {.first_base = search->first.root, .second_base = search->second.root};
    LIST_PUSH(search->arena, &search->meetings, meeting);
}

/* A view that is more than bounds for an open array may reach any part of its root. */
static bool is_reshaped(const Path *path)
{
    for (size_t i = 0; i < path->count; i++)
        if (path->steps[i]->opcode == OP_VIEW && (i > 0 || !path->root->shape->open))
            return true;
    return false;
}

/* Whether `root` can be, or lie in, something that the caller of `parameter` passed for it. */
static bool can_be_passed_for(Analyses *analyses, const Value *root, const Value *parameter)
{
    if (!parameter_routine(parameter))
        return false;
    if (root->kind != VALUE_VARIABLE)
        return true;
    return variable_is_passed(analyses, root->variable) &&
           !routine_encloses(parameter_routine(parameter), root->variable->owner);
}

/* Tries the root of one path as each component that the other path goes through or ends in. */
static void try_as_component(Search *search, bool first_is_part, size_t least_depth)
{
    const Path *whole = first_is_part ? &search->second : &search->first;
    const Value *part = first_is_part ? search->first.root : search->second.root;
    if (!can_be_passed_for(search->analyses, whole->root, part))
        return;

    bool reshaped = is_reshaped(&search->first) || is_reshaped(&search->second);
    for (size_t depth = 0; depth <= whole->count; depth++) {
        const Shape *shape = path_at(whole, depth)->shape;
        bool matches = shapes_match(shape, part->shape);
        if (matches && !reshaped && !shape->open && !part->shape->open) {
            if (depth >= least_depth)
                compare_from(search, first_is_part ? 0 : depth, first_is_part ? depth : 0);
            return;
        }
        if (matches || reshaped || shape->kind == SHAPE_UNION || depth == whole->count) {
            size_t budget = SHAPE_BUDGET;
            if (shape_may_hold(shape, part->shape, &budget))
                add_unknown_meeting(search);
            return;
        }
    }
}

static bool same_views(const Path *first, const Path *second)
{
    for (size_t i = 0; i < first->count || i < second->count; i++) {
        bool first_views = i < first->count && first->steps[i]->opcode == OP_VIEW;
        bool second_views = i < second->count && second->steps[i]->opcode == OP_VIEW;
        if (first_views != second_views ||
            (first_views && !same_place(path_at(first, i + 1), path_at(second, i + 1))))
            return false;
    }
    return true;
}

static void compare_from_roots(Search *search)
{
    bool reshaped = is_reshaped(&search->first) || is_reshaped(&search->second);
    if (reshaped && !same_views(&search->first, &search->second))
        add_unknown_meeting(search);
    else
        compare_from(search, 0, 0);
}

static bool may_lie_in_variant(Analyses *analyses, const Value *root)
{
    const ShapeList *passed = shapes_passed_from_variants(analyses);
    size_t budget = SHAPE_BUDGET;
    for (size_t i = 0; parameter_routine(root) && i < passed->count; i++)
        if (shape_may_hold(passed->items[i], root->shape, &budget))
            return true;
    return false;
}

/* Parameters from different variants of one record overlap in any way, whatever their shapes. */
static void compare_distinct_roots(Search *search)
{
    if (may_lie_in_variant(search->analyses, search->first.root) &&
        may_lie_in_variant(search->analyses, search->second.root)) {
        add_unknown_meeting(search);
        return;
    }
    try_as_component(search, true, 0);
    try_as_component(search, false, parameter_routine(search->first.root) ? 1 : 0);
}

static Search start_search(Analyses *analyses, Arena *arena, const Value *first,
                           const Value *second)
{
    return (Search){.analyses = analyses,
                    .arena = arena,
                    .first = reference_path(arena, first),
                    .second = reference_path(arena, second)};
}

static bool are_like_blocks(const Value *first, const Value *second)
{
    return first->kind == VALUE_RESULT && second->kind == VALUE_RESULT &&
           first->shape == second->shape;
}

MeetingList possible_meetings(Analyses *analyses, Arena *arena, const Value *first,
                              const Value *second)
{
    Search search = start_search(analyses, arena, first, second);
    const Value *first_root = search.first.root, *second_root = search.second.root;
    if (first_root == second_root || are_like_blocks(first_root, second_root))
        compare_from_roots(&search);
    else
        compare_distinct_roots(&search);

    bool needs_cause = analyses->precise.alias && first_root != second_root;
    if (needs_cause && search.meetings.count && !calls_can_alias(analyses, first, second))
        return (MeetingList){0};
    return search.meetings;
}

/* Without a loop, the two references are evaluated with the same values. */
static bool is_steady(const Value *value, const Op *loop)
{
    return !loop || !value_is_inside(value, loop);
}

static bool have_distant_bytes(const Value *first, const Value *second, const Op *loop)
{
    BytePlace a = byte_place(first), b = byte_place(second);
    int64_t distance;
    return a.byte && b.byte && is_steady(a.place, loop) && is_steady(b.place, loop) &&
           same_place(op_operand(a.byte, 0), op_operand(b.byte, 0)) &&
           constant_difference(op_operand(b.byte, 1), op_operand(a.byte, 1), &distance) &&
           (distance >= (int64_t)a.place->shape->size[LAYOUT_64_BIT] ||
            -distance >= (int64_t)b.place->shape->size[LAYOUT_64_BIT]);
}

static bool are_known_apart(const Value *first, const Value *second, const Op *loop)
{
    if (have_distant_bytes(first, second, loop))
        return true;
    if (loop)
        return are_tested_apart(loop, first, second);
    return (first->kind == VALUE_RESULT && are_tested_apart(first->op, first, second)) ||
           (second->kind == VALUE_RESULT && are_tested_apart(second->op, first, second));
}

/* How many steps lead to the last view; 0 if there is none. */
static size_t last_view_depth(const Path *path)
{
    size_t depth = path->count;
    while (depth > 0 && path->steps[depth - 1]->opcode != OP_VIEW)
        depth--;
    return depth;
}

/* Paths that go on from one view, which does not move, meet as they would in a variable. */
static bool compare_from_common_view(Search *search, const Op *loop)
{
    size_t depth = last_view_depth(&search->first);
    if (depth == 0 || depth != last_view_depth(&search->second))
        return false;
    const Value *first = path_at(&search->first, depth), *second = path_at(&search->second, depth);
    if (!is_steady(first, loop) || !is_steady(second, loop) || !same_place(first, second))
        return false;
    compare_from(search, depth, depth);
    return true;
}

/* Blocks with one proof are the same only if they have one family, and come from one entry. */
static MeetingList apply_labels(const Search *search, MeetingList meetings, const Op *loop)
{
    BlockLabel first = block_label(search->first.root), second = block_label(search->second.root);
    if (!first.proof || first.proof != second.proof || first.proof->kind == VALUE_CONSTANT ||
        !is_steady(first.proof, loop))
        return meetings;
    if (first.family != second.family)
        return (MeetingList){0};
    for (size_t i = 0; first.entry && second.entry && i < meetings.count; i++)
        LIST_PUSH(search->arena, &meetings.items[i].subscripts,
                  ((SubscriptPair){first.entry->op, second.entry->op}));
    return meetings;
}

MeetingList meetings_in_loop(Analyses *analyses, Arena *arena, const Value *first,
                             const Value *second, const Op *loop)
{
    MeetingList meetings = possible_meetings(analyses, arena, first, second);
    if (meetings.count == 0 || are_known_apart(first, second, loop))
        return (MeetingList){0};
    Search search = start_search(analyses, arena, first, second);
    return compare_from_common_view(&search, loop) ? search.meetings
                                                   : apply_labels(&search, meetings, loop);
}

static bool subscripts_differ(SubscriptPair pair, bool now)
{
    const Value *first = op_operand(pair.first, 1), *second = op_operand(pair.second, 1);
    if (first->kind == VALUE_CONSTANT && second->kind == VALUE_CONSTANT)
        return first != second;
    int64_t difference;
    return now && constant_difference(first, second, &difference) && difference != 0;
}

static bool meeting_is_possible(const Meeting *meeting, bool now)
{
    for (size_t i = 0; i < meeting->subscripts.count; i++)
        if (subscripts_differ(meeting->subscripts.items[i], now))
            return false;
    return true;
}

static bool any_is_possible(MeetingList meetings, bool now)
{
    for (size_t i = 0; i < meetings.count; i++)
        if (meeting_is_possible(&meetings.items[i], now))
            return true;
    return false;
}

static bool overlap(Analyses *analyses, const Value *first, const Value *second, bool now)
{
    const Value *first_root = reference_root(first), *second_root = reference_root(second);
    if (first_root->kind == VALUE_VARIABLE && second_root->kind == VALUE_VARIABLE &&
        first_root != second_root)
        return false;

    Arena *scratch = arena_create();
    MeetingList meetings = now ? meetings_in_loop(analyses, scratch, first, second, NULL)
                               : possible_meetings(analyses, scratch, first, second);
    bool possible = any_is_possible(meetings, now);
    arena_destroy(scratch);
    return possible;
}

bool may_overlap(Analyses *analyses, const Value *first, const Value *second)
{
    return overlap(analyses, first, second, false);
}

bool may_overlap_now(Analyses *analyses, const Value *first, const Value *second)
{
    return overlap(analyses, first, second, true);
}

bool paths_part(const Value *first, const Value *second)
{
    const Value *first_root = reference_root(first), *second_root = reference_root(second);
    if (first_root != second_root && !are_like_blocks(first_root, second_root))
        return false;
    Arena *scratch = arena_create();
    Search search = start_search(NULL, scratch, first, second);
    compare_from_roots(&search);
    bool possible = any_is_possible(search.meetings, true);
    arena_destroy(scratch);
    return !possible;
}

bool same_place(const Value *first, const Value *second)
{
    if (first == second)
        return true;
    if (first->kind != VALUE_RESULT || second->kind != VALUE_RESULT ||
        !same_step(first->op, second->op))
        return false;
    return first->op->opcode == OP_DEREF ||
           same_place(reference_parent(first), reference_parent(second));
}
