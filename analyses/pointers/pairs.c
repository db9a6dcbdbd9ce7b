/* Cooper's problem, solved backwards and on demand. A question about a parameter is the same
 * question about its argument, at each call of the routine. Two parameters are replaced together,
 * so `p(a, b); p(b, a)` makes no alias pair, and so are two nodes of the storage graph by their
 * copies. The places meet if some chain of calls ends in overlapping parts of one variable or heap
 * node.
 */
#include "analyses/pointers/pairs.h"

#include "analyses/alias.h"
#include "analyses/calls.h"
#include "analyses/pointers/points_to.h"
#include "ir/reference.h"

enum {
    STEP_LIMIT = 6,       /* a longer path is cut short, and so covers more */
    COMPARED_LIMIT = 32,  /* how many arguments of one call are compared by their subscripts */
    BASE_BUDGET = 100000, /* questions, after which every new one gets the answer "yes" */
    BUDGET_PER_OP = 2
};

/* What follows is a dictionary's key, so it has no padding. */
typedef enum { STEP_FIELD, STEP_VARIANT, STEP_ELEMENT, STEP_ANY_ELEMENT } StepKind;

typedef struct {
    int32_t kind, number;
} Step;

typedef struct {
    const Value *root; /* a variable or a parameter; NULL on the heap */
    const Shape *block_shape;
    Storage *blocks; /* NULL if they are not known */
    uint32_t count;
    uint32_t is_cut; /* no step can be added */
    Step steps[STEP_LIMIT];
} Area;

typedef struct {
    Area areas[2];
    uint64_t unrelated; /* the two are seen from different activations */
} Question;

/* What one call passes for a parameter. A routine's parameters list their calls in one order. */
typedef struct {
    Area area;
    uint32_t apart; /* bit n: it never meets argument n of this call */
    bool indirect;
} Binding;

typedef LIST(Binding) BindingList;

typedef enum { ANSWER_OPEN, ANSWER_NO, ANSWER_YES } Answer;

typedef struct {
    Question question;
    Answer answer;
    size_t search; /* the last one that came here */
} Inquiry;

typedef struct Pairs {
    Arena *arena;
    PointsTo *facts;
    Map bindings_of_parameter;
    Dictionary inquiries;
    LIST(Inquiry *) visited; /* by the current search */
    size_t search, budget;
} Pairs;

/* ---- Areas ---- */

static void add_step(Area *area, Step step)
{
    area->is_cut |= area->count == STEP_LIMIT;
    if (!area->is_cut)
        area->steps[area->count++] = step;
}

static Step step_of(const Op *op)
{
    const Shape *whole = op_operand(op, 0)->shape;
    if (op->opcode == OP_FIELD)
        return (Step){whole->kind == SHAPE_UNION ? STEP_VARIANT : STEP_FIELD,
                      (int32_t)op->attribute.field};
    const Value *index = op_operand(op, 1);
    if (whole->open || index->kind != VALUE_CONSTANT)
        return (Step){STEP_ANY_ELEMENT, 0};
    return (Step){STEP_ELEMENT, (int32_t)index->constant.integer};
}

static Area area_of(PointsTo *facts, const Value *reference)
{
    const Value *whole = reference_parent(reference);
    if (value_made_by(reference, OP_DEREF))
        return (Area){.block_shape = reference->shape,
                      .blocks = pointer_storage(facts, op_operand(reference->op, 0))};
    if (!whole)
        return (Area){.root = reference};

    if (reference->op->opcode == OP_VIEW) {
        Area area = area_of(facts, reference_root(reference));
        area.is_cut = whole != area.root || whole->shape != reference->shape || !whole->shape->open;
        return area;
    }
    Area area = area_of(facts, whole);
    add_step(&area, step_of(reference->op));
    return area;
}

/* The area, with an argument in the place of its root. */
static Area substitute(const Area *area, const Area *argument)
{
    Area result = *argument;
    for (size_t i = 0; i < area->count; i++)
        add_step(&result, area->steps[i]);
    result.is_cut |= area->is_cut;
    return result;
}

/* Supposing that the roots are one place. */
static bool steps_overlap(const Area *first, const Area *second)
{
    for (size_t i = 0; i < first->count && i < second->count; i++) {
        Step a = first->steps[i], b = second->steps[i];
        if (a.kind == b.kind && a.number != b.number)
            return a.kind == STEP_VARIANT;
    }
    return true;
}

static const Routine *formal_routine(const Area *area)
{
    return area->root ? parameter_routine(area->root) : NULL;
}

/* ---- The bindings of the program's calls ---- */

