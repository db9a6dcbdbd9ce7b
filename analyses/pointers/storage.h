/* The storage graph: a node stands for a set of places, and its edges lead to their fields and to
 * the heap blocks that they point to. An array is one node with its elements. When one pointer can
 * be copied to another, their targets are unified, so that a whole list is a node or two.
 *
 * A node belongs to one group of routines, and each call of the group copies the nodes that its
 * parameters and results reach. A routine that builds two lists therefore keeps them apart. What a
 * global or a variable of an enclosing routine reaches is shared instead, and never copied.
 */
#ifndef VPC_ANALYSES_POINTERS_STORAGE_H
#define VPC_ANALYSES_POINTERS_STORAGE_H

#include "ir/module.h"

typedef struct Storage Storage;
typedef LIST(Storage *) StorageList;

/* What a group of routines shows to its callers. */
typedef struct {
    StorageList nodes;
    LIST(Storage **) copies; /* of the nodes, for each call from outside the group */
} Signature;

typedef struct {
    const Field *field; /* NULL for the target of a pointer */
    Storage *to;
} StorageEdge;

struct Storage {
    Storage *leader; /* the node that this one was unified with, or itself */
    Storage *family; /* the same among a node and its copies */
    LIST(StorageEdge) edges;
    bool shared;
    Signature *home; /* NULL for a node that stands for its whole family */
    size_t rank;     /* in its signature, from 1; 0 if callers cannot see it */
};

typedef struct {
    Arena *arena;
    Storage *unknown; /* all that variants and files hide; its edges lead back to it */
    Signature *current;
    StorageList pending;
} StorageGraph;

StorageGraph storage_graph_create(Arena *arena);

/* A new node of the current group. */
Storage *storage_create(StorageGraph *graph);
Storage *storage_leader(Storage *node);
Storage *storage_family(Storage *node);

/* Follows an edge. The first gives NULL if there is none, and the second makes it. */
Storage *storage_find_part(const StorageGraph *graph, Storage *node, const Field *field);
Storage *storage_part(StorageGraph *graph, Storage *node, const Field *field);

/* Either may be NULL, for nil. */
void storage_unify(StorageGraph *graph, Storage *first, Storage *second);

/* Ends the current group, whose parameters and results have the given nodes. */
void signature_close(StorageGraph *graph, const StorageList *roots);

/* Copies a closed signature into the current group, and finds the copy of one of its nodes. */
Storage **signature_copy(StorageGraph *graph, Signature *signature);
Storage *storage_in_copy(Storage *node, Storage *const *copy);

/* Once all is unified, puts each node of the signature in one family with its copies. */
void signature_join_families(const Signature *signature);

#endif
