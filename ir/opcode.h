/* What is known of each kind of op: ops.def as an enumeration and a table. */
#ifndef VPC_IR_OPCODE_H
#define VPC_IR_OPCODE_H

#include <stddef.h>

#include "ir/type.h"

typedef enum {
#define OP(id, ...) OP_##id,
#include "ir/ops.def"
#undef OP
} Opcode;

enum { OPCODE_COUNT = OP_SERIAL + 1 };

typedef enum {
    TRAIT_PURE = 1 << 0,          /* reads nothing, changes nothing, never fails */
    TRAIT_LANEWISE = 1 << 1,      /* works on each lane of a vector region by itself */
    TRAIT_COMMUTES = 1 << 2,      /* its two operands may change places */
    TRAIT_ARITHMETIC = 1 << 3,    /* the operands and the result have one type */
    TRAIT_COMPARISON = 1 << 4,    /* two operands of one type give a mask */
    TRAIT_CONVERSION = 1 << 5,    /* one operand gives a number of another type */
    TRAIT_LIBRARY = 1 << 6,       /* computed by the maths library, never by the compiler */
    TRAIT_ADDRESS = 1 << 7,       /* gives a reference */
    TRAIT_MASKABLE = 1 << 8,      /* may have a mask, and does nothing where that is false */
    TRAIT_CHECK = 1 << 9,         /* stops the program or does nothing */
    TRAIT_LOOP = 1 << 10,         /* repeats its region */
    TRAIT_TERMINATOR = 1 << 11,   /* ends a region */
    TRAIT_VARIADIC = 1 << 12,     /* may have more operands than the table says */
    TRAIT_CROSSES_LANES = 1 << 13 /* advances what a vector region carries */
} Trait;

/* A set of types: bit n stands for the Type n. */
typedef enum {
    DOMAIN_MASK = 1 << TYPE_MASK,
    DOMAIN_INTEGER = 1 << TYPE_I8 | 1 << TYPE_I16 | 1 << TYPE_I32 | 1 << TYPE_I64,
    DOMAIN_REAL = 1 << TYPE_F32 | 1 << TYPE_F64 | 1 << TYPE_F80,
    DOMAIN_POINTER = 1 << TYPE_POINTER,
    DOMAIN_ROUTINE = 1 << TYPE_ROUTINE,
    DOMAIN_REFERENCE = 1 << TYPE_REFERENCE,
    DOMAIN_NUMBER = DOMAIN_INTEGER | DOMAIN_REAL,
    DOMAIN_BITS = DOMAIN_INTEGER | DOMAIN_MASK,
    DOMAIN_STORABLE = DOMAIN_NUMBER | DOMAIN_MASK | DOMAIN_POINTER,
    DOMAIN_ANY = DOMAIN_STORABLE | DOMAIN_ROUTINE | DOMAIN_REFERENCE,
} Domain;

/* Which member of an op's Attribute is in use. */
typedef enum {
    ATTRIBUTE_NONE,
    ATTRIBUTE_FIELD,
    ATTRIBUTE_SHAPE,
    ATTRIBUTE_MESSAGE,
    ATTRIBUTE_SERVICE,
    ATTRIBUTE_CASES,
    ATTRIBUTE_STEP,
    ATTRIBUTE_TARGET,
    ATTRIBUTE_OWNER,
    ATTRIBUTE_COMBINER,
    ATTRIBUTE_CHOICE,
} AttributeKind;

typedef struct {
    const char *name;
    size_t operand_count;
    size_t region_count;
    Domain domain;
    AttributeKind attribute;
    unsigned traits;
} OpcodeInfo;

extern const OpcodeInfo opcode_table[OPCODE_COUNT];

/* Whether the opcode has any of the traits. */
static inline bool opcode_has(Opcode opcode, unsigned traits)
{
    return (opcode_table[opcode].traits & traits) != 0;
}

static inline bool domain_has(Domain domain, Type type)
{
    return ((unsigned)domain >> type & 1) != 0;
}

#endif
