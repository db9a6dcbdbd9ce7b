/* The command line, read by the tables of option_table.h. */
#ifndef VPC_DRIVER_OPTIONS_H
#define VPC_DRIVER_OPTIONS_H

#include <stdbool.h>

#include "phase1/options.h"
#include "support/text.h"

typedef enum {
    COMMAND_BUILD,
    COMMAND_RUN,
    COMMAND_REPORT,
    COMMAND_PASSES,
    COMMAND_EXPLAIN,
    COMMAND_EXPLORE,
    COMMAND_BISECT,
    COMMAND_BENCH
} Command;
typedef enum { EMIT_EXECUTABLE, EMIT_IR, EMIT_C, EMIT_ASSEMBLY, EMIT_UNIT } Emit;
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_HTML } Format;
typedef enum { FP_STRICT, FP_FAST } FloatingPoint;

/* In all of these, a string is NULL and a number is 0 when its option is not given. */

typedef struct {
    const char *input, *cost;
    unsigned jobs, repeats, timeout;
} MeasureOptions;

typedef struct {
    const char *lists, *permute, *vary, *seed;
    bool leave_one_out;
    unsigned random, search;
} ExploreOptions;

typedef struct {
    const char *baseline;
    bool accept;
    unsigned tolerance; /* in percent */
} BenchOptions;

typedef struct {
    Command command;
    const char *source;
    const char *const *arguments; /* of the program, ended by NULL */
    int argument_count;

    bool help, version, manual, complete, plugin_header, verbose;
    const char *output;
    Emit emit;
    Format format;
    bool debug, no_locations;

    const char *profile; /* that the program writes, or the report reads */
    bool brief, all_messages;

    Phase1Options language;
    FloatingPoint floating_point;

    unsigned level;
    const char *passes;
    NameList plugins;
    const char *print_after, *print_routine, *print_analysis;
    bool print_changed, time_passes;
    bool ignore_cost, verify_each, remarks;

    const char *target, *cpu, *machine;
    unsigned strip_length; /* 0 leaves it to the machine */
    unsigned cpus;         /* of the S-3800; 0 when not given */
    unsigned cells;        /* of the AP-1000; 0 when not given */
    bool stats, trace;

    MeasureOptions measure;
    ExploreOptions explore;
    BenchOptions bench;
} Options;

/* `words` are those after "vpc", ended by NULL. Returns NULL, or else what is wrong. */
const char *options_parse(Arena *arena, const char *const *words, Options *options);

/* Whether they ask about vpc itself, so that no command is carried out. */
bool options_only_ask(const Options *options);

#endif
