/* What the checker learns about a unit that is compiled by itself. */
#include "phase1/check/checker.h"
#include "phase1/export/exports.h"

const ProgramSyntax *program_around_unit(Compilation *compilation, const ProgramSyntax *unit)
{
    Arena *arena = compilation->arena;
    compilation->exports = NEW(arena, Exports);
    compilation->exports->unit = unit;

    Statement *body = NEW(arena, Statement);
    *body = (Statement){STATEMENT_COMPOUND, .span = {unit->location, ""}};
    BlockSyntax *block = NEW(arena, BlockSyntax);
    *block = (BlockSyntax){.body = body, .end = unit->block->end};
    ProgramSyntax *program = NEW(arena, ProgramSyntax);
    *program =
        (ProgramSyntax){unit->location, unit->name, .block = block, .dialect = unit->dialect};
    LIST_PUSH(arena, &program->uses, unit->name);
    return program;
}

bool is_callers_unit(const Compilation *compilation, const ProgramSyntax *unit)
{
    return compilation->exports && compilation->exports->unit != unit;
}

static void list_interface(Checker *checker, Exports *exports)
{
    SymbolList declared = checker->scope->declared;
    for (size_t i = 0; i < declared.count; i++) {
        Symbol *symbol = declared.items[i];
        if (symbol->kind == SYMBOL_ROUTINE)
            LIST_PUSH(checker->arena, &exports->entries, (Entry){.source = symbol->routine});
        else if (symbol->kind == SYMBOL_VARIABLE && !symbol->definition)
            LIST_PUSH(checker->arena, &exports->variables, symbol);
    }
}

/* The variables of the interface are the wrapper's, which gives them their initial values. */
void survey_unit_parts(Checker *checker, const ProgramSyntax *unit, size_t variable_count,
                       size_t startup_count)
{
    Exports *exports = checker->compilation->exports;
    SymbolList variables = checker->program->block->variables;
    if (unit != exports->unit) {
        for (size_t i = variable_count; i < variables.count; i++)
            LIST_PUSH(checker->arena, &exports->foreign, variables.items[i]);
    } else if (!checker->scope->continues) {
        list_interface(checker, exports);
        checker->startup.count = startup_count;
    }
}
