/* Inlining: a call becomes the body of its routine.
 *
 *     routine @twice(%x) { yield add %x, %x }
 *     %y = call @twice(%a)                         =>     %y = add %a, %a
 *
 * Legal when the callee is neither recursive nor exported, returns, has no `landing`, and none of
 * its nested routines is still needed. Its variables become the caller's, the scalars set to zero
 * at each call.
 *
 * Callees come first, so each is judged at its final size. The last call of a routine takes its
 * body; the others take a copy, from the caller's growth budget. What has come in is looked at
 * again, for it may now be in a loop, or call directly what was a parameter.
 */
#include "analyses/calls.h"
#include "analyses/effects.h"
#include "ir/clone.h"
#include "ir/fork.h"
#include "ir/reference.h"
#include "phase2/pass.h"
#include "phase2/rewrite.h"

enum { PARAMETER_COLD_SIZE, PARAMETER_SIZE, PARAMETER_HOT_SIZE, PARAMETER_CALLER_SIZE };

/* The bytes of variables that inlining may add to a frame. */
enum { FRAME_LIMIT = 1 << 20, RECURSIVE_FRAME_LIMIT = 256 };

/* A routine with more calls than this, such as one that reports errors, is seldom hot in all. */
enum { POPULAR_CALL_COUNT = 16 };

typedef struct {
    size_t call_count;    /* when it was first looked at */
    size_t size;          /* in ops, not counting those that make references or end regions */
    uint64_t added_bytes; /* by inlining */
    bool has_loop;
    bool is_pinned; /* by a `landing`, or by a `jump`, which marks code that rarely runs */
} Profile;

typedef struct {
    Op *op;
    const Op *loop; /* the innermost one around it, or NULL */
} Call;

typedef struct {
    PassContext *context;
    Map profiles;
    Routine *caller;
    LIST(Call) calls;
} Inliner;

static Profile *profile_of(Inliner *inliner, const Routine *routine)
{
    Profile *profile = map_get(&inliner->profiles, routine);
    if (profile)
        return profile;
    profile = NEW(inliner->context->scratch, Profile);
    map_put(inliner->context->scratch, &inliner->profiles, routine, profile);
    FOR_EACH_USE(use, routine->value)
        profile->call_count++;
    FOR_EACH_NESTED_OP(op, routine->body) {
        profile->size += !op_has(op, TRAIT_ADDRESS | TRAIT_TERMINATOR);
        profile->has_loop |= op_has(op, TRAIT_LOOP);
        profile->is_pinned |= op->opcode == OP_LANDING || op->opcode == OP_JUMP;
    }
    return profile;
}

/* No code is spent on a fallback, and none can go into a vector region. */
static void find_calls(Inliner *inliner, const Region *region, const Op *loop)
{
    FOR_EACH_OP(op, region) {
        if (op->opcode == OP_CALL && !op_is_fork(op))
            LIST_PUSH(inliner->context->scratch, &inliner->calls, ((Call){op, loop}));
        if (op->opcode == OP_VECTOR || (op->flags & LOOP_FALLBACK))
            continue;
        bool repeats = op_has(op, TRAIT_LOOP) && op_region(op, 0)->first->opcode != OP_LANDING;
        for (size_t i = 0; i < op->regions.count; i++)
            find_calls(inliner, op_region(op, i), repeats ? op : loop);
    }
}

static uint64_t frame_bytes(const Inliner *inliner, const Routine *routine)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < routine->variables.count; i++) {
        const Value *variable = routine->variables.items[i]->reference;
        if (variable->uses && variable->shape->kind != SHAPE_SCALAR)
            bytes += variable->shape->size[inliner->context->machine->layout];
    }
    return bytes;
}

static bool can_inline(Inliner *inliner, const Routine *callee)
{
    Analyses *analyses = inliner->context->analyses;
    if (routine_is_recursive(analyses, callee) || profile_of(inliner, callee)->is_pinned ||
        callee->is_exported || callee->body->last->opcode != OP_YIELD)
        return false;
    for (size_t i = 0; i < callee->children.count; i++)
        if (callee->children.items[i]->value->uses)
            return false;
    uint64_t limit =
        routine_is_recursive(analyses, inliner->caller) ? RECURSIVE_FRAME_LIMIT : FRAME_LIMIT;
    return profile_of(inliner, inliner->caller)->added_bytes + frame_bytes(inliner, callee) <=
           limit;
}

