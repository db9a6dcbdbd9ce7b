/* Adjacent calls and nests that have nothing to do with each other run side by side.
 *
 *     x = call f(a)              for t = 0 to 1 independent parallel {
 *     for j { ... b[j] ... }  =>     switch t { case 0 { store v, call f(a) }
 *                                               case 1 { for j { ... b[j] ... } } } }
 *                                x = load v
 *
 * These are the coarse grains of section 2.2.2 of the V-Pascal paper. Legal when none uses
 * another's results or touches what another writes, and each could be an iteration of a loop on
 * threads.
 */
#ifndef VPC_PHASE2_PARALLELIZE_SECTIONS_H
#define VPC_PHASE2_PARALLELIZE_SECTIONS_H

#include "phase2/pass.h"

/* Among the ops of the region itself. Those that have threads already are left as they are. */
bool form_sections(const PassContext *context, Region *region);

/* Whether the op, or one inside it, calls a routine that may call back the one that holds it. */
bool continues_recursion(const PassContext *context, const Op *op);

#endif
