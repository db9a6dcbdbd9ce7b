/* Each routine has a summary: the roots that it reads and writes, less its own variables. Summaries
 * are computed callees first, and to a fixed point within a recursive group. */
#include "analyses/effects.h"

#include "analyses/alias.h"
#include "analyses/calls.h"
#include "analyses/escapes.h"
#include "analyses/pointers/points_to.h"
#include "ir/reference.h"

/* A summary with more roots says "anything", which keeps the analysis linear. */
enum { SUMMARY_LIMIT = 128 };

typedef struct Summaries {
    Map of_routine;
    Dictionary blocks; /* the stand-in for each shape and family of heap blocks */
    unsigned unknown_flags;
} Summaries;

typedef struct {
    Analyses *analyses;
    Arena *arena;
    Effects *effects;
    const Routine *summarized; /* NULL when collecting for one op */
} Collector;

static Value *loose_result(Arena *arena, Opcode opcode, Type type, const Shape *shape)
{
    Op *op = NEW(arena, Op);
    *op = (Op){.opcode = opcode, .attribute.shape = shape};
    Value *result = NEW(arena, Value);
    *result = (Value){.kind = VALUE_RESULT, .type = type, .op = op};
    LIST_PUSH(arena, &op->results, result);
    return result;
}

/* A reference to any block that the pointer may point to, in any activation. It belongs to no
 * routine and makes no use of the pointer, so it outlasts whatever a pass does to that. */
static Value *any_block(Analyses *analyses, const Value *pointer, const Shape *shape)
{
    PointsTo *facts = analyses->precise.alias ? points_to(analyses) : NULL;
    Storage *family = facts ? known_family(facts, pointer_storage(facts, pointer)) : NULL;
    const void *key[] = {shape, family};
    Value *block = dictionary_get(&analyses->summaries->blocks, (const void *)key, sizeof key);
    if (block)
        return block;

    Arena *arena = analyses->arena;
    Use *operand = NEW(arena, Use);
    block = loose_result(arena, OP_DEREF, TYPE_REFERENCE, shape);
    block->shape = shape;
    *operand = (Use){loose_result(arena, OP_ALLOCATE, TYPE_POINTER, shape), .user = block->op};
    operand->value->name = "(a pointer)";
    LIST_PUSH(arena, &block->op->operands, operand);
    if (family)
        adopt_pointer(facts, operand->value, family);
    dictionary_put(arena, &analyses->summaries->blocks, (const void *)key, sizeof key, block);
    return block;
}

/* What a summary says for the reference; NULL if its callers need not know. */
static Value *summary_root(const Collector *collector, const Value *reference)
{
    Value *root = reference_root(reference);
    if (root->kind == VALUE_RESULT)
        return any_block(collector->analyses, op_operand(root->op, 0), root->shape);
    bool is_private = root->kind == VALUE_VARIABLE &&
                      (root->variable->owner == collector->summarized || root->variable->contents);
    return is_private ? NULL : root;
}

static void add_place(Collector *collector, PlaceSet *places, Value *reference)
{
    if (collector->summarized)
        reference = summary_root(collector, reference);
    if (!reference || map_get(&places->listed, reference))
        return;
    if (collector->summarized && parameter_routine(reference) != collector->summarized) {
        places->anything |= places->references.count >= SUMMARY_LIMIT;
        if (places->anything)
            return;
    }
    map_put(collector->arena, &places->listed, reference, reference);
    LIST_PUSH(collector->arena, &places->references, reference);
}

static bool belongs_to_activation(const Value *root)
{
    return parameter_routine(root) || (root->kind == VALUE_VARIABLE && root->variable->owner);
}

/* A routine that was passed may belong to any activation of those that enclose it, so nothing
 * names what it touches there. */
static void add_callee_places(Collector *collector, PlaceSet *places, const PlaceSet *summary,
                              const Op *call, const Routine *callee)
{
    places->anything |= summary->anything;
    for (size_t i = 0; i < summary->references.count; i++) {
        Value *root = summary->references.items[i];
        if (parameter_routine(root) == callee)
            add_place(collector, places, op_operand(call, 1 + root->position));
        else if (!call_callee(call) && belongs_to_activation(root))
            places->anything = true;
        else
            add_place(collector, places, root);
    }
}

