/* The arrays that could be divided among cells.
 *
 * A *family* is an array variable together with all parameters that it is passed for, and all
 * arrays that meet it there or in a whole copy. Its members get one layout, so a cell passes and
 * copies its own part without a message.
 */
#ifndef VPC_PHASE2_PARTITION_FAMILIES_H
#define VPC_PHASE2_PARTITION_FAMILIES_H

#include "phase2/partition/layout.h"
#include "phase2/pass.h"

enum { LEAST_BYTES = 1024 }; /* a smaller array is not worth dividing, or a remark */

typedef uint64_t FamilySet;

/* For each axis, how many of its neighbours' indices a cell has room for, below and above its own.
 */
typedef struct {
    int64_t below[RANK_LIMIT], above[RANK_LIMIT];
} Halo;

typedef struct Family {
    ValueList members;
    const Shape *shape; /* as declared */
    double bytes;       /* of its variables */
    size_t depth;       /* how many subscripts every access has, up to RANK_LIMIT */

    const char *obstacle; /* why it cannot be divided, as a clause; or NULL */
    FamilySet bit;        /* 0 if it has an obstacle */

    const Variable *directed;    /* the first member with a directive; or NULL */
    struct Family *aligned_with; /* one that is not itself aligned; or NULL */
    Interval spans[RANK_LIMIT];  /* its bounds, widened to those that it is aligned with */
    Layout layout;
    Halo halo;
} Family;

typedef struct {
    LIST(Family *) all; /* the candidates first, and of those the largest */
    size_t candidate_count;
    Map of_member;

    Map used_by_routine; /* what each one touches, its callees included */
    Map is_confined;     /* the routines that may run on one cell without the others */
} Families;

Families find_families(const PassContext *context);

/* That of the reference's root, if it is a candidate. */
Family *family_of(const Families *families, const Value *reference);

/* Those that the routines of a call may touch. */
FamilySet families_of_call(const PassContext *context, const Families *families, const Op *call);

/* Adds the routines that the op, or one inside it, may call to those that are confined. */
void confine_callees(const PassContext *context, Families *families, const Op *op);

/* Whether cells could not exchange it, since their addresses differ. */
bool holds_pointer(const Shape *shape);

/* Whether it is an array within BOUND_LIMIT. */
bool has_modest_bounds(const Shape *shape);

static inline const Shape *dimension_of(const Shape *array, size_t dimension)
{
    return dimension ? array->element : array;
}

/* What one cell stores of a member. */
const Shape *local_shape(ShapeTable *shapes, const Family *family, const Halo *halo);

#endif
