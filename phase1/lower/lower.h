/* From a checked syntax tree to IR. */
#ifndef VPC_PHASE1_LOWER_LOWER_H
#define VPC_PHASE1_LOWER_LOWER_H

#include "ir/module.h"
#include "phase1/compilation.h"
#include "phase1/symbols.h"

/* The module lives in the compilation's arena, and shares the program's names. */
Module *lower_program(Compilation *compilation, const PascalProgram *program);

#endif
