/* Units. A program is compiled together with all that it uses, and their variables and routines
 * become its own. What remains of a unit is a scope, and a routine each for its initialization and
 * its finalization.
 *
 * Interfaces are checked as they are needed, and implementations afterwards, since those may use
 * each other. */
#include <string.h>

#include "phase1/check/checker.h"
#include "phase1/export/exports.h"
#include "phase1/parse/parse.h"
#include "phase1/search.h"

struct Unit {
    const ProgramSyntax *syntax;
    bool is_library, is_ordered;
    Scope *exports; /* NULL until the interface is complete */
    UnitList used;
    const Symbol *initialization, *finalization; /* or NULL */
};

/* The surroundings of the text that is being checked. */
typedef struct {
    Scope *scope;
    const Dialect *dialect;
    bool in_library;
} Context;

static Unit *load_unit(Checker *checker, Identifier name);

static Context switch_context(Checker *checker, Context context)
{
    Context old = {checker->scope, checker->compilation->dialect, checker->in_library};
    checker->scope = context.scope;
    checker->compilation->dialect = context.dialect;
    checker->in_library = context.in_library;
    return old;
}

static void open_view(Checker *checker, const Scope *seen, Location location)
{
    Scope *view = seen ? open_scope(checker, location) : NULL;
    if (view) {
        view->symbols = seen->symbols;
        view->declared = seen->declared;
    }
}

static void name_unit(Checker *checker, Scope *names, Identifier name, const Scope *exports)
{
    Symbol *symbol = new_symbol(checker, SYMBOL_UNIT, name, &UNKNOWN_TYPE);
    symbol->exports = exports;
    map_put(checker->arena, &names->symbols, name.key, symbol);
}

/* Opens what every file sees. Returns the scope for the names of its units. */
static Scope *open_system(Checker *checker, Location location)
{
    Compilation *compilation = checker->compilation;
    Scope *system = checker->system;
    checker->scope = !system ? checker->required : checker->in_library ? system : system->outer;
    if (!checker->in_library && dialect_of(checker)->has_turbo_files)
        open_view(checker,
                  load_unit(checker, name_identifier(compilation, "(turbo)", location))->exports,
                  location);
    Scope *names = open_scope(checker, location);
    declare_integer(checker, compilation->dialect->integer);
    Scope *exports = NEW(checker->arena, Scope);
    *exports = *names;
    name_unit(checker, names, name_identifier(compilation, "System", (Location){0}), exports);
    return names;
}

/* Each unit hides those before it. Returns false if one is missing. */
static bool open_units(Checker *checker, Scope *names, IdentifierList uses, UnitList *used)
{
    bool are_there = true;
    for (size_t i = 0; i < uses.count; i++) {
        Unit *unit =
            strcmp(uses.items[i].key, "system") == 0 ? NULL : load_unit(checker, uses.items[i]);
        if (!unit)
            continue;
        are_there &= unit->exports != NULL;
        open_view(checker, unit->exports, uses.items[i].location);
        name_unit(checker, names, uses.items[i], unit->exports);
        LIST_PUSH(checker->arena, used, unit);
    }
    return are_there;
}

static const Symbol *make_routine(Checker *checker, const Unit *unit, const char *role)
{
    const char *name = arena_format(checker->arena, "%s_%s", unit->syntax->name.spelling, role);
    Heading heading = {.name = name_identifier(checker->compilation, name, unit->syntax->location)};
    Symbol *symbol = create_routine(checker, &heading);
    symbol->routine->location = unit->syntax->location;
    symbol->routine->end = unit->syntax->block->end;
    return symbol;
}

static void check_unit_body(Checker *checker, const Symbol *symbol, Statement *body)
{
    checker->routine = symbol->routine;
    symbol->routine->body = body;
    check_body(checker, body);
    check_labels(checker);
    checker->routine = checker->program->block;
}

