/* Keeps in registers what an innermost loop would load or store again.
 *
 *     for j {                              t = load a[i, k]
 *         a[i, j] = a[i, j] - a[i, k]      for j {
 *         a[i, j] = a[i, j] * b[k, j]  =>      a[i, j] = (a[i, j] - t) * b[k, j]
 *     }                                    }
 *
 * `promote` and `simplify` compare two places by their subscripts alone. This asks the dependence
 * tests, which know the loop's bounds, and so see that j is never k.
 */
#ifndef VPC_PHASE2_NEST_REUSE_H
#define VPC_PHASE2_NEST_REUSE_H

#include "phase2/pass.h"

/* For a region of simplified scalar code, in which equal places are one value. Returns whether it
 * changed. */
bool reuse_registers(const PassContext *context, Region *region);

#endif