/* Whether the arguments tell the callee's loops something: which variable, routine or number. */
static bool has_known_argument(const Op *call)
{
    for (size_t i = 1; i < call->operands.count; i++) {
        const Value *argument = op_operand(call, i);
        if (argument->type == TYPE_REFERENCE)
            argument = reference_root(argument);
        if (argument->kind != VALUE_RESULT && argument->kind != VALUE_ARGUMENT)
            return true;
    }
    return false;
}

/* A call through a parameter is taken to do anything, so it tells nothing. */
static bool uses_files(Analyses *analyses, const Routine *routine)
{
    for (size_t i = 0; i < routine->body->arguments.count; i++)
        if (region_argument(routine->body, i)->type == TYPE_ROUTINE)
            return false;
    return (routine_effects(analyses, routine)->flags & EFFECT_INPUT_OUTPUT) != 0;
}

/* A `for` may get lanes or threads once a call is gone, but hardly if the callee searches or
 * allocates. */
static bool may_free_loop(Analyses *analyses, const Call *call, const Routine *callee)
{
    return call->loop && call->loop->opcode == OP_FOR &&
           !(routine_effects(analyses, callee)->flags & (EFFECT_MAY_NOT_END | EFFECT_HEAP));
}

/* A loop gains when a call in it goes, or when it learns about its parameters, and a short
 * recursion is like a loop. Little gains from a copy of input or output. Past a size, the C
 * compiler takes longer and keeps less in registers, so a large caller takes only small routines,
 * into its loops. */
static bool is_worth_inlining(Inliner *inliner, const Call *call, const Routine *callee)
{
    Analyses *analyses = inliner->context->analyses;
    const int64_t *limits = inliner->context->parameters;
    const Profile *profile = profile_of(inliner, callee);
    int64_t size = (int64_t)profile->size;
    int64_t caller_size = (int64_t)profile_of(inliner, inliner->caller)->size;
    if (caller_size + size > limits[PARAMETER_CALLER_SIZE])
        return size <= limits[PARAMETER_SIZE] && call->loop && !profile->has_loop;
    if (value_has_one_use(callee->value))
        return true;
    if (profile->call_count > POPULAR_CALL_COUNT && !may_free_loop(analyses, call, callee))
        return size <= limits[PARAMETER_COLD_SIZE];
    if (uses_files(analyses, callee))
        return size <= limits[call->loop ? PARAMETER_SIZE : PARAMETER_COLD_SIZE];
    if (call->loop || (profile->has_loop && has_known_argument(call->op)))
        return size <= limits[PARAMETER_HOT_SIZE];
    bool is_in_recursion = routine_is_recursive(analyses, inliner->caller) &&
                           caller_size <= limits[PARAMETER_HOT_SIZE];
    return size <= limits[is_in_recursion ? PARAMETER_SIZE : PARAMETER_COLD_SIZE];
}

/* Gives the caller a variable for each of the callee's. The iterations of the loops around the call
 * now share it; it loses its name there if an assertion would otherwise cover it. */
static void adopt_variables(Inliner *inliner, Builder *builder, Cloner *cloner, Routine *callee)
{
    for (size_t i = 0; i < callee->variables.count; i++) {
        Value *own = callee->variables.items[i]->reference;
        if (!own->uses)
            continue;
        const char *name = own->name;
        for (const Op *around = builder->region->owner; around; around = op_owner(around))
            name = around->flags & LOOP_ASSERTED ? NULL : name;
        Value *adopted =
            variable_create(builder->module, inliner->caller, name, own->shape)->reference;
        adopted->variable->annotations = own->variable->annotations;
        if (own->shape->kind == SHAPE_SCALAR)
            build_store(builder, adopted, constant_zero(builder->module, own->shape->type));
        if (cloner)
            cloner_substitute(cloner, own, adopted);
        else
            value_replace_uses(own, adopted);
    }
}

/* Fills a region with a copy of the callee's body, yield included. */
static void copy_body(Inliner *inliner, Builder *builder, const Op *call)
{
    Routine *callee = call_callee(call);
    Cloner cloner = {.arena = arena_create()};
    adopt_variables(inliner, builder, &cloner, callee);
    for (size_t i = 1; i < call->operands.count; i++)
        cloner_substitute(&cloner, region_argument(callee->body, i - 1), op_operand(call, i));
    FOR_EACH_OP(op, callee->body)
        clone_op(builder, &cloner, op);
    arena_destroy(cloner.arena);
}

