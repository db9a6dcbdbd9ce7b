/* Declarations of procedures and functions, and their parameters (6.6.1 to 6.6.3). */
#include <string.h>

#include "phase1/check/checker.h"

static Symbol *add_parameter(Checker *checker, PascalType *routine, SymbolKind kind,
                             Identifier name, const PascalType *type)
{
    Symbol *parameter = new_symbol(checker, kind, name, type);
    declare(checker, parameter);
    LIST_PUSH(checker->arena, &routine->parameters, parameter);
    return parameter;
}

static const PascalType *check_parameter_type(Checker *checker, const ParameterSection *section)
{
    NameGroup group = section->group;
    if (group.type)
        return check_denoter(checker, group.type, NULL);
    if (section->kind == SYMBOL_VAR_PARAMETER || section->is_constant)
        return &UNTYPED_TYPE;
    report_error(checker->diagnostics, group.names.items[0].location,
                 "a value parameter needs a type");
    return &UNKNOWN_TYPE;
}

static void check_default(Checker *checker, Symbol *parameter, Expression *value)
{
    check_value_for(checker, value, parameter->type);
    if (parameter->kind != SYMBOL_VALUE_PARAMETER)
        report_error(checker->diagnostics, value->span.start, "a 'var' parameter has no default");
    else if (!convert_value(checker, value, parameter->type))
        refuse_argument(checker, value, parameter, "");
    else if (require_invariable(checker, value))
        parameter->definition = value;
}

static void check_section(Checker *checker, PascalType *routine, const ParameterSection *section)
{
    if (section->heading) {
        const PascalType *type = check_heading(checker, section->heading);
        add_parameter(checker, routine, section->kind, section->heading->name, type)
            ->starts_section = true;
        return;
    }
    NameGroup group = section->group;
    const PascalType *type = check_parameter_type(checker, section);
    SymbolKind kind = type == &UNTYPED_TYPE || (section->is_constant && type->contains_file)
                          ? SYMBOL_VAR_PARAMETER
                          : section->kind;
    if (kind == SYMBOL_VALUE_PARAMETER && type->contains_file) {
        report_error(checker->diagnostics, group.names.items[0].location,
                     "a file cannot be copied, so '%s' must be a 'var' parameter",
                     group.names.items[0].spelling);
        type = &UNKNOWN_TYPE;
    }
    for (size_t i = 0; i < group.names.count; i++) {
        Symbol *parameter = add_parameter(checker, routine, kind, group.names.items[i], type);
        parameter->written_type = group.type ? group.type->span : (Span){0};
        parameter->is_constant = section->is_constant && !type->contains_file;
        parameter->is_output = section->is_output;
        if (group.initial)
            check_default(checker, parameter, group.initial);
        parameter->starts_section = i == 0;
    }
}

static const PascalType *check_result_type(Checker *checker, const Heading *heading)
{
    if (!heading->result) {
        report_error(checker->diagnostics, heading->name.location,
                     "the function '%s' needs a result type", heading->name.spelling);
        return &UNKNOWN_TYPE;
    }
    const PascalType *type = check_denoter(checker, heading->result, NULL);
    if (type->contains_file && dialect_of(checker)->has_structured_results)
        report_error(checker->diagnostics, heading->result->span.start,
                     "a function cannot give a file");
    else if (!is_ordinal(type) && type->kind != PASCAL_REAL && type->kind != PASCAL_POINTER &&
             type != &UNKNOWN_TYPE)
        allow_extension(checker->compilation, heading->result->span.start,
                        "a function result that is no ordinal, real or pointer");
    return type;
}

/* The parameter list is a region of its own, and the result type lies outside it. */
PascalType *check_heading(Checker *checker, const Heading *heading)
{
    PascalType *type = new_type(checker, PASCAL_ROUTINE, heading->span);
    if (open_scope(checker, heading->span.start)) {
        for (size_t i = 0; i < heading->parameters.count; i++)
            check_section(checker, type, &heading->parameters.items[i]);
        close_scope(checker);
    }
    if (heading->is_function)
        type->result = check_result_type(checker, heading);
    return type;
}

