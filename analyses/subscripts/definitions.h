/* The formulas that define quotients, remainders, minima, selections and the like. */
#ifndef VPC_ANALYSES_SUBSCRIPTS_DEFINITIONS_H
#define VPC_ANALYSES_SUBSCRIPTS_DEFINITIONS_H

#include "analyses/subscripts/values.h"

/* Holds just when `result` is the value. NULL if there is none, or none that is worth its cost. */
const Formula *definition_of(Translator *translator, Instance *instance, const Value *value,
                             Sum result);

/* The two values between which a `select` or an `if` chooses. */
bool find_alternatives(const Value *value, const Value *alternatives[2]);

#endif
