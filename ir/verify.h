/* Holds a module to the rules of docs/ir.md. */
#ifndef VPC_IR_VERIFY_H
#define VPC_IR_VERIFY_H

#include "ir/module.h"

typedef struct {
    const char *message;    /* in the module's arena */
    const Routine *routine; /* NULL if the fault lies outside any */
    Location location;
} Violation;

/* Returns whether the module is valid, and if not, the first violation. */
bool verify_module(Module *module, Violation *violation);

#endif
