#include "phase2/partition/growth.h"

#include "analyses/calls.h"
#include "analyses/range.h"
#include "ir/loop.h"
#include "phase2/nest/bounds.h"

enum {
    /* Blocks grow by at least this part, so each element moves only so many times on average. */
    LEAST_STEP = 32,
    FULL_MARGIN = 4, /* a loop that ends no further from an array's end uses all of it */
};

static const Axis *block_axis(const Family *family)
{
    const Layout *layout = &family->layout;
    return layout->rank == 1 && !layout->axes[0].is_cyclic ? layout->axes : NULL;
}

static int64_t declared_high(const Family *family)
{
    return dimension_of(family->shape, block_axis(family)->dimension)->high;
}

static const Value *dealt_subscript(const Touch *touch)
{
    return touch_subscript(touch, block_axis(touch->family)->dimension);
}

/* How many positions the blocks of all cells hold. */
static Value *build_covered(Builder *builder, const Axis *axis)
{
    return build_with_integer(builder, OP_MUL, build_block_length(builder, axis), axis->cells);
}

/* ---- The choice ---- */

/* All arrays with blocks of one size grow together, so that they stay aligned. */
static bool shares_blocks(const Family *family, const Axis *axis)
{
    return block_axis(family) && axes_agree(block_axis(family), axis);
}

/* Those of the earlier activations would be out of reach. */
static bool has_recursive_owner(Analyses *analyses, const Family *family)
{
    for (size_t i = 0; i < family->members.count; i++) {
        const Value *member = family->members.items[i];
        const Routine *owner = member->kind == VALUE_VARIABLE ? member->variable->owner : NULL;
        if (owner && routine_is_recursive(analyses, owner))
            return true;
    }
    return false;
}

static bool may_end_early(Analyses *analyses, const Touch *touch)
{
    int64_t offset;
    const Op *loop = walking_loop(dealt_subscript(touch), &offset);
    if (!loop)
        return false;
    Interval high = value_range(analyses, loop_end(loop, true), loop);
    return high.low + offset + FULL_MARGIN < declared_high(touch->family);
}

static bool should_grow(const Patterns *patterns, const Axis *axis)
{
    Analyses *analyses = patterns->context->analyses;
    const Families *families = &patterns->families;
    for (size_t i = 0; i < families->candidate_count; i++)
        if (shares_blocks(families->all.items[i], axis) &&
            has_recursive_owner(analyses, families->all.items[i]))
            return false;
    for (size_t i = 0; i < patterns->touches.count; i++)
        if (shares_blocks(patterns->touches.items[i]->family, axis) &&
            may_end_early(analyses, patterns->touches.items[i]))
            return true;
    return false;
}

void choose_growing_blocks(const Patterns *patterns)
{
    Module *module = patterns->context->module;
    const Families *families = &patterns->families;
    for (size_t i = 0; i < families->candidate_count; i++) {
        const Axis *axis = block_axis(families->all.items[i]);
        if (!axis || axis->length || !should_grow(patterns, axis))
            continue;
        Value *length =
            variable_create(module, NULL, "block", shape_scalar(&module->shapes, TYPE_I32))
                ->reference;
        for (size_t j = i; j < families->candidate_count; j++)
            if (shares_blocks(families->all.items[j], axis))
                families->all.items[j]->layout.axes[0].length = length;
    }
}

/* ---- The routine that makes blocks longer ---- */

typedef struct {
    Rewriter *rewriter;
    const Axis *axis;
    LIST(const Family *) families;
    int64_t widest_halo;
    Routine *routine; /* takes the position that the blocks must reach */
} Growth;

/* A local array has no defined contents at first, so it may as well outlive its routine. */
static void make_global(Module *module, Variable *variable)
{
    VariableList *locals = &variable->owner->variables;
    size_t kept = 0;
    for (size_t i = 0; i < locals->count; i++)
        if (locals->items[i] != variable)
            locals->items[kept++] = locals->items[i];
    locals->count = kept;
    variable->owner = NULL;
    LIST_PUSH(module->arena, &module->globals, variable);
}

static void add_family(Growth *growth, const Family *family)
{
    const PassContext *context = growth->rewriter->context;
    LIST_PUSH(context->scratch, &growth->families, family);
    if (growth->widest_halo < family->halo.below[0])
        growth->widest_halo = family->halo.below[0];
    if (growth->widest_halo < family->halo.above[0])
        growth->widest_halo = family->halo.above[0];
    for (size_t i = 0; i < family->members.count; i++) {
        const Value *member = family->members.items[i];
        if (member->kind == VALUE_VARIABLE && member->variable->owner)
            make_global(context->module, member->variable);
    }
}

typedef enum { SLICE_PACK, SLICE_UNPACK, SLICE_CLEAR } SliceAction;

