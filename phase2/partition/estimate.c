/* How long the slowest cell takes, under the layouts that the families have at the moment. Each
 * loop either becomes a nest or leaves the choice to the loops inside it, whichever is faster. */
#include <math.h>

#include "analyses/calls.h"
#include "ir/loop.h"
#include "phase2/partition/nests.h"

/* With --ignore-cost, messages count for so little, times the square of the number of cells: that
 * is how many a gather has. */
#define IGNORED_SHARE 6e-5
#define OWNER_TEST_CYCLES 3.0
#define PIECE_CYCLES 12.0 /* to pack and unpack one run of consecutive elements */
#define UNKNOWN_LENGTH 200.0
#define BLOCK_UNEVENNESS 1.1 /* the work of an iteration tends to drift along the loop */

double message_time(const Patterns *patterns, double count, double bytes)
{
    const Machine *machine = patterns->context->machine;
    double time = count * machine->message_latency + bytes * machine->message_byte;
    double share = fmin(IGNORED_SHARE * machine->cells * machine->cells, 1);
    return patterns->ignores_cost ? share * time : time;
}

/* ---- One nest ---- */

static const Shape *declared_shape(const Section *section)
{
    return section->family ? section->family->shape : section->base->shape;
}

static double declared_length(const Section *section, size_t dimension)
{
    const Shape *shape = dimension_of(declared_shape(section), dimension);
    return shape->open ? UNKNOWN_LENGTH : (double)(shape->high - shape->low + 1);
}

static double element_bytes(const Patterns *patterns, const Section *section)
{
    const Shape *shape = declared_shape(section);
    for (size_t i = 0; i < section->rank; i++)
        shape = shape->element;
    return (double)shape->size[patterns->context->machine->layout];
}

static double likely_length(const Patterns *patterns, const Nest *nest, const Section *section,
                            size_t dimension)
{
    double length = 1;
    for (size_t i = 0; i < section->touches.count; i++) {
        const Value *subscript = touch_subscript(section->touches.items[i], dimension);
        int64_t offset;
        const Op *loop = walking_loop(subscript, &offset);
        const Pattern *walk = loop ? map_get(&patterns->of_loop, loop) : NULL;
        if (!stays_fixed(subscript, nest->pattern->loop))
            length = fmax(length, walk ? walk->trips : INFINITY);
    }
    return fmin(length, declared_length(section, dimension));
}

/* As many as would take the same time to send. */
static double packing_bytes(const Patterns *patterns, double pieces)
{
    return pieces * PIECE_CYCLES / patterns->context->machine->message_byte;
}

/* For all that passes through one cell. A halo has only its width in the dealt dimension. */
static double section_time(const Patterns *patterns, const Nest *nest, const Section *section)
{
    double elements = 1, pieces = 1;
    for (size_t i = 0; i < section->rank; i++) {
        const Axis *axis = layout_axis(&section->layout, i);
        ptrdiff_t which = axis ? axis - section->layout.axes : 0;
        int64_t width = axis ? section->halo.below[which] + section->halo.above[which] : 0;
        pieces = elements;
        elements *= width > 0 ? (double)width : likely_length(patterns, nest, section, i);
        pieces = axis && axis->is_cyclic ? elements : pieces;
    }
    return message_time(
        patterns, 0, elements * element_bytes(patterns, section) + packing_bytes(patterns, pieces));
}

static double sections_time(const Patterns *patterns, const Nest *nest, const Sections *sections,
                            double messages)
{
    double time = sections->count > 0 ? message_time(patterns, messages, 0) : 0;
    for (size_t i = 0; i < sections->count; i++)
        time += section_time(patterns, nest, sections->items[i]);
    return time;
}

static double copies_time(const Patterns *patterns, Nest *nest)
{
    double cells = patterns->context->machine->cells, messages = 0;
    for (size_t i = 0; i < nest->copies.count; i++) {
        const Section *copy = nest->copies.items[i];
        double bytes = element_bytes(patterns, copy);
        for (size_t j = 0; j < copy->rank; j++)
            bytes *= copy->is_flat[j] ? 1 : declared_length(copy, j);
        nest->buffer_bytes += bytes;
        messages = has_one_owner(copy) ? messages + 1 : cells - 1;
    }
    double time = sections_time(patterns, nest, &nest->copies, messages);
    if (!nest->panel)
        return time;
    DataLayout layout = patterns->context->machine->layout;
    nest->buffer_bytes += (double)nest->panel->family->shape->size[layout] / cells;
    return time + message_time(patterns, cells, 0) + section_time(patterns, nest, nest->panel);
}

