/* The steps of `promote`. */
#ifndef VPC_PHASE2_PROMOTE_INTERNAL_H
#define VPC_PHASE2_PROMOTE_INTERNAL_H

#include "analyses/liveness.h"
#include "analyses/survey.h"
#include "ir/clone.h"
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

/* A new variable of the routine, shaped and named like the place. `caches` maps it to itself. */
Value *create_cache(Arena *arena, Map *caches, Routine *routine, const Value *place);

/* The rest is for an innermost `for` whose body yields. */

/* Whether build_early_load() may be used for any place under the root of this load. */
bool can_load_early(const Op *load, const Op *loop);

/* Loads the place before the loop if it exists. Otherwise the result is unspecified. */
Value *build_early_load(Op *loop, Value *place);

/* Copies before the loop the pure ops and loads that compute the value. `cloner` says what stands
 * there for the index or the carried values that they use. */
Value *build_early_value(Op *loop, Cloner *cloner, Value *value);

/* Whether the follower is now what the leader was `distance` iterations ago. */
bool integer_trails(const Op *loop, const Value *follower, const Value *leader, int64_t distance);
bool place_trails(const Op *loop, const Value *follower, const Value *leader, int64_t distance);

/* Passes stored values to loads at most `farthest` iterations later, through new caches. */
void carry_stored_values(const PassContext *context, Arena *arena, Op *loop, int64_t farthest,
                         Map *caches);

/* Carries `u[at]` beside `at`, and returns whether there was such a pair. */
bool carry_keys(const PassContext *context, Arena *arena, Op *loop);

#endif
