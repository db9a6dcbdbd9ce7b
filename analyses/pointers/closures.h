/* Which routines a procedural parameter can be. */
#ifndef VPC_ANALYSES_POINTERS_CLOSURES_H
#define VPC_ANALYSES_POINTERS_CLOSURES_H

#include "ir/module.h"

/* Maps parameters of type `routine` to their RoutineList. Empty if that takes too long to find. */
Map resolve_routine_parameters(Arena *arena, const Module *module);

#endif