static void check_unit_parts(Checker *checker, const Unit *unit, PartList parts)
{
    size_t variable_count = checker->program->block->variables.count;
    size_t startup_count = checker->startup.count;
    check_parts(checker, parts);
    if (checker->compilation->exports && !unit->is_library)
        survey_unit_parts(checker, unit->syntax, variable_count, startup_count);
}

static bool check_implementation(Checker *checker, Unit *unit)
{
    const ProgramSyntax *syntax = unit->syntax;
    Context outer =
        switch_context(checker, (Context){unit->exports->outer, syntax->dialect, unit->is_library});
    bool is_sound =
        open_units(checker, open_scope(checker, syntax->location), syntax->uses, &unit->used);
    if (is_sound) {
        unit->exports->outer = checker->scope;
        checker->scope = unit->exports;
        Scope *scope = open_scope(checker, syntax->location);
        scope->continues = true;
        scope->syntax = syntax->block;
        checker->system = checker->system ? checker->system : scope;
        if (syntax->block->body->statements.count > 0)
            unit->initialization = make_routine(checker, unit, "initialization");
        scope->label_owner = unit->initialization ? unit->initialization->routine : NULL;
        check_unit_parts(checker, unit, syntax->block->parts);
        check_forwards_completed(checker, unit->exports);
        check_forwards_completed(checker, scope);
        if (unit->initialization)
            check_unit_body(checker, unit->initialization, syntax->block->body);
        if (syntax->finalization) {
            unit->finalization = make_routine(checker, unit, "finalization");
            check_unit_body(checker, unit->finalization, syntax->finalization);
        }
    }
    switch_context(checker, outer);
    return is_sound;
}

static void check_interface(Checker *checker, Unit *unit)
{
    const ProgramSyntax *syntax = unit->syntax;
    Context outer = switch_context(checker, (Context){NULL, syntax->dialect, unit->is_library});
    Scope *names = open_system(checker, syntax->location);
    Scope *exports = open_units(checker, names, syntax->interface_uses, &unit->used)
                         ? open_scope(checker, syntax->location)
                         : NULL;
    if (exports) {
        BlockSyntax *block = NEW(checker->arena, BlockSyntax);
        block->parts = syntax->interface;
        exports->syntax = block;
        name_unit(checker, names, syntax->name, exports);
        check_unit_parts(checker, unit, block->parts);
        unit->exports = exports;
    }
    switch_context(checker, outer);
}

static const ProgramSyntax *parse_unit(Checker *checker, const Source *source, Identifier name,
                                       bool is_library)
{
    Compilation *compilation = checker->compilation;
    if (compilation->exports && source == compilation->program)
        return compilation->exports->unit;
    const Dialect *outer = compilation->dialect;
    diagnostics_add_source(checker->diagnostics, source);
    const ProgramSyntax *syntax =
        parse_source(compilation, source,
                     is_library ? find_dialect(STANDARD_OBJFPC) : compilation->default_dialect);
    compilation->dialect = outer;
    if (!syntax || (syntax->is_unit && (is_library || syntax->name.key == name.key)))
        return syntax;
    report_error(checker->diagnostics, name.location, "'%s' is not the unit '%s'", source->name,
                 name.spelling);
    return NULL;
}

static void report_missing_unit(Checker *checker, Identifier name)
{
    if (has_word("contnrs fgl collections syncobjs objects variants graph printer windows forms",
                 name.key))
        refuse_extension(checker->compilation, name.location,
                         arena_format(checker->arena, "the unit '%s'", name.spelling));
    else
        report_error(checker->diagnostics, name.location,
                     "cannot find the unit '%s'; '-Fu DIR' names a folder to look in",
                     name.spelling);
}

