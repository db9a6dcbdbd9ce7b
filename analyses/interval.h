/* Intervals of integers, and what each op does to them. */
#ifndef VPC_ANALYSES_INTERVAL_H
#define VPC_ANALYSES_INTERVAL_H

#include "ir/opcode.h"

typedef struct {
    int64_t low, high; /* inclusive and signed; empty if low > high */
} Interval;

Interval interval_of_type(Type type);
Interval interval_join(Interval a, Interval b);
Interval interval_meet(Interval a, Interval b);

static inline bool interval_within(Interval inner, Interval outer)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

/* sum += factor * addend, as whole numbers. Returns false if that leaves 64 bits. */
bool interval_add_multiple(Interval *sum, Interval addend, int64_t factor);

/* Holds every result of an op on operands of the type from these intervals. An op with one operand
 * ignores `right`. A comparison gives a part of 0..1. */
Interval interval_arithmetic(Opcode opcode, Type type, Interval left, Interval right);
Interval interval_comparison(Opcode opcode, Interval left, Interval right);
Interval interval_conversion(Opcode opcode, Type from, Type to, Interval operand);

#endif
