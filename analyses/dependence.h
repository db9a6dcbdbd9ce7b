/* The dependences through memory among the ops of one loop. */
#ifndef VPC_ANALYSES_DEPENDENCE_H
#define VPC_ANALYSES_DEPENDENCE_H

#include "analyses/subscript.h"

typedef struct {
    Op *op;
    Value *reference; /* NULL for whatever an unknown callee reaches */
    bool writes;
} Access;

/* The source may touch a place, and the sink touch it later; one of them writes. */
typedef struct {
    Access source, sink;
    bool carried; /* the sink's iteration is a later one */
    Solution solution;

    /* If set: references from before the loop that hold the two accesses and may well be disjoint.
     */
    Value *source_area, *sink_area;
} Dependence;

typedef LIST(Dependence) DependenceList;

/* All dependences in one run of the loop whose distance is at most `horizon`. Takes time in
 * proportion to the number of accesses times the number of writes. */
DependenceList loop_dependences(Analyses *analyses, Arena *arena, const Op *loop, int64_t horizon);

/* "a[i - 1] (line 7) reads 1 iteration later what a[i] (line 7) wrote (proved)". */
const char *dependence_in_words(Arena *arena, const Dependence *dependence);

#endif
