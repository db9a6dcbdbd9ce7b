/* Where vpc's products and complaints go. */
#ifndef VPC_DRIVER_OUTPUT_H
#define VPC_DRIVER_OUTPUT_H

#include <stdbool.h>

#include "support/status.h"
#include "support/text.h"

typedef struct {
    const char *bytes;
    size_t length;
    bool is_executable;
} Product;

/* Prints "vpc: " and the message on standard error, and returns `status`. */
Status complain(Status status, const char *format, ...) PRINTF_LIKE(2, 3);

/* For a temporary folder or file that could not be made, as errno tells. */
Status complain_of_temporary_file(Arena *arena);

/* Whether to use colour on a descriptor: only a terminal gets it, and not under NO_COLOR. */
bool wants_colour(int descriptor);

/* Whether an output's path is "-" or NULL. */
bool is_standard_output(const char *path);

/* A regular file appears whole or not at all, whatever fails or interrupts. A device or a pipe is
 * written in place. */
Status write_product(Arena *arena, const char *path, Product product);
Status write_text(const char *path, const Text *text);

/* Unless it is there already. */
Status make_folder(const char *path);

#endif
