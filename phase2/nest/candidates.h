/* Which loops the restructuring passes take, and the walk that offers them each one. */
#ifndef VPC_PHASE2_NEST_CANDIDATES_H
#define VPC_PHASE2_NEST_CANDIDATES_H

#include "phase2/pass.h"

/* Whether the op is a `for` on an i32 whose iterations can run in another order as far as their
 * dependences allow: it is small, is never left early, does no input, output or allocation, and has
 * not been given to lanes or threads. */
bool can_restructure(const PassContext *context, const Op *op);

/* Whether the programmer has given a directive to the loop, or to one inside it. */
bool loop_is_annotated(const Op *loop);

/* Whether the op may stop the program or never end, so that what follows it may rely on that. */
bool op_may_stop(const PassContext *context, const Op *op);

typedef enum { OUTER_FIRST, INNER_FIRST } VisitOrder;
typedef bool LoopRewrite(PassContext *context, Op *loop);

/* Tries the rewrite on the scalar loops of the module, but not on the code that it makes. */
bool rewrite_loops(PassContext *context, VisitOrder order, LoopRewrite *rewrite);

#endif
