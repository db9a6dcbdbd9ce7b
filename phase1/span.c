#include "phase1/span.h"

#include "support/text.h"
#include "support/utf8.h"

enum { MAX_TEXT_LENGTH = 60 };

Span span_join(Span first, Span last)
{
    if (first.start.file != last.start.file || last.text + last.length < first.text)
        return first;
    first.length = (uint32_t)(last.text - first.text) + last.length;
    first.last_line = last.last_line;
    return first;
}

Span span_after(Span span)
{
    uint32_t column = span.start.line == span.last_line ? span.start.column + span.length : 1;
    Location end = {span.start.file, span.last_line, column};
    return (Span){end, span.text + span.length, 0, span.last_line, span.switches};
}

const char *span_text(Arena *arena, Span span)
{
    Text text = {.arena = arena};
    bool after_blank = false;
    for (uint32_t i = 0; i < span.length; i++) {
        unsigned char byte = (unsigned char)span.text[i];
        if (text.length >= MAX_TEXT_LENGTH && !continues_character(span.text[i])) {
            text_add(&text, "...");
            break;
        }
        if (byte > ' ')
            text_add_char(&text, span.text[i]);
        else if (!after_blank)
            text_add_char(&text, ' ');
        after_blank = byte <= ' ';
    }
    return text_string(&text);
}
