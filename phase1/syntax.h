/* Declarations as they are written. The checker turns them into symbols and types. */
#ifndef VPC_PHASE1_SYNTAX_H
#define VPC_PHASE1_SYNTAX_H

#include "phase1/tree.h"

typedef struct Denoter Denoter;
typedef struct Heading Heading;
typedef struct BlockSyntax BlockSyntax;
typedef struct VariantPartSyntax VariantPartSyntax;
typedef LIST(Identifier) IdentifierList;
typedef LIST(Denoter *) DenoterList;

/* `a, b: t`, of variables, fields or parameters. */
typedef struct {
    IdentifierList names;
    Denoter *type;        /* NULL for untyped parameters */
    Expression *initial;  /* after `=`, or NULL */
    Expression *absolute; /* after `absolute`, or NULL */
} NameGroup;

typedef LIST(NameGroup) NameGroupList;

typedef struct {
    NameGroupList fixed;
    VariantPartSyntax *variant_part; /* or NULL */
} FieldsSyntax;

typedef struct {
    ExpressionList constants;
    FieldsSyntax fields;
} VariantSyntax;

struct VariantPartSyntax {
    Identifier tag; /* its key is NULL when there is no tag field */
    Denoter *tag_type;
    LIST(VariantSyntax) variants;
};

typedef struct {
    Identifier name;
    Expression *value; /* of a constant */
    Denoter *type;     /* of a type, or of a typed constant */
} Definition;

typedef LIST(Definition) DefinitionList;

typedef enum {
    DENOTER_NAME,        /* name, and the unit's if its key is not NULL */
    DENOTER_ENUMERATION, /* constants */
    DENOTER_SUBRANGE,    /* subrange */
    DENOTER_POINTER,     /* element: a name */
    DENOTER_SET,         /* element */
    DENOTER_FILE,        /* element, or NULL */
    DENOTER_ARRAY,       /* index, element */
    DENOTER_CONFORMANT,  /* bounds, index, element */
    DENOTER_RECORD,      /* fields */
    DENOTER_STRING,      /* capacity */
    DENOTER_DYNAMIC,     /* element */
    DENOTER_OPEN,        /* element; NULL for `array of const` */
    DENOTER_PROCEDURAL,  /* heading */
} DenoterKind;

/* The text of a type. An array of several dimensions is an array of arrays, and the inner ones
 * have spans of no length. */
struct Denoter {
    DenoterKind kind;
    Span span;
    bool packed;
    Denoter *index, *element;
    union {
        struct {
            Identifier name, unit;
        };
        Expression *capacity;
        Heading *heading;
        DefinitionList constants; /* each with a value, or NULL */
        FieldsSyntax fields;
        struct {
            Expression *low, *high;
        } subrange;
        struct {
            Identifier low, high;
        } bounds;
    };
};

typedef struct {
    SymbolKind kind;  /* of the parameters that it declares */
    NameGroup group;  /* of value and var parameters */
    Heading *heading; /* of a routine parameter */
    bool is_constant, is_output;
} ParameterSection;

typedef LIST(ParameterSection) ParameterSectionList;

struct Heading {
    Span span;
    bool is_function;
    Identifier name;
    ParameterSectionList parameters;
    Denoter *result;        /* or NULL */
    Identifier result_name; /* that an operator gives its result; or with no key */
    bool overloads;
    const Expression *service; /* the string after `external`, or NULL */
};

/* In the order that the standard requires. */
typedef enum { PART_LABELS, PART_CONSTANTS, PART_TYPES, PART_VARIABLES, PART_ROUTINE } PartKind;

/* The declarations that one keyword introduces. */
typedef struct {
    PartKind kind;
    Location location;
    union {
        PascalLabelList labels;
        DefinitionList definitions;
        NameGroupList variables;
        struct {
            Heading *heading;
            BlockSyntax *block; /* NULL for `forward`, `external` and in an interface */
        } routine;
    };
} Part;

typedef LIST(Part *) PartList;

struct BlockSyntax {
    PartList parts;
    Statement *body;
    Location end;
};

/* A token or a directive, as the parser met it. */
typedef struct {
    Span span;
    bool is_modifier, is_directive;
} Written;

typedef LIST(Written) Transcript;

/* A program or a unit. The block of a unit is its implementation, with its initialization. */
typedef struct {
    Location location;
    Identifier name;
    IdentifierList parameters;
    BlockSyntax *block;
    IdentifierList uses; /* of the block */
    const Dialect *dialect;

    bool is_unit;
    IdentifierList interface_uses;
    PartList interface;
    Statement *finalization; /* or NULL */
    Transcript transcript;   /* up to `implementation`, of a unit that is compiled by itself */
} ProgramSyntax;

#endif
