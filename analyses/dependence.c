/* Compares each access of a loop with each later one. Alias analysis lists the ways in which the
 * two can meet, and the subscript tests say for each in which iterations they do. */
#include "analyses/dependence.h"

#include "analyses/concurrency.h"
#include "analyses/effects.h"
#include "analyses/induction.h"
#include "analyses/links.h"
#include "analyses/privacy.h"
#include "analyses/range.h"
#include "ir/loop.h"
#include "ir/reference.h"

typedef LIST(Access) AccessList;

static void add_accesses(Arena *arena, AccessList *accesses, Op *op, const PlaceSet *places,
                         bool writes)
{
    if (places->anything)
        LIST_PUSH(arena, accesses, ((Access){op, NULL, writes}));
    for (size_t i = 0; i < places->references.count; i++)
        LIST_PUSH(arena, accesses, ((Access){op, places->references.items[i], writes}));
}

/* In the order of the code. */
static AccessList find_accesses(Analyses *analyses, Arena *arena, const Op *loop)
{
    AccessList accesses = {0};
    FOR_EACH_NESTED_OP(op, loop_body(loop)) {
        if (op->regions.count || op_has(op, TRAIT_PURE))
            continue;
        Effects effects = op_effects(analyses, arena, op);
        add_accesses(arena, &accesses, op, &effects.reads, false);
        add_accesses(arena, &accesses, op, &effects.writes, true);
    }
    return accesses;
}

static bool is_direct(const Access *access)
{
    return op_is_access(access->op);
}

/* The smallest place that holds the access in every iteration, or NULL. A view may reach past the
 * place at which it begins, so only its root is sure to hold it. */
static Value *invariant_area(const Access *access, const Op *loop)
{
    Value *area = is_direct(access) ? access->reference : NULL;
    while (area && value_is_inside(area, loop))
        area = value_made_by(area, OP_VIEW) ? reference_root(area) : reference_parent(area);
    return area && (!area->shape->open || area->kind == VALUE_RESULT) ? area : NULL;
}

/* Then a test for overlap would always find one. */
static bool certainly_holds(const Value *whole, const Value *part)
{
    while (part && !same_place(whole, part))
        part = reference_parent(part);
    return part != NULL;
}

static void find_areas(Dependence *dependence, const Op *loop)
{
    Value *source = invariant_area(&dependence->source, loop);
    Value *sink = invariant_area(&dependence->sink, loop);
    if (source && sink && !certainly_holds(source, sink) && !certainly_holds(sink, source)) {
        dependence->source_area = source;
        dependence->sink_area = sink;
    }
}

OpList common_loops(Arena *arena, const Op *first, const Op *second, const Op *outside)
{
    Op *owner = op_owner(first);
    if (owner == outside)
        return (OpList){0};
    OpList loops = common_loops(arena, owner, second, outside);
    if (op_has(owner, TRAIT_LOOP) && op_is_inside(second, owner))
        LIST_PUSH(arena, &loops, owner);
    return loops;
}

typedef struct {
    SubscriptProblem problem;
    const Op *nest; /* set if distance vectors are wanted */
    OpList inner;   /* the loops inside that of the problem that hold both accesses */
    bool is_carried_only;
    const DependenceQuery *query; /* if set, the search ends with its first match */
    DependenceList *list;
} Search;

static DistanceVectors find_vectors(Search *search, Order order, const Solution *solution)
{
    Arena *arena = search->problem.arena;
    DistanceVectors vectors = solve_distances(&search->problem, order, solution, &search->inner);
    for (size_t i = 0; i < vectors.count; i++) {
        DistanceVector whole = {0};
        for (const Op *loop = search->problem.loop; loop != search->nest;
             loop = op_enclosing_loop(loop))
            LIST_PUSH(arena, &whole, ((Interval){0, 0}));
        for (size_t j = 0; j < vectors.items[i].count; j++)
            LIST_PUSH(arena, &whole, vectors.items[i].items[j]);
        vectors.items[i] = whole;
    }
    return vectors;
}