static double trips_of(const Patterns *patterns, const Tie *tie)
{
    const Pattern *pattern = map_get(&patterns->of_loop, tie->loop);
    return fmax(pattern->trips, 1);
}

static double busiest_share(const Patterns *patterns, const Nest *nest, const Tie *tie)
{
    const Pattern *pattern = map_get(&patterns->of_loop, tie->loop);
    double even = 1 / (double)tie->axis.cells;
    double share = fmin(1, fmax(even, (double)tie->axis.block / trips_of(patterns, tie)));
    bool grows = pattern->sets_blocks && nest->rank == 1 && !tie->axis.is_cyclic;
    return grows ? fmin(share, BLOCK_UNEVENNESS * even) : share;
}

static double tallies_time(const Patterns *patterns, const Nest *nest)
{
    const Machine *machine = patterns->context->machine;
    double bytes = 0;
    for (size_t i = 0; i < nest->tallies.count; i++)
        bytes += (double)nest->tallies.items[i]->shape->size[machine->layout];
    return bytes > 0 ? machine->cells * message_time(patterns, 1, bytes) : 0;
}

static double divided_time(const Patterns *patterns, const Nest *nest, double work)
{
    const Pattern *pattern = nest->pattern;
    double others = patterns->context->machine->cells - 1;
    for (const Tie *tie = nest->ties; tie < nest->ties + nest->rank; tie++)
        work *= busiest_share(patterns, nest, tie);
    work += nest->inner ? pattern->trips * PIECE_CYCLES : 0;

    double sums = (double)pattern->independence->deferred_count;
    double term_bytes =
        sizeof(double) + (nest->ties[0].axis.is_cyclic ? packing_bytes(patterns, 1) : 0);
    if (sums > 0)
        work += message_time(patterns, others, sums * pattern->trips * term_bytes) +
                sums * pattern->trips * patterns->context->machine->real_add_latency;
    if ((double)loop_carried_count(pattern->loop) > sums)
        work += message_time(patterns, 1 + others / 2, 0);
    return work + tallies_time(patterns, nest) +
           sections_time(patterns, nest, &nest->halos, 2 * (double)nest->rank) +
           sections_time(patterns, nest, &nest->results, others) +
           sections_time(patterns, nest, &nest->finals, 1);
}

static double relayed_time(const Patterns *patterns, const Nest *nest, double work)
{
    double turns = 1;
    for (const Tie *tie = nest->ties; tie < nest->ties + nest->rank; tie++)
        turns *= tie->loop ? ceil(trips_of(patterns, tie) / (double)tie->axis.block) : 1;
    bool hands_on = loop_carried_count(nest->pattern->loop) > 0 || nest->results.count > 0;
    double turn = OWNER_TEST_CYCLES + message_time(patterns, hands_on, 0) +
                  sections_time(patterns, nest, &nest->halos, 2 * (double)nest->rank) +
                  sections_time(patterns, nest, &nest->results, 0);
    return work + turns * turn;
}

static double owner_tests(const Body *body)
{
    double count = 0;
    for (const Part *part = body->parts.items; part < body->parts.items + body->parts.count;
         part++) {
        if (part->loop)
            count += part->frequency * part->loop->trips * owner_tests(&part->loop->body);
        else if (part->touch && part->touch->writes && part->touch->family->layout.rank > 0)
            count += part->frequency;
    }
    return count;
}

void price_nest(const Patterns *patterns, Nest *nest)
{
    const Pattern *pattern = nest->pattern;
    double work = pattern->trips * pattern->body.work;
    if (nest->kind == NEST_DIVIDED)
        work = divided_time(patterns, nest, work);
    else if (nest->kind == NEST_RELAYED)
        work = relayed_time(patterns, nest, work);
    else
        work += pattern->trips * owner_tests(&pattern->body) * OWNER_TEST_CYCLES;
    nest->time = work + (nest->pivot ? 2 : 1) * copies_time(patterns, nest);
}