static uint32_t arguments_apart_from(const Op *call, const Value *argument)
{
    uint32_t apart = 0;
    for (size_t i = 0; 1 + i < call->operands.count && i < COMPARED_LIMIT; i++) {
        const Value *other = op_operand(call, 1 + i);
        if (other->type == TYPE_REFERENCE && other != argument && paths_part(argument, other))
            apart |= UINT32_C(1) << i;
    }
    return apart;
}

static void bind_argument(Pairs *pairs, const Op *call, Routines targets, size_t position)
{
    const Value *argument = op_operand(call, 1 + position);
    Binding binding = {area_of(pairs->facts, argument), arguments_apart_from(call, argument),
                       .indirect = !call_callee(call)};
    for (size_t i = 0; i < targets.count; i++) {
        if (targets.items[i]->is_exported)
            continue; /* a parameter without bindings may meet anything */
        const Value *parameter = region_argument(targets.items[i]->body, position);
        BindingList *bindings = map_get(&pairs->bindings_of_parameter, parameter);
        if (!bindings) {
            bindings = NEW(pairs->arena, BindingList);
            map_put(pairs->arena, &pairs->bindings_of_parameter, parameter, bindings);
        }
        LIST_PUSH(pairs->arena, bindings, binding);
    }
}

static void bind_calls_of(Analyses *analyses, Pairs *pairs, const Routine *routine)
{
    FOR_EACH_NESTED_OP(op, routine->body)
        for (size_t i = 1; op->opcode == OP_CALL && i < op->operands.count; i++)
            if (op_operand(op, i)->type == TYPE_REFERENCE)
                bind_argument(pairs, op, call_targets(analyses, op), i - 1);
}

static Pairs *pairs_of(Analyses *analyses)
{
    if (!analyses->pairs) {
        Pairs *pairs = analyses->pairs = NEW(analyses->arena, Pairs);
        *pairs = (Pairs){.arena = analyses->arena, .facts = points_to(analyses)};
        pairs->budget = BASE_BUDGET + (BUDGET_PER_OP * pairs->facts->op_count);
        const RoutineList *routines = &analyses->module->routines;
        for (size_t i = 0; pairs->facts->complete && i < routines->count; i++)
            if (routine_is_reached(analyses, routines->items[i]))
                bind_calls_of(analyses, pairs, routines->items[i]);
    }
    return analyses->pairs;
}

/* ---- Questions that need no look at the callers ---- */

static Answer answer_if(bool meet)
{
    return meet ? ANSWER_YES : ANSWER_NO;
}

static Answer decide_on_heap(const Pairs *pairs, const Question *question)
{
    const Area *areas = question->areas;
    if (areas[0].block_shape != areas[1].block_shape || !steps_overlap(&areas[0], &areas[1]))
        return ANSWER_NO;
    Storage *a = areas[0].blocks, *b = areas[1].blocks;
    if (a == b || !known_family(pairs->facts, a) || !known_family(pairs->facts, b))
        return ANSWER_YES;
    if (storage_family(a) != storage_family(b) || (a->shared && b->shared))
        return ANSWER_NO;
    if (question->unrelated || !a->home || !b->home ||
        (!a->shared && !b->shared && a->home != b->home))
        return ANSWER_YES;
    bool is_hidden = (!a->shared && a->rank == 0) || (!b->shared && b->rank == 0);
    return is_hidden ? ANSWER_NO : ANSWER_OPEN;
}

/* Whether the second is a variable that came to be after the first, a parameter, was passed. */
static bool is_younger(const Area *formal, const Area *other)
{
    return formal_routine(formal) && other->root && other->root->kind == VALUE_VARIABLE &&
           routine_encloses(formal_routine(formal), other->root->variable->owner);
}

static Answer decide(const Pairs *pairs, const Question *question)
{
    const Area *first = &question->areas[0], *second = &question->areas[1];
    if (!first->root && !second->root)
        return decide_on_heap(pairs, question);
    if (!formal_routine(first) && !formal_routine(second))
        return answer_if(first->root == second->root && steps_overlap(first, second));
    if (question->unrelated)
        return ANSWER_OPEN;
    if (first->root == second->root)
        return answer_if(steps_overlap(first, second));
    return is_younger(first, second) || is_younger(second, first) ? ANSWER_NO : ANSWER_OPEN;
}

/* ---- The search ---- */

