/* Regions and defining points (6.2.2), and the limits on their depth. */
#include "phase1/check/checker.h"
#include "phase1/limits.h"

bool enter_level(Checker *checker, Location location)
{
    if (checker->nesting < MAX_NESTING) {
        checker->nesting++;
        return true;
    }
    if (!checker->passed_limit)
        refuse_nesting(checker->compilation, location);
    checker->passed_limit = true;
    return false;
}

void leave_level(Checker *checker)
{
    checker->nesting--;
}

Scope *open_scope(Checker *checker, Location location)
{
    uint32_t depth = checker->scope ? checker->scope->depth + 1 : 0;
    if (depth > MAX_SCOPE_DEPTH) {
        if (!checker->passed_limit)
            report_error(checker->diagnostics, location,
                         "routines, records and 'with' statements are nested more deeply than the "
                         "limit of %d levels",
                         MAX_SCOPE_DEPTH);
        checker->passed_limit = true;
        return NULL;
    }
    Scope *scope = NEW(checker->arena, Scope);
    *scope = (Scope){.outer = checker->scope, .depth = depth, .opening_time = checker->use_count};
    checker->scope = scope;
    return scope;
}

void close_scope(Checker *checker)
{
    checker->scope = checker->scope->outer;
}

Scope *block_scope(const Checker *checker)
{
    Scope *scope = checker->scope;
    while (!scope->syntax)
        scope = scope->outer;
    return scope;
}

Symbol *new_symbol(Checker *checker, SymbolKind kind, Identifier name, const PascalType *type)
{
    Symbol *symbol = NEW(checker->arena, Symbol);
    *symbol = (Symbol){kind, name, type, .owner = checker->routine};
    return symbol;
}

const Symbol *look_up(const Scope *scope, Identifier name)
{
    const Symbol *symbol = NULL;
    for (scope = name.unit ? name.unit->exports : scope; scope && !symbol; scope = scope->outer)
        symbol = map_get(&scope->symbols, name.key);
    return symbol;
}

/* A definition covers its whole region, even the text before it, so the name cannot have been used
 * there with an outer meaning. */
bool declare_in(Checker *checker, Scope *scope, Symbol *symbol)
{
    Identifier name = symbol->name;
    const Symbol *earlier = map_get(&scope->symbols, name.key);
    if (earlier) {
        report_error(checker->diagnostics, name.location, "'%s' is already declared in this scope",
                     name.spelling);
        report_note(checker->diagnostics, earlier->name.location, "the first declaration is here");
        return false;
    }
    const Symbol *outer =
        dialect_of(checker)->scope_starts_at_declaration ? NULL : look_up(scope->outer, name);
    if (outer && outer->last_use_time > scope->opening_time) {
        report_error(checker->diagnostics, outer->last_use,
                     "'%s' is used before its declaration in the same scope", name.spelling);
        report_note(checker->diagnostics, name.location,
                    "this declaration hides the outer '%s' throughout the scope", name.spelling);
    }
    map_put(checker->arena, &scope->symbols, name.key, symbol);
    LIST_PUSH(checker->arena, &scope->declared, symbol);
    return true;
}

bool declare(Checker *checker, Symbol *symbol)
{
    return declare_in(checker, checker->scope, symbol);
}

void mark_used(const Checker *checker, Symbol *symbol)
{
    symbol->used |= !checker->in_library;
    if (symbol->owner && symbol->owner != checker->routine)
        symbol->captured = true;
}

Symbol *resolve(Checker *checker, Identifier name, Role role, const Statement **with)
{
    bool may_be_field = false; /* of a record that is in error */
    for (const Scope *scope = name.unit ? name.unit->exports : checker->scope; scope;
         scope = scope->outer) {
        may_be_field |= scope->with && scope->with->with.record->type == &UNKNOWN_TYPE;
        Symbol *symbol = map_get(&scope->symbols, name.key);
        if (!symbol)
            continue;
        if (may_be_field)
            return NULL;
        symbol->last_use = name.location;
        symbol->last_use_time = ++checker->use_count;
        mark_used(checker, symbol);
        if (!suits_role(symbol, role)) {
            report_wrong_role(checker, name, symbol, role);
            return NULL;
        }
        if (with)
            *with = scope->with;
        return symbol;
    }
    if (!may_be_field)
        report_undeclared(checker, name, role);
    return NULL;
}
