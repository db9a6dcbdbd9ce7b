/* What differs between two texts, as GNU diff finds it. */
#ifndef VPC_DRIVER_DIFF_H
#define VPC_DRIVER_DIFF_H

#include "support/status.h"
#include "support/text.h"

/* Adds the hunks of a unified diff, with no header: nothing if the texts are the same. After a
 * failure it has said why. */
Status add_diff(Text *text, const char *before, const char *after, unsigned context_lines);

#endif
