/* How the build of a unit's object file differs from that of a program. */
#ifndef VPC_TARGETS_HOST_UNIT_OBJECT_H
#define VPC_TARGETS_HOST_UNIT_OBJECT_H

#include "phase3/c/emit.h"
#include "support/tool.h"

/* The C before and after the module's own. */
const char *unit_header(Arena *arena);
const char *unit_trailer(Arena *arena, const Module *module, const CProgram *program);

const char *unit_runtime_object(size_t *length);

/* Ends the C compiler's command, so that it links an object and not a program. */
void link_as_unit(Arena *arena, Arguments *command);

/* Gives the entry its name and hides all others, so that each unit in a program has a run-time
 * library of its own. */
ToolOutput seal_unit(const TemporaryFolder *folder, const char *object, const char *symbol,
                     FILE *log);

#endif
