/* How the printer spells the smallest parts of the text: names, constants and strings. */
#ifndef VPC_IR_TEXT_SPELL_H
#define VPC_IR_TEXT_SPELL_H

#include "ir/text/syntax.h"
#include "support/text.h"

/* The names that are taken. Those of the `outer` scopes count as taken too. */
typedef struct NameScope {
    Dictionary counts; /* how often each identifier has been given out */
    const struct NameScope *outer;
} NameScope;

/* A name that is new in the scope: `%x`, then `%x.1` and so on. For no identifier, a number. */
const char *spell_new_name(Arena *arena, NameScope *scope, Sigil sigil, const char *identifier);

void spell_constant(Text *text, Type type, Scalar constant);
void spell_string(Text *text, const void *bytes, size_t length);

#endif
