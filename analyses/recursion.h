/* What a group of recursive routines shares, and whether its calls keep out of each other's way.
 *
 * An *environment* is one activation. Memory that several of them reach is of three kinds: what
 * nobody writes; *state*, a few scalars that could as well pass in and out of each call as values;
 * and the rest, in which each environment must keep to a *footprint* of its own.
 * docs/recursion.md describes the conditions.
 */
#ifndef VPC_ANALYSES_RECURSION_H
#define VPC_ANALYSES_RECURSION_H

#include "analyses/analyses.h"

/* The most scalars in a variable of which each environment gets a copy. */
enum { LEAF_LIMIT = 96 };

/* A parameter of the group. The n-th parameter of a type or shape is the same in all members. */
typedef struct {
    const Value *model;
    size_t position;
    bool is_invariant; /* every recursive call passes it on */
    bool is_written;   /* of a reference */
    bool is_copied;    /* of a reference: its contents can pass in, and out if it is written */
} Formal;

typedef enum {
    FOOTPRINT_NONE,    /* nothing is written but state and local variables */
    FOOTPRINT_NODE,    /* the node that a parameter names, by a pointer or by its number */
    FOOTPRINT_SUBTREE, /* that node and its children */
    FOOTPRINT_SEGMENT, /* the elements between two parameters */
} FootprintKind;

/* A segment runs from `low` to `high + offset`, to which `low` is added if `high` is a length. The
 * proof supposes that the first call's segment lies within 0..`limit` and has at least
 * `least_length` elements. The proof for a numbered node supposes `least_node` or more. */
typedef struct {
    const Value *node;
    int64_t least_node;
    const Value *low, *high;
    int64_t offset, least_length, limit;
    FootprintKind kind;
    bool is_length;
    bool shares_ends; /* they are only read, and so may be those of a neighbour too */
} Footprint;

/* Whether its proof supposes something of the first call. */
static inline bool footprint_needs_test(const Footprint *footprint)
{
    return footprint->kind == FOOTPRINT_SEGMENT ||
           (footprint->node && footprint->node->type != TYPE_POINTER);
}

typedef struct {
    Analyses *analyses;
    Arena *arena;
    RoutineList members;
    OpList calls; /* of members, in members */
    LIST(Formal *) formals;
    Map formal_of_parameter;
    ValueList state; /* the variables from outside that are state */
    Footprint footprint;

    /* Clauses for remarks, each NULL if it does not apply. */
    const char *obstacle; /* why the group has no normal form; nothing else is then known */
    const char *conflict; /* why environments may meet in memory */
    const char *advice;   /* for a group that backtracks */

    bool has_ordered_effect; /* the obstacle is input, output, the heap or a jump */
} Recursion;

typedef LIST(Recursion *) RecursionList;

/* The groups that the source has and no pass has yet taken, callees first. */
RecursionList find_recursions(Analyses *analyses, Arena *arena);

static inline Formal *formal_of(const Recursion *recursion, const Value *parameter)
{
    return map_get(&recursion->formal_of_parameter, parameter);
}

/* How many scalars the shape has; more than LEAF_LIMIT if it has too many, or a union. */
size_t leaf_count(const Shape *shape);

#endif
