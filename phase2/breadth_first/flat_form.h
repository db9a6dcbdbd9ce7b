/* The work of one environment as straight code under masks, from which the loops over a block are
 * made. analyses/recursion/phases.h describes its shape. It is never run. */
#ifndef VPC_PHASE2_BREADTH_FIRST_FLAT_FORM_H
#define VPC_PHASE2_BREADTH_FIRST_FLAT_FORM_H

#include "analyses/recursion/phases.h"
#include "phase2/breadth_first/normal_form.h"

typedef struct {
    const NormalForm *normal;
    Routine *routine;

    /* A variable for each result. A store to it gives the environment's result; or if that folds,
     * one more term of the total. */
    Value **outputs;

    /* The region of the normal routine that holds all its calls. Only environments that get there
     * are stored in blocks, and their callers do the work of the others. NULL if all are stored. */
    const Region *inner;

    Phases phases;
} FlatForm;

/* Both return NULL, or else why the environments cannot run side by side. The second also lets
 * calls share their sites, and leaves cheap base cases to the caller, unless that makes a call
 * wait. */
const char *flatten_as_written(FlatForm *flat, const NormalForm *normal);
const char *flatten_for_blocks(FlatForm *flat, const NormalForm *normal);

#define NO_OUTPUT SIZE_MAX

/* The result to whose variable the op stores. */
size_t output_of(const FlatForm *flat, const Op *op);

/* nodes.c. The second is for a flat routine that writes no memory. */
void unroll_loop_over_children(Arena *arena, const Routine *routine, const Routine *callee);
void read_nodes_at_once(Arena *arena, const Region *body);

/* sites.c: makes one call of those that exclude each other. */
void share_call_sites(Arena *arena, const Region *region, const Routine *callee);

/* screen.c */

/* A call whose calling `for` does not run is a base case too. This puts a test around that loop. */
void expose_empty_loop(Arena *arena, const Routine *routine);

/* NULL if testing for the base cases first would cost too much, or move an access that waits. */
const Region *find_inner_region(const NormalForm *form);

/* Makes the call only if it would get to the inner region, and otherwise does its work in place.
 * If `outputs` are given, a base case's terms go straight there. */
void screen_call(const NormalForm *form, const Region *inner, Op *call, Value *const *outputs);

/* The same where the caller has got to the inner region itself, so that the tests of the parameters
 * that it passes on need not be made again. */
void screen_inner_call(const NormalForm *form, const Region *inner, Op *call,
                       Value *const *outputs);

/* Removes from a copy of the body the paths that do not get to the inner region. */
void assume_inner_region(const Cloner *cloner, const Region *inner);

/* lockstep.c: gives each loop that holds calls of `callee` the form that a flat routine needs, but
 * for the branches in it. No exit may leave two loops, or a `for`. */
void put_loops_in_lockstep(Arena *arena, const Region *region, const Routine *callee);

/* Once it is flat: moves the condition under which such a loop runs into what it carries. */
void unwrap_lockstep_loops(const Region *region, const Routine *callee);

#endif
