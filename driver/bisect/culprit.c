#include "driver/bisect/culprit.h"

#include <inttypes.h>

#include "driver/diff.h"
#include "driver/output.h"
#include "ir/text/print.h"

enum { CONTEXT_LINES = 4, MOST_SOURCE_LINES = 12 };

/* A build that stops after so many turns, and what it knows of the first that it refused. */
typedef struct {
    size_t allowed, asked;
    size_t position; /* of the step that is running */

    const Pass *pass;
    size_t step;
    const char *routine;
    Location location;
    Origins loops;

    Module *module;
} Build;

/* The subject is a loop, a `block` around some, or an op inside one. */
static Origins loops_of(const Op *subject)
{
    if (subject->opcode == OP_BLOCK && subject->regions.count > 0)
        FOR_EACH_NESTED_OP(op, op_region(subject, 0))
            if (op->origins.count > 0)
                return op->origins;
    while (subject->origins.count == 0 && op_owner(subject))
        subject = op_owner(subject);
    return subject->origins;
}

static bool allows(void *data, const Turn *turn)
{
    Build *build = data;
    size_t earlier_turns = build->asked++;
    if (earlier_turns != build->allowed)
        return earlier_turns < build->allowed;
    build->pass = turn->pass;
    build->step = build->position;
    build->routine = turn->routine ? turn->routine->value->name : NULL;
    if (turn->subject) {
        build->location = turn->subject->location;
        build->loops = loops_of(turn->subject);
    }
    return false;
}

static void note_step(void *data, const Module *module, const StepRecord *step)
{
    (void)module;
    ((Build *)data)->position = step->position;
}

static Status make_build(Job *job, Build *build)
{
    job->gate = &(Gate){allows, build};
    job->observer = &(PipelineObserver){note_step, .data = build};
    Status status = job_compile(job);
    job->gate = NULL;
    job->observer = NULL;
    build->module = job->module;
    return status;
}

static void add_source_lines(Text *text, const Job *job, Location location, uint32_t last)
{
    const Source *source =
        location.file ? diagnostics_find_source(&job->diagnostics, location.file) : NULL;
    for (uint32_t number = location.line; source && number <= last; number++) {
        size_t length;
        const char *line = source_line(source, number, &length);
        if (!line || number - location.line == MOST_SOURCE_LINES)
            break;
        text_format(text, "%5" PRIu32 " | %.*s\n", number, (int)length, line);
    }
}

/* The directives of plug-ins take a step that the list does not show. */
static void add_pass(Text *text, const Job *job, const Build *before)
{
    const Pass *pass = before->pass;
    size_t hidden = job->pipeline.items[0].pass == &directives_pass;
    Pipeline prefix = {job->pipeline.items + hidden, .count = before->step + 1 - hidden};
    text_format(text, "%-10s %s", pass->is_directive ? "directive:" : "pass:", pass->name);
    if (pass->plugin)
        text_format(text, ", of the plug-in %s", pass->plugin);
    if (prefix.count > 0)
        text_format(text, "\nstep:      %zu of %zu, the last of --passes='%s'", prefix.count,
                    job->pipeline.count - hidden, pipeline_text(text->arena, &prefix));
    text_add_char(text, '\n');
}

static void add_place(Text *text, const Job *job, const Build *before)
{
    if (before->routine)
        text_format(text, "routine:   %s\n", before->routine);
    Location location = before->location;
    for (size_t i = 0; i < before->loops.count; i++) {
        const SourceLoop *loop = before->loops.items[i];
        text_format(text, "loop:      %s, the %s at %s:%" PRIu32 "\n", loop->id,
                    source_loop_kind_name(loop->kind), loop->location.file, loop->location.line);
        add_source_lines(text, job, loop->location, loop->end_line);
    }
    if (location.file &&
        (before->loops.count == 0 || before->loops.items[0]->location.line != location.line))
        text_format(text, "at:        %s:%" PRIu32 "\n", location.file, location.line);
    if (before->loops.count == 0)
        add_source_lines(text, job, location, location.line);
}

/* The first remark of an applied transformation that the turn added. */
static void add_remark(Text *text, const Module *before, const Module *after)
{
    size_t seen = 0;
    for (size_t i = 0; i < before->remarks.count; i++)
        seen += before->remarks.items[i].kind == REMARK_APPLIED;
    for (size_t i = 0; i < after->remarks.count; i++) {
        if (after->remarks.items[i].kind == REMARK_APPLIED && seen-- == 0) {
            text_format(text, "remark:    %s\n", after->remarks.items[i].text);
            return;
        }
    }
}

static const char *ir_text(Arena *arena, const Module *module)
{
    Text text = {.arena = arena};
    print_module(&text, module, (PrintOptions){.omit_locations = true, .names_by_id = true});
    return text_string(&text);
}

Status describe_culprit(Text *text, Job *job, size_t turn, const Trial *failure)
{
    job->is_quiet = true;
    job->options.verbose = false;
    Build before = {.allowed = turn - 1}, after = {.allowed = turn};
    Status status = make_build(job, &before);
    if (status != STATUS_SUCCESS)
        return status;
    if (!before.pass)
        return complain(STATUS_FAULT, "the passes do not do the same in every build");

    text_format(text, "One transformation changes the result of %s.\n\n", failure->program->path);
    text_format(text, "result:    %s: %s\n", outcome_name(failure->measurement.outcome),
                failure->measurement.message);
    add_pass(text, job, &before);
    add_place(text, job, &before);
    if (!failure->ir)
        return STATUS_SUCCESS;

    status = make_build(job, &after);
    if (status != STATUS_SUCCESS)
        return status;
    add_remark(text, before.module, after.module);
    text_add(text, "\n--- the IR before\n+++ the IR after\n");
    return add_diff(text, ir_text(job->arena, before.module), ir_text(job->arena, after.module),
                    CONTEXT_LINES);
}
