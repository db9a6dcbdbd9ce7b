/* Messages about a source file:
 *
 *     heat.pas:12:9: error: 'sweap' is not declared; did you mean 'sweep'?
 *        12 |         sweap(grid);
 *           |         ^
 */
#ifndef VPC_SUPPORT_DIAGNOSTICS_H
#define VPC_SUPPORT_DIAGNOSTICS_H

#include <stdbool.h>
#include <stdio.h>

#include "support/list.h"
#include "support/location.h"
#include "support/source.h"

/* Errors after this many are counted, but not printed. */
enum { MAX_PRINTED_ERRORS = 50 };

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

/* Start one as `Diagnostics diagnostics = {.arena = arena, .stream = stderr};`. */
typedef struct {
    Arena *arena;
    FILE *stream; /* NULL counts errors and prints nothing */
    bool colour;
    size_t error_count;
    LIST(const Source *) sources;
} Diagnostics;

/* Lets messages quote the lines of `source`. Adding a source again changes nothing. */
void diagnostics_add_source(Diagnostics *diagnostics, const Source *source);

/* The added source that has the name `file`, or NULL. */
const Source *diagnostics_find_source(const Diagnostics *diagnostics, const char *file);

/* Adds `source` for a parser. Returns false after an error if it is too large or is UTF-16. */
bool diagnostics_admit_source(Diagnostics *diagnostics, const Source *source);

/* The line and the caret are left out when the location is in no added source. A note belongs to
 * the error or warning before it. */
void report_error(Diagnostics *diagnostics, Location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
void report_warning(Diagnostics *diagnostics, Location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
void report_note(Diagnostics *diagnostics, Location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
void vreport(Diagnostics *diagnostics, Severity severity, Location location, const char *format,
             va_list arguments) PRINTF_LIKE(4, 0);

/* Whether nothing more will be printed, so that looking for further errors is wasted work. */
bool diagnostics_exhausted(const Diagnostics *diagnostics);

#endif