static void take_body(Inliner *inliner, Builder *builder, const Op *call)
{
    Routine *callee = call_callee(call);
    adopt_variables(inliner, builder, NULL, callee);
    for (size_t i = 1; i < call->operands.count; i++)
        value_replace_uses(region_argument(callee->body, i - 1), op_operand(call, i));
    FOR_EACH_OP_SAFELY(op, callee->body) {
        op_detach(op);
        op_insert(op, builder->region, NULL);
    }
}

/* Code without a source of its own takes the place of this call. */
static void bring_body(Inliner *inliner, Builder *builder, const Op *call, bool is_last)
{
    bool lacks_source = routine_lacks_source(call_callee(call));
    (is_last ? take_body : copy_body)(inliner, builder, call);
    if (lacks_source)
        FOR_EACH_NESTED_OP(op, builder->region)
            op->location = call->location;
}

static bool inline_call(Inliner *inliner, Call call)
{
    Routine *callee = call_callee(call.op);
    if (!callee || !can_inline(inliner, callee) || !is_worth_inlining(inliner, &call, callee))
        return false;
    bool is_last = value_has_one_use(callee->value);
    if (!may_transform(inliner->context, call.op) ||
        (!is_last && !spend_growth(inliner->caller, region_size(callee->body))))
        return false;

    Profile *profile = profile_of(inliner, inliner->caller);
    profile->size += profile_of(inliner, callee)->size;
    profile->has_loop |= profile_of(inliner, callee)->has_loop;
    profile->added_bytes += frame_bytes(inliner, callee);

    /* Each call had its own locals, which the iterations now share. */
    for (Op *loop = op_enclosing_loop(call.op); loop; loop = op_enclosing_loop(loop))
        loop->flags &= ~(unsigned)LOOP_INDEPENDENT;

    Builder builder = builder_before(call.op);
    Op *block = build_block(&builder);
    builder = builder_at_end(op_region(block, 0), call.op->location);
    bring_body(inliner, &builder, call.op, is_last);
    find_calls(inliner, builder.region, call.loop);
    for (size_t i = 0; i < call.op->results.count; i++)
        value_replace_uses(op_result(call.op, i), op_operand(builder.region->last, i));
    op_erase(call.op);
    dissolve_block(block);
    return true;
}

/* Calls in loops come first, for they have the better claim to the room in the caller. The list
 * grows by the calls that come in. */
static bool inline_into(Inliner *inliner, Routine *caller)
{
    inliner->context->routine = inliner->caller = caller;
    inliner->calls.count = 0;
    find_calls(inliner, caller->body, NULL);
    bool changed = false;
    for (size_t i = 0; i < inliner->calls.count; i++)
        if (inliner->calls.items[i].loop)
            changed |= inline_call(inliner, inliner->calls.items[i]);
    size_t seen = inliner->calls.count;
    for (size_t i = 0; i < inliner->calls.count; i++)
        if (i >= seen || !inliner->calls.items[i].loop)
            changed |= inline_call(inliner, inliner->calls.items[i]);
    return changed;
}

static bool run_inline(PassContext *context)
{
    bool changed = module_remove_unused(context->module);
    analyses_forget(context->analyses);

    /* The summaries are made now, while every routine still has its body. */
    routine_effects(context->analyses, context->module->main);
    Inliner inliner = {.context = context};
    const CallGraph *graph = call_graph(context->analyses);
    for (size_t i = 0; i < graph->groups.count; i++) {
        const RoutineList *routines = &graph->groups.items[i]->routines;
        for (size_t j = 0; j < routines->count; j++)
            changed |= inline_into(&inliner, routines->items[j]);
    }
    context->routine = NULL;
    return module_remove_unused(context->module) || changed;
}

const Pass inline_pass = {
    .name = "inline",
    .summary = "replaces calls of small routines, and of those called once, by their bodies",
    .run = run_inline,
    .minds_claims = true,
    .parameters =
        {[PARAMETER_COLD_SIZE] = {"cold-size", "the most ops of a routine that is inlined anywhere",
                                  12, 0, 100000},
         [PARAMETER_SIZE] = {"size", "the same in any loop, or in a short recursion", 40, 0,
                             100000},
         [PARAMETER_HOT_SIZE] =
             {"hot-size",
              "the same in a loop, or for loops with known arguments, without input or output", 250,
              0, 100000},
         [PARAMETER_CALLER_SIZE] =
             {"caller-size", "the ops after which a caller takes only small routines, in loops",
              1500, 0, 1000000}},
};
