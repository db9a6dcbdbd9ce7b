/* Values and references as the programmer would write them, for remarks. */
#ifndef VPC_ANALYSES_WORDING_H
#define VPC_ANALYSES_WORDING_H

#include "analyses/linear.h"

/* "i + 1", "a[i - 1, j]", "p^.key". What is too long or has no name becomes "...". */
const char *value_in_words(Arena *arena, const Value *value);
const char *linear_in_words(Arena *arena, const Linear *form);

/* "line 7", or "line 7 of grids.pas" if the remark's subject is in another file. For an op, that
 * may be any loop around it. */
const char *line_in_words(Arena *arena, Location place, Location subject);
const char *op_line_in_words(Arena *arena, const Op *op);

#endif
