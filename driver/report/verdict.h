/* One verdict on each source loop, true of the code that is emitted.
 *
 * Inlining and guards make several copies of a loop, and a later pass may undo what an earlier one
 * remarked on. So the facts are read off the final IR, and the remarks only explain them.
 */
#ifndef VPC_DRIVER_REPORT_VERDICT_H
#define VPC_DRIVER_REPORT_VERDICT_H

#include "driver/profile/profile.h"
#include "phase2/messages.h"

typedef LIST(const char *) Words;

/* What a finding keeps from the loop. One with neither only makes it slower, or less exact. */
typedef enum { AGAINST_LANES = 1 << 0, AGAINST_THREADS = 1 << 1 } Against;

/* A numbered message on one loop. */
typedef struct {
    Message message;
    unsigned against;
    const char *text;
    bool is_quiet;       /* nothing is wrong, or a loop inside or around it makes up for it */
    const char *remedy;  /* or NULL */
    const char *outcome; /* of the remedy, if a build with it was tried: "vector"; or NULL */
} Finding;

typedef struct Verdict {
    const SourceLoop *loop;
    const struct Verdict *outer; /* of the loop that holds it in the source, or NULL */

    /* The copies that the program can reach. A fallback is a scalar copy that runs only when a
     * guard fails; it counts as neither of the other two. */
    size_t vector_copies, scalar_copies, fallback_copies;
    LIST(const Op *) regions; /* the vector regions that it comes first in */
    const SourceLoop *leader; /* if it only runs in the lanes, or as a part, of another loop */

    bool runtime_test;    /* a vector copy rests on a dependence or alias test */
    bool has_serial_part; /* that runs lane by lane */
    bool parallel;        /* a fork shares out its iterations */
    bool is_in_fork;      /* a copy runs on the threads of a loop around it */
    bool holds_lanes;     /* a scalar copy has vector code inside it, or calls some */
    bool holds_threads;   /* the same of a fork */
    bool holds_loops;     /* and of any loop or recursion */

    Words passes;                 /* those that changed it, each once, in order */
    LIST(const Remark *) changes; /* what they said of it, each once */
    Words methods;                /* what is special about its vector copies, each once */
    const char *reason;           /* why it, or some copy, is not vector code; or NULL */
    const char *thread_reason;    /* why it is not parallel, if a pass has said; or NULL */
    LIST(Finding) findings;

    /* Left to the report. */
    unsigned lanes;     /* of its longest strips; 0 if it has no region of its own */
    const Tally *tally; /* NULL without a profile */
} Verdict;

typedef LIST(Verdict) Verdicts;

/* The one pass that makes vector regions, and so has the last word on a loop that has none. */
#define VECTORIZER "vectorize"

/* By files, and in the order of the source. */
Verdicts judge_loops(Arena *arena, const Module *module, bool vectorizer_ran);

/* The finding gets the weight and the remedy of its message. If the verdict has one that says
 * the same already, the two are joined. */
void verdict_add_finding(Arena *arena, Verdict *verdict, Finding finding);

/* The first of that message, or NULL. */
const Finding *verdict_finding(const Verdict *verdict, Message message);

bool verdict_has_pass(const Verdict *verdict, const char *pass);

/* How many loops hold it in the source. */
size_t verdict_depth(const Verdict *verdict);

static inline bool verdict_has_code(const Verdict *verdict)
{
    return verdict->vector_copies + verdict->scalar_copies + verdict->fallback_copies > 0;
}

#endif
