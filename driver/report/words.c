#include "driver/report/words.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analyses/wording.h"

enum { HOT_LIMIT = 8 };
#define HOT_PERCENT 2.0
#define COLD_PERCENT 1.0

const Mark mark_table[] = {
    {'V', "vector", NULL},
    {'v', "partly vector", NULL},
    {'C', "conditional on a run-time test", NULL},
    {'P', "on threads", NULL},
    {'S', "scalar", NULL},
    {'+', "scalar, around vector code", NULL},
    {'X', "no code", NULL},
    {'I', "call inlined or removed", NULL},
    {'B', "breadth first", "breadth-first"},
    {'w', "split from control or output", "while-split"},
    {'r', "rerolled", "reroll"},
    {'d', "distributed", "distribute"},
    {'i', "interchanged", "interchange"},
    {'t', "tiled", "tile"},
    {'f', "fused", "fuse"},
    {'j', "unrolled and jammed", "unroll-jam"},
    {'a', "a work array for each lane", "privatize"},
    {'c', "collapsed", "collapse"},
    {'u', "unrolled", "unroll"},
    {0, "", "promote"},
    {0, "", "simplify"},
    {0, "", "hoist-checks"},
    {0, "", "separate"},
    {0, "", VECTORIZER},
    {0, "", "parallelize"},
    {0, "", "outline"},
    {0, NULL, NULL},
};

const Mark *pass_mark(const char *pass)
{
    for (const Mark *mark = mark_table; mark->meaning; mark++)
        if (mark->pass && strcmp(mark->pass, pass) == 0)
            return mark;
    return NULL;
}

/* ---- Verdicts ---- */

Mood mood_of(const Verdict *verdict)
{
    if (verdict->vector_copies > 0 || verdict->parallel)
        return MOOD_FAST;
    return verdict_has_code(verdict) && !verdict->holds_lanes ? MOOD_SLOW : MOOD_IDLE;
}

static char first_letter(const Verdict *verdict)
{
    if (verdict->vector_copies > 0)
        return verdict->scalar_copies > 0 || verdict->has_serial_part ? 'v' : 'V';
    if (!verdict_has_code(verdict))
        return 'X';
    return verdict->holds_lanes ? '+' : 'S';
}

const char *letters_of(Arena *arena, const Verdict *verdict)
{
    Text letters = {.arena = arena};
    if (first_letter(verdict) != '+' || !verdict->parallel)
        text_add_char(&letters, first_letter(verdict));
    text_add(&letters, verdict->runtime_test ? "C" : "");
    text_add(&letters, verdict->parallel ? "P" : "");
    for (const Mark *mark = mark_table; mark->meaning; mark++)
        if (mark->letter && mark->pass && verdict_has_pass(verdict, mark->pass))
            text_add_char(&letters, mark->letter);
    return text_string(&letters);
}

const char *outcome_in_words(Arena *arena, const Verdict *verdict)
{
    if (verdict->parallel && first_letter(verdict) == '+')
        return "on threads, around vector code";
    Text text = {.arena = arena};
    if (verdict->vector_copies > 0)
        text_add(&text, verdict->has_serial_part ? "partly vector" : "vector");
    else if (verdict_has_code(verdict))
        text_add(&text, verdict->holds_lanes ? "scalar, around vector code" : "scalar");
    else
        text_add(&text, "no code");
    if (verdict->vector_copies > 0 && verdict->scalar_copies > 0)
        text_format(&text, " in %zu of %zu copies", verdict->vector_copies,
                    verdict->vector_copies + verdict->scalar_copies);
    text_add(&text, verdict->runtime_test ? ", if a run-time test passes" : "");
    text_add(&text, verdict->parallel ? ", on threads" : "");
    return text_string(&text);
}

static bool is_method(const Verdict *verdict, const Remark *change)
{
    for (size_t i = 0; i < verdict->methods.count; i++)
        if (verdict->methods.items[i] == change->text)
            return true;
    return false;
}

/* Even a pass that only clears the way has the last word on a loop that it removed. */
Words changes_in_words(Arena *arena, const Verdict *verdict)
{
    Words words = {0};
    for (size_t i = 0; i < verdict->changes.count; i++) {
        const Remark *change = verdict->changes.items[i];
        const Mark *mark = pass_mark(change->pass);
        bool is_last_word = !verdict_has_code(verdict) && i + 1 == verdict->changes.count;
        if (!change->message &&
            (!mark || mark->letter || is_last_word || is_method(verdict, change)))
            LIST_PUSH(arena, &words, change->text);
    }
    return words;
}

const char *finding_in_words(Arena *arena, const Finding *finding)
{
    static const char *const leads[] = {[0] = "",
                                        [AGAINST_LANES] = "not vector: ",
                                        [AGAINST_THREADS] = "not on threads: ",
                                        [AGAINST_LANES | AGAINST_THREADS] =
                                            "not vector, not on threads: "};
    return arena_format(arena, "%s%s", leads[finding->against], finding->text);
}

const char *remedy_in_words(Arena *arena, const Finding *finding)
{
    if (!finding->remedy || !finding->outcome)
        return finding->remedy;
    return arena_format(arena, "%s (tried: then %s)", finding->remedy, finding->outcome);
}

