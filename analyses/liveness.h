/* Where in the whole program the value of a scalar variable may still be read.
 *
 * A variable is followed if it is only ever loaded and stored by its name, and has one instance at
 * a time: it is a global, or belongs to a routine that is not recursive. Others count as always
 * live.
 */
#ifndef VPC_ANALYSES_LIVENESS_H
#define VPC_ANALYSES_LIVENESS_H

#include "analyses/analyses.h"

typedef struct Liveness Liveness;

/* The result lives in `arena`, and outlasts analyses_forget(). */
Liveness *find_liveness(Analyses *analyses, Arena *arena);

/* `op` is a loop or a block. */
bool is_live_after(const Liveness *liveness, const Variable *variable, const Op *op);
bool is_live_after_jump(const Liveness *liveness, const Variable *variable);

/* Whether the routine could use a fresh local in the variable's place: it reads no value that it
 * did not store itself, and what it stores is read by no other routine or activation, nor after a
 * jump.
 */
bool is_private_to(const Liveness *liveness, const Variable *variable, const Routine *routine);

/* The stores whose values are never read. */
OpList dead_stores(const Liveness *liveness);

#endif
