/* Short names for long texts: the same name means the same bytes. */
#ifndef VPC_DRIVER_FINGERPRINT_H
#define VPC_DRIVER_FINGERPRINT_H

#include "ir/module.h"

/* Sixteen hexadecimal digits. */
const char *fingerprint(Arena *arena, const void *bytes, size_t length);

/* Empty if it cannot be read. */
const char *file_fingerprint(Arena *arena, const char *path);

/* Of the code alone, whatever its locations and its history. */
const char *module_fingerprint(Arena *arena, const Module *module);

#endif
