/* A recursive group as one routine that calls only itself, and keeps in values all that belongs to
 * an environment. It is built beside the group, which stays as it is.
 *
 *     var count                                routine walk(n) -> added {
 *     procedure walk(n) {                          if n = 0 { yield 1 }
 *         if n = 0 { count := count + 1 }   =>     else { yield walk(n - 1) + walk(n div 2) } }
 *         else { walk(n - 1); walk(n div 2) } }
 *                                              entry walk(n) { count := count + walk(n) }
 */
#ifndef VPC_PHASE2_BREADTH_FIRST_NORMAL_FORM_H
#define VPC_PHASE2_BREADTH_FIRST_NORMAL_FORM_H

#include "analyses/recursion.h"
#include "analyses/recursion/accumulators.h"
#include "analyses/recursion/folds.h"
#include "ir/clone.h"
#include "phase2/pass.h"

typedef struct {
    /* Nothing calls the new routines yet, so its analyses must not reason from callers. */
    PassContext *context;
    Arena *arena;
    const Recursion *recursion;

    Routine *routine;
    RoutineList entries; /* for each member, a routine with its heading that calls `routine` */
    ThreadList threads;  /* what may still pass from call to call */
    LIST(const char *) result_names;
    Fold *folds; /* for each result */
} NormalForm;

/* One of loop_initial(), loop_carried() and loop_next(). */
typedef Value *Face(const Op *loop, size_t carried);

/* merge.c. Returns NULL, or else why there is none after all. */
const char *build_normal_form(NormalForm *form);

/* normal_form.c */

/* Promotes the routine's variables and simplifies it. */
void tidy_routine(const NormalForm *form, Routine *routine);

/* An empty routine beside the normal one. Its name is that one's, and the suffix. */
Routine *create_companion(const NormalForm *form, const char *suffix);

/* The same with the normal routine's parameters and results. */
Routine *create_twin(const NormalForm *form, const char *suffix);
void copy_heading(Routine *copy, const Routine *model);

/* Copies a routine's body, its yield apart, for these arguments. Returns that yield's values. The
 * cloner then knows the copies. The second is for the normal routine, and begins the cloner. */
Value **copy_body(Builder *builder, Cloner *cloner, const Region *body, Value *const *arguments);
Value **copy_normal_body(const NormalForm *form, Builder *builder, Cloner *cloner,
                         Value *const *arguments);

Value **call_arguments(Arena *arena, const Op *call);

/* A zero for each of the op's results. */
Value **zeros_for(Arena *arena, const Op *op);

/* A new variable of the routine. */
Value *create_scalar(Routine *routine, const char *name, Type type);

/* The source recursions of the group. */
Origins recursion_origins(const Recursion *recursion, Module *module);

/* totals.c */

/* What the total of a result starts as: the identity of its combiner. */
Value *empty_total(const NormalForm *form, size_t result);

/* A variable for each total, at the position of its result; NULL for a result that has none. */
Value **create_totals(const NormalForm *form, Builder *builder, Routine *routine);
void add_to_total(const NormalForm *form, Builder *builder, Value *const *totals, size_t result,
                  Value *term, Value *mask);
void add_to_totals(const NormalForm *form, Builder *builder, Value *const *totals,
                   Value *const *terms);
void yield_totals(const NormalForm *form, Builder *builder, Value *const *totals);

/* leaves.c: the scalars of a small aggregate, in the order of memory. */

Value *build_leaf(Builder *builder, Value *place, size_t leaf);

/* Replaces each aggregate variable of the routine by a scalar variable for each of its leaves. */
void split_into_leaves(Arena *arena, Routine *routine);

/* state.c */

/* The calls of the normal routine, in itself and in its entries. */
OpList normal_calls(const NormalForm *form);

/* Removes an unused parameter, with its arguments and its thread. */
void remove_normal_parameter(NormalForm *form, const Value *parameter);

/* Makes parameters and results of the state and of the copied references. */
void pass_state_as_values(NormalForm *form);

/* Removes the parameters that nothing reads, and lets each call begin its accumulators afresh. */
void untie_calls(NormalForm *form);

/* untie.c */
void untie_accumulator(NormalForm *form, const Accumulator *accumulator);

#endif
