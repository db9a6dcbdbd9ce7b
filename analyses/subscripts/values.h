/* The integers and masks of a loop, in two of its iterations, as sums and formulas. */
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
} Translator;

Sum new_unknown(Translator *translator, Unknown unknown);

Sum iteration_of(const Instance *instance, const Op *loop);

/* The value as a signed whole number. */
Sum whole_value(Translator *translator, Instance *instance, const Value *integer);

/* A sum that may differ from the value by a multiple of 2 to the width of its type. */
typedef struct {
    Sum sum;
    bool may_wrap;
} Congruent;

Congruent congruent_value(Translator *translator, Instance *instance, const Value *integer);

/* A new unknown multiple of 2 to the width of the type, which is at most 32. */
Sum new_wraps(Translator *translator, Type type);

/* Multiplies out the products among the symbols of a sum, modulo 2^32. Returns how many there were.
 */
size_t expand_symbols(Translator *translator, Sum *sum);

/* Holds just when the mask is true. */
const Formula *mask_formula(Translator *translator, Instance *instance, const Value *mask);

#endif
