/* The remarks of `partition`: each array's layout, each message and its cause, and how far each
 * loop and routine is closed. */
#ifndef VPC_PHASE2_PARTITION_ACCOUNT_H
#define VPC_PHASE2_PARTITION_ACCOUNT_H

#include "phase2/partition/nests.h"

/* These read the code before it is rewritten. */
void account_for_arrays(const Patterns *patterns);
void account_for_nest(const Patterns *patterns, const Nest *nest);
void account_for_lone_read(const Patterns *patterns, const Touch *touch);

/* For the rewritten code. */
bool is_open(Analyses *analyses, const Op *loop);
void account_for_closure(const Patterns *patterns, const Nests *nests);

#endif
