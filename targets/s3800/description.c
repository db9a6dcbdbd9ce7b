/* The costs follow from the timing model and from the code that generate/ emits. Their unit is the
 * cycle of the scalar unit. */
#include "targets/s3800/description.h"

#include "targets/s3800/machine/instructions.h"
#include "targets/s3800/machine/timing.h"

#define CYCLES(clocks) ((double)(clocks) / TIMING_SCALAR_CYCLE)

/* A full register through one pipe or path; and through either of the two arithmetic pipes. */
#define PASS (CYCLES(S3800_LANES) / TIMING_PIPE_LANES)
#define ARITHMETIC (PASS / TIMING_ARITHMETIC_PIPES)
#define DIVISION (PASS * TIMING_DIVIDER_SLOWNESS)
#define LOAD (PASS / TIMING_MEMORY_PATHS)

Machine describe_s3800(unsigned cpus)
{
    return (Machine){
        .name = "s3800",
        .layout = LAYOUT_32_BIT,
        .processors = cpus,
        .fork_work = 1500,
        .fixed_lanes = S3800_LANES,
        .vector_registers = S3800_VECTOR_REGISTERS,
        .pipes = {.start_up = CYCLES(TIMING_ARITHMETIC_START),
                  .iteration_lane = 2 * CYCLES(TIMING_ORDERED_STEP),
                  .banks = TIMING_BANKS,
                  .bank_busy = CYCLES(TIMING_BANK_BUSY)},
        .scalar = {[WORK_SIMPLE] = 1.5,
                   [WORK_SELECT] = 3,
                   [WORK_MULTIPLY] = CYCLES(TIMING_SCALAR_MULTIPLY) + 1,
                   [WORK_CONSTANT_DIVIDE] = CYCLES(TIMING_SCALAR_DIVIDE) + 3,
                   [WORK_DIVIDE] = CYCLES(TIMING_SCALAR_DIVIDE) + 8,
                   [WORK_REAL] = CYCLES(TIMING_SCALAR_REAL_MULTIPLY),
                   [WORK_REAL_DIVIDE] = CYCLES(TIMING_SCALAR_REAL_DIVIDE),
                   [WORK_SQRT] = CYCLES(TIMING_SCALAR_REAL_DIVIDE),
                   [WORK_LIBRARY] = CYCLES(TIMING_SUPERVISOR_CALL),
                   [WORK_CONVERT] = CYCLES(TIMING_SCALAR_REAL_ADD),
                   [WORK_LOAD] = 2.5,
                   [WORK_STORE] = 2.5,
                   [WORK_CHECK] = 3},
        .vector = {[WORK_SIMPLE] = ARITHMETIC,
                   [WORK_SELECT] = ARITHMETIC,
                   [WORK_MULTIPLY] = ARITHMETIC,
                   [WORK_CONSTANT_DIVIDE] = DIVISION,
                   [WORK_DIVIDE] = DIVISION,
                   [WORK_REAL] = ARITHMETIC,
                   [WORK_REAL_DIVIDE] = DIVISION,
                   [WORK_SQRT] = DIVISION,
                   [WORK_LIBRARY] = ARITHMETIC * TIMING_LIBRARY_PASSES / S3800_LANES,
                   [WORK_CONVERT] = ARITHMETIC,
                   [WORK_LOAD] = LOAD,
                   [WORK_STORE] = PASS,
                   [WORK_CHECK] = 2 * ARITHMETIC},
        .masked_load = LOAD,
        .masked_store = PASS,
        .compress = PASS,
        .lane_load = CYCLES(1) / TIMING_LIST_LANES / TIMING_MEMORY_PATHS,
        .lane_store = CYCLES(1) / TIMING_LIST_LANES,
        .lane_move = 2,
        .vector_start = CYCLES(TIMING_MEMORY_START),
        .loop_overhead = 2 + CYCLES(TIMING_BRANCH_TAKEN),
        .branch = 2 + CYCLES(TIMING_BRANCH_TAKEN),
        .real_add_latency = CYCLES(TIMING_ORDERED_STEP),
    };
}
