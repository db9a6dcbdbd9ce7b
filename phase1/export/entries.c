/* The code through which a unit is called.
 *
 *     main       take the places of the shared variables; initialize;
 *                while an entry is called do vpc_serve
 *     vpc_serve  take the places of the arguments; call that entry
 *     an entry   one reference for each parameter and the result; calls the unit's routine
 *
 * The host runs main once, with no entry called, and then vpc_serve for each call. The loop is
 * there for the analyses: any routine may follow any other, with arguments that come from a service
 * and are therefore unknown. A shared variable is a heap block to them, which an argument can be.
 */
#include "phase1/export/entries.h"

typedef struct {
    Value *places, *lengths;
} Arguments;

static Arguments take_places(Lowering *lowering, size_t count)
{
    ShapeTable *shapes = &lowering->module->shapes;
    int64_t high = count ? (int64_t)count - 1 : 0;
    Value *arrays[] = {
        new_temporary(lowering, NULL,
                      shape_array(shapes, 0, high, shape_scalar(shapes, TYPE_POINTER))),
        new_temporary(lowering, NULL,
                      shape_array(shapes, 0, high, shape_scalar(shapes, TYPE_I32)))};
    request_service(lowering, SERVICE_TAKE_PLACES, arrays);
    return (Arguments){arrays[0], arrays[1]};
}

static Value *load_component(Lowering *lowering, Value *array, size_t position)
{
    Builder *builder = &lowering->builder;
    return build_load(builder,
                      build_element(builder, array, int32_constant(lowering, (int64_t)position)));
}

static Value *entry_called(Lowering *lowering)
{
    return request_service(lowering, SERVICE_ENTRY_CALLED,
                           (Value *[]){int32_constant(lowering, START_ENTRY)});
}

/* ---- Variables ---- */

void share_variables(Lowering *lowering)
{
    static const char *const OF_SYSTEM[] = {"RandSeed", "ExitCode"};
    Exports *exports = lowering->compilation->exports;
    SymbolList candidates = exports->variables;
    for (size_t i = 0; i < COUNT_OF(OF_SYSTEM); i++)
        LIST_PUSH(lowering->arena, &candidates,
                  (Symbol *)library_symbol_of(lowering, OF_SYSTEM[i]));

    const Shape *pointer = shape_scalar(&lowering->module->shapes, TYPE_POINTER);
    exports->variables = (SymbolList){0};
    for (size_t i = 0; i < candidates.count; i++) {
        Symbol *variable = candidates.items[i];
        if (!admit_variable(lowering, variable))
            continue;
        LIST_PUSH(lowering->arena, &exports->variables, variable);
        *binding_of(lowering, variable) = (Binding){
            .place.type = variable->type,
            .pointer = variable_create(lowering->module, NULL, variable->name.spelling, pointer)
                           ->reference};
    }
}

static void find_shared_variables(Lowering *lowering, SymbolList variables)
{
    lowering->builder.next = lowering->routine->body->first;
    Arguments arguments = take_places(lowering, variables.count);
    for (size_t i = 0; i < variables.count; i++)
        build_store(&lowering->builder, binding_of(lowering, variables.items[i])->pointer,
                    load_component(lowering, arguments.places, i));
    lowering->builder.next = NULL;
}

/* ---- Routines ---- */

static void begin_exported(Lowering *lowering, Routine *routine)
{
    routine->is_exported = true;
    lowering->routine = routine;
    lowering->builder = builder_at_end(routine->body, routine->location);
}

/* A new parameter of the entry, as a variable that an expression can name. */
static Expression *receive(Lowering *lowering, const Symbol *formal, Span span)
{
    Symbol *symbol = NEW(lowering->scratch, Symbol);
    *symbol = (Symbol){SYMBOL_VAR_PARAMETER, formal->name, .type = formal->type};
    Place *place = &binding_of(lowering, symbol)->place;
    place->type = formal->type;
    place->data = routine_add_parameter(lowering->routine, formal->name.spelling, TYPE_REFERENCE,
                                        lower_shape(lowering, formal->type, LAYER_DATA));
    if (formal->type->kind == PASCAL_OPEN_ARRAY)
        place->length = routine_add_parameter(lowering->routine, "length", TYPE_I32, NULL);
    Expression *access = NEW(lowering->scratch, Expression);
    *access =
        (Expression){EXPRESSION_VARIABLE, .span = span, .type = formal->type, .symbol = symbol};
    return access;
}

