/* Stretches of source text. Messages quote them, so users read their own words. */
#ifndef VPC_PHASE1_SPAN_H
#define VPC_PHASE1_SPAN_H

#include "support/arena.h"
#include "support/location.h"

/* The settings that directives such as {$R+} change from one place in the text to the next. */
typedef enum {
    SWITCH_RANGE = 1 << 0,
    SWITCH_OVERFLOW = 1 << 1,
    SWITCH_IO = 1 << 2, /* a failure stops the program, and does not go to IOResult */
    SWITCH_LONG_STRINGS = 1 << 3,
    SWITCH_COMPLETE_BOOLEANS = 1 << 4,
    SWITCH_ASSERTIONS = 1 << 5,
    SWITCH_DOUBLE_CONSTANTS = 1 << 6, /* no literal is a `single` */
} Switch;

typedef struct {
    Location start;
    const char *text; /* points into the source */
    uint32_t length;
    uint32_t last_line;
    unsigned switches; /* at its start */
} Span;

typedef struct {
    const char *key;      /* in lower case, and unique: the same name has the same pointer */
    const char *spelling; /* as written here */
    Location location;
    const struct Symbol *unit; /* the one that qualifies it, or NULL */
} Identifier;

/* From the start of `first` to the end of `last`; just `first` if they are in two files. */
Span span_join(Span first, Span last);

/* The empty span just after `span`. Its location is exact when `span` lies on one line. */
Span span_after(Span span);

/* The text on one line, cut short with "..." if it is long. */
const char *span_text(Arena *arena, Span span);

#endif
