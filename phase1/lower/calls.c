/* The calling convention, from both sides. It depends only on the routine's type, so congruent
 * routines can be called through a parameter.
 *
 *     var parameter                 a reference
 *     scalar, or set in one word    its value
 *     other value parameter         a reference, from which the callee copies (but see borrowing.c)
 *     conformant array by value     a reference to a copy made by the caller, who knows the size
 *     procedure or function         a routine
 *     `const` structure             a reference
 *     open array                    a reference and a length; by value, the callee copies
 *     structure or set as a result  a first reference, to a temporary of the caller's
 *
 * The one exception is a reference whose address the callee takes: that is passed as the address. A
 * procedural value is the number of a routine, and a call through one is a switch over direct
 * calls.
 *
 * Under --check=all each reference is followed by one to the state. The first conformant array of a
 * section is followed by a low and a high bound for each dimension.
 */
#include "phase1/lower/lowering.h"

typedef enum {
    PASS_ROUTINE,
    PASS_VALUE,
    PASS_VARIABLE,
    PASS_ORIGINAL,
    PASS_COPY,
    PASS_ROW
} Passing;

/* An argument that has been evaluated. */
typedef struct {
    Value *value;
    HeldPlace held;
    bool is_final; /* the place itself is passed, whatever later arguments do to it */
    const Anchor *anchors;
    RowSource row;
} Actual;

static Passing passing_of(Lowering *lowering, const Symbol *parameter)
{
    if (parameter->kind == SYMBOL_ROUTINE_PARAMETER)
        return PASS_ROUTINE;
    if (parameter->type->kind == PASCAL_OPEN_ARRAY)
        return PASS_ROW;
    if (is_passed_by_reference(parameter))
        return PASS_VARIABLE;
    if (parameter->type->kind == PASCAL_CONFORMANT)
        return PASS_COPY;
    bool is_scalar = lower_shape(lowering, parameter->type, LAYER_DATA)->kind == SHAPE_SCALAR;
    return is_scalar ? PASS_VALUE : PASS_ORIGINAL;
}

static bool is_passed_as_address(const Lowering *lowering, const Symbol *parameter)
{
    return is_passed_by_reference(parameter) && is_exposed(&lowering->survey, parameter);
}

bool is_given_in_memory(const PascalType *result)
{
    return is_structure(result) || result->kind == PASCAL_SET;
}

/* ---- The callee ---- */

static Place declare_reference(Lowering *lowering, const Symbol *parameter, Routine *routine)
{
    const char *name = parameter->name.spelling;
    Place place = {.type = parameter->type};
    place.data = routine_add_parameter(routine, name, TYPE_REFERENCE,
                                       lower_shape(lowering, place.type, LAYER_DATA));
    if (lowering->tracks)
        place.state = routine_add_parameter(routine, NULL, TYPE_REFERENCE,
                                            lower_shape(lowering, place.type, LAYER_STATE));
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
    Binding *binding = binding_of(lowering, parameter);
    *binding = (Binding){.place.type = type};
    if (is_passed_as_address(lowering, parameter))
        binding->address =
            routine_add_parameter(routine, parameter->name.spelling, address_type(lowering), NULL);
    else if (passing == PASS_ROUTINE)
        declare_value(lowering, parameter, routine, TYPE_ROUTINE);
    else if (passing != PASS_VALUE)
        binding->place = declare_reference(lowering, parameter, routine);
    else if (type->kind == PASCAL_SET)
        declare_value(lowering, parameter, routine, lower_shape(lowering, type, LAYER_DATA)->type);
    else
        declare_value(lowering, parameter, routine, value_type(lowering, type));

    if (passing == PASS_ROW)
        binding->place.length = routine_add_parameter(routine, "length", TYPE_I32, NULL);
    for (; parameter->starts_section && type->kind == PASCAL_CONFORMANT; type = type->element) {
        declare_value(lowering, type->low_bound, routine, TYPE_I32);
        declare_value(lowering, type->high_bound, routine, TYPE_I32);
    }
}

/* Its copy is a dynamic array. */
static void receive_open_array(Lowering *lowering, const Symbol *parameter)
{
    Binding *binding = binding_of(lowering, parameter);
    Row row = {bound_place(lowering, binding), .count = binding->place.length};
    binding->copy =
        join_rows(lowering, dynamic_copy_type(lowering->scratch, parameter->type), &row, 1);
}

