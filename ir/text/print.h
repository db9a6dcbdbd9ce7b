/* Writes the text form of the IR, which docs/ir-text.md describes. */
#ifndef VPC_IR_TEXT_PRINT_H
#define VPC_IR_TEXT_PRINT_H

#include "ir/module.h"
#include "support/text.h"

typedef struct {
    /* Leaves out what ties the code to its source and its history: locations, the table of source
     * loops, origins and growth. What is left suits a test that compares texts. */
    bool omit_locations;

    /* Numbers values by their ids, which a change elsewhere leaves alone. That suits a diff. */
    bool names_by_id;
} PrintOptions;

/* Both recurse as deeply as the code nests. */
void print_module(Text *text, const Module *module, PrintOptions options);

/* One routine, without the declarations that it refers to. */
void print_routine(Text *text, const Routine *routine, PrintOptions options);

/* One op of a routine and all inside it, with the values numbered as it mentions them. */
void print_lone_op(Text *text, const Op *op, PrintOptions options);

#endif
