/* The plan by which several iterations of an outer loop run in step.
 *
 * The loops in its body that are *joint* run once for all those iterations, and so on inside them.
 * What stands between two joint loops is a *phase*, and runs for one iteration after the other.
 *
 * A joint loop is *ragged* if its bounds differ among the iterations. It then runs the indices that
 * they share, and each iteration runs the rest, its *edges*, in the phases beside it. An `end` is 0
 * for the first index and 1 for the last.
 */
#ifndef VPC_PHASE2_UNROLL_JAM_JAM_H
#define VPC_PHASE2_UNROLL_JAM_JAM_H

#include "phase2/nest/draft.h"

typedef struct {
    bool is_ragged[2];  /* whether its first, and its last index differ among the iterations */
    int64_t margins[2]; /* how many more indices the edge at that end takes from the joint range */
} Joint;

typedef struct {
    Draft *draft;
    Op *loop;
    int64_t factor;
    Map joints; /* from each joint loop */
    bool has_edges;

    /* For each carried value: the operation by which the iterations' own sums are combined, or
     * NO_COMBINER if it is handed from one to the next in the last phase. */
    Opcode *combiners;
} Jam;

static inline Joint *joint_of(const Jam *jam, const Op *op)
{
    return map_get(&jam->joints, op);
}

/* align.c. For the copy in the draft, before it is planned. */
void align_inner_loops(Draft *draft);

/* plan.c. For the copy in the draft. Returns NULL, or else the obstacle. */
const char *plan_jam(Draft *draft, int64_t factor, Jam *jam);

/* build.c */
void build_jam(const Jam *jam);

#endif
