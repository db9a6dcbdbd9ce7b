/* The code generator, from a verified module to assembly. docs/s3800-code.md has its steps. */
#ifndef VPC_TARGETS_S3800_GENERATE_GENERATE_H
#define VPC_TARGETS_S3800_GENERATE_GENERATE_H

#include "ir/machine.h"
#include "ir/module.h"
#include "support/diagnostics.h"
#include "support/text.h"

/* Adds the whole program for `machine->processors` CPUs, macros and support routines included. The
 * sources that `diagnostics` knows are quoted. Returns false after an error there, if the machine
 * cannot run the program. */
bool generate_s3800(Text *text, const Module *module, const Machine *machine,
                    Diagnostics *diagnostics);

#endif
