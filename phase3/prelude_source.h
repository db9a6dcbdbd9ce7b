/* The files of phase3/prelude/, read into definitions. */
#ifndef VPC_PHASE3_PRELUDE_SOURCE_H
#define VPC_PHASE3_PRELUDE_SOURCE_H

#include "ir/type.h"
#include "support/list.h"
#include "support/text.h"

/* What a form of a primitive needs. */
typedef enum {
    NEED_BIT_MASKS = 1 << 0,
    NEED_X86 = 1 << 1,
    NEED_SSE2 = 1 << 2,
    NEED_AVX2 = 1 << 3,
    NEED_AVX512 = 1 << 4,
    NEED_AVX = 1 << 5, /* either of those two */
    NEED_GCC = 1 << 6,
    NEED_CLANG = 1 << 7,
    NEED_EMULATION = 1 << 8, /* the vectors are wider than the level's registers */
} Need;

typedef struct {
    unsigned needs;
    unsigned types; /* bit n stands for the Type n, and bit TYPE_COUNT for none */
    Text body;
} Form;

typedef struct {
    const char *name;
    const char *result, *parameters; /* NULL for a declaration */
    LIST(Form) forms;                /* the first is portable, and has all the types */
} Definition;

typedef LIST(Definition) DefinitionList;

DefinitionList prelude_read(Arena *arena);

#endif