static Routine *lower_entry(Lowering *lowering, const PascalRoutine *source)
{
    const Routine *target = map_get(&lowering->routines, source);
    begin_exported(lowering,
                   routine_create(lowering->module, NULL, target->value->name, source->location));
    lowering->source = source;
    Span span = {source->location, .text = ""};
    Symbol callee = {SYMBOL_ROUTINE, source->name, source->type,
                     .routine = (PascalRoutine *)source};
    PascalCall call = {source->name, .callee = &callee};
    for (size_t i = 0; i < source->type->parameters.count; i++)
        LIST_PUSH(lowering->scratch, &call.arguments,
                  (Argument){.value = receive(lowering, source->type->parameters.items[i], span)});

    Expression value = {EXPRESSION_CALL, .span = span, .type = source->type->result, .call = &call};
    Statement statement = {STATEMENT_CALL, span, .call = &call};
    if (source->result)
        statement = (Statement){STATEMENT_ASSIGN, span,
                                .assign = {receive(lowering, source->result, span), &value}};
    lower_statement(lowering, &statement);
    bracket_locals(lowering);
    seal_region(lowering);
    return lowering->routine;
}

static void call_entry(Lowering *lowering, Routine *entry, Arguments arguments)
{
    Builder *builder = &lowering->builder;
    ValueList values = {0};
    for (size_t position = 0; values.count < entry->body->arguments.count; position++) {
        const Shape *shape = region_argument(entry->body, values.count)->shape;
        Value *length = shape->open ? load_component(lowering, arguments.lengths, position) : NULL;
        Value *high = length ? build_with_integer(builder, OP_SUB, length, 1) : NULL;
        Value *place =
            build_deref(builder, load_component(lowering, arguments.places, position), shape);
        LIST_PUSH(lowering->scratch, &values, place);
        if (length) {
            op_add_operand(place->op, high);
            LIST_PUSH(lowering->scratch, &values, length);
        }
    }
    build_call(builder, entry->value, values.items, values.count);
}

/* Any number that is no routine's is FINISH_ENTRY. */
static Routine *lower_server(Lowering *lowering, const Exports *exports)
{
    begin_exported(lowering,
                   routine_create(lowering->module, NULL, "vpc_serve", exports->unit->location));
    size_t count = exports->entries.count, most_places = 0;
    Case *cases = NEW_ARRAY(lowering->scratch, Case, count);
    for (size_t i = 0; i < count; i++) {
        size_t places = exports->entries.items[i].routine->body->arguments.count;
        most_places = places > most_places ? places : most_places;
        cases[i] = (Case){FIRST_ROUTINE_ENTRY + (int64_t)i, FIRST_ROUTINE_ENTRY + (int64_t)i, i};
    }
    Arguments arguments = take_places(lowering, most_places);
    Op *choice =
        build_switch(&lowering->builder, entry_called(lowering), (Cases){cases, count}, count);
    for (size_t i = 0; i <= count; i++) {
        open_region(lowering, choice, i);
        if (i < count)
            call_entry(lowering, exports->entries.items[i].routine, arguments);
        else
            call_system_unit(lowering, "FinalizeUnits", NULL);
        close_region(lowering);
    }
    seal_region(lowering);
    return lowering->routine;
}

void lower_entries(Lowering *lowering)
{
    Exports *exports = lowering->compilation->exports;
    bool are_admitted = true;
    for (size_t i = 0; i < exports->entries.count; i++)
        are_admitted &= admit_routine(lowering, exports->entries.items[i].source);
    if (!are_admitted)
        return;

    Builder in_main = lowering->builder;
    for (size_t i = 0; i < exports->entries.count; i++)
        exports->entries.items[i].routine = lower_entry(lowering, exports->entries.items[i].source);
    Routine *server = lower_server(lowering, exports);
    lowering->source = lowering->program->block;
    lowering->routine = lowering->module->main;
    lowering->builder = in_main;

    find_shared_variables(lowering, exports->variables);
    Op *loop = build_while(&lowering->builder);
    open_region(lowering, loop, 0);
    exit_if(lowering,
            build_with_integer(&lowering->builder, OP_EQ, entry_called(lowering), START_ENTRY),
            loop);
    build_call(&lowering->builder, server->value, NULL, 0);
    close_region(lowering);
}
