/* Facts and answers are kept on two stacks of a fixed size, so a question allocates nothing. */
#include "analyses/ranges/question.h"

#include <string.h>

enum {
    BASELINE_VISIT_LIMIT = 64,

    /* Most questions need a few visits and some need hundreds, but in a long chain of dependent
     * statements all would take the most. So each has a share, and may borrow until the debt is
     * high. */
    VISIT_LIMIT = 256,
    VISIT_SHARE = 16,
    DEBT_LIMIT = 50000,
};

void repay_share(Analyses *analyses)
{
    analyses->range_debt -= analyses->range_debt < VISIT_SHARE ? analyses->range_debt : VISIT_SHARE;
}

static size_t grant_visits(Analyses *analyses)
{
    if (!analyses->precise.range)
        return BASELINE_VISIT_LIMIT;
    repay_share(analyses);
    return analyses->range_debt < DEBT_LIMIT ? VISIT_LIMIT : VISIT_SHARE / 2;
}

Context question_open(Question *question, Analyses *analyses, const Op *at)
{
    question->analyses = analyses;
    question->visits = question->ops_read = question->depth = question->answer_count = 0;
    question->visit_limit = grant_visits(analyses);
    question->is_searching = false;
    question->facts[NOTHING_KNOWN] = (Fact){.rest = NOTHING_KNOWN};
    question->fact_count = 1;
    memset(question->buckets, 0, sizeof question->buckets);
    return analyses->precise.range ? context_at(question, at) : NOTHING_KNOWN;
}

void add_fact(Question *question, Fact fact)
{
    if (question->analyses->precise.range && question->fact_count < FACT_LIMIT)
        question->facts[question->fact_count++] = fact;
}

Context link_facts(Question *question, size_t first, Context rest)
{
    for (size_t position = question->fact_count; position-- > first; rest = position) {
        Fact *fact = &question->facts[position];
        fact->rest = rest;
        fact->spoken_of =
            question->facts[rest].spoken_of | filter_of(fact->bases[0]) | filter_of(fact->bases[1]);
    }
    return rest;
}

static size_t bucket_of(Context context, const Value *value)
{
    enum { SPREAD = 37 }; /* any odd number that keeps neighbouring contexts apart */
    return (value->id + SPREAD * context) % BUCKET_COUNT;
}

const Answer *find_answer(const Question *question, Context context, const Value *value)
{
    for (size_t number = question->buckets[bucket_of(context, value)]; number;) {
        const Answer *answer = &question->answers[number - 1];
        if (answer->value == value && answer->context == context)
            return answer;
        number = answer->older;
    }
    return NULL;
}

Answer *add_answer(Question *question, Answer answer)
{
    _Static_assert(ANSWER_LIMIT <= UINT8_MAX, "a bucket holds the number of an answer");
    uint8_t *bucket = &question->buckets[bucket_of(answer.context, answer.value)];
    Answer *added = &question->answers[question->answer_count++];
    *added = answer;
    added->older = *bucket;
    *bucket = (uint8_t)question->answer_count;
    return added;
}

Mark question_mark(const Question *question)
{
    return (Mark){question->fact_count, question->answer_count};
}

void question_forget(Question *question, Mark mark)
{
    size_t count = question->answer_count;
    while (question->answer_count > mark.answer_count) {
        const Answer *answer = &question->answers[--question->answer_count];
        question->buckets[bucket_of(answer->context, answer->value)] = (uint8_t)answer->older;
    }
    for (size_t i = mark.answer_count; i < count; i++)
        if (question->answers[i].context < mark.fact_count)
            add_answer(question, question->answers[i]);
}

void question_release(Question *question, Mark mark)
{
    question_forget(question, mark);
    question->fact_count = mark.fact_count;
}

bool may_visit(Question *question)
{
    if (question->visits == question->visit_limit || question->answer_count == ANSWER_LIMIT)
        return false;
    question->visits++;
    question->analyses->range_debt++;
    return true;
}
