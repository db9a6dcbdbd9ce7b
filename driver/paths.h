/* Questions about the names of files, and about what they lead to. */
#ifndef VPC_DRIVER_PATHS_H
#define VPC_DRIVER_PATHS_H

#include <stdbool.h>
#include <sys/stat.h>

#include "support/arena.h"

/* For "examples/heat.pas": "heat.pas", "heat" and ".pas". The stem of "examples/" is "examples".
 * The suffix points into `path`, at its end if there is none. */
const char *path_name(Arena *arena, const char *path);
const char *path_stem(Arena *arena, const char *path);
const char *path_suffix(const char *path);

bool is_folder(const char *path);

bool is_same_inode(const struct stat *file, const struct stat *other);

/* Whether two paths lead to one regular file, by whatever links. */
bool is_same_file(const char *path, const char *other_path);

/* Without links, "." and "..". The path as it is if it leads nowhere. */
char *path_resolved(Arena *arena, const char *path);

#endif
