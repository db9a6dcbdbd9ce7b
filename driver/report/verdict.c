#include "driver/report/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "driver/report/catalog.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/vectorize/vectorize.h"

#define RECURSION_PASS "breadth-first"

/* What some code holds or calls. */
typedef struct {
    bool lanes, threads, loops;
} Contents;

typedef struct {
    bool in_fallback, in_fork;
} Setting;

typedef struct {
    Arena *arena;
    bool vectorizer_ran;
    Map verdict_of_loop;
    Map contents_of_routine; /* of those that the main one reaches */
    Map refusal_of_loop, thread_refusal_of_loop;
} Inquiry;

/* ---- Findings ---- */

const Finding *verdict_finding(const Verdict *verdict, Message message)
{
    for (size_t i = 0; i < verdict->findings.count; i++)
        if (verdict->findings.items[i].message == message)
            return &verdict->findings.items[i];
    return NULL;
}

/* `first` is the vectorizer's, which says more. A dependence, a real sum or an effect that is in
 * its way is in the way of threads too, whichever one `parallelize` came upon. */
static bool says_the_same(const Finding *first, const Finding *second)
{
    bool blocks_both = first->message == MESSAGE_PROVED_DEPENDENCE ||
                       first->message == MESSAGE_ASSUMED_DEPENDENCE ||
                       first->message == MESSAGE_STRICT_REALS ||
                       first->message == MESSAGE_INPUT_OUTPUT || first->message == MESSAGE_HEAP ||
                       first->message == MESSAGE_GOTO;
    return first->message == second->message && !first->against == !second->against &&
           ((blocks_both && first->against) || strstr(first->text, second->text));
}

void verdict_add_finding(Arena *arena, Verdict *verdict, Finding finding)
{
    const MessageInfo *info = message_info(finding.message);
    finding.is_quiet |= info->is_quiet;
    finding.remedy = info->remedy;
    for (size_t i = 0; i < verdict->findings.count; i++) {
        Finding *other = &verdict->findings.items[i];
        if (says_the_same(other, &finding)) {
            other->against |= finding.against;
            other->is_quiet &= finding.is_quiet;
            return;
        }
    }
    LIST_PUSH(arena, &verdict->findings, finding);
}

bool verdict_has_pass(const Verdict *verdict, const char *pass)
{
    for (size_t i = 0; i < verdict->passes.count; i++)
        if (strcmp(verdict->passes.items[i], pass) == 0)
            return true;
    return false;
}

size_t verdict_depth(const Verdict *verdict)
{
    size_t depth = 0;
    for (const Verdict *outer = verdict->outer; outer; outer = outer->outer)
        depth++;
    return depth;
}

/* ---- The final code ---- */

/* The loop over the chunks of a block only hands them on. */
static bool only_dispatches(const Verdict *verdict, const Op *loop)
{
    return verdict->loop->kind == SOURCE_RECURSION && loop->opcode == OP_FOR &&
           !(loop->flags & LOOP_APPENDS) && loop_holds(loop, OP_CALL);
}

/* The source loop that a profile charges the op to. */
static const SourceLoop *leader_of(const Op *loop)
{
    const Op *vector = region_vector(loop->parent);
    return (vector && vector->origins.count > 0 ? vector : loop)->origins.items[0];
}

static void note_leader(Verdict *verdict, const Op *loop)
{
    const SourceLoop *leader = leader_of(loop);
    if (leader == verdict->loop)
        verdict->leader = NULL;
    else if (verdict->vector_copies + verdict->scalar_copies == 0)
        verdict->leader = leader;
}

static void count_copy(Verdict *verdict, const Op *loop, bool is_fallback)
{
    if (op_is_fork(loop)) {
        verdict->parallel = true;
    } else if (loop->opcode == OP_VECTOR || (region_vector(loop->parent) && !is_fallback)) {
        note_leader(verdict, loop);
        verdict->vector_copies++;
        verdict->runtime_test |= (region_vector(loop_body(loop))->flags & LOOP_TESTED) != 0;
    } else if (is_fallback) {
        verdict->fallback_copies++;
    } else if (!only_dispatches(verdict, loop)) {
        note_leader(verdict, loop);
        verdict->scalar_copies++;
    }
}

