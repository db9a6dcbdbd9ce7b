/* Finds the files of units and of includes. Programs from DOS name them in any letter case, with
 * backslashes, and often without an extension. */
#ifndef VPC_PHASE1_SEARCH_H
#define VPC_PHASE1_SEARCH_H

#include "phase1/compilation.h"

/* Each looks beside the file of `wanted_at`, along the search path, beside the program and in the
 * current folder. The result is NULL if there is no such file, or after an error in reading it. */
const Source *find_include(Compilation *compilation, const char *name, Location wanted_at);
const Source *find_unit(Compilation *compilation, const char *name, Location wanted_at);

/* The text of a unit or include file that is part of vpc, or NULL. `key` is in lower case. */
const Source *find_library_file(Arena *arena, const char *key);

#endif
