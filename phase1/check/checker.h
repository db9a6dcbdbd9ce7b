/* The state of the checker, and what its files offer one another.
 *
 * One slip gives one message: whatever is in error gets UNKNOWN_TYPE, which suits every use.
 */
#ifndef VPC_PHASE1_CHECK_CHECKER_H
#define VPC_PHASE1_CHECK_CHECKER_H

#include "phase1/check/check.h"

/* A region of the standard: a block, a parameter list, a record type, or the body of `with`. */
typedef struct Scope {
    struct Scope *outer;
    uint32_t depth;
    Map symbols;               /* from an identifier's key */
    SymbolList declared;       /* the same symbols, in order */
    size_t opening_time;       /* the count of uses when it was opened */
    const BlockSyntax *syntax; /* of a block */
    Dictionary labels;         /* of a block: from a number to its LabelFacts */
    const Statement *with;     /* whose record's symbols these are */
} Scope;

/* A run of statements, which are numbered in the order of the text. */
typedef struct {
    size_t first, last;
} Extent;

/* Something that may change a variable: 6.8.3.9. */
typedef struct {
    Location location;
    const char *action; /* completes "'i' may not be ..." */
} Threat;

typedef struct {
    PascalType *pointer;
    const Denoter *domain;
} PendingPointer;

typedef struct {
    Compilation *compilation;
    Arena *arena;
    Diagnostics *diagnostics;
    PascalProgram *program;

    PascalRoutine *routine; /* whose block is being checked */
    Scope *scope;
    uint32_t nesting;
    bool passed_limit; /* some text was too deep to check, so what seems missing may be there */
    size_t statement_count, use_count;
    Map undeclared; /* the keys that have been reported */

    LIST(PendingPointer) pointers; /* whose domains may be defined later in the same part */
    Map forwards;                  /* from a routine that awaits its block to its heading */
    Map loops;                     /* from a variable to the open `for` statement over it */
    Map nonlocal_threats;          /* from a variable to a Threat in a nested routine */
} Checker;

/* What a name is wanted for. */
typedef enum {
    ROLE_CONSTANT,
    ROLE_TYPE,
    ROLE_VARIABLE,
    ROLE_VALUE,
    ROLE_PROCEDURE,
    ROLE_FUNCTION,
    ROLE_ROUTINE
} Role;

/* The types that suit some use. */
typedef struct {
    const char *description;
    unsigned kinds; /* a bit for each PascalKind */
} TypeClass;

extern const TypeClass AN_INTEGER, A_REAL, A_NUMBER, A_BOOLEAN, AN_ORDINAL, A_POINTER, A_SET,
    AN_ARRAY, A_RECORD, A_FILE, A_TEXT_FILE, A_POINTER_OR_FILE;

/* scopes.c */
bool enter_level(Checker *checker, Location location); /* if false, do not descend or leave */
void leave_level(Checker *checker);
Scope *open_scope(Checker *checker, Location location); /* NULL past the limit */
void close_scope(Checker *checker);
Symbol *new_symbol(Checker *checker, SymbolKind kind, Identifier name, const PascalType *type);
bool declare_in(Checker *checker, Scope *scope, Symbol *symbol);
bool declare(Checker *checker, Symbol *symbol);
Scope *block_scope(const Checker *checker);
const Symbol *look_up(const Scope *scope, Identifier name); /* neither a use nor an error */
/* NULL after an error. For a field, `*with` is set to the statement that makes it visible. */
Symbol *resolve(Checker *checker, Identifier name, Role role, const Statement **with);
void mark_used(const Checker *checker, Symbol *symbol);

/* messages.c */
bool is_of_class(const PascalType *type, const TypeClass *wanted);
bool suits_role(const Symbol *symbol, Role role);
void report_undeclared(Checker *checker, Identifier name, Role role);
void report_wrong_role(Checker *checker, Identifier name, const Symbol *symbol, Role role);
void report_missing_field(Checker *checker, const Expression *record, Identifier name);
void note_declaration(Checker *checker, const Symbol *symbol);
const char *quote_type(const Checker *checker, const PascalType *type);
const char *quote_type_of(const Checker *checker, const Expression *expression);
const char *quote_expression(const Checker *checker, const Expression *expression);
/* Says why `value` does not suit `wanted`, if the reason is a usual one. */
void note_mismatch(Checker *checker, const PascalType *wanted, const Expression *value);
/* Whether a checked expression is of the class. If not, says what `what` must be. */
bool require_class(Checker *checker, const Expression *expression, const TypeClass *wanted,
                   const char *what);

/* denoters.c */
PascalType *new_type(Checker *checker, PascalKind kind, Span span);
const PascalType *check_denoter(Checker *checker, const Denoter *denoter, const char *name);
const PascalType *check_ordinal_denoter(Checker *checker, const Denoter *denoter, const char *what);
void add_component(PascalType *whole, const PascalType *component);
void resolve_pointers(Checker *checker);

/* records.c */
bool check_record(Checker *checker, const Denoter *denoter, PascalType *record);

/* blocks.c */
void check_block(Checker *checker, const BlockSyntax *block);

/* routines.c */
void check_routine(Checker *checker, const Part *part);
void check_forwards_completed(Checker *checker);

/* expressions.c. Each completes the expression in place and returns its type. */
const PascalType *check_constant(Checker *checker, Expression *constant);
const PascalType *check_expression(Checker *checker, Expression *expression);
const PascalType *check_variable(Checker *checker, Expression *access, const char *what);
void convert_to_real(Checker *checker, Expression *value);
/* Converts a checked value for assignment to `target`, or returns false without a message. */
bool coerce(Checker *checker, Expression *value, const PascalType *target);
/* Checks a constant of a case or variant. `seen` holds the earlier ones. */
bool check_case_constant(Checker *checker, Expression *constant, const PascalType *selector,
                         Dictionary *seen);

/* operators.c */
const PascalType *check_unary(Checker *checker, Expression *unary);
const PascalType *check_binary(Checker *checker, Expression *binary);
const PascalType *check_set(Checker *checker, Expression *set);

/* calls.c */
const PascalType *check_call(Checker *checker, PascalCall *call, Role role);
bool check_argument_count(Checker *checker, const PascalCall *call, size_t least, size_t most);
void check_no_width(Checker *checker, const Argument *argument);
void check_arguments_alone(Checker *checker, const PascalCall *call);

/* required.c, transfers.c */
void declare_required_names(Checker *checker);
const char *describe_argument(const Checker *checker, const PascalCall *call);
const PascalType *check_required_call(Checker *checker, PascalCall *call);
void check_file_operation(Checker *checker, PascalCall *call);
void check_file_test(Checker *checker, PascalCall *call);
void check_page(Checker *checker, PascalCall *call);
void check_read(Checker *checker, PascalCall *call);
void check_write(Checker *checker, PascalCall *call);

/* statements.c */
void check_body(Checker *checker, Statement *body);
void threaten(Checker *checker, const Expression *access, const char *action);

/* labels.c */
void declare_label(Checker *checker, PascalLabel *label);
/* `reach` is where a local goto may come from; its end is filled in later. */
void place_label(Checker *checker, Statement *statement, const Extent *reach, bool is_outermost);
void check_goto(Checker *checker, Statement *statement);
void check_labels(Checker *checker);

/* ranges.c */
typedef struct {
    int64_t low, high;
} Interval;

Interval declared_values(const Expression *ordinal); /* those of its type, unless it is constant */
void warn_if_out_of_range(Checker *checker, const Expression *value, const PascalType *range,
                          const char *what);

/* usage.c */
void warn_about_usage(Checker *checker, const PascalRoutine *routine);

#endif
