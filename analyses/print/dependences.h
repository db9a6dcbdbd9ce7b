/* What `--print-analysis=dependence` prints. */
#ifndef VPC_ANALYSES_PRINT_DEPENDENCES_H
#define VPC_ANALYSES_PRINT_DEPENDENCES_H

#include "analyses/matrix.h"
#include "support/text.h"

/* Each routine's dependence matrices, at all four grains, in source terms. */
void print_dependences(Text *text, Analyses *analyses);

/* "read a[i - 1] (line 7)", and "flow (<) distance (1), proved". */
const char *matrix_node_in_words(Arena *arena, const MatrixNode *node);
void print_matrix_edge(Text *text, const MatrixEdge *edge);

#endif
