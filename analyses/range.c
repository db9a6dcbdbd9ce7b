#include "analyses/range.h"

#include "analyses/ranges/memo.h"
#include "analyses/ranges/question.h"

/* An empty range means that the place is never reached, so that any answer is true. */
static Interval never_empty(Interval range, Type type)
{
    return interval_is_empty(range) ? interval_of_type(type) : range;
}

Interval range_at(Analyses *analyses, const Value *value, const Op *at, const Value *condition)
{
    if (value->kind == VALUE_CONSTANT)
        return (Interval){value->constant.integer, value->constant.integer};
    Question question;
    Context context = question_open(&question, analyses, at);
    if (condition)
        context = context_if(&question, context, condition, true);
    Interval range = range_in(&question, context, value);

    /* The relations within a sum were tried on the way. Those of a single value were not. */
    if (analyses->precise.range && type_is_integer(value->type) && range.low < range.high) {
        question.visits = 0;
        Linear whole = whole_form(&question, context, value);
        if (whole.count == 1)
            range = interval_meet(range, search_range(&question, context, &whole));
    }
    return range;
}

Interval value_range(Analyses *analyses, const Value *value, const Op *at)
{
    if (value->kind == VALUE_CONSTANT)
        return (Interval){value->constant.integer, value->constant.integer};
    Memo spare, *memo = memo_of_value(analyses, value, at, &spare);
    if (!memo->is_filled)
        *memo = (Memo){true, true, never_empty(range_at(analyses, value, at, NULL), value->type)};
    return memo->range;
}

Interval value_range_under_mask(Analyses *analyses, const Value *value, const Op *at)
{
    return at->mask ? never_empty(range_at(analyses, value, at, op_mask(at)), value->type)
                    : value_range(analyses, value, at);
}

static bool form_range(Analyses *analyses, const Linear *form, const Op *at, Interval *range)
{
    *range = (Interval){form->constant, form->constant};
    Question question;
    Context context = question_open(&question, analyses, at);
    Linear whole = linear_constant(TYPE_I64, form->constant);
    bool searches = analyses->precise.range;
    for (const Term *term = form->terms; term < form->terms + form->count; term++) {
        question.visits = 0;
        Interval atom = never_empty(range_in(&question, context, term->atom), term->atom->type);
        if (!interval_add_multiple(range, atom, term->factor))
            return false;
        searches = searches && add_value(&question, context, &whole, term->atom, term->factor);
    }
    if (searches) {
        question.visits = 0;
        Interval related = interval_meet(*range, search_range(&question, context, &whole));
        *range = interval_is_empty(related) ? *range : related;
    }
    return true;
}

bool linear_range(Analyses *analyses, const Linear *form, const Op *at, Interval *range)
{
    if (form->count == 0) {
        *range = (Interval){form->constant, form->constant};
        return true;
    }
    Memo spare, *memo = memo_of_form(analyses, form, at, &spare);
    if (!memo->is_filled) {
        memo->is_bounded = form_range(analyses, form, at, &memo->range);
        memo->is_filled = true;
    }
    *range = memo->range;
    return memo->is_bounded;
}

bool linear_is_exact(Analyses *analyses, const Linear *form, const Op *at)
{
    Interval range;
    return linear_range(analyses, form, at, &range) &&
           interval_within(range, interval_of_type(form->type));
}

LinearList value_relations(Analyses *analyses, Arena *arena, const Value *integer, const Op *at)
{
    LinearList list = {0};
    if (!analyses->precise.range)
        return list;
    Question question;
    Relations relations = {.question = &question};
    relations.context = question_open(&question, analyses, at);
    find_relations(&relations, integer);
    for (size_t i = 0; i < relations.count; i++)
        LIST_PUSH(arena, &list, relations.items[i]);
    return list;
}