/* ---- The program ---- */

typedef struct {
    const Patterns *patterns;
    Arena *arena;
    Map times; /* of routines */
    Nests nests;
} Estimator;

static double body_time(Estimator *estimator, const Body *body);

static double touch_time(const Estimator *estimator, const Touch *touch)
{
    const PassContext *context = estimator->patterns->context;
    if (touch->family->layout.rank == 0)
        return 0;
    double bytes =
        (double)op_operand(touch->op, touch->operand)->shape->size[context->machine->layout];
    return OWNER_TEST_CYCLES + (touch->writes ? 0 : message_time(estimator->patterns, 1, bytes));
}

static double loop_time(Estimator *estimator, Pattern *pattern)
{
    size_t outer_count = estimator->nests.count;
    double inside = pattern->trips * body_time(estimator, &pattern->body);
    Nest *nest = plan_nest(estimator->patterns, estimator->arena, pattern);
    if (!nest || nest->time >= inside)
        return inside;
    estimator->nests.count = outer_count;
    LIST_PUSH(estimator->arena, &estimator->nests, nest);
    return nest->time;
}

static double body_time(Estimator *estimator, const Body *body)
{
    double time = body->own_work;
    for (const Part *part = body->parts.items; part < body->parts.items + body->parts.count;
         part++) {
        const double *known = part->callee ? map_get(&estimator->times, part->callee) : NULL;
        if (part->loop)
            time += part->frequency * loop_time(estimator, part->loop);
        else if (part->touch)
            time += part->frequency * touch_time(estimator, part->touch);
        else if (known)
            time += part->frequency * *known;
    }
    return fmin(time, GREATEST_ESTIMATE);
}

static void estimate_routine(Estimator *estimator, const Routine *routine)
{
    const Body *body = map_get(&estimator->patterns->bodies, routine);
    double *time = NEW(estimator->arena, double);
    bool is_confined = map_get(&estimator->patterns->families.is_confined, routine);
    *time = is_confined ? body->work : body_time(estimator, body);
    map_put(estimator->arena, &estimator->times, routine, time);
}

static void estimate_routines(Estimator *estimator)
{
    const CallGraph *graph = call_graph(estimator->patterns->context->analyses);
    for (size_t i = 0; i < graph->groups.count; i++)
        for (size_t j = 0; j < graph->groups.items[i]->routines.count; j++)
            estimate_routine(estimator, graph->groups.items[i]->routines.items[j]);
}

/* Nests with buffers of one shape share them, so the largest need is near the truth. */
Estimate estimate_program(const Patterns *patterns)
{
    Estimator estimator = {.patterns = patterns, .arena = arena_create()};
    estimate_routines(&estimator);
    const double *time = map_get(&estimator.times, patterns->context->module->main);
    Estimate estimate = {.time = *time};
    for (size_t i = 0; i < estimator.nests.count; i++)
        estimate.buffer_bytes = fmax(estimate.buffer_bytes, estimator.nests.items[i]->buffer_bytes);
    arena_destroy(estimator.arena);
    return estimate;
}

static bool lies_in_confined_routine(const Patterns *patterns, const Nest *nest)
{
    return map_get(&patterns->families.is_confined, op_routine(nest->pattern->loop)) != NULL;
}

/* Callers come first: a routine that one cell calls by itself can have no nest of its own. It
 * touches no divided array, so it needs none. */
Nests choose_nests(Patterns *patterns)
{
    const PassContext *context = patterns->context;
    Estimator estimator = {.patterns = patterns, .arena = context->scratch};
    estimate_routines(&estimator);
    const Nests *all = &estimator.nests;
    for (size_t i = all->count; i-- > 0;)
        if (all->items[i]->kind != NEST_EVERYWHERE &&
            !lies_in_confined_routine(patterns, all->items[i]))
            confine_callees(context, &patterns->families, all->items[i]->pattern->loop);
    Nests chosen = {0};
    for (size_t i = 0; i < all->count; i++)
        if (!lies_in_confined_routine(patterns, all->items[i]))
            LIST_PUSH(context->scratch, &chosen, all->items[i]);
    return chosen;
}
