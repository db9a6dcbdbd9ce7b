#include "support/diagnostics.h"

#include <inttypes.h>
#include <string.h>

#include "support/utf8.h"

/* Of a longer line, only the part around the caret is quoted. */
enum { MAX_QUOTED_BYTES = 160 };

static const struct {
    const char *name;
    const char *colour;
} SEVERITIES[] = {
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

static const char BOLD[] = "\033[1m";
static const char CARET_COLOUR[] = "\033[1;32m";
static const char PLAIN[] = "\033[0m";

const Source *diagnostics_find_source(const Diagnostics *diagnostics, const char *file)
{
    for (size_t i = 0; file && i < diagnostics->sources.count; i++)
        if (strcmp(diagnostics->sources.items[i]->name, file) == 0)
            return diagnostics->sources.items[i];
    return NULL;
}

void diagnostics_add_source(Diagnostics *diagnostics, const Source *source)
{
    if (!diagnostics_find_source(diagnostics, source->name))
        LIST_PUSH(diagnostics->arena, &diagnostics->sources, source);
}

/* UTF-16 starts with its byte-order mark, or with an ASCII character in two bytes. */
static bool is_utf16(const Source *source)
{
    const char *text = source->text;
    return source->length >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 ||
                                   memcmp(text, "\xfe\xff", 2) == 0 || !text[0] != !text[1]);
}

bool diagnostics_admit_source(Diagnostics *diagnostics, const Source *source)
{
    Location start = source_location(source, 0);
    if (source->too_large) {
        report_error(diagnostics, start, "the file is larger than the limit of %d MiB",
                     MAX_SOURCE_MEBIBYTES);
        return false;
    }
    if (is_utf16(source)) {
        report_error(diagnostics, start,
                     "the file is encoded as UTF-16; save it as UTF-8, or convert it with "
                     "'iconv -f UTF-16 -t UTF-8'");
        return false;
    }
    diagnostics_add_source(diagnostics, source);
    return true;
}

static void set_style(const Diagnostics *diagnostics, const char *style)
{
    if (diagnostics->colour)
        (void)fputs(style, diagnostics->stream);
}

/* Control characters become spaces, so that a source cannot drive the terminal. */
static void print_visibly(FILE *stream, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        bool is_control = (unsigned char)bytes[i] < ' ' || bytes[i] == '\x7f';
        (void)fputc(is_control && bytes[i] != '\t' ? ' ' : bytes[i], stream);
    }
}

/* Tabs are repeated, so the caret lines up whatever their width. */
static void print_blanks_under(FILE *stream, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!continues_character(bytes[i]))
            (void)fputc(bytes[i] == '\t' ? '\t' : ' ', stream);
}

static void quote_line(const Diagnostics *diagnostics, Location location)
{
    const Source *source = diagnostics_find_source(diagnostics, location.file);
    size_t length = 0;
    const char *line = source ? source_line(source, location.line, &length) : NULL;
    if (!line || location.column == 0)
        return;

    size_t caret = location.column <= length ? location.column - 1 : length;
    size_t start = 0;
    if (length > MAX_QUOTED_BYTES && caret > MAX_QUOTED_BYTES / 2)
        start = caret - MAX_QUOTED_BYTES / 2;
    size_t end = length - start > MAX_QUOTED_BYTES ? start + MAX_QUOTED_BYTES : length;
    while (start > 0 && start < caret && continues_character(line[start]))
        start++;
    while (end > caret && continues_character(line[end]))
        end--;

    FILE *stream = diagnostics->stream;
    int margin = fprintf(stream, "%5" PRIu32, location.line);
    (void)fputs(start > 0 ? " | ..." : " | ", stream);
    print_visibly(stream, line + start, end - start);
    (void)fprintf(stream, "%s\n%*s | %s", end < length ? "..." : "", margin, "",
                  start > 0 ? "   " : "");
    print_blanks_under(stream, line + start, caret - start);
    set_style(diagnostics, CARET_COLOUR);
    (void)fputc('^', stream);
    set_style(diagnostics, PLAIN);
    (void)fputc('\n', stream);
}

static void print_message(const Diagnostics *diagnostics, Severity severity, Location location,
                          const char *message)
{
    if (!diagnostics->stream)
        return;
    FILE *stream = diagnostics->stream;
    set_style(diagnostics, BOLD);
    if (location.file)
        (void)fprintf(stream, "%s:%" PRIu32 ":%" PRIu32 ": ", location.file, location.line,
                      location.column);
    else
        (void)fputs("vpc: ", stream);
    set_style(diagnostics, SEVERITIES[severity].colour);
    (void)fprintf(stream, "%s: ", SEVERITIES[severity].name);
    set_style(diagnostics, PLAIN);
    print_visibly(stream, message, strlen(message));
    (void)fputc('\n', stream);
    quote_line(diagnostics, location);
}

bool diagnostics_exhausted(const Diagnostics *diagnostics)
{
    return diagnostics->error_count > MAX_PRINTED_ERRORS;
}

void vreport(Diagnostics *diagnostics, Severity severity, Location location, const char *format,
             va_list arguments)
{
    if (severity == SEVERITY_ERROR && ++diagnostics->error_count == MAX_PRINTED_ERRORS + 1)
        print_message(diagnostics, SEVERITY_NOTE, (Location){0}, "too many errors; stopping here");
    if (!diagnostics_exhausted(diagnostics))
        print_message(diagnostics, severity, location,
                      arena_vformat(diagnostics->arena, format, arguments));
}

void report_error(Diagnostics *diagnostics, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(diagnostics, SEVERITY_ERROR, location, format, arguments);
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(diagnostics, SEVERITY_WARNING, location, format, arguments);
    va_end(arguments);
}

void report_note(Diagnostics *diagnostics, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vreport(diagnostics, SEVERITY_NOTE, location, format, arguments);
    va_end(arguments);
}
