/* Integers as linear forms: a constant plus constant multiples of other values, the atoms.
 *
 * A value equals its form in wrapping arithmetic, that is, modulo 2 to the width of its type. The
 * two are equal as whole numbers exactly when the form's true value fits the type.
 */
#ifndef VPC_ANALYSES_LINEAR_H
#define VPC_ANALYSES_LINEAR_H

#include "ir/op.h"

enum { LINEAR_TERM_LIMIT = 8 };

typedef struct {
    Value *atom;
    int64_t factor; /* not 0 */
} Term;

typedef struct {
    Type type;
    int64_t constant;
    size_t count;
    Term terms[LINEAR_TERM_LIMIT]; /* older atoms first */
} Linear;

/* What is not a sum, or is too large a one, is an atom. */
Linear linear_form(const Value *integer);

Linear linear_constant(Type type, int64_t constant);
Linear linear_atom(const Value *atom);

/* sum += factor * addend. Returns false, and leaves `sum` alone, if that has too many terms. */
bool linear_add(Linear *sum, const Linear *addend, int64_t factor);

/* The factor of the atom, or 0. */
int64_t linear_factor(const Linear *form, const Value *atom);

/* Removes the atom's term and returns its factor, or 0. */
int64_t linear_take(Linear *form, const Value *atom);

/* Whether `first - second` is the same constant whatever the atoms are. */
bool constant_difference(const Value *first, const Value *second, int64_t *difference);

/* Whether two values of one type are certainly equal. */
bool values_are_equal(const Value *first, const Value *second);

#endif
