/* What the names and labels of a program stand for. */
#ifndef VPC_PHASE1_SYMBOLS_H
#define VPC_PHASE1_SYMBOLS_H

#include "phase1/dialect.h"

typedef struct PascalRoutine PascalRoutine;
typedef struct Statement Statement;
typedef struct Expression Expression;

typedef enum {
#define REQUIRED(id, ...) REQUIRED_##id,
#include "phase1/required.def"
#undef REQUIRED
} RequiredRoutine;

/* The type that goes with a constant says which member holds it. `nil` needs none. */
typedef struct {
    int64_t ordinal;
    long double real;
    const char *string; /* as many bytes as the type has components */
} Constant;

typedef enum {
    SYMBOL_CONSTANT,
    SYMBOL_TYPE,
    SYMBOL_FIELD,
    SYMBOL_VARIABLE,
    SYMBOL_VALUE_PARAMETER,
    SYMBOL_VAR_PARAMETER,
    SYMBOL_BOUND,  /* of a conformant array parameter: a value, not a variable */
    SYMBOL_RESULT, /* the variable that an assignment to a function's name sets */
    SYMBOL_ROUTINE,
    SYMBOL_ROUTINE_PARAMETER,
    SYMBOL_REQUIRED_ROUTINE,
    SYMBOL_INTRINSIC, /* a routine whose calls the checker rewrites */
    SYMBOL_UNIT,
} SymbolKind;

struct Symbol {
    SymbolKind kind;
    Identifier name; /* where it is declared; a required name has no location */
    const PascalType *type;
    Span written_type;    /* the text after the colon, if the declaration has one */
    PascalRoutine *owner; /* whose block or heading declares it; NULL for required names */
    bool used;            /* named anywhere after its declaration */
    bool captured;        /* named in a routine that is nested in the owner */
    bool passed;          /* a routine that is given as an argument somewhere */
    bool starts_section;  /* the first parameter of `a, b: t` */
    bool is_constant;     /* a `const` parameter */
    bool is_output;       /* an `out` parameter */
    bool is_typed_constant;
    bool overloads; /* a routine that does not hide those of its name in outer scopes */

    Location last_use;
    size_t last_use_time; /* by the checker's count of uses */

    Constant value;                    /* SYMBOL_CONSTANT */
    PascalRoutine *routine;            /* SYMBOL_ROUTINE */
    RequiredRoutine required;          /* SYMBOL_REQUIRED_ROUTINE */
    Symbol *next_overload;             /* SYMBOL_ROUTINE: of the same name in the same scope */
    const struct Intrinsic *intrinsic; /* SYMBOL_INTRINSIC */
    const struct Scope *exports;       /* SYMBOL_UNIT */
    /* What the name of a set constant or of an `absolute` variable stands for, or the default of a
     * parameter; else NULL. */
    const Expression *definition;
    const Variant *variant;     /* SYMBOL_FIELD: the innermost that holds it, or NULL */
    const VariantPart *selects; /* SYMBOL_FIELD: the part whose tag it is, or NULL */
};

typedef struct {
    int64_t number;   /* a name gets one that no digits can write */
    const char *text; /* for messages */
    Location location;
    PascalRoutine *owner;
    Statement *statement; /* the one that it prefixes */
    /* Of a goto in a nested routine. The statement is then directly in the owner's body. */
    bool nonlocal_target;
} PascalLabel;

typedef LIST(PascalLabel *) PascalLabelList;

/* A procedure, a function, or the program's own block. One declared `forward` appears once. */
struct PascalRoutine {
    Identifier name;        /* in the heading that has the parameters */
    Location location;      /* of the keyword of the heading that has the body */
    Location end;           /* of the body's `end` */
    const PascalType *type; /* its parameters and result; the program has none of either */
    Symbol *result;         /* NULL unless it is a function */
    PascalRoutine *parent;  /* NULL for the program */
    uint32_t depth;         /* 0 for the program */
    SymbolList variables;
    PascalLabelList labels;
    LIST(PascalRoutine *) routines; /* those declared directly in it */
    Statement *body;                /* a compound statement; NULL for a service */
    const Dialect *dialect;
    bool has_exit;
    size_t number; /* its place in PascalProgram.numbered, or 0 */

    bool is_library;     /* one of a unit that is part of vpc */
    bool blames_caller;  /* such a one that can stop the program with an error */
    const char *service; /* such a one that is a call of the run-time library: its name */
};

typedef LIST(PascalRoutine *) PascalRoutineList;

/* The variables and routines of all units, and all typed constants, belong to the block. */
typedef struct {
    PascalRoutine *block;
    /* Among the block's variables. NULL where the heading lacks one and it is not implied. */
    Symbol *input, *output;
    SymbolList files;           /* the other files in the heading, in order */
    PascalRoutineList numbered; /* the routines that procedural values can name; the first is 1 */
    PascalRoutineList library_routines; /* these are not among the block's */
    bool masks_real_errors;             /* it calls SetExceptionMask */
    Map library[2]; /* the private and the public symbols of the System unit, by key */
} PascalProgram;

#endif
