/* --emit=unit: an object file, and a wrapper through which Free Pascal calls it. */
#ifndef VPC_DRIVER_UNIT_H
#define VPC_DRIVER_UNIT_H

#include "driver/job.h"

/* Whether the source may be a unit. One can be studied as well as built. */
bool takes_unit(const Options *options);

/* The name that the object defines. It changes with the wrapper, so a stale pair does not link. */
const char *unit_symbol(const Job *job);

Status build_unit(Job *job);

#endif
