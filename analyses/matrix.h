/* Control and data dependences as a matrix, at four grains. docs/dependences.md has examples.
 *
 * Pure ops are no nodes: a value that passes through them links the nodes at both ends. Building a
 * matrix takes time in proportion to the square of the number of nodes.
 */
#ifndef VPC_ANALYSES_MATRIX_H
#define VPC_ANALYSES_MATRIX_H

#include "analyses/dependence.h"

typedef enum {
    DEPENDENCE_FLOW,    /* the sink reads what the source wrote */
    DEPENDENCE_ANTI,    /* overwrites what it read */
    DEPENDENCE_OUTPUT,  /* overwrites what it wrote */
    DEPENDENCE_VALUE,   /* uses a value that it computed */
    DEPENDENCE_CONTROL, /* runs only as the source decides */
    DEPENDENCE_CHECK,   /* may rely on a check that the source has made */
    DEPENDENCE_STREAM,  /* their order shows in the input and output, or in the heap */
    DEPENDENCE_KIND_COUNT
} DependenceKind;

typedef struct {
    OpList ops;           /* in the order of the code */
    const Value *carried; /* set, with no ops, for a scalar that a loop carries */
} MatrixNode;

typedef struct {
    size_t source, sink;
    DependenceKind kind;
    const Value *place; /* of a dependence through memory; NULL if it may be any */

    /* In the matrix of a loop alone. The vectors are over its loops that hold both nodes. */
    DistanceVectors vectors;
    const Dependence *accesses;
} MatrixEdge;

typedef struct {
    LIST(MatrixNode) nodes;
    LIST(MatrixEdge) edges;
    unsigned char *entries;
} Matrix;

/* Has bit k set if there is an edge of kind k. */
static inline unsigned matrix_entry(const Matrix *matrix, size_t source, size_t sink)
{
    return matrix->entries[source * matrix->nodes.count + sink];
}

/* The ops of one block, which is a node of matrix_of_blocks(). */
Matrix matrix_of_ops(Analyses *analyses, Arena *arena, const OpList *block);

/* The D matrix: the ops of a loop, at any depth, and the scalars that its loops carry. */
Matrix matrix_of_loop(Analyses *analyses, Arena *arena, const Op *loop);

/* The blocks of one run of a region: each op with regions, each call, and each stretch between. */
Matrix matrix_of_blocks(Analyses *analyses, Arena *arena, const Region *region);

/* The routines that one run of `caller` calls. A node holds all calls of one of them. */
Matrix matrix_of_routines(Analyses *analyses, Arena *arena, const Routine *caller);

#endif
