/* Intervals of integers, and what each op does to them. */
#ifndef VPC_ANALYSES_INTERVAL_H
#define VPC_ANALYSES_INTERVAL_H

#include "ir/opcode.h"

typedef struct {
    int64_t low, high; /* inclusive and signed; empty if low > high */
} Interval;

#define EMPTY_INTERVAL ((Interval){INT64_MAX, INT64_MIN})

static inline bool interval_is_empty(Interval interval)
{
    return interval.low > interval.high;
}

static inline Interval interval_of_type(Type type)
{
    return (Interval){type_least(type), type_greatest(type)};
}

Interval interval_join(Interval a, Interval b);
static inline Interval interval_meet(Interval a, Interval b)
{
    return (Interval){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

static inline bool interval_within(Interval inner, Interval outer)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

/* The values of a type from `first` upwards to `last`, wrapping from the greatest to the least. An
 * arc stays an arc when a constant is added, and it can leave out a single value. */
typedef struct {
    int64_t first, last;
} Arc;

/* The least interval that holds the values of `interval` that lie on the arc. */
Interval interval_on_arc(Type type, Interval interval, Arc arc);

/* sum += factor * addend, as whole numbers. Returns false if that leaves 64 bits. */
static inline bool interval_add_multiple(Interval *sum, Interval addend, int64_t factor)
{
    int64_t low, high;
    return !__builtin_mul_overflow(factor < 0 ? addend.high : addend.low, factor, &low) &&
           !__builtin_mul_overflow(factor < 0 ? addend.low : addend.high, factor, &high) &&
           !__builtin_add_overflow(sum->low, low, &sum->low) &&
           !__builtin_add_overflow(sum->high, high, &sum->high);
}

/* Holds the results of arithmetic as whole numbers, before they wrap. Returns false if nothing is
 * known of them. */
bool interval_unwrapped(Opcode opcode, Type type, Interval left, Interval right, Interval *result);

/* Holds what these whole numbers wrap to. */
Interval interval_wrapped(Type type, Interval whole);

/* Holds every result of an op on operands of the type from these intervals. An op with one operand
 * ignores `right`. A comparison gives a part of 0..1. */
Interval interval_arithmetic(Opcode opcode, Type type, Interval left, Interval right);
Interval interval_comparison(Opcode opcode, Interval left, Interval right);
Interval interval_conversion(Opcode opcode, Type from, Type to, Interval operand);

/* Holds `start` and all that repeated steps make of it, given that `ceiling` does. `step` must hold
 * what one step makes of any value in the interval that it gets. It is called at most four times.
 */
Interval interval_fixed_point(Interval start, Interval ceiling,
                              Interval (*step)(void *state, Interval from), void *state);

#endif
