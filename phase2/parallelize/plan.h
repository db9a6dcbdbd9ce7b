/* How a counted loop can be cut into pieces that run at the same time. `parallelize` asks before it
 * sets a directive, and `outline` asks again, since any pass may have run in between. */
#ifndef VPC_PHASE2_PARALLELIZE_PLAN_H
#define VPC_PHASE2_PARALLELIZE_PLAN_H

#include "analyses/dependence.h"
#include "analyses/linear.h"
#include "phase2/messages.h"

/* What a piece starts a carried value with, and how the pieces' results give the loop's. */
typedef enum {
    CARRIED_INDUCTION, /* starts where the earlier iterations would have left it; the last counts */
    CARRIED_LAST,      /* every iteration sets it without reading it; the last counts */
    CARRIED_ASSIGNED,  /* some do so; the last piece that did counts */
    CARRIED_REDUCTION, /* they are combined in order */
    CARRIED_COMPANION, /* is set along with a new minimum or maximum, and follows that */
} CarriedKind;

typedef struct {
    CarriedKind kind;
    Linear step;     /* of an induction */
    Opcode combiner; /* of a reduction */
    size_t key;      /* of a companion: which carried value is the minimum or maximum */
} Carried;

/* A work array, of which each piece gets a copy. */
typedef struct {
    Value *array;
    bool keeps_contents; /* see analyses/privacy.h */
} PrivateArray;

typedef struct {
    Op *loop;
    bool has_form; /* only what it carries, in values or in memory, can stand in the way */
    Carried *carried;

    bool is_surveyed;
    LIST(PrivateArray) arrays;
    const Dependence *tie; /* one that is carried, and not through a work array; or NULL */

    bool is_exclusive;
} ThreadPlan;

/* Returns false, and leaves a remark that says why, if the loop must run in sequence. */
bool plan_threads(const PassContext *context, Op *loop, ThreadPlan *plan);

/* Finds the plan's work arrays and its tie, unless that has been done, and returns the tie. */
const Dependence *find_tie(const PassContext *context, ThreadPlan *plan);

/* Why code with these effects cannot run on threads, as a clause; or NULL. */
const char *effect_against_threads(unsigned flags);

/* carried.c. Returns NULL, or else the obstacle. */
const Reason *classify_carried(const PassContext *context, ThreadPlan *plan);

/* exclusive.c */
bool is_private_place(const ThreadPlan *plan, const Value *place);
bool pieces_are_exclusive(const PassContext *context, const ThreadPlan *plan);

#endif
