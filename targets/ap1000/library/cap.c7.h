/* The calls of the AP-1000's library that the host and the cells share. docs/ap1000.md says which
 * of them are documented, and what is reconstructed. */
#ifndef CAP_C7_H
#define CAP_C7_H

enum { ANY_TASK = -1, ANY_TYPE = -1, TYPE_LIMIT = 30000 }; /* a type is from 0 to below the limit */

int getncel(void);
int gethcid(void); /* the host's number, which no cell has */

/* These copy the message, and do not wait for the receiver to ask for it. Messages from one sender
 * arrive in order. A cell has one task, so `tid` is ignored. They return 1. */
int l_asend(int cid, int tid, int type, const void *buffer, int bytes);
int cbroad(int tid, int type, const void *buffer, int bytes); /* to all other cells */

/* Waits for a message, whose bytes last until the next one is received. A cell that waits for one
 * that has ended, or while the host has, ends too. */
void *l_arecv(int cid, int tid, int type);

/* The same from anyone. On the host it returns NULL once all cells have ended. */
void *crecv(void);
int cprobe(void); /* whether crecv would return at once */

int getmcid(void); /* the sender of the message just received */

/* Copies the next bytes of that message, and returns how many there were. */
int readmsg(void *buffer, int bytes);

double dgettime(void); /* in seconds */

#endif