/* Only the library may name a service. `Fail`, and any that takes a file, can stop the program. */
static void bind_service(Checker *checker, PascalRoutine *routine, const Expression *name)
{
    if (!checker->in_library) {
        refuse_extension(checker->compilation, name->span.start, unsupported_keyword("external"));
        return;
    }
    routine->service = name->constant.string;
    routine->blames_caller =
        strcmp(routine->name.key, "fail") == 0 || takes_file_handle(routine->type);
}

static Identifier name_of_result(Checker *checker, const Heading *heading)
{
    if (heading->result_name.key)
        return heading->result_name;
    return is_operator_name(heading->name)
               ? name_identifier(checker->compilation, "Result", heading->name.location)
               : heading->name;
}

Symbol *create_routine(Checker *checker, const Heading *heading)
{
    PascalRoutine *parent = checker->routine;
    PascalRoutine *routine = NEW(checker->arena, PascalRoutine);
    *routine = (PascalRoutine){heading->name, .parent = parent, .depth = parent->depth + 1,
                               .dialect = checker->compilation->dialect,
                               .is_library = checker->in_library};
    if (!routine->is_library)
        LIST_PUSH(checker->arena, &parent->routines, routine);
    else
        LIST_PUSH(checker->arena, &checker->program->library_routines, routine);

    checker->routine = routine;
    routine->type = check_heading(checker, heading);
    if (heading->is_function)
        routine->result = new_symbol(checker, SYMBOL_RESULT, name_of_result(checker, heading),
                                     routine->type->result);
    checker->routine = parent;
    if (heading->service)
        bind_service(checker, routine, heading->service);

    Symbol *symbol = new_symbol(checker, SYMBOL_ROUTINE, heading->name, routine->type);
    symbol->routine = routine;
    symbol->overloads = heading->overloads;
    return symbol;
}

/* Two routines may differ in their results alone only if they are `:=` operators, or a function of
 * the library and its twin (promotion.c). */
static bool is_same_routine(const Symbol *routine, const PascalType *type)
{
    bool is_twin =
        (routine->type->result == &PROMOTED_REAL_TYPE) != (type->result == &PROMOTED_REAL_TYPE);
    return !is_twin &&
           (strcmp(routine->name.key, ":=") == 0 ? have_same_signature(routine->type, type)
                                                 : have_same_parameters(routine->type, type));
}

/* A `double` and a promoted real are equivalent, yet a routine may be overloaded on them. */
static bool has_same_real_types(const PascalType *a, const PascalType *b)
{
    for (size_t i = 0; i < a->parameters.count; i++)
        if (a->parameters.items[i]->type->size != b->parameters.items[i]->type->size)
            return false;
    return true;
}

static PascalRoutine *declare_routine(Checker *checker, const Heading *heading)
{
    Symbol *symbol = create_routine(checker, heading);
    Symbol *last = dialect_of(checker)->has_overloads
                       ? map_get(&checker->scope->symbols, heading->name.key)
                       : NULL;
    for (; last && last->kind == SYMBOL_ROUTINE; last = last->next_overload) {
        if (is_same_routine(last, symbol->type) && has_same_real_types(last->type, symbol->type))
            break;
        if (!last->next_overload) {
            last->next_overload = symbol;
            LIST_PUSH(checker->arena, &checker->scope->declared, symbol);
            return symbol->routine;
        }
    }
    declare(checker, symbol);
    return symbol->routine;
}

/* A name that is repeated in the heading has been reported there. */
static void make_visible(Checker *checker, Symbol *symbol)
{
    if (!map_get(&checker->scope->symbols, symbol->name.key))
        declare(checker, symbol);
}

static void declare_parameters(Checker *checker, SymbolList parameters)
{
    for (size_t i = 0; i < parameters.count; i++) {
        make_visible(checker, parameters.items[i]);
        if (!parameters.items[i]->starts_section)
            continue;
        for (const PascalType *type = parameters.items[i]->type; type->kind == PASCAL_CONFORMANT;
             type = type->element) {
            make_visible(checker, type->low_bound);
            make_visible(checker, type->high_bound);
        }
    }
}

