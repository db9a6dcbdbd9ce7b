/* The steps of `promote`. */
#ifndef VPC_PHASE2_PROMOTE_INTERNAL_H
#define VPC_PHASE2_PROMOTE_INTERNAL_H

#include "analyses/liveness.h"
#include "analyses/survey.h"
#include "phase2/pass.h"

/* A stored value needs an operand on each path that joins around its store. Beyond this many, the
 * variable stays in memory, so that the code cannot grow with the square of its size. */
enum { JOIN_LIMIT = 600 };

/* The loads and stores of one variable in one routine, in their order. */
typedef struct {
    Variable *variable;
    LIST(const Site *) loads, stores;
} Slot;

/* Replaces the loads by the values stored, or by zero, and erases the loads and the stores. None of
 * them is in a vector region, and no value stored inside a `landing` is needed after it. */
void slot_to_values(Arena *arena, const Survey *survey, const Slot *slot);

/* Gives each scalar of a small aggregate a variable of its own. */
bool split_aggregates(Module *module, Arena *arena);

/* Gives places that a loop stores to a variable for the time of that loop. Returns those variables,
 * each mapped to itself. All of them are fit for slot_to_values(). */
Map cache_loop_places(Analyses *analyses, Arena *arena, const Liveness *liveness, Routine *routine);

#endif
