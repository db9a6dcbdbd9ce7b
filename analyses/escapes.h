/* Which variables can be reached other than by their name in their own routine. */
#ifndef VPC_ANALYSES_ESCAPES_H
#define VPC_ANALYSES_ESCAPES_H

#include "analyses/analyses.h"

/* Whether the variable, or a part of it, is an argument of some call. */
bool variable_is_passed(Analyses *analyses, const Variable *variable);

/* Whether it is a global, or a nested routine names it. */
bool variable_is_shared(Analyses *analyses, const Variable *variable);

#endif
