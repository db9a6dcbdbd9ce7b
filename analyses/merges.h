/* Merges: the values that only pass one of several others on. They are the results of `select`,
 * `choose last` and the ops with regions, and what a loop carries. */
#ifndef VPC_ANALYSES_MERGES_H
#define VPC_ANALYSES_MERGES_H

#include "analyses/exits.h"

typedef LIST(Use *) UseList;

/* The operands that the value may be a copy of; none if it is no merge. */
UseList merge_sources(const Exits *exits, const Value *value);

/* The merges that may be a copy of this operand. */
ValueList merge_targets(Arena *arena, const Use *use);

#endif