/* A value parameter becomes a variable, which starts as what was passed. */
static void receive_parameter(Lowering *lowering, const Symbol *parameter)
{
    Passing passing = passing_of(lowering, parameter);
    bool is_copied_row = passing == PASS_ROW && !is_passed_by_reference(parameter);
    if ((is_copied_row || passing == PASS_ORIGINAL) &&
        can_borrow(&lowering->survey, lowering->source, parameter))
        return;
    if (is_copied_row) {
        receive_open_array(lowering, parameter);
    } else if (parameter->is_output && parameter->type->is_counted) {
        count_references(lowering, variable_place(lowering, parameter), COUNT_RELEASE);
        clear_counted(lowering, variable_place(lowering, parameter));
    } else if (passing == PASS_VALUE || passing == PASS_ORIGINAL) {
        Binding passed = *binding_of(lowering, parameter);
        declare_variable(lowering, parameter, lowering->routine);
        Place variable = variable_place(lowering, parameter);
        if (passing == PASS_VALUE) {
            store_scalar(lowering, variable, passed.value);
        } else {
            move_counted(lowering, variable, passed.place);
            count_references(lowering, variable, COUNT_RETAIN);
        }
    }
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

static Value *declared_routine(Lowering *lowering, const PascalRoutine *source)
{
    Routine *routine = source->is_library ? library_instance(lowering, source)
                                          : map_get(&lowering->routines, source);
    return routine->value;
}

static Value *routine_value(Lowering *lowering, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_ROUTINE_PARAMETER)
        return binding_of(lowering, symbol)->value;
    return declared_routine(lowering, symbol->routine);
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

/* A variable of the component type may stand for an open array, as one of length 1. */
static Actual evaluate_row_argument(Lowering *lowering, const Symbol *formal,
                                    const Expression *argument)
{
    bool is_written = formal->kind == SYMBOL_VAR_PARAMETER;
    if (!is_written || !are_equivalent(argument->type, formal->type->element)) {
        RowSource row = prepare_row(lowering, argument);
        if (is_written && row.place.type->kind == PASCAL_LONG_STRING)
            unshare_string(lowering, row.place);
        return (Actual){.row = row};
    }
    Value *zero = int32_constant(lowering, 0);
    Value *data =
        build_view(&lowering->builder, lower_place(lowering, argument, ACCESS_WRITE).data,
                   lower_shape(lowering, formal->type, LAYER_DATA), (Value *[]){zero, zero});
    return (Actual){.row.place = {formal->type, data, .length = int32_constant(lowering, 1)}};
}

static Actual evaluate_argument(Lowering *lowering, const Symbol *formal,
                                const Expression *argument)
{
    if (formal->kind == SYMBOL_ROUTINE_PARAMETER)
        return (Actual){.value = routine_value(lowering, argument->symbol)};
    if (formal->type == &UNTYPED_TYPE)
        return (Actual){.value = lower_address(lowering, argument)};
    if (formal->type->kind == PASCAL_OPEN_ARRAY)
        return evaluate_row_argument(lowering, formal, argument);
    if (!is_passed_by_reference(formal))
        return evaluate_value_argument(lowering, formal, argument);
    Place place = lower_place(lowering, argument, formal->is_constant ? ACCESS_READ : ACCESS_WRITE);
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
        Extent extent = type_extent(actual->index);
        for (size_t i = 0; i < COUNT_OF(bounds); i++) {
            if (needs_range_check(lowering, extent, schema->index))
                ensure_in_type(lowering, bounds[i], schema->index, "bound", formal->name.spelling);
            LIST_PUSH(lowering->scratch, values, bounds[i]);
        }
    }
}

static void pass_row(Lowering *lowering, ValueList *values, const Symbol *formal, RowSource source)
{
    bool as_address = is_passed_as_address(lowering, formal);
    if (as_address && source.place.type->kind == PASCAL_ARRAY &&
        !is_raw_reference(lowering, source.place.data))
        source.place =
            raw_place(lowering, place_address(lowering, source.place), source.place.type);
    Row row = measure_row(lowering, source);
    Value *data = row_data(lowering, row);
    LIST_PUSH(lowering->scratch, values, as_address ? raw_address_of(lowering, data) : data);
    LIST_PUSH(lowering->scratch, values, row.count);
}

static void pass_argument(Lowering *lowering, ValueList *values, const Symbol *formal,
                          Actual actual)
{
    if (actual.value) {
        LIST_PUSH(lowering->scratch, values, actual.value);
        return;
    }
    if (actual.row.place.data) {
        pass_row(lowering, values, formal, actual.row);
        return;
    }
    Place place = actual.is_final ? actual.held.place : settle_place(lowering, actual.held);
    LIST_PUSH(lowering->scratch, values,
              is_passed_as_address(lowering, formal) ? place_address(lowering, place) : place.data);
    if (place.state)
        LIST_PUSH(lowering->scratch, values, place.state);
    if (formal->starts_section)
        pass_bounds(lowering, values, formal, place.type);
}

