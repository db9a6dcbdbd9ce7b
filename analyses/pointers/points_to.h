/* The storage graph of the whole program, and where values and places lie in it. */
#ifndef VPC_ANALYSES_POINTERS_POINTS_TO_H
#define VPC_ANALYSES_POINTERS_POINTS_TO_H

#include "analyses/analyses.h"
#include "analyses/pointers/storage.h"

/* A routine gives a new value to pointers that may lie on the heap. */
typedef struct {
    const Routine *routine;
    Storage *cell;
} PointerWrite;

typedef struct PointsTo {
    StorageGraph graph;
    bool complete; /* otherwise a call had unknown targets, and nothing is known */
    size_t op_count;
    Map node_of_value; /* a pointer's blocks, or the places of a variable or a parameter */
    Map holds_pointer; /* of shapes */
    LIST(PointerWrite) writes;
} PointsTo;

PointsTo *points_to(Analyses *analyses);

bool shape_holds_pointer(PointsTo *facts, const Shape *shape);

/* The leader of the node for the blocks that a pointer can point to, or for the places that a
 * reference can be. A value that is younger than the graph is traced to older ones; the result is
 * NULL if that fails. A place that holds no pointer need have no node. */
Storage *pointer_storage(PointsTo *facts, const Value *pointer);
Storage *place_storage(PointsTo *facts, const Value *reference);

/* Two pointers to one block have the same family in whichever routines they are, and so have two
 * references to one pointer. This is NULL where the node is, or is akin to the unknown one. */
Storage *known_family(const PointsTo *facts, Storage *node);

/* From now on the pointer, which belongs to no routine, stands for all of a family. */
void adopt_pointer(PointsTo *facts, const Value *pointer, Storage *family);

/* The node that a reference leads to from that of its root. With `create` it is never NULL. */
Storage *follow_reference(StorageGraph *graph, Storage *root, const Value *reference, bool create);

/* Whether a view sees an array of the very elements that its root consists of. */
bool view_keeps_elements(const Value *view);

#endif
