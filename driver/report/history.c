/* What each pass did to the IR of each loop. Builds are deterministic, so a second one is watched.
 *
 * One new op renumbers all values after it. So lines are compared without those numbers, and one is
 * marked if the other version has no line like it. Code that only moves is not marked.
 */
#include <ctype.h>
#include <string.h>

#include "driver/report/page.h"
#include "driver/report/prose.h"
#include "ir/text/print.h"

/* Of a longer stretch of unmarked lines, only so many are shown at each end. */
enum { CONTEXT_LINES = 12 };

static const PrintOptions PLAINLY = {.omit_locations = true};

typedef struct {
    Arena *arena;
    History history;
} Recorder;

/* The text without its first indentation, and without the numbers in "%12", "%i.2" and "^3". */
static const char *skeleton_of(Arena *arena, const char *line)
{
    Text skeleton = {.arena = arena};
    bool is_in_name = false;
    for (const char *next = line + strspn(line, " "); *next; next++) {
        bool is_number = isdigit((unsigned char)*next) || *next == '.';
        is_in_name = *next == '%' || *next == '^' ||
                     (is_in_name && (is_number || isalpha((unsigned char)*next) || *next == '_'));
        if (!is_in_name || !is_number)
            text_add_char(&skeleton, *next);
    }
    return text_string(&skeleton);
}

/* ---- Recording ---- */

static void add_version(Arena *arena, Versions *versions, const StepRecord *step, const Text *text)
{
    if (versions->count > 0 && strcmp(skeleton_of(text->arena, LIST_LAST(versions).text),
                                      skeleton_of(text->arena, text_string(text))) == 0)
        return;
    Version version = {.text = arena_string(arena, text_string(text))};
    if (step) {
        version.pass = step->pass->name;
        version.position = step->position;
    }
    LIST_PUSH(arena, versions, version);
}

static bool lies_in_copy_of(const Op *op, const SourceLoop *loop)
{
    for (const Op *outer = op_owner(op); outer; outer = op_owner(outer))
        for (size_t i = 0; i < outer->origins.count; i++)
            if (outer->origins.items[i] == loop)
                return true;
    return op_routine(op)->recursion == loop;
}

static void print_copies(const Map *text_of_loop, const Routine *routine)
{
    if (routine->recursion)
        print_routine(map_get(text_of_loop, routine->recursion), routine, PLAINLY);
    FOR_EACH_NESTED_OP(op, routine->body)
        for (size_t i = 0; i < op->origins.count; i++)
            if (!lies_in_copy_of(op, op->origins.items[i]))
                print_lone_op(map_get(text_of_loop, op->origins.items[i]), op, PLAINLY);
}

static Versions *versions_of(Recorder *recorder, const char *id)
{
    Dictionary *table = &recorder->history.versions_of_id;
    if (!dictionary_get(table, id, strlen(id)))
        dictionary_put(recorder->arena, table, id, strlen(id), NEW(recorder->arena, Versions));
    return dictionary_get(table, id, strlen(id));
}

/* `step` is NULL before the first one. */
static void record(void *data, const Module *module, const StepRecord *step)
{
    Recorder *recorder = data;
    if (step && !step->changed)
        return;
    Arena *scratch = arena_create();
    Text whole = {.arena = scratch};
    print_module(&whole, module, PLAINLY);
    add_version(recorder->arena, &recorder->history.program, step, &whole);

    Map text_of_loop = {0};
    Text *texts = NEW_ARRAY(scratch, Text, module->source_loops.count);
    for (size_t i = 0; i < module->source_loops.count; i++) {
        texts[i].arena = scratch;
        map_put(scratch, &text_of_loop, module->source_loops.items[i], &texts[i]);
    }
    for (size_t i = 0; i < module->routines.count; i++)
        print_copies(&text_of_loop, module->routines.items[i]);
    for (size_t i = 0; i < module->source_loops.count; i++)
        add_version(recorder->arena, versions_of(recorder, module->source_loops.items[i]->id), step,
                    &texts[i]);
    arena_destroy(scratch);
}

