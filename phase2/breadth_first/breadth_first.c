/* Breadth first: the environments at one depth of a call tree become the iterations of loops.
 *
 *     f(x) {                       level(block) {
 *         head                         for each x { head; if p: append g(x) to children }
 *         if p: a = f(g(x))     =>     for each x {       if q: append h(x) to children }
 *         if q: b = f(h(x))            for each chunk of children { level(chunk) }
 *         yield tail(a, b) }           for each x { fetch a and b; result = tail(a, b) } }
 *
 * Legal when no call needs what another one gives or writes, so that environments of one depth are
 * independent, and there is no input, output or allocation. Each tail combines its results as the
 * source does, so reals keep every bit. docs/recursion.md has the whole method.
 */
#include "phase2/breadth_first/breadth_first.h"

#include <inttypes.h>

#include "analyses/print/recursions.h"
#include "analyses/recursion/calls.h"
#include "ir/annotation.h"
#include "ir/loop.h"
#include "phase2/breadth_first/level.h"
#include "phase2/breadth_first/linear.h"
#include "phase2/breadth_first/steps.h"
#include "phase2/cost.h"
#include "phase2/messages.h"

enum { PARAMETER_BLOCK, PARAMETER_BYTES, PARAMETER_SIZE, PARAMETER_PROBE };

enum { CALL_LIMIT = 32 };

/* A remark needs an op that lists the source's recursions. */
static Op *stand_in(const Recursion *recursion, Module *module)
{
    Op *op = op_create(module, OP_WHILE, recursion->members.items[0]->location);
    op->origins = recursion_origins(recursion, module);
    return op;
}

static const char *method_in_words(const Blocks *blocks, bool has_steps)
{
    static const char *const footprints[] = {[FOOTPRINT_NONE] = "",
                                             [FOOTPRINT_NODE] = ", each with its own node",
                                             [FOOTPRINT_SUBTREE] = ", each with its own subtree",
                                             [FOOTPRINT_SEGMENT] = ", each with its own segment"};
    return arena_format(blocks->normal->arena,
                        "calls of one depth run together, in blocks of up to %" PRId64 "%s%s%s%s",
                        blocks->length, footprints[blocks->normal->recursion->footprint.kind],
                        has_steps ? "; each iteration of its loop has a lane" : "",
                        blocks->flat->inner ? "; callers run the base cases" : "",
                        blocks->flat->phases.has_tail ? "" : "; there is no way up");
}

static void note_run_time_test(const Blocks *blocks)
{
    if (!footprint_needs_test(&blocks->normal->recursion->footprint))
        return;
    OpList stages = find_stages(blocks);
    for (size_t i = 0; i < stages.count; i++)
        stages.items[i]->flags |= LOOP_TESTED;
}

static Message message_for_blocks(const Recursion *recursion, const FlatForm *flat)
{
    if (recursion->conflict)
        return MESSAGE_CALLS_MEET;
    return flat->phases.obstacle ? MESSAGE_CALL_WAITS : MESSAGE_RECURSION_FORM;
}

static bool turn_into_blocks(const NormalForm *form, const Op *subject)
{
    PassContext *context = form->context;
    const Recursion *recursion = form->recursion;
    FlatForm flat = {0};
    const char *obstacle =
        recursion->conflict ? recursion->conflict : flatten_for_blocks(&flat, form);
    if (obstacle && recursion->advice)
        return remark_refused(context, subject, MESSAGE_BACKTRACKING, "%s", recursion->advice);
    if (obstacle)
        return remark_refused(context, subject, message_for_blocks(recursion, &flat), "%s",
                              obstacle);
    if (flat.phases.calls.count > CALL_LIMIT)
        return remark_refused(context, subject, MESSAGE_TOO_LARGE, "it has more than %d calls",
                              CALL_LIMIT);

    FlatForm stepping;
    Steps steps;
    bool has_steps = plan_steps(&steps, &flat) && build_steps(&steps) &&
                     !flatten_for_blocks(&stepping, &steps.form);
    Blocks blocks =
        build_blocks(has_steps ? &stepping : &flat, context->parameters[PARAMETER_BYTES],
                     context->parameters[PARAMETER_BLOCK]);
    int64_t least_calls = 0;
    if (!context->ignore_cost) {
        double after = cost_in_blocks(context, &blocks);
        double before = cost_in_sequence(context, blocks.flat);
        if (!cost_is_clearly_less(after, before))
            return remark_refused(context, subject, MESSAGE_NO_GAIN,
                                  "its calls are independent, but scalar code is about as fast or "
                                  "faster, for too little of their work can run in lanes");
        least_calls = least_repaying_calls(context->machine, &flat,
                                           context->parameters[PARAMETER_PROBE], before);
    }
    note_run_time_test(&blocks);
    const Routine *start = build_start(&blocks);
    connect_entries(&flat, has_steps ? connect_steps(&steps, start) : start, least_calls);
    remark_applied(context, subject, "%s", method_in_words(&blocks, has_steps));
    return true;
}

