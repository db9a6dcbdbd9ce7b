/* Branches and loops that give no results. Each function ends the new regions with yields, and
 * returns a builder for the inside, so that nested code is built from top to bottom. */
#ifndef VPC_PHASE2_SCAFFOLDS_H
#define VPC_PHASE2_SCAFFOLDS_H

#include "ir/builder.h"
#include "ir/reference.h"

/* For a region that has no terminator yet. */
Builder enter_region(Region *region, Location location);

Builder enter_if(Builder *builder, Value *condition);              /* with an empty `else` */
Builder enter_for(Builder *builder, Bounds bounds, Value **index); /* counting up by 1 */

#endif
