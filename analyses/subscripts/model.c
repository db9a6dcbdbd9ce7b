/* Each access gets a counter for each loop around it. The later one is `distance` iterations on.
 * The facts say that both lie within the bounds of their loops, pass their conditions and masks,
 * stay within their arrays, and have equal subscripts; and what is known on the way to the loop.
 *
 * That a subscript is in bounds does not yet show that it has not wrapped. Two arguments do, for an
 * access that has also run in the iterations before:
 *   - it cannot go from one place in an array to the next by a step of at most 2^31 and wrap on the
 *     way, so it has wrapped just as often as in the first iteration;
 *   - if some iteration would be out of bounds, the loop never gets beyond that one.
 */
#include "analyses/subscripts/model.h"

#include "analyses/subscripts/branches.h"
#include "analyses/subscripts/masks.h"
#include "ir/loop.h"
#include "ir/reference.h"

/* In these iterations cubes and squares of an index still fit 32 bits. */
static const int64_t PROBED_ITERATIONS[] = {1 << 10, 1 << 14};

enum { LONG_LOOP_ITERATION = 15 };

static Sum new_counter(Translator *translator, const Op *loop, Interval range)
{
    return new_unknown(translator,
                       (Unknown){.kind = UNKNOWN_COUNTER, .range = range, .scope = loop});
}

/* How far the loop's last index lies ahead of `index`. */
static Sum room_after(Translator *translator, Instance *instance, const Op *loop, Sum index)
{
    System *system = &translator->system;
    Sum room = sum_add(system, whole_value(translator, instance, loop_last(loop)), index, -1);
    return sum_add(system, sum_constant(0), room, loop_step(loop) > 0 ? 1 : -1);
}

static const Formula *has_iteration(Translator *translator, Instance *instance, const Op *loop,
                                    Sum iteration)
{
    System *system = &translator->system;
    if (!loop_is_counted(loop))
        return formula_truth(system, true);
    Sum first = whole_value(translator, instance, loop_first(loop));
    Sum index = sum_add(system, first, iteration, loop_step(loop));
    return formula_at_most(system, sum_constant(0), room_after(translator, instance, loop, index));
}

static void enter_loop(Translator *translator, Instance *instance, const Op *loop, Sum iteration,
                       Limits limits)
{
    System *system = &translator->system;
    Sum *counter = NEW(system->arena, Sum);
    *counter = iteration;
    map_put(system->arena, &instance->counters, loop, counter);
    system_require(system, ROLE_RUNNING, has_iteration(translator, instance, loop, iteration));
    system_require(system, ROLE_BOUNDS,
                   formula_within(system, iteration, (Interval){0, limits.last_begun}));
    if (limits.last_planned < INT32_MAX) {
        Sum beyond = sum_constant(limits.last_planned + 1);
        system_require(system, ROLE_BOUNDS,
                       formula_not(system, has_iteration(translator, instance, loop, beyond)));
    }
}

/* The formula may be negated, so it cannot leave out a huge bound, as formula_within() does. */
static const Formula *takes_case(Translator *translator, Instance *instance, const Region *region)
{
    System *system = &translator->system;
    const Op *choice = region->owner;
    bool is_last = region->position + 1 == choice->regions.count;
    Sum selector = whole_value(translator, instance, op_operand(choice, 0));
    const Formula *listed = formula_truth(system, false);
    for (size_t i = 0; i < choice->attribute.cases.count; i++) {
        Case item = choice->attribute.cases.items[i];
        if ((item.region == region->position) == is_last)
            continue;
        const Formula *from = formula_at_most(system, sum_constant(item.low), selector);
        const Formula *up_to = formula_at_most(system, selector, sum_constant(item.high));
        listed = formula_either(system, formula_both(system, from, up_to), listed);
    }
    return is_last ? formula_not(system, listed) : listed;
}

/* Holds when the region's owner takes it. */
static const Formula *takes_region(Translator *translator, Instance *instance, const Region *region)
{
    const Op *owner = region->owner;
    if (owner->opcode == OP_SWITCH)
        return takes_case(translator, instance, region);
    if (owner->opcode != OP_IF)
        return formula_truth(&translator->system, true);
    const Formula *condition = mask_formula(translator, instance, op_operand(owner, 0));
    return region->position == 0 ? condition : formula_not(&translator->system, condition);
}

