/* The program and the parts of a block (6.2.1, 6.10). */
#include <string.h>

#include "phase1/check/checker.h"
#include "phase1/limits.h"

static void define_constants(Checker *checker, DefinitionList definitions)
{
    for (size_t i = 0; i < definitions.count; i++) {
        Definition definition = definitions.items[i];
        const PascalType *type = check_constant(checker, definition.value);
        Symbol *constant = new_symbol(checker, SYMBOL_CONSTANT, definition.name, type);
        constant->value = definition.value->constant;
        declare(checker, constant);
    }
}

static void define_types(Checker *checker, DefinitionList definitions)
{
    for (size_t i = 0; i < definitions.count; i++) {
        Definition definition = definitions.items[i];
        const PascalType *type = check_denoter(checker, definition.type, definition.name.spelling);
        declare(checker, new_symbol(checker, SYMBOL_TYPE, definition.name, type));
    }
    resolve_pointers(checker);
}

static void declare_variables(Checker *checker, NameGroupList groups)
{
    for (size_t i = 0; i < groups.count; i++) {
        NameGroup group = groups.items[i];
        const PascalType *type = check_denoter(checker, group.type, NULL);
        for (size_t j = 0; j < group.names.count; j++) {
            Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE, group.names.items[j], type);
            variable->written_type = group.type->span;
            if (declare(checker, variable))
                LIST_PUSH(checker->arena, &checker->routine->variables, variable);
        }
    }
    resolve_pointers(checker);
}

static void check_part(Checker *checker, const Part *part)
{
    switch (part->kind) {
    case PART_LABELS:
        for (size_t i = 0; i < part->labels.count; i++)
            declare_label(checker, part->labels.items[i]);
        break;
    case PART_CONSTANTS:
        define_constants(checker, part->definitions);
        break;
    case PART_TYPES:
        define_types(checker, part->definitions);
        break;
    case PART_VARIABLES:
        declare_variables(checker, part->variables);
        break;
    case PART_ROUTINE:
        check_routine(checker, part);
        break;
    }
}

static void check_order(Checker *checker, const Part *before, const Part *part)
{
    if (part->kind > before->kind || part->kind == PART_ROUTINE)
        return;
    if (refuse_extension(checker->compilation, part->location,
                         "a declaration part that is repeated or out of order"))
        report_note(checker->diagnostics, before->location,
                    "it follows this one; the order is 'label', 'const', 'type', 'var', routines");
}

static void check_size_of_variables(Checker *checker)
{
    uint64_t size = 0;
    for (size_t i = 0; i < checker->routine->variables.count; i++) {
        const Symbol *variable = checker->routine->variables.items[i];
        size += variable->type->size;
        if (size > (uint64_t)MAX_BLOCK_GIBIBYTES << 30) {
            report_error(checker->diagnostics, variable->name.location,
                         "with '%s', the variables of this block pass the limit of %d GiB",
                         variable->name.spelling, MAX_BLOCK_GIBIBYTES);
            return;
        }
    }
}

/* The block's scope is open, and holds its parameters. */
void check_block(Checker *checker, const BlockSyntax *block)
{
    checker->scope->syntax = block;
    checker->routine->body = block->body;
    checker->routine->end = block->end;
    for (size_t i = 0; i < block->parts.count; i++) {
        if (i > 0)
            check_order(checker, block->parts.items[i - 1], block->parts.items[i]);
        check_part(checker, block->parts.items[i]);
    }
    check_size_of_variables(checker);
    check_forwards_completed(checker);
    check_body(checker, block->body);
    check_labels(checker);
}

/* Where the program keeps `input` or `output`; NULL for any other name. */
static Symbol **standard_file(Checker *checker, Identifier name)
{
    if (strcmp(name.key, "input") == 0)
        return &checker->program->input;
    return strcmp(name.key, "output") == 0 ? &checker->program->output : NULL;
}

static void declare_standard_file(Checker *checker, Scope *scope, Identifier name)
{
    Symbol **file = standard_file(checker, name);
    if (!file || *file)
        return;
    *file = new_symbol(checker, SYMBOL_VARIABLE, name, &TEXT_TYPE);
    (*file)->used = true;
    declare_in(checker, scope, *file);
    LIST_PUSH(checker->arena, &checker->routine->variables, *file);
}

/* An implied file is declared with the required names, so the program may reuse its name. */
static void declare_standard_files(Checker *checker, IdentifierList parameters)
{
    for (size_t i = 0; i < parameters.count; i++)
        declare_standard_file(checker, checker->scope, parameters.items[i]);
    if (!checker->compilation->dialect->implies_standard_files)
        return;
    static const char *const NAMES[] = {"input", "output"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Identifier name =
            make_identifier(checker->compilation, NAMES[i], strlen(NAMES[i]), (Location){0});
        declare_standard_file(checker, checker->scope->outer, name);
    }
}

/* The standard leaves the binding of a parameter that is no file to us: it has none. */
static void bind_program_parameters(Checker *checker, IdentifierList parameters)
{
    Map seen = {0};
    for (size_t i = 0; i < parameters.count; i++) {
        Identifier name = parameters.items[i];
        Symbol *variable = map_get(&checker->scope->symbols, name.key);
        if (map_get(&seen, name.key)) {
            report_error(checker->diagnostics, name.location,
                         "'%s' is already in the program heading", name.spelling);
        } else if (!variable || variable->kind != SYMBOL_VARIABLE) {
            report_error(checker->diagnostics, name.location,
                         "the program parameter '%s' is not declared as a variable of the program",
                         name.spelling);
        } else if (!standard_file(checker, name)) {
            variable->used = true;
            if (is_file(variable->type))
                LIST_PUSH(checker->arena, &checker->program->files, variable);
        }
        map_put(checker->arena, &seen, name.key, name.key);
    }
}

PascalProgram *check_program(Compilation *compilation, const ProgramSyntax *syntax)
{
    Checker checker = {
        .compilation = compilation,
        .arena = compilation->arena,
        .diagnostics = compilation->diagnostics,
        .program = NEW(compilation->arena, PascalProgram),
    };
    open_scope(&checker, syntax->location);
    declare_required_names(&checker);

    PascalRoutine *block = NEW(checker.arena, PascalRoutine);
    *block = (PascalRoutine){syntax->name, syntax->location,
                             .type = new_type(&checker, PASCAL_ROUTINE, (Span){0})};
    checker.program->block = checker.routine = block;
    open_scope(&checker, syntax->location);
    declare_standard_files(&checker, syntax->parameters);
    check_block(&checker, syntax->block);
    bind_program_parameters(&checker, syntax->parameters);
    if (checker.diagnostics->error_count == 0)
        warn_about_usage(&checker, block);
    return checker.program;
}
