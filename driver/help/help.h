/* What vpc says about itself. All of it comes from the tables that the commands themselves read. */
#ifndef VPC_DRIVER_HELP_HELP_H
#define VPC_DRIVER_HELP_HELP_H

#include "support/text.h"

/* As in the file VERSION. */
const char *vpc_version(Arena *arena);

void add_help(Text *text);

/* In the notation of man(7). */
void add_manual_page(Text *text);

/* `words` are those of a command line after "vpc", and the last is unfinished. Adds each word that
 * it may become on a line of its own. The names of files are left to the shell. */
void add_completions(Text *text, const char *const *words, int count);

#endif