static bool is_work_array_access(const Access *access, const Op *loop)
{
    return is_direct(access) && value_made_by(access->reference, OP_ELEMENT) &&
           !block_pointer(access->reference) && follows_inner_indices_only(access->reference, loop);
}

/* The programmer's word counts against an assumption. It does not against a proof, nor where every
 * iteration plainly uses the same elements. */
static bool is_asserted_away(const Op *loop, const Dependence *dependence)
{
    const Access *source = &dependence->source, *sink = &dependence->sink;
    return (loop->flags & LOOP_ASSERTED) && dependence->carried && !dependence->solution.proved &&
           source->reference && assertion_covers(source->reference) && sink->reference &&
           assertion_covers(sink->reference) &&
           !(is_work_array_access(source, loop) && is_work_array_access(sink, loop));
}

static void add_dependence(Search *search, Access source, Access sink, const Solutions *solutions,
                           Order order)
{
    const SubscriptProblem *problem = &search->problem;
    Dependence dependence = {source, sink, order != ORDER_SAME,
                             .solution = solutions->in_order[order]};
    if (!dependence.solution.possible)
        return;
    bool is_one_array = is_direct(&source) && is_direct(&sink) &&
                        !value_is_inside(problem->meeting->first_base, problem->loop) &&
                        same_place(problem->meeting->first_base, problem->meeting->second_base);
    dependence.solution.proved &= is_one_array;
    dependence.solution.condition_suffices &= is_one_array;
    const DependenceQuery *query = search->query;
    if (is_asserted_away(problem->loop, &dependence) ||
        (query && query->matches && !query->matches(query->data, &dependence)))
        return;
    find_areas(&dependence, problem->loop);
    if (search->nest)
        dependence.vectors = find_vectors(search, order, &dependence.solution);
    if (!search->nest || dependence.vectors.count)
        LIST_PUSH(problem->arena, search->list, dependence);
}

static bool may_be_carried(const SubscriptProblem *problem, const Access *first,
                           const Access *second)
{
    return !(problem->loop->flags & LOOP_INDEPENDENT) &&
           !(first->reference && second->reference &&
             meet_only_within_iteration(problem->analyses, problem->loop, first->reference,
                                        second->reference));
}

/* In a nest, what an inner loop holds of one iteration is left to that loop. */
static void add_meeting(Search *search, const Access *first, const Access *second)
{
    bool is_carried = may_be_carried(&search->problem, first, second);
    const bool is_wanted[ORDER_COUNT] = {[ORDER_FIRST_EARLIER] = is_carried,
                                         [ORDER_SAME] = first->op != second->op &&
                                                        !search->is_carried_only &&
                                                        !(search->nest && search->inner.count),
                                         [ORDER_SECOND_EARLIER] = is_carried && first != second};
    Solutions solutions = solve_subscripts(&search->problem, is_wanted);
    add_dependence(search, *first, *second, &solutions, ORDER_FIRST_EARLIER);
    add_dependence(search, *second, *first, &solutions, ORDER_SECOND_EARLIER);
    add_dependence(search, *first, *second, &solutions, ORDER_SAME);
    if (search->inner.count)
        add_dependence(search, *second, *first, &solutions, ORDER_SAME);
}

static MeetingList meetings_of(const SubscriptProblem *problem, const Access *first,
                               const Access *second)
{
    if (first->reference && second->reference)
        return meetings_in_loop(problem->analyses, problem->arena, first->reference,
                                second->reference, problem->loop);

    const Value *known = first->reference ? first->reference : second->reference;
    MeetingList meetings = {0};
    if (!known || unknown_callee_reaches(problem->analyses, known))
        LIST_PUSH(problem->arena, &meetings, (Meeting){0});
    return meetings;
}

