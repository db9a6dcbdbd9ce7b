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
    Map symbols;                /* from an identifier's key */
    SymbolList declared;        /* the same symbols, in order */
    size_t opening_time;        /* the count of uses when it was opened */
    const BlockSyntax *syntax;  /* of a block */
    Dictionary labels;          /* of a block: from a number to its LabelFacts */
    const Statement *with;      /* whose record's symbols these are */
    bool continues;             /* an implementation, whose outer scope is its interface */
    PascalRoutine *label_owner; /* of an implementation, its initialization */
    StatementList initializers; /* of a block's variables */
} Scope;

typedef struct Unit Unit;
typedef LIST(Unit *) UnitList;

/* A run of statements, which are numbered in the order of the text. */
typedef struct {
    size_t first, last;
} StatementRun;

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

    const PascalType *open_record; /* the named one whose fields are being checked */
    Statement *loop;               /* the innermost around the statement at hand */

    /* With extensions. */
    Scope *required; /* the outermost */
    Scope *system;   /* the implementation of the System unit */
    bool in_library; /* the text at hand is part of vpc */
    Dictionary units_by_name;
    UnitList used_units, unfinished_units;
    StatementList startup; /* what runs before the program's first statement */
} Checker;

static inline const Dialect *dialect_of(const Checker *checker)
{
    return checker->compilation->dialect;
}

/* What a name is wanted for. */
typedef enum {
    ROLE_CONSTANT,
    ROLE_TYPE,
    ROLE_VARIABLE,
    ROLE_VALUE,
    ROLE_PROCEDURE,
    ROLE_FUNCTION,
    ROLE_ROUTINE,
    ROLE_UNIT,
} Role;

/* The types that suit some use. */
typedef struct {
    const char *description;
    unsigned kinds; /* a bit for each PascalKind */
} TypeClass;

extern const TypeClass AN_INTEGER, A_REAL, A_NUMBER, A_BOOLEAN, AN_ORDINAL, A_POINTER, A_SET,
    AN_ARRAY, A_RECORD, A_FILE, A_TEXT_FILE, A_POINTER_OR_FILE;
extern const TypeClass A_SCALAR, A_STRING, A_RESIZABLE, A_REFERENCE, AN_ORDINAL_OR_POINTER,
    AN_INDEXABLE;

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
bool is_routine_name(const Symbol *symbol);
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
void note_distinct_types(Checker *checker, const PascalType *wanted, const PascalType *type);
/* Whether a checked expression is of the class. If not, says what `what` must be. */
bool require_class(Checker *checker, const Expression *expression, const TypeClass *wanted,
                   const char *what);

/* denoters.c */
PascalType *new_type(Checker *checker, PascalKind kind, Span span);
const PascalType *check_denoter(Checker *checker, const Denoter *denoter, const char *name);
const PascalType *check_ordinal_denoter(Checker *checker, const Denoter *denoter, const char *what);
/* What the name of a type means at `span`. */
const PascalType *named_type(const Symbol *symbol, Span span);
const PascalType *type_named_by(Checker *checker, Expression *name); /* NULL if it names none */
void add_component(PascalType *whole, const PascalType *component);
void resolve_pointers(Checker *checker);

/* records.c */
bool check_record(Checker *checker, const Denoter *denoter, PascalType *record);

/* blocks.c */
void check_parts(Checker *checker, PartList parts);
void check_block(Checker *checker, const BlockSyntax *block);

/* routines.c */
void check_routine(Checker *checker, const Part *part);
void check_forwards_completed(Checker *checker, const Scope *scope);
PascalType *check_heading(Checker *checker, const Heading *heading);
Symbol *create_routine(Checker *checker, const Heading *heading); /* but does not declare it */

/* expressions.c. Each completes the expression in place and returns its type. */
const PascalType *check_constant(Checker *checker, Expression *constant);
const PascalType *check_expression(Checker *checker, Expression *expression);
const PascalType *check_variable(Checker *checker, Expression *access, const char *what);
/* Turns the name of an enclosing function into its result, and says whether it was one. */
bool check_own_name(Checker *checker, Expression *name);
void convert_to_real(Checker *checker, Expression *value);
/* Converts a checked value for assignment to `target`, or returns false without a message. */
bool coerce(Checker *checker, Expression *value, const PascalType *target);

/* The constants of a case or a variant part so far. */
typedef struct {
    Dictionary values; /* from each single one to its Expression */
    ExpressionList all, ranges;
} CaseConstants;

