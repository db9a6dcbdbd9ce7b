/* Reads and writes a list of passes: `NAME` or `NAME(PARAMETER=NUMBER,...)`, with commas between.
 * The functions that read return NULL, or else what is wrong. */
#include <inttypes.h>
#include <string.h>

#include "phase2/pipeline.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    const Pass *const *table;
    const char *rest;
} Reader;

static bool take_mark(Reader *reader, char mark)
{
    reader->rest += strspn(reader->rest, " ");
    if (*reader->rest != mark)
        return false;
    reader->rest += mark != '\0';
    return true;
}

static const char *take_word(Reader *reader)
{
    const char *start = reader->rest + strspn(reader->rest, " ");
    size_t length = strcspn(start, " ,()=");
    reader->rest = start + length;
    return arena_copy(reader->arena, start, length);
}

static const char *unknown_parameter(Arena *arena, const Pass *pass, const char *name)
{
    Text text = {.arena = arena};
    text_format(&text, "pass '%s' has no parameter '%s'", pass->name, name);
    for (size_t i = 0; pass->parameters[i].name; i++)
        text_format(&text, "%s'%s'", i ? ", " : "; it has ", pass->parameters[i].name);
    return text_string(&text);
}

static const char *parse_parameter(Reader *reader, PipelineStep *step)
{
    const char *name = take_word(reader);
    const PassParameter *parameter = step->pass->parameters;
    while (parameter->name && strcmp(parameter->name, name) != 0)
        parameter++;
    if (!parameter->name)
        return unknown_parameter(reader->arena, step->pass, name);

    const char *digits = take_mark(reader, '=') ? take_word(reader) : "";
    if (!parameter_read(parameter, digits, &step->parameters[parameter - step->pass->parameters]))
        return arena_format(reader->arena,
                            "'%s' of pass '%s' takes a number from %" PRId64 " to %" PRId64, name,
                            step->pass->name, parameter->least, parameter->greatest);
    return NULL;
}

static const char *parse_step(Reader *reader, PipelineStep *step)
{
    const char *name = take_word(reader);
    const Pass *pass = pass_named(reader->table, name);
    if (!pass)
        return arena_format(reader->arena, "there is no pass '%s'; 'vpc passes' lists them", name);
    *step = standard_step(pass);
    if (!take_mark(reader, '(') || take_mark(reader, ')'))
        return NULL;
    do {
        const char *problem = parse_parameter(reader, step);
        if (problem)
            return problem;
    } while (take_mark(reader, ','));
    if (!take_mark(reader, ')'))
        return arena_format(reader->arena, "')' is missing after the parameters of '%s'", name);
    return NULL;
}

const char *pipeline_parse(Arena *arena, const Pass *const *table, const char *text,
                           Pipeline *pipeline)
{
    Reader reader = {arena, table, text};
    *pipeline = (Pipeline){0};
    if (take_mark(&reader, '\0'))
        return NULL;
    do {
        PipelineStep step = {0};
        const char *problem = parse_step(&reader, &step);
        if (problem)
            return problem;
        LIST_PUSH(arena, pipeline, step);
    } while (take_mark(&reader, ','));
    if (!take_mark(&reader, '\0'))
        return arena_format(arena, "',' is missing before '%s' in the list of passes", reader.rest);
    return NULL;
}

static void add_step(Text *text, const PipelineStep *step)
{
    text_add(text, step->pass->name);
    size_t shown = 0;
    for (size_t i = 0; step->pass->parameters[i].name; i++)
        if (step->parameters[i] != step->pass->parameters[i].standard)
            text_format(text, "%c%s=%" PRId64, shown++ ? ',' : '(', step->pass->parameters[i].name,
                        step->parameters[i]);
    text_add(text, shown ? ")" : "");
}

const char *pipeline_text(Arena *arena, const Pipeline *pipeline)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < pipeline->count; i++) {
        text_add(&text, i ? "," : "");
        add_step(&text, &pipeline->items[i]);
    }
    return text_string(&text);
}
