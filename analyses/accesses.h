/* What a span of surveyed code can do to one place, answered without walking the span.
 *
 * Each question is about a reference whose subscripts and pointers keep their values throughout the
 * span. Its work is bounded: where too much would have to be looked at, the answer is "it may".
 */
#ifndef VPC_ANALYSES_ACCESSES_H
#define VPC_ANALYSES_ACCESSES_H

#include "analyses/analyses.h"
#include "analyses/survey.h"

typedef struct Accesses Accesses;

Accesses *index_accesses(Analyses *analyses, Arena *arena, const Survey *survey);

bool span_may_read(Accesses *accesses, Span span, const Value *place);
bool span_may_write(Accesses *accesses, Span span, const Value *place);

/* Whether nothing in the span can touch the scalar place but loads and stores of that very place.
 * Adds those to `found`. */
bool find_sole_accesses(Accesses *accesses, Span span, const Value *place, OpList *found);

typedef enum {
    EVENT_LEAVES,     /* an exit or a jump */
    EVENT_CALL_JUMPS, /* a call that may end in a jump */
    EVENT_STOPS,      /* either of those, a `stop`, or whatever may fail or never end */
    EVENT_COUNT
} Event;

typedef struct {
    const Site *const *items;
    size_t count;
} Sites;

Sites span_events(const Accesses *accesses, Span span, Event event);

typedef enum { EARLY_NEVER, EARLY_IF_LOOP_RUNS, EARLY_ALWAYS } Earliness;

/* When the place of a load or store in a loop, which is the same in every iteration, may be
 * accessed before that loop. It always may if it is a part of a variable or a parameter, outside
 * any union, with subscripts that are known to be in bounds. Otherwise the first iteration must be
 * sure to reach the access, and the early one must keep its mask. */
Earliness access_earliness(Accesses *accesses, const Site *access, const Site *loop);

#endif
