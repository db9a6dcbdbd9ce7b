/* Which accesses to an array touch only elements that have certainly been written before. */
#ifndef VPC_ANALYSES_SECTIONS_H
#define VPC_ANALYSES_SECTIONS_H

#include "analyses/analyses.h"

/* An operand through which a `load`, `store`, `copy` or `clear` reads or writes. */
typedef struct {
    Op *op;
    Value *place;
    bool writes;
    bool covered; /* all that it touches has been written before */
} ArrayAccess;

typedef LIST(ArrayAccess) ArrayAccesses;

/* Whether the reference is the array, or leads from it through subscripts alone. */
bool is_subscripted_from(const Value *reference, const Value *array);

/* The accesses of the region to such references, in the order of the code. Only writes of the same
 * run of the region count as covering. The array has fixed bounds. */
ArrayAccesses find_array_accesses(Analyses *analyses, Arena *arena, const Region *region,
                                  const Value *array);

#endif
