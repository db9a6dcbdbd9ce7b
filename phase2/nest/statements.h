/* The body of a loop as statements that can be put into loops of their own.
 *
 * A statement is a carried value, or an op of the body other than a load or a pure one, together
 * with the loads and pure ops that it needs. Those are done again for each statement that uses
 * them.
 */
#ifndef VPC_PHASE2_NEST_STATEMENTS_H
#define VPC_PHASE2_NEST_STATEMENTS_H

#include "ir/builder.h"
#include "phase2/pass.h"

/* One bit for each statement. The carried values come last. */
typedef uint64_t StatementSet;

/* Statements that depend on each other, or share a value that cannot be computed twice. */
typedef struct {
    StatementSet members;
    StatementSet needs; /* the other groups' statements that must have run before */
    bool is_recurrence; /* it waits for what an earlier iteration computes */
} StatementGroup;

typedef struct {
    Arena *arena;
    Op *loop;
    size_t op_count;
    Map sets;                    /* of each op in the body: the statements that it is a part of */
    LIST(StatementGroup) groups; /* in an order in which they can run */
} Statements;

/* Whether the op is a statement, if it stands in the body of a loop. */
bool is_statement(const Op *op);

/* The op in the body of `loop` that is or holds `op`. */
const Op *part_of_body(const Op *loop, const Op *op);

/* Whether `op` is, or is inside, one of the ops from `first` up to but not including `end`. They
 * reach to their region's end if that is NULL. */
bool op_lies_in_run(const Op *op, const Op *first, const Op *end);

size_t count_statements(const Op *loop);

/* False if it has too many. */
bool find_statements(const PassContext *context, Op *loop, Statements *statements);

StatementSet statements_of(const Statements *statements, const Op *op);

/* Builds a loop that runs these whole groups, and gives it their results. */
void build_statements(Builder *builder, const Statements *statements, StatementSet set);

/* Removes all others from the loop itself, once they have been built elsewhere. */
void keep_statements(const Statements *statements, StatementSet set);

#endif
