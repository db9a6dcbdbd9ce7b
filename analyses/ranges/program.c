/* Ranges that hold throughout the program: of a parameter over all calls, of a routine's result,
 * and of a variable over all stores. Each is worked out when it is first needed, and then kept.
 *
 * While one is being worked out, it stands for any value. If that was consulted, as for a recursion
 * or for `seed := f(seed)`, it is then improved by induction. Nothing new is kept during the
 * induction, since it would rest on a guess.
 */
#include "analyses/calls.h"
#include "analyses/ranges/question.h"
#include "ir/fork.h"

/* How many ranges may wait for each other. */
enum { NESTING_LIMIT = 16 };

typedef struct ProgramRanges {
    Map entries;
    size_t nesting;
    bool is_guessing;
} ProgramRanges;

typedef struct {
    const Value *value;
    const Op *at;
} Assignment;

typedef struct {
    Analyses *analyses;
    Interval start; /* what it holds before any assignment */
    LIST(Assignment) assignments;
    Interval range;
    bool consulted;
} Entry;

static void add_assignment(Entry *entry, const Op *at, size_t position)
{
    LIST_PUSH(entry->analyses->arena, &entry->assignments,
              ((Assignment){op_operand(at, position), at}));
}

static Interval assigned_range(void *state, Interval assumed)
{
    Entry *entry = state;
    entry->range = assumed;
    Interval range = entry->start;
    for (size_t i = 0; i < entry->assignments.count; i++) {
        Assignment one = entry->assignments.items[i];
        if (interval_within(interval_of_type(one.value->type), range))
            break;
        range = interval_join(range, range_at(entry->analyses, one.value, one.at, op_mask(one.at)));
    }
    return range;
}

static void settle(ProgramRanges *ranges, Entry *entry)
{
    Interval whole = entry->range;
    ranges->nesting++;
    Interval range = assigned_range(entry, whole);
    if (entry->consulted) {
        ranges->is_guessing = true;
        Interval start = assigned_range(entry, EMPTY_INTERVAL);
        range = interval_fixed_point(start, range, assigned_range, entry);
        ranges->is_guessing = false;
    }
    ranges->nesting--;
    entry->range = interval_is_empty(range) ? whole : range;
}

/* Lists all that is assigned to the subject, or returns false if that is not known. */
typedef bool Lister(Entry *entry, const Value *subject);

static Interval kept_range(Analyses *analyses, const void *key, Type type, Lister *list,
                           const Value *subject)
{
    if (!analyses->ranges)
        analyses->ranges = NEW(analyses->arena, ProgramRanges);
    ProgramRanges *ranges = analyses->ranges;
    Entry *entry = map_get(&ranges->entries, key);
    if (entry) {
        entry->consulted = true;
        return entry->range;
    }
    if (ranges->is_guessing || ranges->nesting == NESTING_LIMIT)
        return interval_of_type(type);

    entry = NEW(analyses->arena, Entry);
    *entry = (Entry){analyses, EMPTY_INTERVAL, .range = interval_of_type(type)};
    map_put(analyses->arena, &ranges->entries, key, entry);
    if (list(entry, subject))
        settle(ranges, entry);
    return entry->range;
}

static bool list_arguments(Entry *entry, const Value *parameter)
{
    const Routine *routine = parameter_routine(parameter);
    if (routine_is_passed(routine))
        return false;
    size_t position = 1 + parameter->position;
    FOR_EACH_USE(use, routine->value) {
        add_assignment(entry, use->user, position);

        /* A piece begins and ends anywhere from the first unit to the last. */
        if (op_is_fork(use->user) && position <= FORK_LAST)
            add_assignment(entry, use->user, position == FORK_FIRST ? FORK_LAST : FORK_FIRST);
    }
    return true;
}

static bool list_results(Entry *entry, const Value *result)
{
    const Op *end = call_callee(result->op)->body->last;
    if (!end || end->opcode != OP_YIELD)
        return false;
    add_assignment(entry, end, result->position);
    return true;
}

static bool list_stores(Entry *entry, const Value *reference)
{
    FOR_EACH_USE(use, reference) {
        const Op *user = use->user;
        if (user->opcode == OP_STORE)
            add_assignment(entry, user, 1);
        else if (user->opcode == OP_ELEMENT
                     ? !list_stores(entry, op_result(user, 0))
                     : user->opcode != OP_LOAD && user->opcode != OP_DISJOINT)
            return false;
    }
    return true;
}

static bool list_contents(Entry *entry, const Value *reference)
{
    const Variable *variable = reference->variable;
    if (variable->contents) {
        for (int64_t i = 0; i < reference->shape->high; i++) {
            int64_t byte = wrap_integer(TYPE_I8, variable->contents[i]);
            entry->start = interval_join(entry->start, (Interval){byte, byte});
        }
        return true;
    }
    entry->start = (Interval){0, 0};
    bool starts_at_zero = !variable->owner || reference->shape->kind == SHAPE_SCALAR;
    return starts_at_zero && list_stores(entry, reference);
}

Interval variable_range(Analyses *analyses, const Variable *variable, Type type)
{
    if (!analyses->precise.range)
        return interval_of_type(type);
    return kept_range(analyses, variable, type, list_contents, variable->reference);
}

Interval program_range(Analyses *analyses, const Value *value)
{
    if (parameter_routine(value))
        return kept_range(analyses, value, value->type, list_arguments, value);
    if (value_made_by(value, OP_CALL) && call_callee(value->op))
        return kept_range(analyses, &call_callee(value->op)->results.items[value->position],
                          value->type, list_results, value);

    if (value_made_by(value, OP_LOAD) && !value->op->mask) {
        const Value *place = op_operand(value->op, 0);
        while (value_made_by(place, OP_ELEMENT))
            place = op_operand(place->op, 0);
        if (place->kind == VALUE_VARIABLE)
            return variable_range(analyses, place->variable, value->type);
    }
    return interval_of_type(value->type);
}
