/* The table of targets: what each does with a job's final IR. */
#ifndef VPC_DRIVER_TARGETS_H
#define VPC_DRIVER_TARGETS_H

#include "driver/job.h"
#include "driver/output.h"
#include "driver/profile/profile.h"

/* What only some targets can do. */
typedef enum {
    TARGET_COUNTS = 1 << 0,         /* --stats */
    TARGET_TRACES = 1 << 1,         /* --trace */
    TARGET_VARIES_STRIPS = 1 << 2,  /* --strip-length */
    TARGET_WRITES_C = 1 << 3,       /* --emit=c */
    TARGET_ON_CPUS = 1 << 4,        /* takes --cpu, and the machines of phase3/cpus.h */
    TARGET_ON_ANY_MACHINE = 1 << 5, /* takes the machines of the other targets too */
    TARGET_HAS_CELLS = 1 << 6,      /* its machine is a number of CPUs, each with its own memory */
    TARGET_PROFILES = 1 << 7,       /* --profile */
    TARGET_BUILDS_UNITS = 1 << 8,   /* --emit=unit */
    TARGET_HAS_EXTENDED = 1 << 9,   /* 80-bit reals, where the computer has them */
} TargetAbility;

struct Target {
    const char *name;
    bool is_big_endian;
    unsigned abilities;

    /* The machine of the same name, if it has one of its own. */
    Machine (*describe)(unsigned cpus);

    /* Makes what `emit` names, which is not EMIT_IR. NULL for a target that only runs programs. */
    Status (*build)(Job *job, Emit emit, Product *product);

    /* Returns the program's exit status, or vpc's if the program could not be started. */
    int (*run)(Job *job);

    /* The same for an executable of its own. NULL if the system starts those. */
    int (*run_built)(Job *job, Product executable);
};

/* The words that start the executable at `path` with the program's arguments, ended by NULL. */
const char *const *program_command(const Job *job, const char *path);

/* For an executable in a temporary folder that did not start. `error` is an errno value. */
Status complain_of_start(int error);

/* How long the strips of the job's vector regions are. */
StripRule strip_rule(const Job *job);

const Target *default_target(void);
const Target *target_named(const char *name); /* or NULL */
void list_targets(Text *text);

/* Adds the names of those that have a machine of their own, each after a comma. */
void list_target_machines(Text *text);

#endif
