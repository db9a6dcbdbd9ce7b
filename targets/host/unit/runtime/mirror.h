/* The data of a Free Pascal caller, as a unit's code needs it.
 *
 * What holds no dynamic array or long string has one layout on both sides, and is used where it
 * lies. So are the components of a dynamic array of such data. Anything else has a *mirror* for the
 * length of a call, which is filled before it and written back after it. What is one array or one
 * variable on either side is one on the other. *Outer* is the caller's side, and *inner* the
 * unit's. A *row* is a dynamic array. */
#ifndef VPC_TARGETS_HOST_UNIT_RUNTIME_MIRROR_H
#define VPC_TARGETS_HOST_UNIT_RUNTIME_MIRROR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VPC_BYTES, VPC_LONG_STRING, VPC_ROW, VPC_ARRAY, VPC_RECORD, VPC_FIELD };

/* `outer` and `inner` are the caller's size and the unit's; of a field, its offsets. `part` is the
 * layout of a component or a field, or the first of a record's `count` fields. */
typedef struct {
    int64_t kind, outer, inner, count, part;
} VpcLayout;

/* These two are declared in the wrapper too (phase1/export/wrapper.inc). */
typedef struct {
    char *address;
    int64_t layout, count;
} VpcPlace;

typedef struct {
    const VpcLayout *layouts;
    void *(*allocate)(int64_t size); /* NULL if there is no room */
    void (*release)(void *block);
    void (*set_text)(char **text, const char *bytes, int64_t length);
    int64_t (*random_word)(void);
    const int32_t *argument_count;
    const char *const *const *arguments;
} VpcCaller;

/* Fills in vpc_call's places. Those of the first call are the shared variables, which are part of
 * every later call too. */
void vpc_mirror_in(const VpcCaller *caller, const VpcPlace *places, size_t count);
void vpc_mirror_out(void);

/* After an error: writes nothing back. Returns whether later calls can be trusted. */
bool vpc_abandon_mirrors(void);

/* At the end: gives up the caller's arrays that the unit still holds. */
void vpc_return_rows(void);

#endif
