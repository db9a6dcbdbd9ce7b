/* What a pass is, and what it is given.
 *
 * A pass takes any valid module to a valid module with the same behaviour. It checks legality,
 * plans, asks the cost model, and only then rewrites.
 */
#ifndef VPC_PHASE2_PASS_H
#define VPC_PHASE2_PASS_H

#include "analyses/analyses.h"
#include "ir/machine.h"
#include "ir/verify.h"

enum { PASS_PARAMETER_LIMIT = 4 };

typedef struct {
    const char *name; /* NULL ends the list */
    const char *summary;
    int64_t standard, least, greatest;
} PassParameter;

typedef struct Pass Pass;

/* A point at which a pass is about to change something. */
typedef struct {
    const Pass *pass;
    const Routine *routine; /* NULL as the pass begins */
    const Op *subject;      /* NULL as it begins, and as it turns to a routine */
} Turn;

/* Is asked at each turn whether to go on. One that refuses all from some turn on stops the passes
 * between two transformations, which is how `vpc bisect` finds a wrong one. */
typedef struct {
    bool (*allows)(void *data, const Turn *turn);
    void *data;
} Gate;

typedef struct {
    Module *module;
    Analyses *analyses;
    const Machine *machine;
    bool ignore_cost;
    bool fast_reals;  /* --fp=fast: real sums and products may be regrouped */
    const Gate *gate; /* NULL allows everything */

    const Pass *pass;
    const int64_t *parameters; /* in the order of the pass's own list */
    Arena *scratch;            /* freed when the pass ends */
    Routine *routine;          /* being worked on, for the message if the pass crashes */
    Violation *violation;      /* a pass that gives it a message ends the pipeline */
} PassContext;

struct Pass {
    const char *name;
    const char *summary;
    bool (*run)(PassContext *context); /* returns whether it changed the module */
    bool minds_claims;                 /* it withdraws those that it breaks: see claims.h */
    PassParameter parameters[PASS_PARAMETER_LIMIT + 1];
    const char *plugin; /* the file that defines it, unless vpc does */
    bool is_directive;  /* of a plug-in */
};

size_t pass_parameter_count(const Pass *pass);

/* Returns whether the text is a number within the parameter's range. */
bool parameter_read(const PassParameter *parameter, const char *digits, int64_t *value);

/* A pass asks this last before each transformation, and leaves it out if the answer is no. Without
 * a subject, it asks about all that it will do to `context->routine`. */
bool may_transform(const PassContext *context, const Op *subject);

/* Whether a pass that looks for loops is to keep out of the op: a vector region, a fallback or a
 * remainder. */
static inline bool op_is_left_alone(const Op *op)
{
    return op->opcode == OP_VECTOR || op->flags & LOOP_LEFT_ALONE;
}

/* Runs `work` on each routine, and returns whether any of them changed. */
bool run_on_routines(PassContext *context, bool (*work)(PassContext *, Routine *));

/* Takes `op_count` from the routine's growth budget, or returns false if less is left. A pass calls
 * this before it copies code, even when it ignores cost, so no list of passes can blow up. */
bool spend_growth(Routine *routine, size_t op_count);

/* Remarks on the source loops that `op` runs. remark_declined() returns false, for a legality check
 * to return in turn. */
void remark_applied(const PassContext *context, const Op *op, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool remark_declined(const PassContext *context, const Op *op, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