History record_history(const Report *report, Module *module)
{
    Job *job = report->job;
    Recorder recorder = {.arena = report->arena};
    record(&recorder, module, NULL);
    PipelineObserver observer = {.after_step = record, .data = &recorder};
    PipelineOptions options = job_pipeline_options(job);
    options.observer = &observer;
    pipeline_run(&job->pipeline, module, &options, &job->progress.pipeline);
    return recorder.history;
}

/* ---- Comparing ---- */

typedef struct {
    const char *text, *skeleton;
    bool is_marked;
} Line;

typedef LIST(Line) Lines;

static Lines split_lines(Arena *arena, const char *text)
{
    Lines lines = {0};
    while (*text) {
        const char *line = take_line(arena, &text);
        LIST_PUSH(arena, &lines, ((Line){line, skeleton_of(arena, line), false}));
    }
    return lines;
}

static size_t *counter_for(Arena *arena, Dictionary *counters, const char *skeleton)
{
    if (!dictionary_get(counters, skeleton, strlen(skeleton)))
        dictionary_put(arena, counters, skeleton, strlen(skeleton), NEW(arena, size_t));
    return dictionary_get(counters, skeleton, strlen(skeleton));
}

/* Each line of `others` answers for one line. */
static void mark_unmatched(Arena *arena, const Lines *lines, const Lines *others)
{
    Dictionary counters = {0};
    for (size_t i = 0; i < others->count; i++)
        ++*counter_for(arena, &counters, others->items[i].skeleton);
    for (size_t i = 0; i < lines->count; i++) {
        size_t *left = counter_for(arena, &counters, lines->items[i].skeleton);
        lines->items[i].is_marked = *left == 0;
        *left -= *left > 0;
    }
}

/* ---- Showing ---- */

static void add_lines(Text *html, const Line *lines, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_escaped(html, lines[i].text);
        text_add_char(html, '\n');
    }
}

static void add_unmarked(Text *html, const Line *lines, size_t count)
{
    if (count <= 3 * (size_t)CONTEXT_LINES) {
        add_lines(html, lines, count);
        return;
    }
    add_lines(html, lines, CONTEXT_LINES);
    text_format(html, "<i>\u22ef %zu lines</i>\n", count - 2 * (size_t)CONTEXT_LINES);
    add_lines(html, lines + count - CONTEXT_LINES, CONTEXT_LINES);
}

static void add_side(Text *html, const char *title, const Lines *lines, const char *tag)
{
    text_format(html, "<div><b>%s</b><pre>\n", title);
    for (size_t start = 0, end = 0; start < lines->count; start = end) {
        const Line *first = &lines->items[start];
        while (end < lines->count && lines->items[end].is_marked == first->is_marked)
            end++;
        if (first->is_marked) {
            text_format(html, "<%s>", tag);
            add_lines(html, first, end - start);
            text_format(html, "</%s>", tag);
        } else {
            add_unmarked(html, first, end - start);
        }
    }
    text_format(html, "%s</pre></div>", lines->count == 0 ? "<i>no code</i>" : "");
}

static void add_change(Text *html, const Version *before, const Version *after)
{
    Arena *scratch = arena_create();
    Lines old = split_lines(scratch, before->text), new = split_lines(scratch, after->text);
    mark_unmatched(scratch, &old, &new);
    mark_unmatched(scratch, &new, &old);

    text_add(html, "<details class=\"step\"><summary>");
    add_element(html, "code", after->pass);
    text_format(html, " <span class=\"faint\">pass %zu, %zu \u2192 %zu lines</span></summary>\n",
                after->position + 1, old.count, new.count);
    text_add(html, "<div class=\"pair\">");
    add_side(html, "before", &old, "del");
    add_side(html, "after", &new, "ins");
    text_add(html, "</div></details>\n");
    arena_destroy(scratch);
}

void add_versions(Text *html, const Versions *versions)
{
    if (versions->count == 1) {
        text_add(html, "<p class=\"faint\">No pass changed it.</p>");
        add_element(html, "pre", versions->items[0].text);
    }
    for (size_t i = 1; i < versions->count; i++)
        add_change(html, &versions->items[i - 1], &versions->items[i]);
}
