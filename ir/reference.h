/* Questions about a reference that its chain of `element`, `field` and `view` ops answers. */
#ifndef VPC_IR_REFERENCE_H
#define VPC_IR_REFERENCE_H

#include "ir/module.h"

/* The reference that this one is a part or a view of, or NULL if it is a root: a variable, a
 * parameter or a `deref`. */
Value *reference_parent(const Value *reference);
Value *reference_root(const Value *reference);

/* The place itself, or the outermost record that it lies in by way of fields alone. */
Value *reference_without_fields(const Value *reference);

/* Whether the place exists if its subscripts are in bounds, as one on the heap need not. */
bool has_solid_root(const Value *reference);

/* Whether the way from its root leads through a field of a union. */
bool lies_in_variant(const Value *reference);

typedef struct {
    Value *low, *high; /* i32; both NULL for an open parameter, which only a view gives bounds */
} Bounds;

/* The bounds of a dimension of an array, counted from 0 for the outermost. */
Bounds reference_bounds(Module *module, const Value *array, size_t dimension);

/* Of a `deref`, `allocate` or `release`: NULL unless the block is open. */
Value *block_high_bound(const Op *op);

/* What a run-time test has found about a heap block: see docs/ir.md. */
typedef struct {
    Value *proof; /* NULL if the block has no label */
    Value *family;
    Value *entry; /* the element of a table that holds the pointer; NULL in a family of one */
} BlockLabel;

BlockLabel block_label(const Value *root);

#endif
