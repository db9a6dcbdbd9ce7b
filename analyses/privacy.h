/* Work arrays: those of which each iteration of a `for` could have a copy of its own, because no
 * iteration reads what another one wrote. */
#ifndef VPC_ANALYSES_PRIVACY_H
#define VPC_ANALYSES_PRIVACY_H

#include "analyses/sections.h"

typedef struct {
    /* NULL if the array is private. Otherwise why not, as a clause, and the rest means nothing. */
    const char *obstacle;

    /* Whether the contents matter before or after the loop. Each copy must then start with those of
     * the array, and the array must end with those of the last iteration's copy. Either way, one
     * copy may serve any number of iterations in turn. */
    bool keeps_contents;
} Privacy;

/* Whether the subscripts of the place follow neither the loop's index nor its data. */
bool follows_inner_indices_only(const Value *place, const Op *loop);

/* The variables, arrays of scalars, that the loop writes with subscripts that do not follow its
 * index or its data. Only those are worth asking about. */
ValueList find_work_arrays(Arena *arena, const Op *loop);

/* If the array is private, the loop touches it only by loads, stores, clears, and copies between
 * places of one shape, all through subscripts alone. The loop's routine must not be recursive. */
Privacy array_privacy(Analyses *analyses, Arena *arena, const Op *loop, const Value *array);

#endif
