/* How a counted loop can be cut into pieces that run at the same time. `parallelize` asks before it
 * sets a directive, and `outline` asks again, since any pass may have run in between. */
#ifndef VPC_PHASE2_PARALLELIZE_PLAN_H
#define VPC_PHASE2_PARALLELIZE_PLAN_H

#include "analyses/carried.h"
#include "analyses/dependence.h"
#include "phase2/messages.h"

/* A work array, of which each piece gets a copy. */
typedef struct {
    Value *array;
    bool keeps_contents; /* see analyses/privacy.h */
} PrivateArray;

typedef struct {
    Op *loop;
    bool has_form; /* only what it carries, in values or in memory, can stand in the way */
    Carried *carried;

    bool is_surveyed; /* the next two are known */
    LIST(PrivateArray) arrays;
    const Dependence *tie; /* one that is carried, and not through a work array; or NULL */

    bool is_exclusive; /* see CALL_EXCLUSIVE */
} ThreadPlan;

/* Returns false, and leaves a remark that says why, if the loop must run in sequence. */
bool plan_threads(const PassContext *context, Op *loop, ThreadPlan *plan);

/* Finds the plan's work arrays and its tie, unless that has been done, and returns the tie. */
const Dependence *find_tie(const PassContext *context, ThreadPlan *plan);

/* Why code with these effects cannot run on threads, as a clause; or NULL. */
const char *effect_against_threads(unsigned flags);

/* Fills in the plan's `carried`. Returns NULL unless one of those is a recurrence. */
const Reason *classify_carried(const PassContext *context, ThreadPlan *plan);

/* Fills in the plan's `arrays`, with those of at most so many bytes. */
void find_private_arrays(const PassContext *context, ThreadPlan *plan, uint64_t byte_limit);

/* The one in which the place lies, or NULL. The place may be NULL too. */
const PrivateArray *private_array_of(const ThreadPlan *plan, const Value *place);

/* exclusive.c */
bool pieces_are_exclusive(const PassContext *context, const ThreadPlan *plan);

#endif
