/* A recursion whose environments, the *steps*, are the iterations of another one's calling loop. */
#ifndef VPC_PHASE2_BREADTH_FIRST_STEPS_H
#define VPC_PHASE2_BREADTH_FIRST_STEPS_H

#include "phase2/breadth_first/flat_form.h"

/* A step's parameters are the inputs, the state and, in a `for`, the index. Going forward it gives
 * the sums of the iterations from its own on. Going backward it has neither state nor sums, and
 * gives what the loop carries after its own iteration. */
typedef struct {
    const NormalForm *source;
    Op *loop; /* of the source's routine */
    bool goes_forward;
    ValueList inputs;   /* what the loop needs from outside */
    LIST(size_t) state; /* the carried values that are no sums */
    LIST(LoopSum) sums;

    NormalForm form; /* it has no entries */
} Steps;

/* step_plans.c */

/* Fills in all but the form. Fails unless all calls stand in one loop, whose length differs among
 * the calls of one depth. */
bool plan_steps(Steps *steps, const FlatForm *flat);

/* Whether a step computes this value of the source for itself, rather than take it as an input. */
bool is_computed_again(const Value *value);

/* steps.c */

/* Returns false if no step ever returns. */
bool build_steps(Steps *steps);

/* Takes the routine that runs any step in blocks, and returns the same for the source's calls.
 * Whatever else still calls for a step then gets the loop as it was. */
Routine *connect_steps(const Steps *steps, const Routine *start);

#endif
