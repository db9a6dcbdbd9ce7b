/* Whether a `serial` region is a scan: a running maximum or minimum of i32s that gains a constant
 * in each step, as in a row of an edit distance or of an alignment with affine gaps.
 *
 * Such a region only adds constants and takes the one extreme. As long as nothing wraps, each value
 * in it is then the extreme of what the inputs alone give and of each state plus a weight. It is a
 * scan if all that it yields sees the states through one number, the *level*:
 *
 *     level = extreme of (state[k] + weights[k])
 *     yielded[n] = extreme of (that from the inputs alone, level + offsets[n])
 */
#ifndef VPC_ANALYSES_SCAN_H
#define VPC_ANALYSES_SCAN_H

#include "ir/op.h"

enum {
    SCAN_STATE_LIMIT = 3,
    SCAN_OP_LIMIT = 16,

    /* Nothing wraps in 64 steps if the states and the inputs are no larger than this. */
    SCAN_MAGNITUDE = INT32_MAX - (1 << 25),
};

typedef struct {
    Opcode extreme;
    int64_t weights[SCAN_STATE_LIMIT], offsets[SCAN_OP_LIMIT];
    int64_t gain; /* of the level in one step, where no input is more extreme */
} Scan;

bool find_scan(const Op *serial, Scan *scan);

#endif
