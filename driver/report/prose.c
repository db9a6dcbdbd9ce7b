#include "driver/report/prose.h"

#include <stdbool.h>
#include <string.h>

#include "support/utf8.h"

enum { PAGE_WIDTH = 100, LEAST_ROOM = 50, TAB_WIDTH = 8 };

size_t column_count(const char *string)
{
    size_t count = 0;
    for (const char *next = string; *next; next++) {
        if (*next == '\033' && strchr(next, 'm'))
            next = strchr(next, 'm');
        else
            count += !continues_character(*next);
    }
    return count;
}

const char *printable(Arena *arena, const char *bytes, size_t length)
{
    Text text = {.arena = arena};
    size_t column = 0;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\t') {
            size_t spaces = TAB_WIDTH - column % TAB_WIDTH;
            text_format(&text, "%*s", (int)spaces, "");
            column += spaces;
        } else {
            bool is_control = (unsigned char)bytes[i] < ' ' || bytes[i] == '\177';
            text_add_bytes(&text, is_control ? "?" : &bytes[i], 1);
            column += !continues_character(bytes[i]);
        }
    }
    return text_string(&text);
}

const char *take_line(Arena *arena, const char **text)
{
    size_t length = strcspn(*text, "\n");
    const char *line = arena_copy(arena, *text, length);
    *text += length + ((*text)[length] == '\n');
    return line;
}

/* How much of `words` goes on one line: all of it, or up to a space. */
static size_t line_length(const char *words, size_t room)
{
    if (strnlen(words, room + 1) <= room)
        return strlen(words);
    size_t length = room;
    while (length > 0 && words[length] != ' ')
        length--;
    return length > 0 ? length : strcspn(words, " ");
}

void add_paragraph(Text *text, const char *margin, const char *label, const char *words)
{
    size_t used = column_count(margin) + column_count(label);
    size_t room = used + LEAST_ROOM > PAGE_WIDTH ? LEAST_ROOM : PAGE_WIDTH - used;
    const char *hanging = arena_format(text->arena, "%*s", (int)column_count(label), "");
    for (const char *lead = label; *words; lead = hanging) {
        size_t length = line_length(words, room);
        text_format(text, "%s%s%.*s\n", margin, lead, (int)length, words);
        words += length + strspn(words + length, " ");
    }
}
