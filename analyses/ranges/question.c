/* Facts and answers are kept on two stacks of a fixed size, so a question allocates nothing. */
#include "analyses/ranges/question.h"

enum {
    READ_LIMIT = 1000,
    BASELINE_VISIT_LIMIT = 64,

    /* Most questions need a few visits and some need hundreds, but in a long chain of dependent
     * statements all would take the most. So each has a share, and may borrow until the debt is
     * high. */
    VISIT_LIMIT = 256,
    VISIT_SHARE = 16,
    DEBT_LIMIT = 50000,
};

static size_t grant_visits(Analyses *analyses)
{
    if (!analyses->precise.range)
        return BASELINE_VISIT_LIMIT;
    analyses->range_debt -= analyses->range_debt < VISIT_SHARE ? analyses->range_debt : VISIT_SHARE;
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
    return analyses->precise.range ? context_at(question, at) : NOTHING_KNOWN;
}

void add_fact(Question *question, Fact fact)
{
    if (question->analyses->precise.range && question->fact_count < FACT_LIMIT)
        question->facts[question->fact_count++] = fact;
}

Context link_facts(Question *question, size_t first, Context rest)
{
    for (size_t position = question->fact_count; position-- > first; rest = position)
        question->facts[position].rest = rest;
    return rest;
}

Mark question_mark(const Question *question)
{
    return (Mark){question->fact_count, question->answer_count};
}

void question_forget(Question *question, Mark mark)
{
    size_t kept = mark.answer_count;
    for (size_t i = mark.answer_count; i < question->answer_count; i++)
        if (question->answers[i].context < mark.fact_count)
            question->answers[kept++] = question->answers[i];
    question->answer_count = kept;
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

bool may_read_op(Question *question)
{
    return ++question->ops_read <= READ_LIMIT;
}
