/* The costs describe the code that phase 3 emits, so they change when the prelude does. */
#include "phase3/cpus.h"

#include <string.h>

#define KIB UINT64_C(1024)
#define MIB (1024 * KIB)

static const Machine common = {
    .layout = LAYOUT_64_BIT,
    .processors = 2,
    .fork_work = 16000,
    .cache_bytes = {32 * KIB, 512 * KIB, 16 * MIB},
    .vector_registers = 16,
    .scalar = {[WORK_SIMPLE] = 0.3,
               [WORK_SELECT] = 0.5,
               [WORK_MULTIPLY] = 1,
               [WORK_CONSTANT_DIVIDE] = 2,
               [WORK_DIVIDE] = 7,
               [WORK_REAL] = 0.4,
               [WORK_REAL_DIVIDE] = 4.5,
               [WORK_SQRT] = 8,
               [WORK_LIBRARY] = 35,
               [WORK_CONVERT] = 1,
               [WORK_LOAD] = 0.5,
               [WORK_STORE] = 1,
               [WORK_CHECK] = 0.6},
    .vector = {[WORK_SIMPLE] = 0.33,
               [WORK_SELECT] = 0.5,
               [WORK_MULTIPLY] = 1,
               [WORK_CONSTANT_DIVIDE] = 3.5,
               [WORK_DIVIDE] = 12,
               [WORK_REAL] = 0.4,
               [WORK_REAL_DIVIDE] = 5,
               [WORK_SQRT] = 9,
               [WORK_LIBRARY] = 36,
               [WORK_CONVERT] = 1,
               [WORK_LOAD] = 0.6,
               [WORK_STORE] = 1.2,
               [WORK_CHECK] = 1.5},
    .lane_load = 1,
    .lane_store = 1.5,
    .masked_lane = 1,
    .fast_library = 8,
    .lane_move = 0.7,
    .vector_start = 12,
    .loop_overhead = 0.7,
    .branch = 4,
    .real_add_latency = 3,
};

/* Compressing goes lane by lane, and some arithmetic has no instruction. */
static void describe_generic(Cpu *cpu)
{
    Machine *machine = &cpu->machine;
    machine->register_bytes = 16;
    machine->masked_load = 1.2;
    machine->masked_store = 3.2;
    machine->compress = 8;
    machine->vector[WORK_SELECT] = 1;
    machine->vector[WORK_MULTIPLY] = 2.5;
    machine->vector[WORK_CONSTANT_DIVIDE] = 6;
    machine->vector[WORK_DIVIDE] = 14;
}

static void describe_avx2(Cpu *cpu)
{
    Machine *machine = &cpu->machine;
    machine->register_bytes = 32;
    machine->masked_load = 1;
    machine->masked_store = 2;
    machine->partial_store = 2;
    machine->shuffle = 1.2;
    machine->exact_library = 16;
    machine->compress = 5;
}

/* Zen 1 to 3 run a masked store from microcode. */
static void describe_zen3(Cpu *cpu)
{
    describe_avx2(cpu);
    cpu->has_slow_masked_stores = true;
    cpu->machine.masked_store = 2.7;
}

/* Half as many units work on 512 bits as on 256. */
static void describe_avx512(Cpu *cpu)
{
    Machine *machine = &cpu->machine;
    machine->register_bytes = 64;
    machine->vector_registers = 32;
    machine->cache_bytes[1] = MIB;
    for (Work work = 0; work < WORK_COUNT; work++)
        if (work != WORK_LIBRARY)
            machine->vector[work] *= 1.5;
    machine->masked_load = 1;
    machine->masked_store = 2;
    machine->partial_store = 2;
    machine->shuffle = 1;
    machine->exact_library = 14;
    machine->compress = 4;
    machine->vector_start = 16;
}

/* The levels' own descriptions come first, in their order. */
static const struct {
    const char *name;
    CpuLevel level;
    void (*describe)(Cpu *cpu);
} descriptions[] = {
    {"generic", CPU_GENERIC, describe_generic},     {"avx2", CPU_AVX2, describe_avx2},
    {"avx512", CPU_AVX512, describe_avx512},        {"zen3", CPU_AVX2, describe_zen3},
    {"avx512-twins", CPU_GENERIC, describe_avx512},
};

size_t cpu_count(void)
{
    return COUNT_OF(descriptions);
}

Cpu cpu_at(size_t position)
{
    Cpu cpu = {.level = descriptions[position].level, .machine = common};
    cpu.machine.name = descriptions[position].name;
    descriptions[position].describe(&cpu);
    return cpu;
}

bool cpu_named(const char *name, Cpu *cpu)
{
    for (size_t i = 0; i < cpu_count(); i++) {
        if (strcmp(name, descriptions[i].name) == 0) {
            *cpu = cpu_at(i);
            return true;
        }
    }
    return false;
}

const char *cpu_level_name(CpuLevel level)
{
    return descriptions[level].name;
}

bool cpu_level_named(const char *name, CpuLevel *level)
{
    for (*level = 0; *level < CPU_LEVEL_COUNT; (*level)++)
        if (strcmp(name, cpu_level_name(*level)) == 0)
            return true;
    return false;
}

Cpu cpu_for_level(CpuLevel level)
{
    Cpu cpu = cpu_at(level);
    if (level == CPU_AVX2 && cpu_is_early_zen())
        cpu_named("zen3", &cpu);
    return cpu;
}
