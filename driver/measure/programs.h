/* The programs that a command measures: one file, or those in a folder, each with its input. */
#ifndef VPC_DRIVER_MEASURE_PROGRAMS_H
#define VPC_DRIVER_MEASURE_PROGRAMS_H

#include "driver/measure/answer.h"
#include "support/list.h"
#include "support/map.h"
#include "support/status.h"

typedef struct {
    const char *path;
    const char *name;  /* without its folder and suffix, unless the search descends */
    const char *input; /* the path of its standard input */

    /* Set by open_lab(), from the checked run. */
    Answer expected;
    const char *setup; /* a fingerprint of all that its results rest on, but for the passes */
    double time_limit;

    Dictionary measurements; /* by the fingerprint of the IR */
} Program;

typedef struct {
    LIST(Program *) list;
    bool is_folder;
} Programs;

typedef struct {
    /* '%' stands for a program's path without its suffix. NULL means "%.in". A program has no input
     * if that, or in a folder any such file, is missing. */
    const char *input;
    bool descends;             /* into inner folders; a name is then a path within the outer one */
    bool prefers_small_inputs; /* NULL above then means "%.small.in", where there is one */
} ProgramSearch;

/* A folder's programs come in the order of their names. */
Status find_programs(Arena *arena, const char *path, const ProgramSearch *search,
                     Programs *programs);

#endif
