/* The AP-1000's library, for a host program. */
#ifndef CHOST_C7_H
#define CHOST_C7_H

#include "cap.c7.h"

/* The program's entry. Its result is the exit status. */
int host_main(int argc, char **argv);

/* Shapes the grid of cells, and then starts cell_main on each. The cell program is linked with the
 * host's, so the arguments of ccreat are ignored. All before ccreat may run twice. */
void cconfxy(int nx, int ny);
void ccreat(const char *file, int tid, void *options);

/* Ends the cells too. */
_Noreturn void host_exit(int status);

#endif