const char *summary_in_words(const Report *report)
{
    size_t count = report->verdicts.count, vector = 0, parallel = 0;
    for (size_t i = 0; i < count; i++) {
        vector += report->verdicts.items[i].vector_copies > 0;
        parallel += report->verdicts.items[i].parallel;
    }
    return arena_format(report->arena, "%zu of %zu %s vectorized for %s%s", vector, count,
                        count == 1 ? "loop" : "loops", report->job->cpu.machine.name,
                        parallel ? arena_format(report->arena, ", %zu on threads", parallel) : "");
}

Words caveats_in_words(const Report *report)
{
    const Job *job = report->job;
    Words caveats = {0};
    if (job->module->rules)
        LIST_PUSH(report->arena, &caveats,
                  arena_format(report->arena, "Dialect: %s.", job->module->rules));
    if (job->options.floating_point == FP_FAST)
        LIST_PUSH(report->arena, &caveats,
                  "Under --fp=fast, any real sum may be regrouped for threads or fused with a "
                  "product, and so be rounded differently.");
    if (report->profile && !report->profile->is_of_this_code)
        LIST_PUSH(report->arena, &caveats,
                  "The profile is of other code: the source or the options have changed since it "
                  "was taken.");
    return caveats;
}

/* ---- Measurements ---- */

static double quotient(uint64_t dividend, uint64_t divisor)
{
    return divisor ? (double)dividend / (double)divisor : 0;
}

double share_of_time(const Profile *profile, uint64_t time)
{
    return 100 * quotient(time, profile->time);
}

double mean_trip_count(const Tally *tally)
{
    return quotient(tally->iterations, tally->runs);
}

double mean_vector_length(const Tally *tally)
{
    return quotient(tally->vector_iterations, tally->strips);
}

const char *time_in_words(Arena *arena, const Profile *profile, uint64_t time)
{
    if (strcmp(profile->unit, "nanoseconds") != 0)
        return arena_format(arena, "%" PRIu64 " %s", time, profile->unit);
    return time < 1000000000 ? arena_format(arena, "%.2f ms", (double)time / 1e6)
                             : arena_format(arena, "%.2f s", (double)time / 1e9);
}

static void add_counts(Text *text, const Verdict *verdict)
{
    const Tally *tally = verdict->tally;
    double trips = mean_trip_count(tally);
    if (tally->runs > 0)
        text_format(text, ", %" PRIu64 " run%s of %.*f iteration%s", tally->runs,
                    tally->runs == 1 ? "" : "s", trips < 100 && trips != floor(trips), trips,
                    trips == 1 ? "" : "s");
    else if (tally->iterations > 0)
        text_format(text, ", %" PRIu64 " %s", tally->iterations,
                    verdict->loop->kind == SOURCE_RECURSION && verdict->passes.count == 0
                        ? "calls"
                        : "iterations");
    if (tally->strips > 0)
        text_format(text, ", vector length %.1f", mean_vector_length(tally));
}

const char *tally_in_words(const Report *report, const Verdict *verdict)
{
    const Tally *tally = verdict->tally;
    if (!tally || !verdict_has_code(verdict))
        return NULL;
    if (tally->time == 0 && tally->runs == 0 && tally->iterations == 0)
        return verdict->leader
                   ? arena_format(report->arena, "measured with the loop of %s",
                                  line_in_words(report->arena, verdict->leader->location,
                                                verdict->loop->location))
                   : "never ran";
    Text text = {.arena = report->arena};
    text_format(&text, "%.1f%% of the time", share_of_time(report->profile, tally->time));
    add_counts(&text, verdict);
    return text_string(&text);
}

/* A loop around others, or one that is measured with another, matters more than its own time. */
static bool is_cold(const Report *report, const Verdict *verdict)
{
    return report->profile && report->profile->is_of_this_code && !verdict->holds_loops &&
           !verdict->leader && share_of_time(report->profile, verdict->tally->time) < COLD_PERCENT;
}

bool is_prominent(const Report *report, const Verdict *verdict, const Finding *finding)
{
    bool is_only_word =
        (finding->against & AGAINST_LANES) && !verdict->holds_loops && verdict->scalar_copies > 0;
    return report->job->options.all_messages || finding->message == MESSAGE_ROUNDING ||
           ((!finding->is_quiet || is_only_word) && !is_cold(report, verdict));
}

static bool has_way_to_threads(const Verdict *verdict)
{
    for (size_t i = 0; i < verdict->findings.count; i++) {
        const Finding *finding = &verdict->findings.items[i];
        if ((finding->against & AGAINST_THREADS) && finding->outcome)
            return true;
    }
    return false;
}

const Verdict *outer_way_to_threads(const Verdict *verdict)
{
    if (verdict->parallel || verdict->is_in_fork || has_way_to_threads(verdict))
        return NULL;
    const Verdict *outer = verdict->outer;
    while (outer && !(outer->holds_loops && has_way_to_threads(outer)))
        outer = outer->outer;
    return outer;
}

size_t hot_count(const Report *report)
{
    size_t count = 0;
    while (count < report->hottest.count && count < HOT_LIMIT &&
           share_of_time(report->profile, report->hottest.items[count]->tally->time) >= HOT_PERCENT)
        count++;
    return count;
}
