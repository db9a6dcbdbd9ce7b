/* Text for a terminal. */
#ifndef VPC_DRIVER_REPORT_PROSE_H
#define VPC_DRIVER_REPORT_PROSE_H

#include "support/text.h"

/* The columns that a string takes. Colours take none, and a UTF-8 character takes one. */
size_t column_count(const char *string);

/* Tabs become spaces, and other control characters '?'. */
const char *printable(Arena *arena, const char *bytes, size_t length);

/* Gives the first line of `*text` without its end, and moves `*text` on to the next. */
const char *take_line(Arena *arena, const char **text);

/* Adds `words` after `label`, broken into lines that each begin with `margin`. */
void add_paragraph(Text *text, const char *margin, const char *label, const char *words);

#endif
