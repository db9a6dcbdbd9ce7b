/* A fork is a direct call that several processors may share.
 *
 *     fork @body(first, last, work, arguments ...)
 *
 * The target may cut the units first..last into pieces of consecutive units, and call the routine
 * for each piece, with that piece's own first and last, in any order or at the same time. Every way
 * to cut them gives the same result as the one plain call. So a fork is a `call` with a note, and
 * whatever is right for a call is right for it, but for the values of the first two parameters.
 */
#ifndef VPC_IR_FORK_H
#define VPC_IR_FORK_H

#include "ir/op.h"

/* The positions of the first operands. Each is one more than that of its parameter. */
enum {
    FORK_FIRST = 1, /* an i64 */
    FORK_LAST,      /* an i64, less than 2^62 above the first; or below it, for no unit */
    FORK_WORK,      /* an f64: about how many cycles all units take; infinity insists on threads */
    FORK_OPERAND_COUNT
};

static inline bool op_is_fork(const Op *op)
{
    return (op->flags & CALL_FORK) != 0;
}

#endif
