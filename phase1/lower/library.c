/* The routines of vpc's own units. One is lowered only if it is called, and all its code takes the
 * place of that call, so messages and reports name only the user's lines. One that can stop the
 * program is therefore lowered anew for each line that calls it. */
#include <string.h>

#include "phase1/lower/lowering.h"

const Symbol *library_symbol_of(Lowering *lowering, const char *name)
{
    const char *key = name_identifier(lowering->compilation, name, (Location){0}).key;
    const Symbol *symbol = map_get(&lowering->program->library[0], key);
    return symbol ? symbol : map_get(&lowering->program->library[1], key);
}

Routine *library_instance(Lowering *lowering, const PascalRoutine *source)
{
    Location site = lowering->site.file ? lowering->site : lowering->builder.location;
    const uintptr_t key[] = {(uintptr_t)source, source->blames_caller ? (uintptr_t)site.file : 0,
                             source->blames_caller ? site.line : 0};
    Routine *routine = dictionary_get(&lowering->instances, key, sizeof key);
    if (routine)
        return routine;
    routine = create_routine_for(lowering, source, NULL, site);
    dictionary_put(lowering->scratch, &lowering->instances, key, sizeof key, routine);
    LIST_PUSH(lowering->scratch, &lowering->unfinished, ((Instance){source, routine}));
    return routine;
}

/* Calls a routine of the System unit that takes at most one scalar. */
Value *call_system_unit(Lowering *lowering, const char *name, Value *argument)
{
    Routine *routine = library_instance(lowering, library_symbol_of(lowering, name)->routine);
    Op *call = build_call(&lowering->builder, routine->value, &argument, argument != NULL);
    return call->results.count > 0 ? op_result(call, 0) : NULL;
}

/* ---- Services ---- */

static Service find_service(const char *name)
{
    Service service = 0;
    while (strcmp(service_table[service].name, name) != 0)
        service++;
    return service;
}

static bool has_size(const Lowering *lowering, const Value *start, const Value *bytes)
{
    return !start->shape->open &&
           value_equals(bytes, (int64_t)start->shape->size[lowering->layout]);
}

/* Turns each start into a span. One that is not a whole variable has a length of 32 bits. */
static void make_spans(Lowering *lowering, Value **starts, size_t count, const Expression *size)
{
    Value *wanted = lower_whole_ordinal(lowering, size), *bytes = NULL;
    ShapeTable *shapes = &lowering->module->shapes;
    for (size_t i = 0; i < count; i++) {
        if (has_size(lowering, starts[i], wanted))
            continue;
        if (!bytes && lowering->traps && wanted->type == TYPE_I64)
            ensure_that(lowering, build_with_integer(&lowering->builder, OP_LE, wanted, INT32_MAX),
                        wanted, "the count {0} of '%s' passes the limit of 2 GiB",
                        quoted_source(lowering, size));
        bytes = bytes ? bytes : saturate(lowering, wanted, INT32_MAX);
        starts[i] = build_view(&lowering->builder, starts[i],
                               shape_open_array(shapes, shape_scalar(shapes, TYPE_I8)),
                               (Value *[]){int32_constant(lowering, 1), bytes});
    }
}

static Value *finish_service(Lowering *lowering, Service service, Value *const *values)
{
    if (service != SERVICE_FILL_BYTES || values[1] != int32_constant(lowering, 0))
        return request_service(lowering, service, values);
    build_clear(&lowering->builder, values[0]);
    return NULL;
}

/* A string or an open array is a span. So is an untyped argument: the first integer after it is the
 * number of its bytes, and is not passed. */
Value *lower_service_call(Lowering *lowering, const PascalCall *call, const PascalRoutine *routine)
{
    Service service = find_service(routine->service);
    Value *values[SERVICE_PARAMETER_LIMIT] = {0};
    RowSource rows[SERVICE_PARAMETER_LIMIT] = {0};
    size_t count = 0, unsized = 0;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const Symbol *formal = routine->type->parameters.items[i];
        const Expression *argument = call->arguments.items[i].value;
        Type type = service_parameter_type(service_table[service].parameters[count]);
        if (formal->type == &UNTYPED_TYPE) {
            AccessMode mode = formal->is_constant ? ACCESS_READ : ACCESS_WRITE;
            values[count++] = lower_place(lowering, argument, mode).data;
            unsized++;
        } else if (unsized > 0) {
            make_spans(lowering, values + count - unsized, unsized, argument);
            unsized = 0;
        } else if (type == TYPE_REFERENCE) {
            rows[count++] = prepare_row(lowering, argument);
        } else {
            values[count++] = type == TYPE_F64 ? lower_value(lowering, argument)
                                               : lower_integer(lowering, argument, type);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (rows[i].place.data)
            values[i] = row_data(lowering, measure_row(lowering, rows[i]));
    Value *result = finish_service(lowering, service, values);
    return result && type_is_integer(result->type) && routine->type->result
               ? build_resize(&lowering->builder, result,
                              value_type(lowering, routine->type->result))
               : result;
}
