/* The routines that run blocks of environments.
 *
 *     level(first, count, room, block, uniform parameters)    runs that many environments of the
 *                                                             block, and hands their calls to:
 *     spread(count, room, block, uniform parameters)          cuts a block into chunks for `level`
 *
 * A block is a record with an array for each parameter that varies, and for each result that does
 * not fold. Both routines return the totals of the results that do. `room` falls with each level,
 * faster while levels are thin, and where it is used up the scalar routine takes over.
 */
#ifndef VPC_PHASE2_BREADTH_FIRST_LEVEL_H
#define VPC_PHASE2_BREADTH_FIRST_LEVEL_H

#include "phase2/breadth_first/flat_form.h"

enum { BLOCKS_FIRST, BLOCKS_COUNT, BLOCKS_ROOM, BLOCKS_BLOCK, BLOCKS_UNIFORM };

#define NO_FIELD SIZE_MAX

/* Unless `factor` is 0, a parameter plus that multiple of an earlier one is uniform, and grows by
 * `step` with each level. That sum takes the parameter's place among the uniform ones. */
typedef struct {
    size_t partner;
    int64_t factor, step;
} Tie;

typedef struct {
    const FlatForm *flat;
    const NormalForm *normal;
    Origins origins;

    int64_t length;   /* the most environments that `level` takes */
    int64_t capacity; /* the most that a block holds */
    bool has_calling_loop;
    Type mask_carrier;
    const Shape *shape;
    size_t *field_of_parameter, *field_of_result;
    const Tie *ties; /* for each parameter */

    Routine *level, *spread;
    int64_t room; /* of the first call */
} Blocks;

/* blocks.c */

Blocks build_blocks(const FlatForm *flat, int64_t block_bytes, int64_t longest);

/* An array that a whole strip may overrun. Narrow values and masks are kept as wider integers, so
 * that a loop's lanes are all alike. */
const Shape *column_shape(const Blocks *blocks, Type type, int64_t length);
Op *build_column_store(Builder *builder, Value *column, Value *index, Value *value, Value *mask);
Value *build_column_load(Builder *builder, Value *column, Value *index, Type type, Value *mask);

/* `arguments` are those of the normal routine, and only the uniform ones are read. Returns the
 * totals, each at the position of its result. */
Value **build_spread_call(const Blocks *blocks, Builder *builder, Value *count, Value *room,
                          Value *block, Value *const *arguments);

/* The routine's uniform parameters, at their positions in the normal routine. */
Value **uniform_parameters(const Blocks *blocks, const Routine *routine);

/* The loops of `level` that go over its environments. */
OpList find_stages(const Blocks *blocks);

/* ties.c */

Tie *find_ties(const Phases *phases);
Value *build_tied_sum(Builder *builder, Tie tie, Value *parameter, Value *partner);
Value *build_tied_parameter(Builder *builder, Tie tie, Value *sum, Value *partner);

/* stages.c: the flat routine's values in the loops of `level`. */

/* One loop over the environments. */
typedef struct {
    Op *loop; /* NULL for scalar code, which computes uniform values alone */
    Builder builder;
    Cloner cloner;
    Value *offset; /* where this iteration of a calling loop saves values; or NULL */
    bool is_on_way_up;
} Stage;

/* Holds a value that a calling loop carries or gives: a scalar variable if that is uniform, and
 * else an array. The way up goes through the iterations again, and has its own source for what the
 * way down has changed since. */
typedef struct {
    Value *place;
    Value *replayed; /* another scalar variable */
    Stage *home;     /* or the stage that can save it */
} Holder;

typedef struct {
    const Blocks *blocks;
    const Phases *phases;
    Arena *arena;
    Value **uniform, **totals;
    Value *children, *cursor;

    Builder outer; /* where the next stage goes */
    Stage *stage;  /* that is being filled, or NULL */
    Value *offset;
    bool is_on_way_up;
    Origins origins;

    Map homes;   /* the stage that first computed each value */
    Map saved;   /* the array that takes it to later stages */
    Map holders; /* of carried values and results of calling loops */
    Map readers; /* of calls: the variable with the position of the next result */
} Level;

Value *level_parameter(const Level *level, size_t position);
Value *create_column(const Level *level, const Value *model, int64_t length);

Stage *current_stage(Level *level);
void end_stage(Level *level);
Stage scalar_stage(const Level *level);

Value *value_in(Level *level, Stage *stage, Value *value);

/* Copies an op that neither is nor holds a recursive call into the current stage. */
void emit_plain_op(Level *level, const Op *op);

/* These two take the op that guards a call. The first stores its arguments in the block of
 * children, and the second fetches its results. */
void emit_push(Level *level, Op *guard);
void emit_pull(Level *level, Op *guard);

/* bit_tests.c and matrices.c: for a `level` whose invariant code has left its loops. */
void cheapen_bit_tests(const Routine *level);
void copy_matrix_columns(const Blocks *blocks);

/* profit.c: the cycles for one environment. The first is an infinity if no stage can run in lanes.
 * The second removes the calls from the flat routine, and so comes last. */
double cost_in_blocks(PassContext *context, const Blocks *blocks);
double cost_in_sequence(const PassContext *context, const FlatForm *flat);

/* How many calls of that cost a tree needs to repay blocks, which must have `cycles` to save. */
int64_t least_repaying_calls(const Machine *machine, const FlatForm *flat, int64_t cycles,
                             double cost);

/* rounds.c: fills in `level`. */
void build_level(const Blocks *blocks);

/* entries.c */

/* A twin of the normal routine that runs any call in blocks. */
Routine *build_start(const Blocks *blocks);

/* Makes the entries use such a twin. Smaller trees than `least_calls` are left to scalar code. */
void connect_entries(const FlatForm *flat, const Routine *start, int64_t least_calls);

#endif
