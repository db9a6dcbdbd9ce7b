/* A recursion that makes one call at a time has no width for lanes, and becomes a loop.
 *
 * If its results fold, or are those of the call, nothing has to be remembered:
 *
 *     f(n) = if n = 0 { 1 } else { n * f(n - 1) }    =>    p = 1; while n <> 0 { p *= n; n -= 1 }
 *
 * Otherwise one loop goes down and keeps the arguments of some calls in arrays, and a second comes
 * back through them. Where the arrays are full, the routine calls itself for the rest.
 */
#ifndef VPC_PHASE2_BREADTH_FIRST_LINEAR_H
#define VPC_PHASE2_BREADTH_FIRST_LINEAR_H

#include "phase2/breadth_first/normal_form.h"

/* A routine that does what the normal one does. NULL if that writes memory and has work left after
 * its call, or if its way down is too long to go twice. */
Routine *build_linear_loop(const NormalForm *form);

#endif
