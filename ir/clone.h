/* Copies code, replacing values on the way. Start as `Cloner cloner = {.arena = scratch};`. */
#ifndef VPC_IR_CLONE_H
#define VPC_IR_CLONE_H

#include "ir/builder.h"

typedef struct {
    Arena *arena;
    Map copies; /* of values, and of the ops that exits name */
} Cloner;

/* Later copies use `replacement` where the original uses `original`. */
void cloner_substitute(Cloner *cloner, const Value *original, Value *replacement);

/* What stands for the value in the copy: itself if it was neither copied nor substituted. */
Value *cloned_value(const Cloner *cloner, Value *original);

/* Copies the op with all that it holds. Whether a lanewise result varies follows from the new place
 * and inputs. */
Op *clone_op(Builder *builder, Cloner *cloner, const Op *original);

/* Copies the ops of the region, but not its terminator. */
void clone_contents(Builder *builder, Cloner *cloner, const Region *original);

#endif
