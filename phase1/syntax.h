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
    Denoter *type;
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

typedef enum {
    DENOTER_NAME,        /* name */
    DENOTER_ENUMERATION, /* constants */
    DENOTER_SUBRANGE,    /* subrange */
    DENOTER_POINTER,     /* element: a name */
    DENOTER_SET,         /* element */
    DENOTER_FILE,        /* element */
    DENOTER_ARRAY,       /* index, element */
    DENOTER_CONFORMANT,  /* bounds, index, element */
    DENOTER_RECORD,      /* fields */
} DenoterKind;

/* The text of a type. An array of several dimensions is an array of arrays, and the inner ones
 * have spans of no length. */
struct Denoter {
    DenoterKind kind;
    Span span;
    bool packed;
    Denoter *index, *element;
    union {
        Identifier name;
        IdentifierList constants;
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
} ParameterSection;

typedef LIST(ParameterSection) ParameterSectionList;

struct Heading {
    Span span;
    bool is_function;
    Identifier name;
    ParameterSectionList parameters;
    Denoter *result; /* or NULL */
};

/* In the order that the standard requires. */
typedef enum { PART_LABELS, PART_CONSTANTS, PART_TYPES, PART_VARIABLES, PART_ROUTINE } PartKind;

typedef struct {
    Identifier name;
    Expression *value; /* of a constant */
    Denoter *type;     /* of a type */
} Definition;

typedef LIST(Definition) DefinitionList;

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
            BlockSyntax *block; /* NULL for `forward` */
        } routine;
    };
} Part;

typedef LIST(Part *) PartList;

struct BlockSyntax {
    PartList parts;
    Statement *body;
    Location end;
};

typedef struct {
    Location location;
    Identifier name;
    IdentifierList parameters;
    BlockSyntax *block;
} ProgramSyntax;

#endif
