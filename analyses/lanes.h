/* How the values of a vector region differ from lane to lane, and so how it reaches memory.
 *
 * Integers wrap, so their forms hold modulo their width. The form of a reference holds among the
 * lanes that really access it, since only those are known to be in bounds. The region may be
 * detached.
 */
#ifndef VPC_ANALYSES_LANES_H
#define VPC_ANALYSES_LANES_H

#include "ir/machine.h"
#include "ir/op.h"

typedef enum {
    LANES_UNIFORM,
    LANES_LINEAR,  /* each lane has `stride` more than the one before */
    LANES_STRIDED, /* the same, with a stride that is known only at run time */
    LANES_CURSOR,  /* each lane that `cursor` counts adds `stride` for those after it */
    LANES_IRREGULAR,
} LaneKind;

typedef struct {
    LaneKind kind;
    int64_t stride;   /* in bytes for a reference */
    const Op *cursor; /* a `count` */
} LaneForm;

typedef enum {
    ACCESS_UNIFORM,    /* one place for all lanes */
    ACCESS_ASCENDING,  /* consecutive elements */
    ACCESS_DESCENDING, /* consecutive elements, the highest in the first lane */
    ACCESS_STRIDED,
    ACCESS_PACKED, /* a compressing store or an expanding load */
    ACCESS_LIST,
} AccessKind;

typedef struct Lanes Lanes;

/* The answers last until the region changes. */
Lanes *lanes_analyze(Arena *arena, const Op *vector, DataLayout layout);

/* Of a value that is visible in the region, outside any `serial`. */
LaneForm lane_form(const Lanes *lanes, const Value *value);

/* Whether the op may do anything for each lane, rather than once for a strip. */
bool op_is_varying(const Op *op);

/* Whether the op is a `reduce` that must take its terms one at a time. */
bool is_ordered_reduce(const Op *op);

/* Whether the machine computes this maths function in lanes, with the library's very bits. */
bool has_exact_vector_form(const Machine *machine, const Op *op);

/* Of a load or a store there. */
AccessKind access_kind(const Lanes *lanes, const Op *access);

/* Whether a strip of the region may fill only the first lanes of a register: the machine has such
 * strips, and the region has elements of one size, side by side, and no state. */
bool allows_partial_strips(const Lanes *lanes, const Op *vector, const Machine *machine);

/* Such a region is a *short row* if the arrays that it walks let it fill only a few registers.
 * Returns how many elements the row has at most, or 0 if it is none. */
unsigned short_row_length(const Lanes *lanes, const Op *vector, const Machine *machine);

/* Knows no regular value, whatever the region. */
Lanes *lanes_unknown(Arena *arena, DataLayout layout);

#endif
