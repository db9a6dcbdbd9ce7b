/* Masks as formulas: comparisons of integers, joined by `and`, `or` and `not`. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_MASKS_H
#define VPC_ANALYSES_SUBSCRIPTS_MASKS_H

#include "analyses/subscripts/values.h"

/* Holds just when the mask is true. */
const Formula *mask_formula(Translator *translator, Instance *instance, const Value *mask);

#endif
