/* What regions hold and how they end: the terminators that give an op its results. */
#ifndef VPC_ANALYSES_EXITS_H
#define VPC_ANALYSES_EXITS_H

#include "ir/module.h"

/* The exits of a region, at any depth, as they were when they were found. */
typedef struct {
    Arena *arena;
    Map of_target;
} Exits;

Exits find_exits(Arena *arena, const Region *region);

/* The exits that leave a `block` or a `while`, in their order. */
OpList exits_to(const Exits *exits, const Op *target);

/* The yields and exits that give the results of an `if`, `switch`, `block` or `while`. */
OpList result_sources(const Exits *exits, const Op *op);

/* False too for a region that a pass is still filling. */
static inline bool region_yields(const Region *region)
{
    return region->last && region->last->opcode == OP_YIELD;
}

#endif
