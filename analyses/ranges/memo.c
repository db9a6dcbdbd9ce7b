#include "analyses/ranges/memo.h"

#include "analyses/ranges/question.h"

typedef struct RangeMemo {
    Arena *arena;
    size_t holds;
    Dictionary answers;
} RangeMemo;

void ranges_hold(Analyses *analyses)
{
    if (!analyses->range_memo) {
        Arena *arena = arena_create();
        analyses->range_memo = NEW(arena, RangeMemo);
        analyses->range_memo->arena = arena;
    }
    analyses->range_memo->holds++;
}

void ranges_release(Analyses *analyses)
{
    if (--analyses->range_memo->holds > 0)
        return;
    arena_destroy(analyses->range_memo->arena);
    analyses->range_memo = NULL;
}

static Memo *memo_of_key(Analyses *analyses, const int64_t *key, size_t count, Memo *spare)
{
    RangeMemo *all = analyses->range_memo;
    *spare = (Memo){0};
    if (!all)
        return spare;
    Memo *memo = dictionary_get(&all->answers, key, count * sizeof *key);
    if (memo) {
        repay_share(analyses);
    } else {
        memo = NEW(all->arena, Memo);
        dictionary_put(all->arena, &all->answers, key, count * sizeof *key, memo);
    }
    return memo;
}

Memo *memo_of_value(Analyses *analyses, const Value *value, const Op *at, Memo *spare)
{
    const int64_t key[] = {(intptr_t)at, value->id};
    return memo_of_key(analyses, key, COUNT_OF(key), spare);
}

Memo *memo_of_form(Analyses *analyses, const Linear *form, const Op *at, Memo *spare)
{
    int64_t key[2 + 2 * LINEAR_TERM_LIMIT] = {(intptr_t)at, form->constant};
    size_t count = 2;
    for (const Term *term = form->terms; term < form->terms + form->count; term++) {
        key[count++] = term->atom->id;
        key[count++] = term->factor;
    }
    return memo_of_key(analyses, key, count, spare);
}
