/* Reads an outcome and a cost off a run. */
#ifndef VPC_DRIVER_MEASURE_JUDGE_H
#define VPC_DRIVER_MEASURE_JUDGE_H

#include "driver/measure/child.h"

/* A right outcome here means only that neither vpc nor the program failed. */
Measurement judge_ending(Arena *arena, const Run *run);

Measurement judge_run(const Lab *lab, const Program *program, const Run *run);

/* Fails, and repeats what the child said, if it lacked a tool or a file: no other trial would fare
 * better. */
Status check_surroundings(const Run *run);

#endif
