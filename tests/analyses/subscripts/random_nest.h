/* Seeded random nests with two accesses to one array:
 *
 *     if s and t are small, for k, for i, [for j] first access, [for j] second access
 *
 * Everything but the loop over i is optional, and the accesses may share their inner loop.
 */
#ifndef VPC_TESTS_ANALYSES_SUBSCRIPTS_RANDOM_NEST_H
#define VPC_TESTS_ANALYSES_SUBSCRIPTS_RANDOM_NEST_H

#include "ir/builder.h"
#include "ir/loop.h"

/* In an affine nest nothing wraps, fails or leaves its array, and the symbols are this small. */
enum { LEAST_SYMBOL = -1, GREATEST_SYMBOL = 3, SYMBOL_LIMIT = 2 };

typedef enum { FAMILY_AFFINE, FAMILY_NON_LINEAR, FAMILY_WRAPPING, FAMILY_COUNT } Family;

typedef struct {
    Family family;
    Routine *routine; /* its parameters are the symbols */
    Op *loop, *accesses[2];
    OpList inner; /* the loop that the accesses share, if any */
    bool is_checked;
} Nest;

typedef struct {
    uint64_t state;
    Nest nest;
    Builder builder;
    Value *array;
    size_t rank;
    ValueList names;       /* the symbols and indices in scope */
    Value *count;          /* carried by the loop, or NULL */
    Value *counts;         /* when it grows */
    Value *subscripts[2];  /* of the first access */
    const Op *first_inner; /* around the first access */
} Generator;

/* SplitMix64. */
static int64_t between(uint64_t *state, int64_t low, int64_t high)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return low + (int64_t)((bits ^ bits >> 31) % (uint64_t)(high - low + 1));
}

static bool chance(Generator *generator, int percent)
{
    return between(&generator->state, 1, 100) <= percent;
}

/* Small, or else near a multiple of 2^30. */
static int64_t random_integer(uint64_t *state, int64_t low, int64_t high, bool is_large)
{
    int64_t quarters = is_large ? between(state, 1, 3) : 0;
    return wrap_integer(TYPE_I32, (uint64_t)((quarters << 30) + between(state, low, high)));
}

static Value *integer(Generator *generator, int64_t low, int64_t high)
{
    bool is_large = generator->nest.family == FAMILY_WRAPPING && chance(generator, 12);
    return constant_integer(generator->builder.module, TYPE_I32,
                            random_integer(&generator->state, low, high, is_large));
}

static Value *binary(Generator *generator, Opcode opcode, Value *left, Value *right)
{
    return build_binary(&generator->builder, opcode, left, right);
}

static Value *plus_integer(Generator *generator, Value *value, int64_t low, int64_t high)
{
    return binary(generator, OP_ADD, value, integer(generator, low, high));
}

static Value *any_name(Generator *generator)
{
    if (generator->names.count == 0)
        return integer(generator, 0, 4);
    return generator->names
        .items[between(&generator->state, 0, (int64_t)generator->names.count - 1)];
}

static Value *random_mask(Generator *generator, int depth)
{
    static const Opcode comparisons[] = {OP_LT, OP_LE, OP_LT, OP_NE, OP_EQ, OP_ULE};
    if (depth > 0 && chance(generator, 15)) {
        Value *left = random_mask(generator, depth - 1), *right = random_mask(generator, depth - 1);
        if (chance(generator, 30))
            return build_select(&generator->builder, left, right,
                                constant_mask(generator->builder.module, chance(generator, 50)));
        return binary(generator, chance(generator, 50) ? OP_AND : OP_OR, left, right);
    }
    Value *left = LIST_LAST(&generator->names);
    if (chance(generator, 20))
        left = build_with_integer(&generator->builder, OP_MOD, left, 2);
    Value *right = chance(generator, 50) ? integer(generator, 0, 4) : any_name(generator);
    bool swaps = chance(generator, 50);
    return binary(generator, comparisons[between(&generator->state, 0, COUNT_OF(comparisons) - 1)],
                  swaps ? right : left, swaps ? left : right);
}

