/* The proof that one set of links stays acyclic, or a tree: an abstract run of the whole program.
 *
 * It concerns the graph of all links that were ever made, so it only has to look at each store to a
 * link. Such a store closes no cycle if it goes from an island to the outside, or to an island from
 * which nothing leads out, or to what already lies below the link. It shares no block if that has
 * never been linked.
 */
#ifndef VPC_ANALYSES_POINTERS_LINKING_H
#define VPC_ANALYSES_POINTERS_LINKING_H

#include "analyses/links.h"
#include "analyses/pointers/islands.h"
#include "analyses/pointers/points_to.h"

typedef struct {
    Analyses *analyses;
    PointsTo *facts;
    Arena *arena;
    const StorageList *links; /* their families */
    Linkage linkage;          /* the best that may still be true */
    int64_t budget;

    Map makes_links; /* the routines that may, directly or not */
    Map contexts_of_routine;
    size_t round, depth;
    bool unsettled; /* a recursion was assumed to do less than it does */
} Prover;

/* linking_run.c: control. */

Linkage prove_linkage(Analyses *analyses, const StorageList *links, int64_t *budget);

/* Takes work from the budget, and returns whether there is still something to prove. */
bool prover_goes_on(Prover *prover, size_t work);

/* Returns the state at the yield. In it the routine's own value holds its first result. */
Islands follow_body(Prover *prover, const Routine *routine, const Islands *before);

/* linking_calls.c */

void follow_call(Prover *prover, Islands *islands, const Op *call);

/* linking_memory.c: the ops that touch pointers in memory. */

bool is_link_family(const Prover *prover, Storage *cell);
void follow_load(Prover *prover, Islands *islands, const Op *load);
void follow_store(Prover *prover, Islands *islands, const Op *store);

/* The place is read, or written, by something that is not followed pointer by pointer. */
void follow_opaque_read(Prover *prover, Islands *islands, const Value *place);
void follow_opaque_write(Prover *prover, Islands *islands, const Value *place);

/* Publishes the island that a place lies in, if pointers lie in the place. */
void publish_container(Prover *prover, Islands *islands, const Value *place);

#endif