static void add_unknown_routine(Collector *collector)
{
    Effects *effects = collector->effects;
    effects->flags |= collector->analyses->summaries->unknown_flags;
    effects->reads.anything = effects->writes.anything = true;
}

static void add_unknown_use(Collector *collector, Value *argument)
{
    if (argument->type == TYPE_REFERENCE) {
        add_place(collector, &collector->effects->reads, argument);
        add_place(collector, &collector->effects->writes, argument);
    }
}

static void add_call(Collector *collector, const Op *call)
{
    Effects *effects = collector->effects;
    Routines targets = call_targets(collector->analyses, call);
    bool is_known = targets.count > 0;
    for (size_t i = 0; is_known && i < targets.count; i++) {
        const Routine *callee = targets.items[i];
        const Effects *summary = map_get(&collector->analyses->summaries->of_routine, callee);
        is_known = summary != NULL;
        if (is_known) {
            effects->flags |= summary->flags;
            add_callee_places(collector, &effects->reads, &summary->reads, call, callee);
            add_callee_places(collector, &effects->writes, &summary->writes, call, callee);
        }
    }
    if (is_known)
        return;
    add_unknown_routine(collector);
    for (size_t i = 1; i < call->operands.count; i++)
        add_unknown_use(collector, op_operand(call, i));
}

static void add_service(Collector *collector, const Op *op)
{
    Effects *effects = collector->effects;
    const ServiceInfo *service = &service_table[op->attribute.service];
    if (service->traits & SERVICE_INPUT_OUTPUT)
        effects->flags |= EFFECT_INPUT_OUTPUT;
    if (service->traits & SERVICE_MAY_FAIL)
        effects->flags |= EFFECT_MAY_FAIL;
    for (size_t i = 0; i < op->operands.count; i++) {
        if (op_operand(op, i)->type == TYPE_REFERENCE)
            add_place(collector, &effects->reads, op_operand(op, i));
        if (service->parameters[i] == PARAMETER_SPAN_WRITTEN)
            add_place(collector, &effects->writes, op_operand(op, i));
    }
}

static unsigned own_flags(const Op *op)
{
    switch (op->opcode) {
    case OP_CHECK:
    case OP_CHECK_RANGE:
        return EFFECT_MAY_FAIL;
    case OP_ALLOCATE:
    case OP_RELEASE:
        return EFFECT_HEAP | EFFECT_MAY_FAIL;
    case OP_JUMP:
        return EFFECT_MAY_JUMP;
    case OP_WHILE:
        return EFFECT_MAY_NOT_END;
    case OP_SERVICE:
        return op->attribute.service == SERVICE_HALT ? EFFECT_MAY_HALT : 0;
    default:
        return 0;
    }
}

/* Adds what the op does by itself, without the ops in its regions. Releasing a block counts as
 * writing it, so no access to it moves past the release. */
static void add_op(Collector *collector, const Op *op)
{
    Effects *effects = collector->effects;
    effects->flags |= own_flags(op);
    if (op->opcode == OP_LOAD || op->opcode == OP_COPY)
        add_place(collector, &effects->reads, op_operand(op, op->operands.count - 1));
    if (op_assigns(op))
        add_place(collector, &effects->writes, op_operand(op, 0));
    if (op->opcode == OP_RELEASE)
        add_place(collector, &effects->writes,
                  any_block(collector->analyses, op_operand(op, 0), op->attribute.shape));
    if (op->opcode == OP_CALL)
        add_call(collector, op);
    if (op->opcode == OP_SERVICE)
        add_service(collector, op);
}

/* A number that grows whenever the effects do. */
static size_t extent(const Effects *effects)
{
    return effects->flags + effects->reads.references.count + effects->writes.references.count +
           effects->reads.anything + effects->writes.anything;
}

/* "Anything" includes what nested routines do to the parameters, and a caller must hear of that:
 * its arguments may be variables that nothing else can reach. */
static void add_shared_parameters(Collector *collector, PlaceSet *places)
{
    const ValueList *parameters = &collector->summarized->body->arguments;
    for (size_t i = 0; places->anything && i < parameters->count; i++)
        if (parameters->items[i]->type == TYPE_REFERENCE &&
            parameter_is_shared(collector->analyses, parameters->items[i]))
            add_place(collector, places, parameters->items[i]);
}