static bool turn_into_loop(const NormalForm *form, const Op *subject)
{
    const Routine *loop = build_linear_loop(form);
    if (!loop)
        return remark_refused(form->context, subject, MESSAGE_ONE_CALL,
                              "it makes one call at a time, and has too much to do after it to "
                              "become a loop");
    for (size_t i = 0; i < form->entries.count; i++) {
        OpList calls = find_calls_of(form->arena, form->entries.items[i]->body, form->routine);
        op_set_operand(calls.items[0], 0, loop->value);
    }
    remark_applied(form->context, subject, "it makes one call at a time, so it became a loop");
    return true;
}

static bool is_too_large(const PassContext *context, const Recursion *recursion)
{
    size_t size = 0;
    for (size_t i = 0; i < recursion->members.count; i++)
        size += region_size(recursion->members.items[i]->body);
    return size > (size_t)context->parameters[PARAMETER_SIZE];
}

static bool transform(PassContext *context, const Recursion *recursion)
{
    const RoutineList *members = &recursion->members;
    context->routine = members->items[0];
    const Op *subject = stand_in(recursion, context->module);
    if (loop_annotation(subject, ANNOTATION_NO_VECTOR))
        return remark_refused(context, subject, MESSAGE_FORBIDDEN, "a directive says 'no_vector'");
    if (recursion->obstacle)
        return remark_refused(context, subject,
                              recursion->has_ordered_effect ? MESSAGE_ORDERED_CALLS
                                                            : MESSAGE_RECURSION_FORM,
                              "%s", recursion->obstacle);
    if (is_too_large(context, recursion))
        return remark_refused(context, subject, MESSAGE_TOO_LARGE, "its body is too large");
    if (!may_transform(context, subject))
        return false;

    NormalForm form = {.context = context, .arena = context->scratch, .recursion = recursion};
    const char *obstacle = build_normal_form(&form);
    if (obstacle)
        return remark_refused(context, subject, MESSAGE_RECURSION_FORM, "%s", obstacle);
    if (!(is_linear_recursion(form.routine) ? turn_into_loop : turn_into_blocks)(&form, subject))
        return false;
    for (size_t i = 0; i < members->count; i++)
        value_replace_uses(members->items[i]->value, form.entries.items[i]->value);
    return true;
}

/* All groups are studied first, while the facts about the whole program hold. */
static bool run_breadth_first(PassContext *context)
{
    bool changed = module_remove_unused(context->module);
    if (changed)
        analyses_forget(context->analyses);
    RecursionList recursions = find_recursions(context->analyses, context->scratch);
    Analyses *own = context->analyses, baseline = analyses_open(context->module);
    context->analyses = &baseline;
    for (size_t i = 0; i < recursions.count; i++)
        changed |= transform(context, recursions.items[i]);
    context->analyses = own;
    context->routine = NULL;
    analyses_close(&baseline);
    module_remove_unused(context->module);
    return changed;
}

const Pass breadth_first_pass = {
    .name = "breadth-first",
    .summary = "turns a recursion into loops over blocks of its calls",
    .run = run_breadth_first,
    .parameters =
        {[PARAMETER_BLOCK] = {"block", "the most calls that run together", 4096, 1, 65536},
         [PARAMETER_BYTES] = {"bytes", "the most that their parameters take", 16384, 1, 1 << 20},
         [PARAMETER_SIZE] = {"size", "the most ops in a recursion", 600, 0, 10000},
         [PARAMETER_PROBE] = {"probe", "the cycles of scalar work below which a tree stays scalar",
                              8000, 0, 1 << 30}},
};

static void print_normal_form(Text *text, PassContext *context, const Recursion *recursion)
{
    print_recursion_heading(text, recursion);
    NormalForm form = {.context = context, .arena = context->scratch, .recursion = recursion};
    const char *obstacle = recursion->obstacle ? recursion->obstacle : build_normal_form(&form);
    FlatForm flat = {0}, for_blocks;
    if (!obstacle) {
        flatten_as_written(&flat, &form);
        obstacle = flatten_for_blocks(&for_blocks, &form);
    }
    if (flat.phases.flat)
        print_phases(text, &flat.phases, form.folds, form.result_names.items);
    print_independence(text, recursion, obstacle);
}

void print_normal_forms(Text *text, Analyses *analyses)
{
    Module *module = analyses->module;
    Analyses baseline = analyses_open(module);
    PassContext context = {.module = module, .analyses = &baseline, .scratch = arena_create()};
    RecursionList recursions = find_recursions(analyses, context.scratch);
    for (size_t i = 0; i < recursions.count; i++)
        print_normal_form(text, &context, recursions.items[i]);
    if (recursions.count == 0)
        text_add(text, "no routine is recursive\n");
    arena_destroy(context.scratch);
    analyses_close(&baseline);
    module_remove_unused(module);
    analyses_forget(analyses);
}
