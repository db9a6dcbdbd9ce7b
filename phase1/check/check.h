/* Resolves a program's names, gives its expressions types, and holds it to the standard's rules. */
#ifndef VPC_PHASE1_CHECK_CHECK_H
#define VPC_PHASE1_CHECK_CHECK_H

#include "phase1/compilation.h"
#include "phase1/syntax.h"

/* The result is fit for lowering only if no error has been reported. */
PascalProgram *check_program(Compilation *compilation, const ProgramSyntax *syntax);

#endif
