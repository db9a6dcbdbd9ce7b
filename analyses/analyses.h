/* The state behind all questions about a module: how precise the answers should be, and what has
 * been computed so far.
 *
 * Whole-program facts are computed on demand and dropped after each pass that changed anything.
 * Within a pass they stay true as long as it rewrites code into code with the same effects. Facts
 * about single values and loops outlive no change, so they are always of the code as it stands.
 */
#ifndef VPC_ANALYSES_ANALYSES_H
#define VPC_ANALYSES_ANALYSES_H

#include "ir/module.h"

/* Which analyses give their precise form. The others give the safe baseline. */
typedef struct {
    bool alias, subscript, range;
} Precision;

/* What no change to the code can make untrue. */
typedef struct {
    Arena *arena;
    Dictionary answers; /* see subscripts/answers.h */
} Lasting;

typedef struct {
    Module *module;
    Precision precise;
    Lasting *lasting;

    Arena *arena; /* holds what follows */
    struct CallGraph *call_graph;
    struct Concurrency *concurrency;
    struct Escapes *escapes;
    struct Summaries *summaries;
    struct PointsTo *points_to;
    struct Pairs *pairs;
    struct Linkages *linkages;
    struct ProgramRanges *ranges;
    struct RangeMemo *range_memo; /* see ranges_hold() */
    size_t range_debt; /* what recent questions about ranges have cost beyond their share */
} Analyses;

Analyses analyses_open(Module *module);
void analyses_forget(Analyses *analyses); /* keeps the precision, and what lasts */
void analyses_close(Analyses *analyses);

#endif
