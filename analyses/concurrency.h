/* Which code may run on several threads at once, and what is known of the memory that they share.
 *
 * In sequence it is harmless to rewrite an element with the value that it has, as a blending store
 * does. It is a race if another thread owns that element. Whoever would add such a store asks here.
 */
#ifndef VPC_ANALYSES_CONCURRENCY_H
#define VPC_ANALYSES_CONCURRENCY_H

#include "analyses/analyses.h"

typedef struct Concurrency Concurrency;

Concurrency *find_concurrency(Arena *arena, const Module *module);
const Concurrency *concurrency(Analyses *analyses);

/* Whether another thread may use the place of a load or store in an iteration of `loop`, while this
 * thread runs that loop and the op's mask or conditions keep it from the place. */
bool is_contended(const Concurrency *concurrency, const Op *loop, const Value *place);

/* The same for a time when the op is not even reached, as in a loop that has no iteration. */
bool may_be_shared(const Concurrency *concurrency, const Op *loop, const Value *place);

/* Whether the place is of the kind that the note `asserted` speaks of: an array with a name in the
 * source, a heap block, or a part of one. */
bool assertion_covers(const Value *place);

#endif
