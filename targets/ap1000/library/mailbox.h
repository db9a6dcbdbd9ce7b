/* Messages between the processes of one program. The host has rank 0, and cell c rank c + 1.
 *
 * Whoever waits, be it for a send, takes in all that comes meanwhile. So no two senders can block
 * each other, and what has been sent no longer needs its sender, who may go on computing.
 */
#ifndef VPC_TARGETS_AP1000_LIBRARY_MAILBOX_H
#define VPC_TARGETS_AP1000_LIBRARY_MAILBOX_H

#include <stdbool.h>
#include <stddef.h>

enum { HOST_RANK = 0, ANY_RANK = -1, ANY_TAG = -1, END_TAG = 32767 };

typedef struct Letter {
    struct Letter *next;
    int rank, tag, length;
    _Alignas(max_align_t) char bytes[];
} Letter;

typedef struct {
    int rank, rank_count;
} Address;

Address mailbox_open(void);
void mailbox_send(int rank, int tag, const void *bytes, int length);

/* The caller frees the letter. NULL if none can come any more, since its senders have closed their
 * mailboxes, or the host has. */
Letter *mailbox_receive(int rank, int tag);

/* Whether mailbox_receive(ANY_RANK, ANY_TAG) would return at once. Takes a moment if not. */
bool mailbox_is_ready(void);

/* Tells all others, waits for them to do the same, and ends the process. The host ends by force
 * those that keep it waiting. */
_Noreturn void mailbox_close(int status);

double seconds_now(void);

#endif
