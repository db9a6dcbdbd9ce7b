/* What one point of a routine knows of the structures that are still being built.
 *
 * An island is a set of new heap blocks into which no link leads from outside, and to which only
 * the listed holders point. All other blocks are the mainland. To publish an island is to give it
 * up to the mainland, which is always safe.
 */
#ifndef VPC_ANALYSES_POINTERS_ISLANDS_H
#define VPC_ANALYSES_POINTERS_ISLANDS_H

#include "analyses/pointers/flows.h"

/* Where on the mainland something may point: nowhere, where one value points, or anywhere. */
typedef struct {
    const Value *value;
    bool anywhere;
} Outlet;

#define ANYWHERE ((Outlet){.anywhere = true})

static inline bool outlet_is_open(Outlet outlet)
{
    return outlet.anywhere || outlet.value;
}

/* A holder is a pointer value, or a reference to a pointer that is no link. It is nil, or points
 * into its island, or to its outlet. One that is not listed points to the mainland. */
typedef struct {
    const Value *holder;
    size_t island; /* 0 for none */
    bool linked;   /* a link may lead to its block in the island */
    Outlet outlet;
    Outlet bridge; /* of the island's links; the same for all its holders */
} Holding;

typedef struct {
    Arena *arena;
    bool reached;
    LIST(Holding) holdings;
} Islands;

Islands islands_copy(const Islands *islands);

/* What a holder holds, whether it is listed or not. */
Holding islands_find(const Islands *islands, const Value *holder);
bool same_holder(const Value *first, const Value *second);

/* Lists that `holder` holds what `holding` says. Once all additions are made, islands_settle()
 * makes one holding of those that share a holder. */
void islands_add(Islands *islands, const Value *holder, Holding holding);
void islands_settle(Islands *islands);

/* The holder ceases to exist, or is about to be assigned. */
void islands_drop(Islands *islands, const Value *holder);

/* A number above that of every island. */
size_t islands_next_number(const Islands *islands);

/* These do nothing to island 0. */
void islands_publish(Islands *islands, size_t island);
void islands_mark_linked(Islands *islands, size_t island);
void islands_add_bridge(Islands *islands, size_t island, Outlet bridge);
void islands_merge(Islands *islands, size_t kept, size_t lost);

/* Makes `islands` cover the executions of `other` too, and returns whether that changed it. */
bool islands_join(Islands *islands, const Islands *other);
bool islands_equal(const Islands *first, const Islands *second);

/* Makes all the assignments at once. If `left` is set, the values inside that op end there. */
void islands_flow(Islands *islands, FlowList flows, const Op *left);

/* Forgets the oldest holders if there are many. */
void islands_trim(Islands *islands);

#endif
