/* Index-range splitting and peeling, the first step of `hoist-checks`. */
#ifndef VPC_PHASE2_SPLIT_RANGES_SPLIT_RANGES_H
#define VPC_PHASE2_SPLIT_RANGES_SPLIT_RANGES_H

#include "phase2/pass.h"
#include "phase2/split_ranges/cuts.h"

/* Returns whether any loop in the region was split. */
bool split_ranges(PassContext *context, Region *region);

/* Splits a loop, which may hold others, at the cuts that the filter wants, whatever that costs. */
bool split_range_for(PassContext *context, Op *loop, CutFilter filter);

#endif