/* The way from the top of the loop's body to the op. If the loop goes on to a later iteration, the
 * loops on the way have run without an error. */
static void enter_op(Translator *translator, Instance *instance, const Op *op)
{
    System *system = &translator->system;
    const Op *owner = op_owner(op);
    if (owner != translator->loop) {
        enter_op(translator, instance, owner);
        system_require(system, ROLE_RUNNING, takes_region(translator, instance, op->parent));
    }
    if (owner != translator->loop && op_has(owner, TRAIT_LOOP)) {
        bool survives = instance == &translator->earlier && translator->distance.count > 0;
        Limits limits = loop_limits(translator->analyses, system->arena, owner, survives);
        Sum counter = new_counter(translator, owner, (Interval){0, limits.last_begun});
        enter_loop(translator, instance, owner, counter, limits);
    }
    if (op->mask)
        system_require(system, ROLE_RUNNING, mask_formula(translator, instance, op_mask(op)));
}

static void add_enclosing_loop(Translator *translator, const Op *loop)
{
    System *system = &translator->system;
    Instance *instance = &translator->earlier;
    Sum index = whole_value(translator, instance, loop_index(loop));
    Sum steps =
        new_unknown(translator, (Unknown){.kind = UNKNOWN_DEFINED, .range = {0, INT64_MAX}});
    Sum first = whole_value(translator, instance, loop_first(loop));
    system_require(system, ROLE_CONTEXT,
                   formula_equal(system, index, sum_add(system, first, steps, loop_step(loop))));
    system_require(
        system, ROLE_CONTEXT,
        formula_at_most(system, sum_constant(0), room_after(translator, instance, loop, index)));
}

static void add_context(Translator *translator)
{
    for (const Op *op = translator->loop; op_owner(op); op = op_owner(op)) {
        if (loop_is_counted(op_owner(op)))
            add_enclosing_loop(translator, op_owner(op));
        else
            system_require(&translator->system, ROLE_CONTEXT,
                           takes_region(translator, &translator->earlier, op->parent));
    }
}

/* Whether the access runs in all iterations of the loop that finish, if it runs in any: in the
 * first iteration of each loop between them, at least. */
static bool runs_steadily(Analyses *analyses, const Op *access, const Op *loop)
{
    if (!op_is_access(access) || (access->mask && value_is_inside(op_mask(access), loop)))
        return false;
    for (const Op *owner = op_owner(access); owner != loop; owner = op_owner(owner)) {
        bool is_counted = loop_is_counted(owner);
        if (owner->opcode == OP_VECTOR ? loop_may_end_early(owner)
                                       : !is_counted && owner->opcode != OP_IF)
            return false;
        bool varies = value_is_inside(op_operand(owner, 0), loop) ||
                      (is_counted && value_is_inside(loop_last(owner), loop));
        if (varies && !(is_counted && trip_count_range(analyses, owner).low > 0))
            return false;
    }
    return true;
}

/* Sets the loop's counters to 0, if the sum moves by one step of at most 2^31 in each iteration. */
static bool rewind_loop(System *system, const Op *loop, Sum *sum)
{
    Sum start = sum_constant(sum->constant);
    Interval steps[2] = {{0, 0}, {0, 0}}; /* of the iteration, and of the distance */
    size_t first_counter = SIZE_MAX;
    for (const Summand *summand = sum->items; summand < sum->items + sum->count; summand++) {
        const Unknown *product = &system->unknowns.items[summand->unknown];
        Interval step = {summand->factor, summand->factor};
        size_t counter = SIZE_MAX;
        for (size_t i = 0; i < product->degree; i++) {
            const Unknown *factor = &system->unknowns.items[product->factors[i]];
            if (!factor->scope || op_is_inside(loop, factor->scope))
                step = unbounded_product(step, factor->range);
            else if (factor->kind == UNKNOWN_COUNTER && counter == SIZE_MAX)
                counter = product->factors[i];
            else
                return false;
        }
        if (counter == SIZE_MAX) {
            start = sum_add(system, start, (Sum){summand, 1, 0}, 1);
            continue;
        }
        first_counter = first_counter == SIZE_MAX ? counter : first_counter;
        steps[counter != first_counter] = unbounded_sum(steps[counter != first_counter], step);
    }
    if (!interval_within(interval_join(steps[0], steps[1]),
                         (Interval){INT32_MIN, -(int64_t)INT32_MIN}))
        return false;
    *sum = start;
    return true;
}