static bool extend_summary(Analyses *analyses, const Routine *routine)
{
    Effects *effects = map_get(&analyses->summaries->of_routine, routine);
    Collector collector = {analyses, analyses->arena, effects, routine};
    size_t before = extent(effects);
    FOR_EACH_NESTED_OP(op, routine->body)
        add_op(&collector, op);
    add_shared_parameters(&collector, &effects->reads);
    add_shared_parameters(&collector, &effects->writes);
    return extent(effects) != before;
}

/* A routine is summarized again whenever one that it calls in its own group has grown. */
static void summarize_group(Analyses *analyses, const CallGroup *group)
{
    Arena *arena = analyses->arena;
    RoutineList queue = {0};
    Map is_queued = {0};
    for (size_t i = 0; i < group->routines.count; i++) {
        Routine *routine = group->routines.items[i];
        Effects *effects = NEW(arena, Effects);
        effects->flags = group->recursive ? EFFECT_MAY_NOT_END | EFFECT_MAY_FAIL : 0;
        map_put(arena, &analyses->summaries->of_routine, routine, effects);
        map_put(arena, &is_queued, routine, routine);
        LIST_PUSH(arena, &queue, routine);
    }
    for (size_t next = 0; next < queue.count; next++) {
        const Routine *routine = queue.items[next];
        map_put(arena, &is_queued, routine, NULL);
        if (!extend_summary(analyses, routine))
            continue;
        Routines callers = routine_callers(analyses, routine);
        for (size_t i = 0; i < callers.count; i++) {
            Routine *caller = callers.items[i];
            if (map_get(&call_graph(analyses)->group_of_routine, caller) == group &&
                !map_get(&is_queued, caller)) {
                map_put(arena, &is_queued, caller, caller);
                LIST_PUSH(arena, &queue, caller);
            }
        }
    }
}

/* An unknown callee may jump or halt only if some routine does. */
static unsigned unknown_callee_flags(const Module *module)
{
    unsigned flags = EFFECT_INPUT_OUTPUT | EFFECT_MAY_FAIL | EFFECT_MAY_NOT_END | EFFECT_HEAP;
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            flags |= own_flags(op);
    return flags;
}

static void find_summaries(Analyses *analyses)
{
    if (analyses->summaries)
        return;
    analyses->summaries = NEW(analyses->arena, Summaries);
    analyses->summaries->unknown_flags = unknown_callee_flags(analyses->module);
    const CallGraph *calls = call_graph(analyses);
    for (size_t i = 0; i < calls->groups.count; i++)
        summarize_group(analyses, calls->groups.items[i]);
}

Effects op_effects(Analyses *analyses, Arena *arena, const Op *op)
{
    Effects effects = {0};
    find_summaries(analyses);
    Collector collector = {analyses, arena, &effects, NULL};
    add_op(&collector, op);
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_NESTED_OP(inner, op_region(op, i))
            add_op(&collector, inner);
    return effects;
}

const Effects *routine_effects(Analyses *analyses, const Routine *routine)
{
    find_summaries(analyses);
    const Effects *summary = map_get(&analyses->summaries->of_routine, routine);
    if (summary)
        return summary;

    Effects *unknown = NEW(analyses->arena, Effects);
    Collector collector = {analyses, analyses->arena, unknown, routine};
    add_unknown_routine(&collector);
    for (size_t i = 0; i < routine->body->arguments.count; i++)
        add_unknown_use(&collector, region_argument(routine->body, i));
    return unknown;
}

bool unknown_callee_reaches(Analyses *analyses, const Value *reference)
{
    const Value *root = reference_root(reference);
    return root->kind != VALUE_VARIABLE || variable_is_shared(analyses, root->variable);
}

bool places_may_overlap(Analyses *analyses, const PlaceSet *places, const Value *reference)
{
    if (places->anything && unknown_callee_reaches(analyses, reference))
        return true;
    for (size_t i = 0; i < places->references.count; i++)
        if (may_overlap(analyses, places->references.items[i], reference))
            return true;
    return false;
}
