/* All that the library needs of MPI. No call waits by itself. */
#ifndef VPC_TARGETS_AP1000_LIBRARY_TRANSPORT_H
#define VPC_TARGETS_AP1000_LIBRARY_TRANSPORT_H

#include <stdbool.h>

typedef struct {
    int rank, tag, bytes;
} Envelope;

void transport_start(int *own_rank, int *rank_count);
void transport_finish(void);
_Noreturn void transport_abort(int status);

/* One message may be on its way out at a time, and one on its way in. */
void transport_send(Envelope envelope, const void *bytes);
bool transport_has_sent(void);

/* Whether any message has come. If so, it must be received next. */
bool transport_probe(Envelope *envelope);
void transport_receive(Envelope envelope, void *bytes);
bool transport_has_received(void);

#endif