static void note_surroundings(Verdict *verdict, Setting setting, Contents contents)
{
    verdict->is_in_fork |= setting.in_fork;
    verdict->holds_lanes |= contents.lanes;
    verdict->holds_threads |= contents.threads;
    verdict->holds_loops |= contents.loops;
}

static Contents joined(Contents first, Contents second)
{
    return (Contents){first.lanes || second.lanes, first.threads || second.threads,
                      first.loops || second.loops};
}

static Contents survey_routine(Inquiry *inquiry, const Routine *routine, bool in_fork);
static Contents survey_ops(Inquiry *inquiry, const Region *region, Setting setting);

static Contents survey_op(Inquiry *inquiry, const Op *op, Setting setting)
{
    setting.in_fallback |= (op->flags & LOOP_LEFT_ALONE) != 0;
    Contents inside = {0};
    for (size_t i = 0; i < op->operands.count; i++)
        if (op_operand(op, i)->kind == VALUE_ROUTINE)
            inside = joined(inside, survey_routine(inquiry, op_operand(op, i)->routine,
                                                   setting.in_fork || op_is_fork(op)));
    for (size_t i = 0; i < op->regions.count; i++)
        inside = joined(inside, survey_ops(inquiry, op_region(op, i), setting));

    for (size_t i = 0; i < op->origins.count; i++) {
        Verdict *verdict = map_get(&inquiry->verdict_of_loop, op->origins.items[i]);
        count_copy(verdict, op, setting.in_fallback);
        if (op->opcode == OP_VECTOR && i == 0)
            LIST_PUSH(inquiry->arena, &verdict->regions, op);
        if (!op_is_fork(op))
            note_surroundings(verdict, setting, inside);
    }
    return joined(inside,
                  (Contents){op->opcode == OP_VECTOR, op_is_fork(op), op_has(op, TRAIT_LOOP)});
}

static Contents survey_ops(Inquiry *inquiry, const Region *region, Setting setting)
{
    Contents contents = {0};
    FOR_EACH_OP(op, region)
        contents = joined(contents, survey_op(inquiry, op, setting));
    return contents;
}

/* Each routine is surveyed once, when it is first reached. */
static Contents survey_routine(Inquiry *inquiry, const Routine *routine, bool in_fork)
{
    Contents *contents = map_get(&inquiry->contents_of_routine, routine);
    if (contents)
        return *contents;
    contents = NEW(inquiry->arena, Contents);
    map_put(inquiry->arena, &inquiry->contents_of_routine, routine, contents);
    *contents = survey_ops(inquiry, routine->body, (Setting){.in_fork = in_fork});
    if (routine->recursion) {
        Verdict *verdict = map_get(&inquiry->verdict_of_loop, routine->recursion);
        verdict->scalar_copies++;
        verdict->leader = NULL;
        contents->loops = true;
    }
    return *contents;
}

/* ---- The remarks ---- */

/* What `promote` has put into a variable was a dependence between two references, and it has said
 * which. The passes after it can name only the variable. */
static Reason in_source_terms(const Verdict *verdict, Reason reason)
{
    for (size_t i = 0; reason.message == MESSAGE_CARRIED_VARIABLE && i < verdict->changes.count;
         i++) {
        const Remark *change = verdict->changes.items[i];
        if (change->message && strcmp(change->pass, "promote") == 0)
            return (Reason){change->message, change->text};
    }
    return reason;
}

static bool tells_method(const Verdict *verdict, const Remark *remark)
{
    if (strcmp(remark->pass, VECTORIZER) == 0)
        return verdict->vector_copies > 0 && strcmp(remark->text, PLAINLY_VECTORIZED) != 0;
    return remark->loop->kind == SOURCE_RECURSION && strcmp(remark->pass, RECURSION_PASS) == 0;
}

