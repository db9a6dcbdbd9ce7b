#include "driver/explore/methods.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "driver/fingerprint.h"
#include "driver/output.h"

enum { PERMUTED_LIMIT = 8 };

typedef LIST(size_t) Positions;

Pipeline steps_without_pass(Arena *arena, const Pipeline *steps, const Pass *pass)
{
    Pipeline kept = {0};
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].pass != pass)
            LIST_PUSH(arena, &kept, steps->items[i]);
    return kept;
}

static size_t first_position(const Pipeline *steps, const Pass *pass)
{
    size_t position = 0;
    while (position < steps->count && steps->items[position].pass != pass)
        position++;
    return position;
}

PassList passes_in(Arena *arena, const Pipeline *steps)
{
    PassList passes = {0};
    for (size_t i = 0; i < steps->count; i++)
        if (first_position(steps, steps->items[i].pass) == i)
            LIST_PUSH(arena, &passes, steps->items[i].pass);
    return passes;
}

bool may_vary(const Experiment *experiment, const Pass *pass)
{
    const Pipeline *varied = &experiment->varied;
    return varied->count == 0 || first_position(varied, pass) < varied->count;
}

Chance seeded_chance(const Experiment *experiment, Method method)
{
    const char *words =
        arena_format(experiment->arena, "%s %s", experiment->seed, method_name(method));
    uint64_t bits = strtoull(fingerprint(experiment->arena, words, strlen(words)), NULL, 16);
    return (Chance){
        {(unsigned short)bits, (unsigned short)(bits >> 16), (unsigned short)(bits >> 32)}};
}

size_t draw_below(Chance *chance, size_t bound)
{
    return (size_t)(erand48(chance->state) * (double)bound);
}

/* ---- The methods ---- */

static Status parse(const Job *job, const char *origin, const char *text, Pipeline *steps)
{
    const char *problem = pipeline_parse(job->arena, job->plugins.passes, text, steps);
    return problem ? complain(STATUS_USAGE, "%s: %s", origin, problem) : STATUS_SUCCESS;
}

/* A list on each line. '#' starts a comment. */
static Status propose_given(Experiment *experiment, const Job *job, const char *path)
{
    const Source *file = source_read(job->arena, path);
    if (!file || file->too_large || memchr(file->text, '\0', file->length))
        return complain(STATUS_USAGE, "cannot read '%s': %s", path,
                        file ? "it is too large, or is not plain text in UTF-8" : strerror(errno));
    for (uint32_t number = 1; number <= file->line_count; number++) {
        size_t length;
        const char *start = source_line(file, number, &length);
        char *line = arena_copy(job->arena, start, length);
        line[strcspn(line, "#")] = '\0';
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        Pipeline steps;
        Status status = parse(job, arena_format(job->arena, "%s:%u", path, number), line, &steps);
        if (status != STATUS_SUCCESS)
            return status;
        propose(experiment, steps, METHOD_GIVEN);
    }
    return STATUS_SUCCESS;
}

static void leave_out_passes(Experiment *experiment, const Pipeline *base)
{
    PassList passes = passes_in(experiment->arena, base);
    for (size_t i = 0; i < passes.count; i++)
        if (may_vary(experiment, passes.items[i]))
            propose(experiment, steps_without_pass(experiment->arena, base, passes.items[i]),
                    METHOD_LEAVE_ONE_OUT);
}

static void leave_out_steps(Experiment *experiment, const Pipeline *base)
{
    for (size_t left_out = 0; left_out < base->count; left_out++) {
        Pipeline steps = {0};
        for (size_t i = 0; i < base->count; i++)
            if (i != left_out)
                LIST_PUSH(experiment->arena, &steps, base->items[i]);
        if (may_vary(experiment, base->items[left_out].pass))
            propose(experiment, steps, METHOD_LEAVE_ONE_OUT);
    }
}

static void exchange(Pipeline *steps, size_t first, size_t second)
{
    PipelineStep step = steps->items[first];
    steps->items[first] = steps->items[second];
    steps->items[second] = step;
}

