/* Stencils that wrap round an array's ends, or stop there, become plain ones.
 *
 *     for i = 0 to n - 1 {                      for i = 0 to n - 2 { v[i] = u[i + 1] }
 *         v[i] = u[(i + 1) mod n]         =>    v[n - 1] = u[0]
 *     }
 *
 * Then the loop needs only halos, and each end one row.
 */
#ifndef VPC_PHASE2_PARTITION_WRAPS_H
#define VPC_PHASE2_PARTITION_WRAPS_H

#include "phase2/pass.h"

/* Returns whether any loop of the module was split. */
bool split_wraps(PassContext *context);

#endif