static void take_change(Arena *arena, Verdict *verdict, const Remark *remark)
{
    for (size_t i = 0; i < verdict->changes.count; i++)
        if (strcmp(verdict->changes.items[i]->text, remark->text) == 0 &&
            strcmp(verdict->changes.items[i]->pass, remark->pass) == 0)
            return;
    LIST_PUSH(arena, &verdict->changes, remark);
    if (!verdict_has_pass(verdict, remark->pass))
        LIST_PUSH(arena, &verdict->passes, remark->pass);
    if (tells_method(verdict, remark))
        LIST_PUSH(arena, &verdict->methods, remark->text);
    if (remark->message && verdict->vector_copies > 0 && strcmp(remark->pass, VECTORIZER) == 0) {
        Reason reason = in_source_terms(verdict, (Reason){remark->message, remark->text});
        verdict_add_finding(arena, verdict, (Finding){reason.message, .text = reason.text});
        verdict->has_serial_part = true;
    }
}

static bool is_about_threads(const Remark *remark)
{
    return strcmp(remark->pass, "parallelize") == 0 || strcmp(remark->pass, "outline") == 0;
}

/* Of several refusals the last counts, since it is of the code nearest to the final one. */
static void take_remark(Inquiry *inquiry, const Remark *remark)
{
    Arena *arena = inquiry->arena;
    if (remark->kind == REMARK_APPLIED)
        take_change(arena, map_get(&inquiry->verdict_of_loop, remark->loop), remark);
    else if (is_about_threads(remark))
        map_put(arena, &inquiry->thread_refusal_of_loop, remark->loop, remark);
    else if (strcmp(remark->pass, VECTORIZER) == 0 || remark->loop->kind != SOURCE_FOR)
        map_put(arena, &inquiry->refusal_of_loop, remark->loop, remark);
}

/* ---- Reasons ---- */

/* A loop of unknown count is refused without a number. A recursion becomes one if it is a chain. */
static Reason reason_in(const Verdict *verdict, const Remark *refusal)
{
    static const Message standards[] = {[SOURCE_FOR] = MESSAGE_OTHER,
                                        [SOURCE_WHILE] = MESSAGE_UNKNOWN_COUNT,
                                        [SOURCE_REPEAT] = MESSAGE_UNKNOWN_COUNT,
                                        [SOURCE_RECURSION] = MESSAGE_ONE_CALL};
    Message standard = is_about_threads(refusal) ? MESSAGE_OTHER : standards[refusal->loop->kind];
    return in_source_terms(verdict,
                           (Reason){refusal->message ? refusal->message : standard, refusal->text});
}

static Reason why_scalar(const Inquiry *inquiry, const Verdict *verdict)
{
    const SourceLoop *loop = verdict->loop;
    const Remark *refusal = map_get(&inquiry->refusal_of_loop, loop);
    if (refusal)
        return reason_in(verdict, refusal);
    if (!inquiry->vectorizer_ran)
        return (Reason){MESSAGE_PASS_MISSING, "'" VECTORIZER "' is not among the passes"};
    if (loop->kind == SOURCE_FOR)
        return (Reason){MESSAGE_OTHER, "'" VECTORIZER "' did not consider it"};
    if (loop->kind == SOURCE_RECURSION && verdict->passes.count == 0)
        return (Reason){MESSAGE_RECURSION_FORM, "no pass turned the recursion into loops"};
    if (loop->kind == SOURCE_RECURSION)
        return (Reason){MESSAGE_RECURSION_FORM, "it still runs one call at a time"};
    return (Reason){MESSAGE_UNKNOWN_COUNT, "its number of iterations is not known when it starts"};
}

static Reason reason_for(const Inquiry *inquiry, const Verdict *verdict)
{
    if (verdict->scalar_copies > 0)
        return why_scalar(inquiry, verdict);
    if (verdict->vector_copies > 0)
        return (Reason){MESSAGE_NONE, NULL};
    if (verdict->fallback_copies > 0)
        return (Reason){MESSAGE_NO_CODE,
                        "all that is left of it runs only when a run-time guard fails"};
    return (Reason){MESSAGE_NO_CODE, "it was removed, or it never runs"};
}