/* Returns whether the answer is known to be yes. An open question joins the search. */
static bool ask(Pairs *pairs, const Question *question)
{
    Answer answer = decide(pairs, question);
    if (answer != ANSWER_OPEN)
        return answer == ANSWER_YES;
    Inquiry *inquiry = dictionary_get(&pairs->inquiries, question, sizeof *question);
    if (!inquiry) {
        if (pairs->budget == 0)
            return true;
        inquiry = NEW(pairs->arena, Inquiry);
        inquiry->question = *question;
        dictionary_put(pairs->arena, &pairs->inquiries, question, sizeof *question, inquiry);
    }
    if (inquiry->answer == ANSWER_OPEN && inquiry->search != pairs->search) {
        inquiry->search = pairs->search;
        LIST_PUSH(pairs->arena, &pairs->visited, inquiry);
    }
    return inquiry->answer == ANSWER_YES;
}

static bool spend(Pairs *pairs, size_t question_count)
{
    if (question_count > pairs->budget)
        return false;
    pairs->budget -= question_count;
    return true;
}

static bool ask_of_copies(Pairs *pairs, const Question *question)
{
    Storage *first = question->areas[0].blocks, *second = question->areas[1].blocks;
    const Signature *signature = first->shared ? second->home : first->home;
    if (!spend(pairs, signature->copies.count))
        return true;
    for (size_t i = 0; i < signature->copies.count; i++) {
        Question next = *question;
        next.areas[0].blocks = storage_in_copy(first, signature->copies.items[i]);
        next.areas[1].blocks = storage_in_copy(second, signature->copies.items[i]);
        if (ask(pairs, &next))
            return true;
    }
    return false;
}

/* What the callee names in an enclosing routine is what a direct caller names there. A heap node is
 * the callee's own, and a routine that was passed brings its enclosing activation with it. */
static bool caller_sees(const Area *area, const Binding *binding)
{
    if (!area->root || !binding->indirect)
        return area->root != NULL;
    return area->root->kind == VALUE_VARIABLE && !area->root->variable->owner;
}

static bool ask_of_callers(Pairs *pairs, const Question *question, const Area *formal,
                           const Area *other)
{
    bool together = !question->unrelated && formal_routine(formal) == formal_routine(other);
    const BindingList *bindings = map_get(&pairs->bindings_of_parameter, formal->root);
    const BindingList *others = map_get(&pairs->bindings_of_parameter, other->root);
    if (!bindings || (together && !others) || !spend(pairs, bindings->count))
        return true;
    for (size_t i = 0; i < bindings->count; i++) {
        const Binding *binding = &bindings->items[i];
        Question next = {{substitute(formal, &binding->area), *other}, question->unrelated};
        if (together) {
            size_t position = other->root->position;
            if (position < COMPARED_LIMIT && binding->apart >> position & 1)
                continue;
            next.areas[1] = substitute(other, &others->items[i].area);
        } else {
            next.unrelated |= !caller_sees(other, binding);
        }
        if (ask(pairs, &next))
            return true;
    }
    return false;
}

/* The parameters of the innermost routine go first: its callers still see the other area. */
static bool ask_further(Pairs *pairs, const Question *question)
{
    const Area *first = &question->areas[0], *second = &question->areas[1];
    const Routine *of_first = formal_routine(first), *of_second = formal_routine(second);
    if (!of_first && !of_second)
        return ask_of_copies(pairs, question);
    if (!of_first || (of_second && routine_encloses(of_first, of_second)))
        return ask_of_callers(pairs, question, second, first);
    return ask_of_callers(pairs, question, first, second);
}

/* A "no" holds for every question on the way; a "yes" is known only of the first and the last. */
static bool search(Pairs *pairs, const Question *question)
{
    pairs->search++;
    pairs->visited.count = 0;
    if (ask(pairs, question))
        return true;
    for (size_t i = 0; i < pairs->visited.count; i++) {
        if (ask_further(pairs, &pairs->visited.items[i]->question)) {
            pairs->visited.items[0]->answer = pairs->visited.items[i]->answer = ANSWER_YES;
            return true;
        }
    }
    for (size_t i = 0; i < pairs->visited.count; i++)
        pairs->visited.items[i]->answer = ANSWER_NO;
    return false;
}

/* The question about the whole roots comes first, since many references share its answer. */
bool calls_can_alias(Analyses *analyses, const Value *first, const Value *second)
{
    Pairs *pairs = pairs_of(analyses);
    PointsTo *facts = pairs->facts;
    Question roots = {
        .areas = {area_of(facts, reference_root(first)), area_of(facts, reference_root(second))}};
    return search(pairs, &roots) &&
           search(pairs, &(Question){.areas = {area_of(facts, first), area_of(facts, second)}});
}
