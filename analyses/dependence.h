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

    /* If set: places from before the loop that hold the two accesses and may well be disjoint. */
    Value *source_area, *sink_area;

    DistanceVectors vectors; /* not from loop_dependences() */
} Dependence;

typedef LIST(Dependence) DependenceList;

/* All dependences in one run of the loop whose distance is at most `horizon`. Takes time in
 * proportion to the number of accesses times the number of writes. */
DependenceList loop_dependences(Analyses *analyses, Arena *arena, const Op *loop, int64_t horizon);

/* All dependences in one run of a nest, with their distances in its loops that hold both accesses.
 * Each is in terms of the loop that carries it, or else of the innermost of those. */
DependenceList nest_dependences(Analyses *analyses, Arena *arena, const Op *nest);

/* Those that the loop itself carries over at most `horizon` iterations, with their distances in it
 * and in the loops inside it. */
DependenceList carried_dependences(Analyses *analyses, Arena *arena, const Op *loop,
                                   int64_t horizon);

/* For a caller that needs one dependence of a kind, and not the cost of finding all. Either test
 * may be NULL. */
typedef struct {
    /* Whether the two are worth comparing, in either order. */
    bool (*concerns)(const void *data, const Access *first, const Access *second);
    bool (*matches)(const void *data, const Dependence *dependence);
    const void *data;
    bool is_carried; /* one within an iteration will not do */
} DependenceQuery;

/* The first match among the loop's dependences, or NULL. */
const Dependence *find_dependence(Analyses *analyses, Arena *arena, const Op *loop,
                                  const DependenceQuery *query);

/* One that the loop carries, other than through the `ignored` variables; or NULL. It stops there,
 * so it is quick on a large loop with many. */
const Dependence *first_carried_dependence(Analyses *analyses, Arena *arena, const Op *loop,
                                           ValueList ignored);

/* Whether every iteration loads or stores this very reference, and nothing else in the loop depends
 * on those accesses, or they on it. */
bool is_apart_in_loop(Analyses *analyses, Arena *arena, const Op *loop, const Value *place);

/* The loops that hold both ops, the outermost first. Only those inside `outside`, if it is set. */
OpList common_loops(Arena *arena, const Op *first, const Op *second, const Op *outside);

/* "proved", "proved if s >= 1 and s <= 9", "assumed", "assumed if k = 0". */
const char *certainty_in_words(Arena *arena, const Solution *solution);

/* "a[i - 1] (line 7) reads 1 iteration later what a[i] (line 7) wrote (proved)". */
const char *dependence_in_words(Arena *arena, const Dependence *dependence);

#endif
