/* Phase 1: from Pascal to IR. */
#ifndef VPC_PHASE1_PHASE1_H
#define VPC_PHASE1_PHASE1_H

#include "ir/module.h"
#include "phase1/options.h"
#include "support/diagnostics.h"

/* Returns NULL when the program is refused, after saying why. Adds the source to `diagnostics`.
 * It recurses as deeply as the program nests (limits.h), so it needs a large stack. */
Module *compile_pascal(Arena *arena, Diagnostics *diagnostics, const Source *source,
                       const Phase1Options *options);

#endif
