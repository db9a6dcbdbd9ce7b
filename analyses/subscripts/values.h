/* The integers of a loop, in two of its iterations, as sums. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_VALUES_H
#define VPC_ANALYSES_SUBSCRIPTS_VALUES_H

#include "analyses/linear.h"
#include "analyses/range.h"
#include "analyses/subscripts/system.h"

/* What values have been translated to. */
typedef struct {
    Map wholes, expansions;
} Translated;

/* One run of one access. */
typedef struct {
    const Op *at; /* where ranges are asked; NULL within code that need not have run */
    Map counters; /* for each loop around the access, the Sum that is its iteration */
    Translated translated;
} Instance;

typedef struct {
    System system;
    Analyses *analyses;
    const Op *loop;
    Instance earlier, later;
    Sum distance;      /* between their iterations of the loop; the constant 0 if that is one */
    Translated shared; /* the values that are the same for both */
    size_t visits;
    size_t symbol_depth; /* how many symbols are being defined, each in terms of the next */
} Translator;

Sum new_unknown(Translator *translator, Unknown unknown);

Sum iteration_of(const Instance *instance, const Op *loop);

/* The value as a signed whole number. */
Sum whole_value(Translator *translator, Instance *instance, const Value *integer);

/* The same for a value whose code need not have run. */
Sum value_off_the_path(Translator *translator, Instance *instance, const Value *integer);

/* A sum that may differ from the value by a multiple of 2 to the width of its type. */
typedef struct {
    Sum sum;
    bool may_wrap;
} Congruent;

Congruent congruent_value(Translator *translator, Instance *instance, const Value *integer);

/* A new unknown multiple of 2 to the width of the type, which is at most 32. */
Sum new_wraps(Translator *translator, Type type);

/* Multiplies out the products among the symbols of a sum, modulo 2^32, and counts them. */
size_t expand_symbols(Translator *translator, Sum *sum);

/* The value read as unsigned. False for an i64 that may be negative. */
bool unsigned_value(Translator *translator, Instance *instance, const Value *value, Sum *sum);

/* An unknown that is 0 or 1. */
Sum opaque_mask(Translator *translator, Instance *instance, const Value *mask);

/* The innermost loop in which the value changes, or NULL if it is from before the whole loop. */
const Op *scope_of(const Translator *translator, const Value *value);

/* Whether the budget allows a look into one more value. */
bool may_look_into_value(Translator *translator);

#endif