/* A call whose arguments have been evaluated. */
typedef struct {
    Actual *actuals;
    Place result; /* with no data unless it is given in memory */
} Invocation;

static Value *invoke(Lowering *lowering, Value *callee, const PascalType *type,
                     Invocation invocation)
{
    ValueList values = {0};
    if (invocation.result.data)
        LIST_PUSH(lowering->scratch, &values, invocation.result.data);
    for (size_t i = 0; i < type->parameters.count; i++)
        pass_argument(lowering, &values, type->parameters.items[i], invocation.actuals[i]);
    Op *op = build_call(&lowering->builder, callee, values.items, values.count);
    if (type->result && !invocation.result.data && callee->kind != VALUE_ROUTINE)
        op_add_result(op, value_type(lowering, type->result), NULL);
    return op->results.count > 0 ? op_result(op, 0) : NULL;
}

static Value *dispatch(Lowering *lowering, const PascalCall *call, Value *number,
                       Invocation invocation)
{
    const PascalType *type = call->callee->type;
    for (size_t i = 0; i < type->parameters.count; i++) {
        Actual *actual = &invocation.actuals[i];
        if (actual->held.place.data && !actual->is_final)
            *actual =
                (Actual){.held.place = settle_place(lowering, actual->held), .is_final = true};
    }
    PascalRoutineList numbered = lowering->program->numbered;
    LIST(Case) cases = {0};
    for (size_t i = 0; i < numbered.count; i++)
        if (have_same_signature(numbered.items[i]->type, type))
            LIST_PUSH(lowering->scratch, &cases,
                      ((Case){(int64_t)i + 1, (int64_t)i + 1, cases.count}));
    Op *choice =
        build_switch(&lowering->builder, number, (Cases){cases.items, cases.count}, cases.count);
    for (size_t i = 0; i < cases.count; i++) {
        const PascalRoutine *target = numbered.items[cases.items[i].low - 1];
        open_region(lowering, choice, i);
        Value *result =
            invoke(lowering, declared_routine(lowering, target), target->type, invocation);
        build_yield(&lowering->builder, &result, result != NULL);
        close_region(lowering);
    }
    open_region(lowering, choice, cases.count);
    ensure_that(lowering, constant_mask(lowering->module, false), NULL, "'%s' names no routine",
                quoted_source(lowering, call->through));
    build_unreachable(&lowering->builder);
    close_region(lowering);
    return type->result && !invocation.result.data
               ? op_add_result(choice, value_type(lowering, type->result), NULL)
               : NULL;
}

static Value *lower_declared_call(Lowering *lowering, const PascalCall *call, Place *result)
{
    const PascalType *type = call->callee->type;
    const Argument *arguments = call->arguments.items;
    size_t count = call->arguments.count;
    Value *number = call->through ? lower_value(lowering, call->through) : NULL;
    Actual *actuals = NEW_ARRAY(lowering->scratch, Actual, count);
    for (size_t i = 0; i < count; i++)
        actuals[i] = evaluate_argument(lowering, type->parameters.items[i], arguments[i].value);
    if (type->result && is_given_in_memory(type->result))
        *result = fresh_temporary(lowering, type->result);

    Invocation invocation = {actuals, *result};
    Value *scalar = number
                        ? dispatch(lowering, call, number, invocation)
                        : invoke(lowering, routine_value(lowering, call->callee), type, invocation);
    lowering->call_count++;
    for (size_t i = 0; i < count; i++)
        end_reference(lowering, actuals[i].anchors, arguments[i].value);
    return scalar;
}

/* A result that is given in memory is returned; any other goes to `scalar`, unless that is NULL.
 * Under {$I-} a routine of the library that fails on a file leaves its error for IOResult. */
Place lower_call(Lowering *lowering, const PascalCall *call, Value **scalar)
{
    const PascalRoutine *routine = call->callee->routine;
    bool is_declared = call->callee->kind == SYMBOL_ROUTINE;
    bool is_lenient = is_declared && routine->blames_caller && !(lowering->switches & SWITCH_IO);
    if (is_lenient)
        request_service(lowering, SERVICE_EXCUSE_FILES, (Value *[]){int32_constant(lowering, 1)});
    Place result = {0};
    Value *value = is_declared && routine->service ? lower_service_call(lowering, call, routine)
                                                   : lower_declared_call(lowering, call, &result);
    if (is_lenient)
        request_service(lowering, SERVICE_EXCUSE_FILES, (Value *[]){int32_constant(lowering, -1)});
    if (scalar)
        *scalar = value;
    return result;
}
