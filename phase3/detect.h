/* What the processor at hand is. The compiler asks, and so does each program when it starts. */
#ifndef VPC_PHASE3_DETECT_H
#define VPC_PHASE3_DETECT_H

#include <stdbool.h>

typedef enum { CPU_GENERIC, CPU_AVX2, CPU_AVX512, CPU_LEVEL_COUNT } CpuLevel;

/* The highest level that this computer runs. */
CpuLevel cpu_native_level(void);

/* Whether it is an AMD processor from before AVX-512. */
bool cpu_is_early_zen(void);

#endif
