/* Declarations of procedures and functions, and their parameters (6.6.1 to 6.6.3). */
#include "phase1/check/checker.h"

static const PascalType *check_heading(Checker *checker, const Heading *heading);

static Symbol *add_parameter(Checker *checker, PascalType *routine, SymbolKind kind,
                             Identifier name, const PascalType *type)
{
    Symbol *parameter = new_symbol(checker, kind, name, type);
    declare(checker, parameter);
    LIST_PUSH(checker->arena, &routine->parameters, parameter);
    return parameter;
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
    const PascalType *type = check_denoter(checker, group.type, NULL);
    if (section->kind == SYMBOL_VALUE_PARAMETER && type->contains_file) {
        report_error(checker->diagnostics, group.names.items[0].location,
                     "a file cannot be copied, so '%s' must be a 'var' parameter",
                     group.names.items[0].spelling);
        type = &UNKNOWN_TYPE;
    }
    for (size_t i = 0; i < group.names.count; i++) {
        Symbol *parameter =
            add_parameter(checker, routine, section->kind, group.names.items[i], type);
        parameter->written_type = group.type->span;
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
    if (!is_ordinal(type) && type->kind != PASCAL_REAL && type->kind != PASCAL_POINTER &&
        type != &UNKNOWN_TYPE)
        refuse_extension(checker->compilation, heading->result->span.start,
                         "a function result that is no ordinal, real or pointer");
    return type;
}

/* The parameter list is a region of its own, and the result type lies outside it. */
static const PascalType *check_heading(Checker *checker, const Heading *heading)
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

static PascalRoutine *declare_routine(Checker *checker, const Heading *heading)
{
    PascalRoutine *parent = checker->routine;
    PascalRoutine *routine = NEW(checker->arena, PascalRoutine);
    *routine = (PascalRoutine){heading->name, .parent = parent, .depth = parent->depth + 1};
    LIST_PUSH(checker->arena, &parent->routines, routine);

    checker->routine = routine;
    routine->type = check_heading(checker, heading);
    if (heading->is_function)
        routine->result = new_symbol(checker, SYMBOL_RESULT, heading->name, routine->type->result);
    checker->routine = parent;

    Symbol *symbol = new_symbol(checker, SYMBOL_ROUTINE, heading->name, routine->type);
    symbol->routine = routine;
    declare(checker, symbol);
    return routine;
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
    check_block(checker, part->routine.block);
    checker->routine = routine->parent;
    close_scope(checker);

    /* An error in the block may be the very assignment. */
    if (routine->result && !routine->result->used && checker->undeclared.count == 0 &&
        checker->diagnostics->error_count == earlier_errors && !checker->passed_limit)
        report_error(checker->diagnostics, part->routine.heading->name.location,
                     "the function '%s' never assigns its result", routine->name.spelling);
}

/* The routine that was declared `forward` in this block under the heading's name, or NULL. */
static PascalRoutine *complete_forward(Checker *checker, const Heading *heading)
{
    const Symbol *symbol = map_get(&checker->scope->symbols, heading->name.key);
    if (!symbol || symbol->kind != SYMBOL_ROUTINE)
        return NULL;
    const Heading *forward = map_get(&checker->forwards, symbol->routine);
    if (!forward)
        return NULL;
    map_put(checker->arena, &checker->forwards, symbol->routine, NULL);

    if (forward->is_function != heading->is_function) {
        report_error(checker->diagnostics, heading->span.start, "'%s' was declared as a %s",
                     heading->name.spelling, forward->is_function ? "function" : "procedure");
        note_declaration(checker, symbol);
    } else if ((heading->parameters.count || heading->result) &&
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
    else
        map_put(checker->arena, &checker->forwards, routine, heading);
}

void check_forwards_completed(Checker *checker)
{
    SymbolList declared = checker->scope->declared;
    for (size_t i = 0; i < declared.count; i++) {
        const Symbol *symbol = declared.items[i];
        if (symbol->kind == SYMBOL_ROUTINE && map_get(&checker->forwards, symbol->routine))
            report_error(checker->diagnostics, symbol->name.location,
                         "'%s' is declared 'forward', but its block never follows",
                         symbol->name.spelling);
    }
}
