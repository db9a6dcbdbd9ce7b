#include "driver/bench/traits.h"

#include <stdlib.h>
#include <string.h>

#include "driver/report/prose.h"
#include "driver/report/words.h"

static const char VECTOR[] = "vector", SCALAR[] = "scalar", GONE[] = "gone";

/* The flaws of vector code. */
static const char PARTLY[] = "partly", TESTED[] = "tested", SCALAR_COPY[] = "scalar-copy";

static void add_trait(Text *text, bool holds, const char *word)
{
    if (holds)
        text_format(text, " %s", word);
}

static void add_traits(Text *text, const Verdict *verdict)
{
    bool is_vector = verdict->vector_copies > 0;
    text_add(text, is_vector ? VECTOR : verdict_has_code(verdict) ? SCALAR : GONE);
    add_trait(text, is_vector && verdict->has_serial_part, PARTLY);
    add_trait(text, is_vector && verdict->runtime_test, TESTED);
    add_trait(text, is_vector && verdict->scalar_copies > 0, SCALAR_COPY);
    add_trait(text, verdict->parallel, "parallel");
    for (size_t i = 0; i < verdict->passes.count; i++) {
        const Mark *mark = pass_mark(verdict->passes.items[i]);
        add_trait(text, mark && mark->letter, verdict->passes.items[i]);
    }
}

const char *describe_loops(const Job *job)
{
    Verdicts verdicts = judge_loops(job->arena, job->module, job_runs_pass(job, VECTORIZER));
    Text text = {.arena = job->arena};
    for (size_t i = 0; i < verdicts.count; i++) {
        const SourceLoop *loop = verdicts.items[i].loop;
        text_format(&text, "%u\n%s\n", loop->location.line, loop->id);
        add_traits(&text, &verdicts.items[i]);
        text_add_char(&text, '\n');
    }
    return text_string(&text);
}

LoopResults read_loops(Arena *arena, const char *description)
{
    LoopResults loops = {0};
    while (*description) {
        LoopResult loop = {.line = (uint32_t)strtoul(take_line(arena, &description), NULL, 10)};
        loop.id = take_line(arena, &description);
        loop.traits = take_line(arena, &description);
        LIST_PUSH(arena, &loops, loop);
    }
    return loops;
}

static const char *next_word(const char *words)
{
    words += strcspn(words, " ");
    return words + (*words == ' ');
}

/* `word` ends at a blank. */
static bool has_word(const char *words, const char *word)
{
    size_t length = strcspn(word, " ");
    for (; *words; words = next_word(words))
        if (strcspn(words, " ") == length && strncmp(words, word, length) == 0)
            return true;
    return false;
}

bool is_vector_loop(const char *traits)
{
    return has_word(traits, VECTOR);
}

static bool is_flaw(const char *word)
{
    return has_word(PARTLY, word) || has_word(TESTED, word) || has_word(SCALAR_COPY, word);
}

static bool is_merit(const char *word)
{
    return !is_flaw(word) && !has_word(SCALAR, word) && !has_word(GONE, word);
}

/* What is gone costs nothing, or shows in the count if it was unrolled. */
bool traits_are_worse(const char *now, const char *before)
{
    if (has_word(now, GONE))
        return false;
    for (const char *word = before; *word; word = next_word(word))
        if (is_merit(word) && !has_word(now, word))
            return true;
    for (const char *word = now; *word; word = next_word(word))
        if (is_flaw(word) && is_vector_loop(before) && !has_word(before, word))
            return true;
    return false;
}
