/* Where the calls of one routine stand in a region. */
#ifndef VPC_ANALYSES_RECURSION_CALLS_H
#define VPC_ANALYSES_RECURSION_CALLS_H

#include "ir/module.h"

static inline bool op_calls(const Op *op, const Routine *callee)
{
    return op->opcode == OP_CALL && call_callee(op) == callee;
}

OpList find_calls_of(Arena *arena, const Region *region, const Routine *callee);

/* Whether the op is such a call or holds one. */
bool op_holds_call(const Op *op, const Routine *callee);

/* Whether each activation calls its own routine at most once. */
bool is_linear_recursion(const Routine *routine);

/* The argument at this position. A view that only gives an open array its bounds is left out. */
Value *passed_value(const Op *call, size_t position);

/* Whether every call of the routine in itself passes the parameter on. */
bool is_passed_on(const Value *parameter);

/* The only op of the region that holds calls, if it is an `if` or a `switch`: its only arm that
 * does, if that gets to its end. Otherwise NULL. */
Region *calling_arm(const Region *region, const Routine *callee);

#endif
