/* The rewrites of `while-split`. Each returns whether it changed the loop. */
#ifndef VPC_PHASE2_WHILE_SPLIT_PARTS_H
#define VPC_PHASE2_WHILE_SPLIT_PARTS_H

#include "ir/clone.h"
#include "phase2/pass.h"

/* What `while-split` is given. */
enum { PARAMETER_BLOCK, PARAMETER_SIZE };

/* uneventful.c: for an innermost `while` that does no input, output or allocation. */
bool split_off_uneventful(PassContext *context, Op *loop);

/* counting.c */
bool count_iterations(PassContext *context, Op *loop);

/* control.c */
bool split_off_control(PassContext *context, Op *loop);

/* printing.c */
bool split_off_printing(PassContext *context, Op *loop);

/* ahead.c: one part of a loop runs a block of iterations ahead of the rest, and hands values over
 * through arrays. */

typedef struct {
    PassContext *context;
    const Op *loop;
    Map ahead; /* the ops of the loop's body that run ahead, and the values that it carries */
    ValueList handed;  /* values of that part that the rest needs and cannot compute again */
    ValueList buffers; /* one for each */
} Parts;

static inline bool runs_ahead(const Parts *parts, const void *op_or_carried)
{
    return map_get(&parts->ahead, op_or_carried) != NULL;
}

void put_ahead(Parts *parts, const void *op_or_carried);

Value *make_buffer(const Parts *parts, const char *name, Type type);

/* Notes that the rest uses the value, or all the inputs of the op. */
void need_value(Parts *parts, Map *seen, Value *value);
void need_inputs(Parts *parts, Map *seen, const Op *op);

/* `slot` is the iteration's number within its block. */
void build_handing_over(Builder *builder, const Parts *parts, const Cloner *cloner, Value *slot);
void build_taking_over(Builder *builder, const Parts *parts, Cloner *cloner, Value *slot);

#endif
