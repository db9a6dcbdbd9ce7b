/* From a checked syntax tree to IR. */
#ifndef VPC_PHASE1_LOWER_LOWER_H
#define VPC_PHASE1_LOWER_LOWER_H

#include "ir/module.h"
#include "phase1/options.h"
#include "phase1/symbols.h"

/* The module lives in `arena`, and shares the program's names. */
Module *lower_program(Arena *arena, const PascalProgram *program, const Phase1Options *options);

#endif
