/* How pointers pass from value to value within a routine, memory and calls apart. A vector region
 * is read as running one lane at a time, which gives the same values as any other strip length. */
#ifndef VPC_ANALYSES_POINTERS_FLOWS_H
#define VPC_ANALYSES_POINTERS_FLOWS_H

#include "ir/module.h"

typedef struct {
    const Value *to, *from;
} Flow;

typedef LIST(Flow) FlowList;

/* From the op's operands: to what a loop carries, through a terminator, or to a `select`. */
FlowList operand_flows(Arena *arena, const Op *op);

/* From what a counted loop carries to its results. */
FlowList final_flows(Arena *arena, const Op *op);

/* All that flows into a pointer, in the order of the code; nothing unless flows alone define it. */
FlowList flows_into(Arena *arena, const Value *pointer);

#endif
