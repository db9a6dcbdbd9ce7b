/* The lowering of a unit that is compiled by itself, and what its files offer one another. */
#ifndef VPC_PHASE1_EXPORT_ENTRIES_H
#define VPC_PHASE1_EXPORT_ENTRIES_H

#include "phase1/export/exports.h"
#include "phase1/lower/lowering.h"

/* entries.c */
void share_variables(Lowering *lowering); /* after the declarations, before any code */
void lower_entries(Lowering *lowering);   /* at the end of the main routine */

/* limits.c */
bool admit_variable(Lowering *lowering, const Symbol *variable);
bool admit_routine(Lowering *lowering, const PascalRoutine *routine);
void finish_exports(Lowering *lowering); /* after all code; fills in the wrapper */

/* transcript.c */
typedef struct {
    const Written *first, *end;
} Passage;

const Written *find_word(const Written *word, const char *text);
Passage heading_passage(const Exports *exports, const PascalRoutine *routine);
Passage result_type_passage(Passage heading);
bool has_modifier(Passage heading, const char *modifier);
const char *passage_text(Arena *arena, Passage passage);

/* layouts.c. The table that targets/host/unit/runtime/mirror.h describes. */
typedef enum {
    CROSS_BYTES,
    CROSS_TEXT,
    CROSS_ROW,
    CROSS_ARRAY,
    CROSS_RECORD,
    CROSS_FIELD
} Crossing;

typedef struct {
    Crossing kind;
    int64_t outer, inner, count, part;
} LayoutRow;

typedef struct {
    Lowering *lowering;
    LIST(LayoutRow) rows;
    Map numbers; /* by PascalType */
} Layouts;

int64_t layout_number(Layouts *layouts, const PascalType *type);
int64_t callers_size(Lowering *lowering, const PascalType *type);

/* wrapper.c */
UnitWrapper write_wrapper(Lowering *lowering);

#endif
