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

typedef struct Expression Expression;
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
    EXPRESSION_WITH_RECORD, /* with: the record that this statement opened on entry */

    EXPRESSION_BOUND,   /* symbol: a bound of a conformant array */
    EXPRESSION_ROUTINE, /* symbol: a routine or routine parameter, given as an argument */
    EXPRESSION_CALL,    /* call: also of a function without parameters */
    EXPRESSION_SET,     /* members */
    EXPRESSION_TO_REAL, /* operand: an integer */
    EXPRESSION_PLUS,    /* operand: a number */
    EXPRESSION_NEGATE,  /* operand: a number */
    EXPRESSION_NOT,     /* operand */
    EXPRESSION_BINARY,  /* binary: if either operand is real, both are */
} ExpressionKind;

/* On sets, ADD, SUBTRACT and MULTIPLY are union, difference and intersection, and LESS_EQUAL and
 * GREATER_EQUAL test inclusion. */
typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE, /* of reals */
    OPERATOR_DIV,
    OPERATOR_MOD,
    OPERATOR_AND,
    OPERATOR_OR,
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
    const Symbol *callee; /* SYMBOL_ROUTINE, SYMBOL_ROUTINE_PARAMETER or SYMBOL_REQUIRED_ROUTINE */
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
            Expression *array, *subscript;
        } index;
        struct {
            Expression *record;
            const Identifier *name;
            const Symbol *symbol;
        } field;
        struct {
            Operator operator;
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
    STATEMENT_WITH,     /* with */
} StatementKind;

typedef struct {
    ExpressionList constants; /* each an EXPRESSION_CONSTANT, distinct within the statement */
    Statement *body;
} CaseArm;

typedef LIST(CaseArm) CaseArmList;

struct Statement {
    StatementKind kind;
    Span span;          /* without the label, so a loop's span starts at its keyword */
    PascalLabel *label; /* or NULL */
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
            Expression *variable; /* a variable of this very block, which nothing else assigns
                                   * while the loop runs */
            Expression *first, *last;
            bool downward;
            Statement *body;
        } count;
        struct {
            Expression *record;
            Statement *body;
        } with;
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

#endif
