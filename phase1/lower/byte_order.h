/* Programs for Turbo and Free Pascal were written for little-endian machines. One that sees the
 * same storage as scalars of two sizes would give another answer on a big-endian target, so it is
 * refused there. */
#ifndef VPC_PHASE1_LOWER_BYTE_ORDER_H
#define VPC_PHASE1_LOWER_BYTE_ORDER_H

#include "phase1/compilation.h"
#include "phase1/tree.h"

typedef struct ByteOrderWatch ByteOrderWatch;

/* NULL if the target is little-endian, or the user has said that the order does not matter. */
ByteOrderWatch *byte_order_watch(Arena *arena, const Compilation *compilation);

/* These take all of the user's code, and each expression before its operands. They report the
 * first dependence on the order of bytes as an error. */
void watch_expression(ByteOrderWatch *watch, const Expression *expression);
void watch_assignment(ByteOrderWatch *watch, const Expression *target, const Expression *value);

#endif
