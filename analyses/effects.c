/* Each routine has a summary: the roots that it reads and writes, less its own variables. Summaries
 * are computed callees first, and to a fixed point within a recursive group. */
#include "analyses/effects.h"

#include "analyses/alias.h"
#include "analyses/calls.h"
#include "analyses/escapes.h"
#include "ir/reference.h"

/* A summary with more roots says "anything", which keeps the analysis linear. */
enum { SUMMARY_LIMIT = 128 };

typedef struct Summaries {
    Map of_routine;
    bool any_jump;
} Summaries;

typedef struct {
    const Summaries *summaries;
    Arena *arena;
    Effects *effects;
    const Routine *summarized; /* NULL when collecting for one op */
} Collector;

static void add_place(Collector *collector, PlaceSet *places, Value *reference)
{
    const void *key = reference;
    if (collector->summarized) {
        reference = reference_root(reference);
        if (reference->kind == VALUE_VARIABLE &&
            reference->variable->owner == collector->summarized)
            return;
        key = reference->kind == VALUE_RESULT ? (const void *)reference->shape : reference;
        if (places->references.count >= SUMMARY_LIMIT)
            places->anything = true;
        if (places->anything && parameter_routine(reference) != collector->summarized)
            return;
    }
    if (!map_get(&places->listed, key)) {
        map_put(collector->arena, &places->listed, key, reference);
        LIST_PUSH(collector->arena, &places->references, reference);
    }
}

static void add_callee_places(Collector *collector, PlaceSet *places, const PlaceSet *summary,
                              const Op *call)
{
    places->anything |= summary->anything;
    for (size_t i = 0; i < summary->references.count; i++) {
        Value *root = summary->references.items[i];
        bool is_parameter = parameter_routine(root) == call_callee(call);
        add_place(collector, places, is_parameter ? op_operand(call, 1 + root->position) : root);
    }
}

static void add_unknown_call(Collector *collector, const Op *call)
{
    Effects *effects = collector->effects;
    effects->flags |= EFFECT_INPUT_OUTPUT | EFFECT_MAY_FAIL | EFFECT_MAY_NOT_END | EFFECT_HEAP;
    if (collector->summaries->any_jump)
        effects->flags |= EFFECT_MAY_JUMP;
    effects->reads.anything = effects->writes.anything = true;
    for (size_t i = 1; i < call->operands.count; i++) {
        if (op_operand(call, i)->type == TYPE_REFERENCE) {
            add_place(collector, &effects->reads, op_operand(call, i));
            add_place(collector, &effects->writes, op_operand(call, i));
        }
    }
}

static void add_call(Collector *collector, const Op *call)
{
    const Effects *summary = map_get(&collector->summaries->of_routine, call_callee(call));
    if (!summary) {
        add_unknown_call(collector, call);
        return;
    }
    collector->effects->flags |= summary->flags;
    add_callee_places(collector, &collector->effects->reads, &summary->reads, call);
    add_callee_places(collector, &collector->effects->writes, &summary->writes, call);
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

/* Releasing a block counts as writing it, so no access to it moves past the release. The reference
 * that says so belongs to no routine, and makes no use of the pointer. */
static Value *any_heap_block(Arena *arena, const Shape *shape)
{
    Op *deref = NEW(arena, Op);
    *deref = (Op){.opcode = OP_DEREF, .attribute.shape = shape};
    Value *block = NEW(arena, Value);
    *block = (Value){.kind = VALUE_RESULT, .type = TYPE_REFERENCE, .shape = shape, .op = deref};
    LIST_PUSH(arena, &deref->results, block);
    return block;
}

static unsigned own_flags(Opcode opcode)
{
    switch (opcode) {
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
    default:
        return 0;
    }
}

/* Adds what the op does by itself, without the ops in its regions. */
static void add_op(Collector *collector, const Op *op)
{
    Effects *effects = collector->effects;
    effects->flags |= own_flags(op->opcode);
    if (op->opcode == OP_LOAD || op->opcode == OP_COPY)
        add_place(collector, &effects->reads, op_operand(op, op->operands.count - 1));
    if (op->opcode == OP_STORE || op->opcode == OP_COPY || op->opcode == OP_CLEAR)
        add_place(collector, &effects->writes, op_operand(op, 0));
    if (op->opcode == OP_RELEASE)
        add_place(collector, &effects->writes,
                  any_heap_block(collector->arena, op->attribute.shape));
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

static bool extend_summary(Arena *arena, const Summaries *summaries, const Routine *routine)
{
    Collector collector = {summaries, arena, map_get(&summaries->of_routine, routine), routine};
    size_t before = extent(collector.effects);
    FOR_EACH_NESTED_OP(op, routine->body)
        add_op(&collector, op);
    return extent(collector.effects) != before;
}

static void summarize_group(Arena *arena, Summaries *summaries, const CallGroup *group)
{
    for (size_t i = 0; i < group->routines.count; i++) {
        Effects *effects = NEW(arena, Effects);
        effects->flags = group->recursive ? EFFECT_MAY_NOT_END | EFFECT_MAY_FAIL : 0;
        map_put(arena, &summaries->of_routine, group->routines.items[i], effects);
    }
    bool changed;
    do {
        changed = false;
        for (size_t i = 0; i < group->routines.count; i++)
            changed |= extend_summary(arena, summaries, group->routines.items[i]);
    } while (changed && group->recursive);
}

static bool has_jump(const Module *module)
{
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op->opcode == OP_JUMP)
                return true;
    return false;
}

static const Summaries *summaries(Analyses *analyses)
{
    if (!analyses->summaries) {
        analyses->summaries = NEW(analyses->arena, Summaries);
        analyses->summaries->any_jump = has_jump(analyses->module);
        const CallGraph *calls = call_graph(analyses);
        for (size_t i = 0; i < calls->groups.count; i++)
            summarize_group(analyses->arena, analyses->summaries, calls->groups.items[i]);
    }
    return analyses->summaries;
}

Effects op_effects(Analyses *analyses, Arena *arena, const Op *op)
{
    Effects effects = {0};
    Collector collector = {summaries(analyses), arena, &effects, NULL};
    add_op(&collector, op);
    for (size_t i = 0; i < op->regions.count; i++)
        FOR_EACH_NESTED_OP(inner, op_region(op, i))
            add_op(&collector, inner);
    return effects;
}

const Effects *routine_effects(Analyses *analyses, const Routine *routine)
{
    return map_get(&summaries(analyses)->of_routine, routine);
}

bool places_may_overlap(Analyses *analyses, const PlaceSet *places, const Value *reference)
{
    const Value *root = reference_root(reference);
    if (places->anything &&
        (root->kind != VALUE_VARIABLE || variable_is_shared(analyses, root->variable)))
        return true;
    for (size_t i = 0; i < places->references.count; i++)
        if (may_overlap(analyses, places->references.items[i], reference))
            return true;
    return false;
}
