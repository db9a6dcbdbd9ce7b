/* The timing model, by what one more round of a loop costs at the full length. The figures are
 * worked out from the table of parameters. */
#include "targets/s3800/machine/timing.h"
#include "tests/targets/s3800/simulator/harness.h"

enum {
    LOOP = TIMING_SCALAR_CYCLE + TIMING_BRANCH_TAKEN,
    PASS = S3800_LANES / TIMING_PIPE_LANES,
    BUSY = PASS + TIMING_PIPE_GAP,
    ORDERED = S3800_LANES * TIMING_ORDERED_STEP,

    /* A round that the scalar unit waits for. */
    FETCHED = TIMING_SCALAR_CYCLE + LOOP + TIMING_MEMORY_START + PASS + TIMING_READ_BACK,
};

/* Registers 3 and 4 point to places of their own, 5 to 7 hold strides, and V9 counts the lanes. */
static Outcome run_rounds(unsigned cpus, const char *round, unsigned count)
{
    const char *body =
        arena_format(folder->arena,
                     "LA 2,512; VLVL 2; LA 2,1; VLSR S1,2; VIOTA.W V9,S0,S1\n"
                     "LR 3,4; LA 4,2048(3); LA 4,2048(4); LA 5,24; LA 6,256; LA 7,2048; AR 7,7\n"
                     "LA 8,%u; again: %s\nBCT 8,again-base(12)\n"
                     "LA 8,1; CBADD 8,0; LA 8,%u; CBWAIT 8,0",
                     count, round, cpus);
    Outcome outcome = simulate(link_body(cpus, body), false);
    ck_assert_msg(outcome.status == STATUS_SUCCESS, "%s", outcome.err);
    return outcome;
}

static const struct {
    const char *round;
    int clocks;
} ROUNDS[] = {
    {"AR 2,2", TIMING_SCALAR_CYCLE + LOOP},
    {"MDBR 0,2", TIMING_SCALAR_REAL_MULTIPLY + LOOP},

    /* Two pipes, which chain, while the scalar unit runs on. */
    {"VEA.D V1,V2,V3; VEA.D V4,V2,V3", BUSY},
    {"VEM.D V1,V2,V3; VEA.D V4,V1,V3", BUSY},
    {"VEM.D V1,V2,V3; VEA.D V4,V1,V3; DDBR 0,2", BUSY},
    {"VL.D V1,3,0; VMA.D V3,V3,V1,S2; VL.D V2,4,0; VMA.D V3,V3,V2,S2", BUSY},
    {"VED.D V1,V2,V3; VEA.D V4,V1,V3", PASS *TIMING_DIVIDER_SLOWNESS + TIMING_PIPE_GAP},

    /* Two paths, of which one stores. */
    {"VL.D V1,3,0; VST.D V2,4,0", BUSY},
    {"VST.D V1,3,0; VST.D V2,4,0", 2 * BUSY},
    {"VL.D V1,3,5; VL.D V2,4,5", BUSY},
    {"VL.D V1,3,6; VL.D V2,4,6", 2 * PASS - TIMING_BANK_BUSY / 2 + TIMING_PIPE_GAP},
    {"VL.D V1,3,7; VL.D V2,4,7", (S3800_LANES - 1) * TIMING_BANK_BUSY + 1 + TIMING_PIPE_GAP},
    {"VLI.D V1,3,V9,0; VLI.D V2,4,V9,0", S3800_LANES / TIMING_LIST_LANES + TIMING_PIPE_GAP},

    /* Order costs time. */
    {"VSM.D S2,V1", ORDERED + TIMING_ARITHMETIC_START},
    {"VITR.D V1,S2,V2,V3", 2 * ORDERED + TIMING_ARITHMETIC_START},
    {"VSM.W S2,V1", PASS + TIMING_ARITHMETIC_START + TIMING_REDUCTION_END},

    /* So do results that the scalar unit needs, and data that pass through memory. */
    {"VL.W V1,3,0; VCEQ.W M1,V1,S0; VMCNT 2,M1",
     FETCHED + TIMING_ARITHMETIC_START + TIMING_MASK_START},
    {"VL.W V1,3,0; VCNE.W M1,V1,S0; VTRAP 2,V1,V1,V1,M1; VL.W V1,3,0; VCNE.W M1,V1,S0", BUSY},
    {"VST.D V1,3,0; L 2,8(3)", FETCHED - TIMING_READ_BACK},
    {"VST.D V1,3,0; L 2,8(4)", BUSY},
    {"VST.D V1,3,0; VL.D V1,3,0", PASS + 2 * TIMING_MEMORY_START},
};

START_TEST(a_round_costs_what_the_parameters_say)
{
    double fewer = count_of(run_rounds(1, ROUNDS[_i].round, 40), "cycles");
    double more = count_of(run_rounds(1, ROUNDS[_i].round, 140), "cycles");
    ck_assert_double_eq((more - fewer) / 100, ROUNDS[_i].clocks);
}
END_TEST

START_TEST(the_peak_is_8_gflops_for_each_cpu)
{
    unsigned cpus = (unsigned)_i;
    Outcome outcome = run_rounds(cpus, "VMA.D V1,V1,V2,S2; VMA.D V3,V3,V2,S2", 1000);
    ck_assert_double_eq(count_of(outcome, "flops"), cpus * 1000 * 4 * S3800_LANES);
    ck_assert_double_eq(count_of(outcome, "mean-vector-length"), S3800_LANES);
    ck_assert_double_gt(count_of(outcome, "mflops"), cpus * 7800);
    ck_assert_double_lt(count_of(outcome, "mflops"), cpus * 8000);
}
END_TEST

START_TEST(a_barrier_holds_until_the_slowest_cpu_comes)
{
    const char *body = "SLL 2,16; LA 2,1(2); delay: BCT 2,delay-base(12)\n"
                       "LA 8,1; CBADD 8,0; CBWAIT 3,0";
    Outcome outcome = simulate(link_body(4, body), false);
    ck_assert_double_eq_tol(count_of(outcome, "cycles"), 3 * 65536 * LOOP + 400, 100);
}
END_TEST

void add_tests(TCase *tests)
{
    use_temporary_folder(tests);
    tcase_add_loop_test(tests, a_round_costs_what_the_parameters_say, 0, COUNT_OF(ROUNDS));
    tcase_add_loop_test(tests, the_peak_is_8_gflops_for_each_cpu, 1, S3800_MAX_CPUS + 1);
    tcase_add_test(tests, a_barrier_holds_until_the_slowest_cpu_comes);
}
