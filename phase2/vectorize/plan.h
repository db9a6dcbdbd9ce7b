/* The steps of `vectorize`, and what they hand on. They all work on a flat copy of the loop. */
#ifndef VPC_PHASE2_VECTORIZE_PLAN_H
#define VPC_PHASE2_VECTORIZE_PLAN_H

#include "analyses/dependence.h"
#include "ir/builder.h"
#include "phase2/messages.h"
#include "support/graph.h"

/* inner.c */

bool can_run_in_lanes(const Op *op);

/* Makes a `while` of each `for` in the block whose bounds differ from lane to lane. This comes
 * after pricing, which needs the bounds. */
void rewrite_uneven_loops(const Op *block);

/* totals.c: takes the reductions of the flat loop out of the loops inside it. */
void separate_totals(const PassContext *context, Op *flat);

/* alternations.c: computes from the index each carried value that only flips back and forth.
 * The step must be 1 or -1. */
void close_alternations(Arena *arena, Op *flat);

/* masks.c */

/* Removes the masks of loads and stores where that is safe and helps. */
void relax_masks(const PassContext *context, Op *flat);

/* state.c: what each carried value is. */

/* One bit for each carried value, so a loop may have this many. */
enum { STATE_LIMIT = 64 };

typedef enum {
    STATE_COMPANION, /* is chosen along with the state `leader` */
    STATE_REDUCTION, /* is combined with `term` */
    STATE_CHOICE,    /* is replaced by `term` if that is less, or greater, or always */
    STATE_CURSOR,    /* gains `stride` */
    STATE_RECURRENCE,
} StateKind;

/* What an iteration does to a carried value, where `mask` is true or NULL. */
typedef struct {
    StateKind kind;
    Value *term, *mask;
    Opcode combiner;
    Choice choice;
    size_t leader;
    int64_t stride;
    bool is_unordered; /* a reduction whose terms may be regrouped */
} State;

/* Whether the loop needs its value in each iteration, and not just at the end. */
static inline bool state_is_read(const State *state)
{
    return state->kind == STATE_CURSOR || state->kind == STATE_RECURRENCE;
}

/* The flat loop, and all that is found out about it. */
typedef struct {
    const PassContext *context;
    Arena *arena;
    Op *loop;
    State *states;
    Map influences; /* of each result in the body: the set of states that it is computed from */

    /* The nodes of the dependence graph: the ops that are needed, in order, and then the states. */
    OpList ops;
    Map node_of_op;
    DependenceList dependences;

    Op *stop;      /* if the loop may be left early */
    Map lookahead; /* the ops from which its mask is computed */
} Body;

Body body_of(const PassContext *context, Op *flat);

/* Whether the value is computed from one of the states, within one iteration. */
bool depends_on(Body *body, const Value *value, uint64_t states);

/* Whether an input of the op, or of one inside it, is computed from any state. */
bool reads_state(Body *body, const Op *op);

/* Fills in `states` and `ops`. Adds the pure ops that compute terms and masks to the loop. */
void classify_states(Body *body);

/* schedule.c: an order in which the ops can run on whole strips. */

/* How a dependence is made harmless without running its ops lane by lane. */
typedef enum {
    REMEDY_NONE,
    REMEDY_SHORT_STRIPS,     /* no longer than its least distance */
    REMEDY_DISJOINT_AREAS,   /* tested before the loop */
    REMEDY_RUN_TIME_LENGTH,  /* strips no longer than its distance */
    REMEDY_SPLIT,            /* no strip reaches across its cut */
    REMEDY_CONDITION_FAILS,  /* tested before the loop */
    REMEDY_OTHER_ORDER,      /* when it exists, another schedule runs */
    REMEDY_ASSUMED_OPPOSITE, /* this is that other schedule, in which it cannot exist */
} Remedy;

