/* Which cell owns which element of an array, and where it keeps it.
 *
 * The cells form a grid of one or two axes, and each axis deals out one dimension of the array in
 * blocks. A cell's *coordinate* says where on an axis it stands. An index has a *position*, its
 * distance from the axis's origin, and a *local* index, counted from 0 in the part that its owner
 * stores.
 */
#ifndef VPC_PHASE2_PARTITION_LAYOUT_H
#define VPC_PHASE2_PARTITION_LAYOUT_H

#include "analyses/interval.h"
#include "ir/builder.h"
#include "ir/distribution.h"
#include "ir/reference.h"

enum {
    /* Within these, no position, block or local index wraps. */
    BOUND_LIMIT = 1 << 28,
    OFFSET_LIMIT = 1 << 16,
};

typedef struct {
    size_t dimension;
    int64_t origin, block;
    int64_t cells;  /* at least 2 */
    int64_t stride; /* what one step along it adds to a cell's number */

    /* After the last cell comes the first again. Otherwise each has one block, and the two at the
     * ends own all that lies beyond. */
    bool is_cyclic;

    /* If the blocks grow, the variable that holds their length so far, and `block` is the most. */
    Value *length;
} Axis;

typedef struct {
    size_t rank; /* 0 if every cell has the whole array */
    Axis axes[RANK_LIMIT];
} Layout;

/* `spans` hold the indices of each dimension. Two dealt dimensions get a grid that is as square as
 * the number of cells allows. */
Layout make_layout(unsigned cells, const Deal deals[RANK_LIMIT], const Interval spans[RANK_LIMIT]);

/* NULL if the dimension is not dealt out. */
const Axis *layout_axis(const Layout *layout, size_t dimension);

/* Whether equal positions have the same owner and the same local index. */
bool axes_agree(const Axis *first, const Axis *second);

/* How many local indices a cell needs for the indices up to `high`. */
int64_t local_length(const Axis *axis, int64_t high);

/* "rows in blocks of 83 over 4 cells". */
const char *layout_in_words(Arena *arena, const Layout *layout, const Shape *shape);

Value *build_block_length(Builder *builder, const Axis *axis);
Value *build_coordinate(Builder *builder, const Axis *axis, Value *cell);

/* The coordinate of an index's owner, and its local index. For an index that no array has, they are
 * those of some other one. */
Value *build_owner(Builder *builder, const Axis *axis, Value *index);
Value *build_local(Builder *builder, const Axis *axis, Value *index);

/* `cell` plus what this coordinate adds to a cell's number. `cell` may be NULL. */
Value *build_cell(Builder *builder, const Axis *axis, Value *coordinate, Value *cell);

/* A *stretch* counts through those of some indices that one coordinate owns: on a cyclic axis by
 * their local indices, and otherwise by the indices themselves. */
Bounds build_stretch(Builder *builder, const Axis *axis, Value *coordinate, Bounds indices);

/* The *base* is the first index of the coordinate's first block; build it once, before the loop.
 * With it, the counter of a stretch gives both the index and the local index. */
Value *build_stretch_base(Builder *builder, const Axis *axis, Value *coordinate);
Value *build_stretch_index(Builder *builder, const Axis *axis, Value *base, Value *counter);
Value *build_stretch_local(Builder *builder, const Axis *axis, Value *base, Value *counter);

/* The blocks of an axis are numbered in i64, from 0 for the one that starts at the origin. */
Value *build_block_number(Builder *builder, const Axis *axis, Value *index);

typedef struct {
    Value *coordinate;
    Bounds indices; /* those of some indices that lie in it */
    Value *shift;   /* from an index to its local one */
} Portion;

Portion build_portion(Builder *builder, const Axis *axis, Value *block_number, Bounds indices);

#endif
