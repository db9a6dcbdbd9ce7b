/* Which values of a vector region differ from lane to lane. */
#ifndef VPC_IR_VARYING_H
#define VPC_IR_VARYING_H

#include "ir/op.h"

/* Marks what varies in the region, its inner loops and branches included. No mark is taken away. */
void vector_infer_varying(Op *vector);

/* Whether the region ends in a yield whose operand at this position varies. */
bool region_yields_varying(const Region *region, size_t position);

#endif