/* A group is a strongly connected component of the dependence graph. */
typedef enum {
    GROUP_LANEWISE, /* one op */
    GROUP_PREVIOUS, /* a state whose next value does not depend on it */
    GROUP_CURSOR,   /* a cursor and its update */
    GROUP_SERIAL,   /* any other cycle, or an op that has no vector form */
} GroupKind;

typedef struct Schedule {
    Remedy *remedies;  /* for each dependence */
    Components groups; /* of nodes, in the order in which they run */
    GroupKind *kinds;
    size_t serial_op_count;
    struct Schedule *other; /* for REMEDY_OTHER_ORDER */
} Schedule;

/* No target runs longer strips, so dependences at greater distances do no harm. */
enum { LONGEST_STRIP = 4096 };

Schedule *schedule_body(Body *body, DependenceList dependences);

/* Whether the schedule would run an inner loop, or the stop, lane by lane. */
bool schedule_is_futile(const Body *body, const Schedule *schedule);

/* Whether the dependence is one that the order of the code would break in lanes. */
bool points_backwards(const Body *body, const Dependence *dependence);

/* Whether the node is a state, and which. */
static inline bool node_is_state(const Body *body, size_t node, size_t *state)
{
    *state = node - body->ops.count;
    return node >= body->ops.count;
}

/* The node of the op, or of the one that holds it. SIZE_MAX if nothing needs that. */
size_t op_node(const Body *body, const Op *op);

/* neighbours.c: moves the stores that may form bundles together, to the end of the order. */
void gather_neighbours(const Body *body, const Graph *graph, Components *order);

/* widen.c: builds the vector region for the iterations from `first` to `last`, and gives the final
 * values of what the flat loop carries. */

typedef struct {
    Value *first, *last, *safe_length;
    Value **initial, **final;
    Value *passed; /* how many iterations came before the stop */
} Stretch;

Op *widen_body(Builder *builder, const Body *body, const Schedule *schedule, Stretch *stretch);

/* versions.c: replaces the flat loop by its vector regions, inside the tests and the splits that
 * the remedies call for. */

typedef struct {
    Op *vector;    /* the region of the first schedule */
    size_t pieces; /* how many times it is entered */
    bool tested;
    Stretch stretch;
} Versions;

Versions build_versions(const Body *body, const Schedule *schedule);

/* early_exit.c */

/* Replaces the exits of the flat loop by a `stop`, and gives the last iteration that can safely be
 * looked at ahead of them. Returns NULL, or else why that cannot be done. */
const char *prepare_stop(Body *body, Value **limit);

/* Takes off the flat loop the iterations that run as scalar code before and after it. */
void limit_to_lookahead(Op *flat, Value *limit);

/* Makes the source loop run the iterations before those of the vector region in `block`, and go on
 * from the block's results after them. */
void surround_lookahead(Arena *arena, Op *loop, Op *block, const Versions *versions);

/* trial.c */

/* The vector code for a loop, in a block just before it. */
typedef struct {
    Op *loop, *block;
    bool ends_early;
    Versions versions;
    const char *method;     /* see method_in_words() */
    const Reason *obstacle; /* see serial_reason() */
} Trial;

/* Fills in a trial that has its `loop` and `ends_early`. If the loop has no useful vector form,
 * returns false and says why in a remark. */
bool build_trial(PassContext *context, Trial *trial);

/* Puts the vector code in the loop's place. */
void adopt_trial(const PassContext *context, const Trial *trial);

/* narrow.c: lets the vector regions in `region` compute in bytes or words where that pays. */
void narrow_lanes(const PassContext *context, Region *region);

/* registers.c: how many register operations a vector region makes for each register's worth of
 * byte lanes. Infinite if it holds regions or work that goes lane by lane. */
double register_work(const PassContext *context, const Op *vector);

/* reasons.c: the schedule in the programmer's terms. */

/* Why some of the loop runs lane by lane, or NULL. */
const Reason *serial_reason(const Body *body, const Schedule *schedule);

/* What is special in how the loop is vectorized, as clauses that each begin with a comma. */
const char *method_in_words(const Body *body, const Schedule *schedule);

#endif