static bool is_worth_comparing(const Search *search, const Access *first, const Access *second)
{
    const DependenceQuery *query = search->query;
    if ((!first->writes && !second->writes) || (query && search->list->count))
        return false;
    return !query || !query->concerns || query->concerns(query->data, first, second);
}

static void search_loop(Search *search)
{
    SubscriptProblem *problem = &search->problem;
    AccessList accesses = find_accesses(problem->analyses, problem->arena, problem->loop);
    ranges_hold(problem->analyses);
    for (const Access *first = accesses.items; first < accesses.items + accesses.count; first++) {
        for (const Access *second = first; second < accesses.items + accesses.count; second++) {
            if (!is_worth_comparing(search, first, second))
                continue;
            MeetingList meetings = meetings_of(problem, first, second);
            problem->first = first->op;
            problem->second = second->op;
            for (size_t i = 0; i < meetings.count; i++) {
                problem->meeting = &meetings.items[i];
                search->inner = common_loops(problem->arena, first->op, second->op, problem->loop);
                add_meeting(search, first, second);
            }
        }
    }
    ranges_release(problem->analyses);
}

DependenceList loop_dependences(Analyses *analyses, Arena *arena, const Op *loop, int64_t horizon)
{
    DependenceList list = {0};
    search_loop(&(Search){subscript_problem(analyses, arena, loop, horizon), .list = &list});
    return list;
}

const Dependence *find_dependence(Analyses *analyses, Arena *arena, const Op *loop,
                                  const DependenceQuery *query)
{
    DependenceList list = {0};
    search_loop(&(Search){subscript_problem(analyses, arena, loop, INT64_MAX),
                          .is_carried_only = query->is_carried, .query = query, .list = &list});
    return list.count ? list.items : NULL;
}

static bool is_among(const ValueList *variables, const Access *access)
{
    for (size_t i = 0; access->reference && i < variables->count; i++)
        if (reference_root(access->reference) == variables->items[i])
            return true;
    return false;
}

static bool are_not_ignored(const void *ignored, const Access *first, const Access *second)
{
    return !is_among(ignored, first) || !is_among(ignored, second);
}

const Dependence *first_carried_dependence(Analyses *analyses, Arena *arena, const Op *loop,
                                           ValueList ignored)
{
    DependenceQuery query = {are_not_ignored, .data = &ignored, .is_carried = true};
    return find_dependence(analyses, arena, loop, &query);
}

static bool is_one_access_to(const void *place, const Access *first, const Access *second)
{
    return (is_direct(first) && first->reference == place) !=
           (is_direct(second) && second->reference == place);
}

static bool is_always_accessed(const Op *loop, const Value *place)
{
    FOR_EACH_OP(op, loop_body(loop))
        if (op_is_access(op) && op_operand(op, 0) == place && runs_every_iteration(op, loop))
            return !loop_may_end_early(loop);
    return false;
}

/* An access that does not run meets nothing, so it says nothing of who else uses its place. */
bool is_apart_in_loop(Analyses *analyses, Arena *arena, const Op *loop, const Value *place)
{
    return is_always_accessed(loop, place) &&
           !find_dependence(analyses, arena, loop,
                            &(DependenceQuery){is_one_access_to, .data = place});
}

DependenceList nest_dependences(Analyses *analyses, Arena *arena, const Op *nest)
{
    DependenceList list = {0};
    search_loop(
        &(Search){subscript_problem(analyses, arena, nest, INT64_MAX), nest, .list = &list});
    FOR_EACH_NESTED_OP(op, loop_body(nest))
        if (op_has(op, TRAIT_LOOP))
            search_loop(
                &(Search){subscript_problem(analyses, arena, op, INT64_MAX), nest, .list = &list});
    return list;
}

DependenceList carried_dependences(Analyses *analyses, Arena *arena, const Op *loop,
                                   int64_t horizon)
{
    DependenceList list = {0};
    search_loop(&(Search){subscript_problem(analyses, arena, loop, horizon), loop,
                          .is_carried_only = true, .list = &list});
    return list;
}
