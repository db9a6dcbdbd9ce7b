/* The size of a type, for SizeOf and casts. Lowering decides it (lower/shapes.c). */
#ifndef VPC_PHASE1_LAYOUT_H
#define VPC_PHASE1_LAYOUT_H

#include "ir/shape.h"
#include "phase1/types.h"

uint64_t measure_type(const PascalType *type, DataLayout layout);

#endif
