/* Which variables can be reached other than by their name in their own routine. */
#ifndef VPC_ANALYSES_ESCAPES_H
#define VPC_ANALYSES_ESCAPES_H

#include "analyses/analyses.h"

/* Whether the variable, or a part of it, is an argument of some call. */
bool variable_is_passed(Analyses *analyses, const Variable *variable);

/* Whether it is a global, or a nested routine names it. */
bool variable_is_shared(Analyses *analyses, const Variable *variable);

/* Whether a nested routine names it. */
bool parameter_is_shared(Analyses *analyses, const Value *parameter);

/* The shapes of the arguments that lie in a variant. */
typedef LIST(const Shape *) ShapeList;
const ShapeList *shapes_passed_from_variants(Analyses *analyses);

#endif
