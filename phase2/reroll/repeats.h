/* Whether a loop's body is several copies of one, each a fraction of an iteration further on. */
#ifndef VPC_PHASE2_REROLL_REPEATS_H
#define VPC_PHASE2_REROLL_REPEATS_H

#include "analyses/linear.h"
#include "phase2/pass.h"

/* An integer of the first copy that is linear in the index, and gains `gain` from copy to copy. */
typedef struct {
    Value *value;
    Linear form;
    int64_t gain;
} Mover;

typedef struct {
    size_t count;
    OpList effects; /* the stores and branches of the body, of which each copy has its share */
    ValueList next; /* for each carried value, what the first copy makes of it */
    LIST(Mover) movers;
} Repeats;

/* For a `for` in which nothing can fail. Finds the greatest number of copies, if there are two. */
bool find_repeats(const PassContext *context, const Op *loop, Repeats *repeats);

#endif
