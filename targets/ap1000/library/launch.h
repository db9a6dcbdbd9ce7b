/* A program that no MPI launcher has started launches itself, on this computer alone. */
#ifndef VPC_TARGETS_AP1000_LIBRARY_LAUNCH_H
#define VPC_TARGETS_AP1000_LIBRARY_LAUNCH_H

#include <stdbool.h>

bool is_under_launcher(void);

/* Runs so many copies of the program under mpirun, and returns the exit status. */
int launch(int process_count, int argument_count, char **arguments);

/* In such a copy, gives the arguments the form that they had at first. */
void restore_arguments(int argument_count, char **arguments);

/* On this computer, rounded up. */
int cells_for_each_core(void);

#endif
