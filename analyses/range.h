/* The values that an integer or a mask can take, from constants, types and loop bounds. */
#ifndef VPC_ANALYSES_RANGE_H
#define VPC_ANALYSES_RANGE_H

#include "analyses/analyses.h"
#include "analyses/interval.h"
#include "analyses/linear.h"

/* Holds the value whenever control reaches `at`, whatever the mask of `at` is. Never empty. */
Interval value_range(Analyses *analyses, const Value *value, const Op *at);

/* Holds the form's value as a whole number there. Returns false if that may leave 64 bits. */
bool linear_range(Analyses *analyses, const Linear *form, const Op *at, Interval *range);

/* Whether the form's value as a whole number fits its type there, and so equals the wrapped one. */
bool linear_is_exact(Analyses *analyses, const Linear *form, const Op *at);

#endif
