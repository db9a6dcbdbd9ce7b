/* Routines are never stored or returned, so they flow only from arguments to parameters. Each new
 * target of a parameter makes the calls through it pass their own routine arguments on. */
#include "analyses/pointers/closures.h"

enum { BASE_BUDGET = 20000, BUDGET_PER_ROUTINE = 64 };

typedef struct Formal Formal;

struct Formal {
    RoutineList targets;
    Map is_target;
    LIST(Formal *) receivers; /* the parameters that this one is passed for */
    LIST(const Op *) calls;   /* through it */
};

typedef struct {
    Formal *formal;
    Routine *target;
} Discovery;

typedef struct {
    Arena *arena;
    Map formals, targets;
    LIST(Discovery) pending;
    int64_t budget;
} Resolver;

static Formal *formal_of(Resolver *resolver, const Value *parameter)
{
    Formal *formal = map_get(&resolver->formals, parameter);
    if (!formal) {
        formal = NEW(resolver->arena, Formal);
        map_put(resolver->arena, &resolver->formals, parameter, formal);
        map_put(resolver->arena, &resolver->targets, parameter, &formal->targets);
    }
    return formal;
}

static void add_target(Resolver *resolver, Formal *formal, Routine *target)
{
    if (map_get(&formal->is_target, target))
        return;
    map_put(resolver->arena, &formal->is_target, target, target);
    LIST_PUSH(resolver->arena, &formal->targets, target);
    LIST_PUSH(resolver->arena, &resolver->pending, ((Discovery){formal, target}));
}

static void pass_routine(Resolver *resolver, const Value *argument, Formal *receiver)
{
    if (argument->kind == VALUE_ROUTINE) {
        add_target(resolver, receiver, argument->routine);
        return;
    }
    Formal *source = formal_of(resolver, argument);
    LIST_PUSH(resolver->arena, &source->receivers, receiver);
    for (size_t i = 0; i < source->targets.count && resolver->budget-- > 0; i++)
        add_target(resolver, receiver, source->targets.items[i]);
}

/* Returns whether the call fits the routine, which the verifier cannot know of an indirect one. */
static bool bind_call(Resolver *resolver, const Op *call, const Routine *callee)
{
    const ValueList *parameters = &callee->body->arguments;
    if (call->operands.count != 1 + parameters->count ||
        call->results.count != callee->results.count)
        return false;
    for (size_t i = 0; i < parameters->count; i++) {
        const Value *argument = op_operand(call, 1 + i), *parameter = parameters->items[i];
        if (argument->type != parameter->type ||
            (argument->type == TYPE_REFERENCE &&
             !shape_conforms(argument->shape, parameter->shape)))
            return false;
        if (argument->type == TYPE_ROUTINE)
            pass_routine(resolver, argument, formal_of(resolver, parameter));
    }
    return true;
}

static bool spread(Resolver *resolver, Discovery discovery)
{
    const Formal *formal = discovery.formal;
    resolver->budget -= (int64_t)(formal->receivers.count + formal->calls.count);
    for (size_t i = 0; i < formal->receivers.count; i++)
        add_target(resolver, formal->receivers.items[i], discovery.target);
    for (size_t i = 0; i < formal->calls.count; i++)
        if (!bind_call(resolver, formal->calls.items[i], discovery.target))
            return false;
    return resolver->budget > 0;
}

static void note_call(Resolver *resolver, const Op *call)
{
    if (call_callee(call)) {
        bind_call(resolver, call, call_callee(call));
    } else {
        Formal *formal = formal_of(resolver, op_operand(call, 0));
        LIST_PUSH(resolver->arena, &formal->calls, call);
    }
}

Map resolve_routine_parameters(Arena *arena, const Module *module)
{
    Resolver resolver = {
        .arena = arena,
        .budget = BASE_BUDGET + (BUDGET_PER_ROUTINE * (int64_t)module->routines.count),
    };
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op->opcode == OP_CALL)
                note_call(&resolver, op);
    while (resolver.pending.count)
        if (!spread(&resolver, LIST_POP(&resolver.pending)))
            return (Map){0};
    return resolver.targets;
}
