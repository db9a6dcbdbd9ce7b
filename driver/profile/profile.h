/* The profile by source loop: how a program is made to take one, and how its file is read. */
#ifndef VPC_DRIVER_PROFILE_PROFILE_H
#define VPC_DRIVER_PROFILE_PROFILE_H

#include "ir/machine.h"
#include "ir/module.h"
#include "support/status.h"

/* Of the emitted loops that come first from one source loop, added up. */
typedef struct {
    uint64_t time; /* without that of the loops inside, or in what it calls */
    uint64_t runs, iterations;
    uint64_t vector_iterations, strips; /* those of them in lanes, and the registers they filled */
} Tally;

typedef struct {
    const char *path, *unit;
    bool is_of_this_code; /* false if the source or the options have changed the code since */
    uint64_t time, time_outside_loops;
    Dictionary tally_of_id;
} Profile;

/* How many lanes a strip of a vector region has: `fixed`, or else what a register holds. */
typedef struct {
    const Machine *machine;
    unsigned fixed;
} StripRule;

unsigned strip_lanes(StripRule rule, const Op *vector);

/* Makes the module write a profile to `path` when it ends. It comes after all passes. */
void instrument_loops(Module *module, StripRule rule, const char *path);

/* After a failure, it has said why. */
Status profile_read(Arena *arena, const char *path, const Module *module, Profile *profile);

/* NULL if the profile does not know the loop. */
const Tally *profile_tally(const Profile *profile, const SourceLoop *loop);

#endif
