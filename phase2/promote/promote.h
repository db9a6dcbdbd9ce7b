/* The `promote` pass, for another pass to finish code that it has written with variables. */
#ifndef VPC_PHASE2_PROMOTE_PROMOTE_H
#define VPC_PHASE2_PROMOTE_PROMOTE_H

#include "phase2/pass.h"

/* Replaces the scalar variables that the routine alone loads and stores by values. */
bool promote_locals(PassContext *context, Routine *routine);

#endif
