/* Whether two references of one routine can meet.
 *
 * Distinct variables never do. In the baseline a parameter can be any component, of its own shape,
 * of a heap block or of a variable that is passed somewhere, and two heap blocks of one shape can
 * be the same block. The precise form keeps only what the program's calls and assignments can bring
 * about. docs/alias.md describes it.
 */
#ifndef VPC_ANALYSES_ALIAS_H
#define VPC_ANALYSES_ALIAS_H

#include "analyses/analyses.h"

/* The pointer to the heap block that the reference lies in; NULL if its root is no `deref`. */
const Value *block_pointer(const Value *reference);

typedef struct {
    const Op *first, *second; /* `element` ops on the same dimension of the same array */
} SubscriptPair;

/* One way in which two references can meet: if `first_base` and `second_base`, which lie on their
 * paths, are the same place, and each pair of subscripts is equal. */
typedef struct {
    const Value *first_base, *second_base;
    LIST(SubscriptPair) subscripts;
    bool exact; /* then they do meet; otherwise nothing is known of what follows the subscripts */
} Meeting;

typedef LIST(Meeting) MeetingList;

/* Every way in which the references can meet, whatever their subscripts and pointers are. */
MeetingList possible_meetings(Analyses *analyses, Arena *arena, const Value *first,
                              const Value *second);

/* Those that are left in one run of a loop that accesses both. Views that stay the same in it, and
 * the run-time tests around it, then count. Says nothing of two places that are only read. */
MeetingList meetings_in_loop(Analyses *analyses, Arena *arena, const Value *first,
                             const Value *second, const Op *loop);

/* Whether they can share a byte. The answer holds even if the two are evaluated at different times,
 * such as in different iterations of a loop. */
bool may_overlap(Analyses *analyses, const Value *first, const Value *second);

/* The same question for two references whose operands have the same values where they are the same
 * IR values, so that a[i] differs from a[i + 1]. */
bool may_overlap_now(Analyses *analyses, const Value *first, const Value *second);

/* Whether they lead from one root, or from two like heap blocks, to different parts of it, on those
 * terms. */
bool paths_part(const Value *first, const Value *second);

/* Whether the two are certainly the same place in the same shape, on those terms. */
bool same_place(const Value *first, const Value *second);

#endif