bool check_case_constant(Checker *checker, Expression *constant, const PascalType *selector,
                         CaseConstants *seen);

/* operators.c */
const PascalType *check_unary(Checker *checker, Expression *unary);
const PascalType *check_binary(Checker *checker, Expression *binary);
const PascalType *check_set(Checker *checker, Expression *set);

/* calls.c */
const PascalType *check_call(Checker *checker, PascalCall *call, Role role);
const PascalType *check_resolved_call(Checker *checker, PascalCall *call);
void refuse_argument(Checker *checker, const Expression *argument, const Symbol *parameter,
                     const char *hint);
bool check_argument_count(Checker *checker, const PascalCall *call, size_t least, size_t most);
void check_no_width(Checker *checker, const Argument *argument);
void check_arguments_alone(Checker *checker, const PascalCall *call);

/* required.c, transfers.c */
void declare_required_names(Checker *checker);
void declare_extended_names(Checker *checker);
void declare_integer(Checker *checker, const PascalType *integer); /* and maxint */
const TypeClass *required_argument_class(RequiredRoutine routine); /* or NULL */
void require_iso_rules(Checker *checker, Location location, const char *feature);
const PascalType *find_file(Checker *checker, PascalCall *call, bool writes, bool ends_line);
const char *describe_argument(const Checker *checker, const PascalCall *call);
const PascalType *check_required_call(Checker *checker, PascalCall *call);
void check_file_operation(Checker *checker, PascalCall *call);
void check_file_test(Checker *checker, PascalCall *call);
void check_page(Checker *checker, PascalCall *call);
void check_read(Checker *checker, PascalCall *call);
void check_write(Checker *checker, PascalCall *call);

/* statements.c */
void check_body(Checker *checker, Statement *body);
void check_assignment(Checker *checker, Expression *target, Expression *value);
void threaten(Checker *checker, const Expression *access, const char *action);

/* labels.c */
void declare_label(Checker *checker, PascalLabel *label);
/* `reach` is where a local goto may come from; its end is filled in later. */
void place_label(Checker *checker, Statement *statement, const StatementRun *reach,
                 bool is_outermost);
void check_goto(Checker *checker, Statement *statement);
void check_labels(Checker *checker);

/* ranges.c */
Extent declared_values(const Expression *ordinal); /* those of its type, unless it is constant */
void warn_if_out_of_range(Checker *checker, const Expression *value, const PascalType *range,
                          const char *what);

/* usage.c */
void warn_about_usage(Checker *checker, const PascalRoutine *routine);

/* ---- The extensions ---- */

/* nodes.c. The operands are copied, so one may be used again. */
Expression *new_node(Checker *checker, Span span, Expression expression);
Expression *copy_node(Checker *checker, const Expression *expression);
void replace_node(Expression *old, const Expression *replacement);
void wrap_node(Checker *checker, Expression *expression, ExpressionKind kind,
               const PascalType *type);
void enclose_in_brackets(Checker *checker, Expression *expression);
Expression *ordinal_node(Checker *checker, Span span, const PascalType *type, Wide value);
Expression *integer_node(Checker *checker, Span span, Wide value);
Expression *string_node(Checker *checker, Span span, const char *bytes, size_t length);
Expression *zero_node(Checker *checker, Span span, const PascalType *type);
Expression *variable_node(Checker *checker, Span span, Symbol *variable);
Expression *hidden_variable(Checker *checker, Span span, const char *name, const PascalType *type);
Expression *binary_node(Checker *checker, Span span, const Expression *left, Operator operation,
                        const Expression *right);
Expression *index_node(Checker *checker, const Expression *array, const Expression *subscript);
Expression *call_node(Checker *checker, Span span, const Symbol *callee,
                      const Expression *const *arguments); /* up to a NULL */
const Symbol *library_symbol(Checker *checker, const char *name);
Statement *statement_node(Checker *checker, Span span, Statement statement);
Statement *call_statement(Checker *checker, const Expression *call);
Statement *assignment_node(Checker *checker, const Expression *target, const Expression *value);
Statement *empty_statement(Checker *checker, Span span);
Statement *if_node(Checker *checker, Span span, Expression *condition, Statement *then,
                   Statement *otherwise);
Statement *sequence_node(Checker *checker, Statement *first, Statement *second);
Statement *open_node(Checker *checker, Expression *expression);
Statement *close_node(Statement *opened, Statement *body);

