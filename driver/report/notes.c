/* The findings that no pass remarks on: what slows vector code down or changes its rounding, read
 * off the final IR, and what a profile shows. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "analyses/bundles.h"
#include "analyses/lanes.h"
#include "analyses/wording.h"
#include "driver/report/report.h"
#include "driver/report/words.h"
#include "ir/loop.h"

#define SHORT_SHARE 0.8  /* of a register */
#define LONG_ENOUGH 64.0 /* lanes, however many a register has */
#define SCALAR_SHARE 0.25

typedef struct {
    Arena *arena;
    const Machine *machine;
    bool fast_reals;
    Verdict *verdict;
} Noter;

static void note(const Noter *noter, Message message, const char *format, ...) PRINTF_LIKE(3, 4);

/* The first case of each kind speaks for the others. */
static void note(const Noter *noter, Message message, const char *format, ...)
{
    if (verdict_finding(noter->verdict, message))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(noter->arena, format, arguments);
    va_end(arguments);
    verdict_add_finding(noter->arena, noter->verdict, (Finding){message, .text = text});
}

static bool moves_whole_registers(const Noter *noter, const Lanes *lanes, const Op *access)
{
    Bundle bundle = find_bundle(lanes, noter->machine, access);
    return bundle.pitch && !bundle.is_spread;
}

/* A machine with pipes has instructions for strides and lists. */
static void note_access(const Noter *noter, const Lanes *lanes, const Op *access)
{
    AccessKind kind = access_kind(lanes, access);
    if (noter->machine->fixed_lanes || (kind != ACCESS_STRIDED && kind != ACCESS_LIST) ||
        moves_whole_registers(noter, lanes, access))
        return;
    const char *place = arena_format(noter->arena, "%s (%s) is %s one lane at a time",
                                     value_in_words(noter->arena, op_operand(access, 0)),
                                     op_line_in_words(noter->arena, access),
                                     access->opcode == OP_LOAD ? "read" : "written");
    LaneForm form = lane_form(lanes, op_operand(access, 0));
    if (kind == ACCESS_LIST)
        note(noter, MESSAGE_LIST_ACCESS, "%s, through a computed subscript or a pointer", place);
    else if (form.kind == LANES_LINEAR)
        note(noter, MESSAGE_STRIDE, "%s, %lld bytes apart", place, llabs(form.stride));
    else
        note(noter, MESSAGE_STRIDE, "%s, by a stride that is known only at run time", place);
}

static void note_library_call(const Noter *noter, const Op *op)
{
    const char *name = opcode_table[op->opcode].name;
    if (noter->machine->fast_library <= 0)
        return;
    if (noter->fast_reals)
        note(noter, MESSAGE_ROUNDING, "%s (%s) is a vector routine, which is less exact", name,
             op_line_in_words(noter->arena, op));
    else if (!has_exact_vector_form(noter->machine, op))
        note(noter, MESSAGE_LIBRARY, "%s (%s) is called for each lane in turn", name,
             op_line_in_words(noter->arena, op));
}

static void note_op(const Noter *noter, const Lanes *lanes, const Op *op)
{
    if (op_is_access(op))
        note_access(noter, lanes, op);
    else if (op_has(op, TRAIT_LIBRARY))
        note_library_call(noter, op);
    else if (op_has(op, TRAIT_CHECK))
        note(noter, MESSAGE_CHECKS, "each strip makes a run-time check (%s)",
             op_line_in_words(noter->arena, op));
    else if (op->flags & REDUCE_UNORDERED)
        note(noter, MESSAGE_ROUNDING, "the terms of '%s' are combined in another order",
             value_in_words(noter->arena, op_operand(op, 0)));
}

static void note_region(const Noter *noter, const Op *vector)
{
    const Lanes *lanes = lanes_analyze(noter->arena, vector, noter->machine->layout);
    FOR_EACH_NESTED_OP(op, loop_body(vector))
        if (region_vector(op->parent) && op_is_varying(op))
            note_op(noter, lanes, op);
}

static void note_counts(const Noter *noter)
{
    const Verdict *verdict = noter->verdict;
    const Tally *tally = verdict->tally;
    if ((double)tally->vector_iterations < SCALAR_SHARE * (double)tally->iterations)
        note(noter, MESSAGE_SCALAR_RUNS,
             "only %" PRIu64 " of its %" PRIu64 " iterations ran in lanes",
             tally->vector_iterations, tally->iterations);
    else if (tally->strips > 0 &&
             mean_vector_length(tally) < fmin(SHORT_SHARE * verdict->lanes, LONG_ENOUGH))
        note(noter, MESSAGE_SHORT_RUNS, "its strips fill %.1f of %u lanes on average",
             mean_vector_length(tally), verdict->lanes);
}

void add_notes(const Report *report, Verdict *verdict)
{
    const Job *job = report->job;
    Noter noter = {report->arena, &job->cpu.machine, job->options.floating_point == FP_FAST,
                   verdict};
    for (size_t i = 0; i < verdict->regions.count; i++)
        note_region(&noter, verdict->regions.items[i]);
    if (verdict->regions.count > 0 && report->profile && report->profile->is_of_this_code)
        note_counts(&noter);
}
