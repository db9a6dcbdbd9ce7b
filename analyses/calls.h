/* The call graph. */
#ifndef VPC_ANALYSES_CALLS_H
#define VPC_ANALYSES_CALLS_H

#include "analyses/analyses.h"

typedef struct {
    RoutineList routines;
    bool recursive; /* they can all call each other, and themselves */
} CallGroup;

/* A call through a parameter is taken to reach every routine that is passed anywhere. */
typedef struct CallGraph {
    LIST(CallGroup *) groups; /* callees first */
    Map group_of_routine;
} CallGraph;

const CallGraph *call_graph(Analyses *analyses);
bool routine_is_recursive(Analyses *analyses, const Routine *routine);

/* Whether the routine is an argument of some call, so that its callers are not all known. */
bool routine_is_passed(const Routine *routine);

#endif
