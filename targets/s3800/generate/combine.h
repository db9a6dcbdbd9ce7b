/* Clean-up after selection, on virtual registers. */
#ifndef VPC_TARGETS_S3800_GENERATE_COMBINE_H
#define VPC_TARGETS_S3800_GENERATE_COMBINE_H

#include "targets/s3800/generate/code.h"

/* The twin of an instruction that takes its second operand from storage, or INSTRUCTION_NONE. */
Mnemonic storage_form(Mnemonic mnemonic);

/* Lets the instruction fetch from the place what it would read from `reg`, if it has such a twin
 * and does not use the register otherwise. */
bool fetch_instead(Instruction *instruction, const Register *reg, Place place);

/* Removes the instructions whose results are never needed. */
void remove_dead_instructions(Procedure *procedure);

/* Merges a load into the one instruction that uses it: `L 3,x` and `AR 2,3` become `A 2,x`. */
void merge_loads(Procedure *procedure);

#endif
