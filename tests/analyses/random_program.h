/* Random programs in integers, with a question about ranges before each statement.
 *
 * The main routine reads two inputs. It and one function share a scalar and an array. */
#ifndef VPC_TESTS_ANALYSES_RANDOM_PROGRAM_H
#define VPC_TESTS_ANALYSES_RANDOM_PROGRAM_H

#include "analyses/range.h"
#include "ir/builder.h"
#include "tests/analyses/random_values.h"

enum { ARRAY_LOW = -2, ARRAY_HIGH = 9 };

/* The answers for one form at one op. A form that is just a value is asked as that. */
typedef struct {
    Linear form;
    Interval baseline, precise;
    bool reached;
} Probe;

typedef struct {
    Arena *arena;
    Random *random;
    Module *module;
    Routine *function;
    Value *scalar, *array;
    bool omits_checks;

    Builder builder;
    ValueList visible;
    OpList targets; /* that an exit may leave */
    Map probe_of_op;
} Program;

/* The program has an arena of its own. */
Program write_program(Random *random);

#endif