#define CALL_NODE(checker, span, callee, ...) \
    call_node(checker, span, callee, (const Expression *[]){__VA_ARGS__, NULL})
#define LIBRARY_CALL(checker, span, name, ...) \
    CALL_NODE(checker, span, library_symbol(checker, name), __VA_ARGS__)

/* integers.c */
const PascalType *bounded_integer(Checker *checker, const PascalType *host, Wide low, Wide high);
const PascalType *type_of_integer(const Checker *checker, Wide value);
Wide wrap_to_type(Wide value, const PascalType *type);
const PascalType *check_integer_operation(Checker *checker, Expression *binary);
void balance_integers(Checker *checker, Expression *left, Expression *right);
const PascalType *negated_type(Checker *checker, const Expression *integer);
const PascalType *check_magnitude(Checker *checker, Expression *integer, bool squares);

/* promotion.c. Returns false, and changes nothing, if it can only convert the result. */
bool compute_in_extended(Checker *checker, Expression *promoted);

/* folding.c */
void fold_expression(Checker *checker, Expression *expression);
bool require_invariable(Checker *checker, const Expression *expression);

/* conversions.c. Each works in place on a checked value; false comes without a message. */
enum { NO_CONVERSION = -1 };
int conversion_cost(Checker *checker, const Expression *value, const PascalType *target);
bool convert_value(Checker *checker, Expression *value, const PascalType *target);
bool cast_value(Checker *checker, Expression *value, const PascalType *target);
void cast_ordinal(Checker *checker, Expression *value, const PascalType *type);
void convert_to_text(Checker *checker, Expression *value);
void take_cast_as_variable(const Checker *checker, Expression *cast);
uint64_t size_of(const Checker *checker, const PascalType *type);

/* extended_operators.c */
const PascalType *check_extended_operation(Checker *checker, Expression *binary);
const PascalType *check_extended_unary(Checker *checker, Expression *unary);
const PascalType *check_address(Checker *checker, Expression *address);
const PascalType *joined_type(const Expression *left, const Expression *right, Span span);

/* overloads.c */
const PascalType *check_extended_call(Checker *checker, Expression *whole);
Statement *check_extended_call_statement(Checker *checker, Statement *statement);
void check_extended_argument(Checker *checker, Expression *argument, const Symbol *formal);
size_t required_argument_count(const PascalType *routine);
bool take_as_routine(Checker *checker, Expression *expression, const PascalType *wanted);
bool call_if_function(Checker *checker, Expression *value);
const PascalType *check_value_for(Checker *checker, Expression *value, const PascalType *target);
SymbolList visible_operators(Checker *checker, const char *name);
bool apply_declared_operator(Checker *checker, Expression *whole, const char *name,
                             const Expression *left, const Expression *right);

/* intrinsic_procedures.c, intrinsic_functions.c, formats.c, extended_statements.c. A rewrite gives
 * the statement that takes the place of the old one, not yet checked, or NULL. */
Statement *rewrite_intrinsic_procedure(Checker *checker, const Statement *statement);
Statement *rewrite_required_procedure(Checker *checker, const Statement *statement);
Statement *rewrite_update(Checker *checker, const Statement *statement);
Statement *rewrite_for_in(Checker *checker, const Statement *loop);
Statement *rewrite_string_case(Checker *checker, const Statement *statement);
const PascalType *check_intrinsic_function(Checker *checker, Expression *whole);
const PascalType *check_extended_function(Checker *checker, Expression *whole);
Expression *formatted_text(Checker *checker, Argument item);
Expression *length_node(Checker *checker, const Expression *row);
Expression *bound_node(Checker *checker, Span span, const PascalType *type, const Expression *value,
                       bool is_high);
Expression *slice_node(Checker *checker, Expression *row, Expression *first, Expression *limit);

/* entries.c. Rewrites a checked goto whose label is out of its reach; false if it cannot. */
bool enter_statement(Checker *checker, Statement *jump);

/* initializers.c */
void initialize_variable(Checker *checker, Symbol *variable, Expression *value);
void prepend_statements(Checker *checker, Statement *body, StatementList first);

/* ../export/interface.c. The counts are those from before the parts were checked. */
void survey_unit_parts(Checker *checker, const ProgramSyntax *unit, size_t variable_count,
                       size_t startup_count);

/* units.c */
bool use_units(Checker *checker, const ProgramSyntax *program); /* false if one is missing */
void start_and_finish_units(Checker *checker);
void resolve_qualifier(Checker *checker, Expression *expression);

#endif
