/* How large a program may be. Past a limit it is refused; docs/diagnostics.md lists them. */
#ifndef VPC_PHASE1_LIMITS_H
#define VPC_PHASE1_LIMITS_H

enum {
    /* The depth of a statement, of an expression and of a type, which bounds every recursion
     * over the tree. Each term of a sum and each arm of an `else if` chain is one level. */
    MAX_NESTING = 10000,
    /* Routines, records and `with` statements inside one another. */
    MAX_SCOPE_DEPTH = 1000,
    MAX_SET_MEMBERS = 65536,
    MAX_ARRAY_LENGTH = 2147483647, /* of one dimension */
    MAX_LABEL = 9999,
    MAX_INCLUDE_DEPTH = 32,
    MAX_INCLUDES = 10000, /* in one program or unit, counting each use of a macro */
    MAX_TYPE_GIBIBYTES = 1024,
    /* All the variables of one block. */
    MAX_BLOCK_GIBIBYTES = 16,
};

#endif
