/* Small programs in assembly: supervisor calls, vector instructions, several CPUs, the trace, and
 * every way in which a program or its file can be wrong. */
#include <string.h>

#include "tests/targets/s3800/simulator/harness.h"

/* Sets the length to 8, V1 to 1..8, S0 and S1 to 0 and 1, and M1 to the lanes where V1 is odd. */
#define EIGHT_LANES                                         \
    "LA 2,8; VLVL 2; LA 2,1; VLSR S1,2; VIOTA.W V1,S1,S1\n" \
    "VAND.W V2,V1,S1; VCNE.W M1,V2,S0\n"                    \
    ".macro SHOW v; .irp i,0,1,2,3,4,5,6,7\n"               \
    "LA 2,\\i; VXE S31,\\v,2; VRSR 2,S31; PUT 2; .endr; .endm\n"

static const struct {
    unsigned cpus;
    const char *body, *printed; /* with blanks for line ends */
} PROGRAMS[] = {
    {1, "PUT 2; PUT 3; LR 5,15; SR 5,4; SRL 5,28; PUT 5", "0 1 1 "},
    {1, "BAS 14,f-base(12); PUT 5; SVC SVC_EXIT; f: LA 5,7; BCR 15,14", "7 "},
    {1, "LA 14,5; LA 0,6; STM 14,0,0(13); LM 15,1,0(13); LR 2,1; PUT 15; PUT 2", "5 6 "},
    {1, "LZDR 0; SVC SVC_EXP; CFDBR 2,5,0; PUT 2", "1 "},

    /* A block that is used again is zero again. */
    {1,
     "LA 2,20; ST 2,0(13); ST 2,16(13); LR 1,13; SVC SVC_ALLOCATE; LR 5,1; ST 2,16(5)\n"
     "ST 5,8(13); LA 1,8(13); SVC SVC_RELEASE; LR 1,13; SVC SVC_ALLOCATE\n"
     "SR 1,5; LR 2,1; PUT 2; L 2,16(5); PUT 2",
     "0 0 "},

    {1, EIGHT_LANES "VSTC.W V1,13,0,M1; VL.W V3,13,0; SHOW V3", "1 3 5 7 0 0 0 0 "},
    {1, EIGHT_LANES "VST.H V1,13,0; VLX.H V2,13,0,M1; SHOW V2", "1 0 2 0 3 0 4 0 "},
    {1, EIGHT_LANES "VNEG.W V3,V1; VST.B V3,13,0; LA 3,7(13); LCR 4,2; VL.B V3,3,4; SHOW V3",
     "-8 -7 -6 -5 -4 -3 -2 -1 "},
    {1, EIGHT_LANES "VSTI.G V1,13,V2,0; VLI.G V3,13,V2,0; SHOW V3", "7 8 7 8 7 8 7 8 "},
    {1, EIGHT_LANES "VFLOAT.E V3,V1; VST.E V3,13,0; LDEB 0,8(13); CFDBR 2,5,0; PUT 2", "3 "},
    {1, EIGHT_LANES "VFLOAT.E V3,V1; VST.E V3,13,0; VL.E V3,13,0; VTRUNC.W V3,V3; SHOW V3",
     "1 2 3 4 5 6 7 8 "},

    /* Lanes that are masked off or past the length touch no memory. */
    {1, EIGHT_LANES "VLSR S2,13; VSEL V3,M1,S2,S0; VLI.W V1,0,V3,2,M1; SHOW V1",
     "0 2 0 4 0 6 0 8 "},
    {1, EIGHT_LANES "LCR 2,2; VLVL 2; VL.D V1,0,0; VTRAP 0,S0,S0,S0; SHOW V1", "1 2 3 4 5 6 7 8 "},

    {1, EIGHT_LANES "VMPRE V3,M1; SHOW V3", "0 1 1 2 2 3 3 4 "},
    {1, EIGHT_LANES "VPREV V1,S0,V1,M1; SHOW V1; VRSR 2,S0; PUT 2", "0 1 1 3 3 5 5 7 7 "},
    {1, EIGHT_LANES "VMXOR M2,M1,M0; VMCNT 5,M2; VMFIRST 6,M2; VMLAST 7,M1; PUT 5; PUT 6; PUT 7",
     "4 1 6 "},
    {1, EIGHT_LANES "VMANDN M2,M1,M1; VMFIRST 6,M2; IPM 5; VMLAST 7,M2; PUT 5; PUT 6; PUT 7",
     "0 8 -1 "},
    {1,
     EIGHT_LANES "VCLT.W M2,S1,V1; VMAND M3,M1,M2; VMOR M2,M1,M2; VMCNT 5,M3; VMCNT 6,M2\n"
                 "PUT 5; PUT 6",
     "3 8 "},
    {1, EIGHT_LANES "VSTM M1,0(13); IC 5,0(13); PUT 5; VLM M2,0(13); VSEL V3,M2,V1,S0; SHOW V3",
     "170 1 0 3 0 5 0 7 0 "},
    {1,
     EIGHT_LANES "LA 4,3; LA 5,4; VLSP S2,4; VLSS S3,S2; VSTS S3,8(13); VLS S4,8(13); VRSP 6,S4\n"
                 "PUT 6; PUT 7; VIE V1,S4,4; SHOW V1",
     "3 4 1 2 3 4 5 6 7 8 "},
    {1, "LA 2,600; VLVL 2; VMCNT 5,M0; PUT 5; CDFBR 1,2; VLSF S1,1; VRSF 3,S1; CFDBR 5,0,3; PUT 5",
     "512 600 "},

    /* Each CPU stores its number squared, and the first adds them up after a barrier. */
    {4,
     "LR 5,2; MR 4,2; LR 6,2; SLL 6,2; ST 5,0(6,13); LA 7,1; CBADD 7,0; CBWAIT 3,0\n"
     "LTR 2,2; BC 8,first-base(12); CBWAIT 3,1\n"
     "first: L 5,4(13); A 5,8(13); A 5,12(13); PUT 5",
     "14 "},

    /* Tickets go out in the order of simulated time: the last CPU has the least to do. */
    {3,
     "LA 5,9; SR 5,2; SLL 5,4; delay: BCT 5,delay-base(12); LA 7,1; CBADD 7,5\n"
     "LTR 2,2; BC 8,first-base(12); CBWAIT 3,1; first: PUT 7",
     "3 "},

    /* Spinning on memory gets its turn too. */
    {2,
     "LTR 2,2; BC 8,spin-base(12); CS 5,3,0(13); CBWAIT 3,1\n"
     "spin: ICM 5,15,0(13); BC 8,spin-base(12); CBST 5,9; CBWAIT 5,9; PUT 5",
     "2 "},
};

