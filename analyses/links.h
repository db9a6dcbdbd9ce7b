/* The shape of linked structures: whether following pointers can meet a heap block twice.
 *
 * A link is a reference to a pointer on the heap, such as p^.next, and stands for that pointer in
 * every block of the structure. An answer covers all values that the links ever have, so it holds
 * even if the structure changes during a walk. A block that is released and allocated again counts
 * as two. Nothing is known unless aliases are precise.
 */
#ifndef VPC_ANALYSES_LINKS_H
#define VPC_ANALYSES_LINKS_H

#include "analyses/analyses.h"

/* Each implies those before it. */
typedef enum {
    LINKAGE_UNKNOWN,
    LINKAGE_ACYCLIC, /* no walk along the links, in any order, comes back to a block */
    LINKAGE_TREE,    /* no two links lead to one block, so what lies under them is disjoint */
} Linkage;

Linkage linkage_of(Analyses *analyses, const Value *const *links, size_t count);

/* Whether two references in the loop can meet only within one iteration. The loop must move a
 * carried pointer along acyclic links in every iteration. Both references lie in the current block
 * of that walk, or in the next one, or in a block that only those link to. */
bool meet_only_within_iteration(Analyses *analyses, const Op *loop, const Value *first,
                                const Value *second);

#endif
