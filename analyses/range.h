/* The values that an integer or a mask can take. docs/ranges.md describes the method.
 *
 * The baseline reads constants, types and loop bounds. The precise form also reads conditions,
 * checks, accesses, what loops carry, calls and variables, and relates values to each other.
 * Answers come from the code as it stands, at a cost that does not grow with its size.
 */
#ifndef VPC_ANALYSES_RANGE_H
#define VPC_ANALYSES_RANGE_H

#include "analyses/analyses.h"
#include "analyses/interval.h"
#include "analyses/linear.h"

/* Holds the value whenever control reaches `at`, whatever the mask of `at` is. Never empty. */
Interval value_range(Analyses *analyses, const Value *value, const Op *at);

/* The same, but only where the mask of `at`, if it has one, is true. */
Interval value_range_under_mask(Analyses *analyses, const Value *value, const Op *at);

/* Holds the form's value as a whole number there. Returns false if that may leave 64 bits. */
bool linear_range(Analyses *analyses, const Linear *form, const Op *at, Interval *range);

/* Whether the form's value as a whole number fits its type there, and so equals the wrapped one. */
bool linear_is_exact(Analyses *analyses, const Linear *form, const Op *at);

/* Holds every integer in a variable that is one, or is an array of them, at all times. */
Interval variable_range(Analyses *analyses, const Variable *variable, Type type);

/* Between these two the code must not change. In return, no question is worked out twice. Holds
 * nest. */
void ranges_hold(Analyses *analyses);
void ranges_release(Analyses *analyses);

typedef LIST(Linear) LinearList;

/* Forms in the integer and other values that, as whole numbers, are at least 0 there, and that say
 * more than the ranges of those values do. */
LinearList value_relations(Analyses *analyses, Arena *arena, const Value *integer, const Op *at);

#endif
