/* The directives that concern the driver. docs/directives.md gives their meanings. */
#ifndef VPC_DRIVER_DIRECTIVES_H
#define VPC_DRIVER_DIRECTIVES_H

#include "ir/module.h"
#include "support/diagnostics.h"

bool asserts_independence(const Module *module);

/* After phase 2: reports each loop with `require_vector` whose code is scalar, and returns whether
 * there is none. */
bool meets_vector_requirements(Diagnostics *diagnostics, const Module *module);

#endif