/* Piecewise affine in the value. */
static Value *bend(Generator *generator, Value *value)
{
    static const struct {
        Opcode opcode;
        int64_t low, high;
    } bends[] = {{OP_DIV, 2, 3}, {OP_MOD, 2, 5},   {OP_REM, 2, 4}, {OP_SHR, 1, 2},
                 {OP_AND, 3, 3}, {OP_MIN, 0, 5},   {OP_MAX, 0, 5}, {OP_UREM, 4, 4},
                 {OP_ABS, 0, 0}, {OP_SELECT, 0, 3}};
    size_t pick = (size_t)between(&generator->state, 0, COUNT_OF(bends) - 1);
    Value *constant = integer(generator, bends[pick].low, bends[pick].high);
    value = plus_integer(generator, value, -3, 1);
    if (bends[pick].opcode == OP_ABS)
        return build_unary(&generator->builder, OP_ABS, value);
    if (bends[pick].opcode == OP_SELECT)
        return build_select(&generator->builder, random_mask(generator, 0), value, constant);
    return binary(generator, bends[pick].opcode, value, constant);
}

static Value *random_term(Generator *generator, Value *value)
{
    if (generator->nest.family != FAMILY_AFFINE &&
        chance(generator, generator->nest.family == FAMILY_NON_LINEAR ? 30 : 6)) {
        Value *other = any_name(generator);
        value = binary(generator, OP_MUL, value, plus_integer(generator, other, -1, 1));
    }
    if (chance(generator, 6))
        value = bend(generator, value);
    return chance(generator, 40) ? binary(generator, OP_MUL, value, integer(generator, -3, 4))
                                 : value;
}

static Value *random_subscript(Generator *generator)
{
    Value *sum = integer(generator, -4, 8);
    for (size_t i = 0; i < generator->names.count; i++) {
        Value *name = generator->names.items[i];
        if (chance(generator, name == loop_index(generator->nest.loop) ? 85 : 45))
            sum = binary(generator, OP_ADD, sum, random_term(generator, name));
    }
    return sum;
}

static Op *open_for(Generator *generator, int64_t most_trips)
{
    static const int64_t steps[] = {1, 1, 1, 1, 1, -1, -1, 2, -3};
    int64_t step = steps[between(&generator->state, 0, COUNT_OF(steps) - 1)];
    Value *low = integer(generator, 0, 2), *high = integer(generator, 1, most_trips);
    if (chance(generator, 25))
        low = plus_integer(generator, any_name(generator), -1, 1);
    if (chance(generator, 30)) {
        Value *varying = plus_integer(generator, any_name(generator), -1, 3);
        high = chance(generator, 25) ? binary(generator, OP_MIN, varying, high) : varying;
    } else if (chance(generator, 30)) {
        high = binary(generator, OP_ADD, low, high);
    }
    Op *loop = build_for(&generator->builder, step > 0 ? low : high, step > 0 ? high : low, step);
    generator->builder = builder_at_end(loop_body(loop), (Location){0});
    LIST_PUSH(loop->module->arena, &generator->names, loop_index(loop));
    return loop;
}

static void open_if(Generator *generator, Value *condition, size_t arm)
{
    Op *choice = build_if(&generator->builder, condition);
    generator->builder = builder_at_end(op_region(choice, arm), (Location){0});
}

/* The second access often has the subscripts of the first, or nearly. */
static Value *choose_subscript(Generator *generator, size_t which, size_t dimension)
{
    Value *first = generator->subscripts[dimension];
    if (which == 1 && !generator->first_inner && chance(generator, 35))
        return chance(generator, 50) ? first : plus_integer(generator, first, -3, 3);
    if (generator->count && chance(generator, 70))
        return plus_integer(generator, generator->count, 0, 1);
    return random_subscript(generator);
}

static void add_access(Generator *generator, size_t which)
{
    Builder *builder = &generator->builder;
    Value *place = generator->array, *mask = generator->counts;
    if (!mask || chance(generator, 30))
        mask = chance(generator, 15) ? random_mask(generator, 1) : NULL;
    for (size_t i = 0; i < generator->rank; i++) {
        generator->subscripts[i] = choose_subscript(generator, which, i);
        Value *low = constant_integer(builder->module, TYPE_I32, place->shape->low);
        Value *high = constant_integer(builder->module, TYPE_I32, place->shape->high);
        if (generator->nest.is_checked)
            op_set_mask(build_check_range(builder, generator->subscripts[i], low, high, ""), mask);
        place = build_element(builder, place, generator->subscripts[i]);
    }
    Builder after = *builder;
    bool branches = mask && chance(generator, 40);
    if (branches)
        open_if(generator, mask, 0);
    Op *store = build_store(builder, place, constant_zero(builder->module, TYPE_I32));
    op_set_mask(store, branches ? NULL : mask);
    generator->nest.accesses[which] = store;
    *builder = after;
}

