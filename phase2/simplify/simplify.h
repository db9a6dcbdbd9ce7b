/* The `simplify` pass, for another pass to clean up code that it has made. */
#ifndef VPC_PHASE2_SIMPLIFY_SIMPLIFY_H
#define VPC_PHASE2_SIMPLIFY_SIMPLIFY_H

#include "phase2/pass.h"

extern const Pass simplify_pass;

bool simplify_routine(PassContext *context, Routine *routine);

/* Simplifies the regions of the op, and returns whether they changed. The op keeps its operands,
 * its results and its regions' arguments, and nothing moves out of it; but any op inside may be
 * replaced or erased, and a loop there may come to count or carry other values. Vector regions, and
 * ops inside one, are left as they are. */
bool simplify_inside(PassContext *context, Op *op);

/* Only removes what is dead. That uses no fact about where the op stands, so it may yet move. */
void remove_dead_code_inside(const PassContext *context, const Op *op);

/* wrapping.c: lets a `for` cut a total down to its byte or word once, at the end. Returns whether
 * it has any such total. */
bool postpone_wrapping(Analyses *analyses, Arena *arena, Op *loop);

#endif
