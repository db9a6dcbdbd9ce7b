#include "analyses/dependence.h"

#include <inttypes.h>

#include "analyses/effects.h"
#include "analyses/links.h"
#include "analyses/wording.h"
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
    return access->op->opcode == OP_LOAD || access->op->opcode == OP_STORE;
}

/* The smallest place that holds the access in every iteration, or NULL. */
static Value *invariant_area(const Access *access, const Op *loop)
{
    Value *area = is_direct(access) ? access->reference : NULL;
    while (area && value_is_inside(area, loop))
        area = reference_parent(area);
    return area && (!area->shape->open || area->kind == VALUE_RESULT) ? area : NULL;
}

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

static bool share_inner_loop(const Op *first, const Op *second, const Op *loop)
{
    for (const Op *owner = op_owner(first); owner != loop; owner = op_owner(owner))
        if (op_has(owner, TRAIT_LOOP) && op_is_inside(second, owner))
            return true;
    return false;
}

static void add_dependence(const SubscriptProblem *problem, DependenceList *list, Access source,
                           Access sink, const Solution *solution)
{
    if (!solution->possible)
        return;
    const Meeting *meeting = problem->meeting;
    Dependence dependence = {source, sink, solution->distance.low > 0, *solution, NULL, NULL};
    dependence.solution.proved &= is_direct(&source) && is_direct(&sink) &&
                                  !value_is_inside(meeting->first_base, problem->loop) &&
                                  same_place(meeting->first_base, meeting->second_base);
    find_areas(&dependence, problem->loop);
    LIST_PUSH(problem->arena, list, dependence);
}

static void add_meeting(SubscriptProblem *problem, DependenceList *list, const Access *first,
                        const Access *second)
{
    Solutions solutions = solve_subscripts(problem);
    if (problem->loop->flags & LOOP_INDEPENDENT ||
        (first->reference && second->reference &&
         meet_only_within_iteration(problem->analyses, problem->loop, first->reference,
                                    second->reference))) {
        solutions.in_order[ORDER_FIRST_EARLIER].possible = false;
        solutions.in_order[ORDER_SECOND_EARLIER].possible = false;
    }
    add_dependence(problem, list, *first, *second, &solutions.in_order[ORDER_FIRST_EARLIER]);
    if (first == second)
        return;
    add_dependence(problem, list, *second, *first, &solutions.in_order[ORDER_SECOND_EARLIER]);
    if (first->op == second->op)
        return;
    add_dependence(problem, list, *first, *second, &solutions.in_order[ORDER_SAME]);
    if (share_inner_loop(first->op, second->op, problem->loop))
        add_dependence(problem, list, *second, *first, &solutions.in_order[ORDER_SAME]);
}

static MeetingList meetings_of(const SubscriptProblem *problem, const Access *first,
                               const Access *second)
{
    if (first->reference && second->reference)
        return possible_meetings(problem->analyses, problem->arena, first->reference,
                                 second->reference);

    const Value *known = first->reference ? first->reference : second->reference;
    MeetingList meetings = {0};
    if (!known || places_may_overlap(problem->analyses, &(PlaceSet){.anything = true}, known))
        LIST_PUSH(problem->arena, &meetings, (Meeting){0});
    return meetings;
}

DependenceList loop_dependences(Analyses *analyses, Arena *arena, const Op *loop, int64_t horizon)
{
    SubscriptProblem problem = subscript_problem(analyses, arena, loop, horizon);
    AccessList accesses = find_accesses(analyses, arena, loop);
    DependenceList list = {0};
    for (const Access *first = accesses.items; first < accesses.items + accesses.count; first++) {
        for (const Access *second = first; second < accesses.items + accesses.count; second++) {
            if (!first->writes && !second->writes)
                continue;
            MeetingList meetings = meetings_of(&problem, first, second);
            problem.first = first->op;
            problem.second = second->op;
            problem.is_one_access = first == second;
            for (size_t i = 0; i < meetings.count; i++) {
                problem.meeting = &meetings.items[i];
                add_meeting(&problem, &list, first, second);
            }
        }
    }
    return list;
}

static const char *access_in_words(Arena *arena, const Access *access)
{
    const char *place =
        access->reference ? value_in_words(arena, access->reference) : "any variable";
    const char *call = "";
    if (access->op->opcode == OP_CALL)
        call = arena_format(arena, ", in '%s'", value_in_words(arena, op_operand(access->op, 0)));
    return arena_format(arena, "%s (line %" PRIu32 "%s)", place, access->op->location.line, call);
}

static const char *distance_in_words(Arena *arena, const Dependence *dependence)
{
    const Solution *solution = &dependence->solution;
    if (!dependence->carried)
        return "in the same iteration";
    if (solution->run_time_distance.divisor == 1)
        return arena_format(arena, "%s iterations later",
                            linear_in_words(arena, &solution->run_time_distance.form));
    if (solution->distance.low != solution->distance.high)
        return "in a later iteration";
    return arena_format(arena, "%" PRId64 " iteration%s later", solution->distance.low,
                        solution->distance.low == 1 ? "" : "s");
}

const char *dependence_in_words(Arena *arena, const Dependence *dependence)
{
    static const char *const verbs[2][2] = {{"may read", "may overwrite"}, {"reads", "overwrites"}};
    bool proved = dependence->solution.proved;
    return arena_format(
        arena, "%s %s %s what %s %s (%s)", access_in_words(arena, &dependence->sink),
        verbs[proved][dependence->sink.writes], distance_in_words(arena, dependence),
        access_in_words(arena, &dependence->source), dependence->source.writes ? "wrote" : "read",
        proved ? "proved" : "assumed");
}
