/* How the accesses of a nest move through memory. These are estimates: they choose among legal
 * rewrites, and never make one legal. */
#ifndef VPC_PHASE2_NEST_LOCALITY_H
#define VPC_PHASE2_NEST_LOCALITY_H

#include "phase2/pass.h"

enum { LINE_BYTES = 64 };

/* The stride of a place that moves by an amount that is not constant. */
#define FAR_STRIDE (INT64_C(1) << 40)

/* The loads and stores in a loop, at any depth. */
OpList accesses_in(Arena *arena, const Op *loop);

/* One for each stream: for each set of them that keep a constant distance. */
OpList streams_in(const PassContext *context, const Op *loop);

/* Whether the places of two accesses keep a constant distance. */
bool share_stream(const Machine *machine, const Op *first, const Op *second);

/* How many bytes the place moves when `loop` alone advances, without the sign. */
int64_t access_stride(const Machine *machine, const Op *access, const Op *loop);

/* The share of a new cache line that it then touches. */
double lines_per_step(const Machine *machine, const Op *access, const Op *loop);

/* Whether the place of some access in `inner` moves when `outer` advances. */
bool moves_any_access(const PassContext *context, const Op *outer, const Op *inner);

/* How many accesses of `inner` the next iteration of `outer` makes again. */
size_t repeated_accesses(const PassContext *context, const Op *outer, const Op *inner);

/* The most iterations that a loop can have, by its bounds and by the arrays that it walks. */
int64_t loop_extent(const PassContext *context, const Op *loop);

/* The cycles that the innermost loops in the op wait for arrays that outgrow the nearest cache. */
double miss_cost(const PassContext *context, const Op *op);

#endif
