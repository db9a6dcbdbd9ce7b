/* The part of a trial that runs in the child, and the files through which it tells the parent. */
#ifndef VPC_DRIVER_MEASURE_CHILD_H
#define VPC_DRIVER_MEASURE_CHILD_H

#include "driver/measure/lab.h"
#include "driver/measure/tasks.h"

typedef enum {
    AIM_CHECK, /* run it with checks on, whatever its IR */
    AIM_RUN,   /* run it, unless its IR is another trial's too */
    AIM_BUILD, /* on the same terms, only write its executable */
} Aim;

/* `slot` names the child's files. Both return an exit status. */
int make_trial(const Lab *lab, const Trial *trial, Aim aim, size_t slot);
int run_executable_of(const Lab *lab, const Trial *trial, size_t slot);

/* The rest is for the parent, when the child has ended. */

/* Sets the trial's IR, changes and description. Returns whether the child left the IR to another
 * one. */
bool read_compilation(const Lab *lab, Trial *trial, size_t slot);

typedef struct {
    Answer answer;
    const char *errors; /* its standard error */
    Ending ending;
} Run;

Run read_run(const Lab *lab, Arena *arena, size_t slot, Ending ending);

void remove_files(const Lab *lab, size_t slot);

#endif
