/* What the whole program does with its arrays, and how much work it has where. None of it depends
 * on the layouts, so it is collected once, and every mapping is judged by it. */
#ifndef VPC_PHASE2_PARTITION_PATTERNS_H
#define VPC_PHASE2_PARTITION_PATTERNS_H

#include "phase2/parallelize/plan.h"
#include "phase2/partition/families.h"

/* Estimates stop growing here, so that those of deep nests stay finite. */
#define GREATEST_ESTIMATE 1e30

/* An access, as a *base* that no subscript leads to, and the first subscripts from there. */
typedef struct {
    Op *op;
    size_t operand; /* which one is the place; only for a member of a family */
    bool writes;
    Value *base; /* NULL if it lies on the heap or in a variant */
    Family *family;
    size_t depth;
    const Op *steps[RANK_LIMIT];
} Touch;

typedef LIST(const Touch *) Touches;
typedef struct Pattern Pattern;

/* One of these three, with how often it runs each time that its body does. */
typedef struct {
    double frequency;
    Pattern *loop;
    const Routine *callee;
    const Touch *touch;
} Part;

/* The code of a routine, or of one iteration. */
typedef struct {
    double own_work; /* in cycles, without the parts */
    double work;     /* with them, in sequence */
    LIST(Part) parts;
} Body;

/* How the iterations of a loop depend on each other. */
typedef struct {
    const char *obstacle; /* why they must run in order, as a clause; or NULL */
    ThreadPlan plan;      /* has what it carries, and its work arrays */
    Map is_fed;           /* the reads that may get what the loop has written */
    Map is_fed_within;    /* those that may get it from their own iteration, if it can be divided */

    /* If the only obstacle is that these loads meet the writes of other iterations. */
    OpList tied_loads;

    ValueList tallies; /* see tallies.c */

    /* Real sums whose terms can be computed in any order, and added afterwards. */
    size_t deferred_count;
    Interval indices;  /* of the iterations that get to their end, if there are such sums */
    bool needs_rounds; /* those are too many to keep a term for each */
} Independence;

/* A `for` that counts by 1 or -1. Its iterations are the virtual processors. */
struct Pattern {
    Op *loop;
    double trips;
    bool sets_blocks; /* its bounds come at run time, and blocks that grow will fit them evenly */
    Body body;

    Touches touches;   /* of candidates, by the ops inside it */
    Touches writes;    /* to anything, by calls too */
    FamilySet written; /* by `touches` */
    FamilySet opaque;  /* used as a whole, or by a routine that it calls */

    const char *needs_all_cells; /* why no cell can run an iteration by itself; or NULL */
    Independence *independence;  /* computed on demand */
};

typedef struct {
    const PassContext *context;
    Families families;
    Map bodies;      /* of routines */
    Map of_loop;     /* their patterns */
    Touches touches; /* all those of candidates */

    bool ignores_cost;
    bool is_frugal; /* the mapping's choice: no nest may copy the whole of a large array */
} Patterns;

void collect_patterns(Patterns *patterns);

Touch describe_touch(const Families *families, Op *op, Value *place, bool writes);

static inline Value *touch_subscript(const Touch *touch, size_t dimension)
{
    return op_operand(touch->steps[dimension], 1);
}

/* The loop whose index the subscript is, but for a small constant; or NULL. */
Op *walking_loop(const Value *subscript, int64_t *offset);

/* Such code is taken never to run, so it has no nests. */
bool is_in_fallback(const Op *op);

bool stays_fixed(const Value *subscript, const Op *loop);

/* The sum of the two, as whole numbers. */
typedef struct {
    const Value *value;
    int64_t offset;
} Limit;

/* What a subscript does not pass on one side while `scope` runs, in terms known before that. */
bool find_limit(const Value *subscript, const Op *scope, bool is_upper, Limit *limit);

/* independence.c */

const Independence *independence_of(const Patterns *patterns, Pattern *pattern);

/* The `add` or `sub` by which each iteration gives a carried real one more term; or NULL. */
Op *plain_sum(const Op *loop, size_t carried);

/* tallies.c */

/* Whether the place lies in one of the loop's tallies; the second also looks for a new one. */
bool is_tally(const Independence *found, const Value *place);
bool try_as_tally(const PassContext *context, Independence *found, const Value *place);

#endif