/* A count that grows in every iteration, or under a mask. Returns its next value. */
static Value *add_count(Generator *generator, Value *initial)
{
    generator->count = loop_add_carried(generator->nest.loop, initial);
    Value *next = plus_integer(generator, generator->count, 1, 2);
    if (generator->nest.family == FAMILY_AFFINE || chance(generator, 30))
        return next;
    generator->counts = random_mask(generator, 0);
    return build_select(&generator->builder, generator->counts, next, generator->count);
}

static void add_accesses(Generator *generator)
{
    Builder in_body = generator->builder;
    size_t name_count = generator->names.count;
    Op *inner = chance(generator, 16) ? open_for(generator, 3) : NULL;
    add_access(generator, 0);
    if (inner && chance(generator, 65)) {
        LIST_PUSH(inner->module->arena, &generator->nest.inner, inner);
    } else {
        generator->first_inner = inner;
        generator->builder = in_body;
        generator->names.count = name_count;
        if (chance(generator, 5))
            open_for(generator, 3);
    }
    add_access(generator, 1);
}

static void end_regions(Region *region)
{
    FOR_EACH_OP(op, region)
        for (size_t i = 0; i < op->regions.count; i++)
            end_regions(op_region(op, i));
    Builder builder = builder_at_end(region, (Location){0});
    if (!region->last || !op_has(region->last, TRAIT_TERMINATOR))
        build_yield(&builder, NULL, 0);
}

static void add_loop(Generator *generator)
{
    Op *block = build_block(&generator->builder);
    generator->builder = builder_at_end(op_region(block, 0), (Location){0});
    Value *initial = any_name(generator);
    Op *loop = generator->nest.loop = open_for(generator, 9);
    Value *next = chance(generator, 8) ? add_count(generator, initial) : NULL;
    if (generator->nest.family == FAMILY_WRAPPING && chance(generator, 15)) {
        Op *choice = build_if(&generator->builder, random_mask(generator, 0));
        Builder leaving = builder_at_end(op_region(choice, 0), (Location){0});
        build_exit(&leaving, block, NULL, 0);
    }
    add_accesses(generator);
    Builder end = builder_at_end(loop_body(loop), (Location){0});
    build_yield(&end, &next, next != NULL);
}

static void add_symbol(Generator *generator)
{
    Builder *builder = &generator->builder;
    Value *symbol = routine_add_parameter(generator->nest.routine, "s", TYPE_I32, NULL);
    if (generator->nest.family == FAMILY_AFFINE || chance(generator, 30)) {
        open_if(generator, build_with_integer(builder, OP_LT, symbol, LEAST_SYMBOL), 1);
        open_if(generator, build_with_integer(builder, OP_LE, symbol, GREATEST_SYMBOL), 0);
    }
    LIST_PUSH(builder->module->arena, &generator->names, symbol);
}

static Nest random_nest(Arena *arena, uint64_t seed, Family family)
{
    Module *module = module_create(arena);
    Generator generator = {.state = seed, .nest.family = family};
    module->main = routine_create(module, NULL, "main", (Location){0});
    end_regions(module->main->body);
    generator.nest.routine = routine_create(module, NULL, "nest", (Location){0});
    generator.builder = builder_at_end(generator.nest.routine->body, (Location){0});
    generator.nest.is_checked = family != FAMILY_AFFINE && chance(&generator, 60);
    generator.rank = chance(&generator, 25) ? 2 : 1;

    const Shape *shape = shape_scalar(&module->shapes, TYPE_I32);
    int64_t extent = family == FAMILY_AFFINE || chance(&generator, 50) ? 1000 : 14;
    for (size_t i = 0; i < generator.rank; i++)
        shape = shape_array(&module->shapes, -extent, extent, shape);
    generator.array = variable_create(module, NULL, "a", shape)->reference;

    for (int i = 0; i < SYMBOL_LIMIT && chance(&generator, i ? 15 : 28); i++)
        add_symbol(&generator);
    if (chance(&generator, 9))
        open_for(&generator, 3);
    add_loop(&generator);
    end_regions(generator.nest.routine->body);
    return generator.nest;
}

#endif
