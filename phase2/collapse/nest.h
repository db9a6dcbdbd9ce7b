/* A nest as `collapse` sees it, and the forms that it can give one. */
#ifndef VPC_PHASE2_COLLAPSE_NEST_H
#define VPC_PHASE2_COLLAPSE_NEST_H

#include "ir/clone.h"
#include "phase2/cost.h"

enum { PARAMETER_LIST_LENGTH, PARAMETER_SIZE };

/* A working copy in which each loop lies directly in the body of the one before. The ops around the
 * innermost loop are the *frame*. Where the source's frame has a check, or a branch that avoids the
 * inner loop, the copy has an exit to the block `trouble`. */
typedef struct {
    PassContext *context;
    Op *source;
    Op *trouble;  /* holds the copy */
    OpList loops; /* outermost first */

    /* For each value that the innermost loop carries, its position in the outermost, through which
     * it is threaded untouched. */
    size_t *threads;

    Map overwritten; /* the loads of the frame that cannot be made again later */
    bool frame_stores, may_have_trouble;
    bool independent;
} Nest;

static inline Op *nest_top(const Nest *nest)
{
    return nest->loops.items[0];
}

static inline Op *nest_innermost(const Nest *nest)
{
    return LIST_LAST(&nest->loops);
}

/* nest.c */

/* The one loop directly inside this one that matters, or NULL. */
Op *sole_inner_loop(const Op *loop);

/* A `for` that counts an i32 by 1 or -1, and runs to its end. */
bool is_plain_loop(const Op *loop);

/* How often the body of the innermost loop is likely to run. */
Trips nest_trips(const PassContext *context, const Op *loop);

/* Fills in the nest from its source. Returns NULL, or else why it cannot be collapsed. Either way
 * the caller erases `trouble`. */
const char *read_nest(Nest *nest);

/* The outermost loop, from the source's outwards, before which the block could run instead. */
Op *outermost_site(const Nest *nest, const Op *block);

/* Makes a load safe to run earlier than it did. */
void protect_load(Op *load);

Value *make_table(const Nest *nest, const char *name, Type type, int64_t length);

/* The initial values of what the top loop carries. */
ValueList initial_states(const Nest *nest);

/* Gives the collapsed loop the nest's origins and flags, and the threaded values to carry from
 * `states`, which are those of the top loop. */
void start_collapsed(const Nest *nest, Op *collapsed, Cloner *cloner, Value *const *states);

/* Copies the frame's computation of the value, down to what `cloner` already knows. */
Value *recompute(const Nest *nest, Builder *builder, Cloner *cloner, Value *value);

/* A collapsed version of a nest, not yet in use. */
typedef struct {
    const char *method; /* NULL if there is none */
    Op *block;          /* just before the source nest, with its results */
    Op *set_up;         /* a block that runs earlier, or NULL */
    Op *loop;
    Trips trips;
    double preparation; /* cycles for each run of the nest, outside `loop` */
} Form;

Form start_form(const Nest *nest, const char *method);

/* The share of one run of the nest in what it costs to fill lists or tables in `block`. */
double preparation_cost(const Nest *nest, const Op *block, Trips entries);

/* flat.c: also takes the branches out of the nest's innermost loop. */
Form build_flat_nest(Nest *nest);

/* tables.c: moves what a flat loop computes from its index alone, by division, into tables that
 * `set_up` fills once. The index stays below `length`. */
void tabulate(const Nest *nest, Form *form, int64_t length);

/* rows.c: what the nest would cost with rows of known length; infinite if it has no such form. */
double cost_by_rows(PassContext *context, Op *nest);
bool version_by_rows(PassContext *context, Op *nest);

/* lists.c */
Form build_list_form(const Nest *nest);

/* constant_lists.c: lists the nest's iterations now, if its bounds allow. Then builds the collapsed
 * loop's heading, and has `cloner` give each index in it. Otherwise returns NULL. */
Op *start_constant_list_loop(const Nest *nest, Builder *builder, Cloner *cloner);

#endif
