/* What one iteration stores and a later one loads goes there in registers.
 *
 *     for i = 3 to n {                        r1 = a[2]; r2 = a[1]
 *         a[i] = f(a[i - 1], a[i - 2])   =>   for i = 3 to n {
 *     }                                           r0 = f(r1, r2); a[i] = r0
 *                                                 r2 = r1; r1 = r0 }
 *
 * Legal when nothing else can write what the load reads in the iterations between. The first values
 * are loaded before the loop, each only if it exists. If an iteration may skip the store, it begins
 * by loading the old contents, likewise. Checks stay where they are.
 */
#include "phase2/promote/internal.h"

#include "analyses/dependence.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/cost.h"
#include "phase2/messages.h"
#include "phase2/rewrite.h"

/* More than this many would not stay in registers. */
enum { REGISTER_LIMIT = 8 };

typedef struct {
    Op *load;
    int64_t distance;
} Reader;

/* A place that moves with the index, and the loads that follow it. */
typedef struct {
    Value *place;
    OpList stores;
    bool is_always_stored;
    LIST(Reader) readers;
    int64_t depth; /* the greatest distance */
} Stream;

typedef struct {
    Analyses *analyses;
    Arena *arena;
    Op *loop;
    int64_t horizon;
    LIST(Stream) streams;
    DependenceList dependences;
    bool has_dependences;
} Carrier;

bool integer_trails(const Op *loop, const Value *follower, const Value *leader, int64_t distance)
{
    Evolution evolution = integer_evolution(leader, loop);
    int64_t lead;
    return evolution.rest.count == 0 && constant_difference(leader, follower, &lead) &&
           lead == evolution.stride * distance;
}

bool place_trails(const Op *loop, const Value *follower, const Value *leader, int64_t distance)
{
    if (!value_is_inside(leader, loop))
        return same_place(follower, leader);
    const Op *step = leader->op, *other = value_made_by(follower, step->opcode);
    if (!other || (step->opcode != OP_FIELD && step->opcode != OP_ELEMENT))
        return false;
    bool matches = step->opcode == OP_FIELD
                       ? step->attribute.field == other->attribute.field
                       : integer_trails(loop, op_operand(other, 1), op_operand(step, 1), distance);
    return matches && place_trails(loop, op_operand(other, 0), op_operand(step, 0), distance);
}

static bool stores_to(const Op *op, const Value *place)
{
    return op->opcode == OP_STORE && same_place(op_operand(op, 0), place);
}

/* No `block` is entered, so a region that does not yield ends the loop. */
static bool always_stores(const Region *region, const Value *place)
{
    FOR_EACH_OP(op, region) {
        bool stores = op->opcode == OP_IF || op->opcode == OP_SWITCH;
        for (size_t i = 0; stores && i < op->regions.count; i++)
            stores = always_stores(op_region(op, i), place);
        if (stores || (stores_to(op, place) && !op->mask))
            return true;
    }
    return !region_yields(region);
}

static void add_store(Carrier *carrier, Op *store)
{
    Value *place = op_operand(store, 0);
    size_t i = 0;
    while (i < carrier->streams.count && !stores_to(store, carrier->streams.items[i].place))
        i++;
    if (i == carrier->streams.count) {
        if (place_trails(carrier->loop, place, place, 1)) /* it stands still */
            return;
        Stream stream = {.place = place,
                         .is_always_stored = always_stores(loop_body(carrier->loop), place)};
        LIST_PUSH(carrier->arena, &carrier->streams, stream);
    }
    LIST_PUSH(carrier->arena, &carrier->streams.items[i].stores, store);
}

/* What was written longer ago, the stream has overwritten. */
static bool is_sole_source(Carrier *carrier, const Stream *stream, Reader reader)
{
    if (!carrier->has_dependences)
        carrier->dependences =
            loop_dependences(carrier->analyses, carrier->arena, carrier->loop, carrier->horizon);
    carrier->has_dependences = true;
    for (size_t i = 0; i < carrier->dependences.count; i++) {
        const Dependence *dependence = &carrier->dependences.items[i];
        if (dependence->sink.op == reader.load &&
            dependence->solution.distance.low <= reader.distance &&
            !stores_to(dependence->source.op, stream->place))
            return false;
    }
    return true;
}

/* Loading the old contents pays only in place of a load that runs as often. */
static bool can_follow(Carrier *carrier, const Stream *stream, Reader reader)
{
    const Op *loop = carrier->loop;
    return place_trails(loop, op_operand(reader.load, 0), stream->place, reader.distance) &&
           (stream->is_always_stored || runs_every_iteration(reader.load, loop)) &&
           can_load_early(reader.load, loop) && is_sole_source(carrier, stream, reader);
}

