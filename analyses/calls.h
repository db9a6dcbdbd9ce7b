/* The call graph. */
#ifndef VPC_ANALYSES_CALLS_H
#define VPC_ANALYSES_CALLS_H

#include "analyses/analyses.h"

typedef struct {
    RoutineList routines;
    bool recursive; /* they can all call each other, and themselves */
} CallGroup;

/* In the baseline, a call through a parameter is taken to reach every routine that is passed
 * anywhere. With precise aliases it reaches those that the parameter can be. */
typedef struct CallGraph {
    LIST(CallGroup *) groups; /* callees first */
    Map group_of_routine, node_of_routine, targets_of_parameter;
} CallGraph;

const CallGraph *call_graph(Analyses *analyses);
bool routine_is_recursive(Analyses *analyses, const Routine *routine);

/* Whether the call names a routine that can lead back to the one that makes it. */
bool call_recurses(Analyses *analyses, const Op *call);

/* Whether the routine is an argument of some call, so that not all of its calls name it. */
bool routine_is_passed(const Routine *routine);

/* Whether a chain of calls leads from the main routine to this one. */
bool routine_is_reached(Analyses *analyses, const Routine *routine);

typedef struct {
    Routine *const *items;
    size_t count;
} Routines;

/* The routines that the call may run; none if they are not known. */
Routines call_targets(Analyses *analyses, const Op *call);

/* The routines in which this one is among the targets of a call. */
Routines routine_callers(Analyses *analyses, const Routine *routine);

#endif
