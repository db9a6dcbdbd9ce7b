/* The calling convention, from both sides. It depends only on the routine's type, so congruent
 * routines can be called through a parameter.
 *
 *     var parameter                 a reference
 *     scalar, or set in one word    its value
 *     other value parameter         a reference, from which the callee copies
 *     conformant array by value     a reference to a copy made by the caller, who knows the size
 *     procedure or function         a routine
 *
 * Under --check=all each reference is followed by one to the state. The first conformant array of a
 * section is followed by a low and a high bound for each dimension.
 */
#include "phase1/lower/lowering.h"

typedef enum { PASS_ROUTINE, PASS_VALUE, PASS_VARIABLE, PASS_ORIGINAL, PASS_COPY } Passing;

/* An argument that has been evaluated. */
typedef struct {
    Value *value;
    HeldPlace held;
    bool is_final; /* the place itself is passed, whatever later arguments do to it */
    const Anchor *anchors;
} Actual;

static Passing passing_of(Lowering *lowering, const Symbol *parameter)
{
    if (parameter->kind == SYMBOL_ROUTINE_PARAMETER)
        return PASS_ROUTINE;
    if (parameter->kind == SYMBOL_VAR_PARAMETER)
        return PASS_VARIABLE;
    if (parameter->type->kind == PASCAL_CONFORMANT)
        return PASS_COPY;
    bool is_scalar = lower_shape(lowering, parameter->type, LAYER_DATA)->kind == SHAPE_SCALAR;
    return is_scalar ? PASS_VALUE : PASS_ORIGINAL;
}

/* ---- The callee ---- */

static Place declare_reference(Lowering *lowering, const Symbol *parameter, Routine *routine)
{
    const char *name = parameter->name.spelling;
    Place place = {.type = parameter->type};
    place.data = routine_add_parameter(routine, name, TYPE_REFERENCE,
                                       lower_shape(lowering, place.type, LAYER_DATA));
    if (lowering->tracks)
        place.state =
            routine_add_parameter(routine, arena_format(lowering->arena, "%s_state", name),
                                  TYPE_REFERENCE, lower_shape(lowering, place.type, LAYER_STATE));
    return place;
}

static void declare_value(Lowering *lowering, const Symbol *symbol, Routine *routine, Type type)
{
    binding_of(lowering, symbol)->value =
        routine_add_parameter(routine, symbol->name.spelling, type, NULL);
}

/* Until receive_parameter() gives a value parameter its variable, it is bound to what arrives. */
static void declare_parameter(Lowering *lowering, const Symbol *parameter, Routine *routine)
{
    const PascalType *type = parameter->type;
    Passing passing = passing_of(lowering, parameter);
    if (passing == PASS_ROUTINE)
        declare_value(lowering, parameter, routine, TYPE_ROUTINE);
    else if (passing != PASS_VALUE)
        binding_of(lowering, parameter)->place = declare_reference(lowering, parameter, routine);
    else if (type->kind == PASCAL_SET)
        declare_value(lowering, parameter, routine, lower_shape(lowering, type, LAYER_DATA)->type);
    else
        declare_value(lowering, parameter, routine, value_type(type));

    for (; parameter->starts_section && type->kind == PASCAL_CONFORMANT; type = type->element) {
        declare_value(lowering, type->low_bound, routine, TYPE_I32);
        declare_value(lowering, type->high_bound, routine, TYPE_I32);
    }
}

/* A value parameter becomes a variable, which starts as what was passed. */
static void receive_parameter(Lowering *lowering, const Symbol *parameter)
{
    Passing passing = passing_of(lowering, parameter);
    if (passing != PASS_VALUE && passing != PASS_ORIGINAL)
        return;
    Binding *binding = binding_of(lowering, parameter);
    Binding passed = *binding;
    binding->value = NULL;
    Place variable = declare_variable(lowering, parameter, lowering->routine);
    if (passing == PASS_VALUE)
        store_scalar(lowering, variable, passed.value);
    else
        copy_place(lowering, variable, passed.place);
}

void lower_parameters(Lowering *lowering)
{
    const SymbolList *parameters = &lowering->source->type->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        declare_parameter(lowering, parameters->items[i], lowering->routine);
        receive_parameter(lowering, parameters->items[i]);
    }
}