/* On the local indices of the dealt dimension. A cleared slice takes the upper halo with it. */
static void treat_slice(Builder builder, SliceAction action, const Family *family, Value *array,
                        Bounds locals)
{
    Value *index;
    if (block_axis(family)->dimension == 1) {
        builder = enter_for(&builder, reference_bounds(builder.module, array, 0), &index);
        array = build_element(&builder, array, index);
    }
    if (action != SLICE_CLEAR) {
        move_span(&builder, action == SLICE_PACK ? SERVICE_PACK : SERVICE_UNPACK, array, locals);
        return;
    }
    locals.high = build_with_integer(&builder, OP_ADD, locals.high, family->halo.above[0]);
    builder = enter_for(&builder, locals, &index);
    build_clear(&builder, build_element(&builder, array, index));
}

static void treat_slices(const Growth *growth, const Builder *builder, SliceAction action,
                         Bounds locals)
{
    for (size_t i = 0; i < growth->families.count; i++) {
        const Family *family = growth->families.items[i];
        for (size_t j = 0; j < family->members.count; j++)
            if (family->members.items[j]->kind == VALUE_VARIABLE)
                treat_slice(*builder, action, family, family->members.items[j], locals);
    }
}

/* Returns the inside of a loop over the cells whose block of the length `theirs` meets this cell's
 * of the length `own`, with the local indices at which they do. */
static Builder enter_partners(const Growth *growth, Builder *builder, Value *own, Value *theirs,
                              Value **cell, Bounds *locals)
{
    Value *start = build_binary(builder, OP_MUL, own_cell(growth->rewriter, builder), own);
    Builder each = enter_for_cells(builder, cell);
    Value *from = build_binary(&each, OP_SUB, build_binary(&each, OP_MUL, *cell, theirs), start);
    Value *until = build_binary(&each, OP_MIN, build_binary(&each, OP_ADD, from, theirs), own);
    locals->low = build_with_integer(&each, OP_MAX, from, 0);
    locals->high = build_with_integer(&each, OP_ADD, until, -1);
    return enter_if(&each, build_binary(&each, OP_LE, locals->low, locals->high));
}

static void move_elements(const Growth *growth, Builder *builder, Value *old, Value *new)
{
    Value *cell;
    Bounds locals;
    Builder sending = enter_partners(growth, builder, old, new, &cell, &locals);
    treat_slices(growth, &sending, SLICE_PACK, locals);
    build_service(&sending, SERVICE_SEND, &cell, 1);

    Bounds all = {constant_zero(builder->module, TYPE_I32),
                  build_with_integer(builder, OP_ADD, old, -1)};
    treat_slices(growth, builder, SLICE_CLEAR, all);

    Builder receiving = enter_partners(growth, builder, new, old, &cell, &locals);
    build_service(&receiving, SERVICE_RECEIVE, &cell, 1);
    treat_slices(growth, &receiving, SLICE_UNPACK, locals);
}

/* A halo comes from one neighbour, so no block is shorter than that. */
static void build_routine(Growth *growth)
{
    Module *module = growth->rewriter->context->module;
    const Axis *axis = growth->axis;
    growth->routine = routine_create(module, NULL, "grow_blocks", module->main->location);
    Value *position = routine_add_parameter(growth->routine, "position", TYPE_I32, NULL);
    Builder body = enter_region(growth->routine->body, module->main->location);

    Value *old = build_load(&body, axis->length);
    Value *enough = build_with_integer(&body, OP_DIV, position, axis->cells);
    Value *step = build_with_integer(&body, OP_DIV, old, LEAST_STEP);
    Value *new = build_binary(&body, OP_MAX, enough, build_binary(&body, OP_ADD, old, step));
    new = build_with_integer(&body, OP_ADD, new, 1);
    new = build_with_integer(&body, OP_MAX, new, growth->widest_halo);
    new = build_with_integer(&body, OP_MIN, new, axis->block);
    move_elements(growth, &body, old, new);
    build_store(&body, axis->length, new);
}

/* ---- Loops that only clear ---- */

static bool stores_zero(const Families *families, const Op *op)
{
    if (op->opcode != OP_STORE)
        return false;
    const Family *family = family_of(families, op_operand(op, 0));
    const Value *stored = op_operand(op, 1);
    return family && family->layout.rank > 0 && stored == constant_zero(op->module, stored->type);
}

static bool only_clears(const Families *families, const Nest *nest)
{
    const Op *loop = nest->pattern->loop;
    if (nest->kind != NEST_DIVIDED || !nest->ties[0].axis.length || loop_carried_count(loop) > 0)
        return false;
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (!op_has(op, TRAIT_PURE) && op->opcode != OP_FOR && op->opcode != OP_YIELD &&
            !stores_zero(families, op))
            return false;
    return true;
}

