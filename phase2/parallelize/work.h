/* How many cycles a piece of code takes, the routines that it calls included. Only the order of
 * magnitude matters: whether it is worth a fork. */
#ifndef VPC_PHASE2_PARALLELIZE_WORK_H
#define VPC_PHASE2_PARALLELIZE_WORK_H

#include "ir/builder.h"
#include "phase2/pass.h"

/* With each loop as long as its bounds and arrays allow. */
double greatest_work(const PassContext *context, const Op *op);

/* The same for one iteration. */
double iteration_work(const PassContext *context, const Op *loop);

/* Builds, at a place before the op, an f64 from the bounds that its loops will have. */
Value *build_work(const PassContext *context, Builder *builder, const Op *op);

#endif
