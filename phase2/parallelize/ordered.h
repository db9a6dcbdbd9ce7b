/* A loop whose iterations do heavy work apart, and then hand it to a light part that must keep its
 * order: a strict real sum, a checksum, a histogram.
 *
 *     s = for i = a to b carrying (s) {        s = for each block of iterations carrying (s) {
 *         x = heavy(i)                   =>        for i in the block parallel { xs[i] = heavy(i) }
 *         yield s + x }                            for i in the block carrying (s) { s + xs[i] } }
 *
 * The *tail* is all that depends on what the loop carries, in values or in memory, and the *head*
 * is the rest. Legal when the loop has the form for threads, for then nothing in the head needs the
 * tail. The tail does what it did, in the same order, so reals keep every bit.
 */
#ifndef VPC_PHASE2_PARALLELIZE_ORDERED_H
#define VPC_PHASE2_PARALLELIZE_ORDERED_H

#include "phase2/parallelize/plan.h"

/* For a plan that was refused. If this returns true, the plan's loop has been replaced. */
bool split_off_ordered_tail(const PassContext *context, ThreadPlan *plan, int64_t block_length);

#endif
