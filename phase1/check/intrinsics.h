/* The routines of Turbo and Free Pascal that no Pascal heading can describe. A call of one is
 * rewritten as other statements or expressions, most often as a call into the System unit. */
#ifndef VPC_PHASE1_CHECK_INTRINSICS_H
#define VPC_PHASE1_CHECK_INTRINSICS_H

#include "phase1/check/checker.h"

/* A call with a fitting number of arguments, which are not yet checked. */
typedef struct {
    Checker *checker;
    Span span;
    const PascalCall *call;
    size_t count;
} Invocation;

/* A rewrite gives NULL after an error. What it gives is checked like any other tree. */
typedef struct Intrinsic {
    const char *name;
    size_t least, most; /* arguments */
    Statement *(*procedure)(const Invocation *invocation);
    Expression *(*function)(const Invocation *invocation);
} Intrinsic;

/* Each ends with a row that has no name. */
extern const Intrinsic INTRINSIC_PROCEDURES[], INTRINSIC_FUNCTIONS[];

/* These check an argument, and give NULL after an error. `wanted` may be NULL. */
Expression *value_argument(const Invocation *invocation, size_t position, const TypeClass *wanted);
Expression *variable_argument(const Invocation *invocation, size_t position,
                              const TypeClass *wanted);
Expression *converted_argument(const Invocation *invocation, size_t position,
                               const PascalType *type);

Expression *refuse_type(const Invocation *invocation, const PascalType *type); /* gives NULL */

#define LIBRARY(invocation, name, ...) \
    LIBRARY_CALL((invocation)->checker, (invocation)->span, name, __VA_ARGS__)

/* intrinsic_rows.c */
Expression *rewrite_copy(const Invocation *invocation);
Expression *rewrite_slice(const Invocation *invocation);
Expression *rewrite_concat(const Invocation *invocation);
Statement *rewrite_set_length(const Invocation *invocation);
Statement *rewrite_insert(const Invocation *invocation);
Statement *rewrite_delete(const Invocation *invocation);
Statement *rewrite_write_string(const Invocation *invocation);

/* GetMem is a function too. */
Statement *rewrite_get_memory(const Invocation *invocation);

#endif