/* ---- The caller ---- */

static Value *routine_value(Lowering *lowering, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_ROUTINE_PARAMETER)
        return binding_of(lowering, symbol)->value;
    return ((Routine *)map_get(&lowering->routines, symbol->routine))->value;
}

static Actual evaluate_value_argument(Lowering *lowering, const Symbol *formal,
                                      const Expression *argument)
{
    Passing passing = passing_of(lowering, formal);
    const char *name = formal->name.spelling;
    Operand operand = lower_operand(lowering, argument);
    if (operand.scalar)
        return (Actual){.value = convert_operand(lowering, operand, formal->type, name)};

    bool lacks_state = lowering->tracks && !operand.structure.state;
    if (!operand.set && passing == PASS_ORIGINAL && !lacks_state)
        return (Actual){.held = hold_place(lowering, operand.structure)};

    Place copy = temporary_place(lowering, passing == PASS_COPY ? argument->type : formal->type);
    assign_operand(lowering, copy, operand, name);
    if (passing == PASS_VALUE)
        return (Actual){.value = build_load(&lowering->builder, copy.data)};
    return (Actual){.held.place = copy, .is_final = true};
}

static Actual evaluate_argument(Lowering *lowering, const Symbol *formal,
                                const Expression *argument)
{
    if (formal->kind == SYMBOL_ROUTINE_PARAMETER)
        return (Actual){.value = routine_value(lowering, argument->symbol)};
    if (formal->kind == SYMBOL_VALUE_PARAMETER)
        return evaluate_value_argument(lowering, formal, argument);
    Place place = lower_place(lowering, argument, ACCESS_WRITE);
    return (Actual){
        .held.place = place, .is_final = true, .anchors = begin_reference(lowering, place)};
}

static void pass_bounds(Lowering *lowering, ValueList *values, const Symbol *formal,
                        const PascalType *actual)
{
    const PascalType *schema = formal->type;
    for (; schema->kind == PASCAL_CONFORMANT; schema = schema->element, actual = actual->element) {
        Value *bounds[2];
        lower_bounds(lowering, actual, bounds);
        Extent extent = {actual->index->low, actual->index->high};
        for (size_t i = 0; i < COUNT_OF(bounds); i++) {
            if (needs_range_check(lowering, extent, schema->index))
                ensure_in_type(lowering, bounds[i], schema->index, "bound", formal->name.spelling);
            LIST_PUSH(lowering->scratch, values, bounds[i]);
        }
    }
}

static void pass_argument(Lowering *lowering, ValueList *values, const Symbol *formal,
                          Actual actual)
{
    if (actual.value) {
        LIST_PUSH(lowering->scratch, values, actual.value);
        return;
    }
    Place place = actual.is_final ? actual.held.place : settle_place(lowering, actual.held);
    LIST_PUSH(lowering->scratch, values, place.data);
    if (place.state)
        LIST_PUSH(lowering->scratch, values, place.state);
    if (formal->starts_section)
        pass_bounds(lowering, values, formal, place.type);
}

/* Returns the result, if the routine is a function. */
Value *lower_call(Lowering *lowering, const PascalCall *call)
{
    const PascalType *type = call->callee->type;
    const Argument *arguments = call->arguments.items;
    size_t count = call->arguments.count;
    Actual *actuals = NEW_ARRAY(lowering->scratch, Actual, count);
    for (size_t i = 0; i < count; i++)
        actuals[i] = evaluate_argument(lowering, type->parameters.items[i], arguments[i].value);
    ValueList values = {0};
    for (size_t i = 0; i < count; i++)
        pass_argument(lowering, &values, type->parameters.items[i], actuals[i]);

    Value *callee = routine_value(lowering, call->callee);
    Op *op = build_call(&lowering->builder, callee, values.items, values.count);
    lowering->call_count++;
    if (type->result && callee->kind != VALUE_ROUTINE)
        op_add_result(op, value_type(type->result), NULL);
    for (size_t i = 0; i < count; i++)
        end_reference(lowering, actuals[i].anchors, arguments[i].value);
    return type->result ? op_result(op, 0) : NULL;
}
