/* The warning that integer arithmetic overflows. */
#ifndef VPC_ANALYSES_OVERFLOW_H
#define VPC_ANALYSES_OVERFLOW_H

#include "ir/module.h"
#include "support/diagnostics.h"

/* For a module as phase 1 makes it, so that the warnings do not depend on the passes. */
void warn_of_overflow(Diagnostics *diagnostics, Module *module);

#endif
