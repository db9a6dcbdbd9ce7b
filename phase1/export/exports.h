/* A unit that is compiled by itself, for a program that stays with Free Pascal.
 *
 * It is checked as an empty program that uses it. Lowering then gives that program a loop which
 * stands for the caller (entries.c), so every analysis still sees a whole program. */
#ifndef VPC_PHASE1_EXPORT_EXPORTS_H
#define VPC_PHASE1_EXPORT_EXPORTS_H

#include "ir/module.h"
#include "phase1/compilation.h"
#include "phase1/syntax.h"

/* The number of each is its position from FIRST_ROUTINE_ENTRY. */
typedef struct {
    const PascalRoutine *source;
    Routine *routine;
    bool uses_files;
    bool is_fragile; /* an error in it may leave the unit's variables pointing to freed memory */
} Entry;

enum { START_ENTRY, FINISH_ENTRY, FIRST_ROUTINE_ENTRY };

typedef struct Exports {
    const ProgramSyntax *unit;
    LIST(Entry) entries;
    SymbolList variables; /* of the interface; after share_variables(), those that are shared */
    SymbolList foreign;   /* the variables of other units that are not vpc's own */
    bool start_uses_files;
} Exports;

/* Also starts the compilation's exports. */
const ProgramSyntax *program_around_unit(Compilation *compilation, const ProgramSyntax *unit);

/* Whether the calling program has a copy of the unit, which it starts and finishes itself. */
bool is_callers_unit(const Compilation *compilation, const ProgramSyntax *unit);

#endif
