/* The AP-1000 target: a host and a cell program in C, run on MPI. docs/ap1000.md describes it. */
#ifndef VPC_TARGETS_AP1000_AP1000_H
#define VPC_TARGETS_AP1000_AP1000_H

#include "targets/host/host.h"

enum { AP1000_DEFAULT_CELLS = 4 };

/* Makes the description of a CPU that of a machine with so many of them as its cells. */
void describe_ap1000(Machine *machine, unsigned cells);

/* As host_build(). With `shows_counts`, the program ends by printing those of `--stats`. */
ToolOutput ap1000_build(Arena *arena, Module *module, HostProduct product,
                        const HostOptions *options, bool shows_counts);

#endif
