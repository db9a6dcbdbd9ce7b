/* Stretches of source text. Messages quote them, so users read their own words. */
#ifndef VPC_PHASE1_SPAN_H
#define VPC_PHASE1_SPAN_H

#include "support/arena.h"
#include "support/location.h"

typedef struct {
    Location start;
    const char *text; /* points into the source */
    uint32_t length;
    uint32_t last_line;
} Span;

typedef struct {
    const char *key;      /* in lower case, and unique: the same name has the same pointer */
    const char *spelling; /* as written here */
    Location location;
} Identifier;

/* From the start of `first` to the end of `last`. */
Span span_join(Span first, Span last);

/* The empty span just after `span`. Its location is exact when `span` lies on one line. */
Span span_after(Span span);

/* The text on one line, cut short with "..." if it is long. */
const char *span_text(Arena *arena, Span span);

#endif
