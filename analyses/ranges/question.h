/* One question about ranges, and the parts of the analysis that work on it. Nothing outlives the
 * question, and each part stops, with a safe answer, when its share of the budget is spent.
 *
 * Here an empty range means that the context is impossible.
 */
#ifndef VPC_ANALYSES_RANGES_QUESTION_H
#define VPC_ANALYSES_RANGES_QUESTION_H

#include "analyses/range.h"

/* What is known at a place: a list of facts, innermost first, named by the position of its head.
 * Lists share their tails, and every tail is a context too. */
typedef size_t Context;

enum { NOTHING_KNOWN = 0 };

/* A set of values that may hold too many: several values share each bit. */
typedef uint64_t ValueFilter;

static inline ValueFilter filter_of(const Value *value)
{
    return value ? UINT64_C(1) << value->id % 64 : 0;
}

typedef enum {
    FACT_ARC,        /* bases[0] lies on `arc` */
    FACT_ORDER,      /* order.lower + order.gap <= order.upper, as whole numbers */
    FACT_ASSUMPTION, /* the carried value bases[0] has been within `*assumed` so far */
    FACT_ITERATION,  /* the facts that lead up to this one are of one iteration of `op` */
    FACT_CHOICE,     /* they are of one of the ways in which `op` gives its results */
} FactKind;

typedef struct {
    FactKind kind;
    Context rest;
    const Value *bases[2]; /* the values that it speaks of, without added constants; or NULL */
    ValueFilter spoken_of; /* the bases of this fact and of all in `rest` */
    ValueFilter summands;  /* what its values are sums of; 0 until relations.c needs that */
    union {
        Arc arc;
        struct {
            const Value *lower, *upper;
            int64_t gap;
        } order;
        const Interval *assumed;
        const Op *op;
    };
} Fact;

typedef struct {
    const Value *value;
    Context context;
    Interval range; /* true even while it is still being narrowed */
    size_t older;   /* the next one in its bucket, counted from 1 */
} Answer;

enum { FACT_LIMIT = 320, ANSWER_LIMIT = 160, BUCKET_COUNT = 128 };

typedef struct {
    Analyses *analyses;
    size_t visits; /* definitions looked at */
    size_t visit_limit;
    size_t ops_read; /* in looking for facts and exits */
    size_t depth;    /* of the definition in hand, below the value that was asked about */
    bool is_searching;

    size_t fact_count, answer_count;
    Fact facts[FACT_LIMIT];
    Answer answers[ANSWER_LIMIT];
    uint8_t buckets[BUCKET_COUNT]; /* the newest answer in each, counted from 1 */
} Question;

#define FOR_EACH_FACT(fact, question, context)                                          \
    for (const Fact *(fact) = &(question)->facts[context]; (fact) != (question)->facts; \
         (fact) = &(question)->facts[(fact)->rest])

/* range.c: a whole question. `condition` is NULL or a mask that is taken to be true. */
Interval range_at(Analyses *analyses, const Value *value, const Op *at, const Value *condition);

/* question.c: the question's memory. */

/* Starts a question, and returns the context at the op. */
Context question_open(Question *question, Analyses *analyses, const Op *at);

/* A question that needs no work leaves its share of the budget to the others. */
void repay_share(Analyses *analyses);

/* Facts that are added one after another become a context together, with the first as its head.
 * Those that find no room are left out. */
void add_fact(Question *question, Fact fact);
Context link_facts(Question *question, size_t first, Context rest);

/* NULL if there is none. To add one, may_visit() must have agreed. */
const Answer *find_answer(const Question *question, Context context, const Value *value);
Answer *add_answer(Question *question, Answer answer);

typedef struct {
    size_t fact_count, answer_count;
} Mark;

Mark question_mark(const Question *question);

/* Drops the answers in the contexts made since the mark. Releasing drops those contexts too. */
void question_forget(Question *question, Mark mark);
void question_release(Question *question, Mark mark);

/* Counts one more op as read, or returns false if the question has read its fill. */
static inline bool may_read_op(Question *question)
{
    enum { READ_LIMIT = 1000 };
    return ++question->ops_read <= READ_LIMIT;
}

/* The same for one more definition. */
bool may_visit(Question *question);

/* facts.c: what conditions, checks and accesses say. */

/* A value as base + offset, in wrapping arithmetic. */
typedef struct {
    const Value *base;
    int64_t offset;
} Shifted;

Shifted without_constants(const Value *value);
Arc arc_plus(Type type, Arc arc, uint64_t offset);

/* These add to a context: that a mask has a value; that `lower + gap <= upper`; and what holds at
 * `at` because of the way there from the start of `outer`, which holds it. */
Context context_if(Question *question, Context context, const Value *mask, bool holds);
Context context_ordered(Question *question, Context context, const Value *lower, const Value *upper,
                        int64_t gap);
Context context_inside(Question *question, Context context, const Op *outer, const Op *at);

/* All that can be found for the op, from the code before it and the accesses that must follow. */
Context context_at(Question *question, const Op *at);

/* values.c: the range of one value. */
Interval range_in(Question *question, Context context, const Value *value);

/* choices.c: the values that a result can be a copy of. */

typedef struct {
    const Value *value;
    const Op *end;  /* the yield or exit that gives it, or NULL for an operand of the op */
    size_t operand; /* which one, in that case */
} Source;

enum { SOURCE_LIMIT = 32 };

typedef struct {
    size_t count;
    Source items[SOURCE_LIMIT];
} Sources;

/* Returns false if the value is no such result, or its sources cannot all be listed. */
bool find_sources(Question *question, const Value *result, Sources *sources);

/* Adds what is known when the result comes from that source. */
Context context_of_source(Question *question, Context context, const Value *result, Source source);

/* carried.c: what `for` and `while` carry. */

/* The loop that carries the value, or NULL. */
const Op *carrying_loop(const Value *value);

/* The tail of the context that begins with its FACT_ITERATION for the loop, or NOTHING_KNOWN. It
 * is true of every iteration in this run of the loop. */
Context context_of_run(const Question *question, Context context, const Op *loop);

/* Holds the value in every iteration. `run` comes from context_of_run(). */
Interval carried_range(Question *question, Context run, const Value *carried);

/* Holds what each iteration adds to the value, if that never wraps it. */
bool carried_gain(Question *question, Context context, const Value *carried, Interval *gain);

/* relations.c: inequalities among values. A *whole form* is a Linear of type i64 that stands for
 * its value as a whole number; its atoms may have any integer type. */

/* sum += factor * addend, or factor * value, as whole numbers. False if that is no whole form. */
bool add_form(Linear *sum, const Linear *addend, int64_t factor);
bool add_value(Question *question, Context context, Linear *sum, const Value *value,
               int64_t factor);

/* The value in terms of its operands, as far down as no op wraps. */
Linear whole_form(Question *question, Context context, const Value *value);

/* The least value that the ranges of its atoms allow a whole form, or INT64_MIN. */
int64_t least_by_ranges(Question *question, Context context, const Linear *whole);

enum { RELATION_LIMIT = 24 };

typedef struct {
    Question *question;
    Context context;
    size_t count;
    Linear items[RELATION_LIMIT]; /* whole forms that are at least 0 */
} Relations;

/* Adds those in which the atom takes part. */
void find_relations(Relations *relations, const Value *atom);

/* search.c: holds a whole form, by combining relations. */
Interval search_range(Question *question, Context context, const Linear *whole);

/* program.c: what holds throughout the program, of a parameter, a call's result or a load. */
Interval program_range(Analyses *analyses, const Value *value);

#endif
