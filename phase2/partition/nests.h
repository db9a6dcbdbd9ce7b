/* How the cells run one loop under given layouts, with all its messages outside it.
 *
 * What is in no nest is run by every cell, and then each read of a divided array is a broadcast.
 */
#ifndef VPC_PHASE2_PARTITION_NESTS_H
#define VPC_PHASE2_PARTITION_NESTS_H

#include "phase2/partition/patterns.h"

typedef enum {
    NEST_DIVIDED,    /* each cell runs the iterations that it owns, all at the same time */
    NEST_RELAYED,    /* the owners run theirs one after another, and hand on what they carry */
    NEST_EVERYWHERE, /* every cell runs all, and only the owner stores */
} NestKind;

/* What decides, on one axis, where an iteration runs: a loop's index, or else a subscript that
 * stays fixed. The axis's origin is in terms of that. */
typedef struct {
    Axis axis;
    Op *loop;
    const Op *fixed; /* an `element` */
} Tie;

/* An access to the cell's own part or its halo, so far from the iteration's own position. */
typedef struct {
    const Touch *touch;
    int64_t shifts[RANK_LIMIT];
} Local;

/* The box around some accesses to one array. */
typedef struct {
    Value *base;
    Family *family; /* NULL unless it is divided */
    size_t rank;
    Touches touches;
    bool is_flat[RANK_LIMIT]; /* the subscript is one and the same throughout */
    Layout layout;            /* which cell has the values; none if one cell has them all */
    Halo halo;
} Section;

typedef LIST(Section *) Sections;

/* Whether a copy comes from one cell, which can broadcast it. */
bool has_one_owner(const Section *copy);

typedef struct {
    Pattern *pattern;
    NestKind kind;
    size_t rank;
    Tie ties[RANK_LIMIT];
    Op *inner; /* a loop inside that has a tie, or NULL */

    LIST(Local) locals;
    Sections halos;    /* come from the neighbours first */
    Sections copies;   /* come to every cell first */
    Sections results;  /* what it writes of replicated variables goes to every cell afterwards */
    Sections finals;   /* work arrays, as the last iteration left them */
    ValueList tallies; /* every cell's are added up afterwards */

    /* A copy that comes one cell's part at a time, and the inner loop that walks it. */
    Section *panel;
    Op *panel_loop;
    OpList before_panels; /* the ops before that loop that must run only once */

    /* A copy of one row that the nest itself writes, in the iteration that owns it. The nest then
     * runs in two phases, with a new copy for the iterations after that one. */
    const Section *pivot;

    double time;
    double buffer_bytes;
} Nest;

/* The fastest way to run the loop as a nest; NULL if there is none. The result lives in `arena`. */
Nest *plan_nest(const Patterns *patterns, Arena *arena, Pattern *pattern);

/* estimate.c */

/* Storage below this is not worth saving. */
#define SMALL_BYTES 65536.0

void price_nest(const Patterns *patterns, Nest *nest);
double message_time(const Patterns *patterns, double count, double bytes);

typedef LIST(Nest *) Nests;

typedef struct {
    double time, buffer_bytes;
} Estimate;

/* Of the whole program, under the layouts that the families have now. */
Estimate estimate_program(const Patterns *patterns);

/* The nests that give that estimate. Confines the routines that they call. */
Nests choose_nests(Patterns *patterns);

/* mapping.c: gives each family its layout. */
void choose_mapping(Patterns *patterns);

#endif