static void add_load(Carrier *carrier, Op *load)
{
    for (Reader reader = {load, 1}; reader.distance <= carrier->horizon; reader.distance++) {
        for (size_t i = 0; i < carrier->streams.count; i++) {
            Stream *stream = &carrier->streams.items[i];
            if (can_follow(carrier, stream, reader)) {
                LIST_PUSH(carrier->arena, &stream->readers, reader);
                stream->depth = reader.distance > stream->depth ? reader.distance : stream->depth;
                return;
            }
        }
    }
}

/* Where the place was `distance` iterations before the one with this index. */
static Value *build_place_at(Builder *builder, const Op *loop, Value *place, Value *index,
                             int64_t distance)
{
    if (!value_is_inside(place, loop))
        return place;
    Value *parent = build_place_at(builder, loop, reference_parent(place), index, distance);
    if (place->op->opcode == OP_FIELD)
        return build_field(builder, parent, place->op->attribute.field);
    if (!value_is_inside(op_operand(place->op, 1), loop))
        return build_element(builder, parent, op_operand(place->op, 1));
    Linear rest = linear_form(op_operand(place->op, 1));
    int64_t factor = linear_take(&rest, loop_index(loop));
    Value *earlier = build_with_integer(builder, OP_SUB, index, distance * loop_step(loop));
    Value *moving = build_with_integer(builder, OP_MUL, earlier, factor);
    return build_element(builder, parent,
                         build_binary(builder, OP_ADD, build_linear(builder, &rest), moving));
}

/* What the place holds at the start of an iteration, where that matters. */
static Value *build_old_contents(Builder *start, const Op *loop, const Stream *stream)
{
    if (stream->is_always_stored)
        return constant_zero(loop->module, op_operand(stream->stores.items[0], 1)->type);
    Value *old = build_load(start, build_place_at(start, loop, stream->place, loop_index(loop), 0));
    op_set_mask(old->op, build_existence_test(old->op));
    return old;
}

/* Register k holds what was stored k iterations ago. */
static void carry_stream(const Carrier *carrier, const Stream *stream, Map *caches)
{
    Op *loop = carrier->loop;
    Builder before = builder_before(loop), start = builder_before(loop_body(loop)->first);
    Builder end = builder_before(loop_body(loop)->last);
    Value *registers[REGISTER_LIMIT + 1];
    registers[0] = create_cache(carrier->arena, caches, op_routine(loop), stream->place);
    build_store(&start, registers[0], build_old_contents(&start, loop, stream));
    for (int64_t k = 1; k <= stream->depth; k++) {
        Value *place = build_place_at(&before, loop, stream->place, loop_first(loop), k);
        registers[k] = create_cache(carrier->arena, caches, op_routine(loop), stream->place);
        build_store(&before, registers[k], build_early_load(loop, place));
    }
    for (size_t i = 0; i < stream->stores.count; i++) {
        Op *store = stream->stores.items[i];
        Builder after = builder_after(store);
        op_set_mask(build_store(&after, registers[0], op_operand(store, 1)), op_mask(store));
    }
    for (size_t i = 0; i < stream->readers.count; i++) {
        Reader reader = stream->readers.items[i];
        op_set_operand(reader.load, 0, registers[reader.distance]);
    }
    for (int64_t k = stream->depth; k > 0; k--)
        build_store(&end, registers[k], build_load(&end, registers[k - 1]));
}

/* Later passes see only a variable, so this is where a report learns of the two references. */
static void remark_on_stream(const PassContext *context, const Carrier *carrier,
                             const Stream *stream)
{
    for (size_t i = 0; i < carrier->dependences.count; i++) {
        const Dependence *dependence = &carrier->dependences.items[i];
        if (dependence->carried && dependence->sink.op == stream->readers.items[0].load) {
            const Reason *reason = because_of_dependence(carrier->arena, dependence);
            remark_add_numbered(
                carrier->loop, REMARK_APPLIED, context->pass->name, reason->message,
                arena_format(carrier->arena, "%s; a register carries it", reason->text));
            return;
        }
    }
}

/* A distance that fills a vector register is better served by short strips. */
void carry_stored_values(const PassContext *context, Arena *arena, Op *loop, int64_t farthest,
                         Map *caches)
{
    if (loop_index(loop)->type != TYPE_I32)
        return;
    int64_t lanes = loop_lanes(context->machine, loop);
    Carrier carrier = {.analyses = context->analyses,
                       .arena = arena,
                       .loop = loop,
                       .horizon = lanes > 1 && lanes <= farthest ? lanes - 1 : farthest};
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_STORE)
            add_store(&carrier, op);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (op->opcode == OP_LOAD)
            add_load(&carrier, op);

    int64_t room = REGISTER_LIMIT;
    for (size_t i = 0; i < carrier.streams.count; i++) {
        const Stream *stream = &carrier.streams.items[i];
        if (stream->depth > 0 && stream->depth <= room) {
            remark_on_stream(context, &carrier, stream);
            carry_stream(&carrier, stream, caches);
            room -= stream->depth;
        }
    }
}