/* Many programs begin by clearing their arrays to the declared ends. What lies beyond the blocks is
 * zero already, so such a loop ends where they do. */
static void stop_at_blocks(const Tie *tie)
{
    Builder builder = builder_before(tie->loop);
    Value *end = build_with_integer(&builder, OP_ADD, build_covered(&builder, &tie->axis),
                                    tie->axis.origin - 1);
    loop_set_end(tie->loop, true, build_binary(&builder, OP_MIN, loop_end(tie->loop, true), end));
}

/* ---- The calls of the routine ---- */

typedef struct {
    Map nest_of_loop;
    Map is_clearing; /* the touches of the nests that only clear */
} Places;

static Places prepare_nests(const Patterns *patterns, const Nests *nests)
{
    Arena *arena = patterns->context->scratch;
    Places places = {0};
    for (size_t i = 0; i < nests->count; i++) {
        const Nest *nest = nests->items[i];
        map_put(arena, &places.nest_of_loop, nest->pattern->loop, nest);
        if (!only_clears(&patterns->families, nest))
            continue;
        stop_at_blocks(&nest->ties[0]);
        for (size_t j = 0; j < nest->locals.count; j++)
            map_put(arena, &places.is_clearing, nest->locals.items[j].touch, nest);
    }
    return places;
}

/* The accesses that one call provides for. */
typedef struct {
    Op *scope;
    Touches touches;
} Need;

/* Only outside a nest do all cells come by. To grow early does no harm, so the call leaves all
 * loops that it can. */
static Op *find_scope(const Map *nest_of_loop, const Touch *touch)
{
    Op *scope = touch->op;
    Limit limit;
    for (Op *loop = op_enclosing_loop(scope); loop; loop = op_enclosing_loop(loop))
        if (map_get(nest_of_loop, loop) || find_limit(dealt_subscript(touch), loop, true, &limit))
            scope = loop;
    return scope;
}

/* The highest position that the access can have within the scope, as an i64. */
static Value *build_reach(Builder *builder, const Op *scope, const Touch *touch)
{
    Value *reach = constant_integer(builder->module, TYPE_I64, declared_high(touch->family));
    Limit limit;
    if (find_limit(dealt_subscript(touch), scope, true, &limit))
        reach = build_binary(builder, OP_MIN, build_limit(builder, limit), reach);
    return build_with_integer(builder, OP_ADD, reach, -block_axis(touch->family)->origin);
}

static void build_call_for(const Growth *growth, const Need *need)
{
    Builder builder = builder_before(need->scope);
    Value *position = constant_zero(builder.module, TYPE_I64);
    for (size_t i = 0; i < need->touches.count; i++)
        position = build_binary(&builder, OP_MAX, position,
                                build_reach(&builder, need->scope, need->touches.items[i]));
    position = build_resize(&builder, position, TYPE_I32);
    Value *covered = build_covered(&builder, growth->axis);
    Builder beyond = enter_if(&builder, build_binary(&builder, OP_LE, covered, position));
    build_call(&beyond, growth->routine->value, &position, 1);
}

static void build_calls(const Growth *growth, const Places *places)
{
    const PassContext *context = growth->rewriter->context;
    const Touches *touches = &growth->rewriter->patterns->touches;
    LIST(Need *) needs = {0};
    Map need_of_scope = {0};
    for (size_t i = 0; i < touches->count; i++) {
        const Touch *touch = touches->items[i];
        if (!shares_blocks(touch->family, growth->axis) || map_get(&places->is_clearing, touch))
            continue;
        Op *scope = find_scope(&places->nest_of_loop, touch);
        Need *need = map_get(&need_of_scope, scope);
        if (!need) {
            need = NEW(context->scratch, Need);
            need->scope = scope;
            map_put(context->scratch, &need_of_scope, scope, need);
            LIST_PUSH(context->scratch, &needs, need);
        }
        LIST_PUSH(context->scratch, &need->touches, touch);
    }
    for (size_t i = 0; i < needs.count; i++)
        build_call_for(growth, needs.items[i]);
}

void build_growth(Rewriter *rewriter, const Nests *nests)
{
    Arena *arena = rewriter->context->scratch;
    const Families *families = &rewriter->patterns->families;
    Places places = prepare_nests(rewriter->patterns, nests);
    Map is_built = {0};
    for (size_t i = 0; i < families->candidate_count; i++) {
        Growth growth = {rewriter, .axis = block_axis(families->all.items[i])};
        if (!growth.axis || !growth.axis->length || map_get(&is_built, growth.axis->length))
            continue;
        map_put(arena, &is_built, growth.axis->length, growth.axis);
        for (size_t j = i; j < families->candidate_count; j++)
            if (shares_blocks(families->all.items[j], growth.axis))
                add_family(&growth, families->all.items[j]);
        build_routine(&growth);
        build_calls(&growth, &places);
    }
}
