/* Expressions and statements.
 *
 * The parser builds the tree and the checker completes it in place. In a checked tree every
 * expression has its type and every name its symbol, integers that are used as reals are converted
 * explicitly, and the abbreviations are spelt out: `a[i, j]` is `a[i][j]`, `with a, b do` is two
 * statements, and a field named inside `with` is an ordinary field selection. Checks of ranges are
 * left to lowering, which finds them by comparing types.
 */
#ifndef VPC_PHASE1_TREE_H
#define VPC_PHASE1_TREE_H

#include "phase1/symbols.h"

typedef LIST(Expression *) ExpressionList;
typedef LIST(Statement *) StatementList;

typedef enum {
    EXPRESSION_NAME,     /* name: only before checking */
    EXPRESSION_CONSTANT, /* constant: a literal, nil or a named constant, with its sign if any */

    /* Accesses to variables. */
    EXPRESSION_VARIABLE,    /* symbol: a variable, a value or var parameter, or a result */
    EXPRESSION_INDEX,       /* index */
    EXPRESSION_FIELD,       /* field */
    EXPRESSION_DEREFERENCE, /* operand: a pointer variable */
    EXPRESSION_BUFFER,      /* operand: a file variable */
    EXPRESSION_OVERLAY,     /* operand: a variable, whose storage is seen as another type */
    EXPRESSION_WITH_RECORD, /* with: the variable that this statement opened on entry */

    EXPRESSION_BOUND,   /* symbol: a bound of a conformant array */
    EXPRESSION_ROUTINE, /* symbol: a routine or routine parameter, given as an argument */
    EXPRESSION_CALL,    /* call: also of a function without parameters */
    EXPRESSION_SET,     /* members */
    EXPRESSION_TO_REAL, /* operand: an integer */
    EXPRESSION_PLUS,    /* operand: a number */
    EXPRESSION_NEGATE,  /* operand: a number */
    EXPRESSION_NOT,     /* operand */
    EXPRESSION_BINARY,  /* binary: if either operand is real, both are */

    /* Turbo and Free Pascal's. */
    EXPRESSION_CONVERT, /* operand: as an assignment converts it, range check included */
    EXPRESSION_CAST,    /* operand: an ordinal or a pointer, cut or extended to the type */
    EXPRESSION_ADDRESS, /* operand: a variable */
    EXPRESSION_LENGTH,  /* operand: a row whose length varies */
    EXPRESSION_SLICE,   /* slice: an open array */
    EXPRESSION_LIST,    /* members: an array with these components */
    EXPRESSION_ZERO,    /* the value of the type whose bytes are all zero */
    EXPRESSION_RANGE,   /* binary: `a..b` among case constants, or as a subscript until checked */
    EXPRESSION_VALUES,  /* members: `(a, b)`, only before checking */
    EXPRESSION_FIELDS,  /* members: `(x: a; y: b)`, likewise; each is a name and a value */
} ExpressionKind;

/* On sets, ADD, SUBTRACT and MULTIPLY are union, difference and intersection, and LESS_EQUAL and
 * GREATER_EQUAL test inclusion. ADD also joins strings, and ADD and SUBTRACT move pointers. */
typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE, /* of reals */
    OPERATOR_DIV,
    OPERATOR_MOD,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_SHL,
    OPERATOR_SHR,
    OPERATOR_POWER,  /* only as a declared operator */
    OPERATOR_EITHER, /* `><` */
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IN,
} Operator;

typedef struct {
    Expression *value;
    Expression *width, *precision; /* of `value:width:precision` in write; NULL where absent */
} Argument;

typedef LIST(Argument) ArgumentList;

typedef struct {
    Identifier name;
    /* SYMBOL_ROUTINE, SYMBOL_ROUTINE_PARAMETER or SYMBOL_REQUIRED_ROUTINE; or, for a call through
     * a procedural value, a SYMBOL_VARIABLE that stands for it and has its type. */
    const Symbol *callee;
    Expression *through; /* that value; before checking, whatever is called if it is no name */
    /* The file of a required routine that works on one, `input` or `output` if it was left out.
     * It is not among the arguments. */
    Expression *file;
    ArgumentList arguments;
    /* What the constants after the pointer in `new` or `dispose` select, outermost first. */
    LIST(const Variant *) variants;
} PascalCall;

typedef struct {
    Expression *first;
    Expression *last; /* NULL unless the member is a range */
} SetMember;

typedef LIST(SetMember) SetMemberList;

