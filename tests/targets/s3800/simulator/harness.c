#include "tests/targets/s3800/simulator/harness.h"

#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "targets/s3800/machine/macros.h"

TemporaryFolder *folder;

static void create_folder(void)
{
    folder = temporary_folder_create(arena_create());
    ck_assert_ptr_nonnull(folder);
}

static void remove_folder(void)
{
    Arena *arena = folder->arena;
    temporary_folder_remove(folder);
    arena_destroy(arena);
}

void use_temporary_folder(TCase *tests)
{
    tcase_add_checked_fixture(tests, create_folder, remove_folder);
}

Bytes read_bytes(const char *name)
{
    Bytes file = {0};
    file.bytes = temporary_read(folder, name, &file.length);
    ck_assert_ptr_nonnull(file.bytes);
    return file;
}

void run_tool(const char *const *words)
{
    ProcessResult result = process_run_tool(folder, words);
    ck_assert_msg(!result.error, "cannot run %s; `make deps` installs it", words[0]);
    ck_assert_msg(process_succeeded(result), "%s failed: %.1000s", words[0], result.output);
}

Bytes link_source(const char *source, int bits)
{
    Text text = {.arena = folder->arena};
    add_s3800_macros(&text);
    text_add(&text, source);
    const char *path = temporary_write(folder, "program.s", text.bytes, text.length);
    const char *object = temporary_path(folder, "program.o");
    bool is_31 = bits == 31;
    run_tool((const char *[]){"s390x-linux-gnu-as", is_31 ? "-m31" : "-m64",
                              is_31 ? "-march=g5" : "-march=z900", "--fatal-warnings", "-I",
                              folder->path, path, "-o", object, NULL});
    run_tool((const char *[]){"s390x-linux-gnu-ld", "-m", is_31 ? "elf_s390" : "elf64_s390",
                              arena_format(folder->arena, "-Ttext=%#x", TEXT_ADDRESS),
                              arena_format(folder->arena, "-Tdata=%#x", DATA_ADDRESS), object, "-o",
                              temporary_path(folder, "program"), NULL});
    return read_bytes("program");
}

Bytes link_body(unsigned cpus, const char *body)
{
    return link_source(
        arena_format(folder->arena,
                     "PROGRAM %u\n"
                     ".macro PUT r\n"
                     "  ST \\r,4076(13); L 1,4076(13); LR 0,1; SRDA 0,32\n"
                     "  STM 0,1,4080(13); LA 1,2; ST 1,4072(13); XC 4088(4,13),4088(13)\n"
                     "  LA 1,4072(13); SVC SVC_WRITE_INTEGER; SVC SVC_WRITE_LINE\n"
                     ".endm\n"
                     ".globl _start\n"
                     "_start: BASR 12,0\n"
                     "base: L 13,address-base(12); BC 15,body-base(12)\n"
                     "address: .long data\n"
                     "file: .asciz \"test.pas\"; .balign 2\n"
                     "body: LINE file,1\n"
                     "%s\n"
                     "SVC SVC_EXIT\n"
                     ".data; data: .space 65536\n",
                     cpus, body),
        31);
}

/* Returns a copy of what the descriptor was. */
static int redirect(int descriptor, const char *name)
{
    int saved = dup(descriptor);
    int file = open(temporary_path(folder, name), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert(saved >= 0 && file >= 0 && dup2(file, descriptor) >= 0 && close(file) == 0);
    return saved;
}

static void restore(int descriptor, int saved)
{
    ck_assert(dup2(saved, descriptor) >= 0 && close(saved) == 0);
}

Outcome simulate(Bytes program, bool traces)
{
    FILE *trace = fopen(temporary_path(folder, "trace"), "w");
    ck_assert(trace && fflush(stdout) == 0);
    int out = redirect(STDOUT_FILENO, "out"), err = redirect(STDERR_FILENO, "err");
    SimulatorOptions options = {.stats = true, .trace = traces ? trace : NULL};
    Status status = simulate_s3800(program.bytes, program.length, &options);
    restore(STDOUT_FILENO, out);
    restore(STDERR_FILENO, err);
    ck_assert_int_eq(fclose(trace), 0);
    return (Outcome){status, read_bytes("out"), read_bytes("err").bytes, read_bytes("trace").bytes};
}

double count_of(Outcome outcome, const char *name)
{
    const char *line = strstr(outcome.err, arena_format(folder->arena, "%s: ", name));
    ck_assert_msg(line, "no %s in: %s", name, outcome.err);
    return strtod(line + strlen(name) + 1, NULL);
}

/* SplitMix64. */
uint64_t random_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t random_below(uint64_t *state, uint32_t limit)
{
    return (uint32_t)(random_bits(state) % limit);
}

void random_instruction(uint64_t *state, Mnemonic mnemonic, uint8_t *bytes)
{
    const InstructionInfo *info = &instruction_table[mnemonic];
    uint64_t bits = random_bits(state);
    memcpy(bytes, &bits, sizeof bits);
    bool is_extended = info->opcode > UINT8_MAX;
    bytes[0] = (uint8_t)(is_extended ? info->opcode >> 8 : info->opcode);
    if (is_extended)
        bytes[info->format == FORMAT_RXE ? 5 : 1] = (uint8_t)info->opcode;
}

uint64_t awkward_integer(uint64_t *state, unsigned bits)
{
    uint64_t near = (uint64_t)random_below(state, 3) - 1;
    switch (random_below(state, 5)) {
    case 0:
        return near;
    case 1:
        return (UINT64_C(1) << (bits - 1)) + near;
    case 2:
        return (UINT64_C(1) << random_below(state, bits)) + near;
    case 3:
        return (uint64_t)((int64_t)random_bits(state) >> (63 - random_below(state, bits)));
    default:
        return random_bits(state);
    }
}

double awkward_real(uint64_t *state)
{
    static const double edges[] = {
        0,      1,      INFINITY,           NAN, DBL_MAX, DBL_MIN, FLT_MAX, FLT_MIN,
        5e-324, 0x1p63, 0.49999999999999994};
    double sign = random_below(state, 2) ? 1 : -1, real;
    uint64_t bits = random_bits(state);
    memcpy(&real, &bits, sizeof real);
    switch (random_below(state, 6)) {
    case 0:
        return sign * edges[random_below(state, COUNT_OF(edges))];
    case 1:
        return sign * random_below(state, 12) / 4;
    case 2:
        return sign * (0x1p31 - 1.5 + random_below(state, 12) / 4.0);
    case 3:
        return real;
    default:
        return sign * ldexp((double)(bits >> 11), (int)random_below(state, 50) - 63);
    }
}
