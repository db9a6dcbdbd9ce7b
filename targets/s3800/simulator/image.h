/* Loads a linked 31-bit ELF file. Nothing in the file is trusted. */
#ifndef VPC_TARGETS_S3800_SIMULATOR_IMAGE_H
#define VPC_TARGETS_S3800_SIMULATOR_IMAGE_H

#include "support/location.h"
#include "targets/s3800/simulator/memory.h"

typedef struct {
    uint32_t address, file, line;
    uint32_t position; /* in the file's table: of two marks at one address, the later counts */
} LineMark;

typedef struct {
    uint32_t entry;
    uint32_t code_start, code_end;
    unsigned cpu_count;
    LineMark *marks; /* by ascending address */
    size_t mark_count;
} Image;

/* Copies the segments into memory and sets its limits to theirs. Returns NULL, or what is wrong
 * with the file. */
const char *load_image(Image *image, Memory *memory, const uint8_t *file, size_t length);

/* Where the code at an address comes from. The file is NULL if the program does not say. */
Location image_location(const Image *image, const Memory *memory, uint32_t address);

#endif
