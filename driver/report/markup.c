/* Text and Markdown as HTML. */
#include <string.h>

#include "driver/report/page.h"
#include "driver/report/prose.h"
#include "support/utf8.h"

void add_escaped(Text *html, const char *string)
{
    static const char *const entities[] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\''] = "&#39;"};
    while (*string) {
        unsigned char first = (unsigned char)*string;
        size_t length = utf8_length(string);
        if (length == 0 || (first < ' ' && first != '\n' && first != '\t'))
            text_add(html, "&#xfffd;");
        else if (first < COUNT_OF(entities) && entities[first])
            text_add(html, entities[first]);
        else
            text_add_bytes(html, string, length);
        string += length ? length : 1;
    }
}

void add_element(Text *html, const char *opening, const char *content)
{
    text_format(html, "<%s>", opening);
    add_escaped(html, content);
    text_format(html, "</%.*s>", (int)strcspn(opening, " "), opening);
}

static void add_prose(Text *html, const char *line)
{
    for (bool is_code = false; *line; is_code = !is_code) {
        size_t length = strcspn(line, "`");
        const char *piece = arena_copy(html->arena, line, length);
        if (is_code)
            add_element(html, "code", piece);
        else
            add_escaped(html, piece);
        line += length + (line[length] != '\0');
    }
}

void add_markdown(Text *html, const char *markdown)
{
    bool is_code = false;
    text_add(html, "<p>");
    while (*markdown) {
        const char *line = take_line(html->arena, &markdown);
        if (strncmp(line, "```", strlen("```")) == 0) {
            is_code = !is_code;
            text_add(html, is_code ? "</p><pre>" : "</pre><p>");
        } else if (!*line && !is_code) {
            text_add(html, "</p><p>");
        } else {
            (is_code ? add_escaped : add_prose)(html, line);
            text_add_char(html, '\n');
        }
    }
    text_add(html, "</p>\n");
}