struct Expression {
    ExpressionKind kind;
    uint16_t depth;     /* of the expression as written; at most MAX_NESTING */
    bool parenthesized; /* `(v)` is a value, though its kind is that of an access */
    Span span;          /* span_text() gives the source form, for messages */
    /* Of an access, call or bound: as declared, so perhaps a subrange. Operators give host types.
     * A string of one character is a char. */
    const PascalType *type;
    union {
        Identifier name;
        Constant constant;
        Symbol *symbol;
        Expression *operand;
        const Statement *with;
        PascalCall *call;
        SetMemberList members;
        struct {
            Expression *array, *subscript; /* the first may be a string or a pointer too */
        } index;
        struct {
            Expression *row, *first;
            Expression *limit; /* the last index, or for a clipped slice the count */
            bool is_clipped;   /* to the row, as by Copy */
        } slice;
        struct {
            Expression *record;
            const Identifier *name;
            const Symbol *symbol;
        } field;
        struct {
            Operator operation;
            Location location; /* of the operator */
            Expression *left, *right;
        } binary;
    };
};

typedef enum {
    STATEMENT_EMPTY,
    STATEMENT_ASSIGN,   /* assign */
    STATEMENT_CALL,     /* call */
    STATEMENT_GOTO,     /* target: non-local when its owner is another routine */
    STATEMENT_COMPOUND, /* statements */
    STATEMENT_IF,       /* conditional */
    STATEMENT_CASE,     /* selection */
    STATEMENT_WHILE,    /* loop */
    STATEMENT_REPEAT,   /* loop: the body is a compound statement, the condition ends the loop */
    STATEMENT_FOR,      /* count */
    STATEMENT_WITH,     /* with: the checker's own may open any variable or value */

    /* Turbo and Free Pascal's. */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_EXIT,
    STATEMENT_RESIZE, /* resize */
    STATEMENT_UPDATE, /* assign: `a += b`, only before checking; the value is `a + b` */
    STATEMENT_FOR_IN, /* count: likewise; `first` is the collection */
} StatementKind;

typedef struct {
    ExpressionList constants; /* each a constant or a range, distinct within the statement */
    Statement *body;
} CaseArm;

typedef LIST(CaseArm) CaseArmList;

struct Statement {
    StatementKind kind;
    Span span;                    /* without the label, so a loop's span starts at its keyword */
    PascalLabel *label;           /* or NULL */
    bool has_break, has_continue; /* of a loop */
    union {
        PascalCall *call;
        PascalLabel *target;
        StatementList statements;
        struct {
            Expression *target, *value;
        } assign;
        struct {
            Expression *condition;
            Statement *then, *otherwise; /* `otherwise` is NULL without `else` */
        } conditional;
        struct {
            Expression *selector;
            CaseArmList arms;
            Statement *otherwise; /* or NULL */
        } selection;
        struct {
            Expression *condition;
            Statement *body;
        } loop;
        struct {
            Expression *variable; /* in ISO Pascal one of this very block, which nothing else
                                   * assigns while the loop runs */
            Expression *first, *last;
            bool downward;
            Statement *body;
        } count;
        struct {
            Expression *record;
            Statement *body;
            bool is_hidden; /* it makes no names visible */
        } with;
        struct {
            Expression *row; /* a long string or a dynamic array */
            ExpressionList lengths;
        } resize;
    };
};

/* Whether the expression denotes a variable, as the argument of a var parameter must. */
bool is_variable_access(const Expression *expression);

/* The array or record variable of which `access` is directly a component, or NULL. It sees
 * through `with`. */
const Expression *enclosing_variable(const Expression *access);

/* The declared variable or parameter of which `access` is the whole or a component. NULL when it
 * is reached through a pointer or a file, or is no access. */
Symbol *root_symbol(const Expression *access);

/* Whether a subscript may lead past an array of one component, which is Turbo Pascal's way to an
 * array whose length is known late. */
bool overruns(const Expression *component);

/* Whether two checked expressions call nothing, and are written alike. */
bool are_alike(const Expression *a, const Expression *b);

/* Calls `visit` on each expression directly below a checked one. */
void visit_operands(const Expression *expression, void (*visit)(void *, const Expression *),
                    void *context);

/* The value of an ordinal constant. */
Wide constant_value(const Expression *constant);

/* Those of a case constant, which may be a range. */
Extent case_values(const Expression *constant);

typedef struct {
    Wide low, high;
} Values;

/* The values that an ordinal can have. Without range checks, a variable of a subrange can hold any
 * value of its host. */
Values values_of(const Expression *ordinal);
bool always_fits(const Expression *ordinal, const PascalType *type);

/* The name of an operator, by which it is also declared. */
const char *operator_name(Operator operation);
bool is_operator_name(Identifier name); /* one that is no word */

#endif