START_TEST(programs_print_what_they_should)
{
    Outcome outcome = simulate(link_body(PROGRAMS[_i].cpus, PROGRAMS[_i].body), false);
    ck_assert_msg(outcome.status == STATUS_SUCCESS, "%s", outcome.err);
    char *printed = arena_string(folder->arena, outcome.out.bytes);
    for (char *end = strchr(printed, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    ck_assert_str_eq(printed, PROGRAMS[_i].printed);
}
END_TEST

static const struct {
    const char *body, *message;
} FAILURES[] = {
    {"L 1,8", "invalid access to 4 bytes at address 0x00000008: the program has no memory there"},
    {"MVI 0(12),1", "invalid access to 1 byte at address 0x00400002: that memory is read-only"},
    {"LR 2,15; BCTR 2,0; MVC 0(2,13),0(2)", "invalid access to 2 bytes"},
    {"LA 2,2; VLVL 2; VST.D V1,12,0", "invalid access to 16 bytes"},
    {"LA 2,2; VLVL 2; VLI.W V1,0,V1,0", "invalid access to 4 bytes at address 0x00000000"},
    {"SR 1,1; SVC SVC_WRITE_STRING", "invalid access to 4 bytes"},
    {"LA 2,2; ST 2,0(13); ST 2,12(13); LR 1,13; SVC SVC_WRITE_STRING", "invalid access to 2 bytes"},
    {".short 0", "invalid instruction at address 0x00400018: it begins with 0x0000"},
    {".short 0xE4FF,0,0", "invalid instruction at address 0x00400018"},
    {".short 0x1C32", "invalid instruction"},
    {"VEA.D S1,V1,V2", "invalid instruction"},
    {"VCEQ.W M0,V1,V2", "invalid instruction"},
    {"SVC 255", "invalid instruction: there is no supervisor call 255"},
    {"BCR 15,13", "invalid branch: there is no instruction at address 0x00800000"},
    {"BC 15,1(12)", "invalid branch: there is no instruction at address 0x00400003"},
    {"SR 2,2; LA 3,5; DR 2,5", "fixed-point divide exception: 5 by 0"},
    {"LA 2,1; SR 3,3; LA 5,1; DR 2,5", "fixed-point divide exception: 4294967296 by 1"},
    {"CS 1,2,1(13)", "specification exception: the operand of CS"},
    {"LA 2,512; VXE S1,V1,2", "specification exception: a vector register has no lane 512"},
    {"CBWAIT 3,0", "deadlock: every CPU waits"},
    {"MVI 0(13),0x7F; LR 1,13; SVC SVC_ALLOCATE", "heap exhausted"},
    {"LR 1,13; SVC SVC_RELEASE", "invalid dispose"},
    {"LR 1,13; SVC SVC_RAISE", "a check failed, and its message is not in memory"},
    {"LA 1,list-base(12); SVC SVC_RAISE; text: .asciz \"{0} {1} {2}\"\n"
     "list: .long text,0,0,1,-1,-2,1,0",
     "1 -2 4294967296\n"},
    {EIGHT_LANES "VCLT.W M2,S1,V1,M1; LA 1,text-base(12); VTRAP 1,V1,S1,V2,M2\n"
                 "text: .asciz \"{0} {1} {2}\"",
     "3 1 1\n"},
};

START_TEST(failures_are_clean_errors)
{
    Outcome outcome = simulate(link_body(1, FAILURES[_i].body), false);
    const char *expected =
        arena_format(folder->arena, "test.pas:1: runtime error: %s", FAILURES[_i].message);
    ck_assert_int_eq(outcome.status, STATUS_RUNTIME_ERROR);
    ck_assert_str_eq(arena_copy(folder->arena, outcome.err, strlen(expected)), expected);
}
END_TEST

START_TEST(an_error_names_its_line_after_the_output)
{
    Outcome outcome =
        simulate(link_body(1, "PUT 3; LINE file,5; LINE file,7; L 1,0; LINE file,9"), false);
    ck_assert_str_eq(outcome.out.bytes, "1\n");
    ck_assert_ptr_eq(strstr(outcome.err, "test.pas:7: "), outcome.err);
}
END_TEST

START_TEST(the_trace_shows_each_instruction_and_changes_nothing)
{
    Bytes program = link_body(1, "LA 2,8; VLVL 2; LINE file,2; VEA.D V1,V2,S3,M1; LTR 2,2; L 1,0");
    Outcome traced = simulate(program, true);
    ck_assert_str_eq(
        traced.trace,
        "0          0 00400000     0  BASR 12,0                    R12=80400002\n"
        "0          3 00400002     0  L 13,8(0,12)                 R13=00800000\n"
        "0          6 00400006     0  BC 15,22(0,12)              \n"
        "0         12 00400018     1  LA 2,8(0,0)                  R2=00000008\n"
        "0         15 0040001C     1  VLVL 2                      \n"
        "0         18 00400022     2  VEA.D V1,V2,S3,M1            length=8 pipe=21..23\n"
        "0         21 00400028     2  LTR 2,2                      cc=2\n"
        "0         24 0040002A     2  L 1,0(0,0)                  \n");
    ck_assert_str_eq(traced.err, simulate(program, false).err);
}
END_TEST

static const struct {
    const char *source;
    int bits;
    const char *message;
} BAD_FILES[] = {
    {"PROGRAM 1", 64, "it is no 31-bit ELF executable"},
    {"", 31, "it lacks the one PROGRAM line"},
    {"PROGRAM 5", 31, "the machine has one to four CPUs"},
    {".section .vpc.program,\"\"; .long 1,1", 31, "it was built by another version"},
    {"PROGRAM 1; .bss; .space 0x7F800000", 31, "it does not fit"},
};

START_TEST(other_files_are_refused)
{
    const char *source = arena_format(folder->arena, ".globl _start; _start: SVC SVC_EXIT; %s\n",
                                      BAD_FILES[_i].source);
    Outcome outcome = simulate(link_source(source, BAD_FILES[_i].bits), false);
    ck_assert_int_eq(outcome.status, STATUS_USAGE);
    ck_assert_msg(strstr(outcome.err, BAD_FILES[_i].message), "%s", outcome.err);
}
END_TEST

/* Each copy has its own block, so the address sanitizer sees any read past its end. */
START_TEST(damaged_files_never_crash_the_simulator)
{
    enum { HEADER_BYTES = 116, TABLE_BYTES = 400 };
    Bytes program = link_body(1, "");
    uint64_t chance = 1;
    unsigned refused = 0;
    for (unsigned trial = 0; trial < 400; trial++) {
        uint32_t length = (uint32_t)program.length;
        Arena *arena = arena_create();
        uint8_t *bytes = (uint8_t *)arena_copy(arena, program.bytes, length);
        if (trial % 4 == 0)
            length = random_below(&chance, trial % 8 ? length : HEADER_BYTES);
        else if (trial % 2)
            bytes[random_below(&chance, HEADER_BYTES)] ^= (uint8_t)(1 << random_below(&chance, 8));
        else
            bytes[length - 1 - random_below(&chance, TABLE_BYTES)] = (uint8_t)random_bits(&chance);
        Outcome outcome = simulate((Bytes){(char *)bytes, length}, false);
        ck_assert(outcome.status == STATUS_SUCCESS || strstr(outcome.err, "runtime error: ") ||
                  strstr(outcome.err, "vpc: the simulator cannot run"));
        refused += outcome.status == STATUS_USAGE;
        arena_destroy(arena);
    }
    ck_assert_uint_ge(refused, 100);
}
END_TEST

/* So the macros, the decoder and the disassembler agree with each other, and with GNU as. */
START_TEST(instructions_survive_the_disassembler_and_the_assembler)
{
    enum { EACH = 12, PLACE = 8 };
    size_t count = (size_t)(INSTRUCTION_COUNT - 1) * EACH;
    const char **texts = NEW_ARRAY(folder->arena, const char *, count);
    Text source = {.arena = folder->arena};
    text_add(&source, ".globl _start; _start: .ascii \"the code\"\n");
    uint64_t chance = 1;
    for (size_t i = 0; i < count;) {
        uint8_t bytes[8];
        random_instruction(&chance, (Mnemonic)(1 + i / EACH), bytes);
        bytes[2] &= random_below(&chance, 2) ? 0xFF : 0;
        Decoded instruction = decode_instruction(bytes);
        if (instruction.mnemonic == INSTRUCTION_NONE)
            continue;
        ck_assert_uint_eq(instruction.mnemonic, 1 + i / EACH);
        Text text = {.arena = folder->arena};
        disassemble_instruction(&text, &instruction);
        texts[i++] = text_string(&text);
        text_format(&source, "%s\n.balign %d\n", text_string(&text), PLACE);
    }

    const char *code = link_source(text_string(&source), 31).bytes;
    while (memcmp(code, "the code", PLACE) != 0)
        code++;
    for (size_t i = 0; i < count; i++) {
        Decoded instruction = decode_instruction((const uint8_t *)code + (i + 1) * PLACE);
        ck_assert_msg(instruction.mnemonic != INSTRUCTION_NONE, "%s", texts[i]);
        Text text = {.arena = folder->arena};
        disassemble_instruction(&text, &instruction);
        ck_assert_str_eq(text_string(&text), texts[i]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_temporary_folder(tests);
    tcase_add_loop_test(tests, programs_print_what_they_should, 0, COUNT_OF(PROGRAMS));
    tcase_add_loop_test(tests, failures_are_clean_errors, 0, COUNT_OF(FAILURES));
    tcase_add_test(tests, an_error_names_its_line_after_the_output);
    tcase_add_test(tests, the_trace_shows_each_instruction_and_changes_nothing);
    tcase_add_loop_test(tests, other_files_are_refused, 0, COUNT_OF(BAD_FILES));
    tcase_add_test(tests, damaged_files_never_crash_the_simulator);
    tcase_add_test(tests, instructions_survive_the_disassembler_and_the_assembler);
}
