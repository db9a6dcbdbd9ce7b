/* The directives that say how an array lies on the cells of a machine with distributed memory:
 * `distribute`, `align` and `replicate`. docs/ap1000.md gives their meanings. */
#ifndef VPC_IR_DISTRIBUTION_H
#define VPC_IR_DISTRIBUTION_H

#include "ir/module.h"

enum { RANK_LIMIT = 2 }; /* of the dimensions that can be dealt out */

/* How one dimension is to be dealt out. */
typedef struct {
    enum { DEAL_NOT, DEAL_BLOCKS, DEAL_CYCLICALLY } kind;
    int64_t block; /* for DEAL_CYCLICALLY */
} Deal;

/* Returns whether the word is `*`, `block`, `cyclic` or `cyclic(N)`. */
bool read_deal(const char *word, Deal *deal);

/* Adds one of the three to a variable. Returns NULL, or else why it cannot stand there, as a
 * clause, and then adds nothing. */
const char *variable_annotate(Module *module, Variable *variable, Annotation annotation);

/* The other array that this name, in any case, means where the variable is declared; or NULL. */
Variable *alignment_target(const Module *module, const Variable *variable, const char *name);

#endif
