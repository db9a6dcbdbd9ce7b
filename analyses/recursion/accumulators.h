/* Values that pass from call to call, but only to gather contributions. */
#ifndef VPC_ANALYSES_RECURSION_ACCUMULATORS_H
#define VPC_ANALYSES_RECURSION_ACCUMULATORS_H

#include "ir/module.h"

/* A value that comes into a routine as a parameter and leaves it as a result. */
typedef struct {
    Value *parameter;
    size_t result;
} Thread;

typedef LIST(Thread) ThreadList;

/* What a call makes of an accumulator is the incoming value, combined with what that call would
 * make of the identity, and nothing else depends on the incoming value.
 *
 * It is a reduction by one exact op; or else a choice, in which a candidate replaces the first
 * thread if it is better, and brings values for the other threads with it.
 */
typedef struct {
    ThreadList threads;
    Opcode combiner; /* for a choice, `min` or `max` */
    bool is_choice;

    /* In a choice. */
    bool ties_win;
    Map improvements; /* the masks on which a selection or an `if` takes a candidate */
} Accumulator;

/* The accumulator that `leader` begins, among these threads of a routine that calls itself. */
bool find_accumulator(Arena *arena, const ThreadList *threads, Thread leader, Accumulator *found);

#endif
