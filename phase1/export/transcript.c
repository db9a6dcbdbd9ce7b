/* The interface of a unit in its own words. They are those that vpc read, after conditional text
 * and include files, so Free Pascal cannot read another interface. */
#include <string.h>
#include <strings.h>

#include "phase1/export/entries.h"
#include "support/text.h"

static bool spells(const Written *word, const char *text)
{
    return word->span.length == strlen(text) &&
           strncasecmp(word->span.text, text, word->span.length) == 0;
}

/* The first such word outside parentheses, which must be there. */
const Written *find_word(const Written *word, const char *text)
{
    for (int depth = 0; depth > 0 || !spells(word, text); word++)
        depth += spells(word, "(") - spells(word, ")");
    return word;
}

/* With its modifiers. */
Passage heading_passage(const Exports *exports, const PascalRoutine *routine)
{
    const Written *first = exports->unit->transcript.items;
    while (first->span.text != routine->type->span.text)
        first++;
    const Written *end = find_word(first, ";") + 1;
    for (const Written *next = end; next->is_modifier || next->is_directive; next++)
        if (next->is_modifier) {
            next = find_word(next, ";");
            end = next + 1;
        }
    return (Passage){first, end};
}

Passage result_type_passage(Passage heading)
{
    const Written *first = find_word(heading.first, ":") + 1;
    return (Passage){first, find_word(first, ";")};
}

bool has_modifier(Passage heading, const char *modifier)
{
    for (const Written *word = heading.first; word < heading.end; word++)
        if (word->is_modifier && spells(word, modifier))
            return true;
    return false;
}

static void add_gap(Text *text, Span before, Span after)
{
    if (before.start.file != after.start.file || before.last_line != after.start.line)
        text_format(text, "\n%*s", (int)after.start.column - 1, "");
    else if (before.text + before.length != after.text)
        text_add_char(text, ' ');
}

const char *passage_text(Arena *arena, Passage passage)
{
    Text text = {.arena = arena};
    for (const Written *word = passage.first; word < passage.end; word++) {
        if (word > passage.first)
            add_gap(&text, word[-1].span, word->span);
        text_add_bytes(&text, word->span.text, word->span.length);
    }
    return text_string(&text);
}