static const Formula *is_in_bounds(Translator *translator, Instance *instance, Bounds bounds,
                                   Sum subscript)
{
    System *system = &translator->system;
    if (!bounds.low)
        return formula_within(system, subscript, interval_of_type(TYPE_I32));
    Sum low = whole_value(translator, instance, bounds.low);
    Sum high = whole_value(translator, instance, bounds.high);
    return formula_both(system, formula_at_most(system, low, subscript),
                        formula_at_most(system, subscript, high));
}

static Sum add_subscript(Translator *translator, Instance *instance, const Op *element)
{
    System *system = &translator->system;
    Bounds bounds = reference_bounds(element->module, op_operand(element, 0), 0);
    Congruent congruent = congruent_value(translator, instance, op_operand(element, 1));
    Sum subscript = congruent.sum;
    if (congruent.may_wrap)
        subscript = sum_add(system, subscript, new_wraps(translator, TYPE_I32), -1);
    system_require(system, ROLE_BOUNDS, is_in_bounds(translator, instance, bounds, subscript));
    if (!congruent.may_wrap || !bounds.low || value_is_inside(bounds.low, translator->loop) ||
        value_is_inside(bounds.high, translator->loop))
        return subscript;

    Sum start = subscript;
    const Op *loop = instance->at;
    do {
        loop = op_enclosing_loop(loop);
        if (!runs_steadily(translator->analyses, instance->at, loop) ||
            !rewind_loop(system, loop, &start))
            break;
        system_require(system, ROLE_BOUNDS, is_in_bounds(translator, instance, bounds, start));
    } while (loop != translator->loop);
    return subscript;
}

/* How often a product wraps may be anyone's guess, while the difference of two is small. So that
 * has an equation of its own, modulo 2^32. */
static void add_equation(Translator *translator, const Op *earlier, const Op *later)
{
    System *system = &translator->system;
    Sum from = add_subscript(translator, &translator->earlier, earlier);
    Sum to = add_subscript(translator, &translator->later, later);
    system_require(system, ROLE_MEETING, formula_equal(system, from, to));

    Sum difference = sum_add(system, to, from, -1), gap = sum_constant(difference.constant);
    bool has_product = false;
    for (size_t i = 0; i < difference.count; i++) {
        UnknownKind kind = system->unknowns.items[difference.items[i].unknown].kind;
        has_product |= kind == UNKNOWN_PRODUCT;
        if (kind != UNKNOWN_WRAPS)
            gap = sum_add(system, gap, (Sum){&difference.items[i], 1, 0}, 1);
    }
    if (expand_symbols(translator, &gap) > 1 || (has_product && gap.count < difference.count))
        system_require(system, ROLE_MEETING,
                       formula_equal(system, gap, new_wraps(translator, TYPE_I32)));
}

static Translator translator_for(const SubscriptProblem *problem, Arena *arena)
{
    return (Translator){
        .system = {.arena = arena}, .analyses = problem->analyses, .loop = problem->loop};
}

static bool may_finish_iteration(const SubscriptProblem *problem, Arena *arena, bool by_first,
                                 int64_t iteration)
{
    Translator translator = translator_for(problem, arena);
    Instance *instance = &translator.earlier;
    instance->at = by_first ? problem->first : problem->second;
    if (!runs_steadily(problem->analyses, instance->at, problem->loop))
        return true;
    enter_loop(&translator, instance, problem->loop, sum_constant(iteration), problem->limits);
    enter_op(&translator, instance, instance->at);
    for (size_t i = 0; i < problem->meeting->subscripts.count; i++) {
        SubscriptPair pair = problem->meeting->subscripts.items[i];
        add_subscript(&translator, instance, by_first ? pair.first : pair.second);
    }
    Branch branch;
    return branch_of_system(&translator.system, ROLE_ANY, &branch) || translator.system.is_broken;
}

