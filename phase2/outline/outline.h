/* What the parts of `outline` share. `partition` uses the last two functions too. */
#ifndef VPC_PHASE2_OUTLINE_OUTLINE_H
#define VPC_PHASE2_OUTLINE_OUTLINE_H

#include "ir/clone.h"
#include "phase2/parallelize/plan.h"

/* A loop that carries values has at most this many units, for each has a slot for its results. */
enum { SLOT_COUNT = 256 };

/* Arrays of the routine that forks, with a slot for each unit. A run of units leaves its results in
 * the slot of its first one. */
typedef struct {
    Value *ends;      /* the last unit of the run */
    Value **results;  /* for each carried value */
    Value **assigned; /* for those that may stay as they are: whether the run set them */
} Partials;

Partials create_partials(const PassContext *context, const ThreadPlan *plan);

/* For `piece`, a copy of the loop that runs the units `first` to `last` from the iteration `from`:
 * sets what it starts with, and stores its results. */
void start_piece(const ThreadPlan *plan, const Cloner *cloner, Op *piece, Value *from);
void finish_piece(const PassContext *context, const ThreadPlan *plan, const Partials *partials,
                  Op *piece, Value *first, Value *last);

/* Puts the results of all runs together. The results of the op are those of the loop. */
Op *build_combination(Builder *builder, const PassContext *context, const ThreadPlan *plan,
                      const Partials *partials, Value *last_unit);

/* Whether the candidate replaces a minimum or maximum. A tie does not, nor does a NaN. */
Value *build_is_better(Builder *builder, Opcode combiner, Value *candidate, Value *held);

/* Gives the loop one more result, and returns it: whether the carried value was set. */
Value *track_assignment(Arena *arena, Op *loop, size_t carried);

#endif
