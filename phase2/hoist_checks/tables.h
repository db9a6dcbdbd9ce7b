/* Checks on the rows of a table, made once for each row instead of once for each element.
 *
 *     for i { for k { check rows[k] <> nil; ... } }    =>    all = for k { all and rows[k] <> nil }
 */
#ifndef VPC_PHASE2_HOIST_CHECKS_TABLES_H
#define VPC_PHASE2_HOIST_CHECKS_TABLES_H

#include "phase2/guard.h"

/* If the guarded nest loads the value from a table that it leaves alone, the loop index that is the
 * subscript. Otherwise NULL, and also unless `check` lies in an inner loop of a rectangular nest,
 * where one pass over the table costs little. */
const Value *table_index(const Guard *guard, const Value *value, const Op *check);

/* Builds a loop before the nest over all that such a value can be. It gives the OP_MIN or OP_MAX of
 * i32s, or for OP_AND whether no pointer is nil. NULL if the subscript has no bounds. */
Value *build_table_summary(Guard *guard, const Value *value, Opcode combiner, bool *tight);

#endif
