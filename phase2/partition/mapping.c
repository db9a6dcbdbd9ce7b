/* Chooses the layouts that no directive gives.
 *
 * Arrays that are used together gain only if they are divided alike. So the search starts once from
 * each way to deal all of them out, and from there changes one family at a time while that gains.
 */
#include <stdlib.h>

#include "phase2/partition/directives.h"
#include "phase2/partition/nests.h"

enum {
    SEARCHED_LIMIT = 24, /* families; the smaller ones stay whole */
    ROUND_LIMIT = 3,
    ALIGNED_MARGIN = 4, /* bounds that differ by no more are taken for one grid and its edges */
};

/* Storing all arrays whole counts as this much more time, once they are well above SMALL_BYTES. */
#define STORAGE_WEIGHT 0.5
#define LEAST_GAIN 1.0005

static const Deal CHOICES[][RANK_LIMIT] = {
    {{DEAL_NOT, 0}, {DEAL_NOT, 0}},        {{DEAL_BLOCKS, 0}, {DEAL_NOT, 0}},
    {{DEAL_CYCLICALLY, 1}, {DEAL_NOT, 0}}, {{DEAL_NOT, 0}, {DEAL_BLOCKS, 0}},
    {{DEAL_NOT, 0}, {DEAL_CYCLICALLY, 1}},
};

typedef struct {
    Patterns *patterns;
    Family *open[SEARCHED_LIMIT];
    size_t count;
} Search;

typedef struct {
    size_t choices[SEARCHED_LIMIT];
    bool is_frugal;
    double score;
} Mapping;

static Interval bounds_of(const Family *family, size_t dimension)
{
    const Shape *shape = dimension_of(family->shape, dimension);
    return (Interval){shape->low, shape->high};
}

static Interval find_span(const Families *families, Interval bounds)
{
    Interval span = bounds;
    for (size_t i = 0; i < families->candidate_count; i++) {
        for (size_t j = 0; j < families->all.items[i]->depth; j++) {
            Interval other = bounds_of(families->all.items[i], j);
            if (llabs(other.low - bounds.low) <= ALIGNED_MARGIN &&
                llabs(other.high - bounds.high) <= ALIGNED_MARGIN)
                span = interval_join(span, other);
        }
    }
    return span;
}

static double stored_share(const Families *families, double buffer_bytes, unsigned cells)
{
    double stored = buffer_bytes, whole = SMALL_BYTES;
    for (size_t i = 0; i < families->candidate_count; i++) {
        const Family *family = families->all.items[i];
        stored += family->layout.rank > 0 ? family->bytes / cells : family->bytes;
        whole += family->bytes;
    }
    return stored / whole;
}

/* A family with one dimension takes a way to deal out columns for its elements. */
static void adopt(const Search *search, const Mapping *mapping)
{
    unsigned cells = search->patterns->context->machine->cells;
    for (size_t i = 0; i < search->count; i++) {
        Family *family = search->open[i];
        const Deal *deals = CHOICES[mapping->choices[i]];
        const Deal turned[RANK_LIMIT] = {deals[1], deals[0]};
        bool turns = family->depth == 1 && deals[1].kind != DEAL_NOT;
        family->layout = make_layout(cells, turns ? turned : deals, family->spans);
    }
    follow_alignments(search->patterns);
    search->patterns->is_frugal = mapping->is_frugal;
}

/* Returns the bytes of its buffers. */
static double score(const Search *search, Mapping *mapping)
{
    const Patterns *patterns = search->patterns;
    adopt(search, mapping);
    Estimate estimate = estimate_program(patterns);
    double share =
        stored_share(&patterns->families, estimate.buffer_bytes, patterns->context->machine->cells);
    mapping->score = estimate.time * (1 + STORAGE_WEIGHT * share);
    return estimate.buffer_bytes;
}

/* A large buffer takes its room all the time, however little of the time it saves. */
static void judge(const Search *search, Mapping *mapping)
{
    mapping->is_frugal = false;
    if (score(search, mapping) <= SMALL_BYTES)
        return;
    Mapping frugal = *mapping;
    frugal.is_frugal = true;
    score(search, &frugal);
    if (frugal.score < mapping->score)
        *mapping = frugal;
}

static bool improve(const Search *search, Mapping *best)
{
    bool improved = false;
    for (size_t i = 0; i < search->count; i++) {
        for (size_t choice = 0; choice < COUNT_OF(CHOICES); choice++) {
            if (choice == best->choices[i] ||
                (search->open[i]->depth == 1 && CHOICES[choice][1].kind != DEAL_NOT))
                continue;
            Mapping tried = *best;
            tried.choices[i] = choice;
            judge(search, &tried);
            if (tried.score * LEAST_GAIN < best->score) {
                *best = tried;
                improved = true;
            }
        }
    }
    return improved;
}

static Mapping search_from(const Search *search, size_t choice)
{
    Mapping mapping = {0};
    for (size_t i = 0; i < search->count; i++)
        mapping.choices[i] = choice;
    judge(search, &mapping);
    for (size_t round = 0; round < ROUND_LIMIT && improve(search, &mapping); round++)
        continue;
    return mapping;
}

/* Among the families that are still whole. */
static void search_layouts(Patterns *patterns)
{
    const Families *families = &patterns->families;
    Search search = {.patterns = patterns};
    for (size_t i = 0; i < families->candidate_count && search.count < SEARCHED_LIMIT; i++) {
        Family *family = families->all.items[i];
        if (!is_decided(family) && family->layout.rank == 0 &&
            (family->bytes >= LEAST_BYTES || patterns->ignores_cost))
            search.open[search.count++] = family;
    }
    Mapping best = search_from(&search, 0);
    for (size_t choice = 1; choice < COUNT_OF(CHOICES) && search.count > 0; choice++) {
        Mapping found = search_from(&search, choice);
        if (found.score * LEAST_GAIN < best.score)
            best = found;
    }
    adopt(&search, &best);
}

/* To ignore cost is to divide more, not to divide worse: what pays anyway keeps its layout. */
void choose_mapping(Patterns *patterns)
{
    const Families *families = &patterns->families;
    for (size_t i = 0; i < families->candidate_count; i++) {
        Family *family = families->all.items[i];
        for (size_t j = 0; j < family->depth; j++)
            family->spans[j] = find_span(families, bounds_of(family, j));
    }
    follow_directives(patterns);
    search_layouts(patterns);
    patterns->ignores_cost = patterns->context->ignore_cost;
    if (patterns->ignores_cost)
        search_layouts(patterns);
}
