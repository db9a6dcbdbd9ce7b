/* The program heading and its parameters (6.10). */
#include <string.h>

#include "phase1/check/checker.h"
#include "phase1/export/exports.h"

/* Where the program keeps `input` or `output`; NULL for any other name. */
static Symbol **standard_file(Checker *checker, Identifier name)
{
    if (strcmp(name.key, "input") == 0)
        return &checker->program->input;
    return strcmp(name.key, "output") == 0 ? &checker->program->output : NULL;
}

static Symbol *declare_text_file(Checker *checker, Scope *scope, Identifier name)
{
    Symbol *file = new_symbol(checker, SYMBOL_VARIABLE, name, &TEXT_TYPE);
    file->used = true;
    map_put(checker->arena, &scope->symbols, name.key, file);
    LIST_PUSH(checker->arena, &scope->declared, file);
    LIST_PUSH(checker->arena, &checker->routine->variables, file);
    return file;
}

static Map find_variable_names(Checker *checker, const BlockSyntax *block)
{
    Map names = {0};
    for (size_t i = 0; i < block->parts.count; i++) {
        const Part *part = block->parts.items[i];
        for (size_t j = 0; part->kind == PART_VARIABLES && j < part->variables.count; j++) {
            IdentifierList group = part->variables.items[j].names;
            for (size_t k = 0; k < group.count; k++)
                map_put(checker->arena, &names, group.items[k].key, group.items[k].key);
        }
    }
    return names;
}

/* A file that is only implied is declared with the required names, so the block may reuse its
 * name. */
static void declare_program_parameters(Checker *checker, const ProgramSyntax *syntax)
{
    Map variables = find_variable_names(checker, syntax->block);
    Map seen = {0};
    for (size_t i = 0; i < syntax->parameters.count; i++) {
        Identifier name = syntax->parameters.items[i];
        Symbol **standard = standard_file(checker, name);
        if (map_get(&seen, name.key)) {
            report_error(checker->diagnostics, name.location,
                         "'%s' is already in the program heading", name.spelling);
        } else if (standard) {
            *standard = *standard ? *standard : declare_text_file(checker, checker->scope, name);
        } else if (!map_get(&variables, name.key)) {
            if (!dialect_of(checker)->implies_files)
                report_error(
                    checker->diagnostics, name.location,
                    "the program parameter '%s' is not declared in the program's 'var' part",
                    name.spelling);
            declare_text_file(checker, checker->scope->outer, name);
        }
        map_put(checker->arena, &seen, name.key, name.key);
    }
}

static void imply_standard_file(Checker *checker, const char *key)
{
    Identifier name = name_identifier(checker->compilation, key, (Location){0});
    Symbol **file = standard_file(checker, name);
    if (!*file && dialect_of(checker)->implies_files)
        *file = declare_text_file(checker, checker->required, name);
}

/* The standard leaves the binding of a parameter that is no file to us: it has none. */
static void bind_program_parameters(Checker *checker, IdentifierList parameters)
{
    for (size_t i = 0; i < parameters.count; i++) {
        Identifier name = parameters.items[i];
        Symbol *variable = map_get(&checker->scope->symbols, name.key);
        if (!variable || variable->kind != SYMBOL_VARIABLE)
            variable = map_get(&checker->scope->outer->symbols, name.key);
        if (!variable || variable == checker->program->input ||
            variable == checker->program->output)
            continue;
        variable->used = true;
        if (is_file(variable->type))
            LIST_PUSH(checker->arena, &checker->program->files, variable);
    }
}

static void imply_standard_files(Checker *checker)
{
    imply_standard_file(checker, "input");
    imply_standard_file(checker, "output");
}

/* Under Free Pascal's rules the heading's parameters mean nothing. */
static void check_main_block(Checker *checker, const ProgramSyntax *syntax)
{
    open_scope(checker, syntax->location);
    if (!dialect_of(checker)->has_turbo_files)
        declare_program_parameters(checker, syntax);
    imply_standard_files(checker);
    check_block(checker, syntax->block);
    if (!dialect_of(checker)->has_turbo_files)
        bind_program_parameters(checker, syntax->parameters);
}

static void check_extended_program(Checker *checker, const ProgramSyntax *syntax)
{
    declare_extended_names(checker);
    imply_standard_files(checker);
    if (!use_units(checker, syntax))
        return;
    check_main_block(checker, syntax);
    if (checker->diagnostics->error_count == 0)
        start_and_finish_units(checker);
}

PascalProgram *check_program(Compilation *compilation, const ProgramSyntax *syntax)
{
    if (syntax->is_unit && compilation->options->wrapper)
        syntax = program_around_unit(compilation, syntax);
    Checker checker = {
        .compilation = compilation,
        .arena = compilation->arena,
        .diagnostics = compilation->diagnostics,
        .program = NEW(compilation->arena, PascalProgram),
    };
    checker.required = open_scope(&checker, syntax->location);
    declare_required_names(&checker);

    PascalRoutine *block = NEW(checker.arena, PascalRoutine);
    block->name = syntax->name;
    block->location = syntax->location;
    block->type = new_type(&checker, PASCAL_ROUTINE, (Span){0});
    block->dialect = syntax->dialect;
    checker.program->block = checker.routine = block;
    if (syntax->is_unit) {
        report_error(checker.diagnostics, syntax->location,
                     "this is a unit; compile the program that uses it, or use --emit=unit");
    } else if (dialect_of(&checker)->has_system_unit) {
        check_extended_program(&checker, syntax);
    } else {
        check_main_block(&checker, syntax);
        if (checker.diagnostics->error_count == 0)
            warn_about_usage(&checker, block);
    }
    return checker.program;
}
