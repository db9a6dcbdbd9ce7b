/* Makes a nest perfect: leaves nothing in the outer loop but the inner one and its bounds.
 *
 *     for i {                               for i { c[i] = 0 }
 *         t = x[i]; s = 0                   for i {
 *         for j { s = s + t * a[i, j] }  =>     for j { c[i] = c[i] + x[i] * a[i, j] }
 *         c[i] = s                          }
 *     }
 *
 * What the inner loop alone carries is kept in the place that receives it afterwards. Values from
 * before it are substituted forward, where what they were loaded from still holds them. The other
 * statements are then distributed into a loop before the nest and one after it.
 */
#ifndef VPC_PHASE2_NEST_PERFECT_H
#define VPC_PHASE2_NEST_PERFECT_H

#include "phase2/pass.h"

/* `inner` stands directly in the body of `outer`, and both stay the ops that they are. Returns
 * NULL, and then the two carry the same values, whose terms may come in any order. Otherwise
 * returns the obstacle, and leaves code that is right but may be slower. */
const char *make_perfect(const PassContext *context, Op *outer, Op *inner);

#endif
