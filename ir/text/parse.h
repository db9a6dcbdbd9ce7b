/* Reads the text form of the IR, which docs/ir-text.md describes. */
#ifndef VPC_IR_TEXT_PARSE_H
#define VPC_IR_TEXT_PARSE_H

#include "ir/module.h"
#include "support/diagnostics.h"

enum {
    /* Of regions and of shapes. A Pascal statement may become several regions. */
    MAX_TEXT_NESTING = 50000,
    MAX_TEXT_ROUTINE_NESTING = 2000,
};

/* Returns a verified module, or NULL after reporting the first error. Adds the source to
 * `diagnostics`. It recurses as deeply as the text nests, so it needs a large stack. */
Module *parse_module(Arena *arena, Diagnostics *diagnostics, const Source *source);

#endif
