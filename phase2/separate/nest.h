/* The parts of `separate`. They all work on a copy of the nest, and build just before it. */
#ifndef VPC_PHASE2_SEPARATE_NEST_H
#define VPC_PHASE2_SEPARATE_NEST_H

#include "ir/loop.h"
#include "phase2/guard.h"
#include "phase2/pass.h"

typedef struct {
    Op *op;        /* a load or a store */
    Value *area;   /* a place from before the nest that holds all that it touches, or NULL */
    bool is_early; /* it has been moved before the nest, on the word of the guard */
} Touch;

typedef struct {
    PassContext *context;
    Op *loop;
    Guard guard;
    LIST(Touch) touches; /* the accesses that may meet a store, or that store themselves */
    bool walks_window;   /* by a constant stride; lanes gain little from any other */
} Nest;

static inline Value *touched_place(const Touch *touch)
{
    return op_operand(touch->op, 0);
}

static inline void require_mask(Nest *nest, Value *mask)
{
    LIST_PUSH(nest->guard.arena, &nest->guard.masks, mask);
}

/* areas.c: finds the touches, and requires their areas to be disjoint. Returns false if one in raw
 * memory has no area. `tests` is how many pairs the guard compares. */
bool separate_areas(Nest *nest, size_t *tests);

/* windows.c: gives the touches in raw memory arrays of their own, as their areas. */
bool open_windows(Nest *nest);

/* rows.c: the heap blocks that the nest reaches, some of them through tables of pointers. */
typedef struct Rows Rows;

/* Adds to the guard what reading the tables needs. NULL if no table is worth a test. */
Rows *find_rows(Nest *nest);

/* Labels the blocks, and returns the test that makes this true. It runs only if `guard` holds. */
Value *separate_rows(Rows *rows, Value *guard);

#endif
