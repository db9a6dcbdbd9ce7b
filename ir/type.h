/* The types of values. Data in memory is described by shapes (shape.h). */
#ifndef VPC_IR_TYPE_H
#define VPC_IR_TYPE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TYPE_MASK, /* true or false; one byte in memory */
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_F32,
    TYPE_F64,
    TYPE_F80,       /* the x87's, in ten bytes; never in a vector region */
    TYPE_POINTER,   /* to a heap block, or nil */
    TYPE_ROUTINE,   /* code together with the activation that encloses it; never in memory */
    TYPE_REFERENCE, /* a place in memory, of a known shape; never in memory */
    TYPE_COUNT
} Type;

/* A number. An integer is held sign-extended, a mask as 0 or 1, and nil as 0. A real of any type is
 * held as a double, so the code computes each f80 that no double equals. */
typedef union {
    int64_t integer;
    double real;
} Scalar;

const char *type_name(Type type);

/* The width of a mask (1), an integer or a real; 0 for the rest. */
unsigned type_bits(Type type);

static inline bool type_is_integer(Type type)
{
    return type >= TYPE_I8 && type <= TYPE_I64;
}

static inline bool type_is_real(Type type)
{
    return type >= TYPE_F32 && type <= TYPE_F80;
}

static inline bool type_is_storable(Type type)
{
    return type <= TYPE_POINTER;
}

/* The range of an integer type, read as signed, or of a mask. */
int64_t type_least(Type type);
int64_t type_greatest(Type type);

/* The low bits of `bits` as a value of an integer type or a mask. */
int64_t wrap_integer(Type type, uint64_t bits);

/* An integer of the type, read as unsigned. */
uint64_t unsigned_integer(Type type, int64_t integer);

#endif