static void permute_from(Experiment *experiment, Pipeline *steps, const Positions *places,
                         size_t fixed)
{
    if (fixed == places->count)
        propose(experiment, *steps, METHOD_PERMUTE);
    for (size_t i = fixed; i < places->count; i++) {
        exchange(steps, places->items[fixed], places->items[i]);
        permute_from(experiment, steps, places, fixed + 1);
        exchange(steps, places->items[fixed], places->items[i]);
    }
}

/* A pass that is named twice takes its first two places. */
static Status propose_permutations(Experiment *experiment, const Job *job, const Pipeline *base)
{
    Pipeline named, free_steps = copy_of_steps(job->arena, base),
                    steps = copy_of_steps(job->arena, base);
    Status status = parse(job, "--permute", job->options.explore.permute, &named);
    if (status != STATUS_SUCCESS)
        return status;
    if (named.count > PERMUTED_LIMIT)
        return complain(STATUS_USAGE,
                        "'--permute' takes at most %d passes; sample the orders of more "
                        "with --vary and --random",
                        PERMUTED_LIMIT);
    Positions places = {0};
    for (size_t i = 0; i < named.count; i++) {
        size_t place = first_position(&free_steps, named.items[i].pass);
        if (place == base->count)
            return complain(STATUS_USAGE,
                            "--permute: the pipeline has no place for '%s'; give one that "
                            "has with --passes",
                            named.items[i].pass->name);
        free_steps.items[place].pass = NULL;
        LIST_PUSH(job->arena, &places, place);
    }
    permute_from(experiment, &steps, &places, 0);
    return STATUS_SUCCESS;
}

static void propose_shuffles(Experiment *experiment, const Pipeline *base, size_t wanted)
{
    Positions places = {0};
    for (size_t i = 0; i < base->count; i++)
        if (may_vary(experiment, base->items[i].pass))
            LIST_PUSH(experiment->arena, &places, i);
    Chance chance = seeded_chance(experiment, METHOD_RANDOM);
    Pipeline steps = copy_of_steps(experiment->arena, base);
    for (size_t draws = wanted * DRAWS_FOR_EACH_LIST; wanted > 0 && draws > 0; draws--) {
        for (size_t i = places.count; i > 1; i--)
            exchange(&steps, places.items[i - 1], places.items[draw_below(&chance, i)]);
        wanted -= propose(experiment, steps, METHOD_RANDOM);
    }
}

static void mention_idle_plugins(const Experiment *experiment, const Job *job)
{
    for (const Pass *const *pass = job->plugins.passes; *pass; pass++) {
        bool is_tried =
            !(*pass)->plugin || (job->options.explore.search && may_vary(experiment, *pass));
        for (size_t i = 0; i < experiment->candidates.count && !is_tried; i++) {
            const Pipeline *steps = &experiment->candidates.items[i]->steps;
            is_tried = first_position(steps, *pass) < steps->count;
        }
        if (!is_tried)
            (void)complain(STATUS_SUCCESS, "no list has the pass '%s' of '%s'; name it in --passes",
                           (*pass)->name, (*pass)->plugin);
    }
}

Status propose_lists(Experiment *experiment, const Job *job)
{
    const ExploreOptions *options = &job->options.explore;
    experiment->seed = options->seed ? options->seed : "1";
    Pipeline base;
    Status status = parse(job, "--passes", job->passes, &base);
    if (status == STATUS_SUCCESS && options->vary)
        status = parse(job, "--vary", options->vary, &experiment->varied);
    if (status != STATUS_SUCCESS)
        return status;
    propose(experiment, base, METHOD_PIPELINE);
    propose(experiment, (Pipeline){0}, METHOD_NO_PASSES);

    bool reorders = options->permute || options->random || options->search;
    if (options->lists)
        status = propose_given(experiment, job, options->lists);
    if (options->leave_one_out || reorders || !options->lists)
        leave_out_passes(experiment, &base);
    if (options->leave_one_out || !(reorders || options->lists))
        leave_out_steps(experiment, &base);
    if (status == STATUS_SUCCESS && options->permute)
        status = propose_permutations(experiment, job, &base);
    propose_shuffles(experiment, &base, options->random);
    experiment->promised_count = options->search;
    if (status == STATUS_SUCCESS)
        mention_idle_plugins(experiment, job);
    return status;
}
