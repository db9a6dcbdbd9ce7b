/* Keeps registers in memory, or makes their values anew wherever they are read. */
#ifndef VPC_TARGETS_S3800_GENERATE_SPILL_H
#define VPC_TARGETS_S3800_GENERATE_SPILL_H

#include "targets/s3800/generate/code.h"

typedef struct {
    bool is_spilled;
    const Slot *slot; /* NULL if the register's recipe serves */
} Spill;

uint64_t spill_size(RegisterFile file);

/* `spills` has an entry for each register, by its id. What it adds leaves the condition code and
 * the even and odd registers alone, except at the end of a loop whose count is spilled. */
void insert_spill_code(Procedure *procedure, const Spill *spills);

#endif
