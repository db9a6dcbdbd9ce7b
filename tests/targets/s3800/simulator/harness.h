/* Builds programs from assembly and runs them on the simulator. */
#ifndef VPC_TESTS_TARGETS_S3800_SIMULATOR_HARNESS_H
#define VPC_TESTS_TARGETS_S3800_SIMULATOR_HARNESS_H

#include <stdint.h>

#include "support/process.h"
#include "targets/s3800/machine/instructions.h"
#include "targets/s3800/simulator/simulator.h"
#include "tests/unit.h"

enum { TEXT_ADDRESS = 0x400000, DATA_ADDRESS = 0x800000 };

typedef struct {
    const char *bytes;
    size_t length;
} Bytes;

typedef struct {
    Status status;
    Bytes out;
    const char *err, *trace;
} Outcome;

/* Each test gets its own, which is removed afterwards. */
extern TemporaryFolder *folder;
void use_temporary_folder(TCase *tests);

Bytes read_bytes(const char *name);
void run_tool(const char *const *words);

/* Links the source, after the macros, to the file "program" in the folder: for 31 or 64 bits. */
Bytes link_source(const char *source, int bits);

/* Links the body between a start, which makes register 12 the base for the label `base` and points
 * register 13 at 64 KiB of data, and an exit. `PUT r` prints a register. */
Bytes link_body(unsigned cpus, const char *body);

/* With `--stats` on. */
Outcome simulate(Bytes program, bool traces);

/* The number after a name in the counts. */
double count_of(Outcome outcome, const char *name);

uint64_t random_bits(uint64_t *state);
uint32_t random_below(uint64_t *state, uint32_t limit);

/* Eight bytes that have the opcode of the instruction. Its other fields may be invalid. */
void random_instruction(uint64_t *state, Mnemonic mnemonic, uint8_t *bytes);

/* These favour the values at which arithmetic goes wrong. */
uint64_t awkward_integer(uint64_t *state, unsigned bits);
double awkward_real(uint64_t *state);

#endif
