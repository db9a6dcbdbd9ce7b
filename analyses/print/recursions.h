/* The parts of what `--print-analysis=recursion` prints of one group. */
#ifndef VPC_ANALYSES_PRINT_RECURSIONS_H
#define VPC_ANALYSES_PRINT_RECURSIONS_H

#include "analyses/recursion/folds.h"
#include "analyses/recursion/phases.h"
#include "support/text.h"

void print_recursion_heading(Text *text, const Recursion *recursion);

/* The environment, the head, the guarded calls and the tail. There is a fold and a name for each
 * result. */
void print_phases(Text *text, const Phases *phases, const Fold *folds, const char *const *names);

/* `obstacle` is what was found beyond the group's own facts, or NULL. */
void print_independence(Text *text, const Recursion *recursion, const char *obstacle);

#endif
