/* From the text of a program or unit to its syntax tree. */
#ifndef VPC_PHASE1_PARSE_PARSE_H
#define VPC_PHASE1_PARSE_PARSE_H

#include "phase1/compilation.h"
#include "phase1/syntax.h"

/* Slips whose meaning is plain, such as `=` for `:=`, are reported and mended, and the tree is
 * still worth checking. After any other error the result is NULL. */
ProgramSyntax *parse_source(Compilation *compilation, const Source *source, const Dialect *dialect);

#endif