/* A user's unit comes before the library's of the same name. After an error it has no exports. */
static Unit *load_unit(Checker *checker, Identifier name)
{
    const Source *source = checker->in_library || *name.key == '(' || !checker->system
                               ? NULL
                               : find_unit(checker->compilation, name.key, name.location);
    bool is_library = !source;
    if (is_library)
        source = find_library_file(checker->arena, name.key);
    const char *key = is_library && source ? source->name : name.key;
    Unit *unit = dictionary_get(&checker->units_by_name, key, strlen(key));
    if (unit && unit->syntax && !unit->exports && !checker->diagnostics->error_count)
        report_error(checker->diagnostics, name.location,
                     "the interface of '%s' uses itself, by way of this clause", name.spelling);
    if (unit)
        return unit;

    unit = NEW(checker->arena, Unit);
    dictionary_put(checker->arena, &checker->units_by_name, key, strlen(key), unit);
    unit->is_library = is_library;
    if (source)
        unit->syntax = parse_unit(checker, source, name, is_library);
    else
        report_missing_unit(checker, name);
    if (unit->syntax && enter_level(checker, name.location)) {
        uint32_t nesting = checker->nesting;
        checker->nesting = is_library ? 0 : nesting;
        check_interface(checker, unit);
        if (unit->exports && is_library)
            check_implementation(checker, unit);
        else if (unit->exports)
            LIST_PUSH(checker->arena, &checker->unfinished_units, unit);
        checker->nesting = nesting - 1;
    }
    return unit;
}

bool use_units(Checker *checker, const ProgramSyntax *program)
{
    Unit *system =
        load_unit(checker, name_identifier(checker->compilation, "system", program->location));
    LIST_PUSH(checker->arena, &checker->used_units, system);
    checker->program->library[0] = checker->system->symbols;
    checker->program->library[1] = checker->system->outer->symbols;
    bool is_sound = open_units(checker, open_system(checker, program->location), program->uses,
                               &checker->used_units);
    for (size_t i = 0; is_sound && i < checker->unfinished_units.count; i++)
        is_sound = check_implementation(checker, checker->unfinished_units.items[i]);
    return is_sound && open_scope(checker, program->location);
}

/* A unit starts after those that it uses, and finishes before them. */
static void order_units(Checker *checker, UnitList units, Span span, Statement *finalization)
{
    for (size_t i = 0; i < units.count; i++) {
        Unit *unit = units.items[i];
        if (unit->is_ordered)
            continue;
        unit->is_ordered = true;
        order_units(checker, unit->used, span, finalization);
        if (!unit->is_library && is_callers_unit(checker->compilation, unit->syntax))
            continue;
        if (unit->initialization)
            LIST_PUSH(
                checker->arena, &checker->startup,
                call_statement(checker, CALL_NODE(checker, span, unit->initialization, NULL)));
        StatementList first = {0};
        if (unit->finalization)
            LIST_PUSH(checker->arena, &first,
                      call_statement(checker, CALL_NODE(checker, span, unit->finalization, NULL)));
        prepend_statements(checker, finalization, first);
    }
}

void start_and_finish_units(Checker *checker)
{
    static const char *const STREAMS[] = {"StdErr", "ErrOutput", "StdOut"};
    Statement *body = checker->program->block->body;
    for (size_t i = 0; i < COUNT_OF(STREAMS); i++) {
        const char *starter = arena_format(checker->arena, "Start%s", STREAMS[i]);
        if (library_symbol(checker, STREAMS[i])->used)
            LIST_PUSH(checker->arena, &checker->startup,
                      call_statement(checker, LIBRARY_CALL(checker, body->span, starter, NULL)));
    }
    order_units(checker, checker->used_units, body->span,
                library_symbol(checker, "FinalizeUnits")->routine->body);
    prepend_statements(checker, body, checker->startup);
}

/* Turns `unit.name` into a name. */
void resolve_qualifier(Checker *checker, Expression *expression)
{
    if (expression->kind != EXPRESSION_FIELD || expression->type ||
        expression->field.record->kind != EXPRESSION_NAME)
        return;
    const Symbol *unit = look_up(checker->scope, expression->field.record->name);
    if (!unit || unit->kind != SYMBOL_UNIT)
        return;
    Identifier name = *expression->field.name;
    name.unit = unit;
    expression->kind = EXPRESSION_NAME;
    expression->name = name;
}
