/* Systems of linear constraints over whole numbers, with "and", "or" and products of unknowns. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_SYSTEM_H
#define VPC_ANALYSES_SUBSCRIPTS_SYSTEM_H

#include "analyses/interval.h"
#include "ir/op.h"

/* In this folder an interval that ends at the least or the greatest i64 has no end there. */
#define UNBOUNDED ((Interval){INT64_MIN, INT64_MAX})

enum { DEGREE_LIMIT = 3 };

typedef enum {
    UNKNOWN_DEFINED, /* the facts say all that there is to say of it */
    UNKNOWN_SYMBOL,  /* a value from before the loop that is visible there */
    UNKNOWN_COUNTER, /* counts the iterations of its scope */
    UNKNOWN_WRAPS,   /* how often a sum wraps around */
    UNKNOWN_OPAQUE,  /* the facts allow values that the program may never give it */
    UNKNOWN_PRODUCT,
} UnknownKind;

typedef struct {
    UnknownKind kind;
    Interval range;
    const Value *value; /* of a symbol */
    const Op *scope;    /* the innermost loop in which it changes, or NULL */

    /* Its factors, ascending. What is no product is its own single factor. */
    size_t degree, factors[DEGREE_LIMIT];
} Unknown;

typedef LIST(size_t) UnknownList; /* by their positions in the system */

typedef struct {
    size_t unknown;
    int64_t factor; /* not 0 */
} Summand;

/* Never changed once made. The unknowns ascend. */
typedef struct {
    const Summand *items;
    size_t count;
    int64_t constant;
} Sum;

typedef enum { FORMULA_ZERO, FORMULA_NONNEGATIVE, FORMULA_BOTH, FORMULA_EITHER } FormulaKind;

typedef struct Formula {
    FormulaKind kind;
    Sum sum;
    const struct Formula *left, *right;
} Formula;

/* Why a fact holds. Each question takes the facts of some roles. */
typedef enum {
    ROLE_CONTEXT = 1 << 0, /* it is known before the loop */
    ROLE_RUNNING = 1 << 1, /* the two accesses run */
    ROLE_BOUNDS = 1 << 2,  /* they stay within their arrays */
    ROLE_MEETING = 1 << 3, /* their subscripts are equal */
    ROLE_ANY = ROLE_CONTEXT | ROLE_RUNNING | ROLE_BOUNDS | ROLE_MEETING,
} Role;

typedef struct {
    const Formula *formula; /* not FORMULA_BOTH */
    Role role;
} Fact;

typedef LIST(Fact) FactList;

typedef struct {
    Arena *arena;
    LIST(Unknown) unknowns;
    FactList facts;
    bool is_broken; /* a number or a degree grew too large, so it means nothing */
} System;

size_t system_add_unknown(System *system, Unknown unknown);
void system_require(System *system, Role role, const Formula *formula);

/* Adds the formula to the list, one fact for each part that "and" joins. */
void facts_add(Arena *arena, FactList *facts, Role role, const Formula *formula);

/* The range of each unknown, as an array. */
Interval *system_box(const System *system);

static inline Sum sum_constant(int64_t constant)
{
    return (Sum){.constant = constant};
}

Sum sum_of(System *system, size_t unknown);
Sum sum_add(System *system, Sum sum, Sum addend, int64_t factor);
Sum sum_offset(System *system, Sum sum, int64_t constant);

/* Makes the product unknowns that it needs. */
Sum sum_multiply(System *system, Sum left, Sum right);

/* The same, if all of them exist already. */
bool sum_multiply_known(System *system, Sum left, Sum right, Sum *product);

Interval sum_range(const System *system, Sum sum);

/* As in interval.h, but an end that leaves 64 bits becomes no end. */
Interval unbounded_product(Interval left, Interval right);
Interval unbounded_sum(Interval left, Interval right);

const Formula *formula_equal(System *system, Sum left, Sum right);
const Formula *formula_at_most(System *system, Sum left, Sum right);
const Formula *formula_less(System *system, Sum left, Sum right);
const Formula *formula_both(System *system, const Formula *left, const Formula *right);
const Formula *formula_either(System *system, const Formula *left, const Formula *right);
const Formula *formula_not(System *system, const Formula *formula);
const Formula *formula_truth(System *system, bool truth);

/* Leaves out an end of the range that is too large for a sum. */
const Formula *formula_within(System *system, Sum sum, Interval range);

/* Negative, zero or positive: always true, but each case is then solved by itself. */
const Formula *formula_any_sign(System *system, Sum sum);

#endif
