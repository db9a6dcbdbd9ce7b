/* Calls of the required routines, and those of them that work on the heap and on packed arrays. */
#include "phase1/lower/lowering.h"

static const Expression *argument_of(const PascalCall *call, size_t position)
{
    return call->arguments.items[position].value;
}

/* A variable gets room for all its variants, whichever the case constants name. */
static void lower_new(Lowering *lowering, const PascalCall *call)
{
    const Expression *access = argument_of(call, 0);
    const PascalType *domain = access->type->element;
    Place target = lower_place(lowering, access, ACCESS_WRITE);
    Value *pointer = refers_to_raw(&lowering->survey, access->type)
                         ? allocate_raw(lowering, constant_integer(lowering->module, TYPE_I64,
                                                                   type_bytes(lowering, domain)))
                         : build_allocate(&lowering->builder, lower_block_shape(lowering, domain));
    track_new(lowering, pointer, call);
    if (domain->contains_file)
        visit_files(
            lowering, block_place(lowering, pointer, domain), FILES_CREATE,
            arena_format(lowering->scratch, "%s^", span_text(lowering->scratch, access->span)));
    store_scalar(lowering, target, pointer);
}

static void lower_dispose(Lowering *lowering, const PascalCall *call)
{
    const Expression *argument = argument_of(call, 0);
    const PascalType *domain = argument->type->element;
    Value *pointer = lower_pointer(lowering, argument);
    if (!domain)
        return; /* the argument is `nil` itself */
    if (lowering->tracks)
        track_dispose(lowering, pointer, call);
    if (domain->contains_file)
        visit_files(lowering, block_place(lowering, pointer, domain), FILES_DESTROY, NULL);
    if (domain->is_counted)
        count_references(lowering, block_place(lowering, pointer, domain), COUNT_RELEASE);
    if (pointer->type != TYPE_POINTER)
        free_raw(lowering, pointer);
    else if (!lowering->tracks)
        build_release(&lowering->builder, pointer, lower_block_shape(lowering, domain));
}

/* The stretch from `start` that is as long as the packed array must lie in the unpacked one. */
static void check_transfer(Lowering *lowering, const Expression *unpacked, Value *start,
                           Value *const *packed_bounds)
{
    Builder *builder = &lowering->builder;
    Value *bounds[2];
    lower_bounds(lowering, unpacked->type, bounds);
    check_subscript(lowering, unpacked, start);

    Value *reach = build_binary(builder, OP_SUB, packed_bounds[1], packed_bounds[0]);
    Value *room = build_binary(builder, OP_SUB, bounds[1], start);
    ensure_that(lowering, build_binary(builder, OP_LE, reach, room), start,
                "'%s' has too few components from index %s on", quoted_source(lowering, unpacked),
                value_placeholder(lowering, unpacked->type->index, 0));
}

/* pack(unpacked, start, packed) and unpack(packed, unpacked, start). */
static void lower_transfer(Lowering *lowering, const PascalCall *call, bool packs)
{
    Builder *builder = &lowering->builder;
    const Expression *source = argument_of(call, 0);
    Place from = lower_place(lowering, source, ACCESS_READ);
    Value *start = packs ? lower_ordinal(lowering, argument_of(call, 1)) : NULL;
    Place to = lower_place(lowering, argument_of(call, packs ? 2 : 1), ACCESS_WRITE);
    if (!packs)
        start = lower_ordinal(lowering, argument_of(call, 2));

    Value *bounds[2];
    lower_bounds(lowering, packs ? to.type : from.type, bounds);
    if (lowering->checks)
        check_transfer(lowering, argument_of(call, packs ? 0 : 1), start, bounds);

    Value *offset = build_binary(builder, OP_SUB, start, bounds[0]);
    Value *packed_index = open_for(lowering, bounds[0], bounds[1]);
    Value *unpacked_index = build_binary(builder, OP_ADD, packed_index, offset);
    Place component = element_place(lowering, from, packs ? unpacked_index : packed_index);
    track_use(lowering, component, "a component of ", quoted_source(lowering, source));
    copy_place(lowering, element_place(lowering, to, packs ? packed_index : unpacked_index),
               component);
    close_region(lowering);
}

Value *lower_required_function(Lowering *lowering, const Expression *call)
{
    if (call->call->file)
        return lower_file_function(lowering, call->call);
    return lower_function_of(lowering, lower_value(lowering, argument_of(call->call, 0)), call);
}

void lower_required_procedure(Lowering *lowering, const PascalCall *call)
{
    RequiredRoutine routine = call->callee->required;
    if (call->file)
        lower_file_procedure(lowering, call);
    else if (routine == REQUIRED_NEW)
        lower_new(lowering, call);
    else if (routine == REQUIRED_DISPOSE)
        lower_dispose(lowering, call);
    else
        lower_transfer(lowering, call, routine == REQUIRED_PACK);
}
