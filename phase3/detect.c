#include "phase3/detect.h"

#ifdef __x86_64__
#define HAS(feature) __builtin_cpu_supports(feature)
#define MADE_BY(vendor) __builtin_cpu_is(vendor)
#else
#define HAS(feature) false
#define MADE_BY(vendor) false
#endif

CpuLevel cpu_native_level(void)
{
    if (!(HAS("avx2") && HAS("fma") && HAS("bmi") && HAS("bmi2") && HAS("popcnt")))
        return CPU_GENERIC;
    if (!(HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl")))
        return CPU_AVX2;
    return CPU_AVX512;
}

bool cpu_is_early_zen(void)
{
    return MADE_BY("amd") && cpu_native_level() == CPU_AVX2;
}