static void check_routine_block(Checker *checker, PascalRoutine *routine, const Part *part)
{
    routine->location = part->location;
    if (!open_scope(checker, part->location))
        return;
    size_t earlier_errors = checker->diagnostics->error_count;
    checker->routine = routine;
    declare_parameters(checker, routine->type->parameters);
    Identifier result_name = part->routine.heading->result_name;
    if (result_name.key)
        map_put(checker->arena, &checker->scope->symbols, result_name.key, routine->result);
    check_block(checker, part->routine.block);
    checker->routine = routine->parent;
    close_scope(checker);

    /* An error in the block may be the very assignment. */
    if (routine->result && !routine->result->used && !dialect_of(checker)->result_is_variable &&
        checker->undeclared.count == 0 && checker->diagnostics->error_count == earlier_errors &&
        !checker->passed_limit)
        report_error(checker->diagnostics, part->routine.heading->name.location,
                     "the function '%s' never assigns its result", routine->name.spelling);
}

/* Of the routines of the heading's name that await their blocks, the one with its parameters; or
 * the first, if the heading leaves them out. */
static const Symbol *find_forward(Checker *checker, const Scope *scope, const Heading *heading)
{
    const Symbol *first = NULL;
    const PascalType *type = NULL;
    for (const Symbol *symbol = map_get(&scope->symbols, heading->name.key);
         symbol && symbol->kind == SYMBOL_ROUTINE; symbol = symbol->next_overload) {
        if (!map_get(&checker->forwards, symbol->routine))
            continue;
        first = first ? first : symbol;
        if (!dialect_of(checker)->has_overloads || (heading->is_function && !heading->result))
            break;
        type = type ? type : check_heading(checker, heading);
        if (is_same_routine(symbol, type) && has_same_real_types(symbol->type, type))
            return symbol;
    }
    if (first && (!dialect_of(checker)->has_overloads || !heading->parameters.count))
        return first;
    return scope->continues ? find_forward(checker, scope->outer, heading) : NULL;
}

/* The routine that was declared `forward` in this block under the heading's name, or NULL. */
static PascalRoutine *complete_forward(Checker *checker, const Heading *heading)
{
    const Symbol *symbol = find_forward(checker, checker->scope, heading);
    if (!symbol)
        return NULL;
    const Heading *forward = map_get(&checker->forwards, symbol->routine);
    map_put(checker->arena, &checker->forwards, symbol->routine, NULL);

    if (forward->is_function != heading->is_function) {
        report_error(checker->diagnostics, heading->span.start, "'%s' was declared as a %s",
                     heading->name.spelling, forward->is_function ? "function" : "procedure");
        note_declaration(checker, symbol);
    } else if ((heading->parameters.count || heading->result) &&
               !dialect_of(checker)->has_overloads &&
               refuse_extension(checker->compilation, heading->name.location,
                                "repeating the parameters or result of a 'forward' routine")) {
        note_declaration(checker, symbol);
    }
    return symbol->routine;
}

void check_routine(Checker *checker, const Part *part)
{
    const Heading *heading = part->routine.heading;
    PascalRoutine *routine = part->routine.block ? complete_forward(checker, heading) : NULL;
    if (!routine)
        routine = declare_routine(checker, heading);
    if (part->routine.block)
        check_routine_block(checker, routine, part);
    else if (!heading->service)
        map_put(checker->arena, &checker->forwards, routine, heading);
}

void check_forwards_completed(Checker *checker, const Scope *scope)
{
    SymbolList declared = scope->declared;
    for (size_t i = 0; i < declared.count; i++) {
        const Symbol *symbol = declared.items[i];
        if (symbol->kind == SYMBOL_ROUTINE && map_get(&checker->forwards, symbol->routine))
            report_error(checker->diagnostics, symbol->name.location,
                         "'%s' is declared %s, but its block never follows", symbol->name.spelling,
                         scope == checker->scope ? "'forward'" : "in the interface");
    }
}
