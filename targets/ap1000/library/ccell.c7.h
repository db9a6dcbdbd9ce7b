/* The AP-1000's library, for a cell program. */
#ifndef CCELL_C7_H
#define CCELL_C7_H

#include "cap.c7.h"

void cell_main(void);
_Noreturn void cell_exit(int code);

int getcid(void); /* from 0 */

int h_send(int type, const void *buffer, int bytes);
void *h_recv(int type);

/* All cells call these together. */
void xy_brd(int root_cid, void *buffer, int bytes);
void xy_isum(int term, int *sum);

#define sync cap_sync /* POSIX has a sync of its own */
void sync(int number, int status);

#endif
