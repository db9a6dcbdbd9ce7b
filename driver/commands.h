/* What each command of `vpc` does. */
#ifndef VPC_DRIVER_COMMANDS_H
#define VPC_DRIVER_COMMANDS_H

/* Obeys the words that follow "vpc", which end with NULL, and returns the exit status. It needs a
 * large stack. */
int obey_command_line(const char *const *words);

#endif