static Limits probe_limits(const SubscriptProblem *problem, Arena *arena)
{
    Limits limits = problem->limits;
    for (size_t i = 0; i < COUNT_OF(PROBED_ITERATIONS); i++)
        if (PROBED_ITERATIONS[i] < limits.last_begun &&
            !(may_finish_iteration(problem, arena, true, PROBED_ITERATIONS[i]) &&
              may_finish_iteration(problem, arena, false, PROBED_ITERATIONS[i])))
            limits.last_begun = PROBED_ITERATIONS[i];
    return limits;
}

static Sum position_in(Translator *translator, Instance *instance, const Op *loop)
{
    return sum_add(&translator->system, sum_constant(0),
                   loop_is_counted(loop) ? whole_value(translator, instance, loop_index(loop))
                                         : iteration_of(instance, loop),
                   loop_is_counted(loop) && loop_step(loop) < 0 ? -1 : 1);
}

static size_t add_inner_distance(Translator *translator, const Op *loop)
{
    System *system = &translator->system;
    Sum distance = new_unknown(translator, (Unknown){.kind = UNKNOWN_DEFINED, .range = UNBOUNDED});
    Sum from = position_in(translator, &translator->earlier, loop);
    Sum to = position_in(translator, &translator->later, loop);
    system_require(system, ROLE_MEETING,
                   formula_equal(system, distance, sum_add(system, to, from, -1)));
    system_require(system, ROLE_MEETING, formula_any_sign(system, distance));
    return distance.items[0].unknown;
}

/* Marks the unknowns of the formula, and tells whether one of them was marked already. */
static bool visit_unknowns(const System *system, const Formula *formula, bool *marks, bool sets)
{
    if (formula->left) {
        bool found = visit_unknowns(system, formula->left, marks, sets);
        return visit_unknowns(system, formula->right, marks, sets) || found;
    }
    bool found = false;
    for (size_t i = 0; i < formula->sum.count; i++) {
        const Unknown *unknown = &system->unknowns.items[formula->sum.items[i].unknown];
        marks[formula->sum.items[i].unknown] |= sets;
        for (size_t j = 0; j < unknown->degree; j++) {
            found |= marks[unknown->factors[j]];
            marks[unknown->factors[j]] |= sets;
        }
    }
    return found;
}

/* Keeps of the context what has a bearing on the rest, and puts that last. */
static void keep_relevant_context(System *system, bool *is_relevant)
{
    FactList all = system->facts;
    bool *is_kept = NEW_ARRAY(system->arena, bool, all.count);
    system->facts = (FactList){0};
    for (size_t round = 0, before = SIZE_MAX; before != system->facts.count; round++) {
        before = system->facts.count;
        for (size_t i = 0; i < all.count; i++) {
            const Formula *formula = all.items[i].formula;
            if (is_kept[i] || (round == 0 ? all.items[i].role == ROLE_CONTEXT
                                          : !visit_unknowns(system, formula, is_relevant, false)))
                continue;
            is_kept[i] = true;
            visit_unknowns(system, formula, is_relevant, true);
            LIST_PUSH(system->arena, &system->facts, all.items[i]);
        }
    }
}

/* The unknowns that the facts about the loop itself name. */
static bool *find_inner_unknowns(const System *system)
{
    bool *marks = NEW_ARRAY(system->arena, bool, system->unknowns.count);
    for (size_t i = 0; i < system->facts.count; i++)
        if (system->facts.items[i].role != ROLE_CONTEXT)
            visit_unknowns(system, system->facts.items[i].formula, marks, true);
    return marks;
}

static bool has_kind(const System *system, const bool *marks, UnknownKind kind)
{
    for (size_t i = 0; i < system->unknowns.count; i++)
        if (marks[i] && system->unknowns.items[i].kind == kind)
            return true;
    return false;
}

