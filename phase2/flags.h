/* Flags that end a `while`. */
#ifndef VPC_PHASE2_FLAGS_H
#define VPC_PHASE2_FLAGS_H

#include "ir/op.h"

/* Makes the loop end as soon as such a flag is raised, which prepares it for counting. */
void replace_flags_by_exits(Arena *arena, Op *loop);

/* Whether `mask` is certain to be `wanted` when `given` is `truth`. */
bool mask_decides(const Value *given, bool truth, const Value *mask, bool wanted);

#endif
