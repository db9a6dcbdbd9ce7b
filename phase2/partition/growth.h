/* Blocks that follow the part of an array that the program uses.
 *
 * Pascal's arrays are declared for the largest input, and blocks of that size would leave cells
 * idle. So a block starts empty and *grows*: before any access, all cells see to it that the blocks
 * reach as far as its subscript can, and if they must be made longer, move the elements.
 *
 *     for i = 1 to n { u[i] = 0 }    =>    grow_blocks(n - 1)
 *                                          for i = (this cell's part of 1 to n) { ... }
 *
 * What lies beyond the blocks has never been touched. A cell still has room for its share of the
 * declared bounds, and that room holds zeros.
 */
#ifndef VPC_PHASE2_PARTITION_GROWTH_H
#define VPC_PHASE2_PARTITION_GROWTH_H

#include "phase2/partition/rewriter.h"

/* Gives a variable length to the blocks that may gain from one. The layouts are final by then. */
void choose_growing_blocks(const Patterns *patterns);

/* Once the arrays have their local shapes, and before any access is rewritten. */
void build_growth(Rewriter *rewriter, const Nests *nests);

#endif