static void give_reasons(const Inquiry *inquiry, Verdict *verdict)
{
    Reason reason = reason_for(inquiry, verdict);
    verdict->reason = reason.text;
    if (reason.text)
        verdict_add_finding(inquiry->arena, verdict,
                            (Finding){reason.message, AGAINST_LANES, reason.text,
                                      .is_quiet = verdict->holds_lanes});

    const Remark *refusal = map_get(&inquiry->thread_refusal_of_loop, verdict->loop);
    if (!refusal || verdict->parallel)
        return;
    reason = reason_in(verdict, refusal);
    verdict->thread_reason = reason.text;
    bool is_moot = verdict->is_in_fork || verdict->holds_threads || !verdict_has_code(verdict);
    verdict_add_finding(
        inquiry->arena, verdict,
        (Finding){reason.message, AGAINST_THREADS, reason.text, .is_quiet = is_moot});
}

/* What stops a loop and the one around it alike is said once, of the inner one. */
static void hush_echoes(const Verdict *inner)
{
    if (!inner->outer || !inner->outer->holds_loops)
        return;
    for (size_t i = 0; i < inner->outer->findings.count; i++) {
        Finding *echo = &inner->outer->findings.items[i];
        const Finding *own = verdict_finding(inner, echo->message);
        echo->is_quiet |= own && !own->is_quiet && echo->against && own->against == echo->against &&
                          strstr(own->text, echo->text);
    }
}

/* ---- The source ---- */

static int compare_files(Location left, Location right)
{
    return strcmp(left.file ? left.file : "", right.file ? right.file : "");
}

static int compare_places(const void *left_verdict, const void *right_verdict)
{
    const SourceLoop *left = ((const Verdict *)left_verdict)->loop;
    const SourceLoop *right = ((const Verdict *)right_verdict)->loop;
    if (compare_files(left->location, right->location) != 0)
        return compare_files(left->location, right->location);
    if (left->location.line != right->location.line)
        return left->location.line < right->location.line ? -1 : 1;
    if (left->location.column != right->location.column)
        return left->location.column < right->location.column ? -1 : 1;
    return strcmp(left->id, right->id);
}

/* Of two loops that share a line, the first is taken to hold the second. */
static void find_nesting(const Verdicts *verdicts)
{
    for (size_t i = 1; i < verdicts->count; i++) {
        const SourceLoop *loop = verdicts->items[i].loop;
        const Verdict *outer = &verdicts->items[i - 1];
        while (outer && (outer->loop->end_line < loop->location.line ||
                         compare_files(outer->loop->location, loop->location) != 0))
            outer = outer->outer;
        verdicts->items[i].outer = outer;
    }
}

Verdicts judge_loops(Arena *arena, const Module *module, bool vectorizer_ran)
{
    Verdicts verdicts = {0};
    for (size_t i = 0; i < module->source_loops.count; i++)
        LIST_PUSH(arena, &verdicts, (Verdict){.loop = module->source_loops.items[i]});
    if (verdicts.count == 0)
        return verdicts;
    qsort(verdicts.items, verdicts.count, sizeof(Verdict), compare_places);
    find_nesting(&verdicts);

    Inquiry inquiry = {.arena = arena, .vectorizer_ran = vectorizer_ran};
    for (size_t i = 0; i < verdicts.count; i++)
        map_put(arena, &inquiry.verdict_of_loop, verdicts.items[i].loop, &verdicts.items[i]);
    survey_routine(&inquiry, module->main, false);
    for (size_t i = 0; i < module->remarks.count; i++)
        if (module->remarks.items[i].loop)
            take_remark(&inquiry, &module->remarks.items[i]);
    for (size_t i = 0; i < verdicts.count; i++)
        give_reasons(&inquiry, &verdicts.items[i]);
    for (size_t i = 0; i < verdicts.count; i++)
        hush_echoes(&verdicts.items[i]);
    return verdicts;
}
