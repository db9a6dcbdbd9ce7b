/* The processors that emitted C runs on: their instruction sets, and what things cost there. */
#ifndef VPC_PHASE3_CPUS_H
#define VPC_PHASE3_CPUS_H

#include "ir/machine.h"
#include "phase3/detect.h"

/* The level says which instructions may be used, and the machine how wide the vectors are. Where
 * the level has no registers of that width, the prelude's portable twins stand in. */
typedef struct {
    CpuLevel level;
    Machine machine;
    bool has_slow_masked_stores; /* so that loading, blending and storing is better */
} Cpu;

static inline bool cpu_is_emulated(const Cpu *cpu)
{
    return cpu->machine.register_bytes > 16U << cpu->level;
}

const char *cpu_level_name(CpuLevel level);
bool cpu_level_named(const char *name, CpuLevel *level);

/* For `--cpu=`: this computer's family if that has the level, else the level's own description. */
Cpu cpu_for_level(CpuLevel level);

/* For `--machine=`: the named descriptions. Each level's name is among them. */
size_t cpu_count(void);
Cpu cpu_at(size_t position);
bool cpu_named(const char *name, Cpu *cpu);

#endif
