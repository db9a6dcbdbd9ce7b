/* Exchanges a loop with the one directly inside it. */
#include "analyses/dependence.h"
#include "phase2/interchange/levels.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/perfect.h"
#include "phase2/rewrite.h"

/* A bound of the inner loop: offset + slope * the outer index. Of two, the low one is first. */
typedef struct {
    Value *offset;
    int64_t slope;
} Edge;

static bool find_edge(Value *bound, Op *outer, Edge *edge)
{
    Linear form = linear_form(bound);
    edge->slope = linear_take(&form, loop_index(outer));
    for (size_t i = 0; i < form.count; i++)
        if (!compute_before(form.terms[i].atom, outer))
            return false;
    Builder builder = builder_before(outer);
    edge->offset = build_linear(&builder, &form);
    return edge->slope >= -1 && edge->slope <= 1;
}

static const char *find_edges(Draft *draft, Op *outer, const Op *inner, Edge edges[2])
{
    if (!find_edge(loop_end(inner, false), outer, &edges[0]) ||
        !find_edge(loop_end(inner, true), outer, &edges[1]))
        return "the inner bounds are not those of a rectangle, a triangle or a band";
    if (!edges[0].slope && !edges[1].slope)
        return NULL;
    bool is_exact = has_unit_step(outer) && has_unit_step(inner) &&
                    draft_require_moderate_bounds(draft, outer) &&
                    draft_require_within(draft, edges[0].offset, outer, MODERATE) &&
                    draft_require_within(draft, edges[1].offset, outer, MODERATE);
    return is_exact ? NULL : "the new bounds might overflow";
}

static const char *find_reversal(const PassContext *context, const Op *outer)
{
    DependenceList dependences =
        carried_dependences(context->analyses, context->scratch, outer, INT64_MAX);
    for (size_t i = 0; i < dependences.count; i++)
        for (size_t j = 0; j < dependences.items[i].vectors.count; j++)
            if (dependences.items[i].vectors.items[j].items[1].low < 0)
                return dependence_in_words(context->scratch, &dependences.items[i]);
    return NULL;
}

/* What was claimed of the inner loop held only within one iteration of the outer one. */
static void exchange_identities(Op *outer, Op *inner)
{
    Op was_outer = *outer;
    outer->flags = inner->flags & ~(unsigned)LOOP_CLAIMS;
    outer->origins = inner->origins;
    outer->location = inner->location;
    outer->attribute = inner->attribute;
    inner->flags = was_outer.flags;
    inner->origins = was_outer.origins;
    inner->location = was_outer.location;
    inner->attribute = was_outer.attribute;

    Value *first = loop_index(outer), *second = loop_index(inner);
    const char *name = first->name;
    first->name = second->name;
    second->name = name;
    Value *spare = value_create(outer->module, VALUE_ARGUMENT, first->type, NULL);
    value_replace_uses(first, spare);
    value_replace_uses(second, first);
    value_replace_uses(spare, second);
}

/* The new outer loop spans all that the old inner one ever reached. Each edge that slopes then
 * limits the new inner loop on one side. */
static void exchange_loops(Op *outer, Op *inner, const Edge edges[2])
{
    Value *ends[] = {loop_end(outer, false), loop_end(outer, true)}, *limits[] = {ends[0], ends[1]};
    exchange_identities(outer, inner);
    Builder before = builder_before(outer), between = builder_before(inner);
    for (size_t side = 0; side < 2; side++) {
        Edge edge = edges[side];
        bool rises = edge.slope > 0, is_high = side == 1, limits_high = rises != is_high;
        if (!edge.slope) {
            loop_set_end(outer, is_high, edge.offset);
            continue;
        }
        loop_set_end(
            outer, is_high,
            build_binary(&before, rises ? OP_ADD : OP_SUB, edge.offset, ends[!limits_high]));
        Value *meeting = rises ? build_binary(&between, OP_SUB, loop_index(outer), edge.offset)
                               : build_binary(&between, OP_SUB, edge.offset, loop_index(outer));
        limits[limits_high] =
            build_binary(&between, limits_high ? OP_MIN : OP_MAX, limits[limits_high], meeting);
    }
    loop_set_end(inner, false, limits[0]);
    loop_set_end(inner, true, limits[1]);

    /* The old inner bounds are unused, and now name an index that they cannot see. */
    erase_unused_in(outer);
}

const char *interchange_pair(Draft *draft, Op *outer, Op *inner)
{
    Edge edges[2];
    const char *obstacle = make_perfect(draft->context, outer, inner);
    obstacle = obstacle ? obstacle : find_edges(draft, outer, inner, edges);
    obstacle = obstacle ? obstacle : find_reversal(draft->context, outer);
    if (obstacle)
        return obstacle;

    /* An empty outer loop must not turn into very many empty inner ones. */
    draft->needs_running |=
        outer == draft->copy && trip_count_range(draft->context->analyses, inner).high > MODERATE;
    exchange_loops(outer, inner, edges);
    return NULL;
}
