/* One verdict on each source loop, true of the code that is emitted.
 *
 * Inlining and guards make several copies of a loop, and a later pass may undo what an earlier one
 * remarked on. So the facts are read off the final IR, and the remarks only explain them.
 */
#ifndef VPC_DRIVER_VERDICT_H
#define VPC_DRIVER_VERDICT_H

#include "ir/module.h"

typedef LIST(const char *) Words;

typedef struct {
    const SourceLoop *loop;

    /* The copies that the program can reach. A fallback is a scalar copy that runs only when a
     * guard fails; it counts as neither of the other two. */
    size_t vector_copies, scalar_copies, fallback_copies;

    bool runtime_test;         /* a vector copy rests on a dependence or alias test */
    bool parallel;             /* a fork shares out its iterations */
    Words passes;              /* those that changed it, each once, in order */
    Words methods;             /* what is special about its vector copies, each once */
    const char *reason;        /* why it, or some copy, is not vector code; or NULL */
    const char *thread_reason; /* why it is not parallel, if a pass has said; or NULL */
} Verdict;

typedef LIST(Verdict) Verdicts;

/* The one pass that makes vector regions, and so has the last word on a loop that has none. */
#define VECTORIZER "vectorize"

/* In the order of the source. */
Verdicts judge_loops(Arena *arena, const Module *module, bool vectorizer_ran);

#endif