/* The lemmas on products need the signs of their factors, and are exact for a distance of 1. */
static void split_factors(Model *model, const bool *is_inner)
{
    System *system = &model->system;
    bool *is_split = NEW_ARRAY(system->arena, bool, system->unknowns.count);
    for (size_t i = 0; i < system->unknowns.count; i++) {
        const Unknown *product = &system->unknowns.items[i];
        for (size_t j = 0; j < product->degree && product->degree > 1 && is_inner[i]; j++) {
            size_t factor = product->factors[j];
            bool is_distance = factor == model->distances.items[0];
            if (is_split[factor] || !(is_distance || system->unknowns.items[factor].range.low < 0))
                continue;
            is_split[factor] = true;
            Sum sum = sum_offset(system, sum_of(system, factor), -is_distance);
            system_require(system, ROLE_MEETING, formula_any_sign(system, sum));
        }
    }
}

static void finish(Model *model)
{
    System *system = &model->system;
    bool *is_inner = find_inner_unknowns(system);
    model->is_linear = !has_kind(system, is_inner, UNKNOWN_PRODUCT);
    model->is_exact = model->is_linear && !has_kind(system, is_inner, UNKNOWN_OPAQUE);
    if (!model->is_linear)
        split_factors(model, is_inner);
    keep_relevant_context(system, is_inner);
}

static void add_iterations(Translator *translator, const SubscriptProblem *problem, Order order,
                           Limits limits, Model *model)
{
    System *system = &translator->system;
    const Op *loop = problem->loop;
    int64_t farthest = problem->horizon < limits.last_begun ? problem->horizon : limits.last_begun;
    Sum iteration = new_counter(translator, loop, (Interval){0, limits.last_begun});
    Sum distance = new_counter(translator, loop,
                               order == ORDER_SAME ? (Interval){0, 0} : (Interval){1, farthest});
    LIST_PUSH(system->arena, &model->distances, distance.items[0].unknown);
    if (order != ORDER_SAME)
        translator->distance = distance;
    enter_loop(translator, &translator->earlier, loop, iteration, limits);
    enter_loop(translator, &translator->later, loop,
               sum_add(system, iteration, translator->distance, 1), limits);

    int64_t enough =
        limits.last_begun < LONG_LOOP_ITERATION ? limits.last_begun : LONG_LOOP_ITERATION;
    model->is_long = has_iteration(translator, &translator->earlier, loop, sum_constant(enough));
}

static Model model_within(const SubscriptProblem *problem, Arena *arena, Order order,
                          const OpList *inner, Limits limits)
{
    Model model = {0};
    Translator translator = translator_for(problem, arena);
    System *system = &translator.system;
    bool swaps = order == ORDER_SECOND_EARLIER;
    translator.earlier.at = swaps ? problem->second : problem->first;
    translator.later.at = swaps ? problem->first : problem->second;

    add_iterations(&translator, problem, order, limits, &model);
    enter_op(&translator, &translator.earlier, translator.earlier.at);
    enter_op(&translator, &translator.later, translator.later.at);
    for (size_t i = 0; i < problem->meeting->subscripts.count; i++) {
        SubscriptPair pair = problem->meeting->subscripts.items[i];
        add_equation(&translator, swaps ? pair.second : pair.first,
                     swaps ? pair.first : pair.second);
    }
    for (size_t i = 0; i < inner->count; i++) {
        size_t distance = add_inner_distance(&translator, inner->items[i]);
        LIST_PUSH(arena, &model.distances, distance);
    }
    add_context(&translator);
    model.system = *system;
    finish(&model);
    return model;
}

Model model_meeting(const SubscriptProblem *problem, Arena *arena, Order order, const OpList *inner)
{
    Model model = model_within(problem, arena, order, inner, problem->limits);
    if (model.is_linear)
        return model;
    Limits limits = probe_limits(problem, arena);
    return limits.last_begun < problem->limits.last_begun
               ? model_within(problem, arena, order, inner, limits)
               : model;
}

Model model_iterations(const SubscriptProblem *problem, Arena *arena)
{
    Model model = {0};
    Translator translator = translator_for(problem, arena);
    translator.earlier.at = problem->loop;
    Sum iteration =
        new_counter(&translator, problem->loop, (Interval){0, problem->limits.last_begun});
    LIST_PUSH(arena, &model.distances, iteration.items[0].unknown);
    enter_loop(&translator, &translator.earlier, problem->loop, iteration, problem->limits);
    add_context(&translator);
    model.system = translator.system;
    finish(&model);
    return model;
}
