/* Numbers the ops of a region in the order of their text, so that "before" and "inside" become
 * comparisons. A survey is a snapshot: it does not follow edits. */
#ifndef VPC_ANALYSES_SURVEY_H
#define VPC_ANALYSES_SURVEY_H

#include "analyses/exits.h"

typedef struct {
    size_t start, end; /* `end` is the first position after it */
} Span;

typedef struct Site {
    Op *op;
    const struct Site *owner; /* NULL at the top */
    Span span;                /* the op, at `start`, and those inside it */
    const Span *region;       /* the region that holds it */
    size_t joins;             /* how many paths join in all the ops around it together */
    bool in_vector;
} Site;

typedef struct {
    LIST(Site *) sites; /* by position */
    Map site_of_op;
    Exits exits;
    const Site *landing;
} Survey;

Survey survey_region(Arena *arena, const Region *region);

/* NULL for an op that is newer than the survey. */
static inline const Site *site_of(const Survey *survey, const Op *op)
{
    return map_get(&survey->site_of_op, op);
}

static inline bool span_holds(Span span, size_t position)
{
    return position >= span.start && position < span.end;
}

static inline bool site_is_inside(const Site *site, const Site *ancestor)
{
    return site != ancestor && span_holds(ancestor->span, site->span.start);
}

#endif
