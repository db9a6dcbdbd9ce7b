/* Bounds a whole form from below by subtracting relations, which are at least 0, so that an atom
 * cancels: one step of Fourier-Motzkin elimination. Inside `for j := i + 1 to n`,
 *
 *     n - i   >=   (n - i) - (n - j)   =   j - i   >=   (j - i) - (j - i - 1)   =   1
 *
 * The ranges of its atoms bound every form on the way, and the best bound wins. Forms are tried
 * breadth first, so the budget cuts off only long derivations. An atom that is one of several
 * values is also replaced by each of them in turn.
 */
#include <stdlib.h>

#include "analyses/ranges/question.h"

enum { STEP_LIMIT = 16, ATOM_LIMIT = 10, SPLIT_LIMIT = 4, SPLIT_SOURCE_LIMIT = 4 };

/* scale * (the form asked about) >= form. */
typedef struct {
    Linear form;
    int64_t scale;
} Step;

typedef struct {
    Relations relations;
    const Value *atoms[ATOM_LIMIT]; /* whose relations have been found */
    size_t atom_count;
    Step steps[STEP_LIMIT];
    size_t step_count;
    size_t *splits;
} Search;

static void search_open(Search *search, Question *question, Context context, size_t *splits)
{
    search->relations.question = question;
    search->relations.context = context;
    search->relations.count = search->atom_count = 0;
    search->splits = splits;
}

static void meet_atom(Search *search, const Value *atom)
{
    for (size_t i = 0; i < search->atom_count; i++)
        if (search->atoms[i] == atom)
            return;
    if (search->atom_count < ATOM_LIMIT) {
        search->atoms[search->atom_count++] = atom;
        find_relations(&search->relations, atom);
    }
}

static bool is_no_better(const Step *step, const Step *known)
{
    if (step->scale != known->scale || step->form.count != known->form.count ||
        step->form.constant > known->form.constant)
        return false;
    for (size_t i = 0; i < step->form.count; i++)
        if (step->form.terms[i].atom != known->form.terms[i].atom ||
            step->form.terms[i].factor != known->form.terms[i].factor)
            return false;
    return true;
}

static void eliminate(Search *search, const Step *from, Term term, const Linear *relation)
{
    enum { SCALE_LIMIT = 1 << 16 };
    int64_t factor = linear_factor(relation, term.atom);
    if (factor == 0 || (factor > 0) != (term.factor > 0) || search->step_count == STEP_LIMIT)
        return;
    int64_t scale = term.factor % factor == 0 ? 1 : llabs(factor);
    Step step = {linear_constant(TYPE_I64, 0), from->scale * scale};
    if (step.scale > SCALE_LIMIT || !add_form(&step.form, &from->form, scale) ||
        !add_form(&step.form, relation, -term.factor * scale / factor))
        return;
    for (size_t i = 0; i < search->step_count; i++)
        if (is_no_better(&step, &search->steps[i]))
            return;
    search->steps[search->step_count++] = step;
}

static int64_t least_value(Search *search, const Linear *whole);

static int64_t least_for_source(const Search *search, const Linear *whole, Term term, Source source)
{
    Question *question = search->relations.question;
    Mark mark = question_mark(question);
    Context context = context_of_source(question, search->relations.context, term.atom, source);
    Linear form = *whole;
    linear_take(&form, term.atom);
    Search inner;
    search_open(&inner, question, context, search->splits);
    int64_t least = add_value(question, context, &form, source.value, term.factor)
                        ? least_value(&inner, &form)
                        : INT64_MIN;
    question_release(question, mark);
    return least;
}

/* Improves on `known`, if it can, by splitting the first atom that is a choice. */
static int64_t least_by_cases(const Search *search, const Linear *whole, int64_t known)
{
    Sources sources;
    for (size_t i = whole->count; i-- > 0 && *search->splits < SPLIT_LIMIT;) {
        if (!find_sources(search->relations.question, whole->terms[i].atom, &sources) ||
            sources.count == 0 || sources.count > SPLIT_SOURCE_LIMIT)
            continue;
        ++*search->splits;
        int64_t least = INT64_MAX;
        for (size_t j = 0; j < sources.count && least > known; j++) {
            int64_t one = least_for_source(search, whole, whole->terms[i], sources.items[j]);
            least = one < least ? one : least;
        }
        return least > known ? least : known;
    }
    return known;
}

static int64_t least_of_step(const Search *search, const Step *step)
{
    const Relations *relations = &search->relations;
    int64_t least = least_by_ranges(relations->question, relations->context, &step->form);
    if (step->form.count > 1)
        least = least_by_cases(search, &step->form, least);
    return least == INT64_MIN ? least : least / step->scale + (least % step->scale > 0);
}

/* INT64_MIN if no bound is known. */
static int64_t least_value(Search *search, const Linear *whole)
{
    int64_t best = INT64_MIN;
    search->steps[0] = (Step){*whole, 1};
    search->step_count = 1;
    for (const Step *step = search->steps; step < search->steps + search->step_count; step++) {
        int64_t least = least_of_step(search, step);
        best = least > best ? least : best;
        for (size_t i = step->form.count; i-- > 0 && search->step_count < STEP_LIMIT;) {
            meet_atom(search, step->form.terms[i].atom);
            for (size_t j = 0; j < search->relations.count; j++)
                eliminate(search, step, step->form.terms[i], &search->relations.items[j]);
        }
    }
    return best;
}

Interval search_range(Question *question, Context context, const Linear *whole)
{
    Search search;
    size_t splits = 0;
    search_open(&search, question, context, &splits);
    question->is_searching = true;
    Interval range = {least_value(&search, whole), INT64_MAX};

    splits = 0;
    Linear negated = linear_constant(TYPE_I64, 0);
    int64_t least = add_form(&negated, whole, -1) ? least_value(&search, &negated) : INT64_MIN;
    question->is_searching = false;
    if (least > INT64_MIN)
        range.high = -least;
    return range;
}
