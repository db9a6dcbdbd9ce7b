/* The storage of variables and temporaries, and what must happen to it when a routine starts and
 * ends: counted references start empty and are released, and raw memory is taken and given back. */
#include "phase1/lower/lowering.h"

typedef LIST(Binding *) BindingList;

/* Narrow storage pays in arrays and records. A lone variable is kept as it is computed, so that
 * counting with a subrange is plain arithmetic, unless a var parameter must be able to name it. */
static const Shape *variable_shape(Lowering *lowering, const Symbol *symbol)
{
    if (is_ordinal(symbol->type) && value_type(lowering, symbol->type) != TYPE_I64 &&
        !map_get(&lowering->survey.var_arguments, symbol))
        return shape_scalar(&lowering->module->shapes, value_type(lowering, symbol->type));
    return lower_shape(lowering, symbol->type, LAYER_DATA);
}

static void keep_until_end(Lowering *lowering, Routine *owner, Binding *binding)
{
    const PascalType *type = binding->place.type;
    if (!owner || !(binding->address || type->is_counted || type->kind == PASCAL_SHORT_STRING))
        return;
    BindingList *locals = map_get(&lowering->locals, owner);
    if (!locals) {
        locals = NEW(lowering->scratch, BindingList);
        map_put(lowering->scratch, &lowering->locals, owner, locals);
    }
    LIST_PUSH(lowering->scratch, locals, binding);
}

/* Nested routines cannot name a value, so the address of a local is kept in a variable. */
static Value *raw_storage(Lowering *lowering, Routine *owner, const char *name,
                          const PascalType *type, Location location)
{
    if (!owner)
        return reserve_static(lowering, type_bytes(lowering, type), location);
    const Shape *shape = shape_scalar(&lowering->module->shapes, address_type(lowering));
    return variable_create(lowering->module, owner, name, shape)->reference;
}

void declare_variable(Lowering *lowering, const Symbol *symbol, Routine *owner)
{
    const char *name = symbol->name.spelling;
    Binding *binding = NEW(lowering->scratch, Binding);
    map_put(lowering->scratch, &lowering->bindings, symbol, binding);
    Place *place = &binding->place;
    place->type = symbol->type;
    if (is_exposed(&lowering->survey, symbol))
        binding->address = raw_storage(lowering, owner, name, symbol->type, symbol->name.location);
    else
        place->data =
            variable_create(lowering->module, owner, name, variable_shape(lowering, symbol))
                ->reference;
    if (lowering->tracks)
        place->state = variable_create(lowering->module, owner, NULL,
                                       lower_shape(lowering, symbol->type, LAYER_STATE))
                           ->reference;
    keep_until_end(lowering, owner, binding);
}

static Value *bound_address(Lowering *lowering, const Binding *binding)
{
    Value *address = binding->address;
    return address->type == TYPE_REFERENCE ? build_load(&lowering->builder, address) : address;
}

/* An open array is seen through its bounds; one that was passed by value, in its copy. */
static Place open_array_place(Lowering *lowering, const Binding *binding)
{
    Builder *builder = &lowering->builder;
    Place place = binding->place;
    if (binding->copy.data) {
        place.data = shared_components(lowering, binding->copy);
        return place;
    }
    Value *bounds[] = {int32_constant(lowering, place.type->low),
                       build_with_integer(builder, OP_ADD, place.length, place.type->low - 1)};
    const Shape *shape = lower_shape(lowering, place.type, LAYER_DATA);
    place.data = binding->address ? raw_reference(lowering, binding->address, shape, bounds)
                                  : build_view(builder, place.data, shape, bounds);
    return place;
}

Place bound_place(Lowering *lowering, const Binding *binding)
{
    if (binding->place.type->kind == PASCAL_OPEN_ARRAY)
        return open_array_place(lowering, binding);
    if (binding->pointer)
        return block_place(lowering, build_load(&lowering->builder, binding->pointer),
                           binding->place.type);
    return binding->address
               ? raw_place(lowering, bound_address(lowering, binding), binding->place.type)
               : binding->place;
}

Place variable_place(Lowering *lowering, const Symbol *symbol)
{
    return bound_place(lowering, binding_of(lowering, symbol));
}

/* ---- Temporaries ---- */

/* One that refers to nothing. What it is given lasts until it is moved, or this code runs again, or
 * the routine ends: so no statement need clean up, however it is left. */
Place fresh_temporary(Lowering *lowering, const PascalType *type)
{
    Binding *binding = NEW(lowering->scratch, Binding);
    binding->place = temporary_place(lowering, type);
    binding->place.is_temporary = true;
    if (type->is_counted) {
        keep_until_end(lowering, lowering->routine, binding);
        count_references(lowering, binding->place, COUNT_RELEASE);
        clear_counted(lowering, binding->place);
    }
    return binding->place;
}

Place raw_temporary(Lowering *lowering, const PascalType *type)
{
    Binding *binding = NEW(lowering->scratch, Binding);
    binding->place.type = type;
    binding->address =
        raw_storage(lowering, lowering->routine, "address", type, lowering->builder.location);
    keep_until_end(lowering, lowering->routine, binding);
    return bound_place(lowering, binding);
}

/* ---- The start and the end of a routine ---- */

static void start_local(Lowering *lowering, const Binding *local)
{
    Place place = local->place;
    if (local->address)
        build_store(&lowering->builder, local->address,
                    allocate_raw(lowering, constant_integer(lowering->module, TYPE_I64,
                                                            type_bytes(lowering, place.type))));
    else if (place.type->is_counted)
        clear_counted(lowering, place);
    else
        store_scalar(lowering, row_component(lowering, place, int32_constant(lowering, 0)),
                     int32_constant(lowering, 0));
}

/* Called at the end of the routine's code, when all its temporaries are known. The heap ends with
 * the program, so the main routine releases nothing. */
void bracket_locals(Lowering *lowering)
{
    const BindingList *locals = map_get(&lowering->locals, lowering->routine);
    for (size_t i = 0; locals && lowering->source->parent && i < locals->count; i++) {
        const Binding *local = locals->items[i];
        count_references(lowering, bound_place(lowering, local), COUNT_RELEASE);
        if (local->address)
            free_raw(lowering, bound_address(lowering, local));
    }
    lowering->builder.next = lowering->routine->body->first;
    for (size_t i = 0; locals && i < locals->count; i++)
        start_local(lowering, locals->items[i]);
    lowering->builder.next = NULL;
}
