/* The manual page is manual.in, with each @name@ replaced by what the tables say. */
#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "driver/help/help.h"
#include "driver/help/vocabulary.h"
#include "driver/option_table.h"
#include "phase2/pipeline.h"
#include "support/embed.h"

EMBED_FILE(manual_template, "driver/help/manual.in");

/* A line that roff shows as it is written, so that it can be copied to a shell. */
static void add_line(Text *text, const char *font, const char *words)
{
    text_format(text, "\\f%s", font);
    for (; *words; words++) {
        if (*words == '-' || *words == '\\' || *words == '\'')
            text_add(text, *words == '-' ? "\\-" : *words == '\\' ? "\\e" : "\\(aq");
        else
            text_add_char(text, *words);
    }
    text_add(text, "\\fR\n");
}

static void add_entry(Text *text, const char *term, const char *meaning)
{
    text_add(text, ".TP\n");
    add_line(text, "B", term);
    add_line(text, "R", meaning);
}

static void add_version(Text *text)
{
    text_add(text, vpc_version(text->arena));
}

static void add_commands(Text *text)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        add_entry(text, COMMANDS[i].usage, COMMANDS[i].summary);
}

/* Says nothing of an option that applies wherever a program is compiled. */
static void add_scope(Text *text, const Option *option)
{
    Text scope = {.arena = text->arena};
    bool is_general = true;
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (option_applies(option, (Command)i))
            text_format(&scope, "%s%s", scope.length ? ", " : "",
                        COMMANDS[i].word ? COMMANDS[i].word : "compiling");
        else if (i != COMMAND_EXPLAIN)
            is_general = false;
    }
    if (!is_general)
        add_line(text, "I", arena_format(text->arena, "(%s)", text_string(&scope)));
}

static void add_options(Text *text)
{
    for (const Option *option = OPTIONS; option->name; option++) {
        add_entry(text, option_synopsis(text->arena, option), option->summary);
        add_scope(text, option);
    }
}

static void add_vocabularies(Text *text)
{
    for (const Vocabulary *names = VOCABULARIES; names->option; names++) {
        Text list = {.arena = text->arena};
        names->list(&list);
        add_entry(text, names->title, text_string(&list));
    }
}

static void add_passes(Text *text)
{
    for (const Pass *const *pass = pass_table; *pass; pass++) {
        add_entry(text, (*pass)->name, (*pass)->summary);
        for (const PassParameter *each = (*pass)->parameters; each->name; each++) {
            text_add(text, ".br\n");
            add_line(text, "I",
                     arena_format(text->arena, "%s=%" PRId64 ":", each->name, each->standard));
            add_line(text, "R", each->summary);
        }
    }
}

static void add_part(Text *text, const char *name)
{
    static const struct {
        const char *name;
        void (*add)(Text *text);
    } parts[] = {
        {"version", add_version},           {"commands", add_commands}, {"options", add_options},
        {"vocabularies", add_vocabularies}, {"passes", add_passes},
    };
    size_t i = 0;
    while (i < COUNT_OF(parts) && strcmp(name, parts[i].name) != 0)
        i++;
    assert(i < COUNT_OF(parts));
    parts[i].add(text);
}

void add_manual_page(Text *text)
{
    const char *rest = manual_template;
    for (const char *mark; (mark = strchr(rest, '@'));) {
        size_t length = strcspn(mark + 1, "@");
        text_add_bytes(text, rest, (size_t)(mark - rest));
        add_part(text, arena_copy(text->arena, mark + 1, length));
        rest = mark + length + 2;
        rest += *rest == '\n'; /* such a part has ended its own line */
    }
    text_add(text, rest);
}
