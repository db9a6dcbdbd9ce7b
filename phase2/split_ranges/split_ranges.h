/* Index-range splitting and peeling, the first step of `hoist-checks`. */
#ifndef VPC_PHASE2_SPLIT_RANGES_SPLIT_RANGES_H
#define VPC_PHASE2_SPLIT_RANGES_SPLIT_RANGES_H

#include "phase2/pass.h"

/* Returns whether any loop in the region was split. */
bool split_ranges(PassContext *context, Region *region);

#endif
