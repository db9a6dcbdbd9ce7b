#include "driver/report/catalog.h"

#include <string.h>
#include <strings.h>

#include "driver/output.h"
#include "driver/report/prose.h"
#include "support/embed.h"

EMBED_FILE(message_manual, "docs/messages.md");

enum { LOUD, QUIET };

static const MessageInfo MESSAGES[] = {
#define MESSAGE(id, number, weight, title, remedy) \
    {MESSAGE_##id, (weight) == QUIET, "V" #number, title, remedy},
#include "phase2/messages.def"
#undef MESSAGE
};

const MessageInfo *message_info(unsigned number)
{
    for (size_t i = 0; i < COUNT_OF(MESSAGES); i++)
        if (MESSAGES[i].message == number)
            return &MESSAGES[i];
    return message_info(MESSAGE_OTHER);
}

const char *message_explanation(Arena *arena, const MessageInfo *info)
{
    const char *heading = strstr(message_manual, arena_format(arena, "\n### %s ", info->code));
    if (!heading)
        return "";
    const char *start = strchr(heading + 1, '\n');
    const char *end = strstr(start, "\n##");
    start += strspn(start, "\n");
    return arena_copy(arena, start, (size_t)((end ? end : message_manual_end) - start));
}

/* Markdown is readable as it is, once its fenced code is indented instead. */
static void add_as_plain_text(Text *text, const char *markdown)
{
    bool is_code = false;
    while (*markdown) {
        const char *line = take_line(text->arena, &markdown);
        if (strncmp(line, "```", strlen("```")) == 0)
            is_code = !is_code;
        else
            text_format(text, "%s%s\n", is_code ? "    " : "", line);
    }
}

static void add_explanation(Text *text, const MessageInfo *info)
{
    text_format(text, "%s %s\n\n", info->code, info->title);
    add_as_plain_text(text, message_explanation(text->arena, info));
    if (info->remedy) {
        text_add(text, "\n");
        add_paragraph(text, "", "Remedy: ", arena_format(text->arena, "%s.", info->remedy));
    }
}

void list_message_codes(Text *text)
{
    for (size_t i = 0; i < COUNT_OF(MESSAGES); i++)
        text_format(text, "%s%s", i ? ", " : "", MESSAGES[i].code);
}

Status explain_message(Text *text, const char *name)
{
    for (const MessageInfo *info = MESSAGES; info < MESSAGES + COUNT_OF(MESSAGES); info++) {
        if (!name) {
            text_format(text, "%s  %s\n", info->code, info->title);
        } else if (strcasecmp(name, info->code) == 0 || strcmp(name, info->code + 1) == 0) {
            add_explanation(text, info);
            return STATUS_SUCCESS;
        }
    }
    return name ? complain(STATUS_USAGE, "there is no message '%s'; 'vpc explain' lists them", name)
                : STATUS_SUCCESS;
}
