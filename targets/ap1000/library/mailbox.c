#include "targets/ap1000/library/mailbox.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>

#include "support/status.h"
#include "targets/ap1000/library/launch.h"
#include "targets/ap1000/library/transport.h"

/* In seconds. A cell with a core of its own polls for long; the others soon let someone else work.
 * After that a process sleeps, for a share of the time that it has waited so far. The limits of a
 * sleep are for each cell on a core, or the sleepers' waking would take all the time. */
#define LONG_POLLING 1e-3
#define SHORT_POLLING 5e-6
#define SLEEP_SHARE 0.25
#define SHORTEST_SLEEP 15e-6
#define LONGEST_SLEEP 1e-3
#define HOST_LONGEST_SLEEP 4e-3 /* each time that it wakes, it holds up some cell */
#define HOST_PATIENCE 1.0

typedef struct {
    Letter *first, **end;
    bool has_closed;
} Sender;

static struct {
    Address own;
    Sender *senders;
    int closed_count;
    int crowd; /* the cells for each core */
} mailbox;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void sleep_for(double seconds)
{
    nanosleep(&(struct timespec){(time_t)seconds, (long)(1e9 * fmod(seconds, 1))}, NULL);
}

/* `since` is 0 before the first call of a wait. */
static void be_patient(double *since, int awaited_rank)
{
    double now = seconds_now();
    *since = *since > 0 ? *since : now;
    bool polls_long =
        mailbox.crowd == 1 && mailbox.own.rank != HOST_RANK && awaited_rank != HOST_RANK;
    double longest = mailbox.own.rank == HOST_RANK ? HOST_LONGEST_SLEEP : LONGEST_SLEEP;
    if (now - *since > (polls_long ? LONG_POLLING : SHORT_POLLING))
        sleep_for(fmin(SHORTEST_SLEEP * mailbox.crowd + SLEEP_SHARE * (now - *since),
                       longest * mailbox.crowd));
}

static void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory) {
        (void)fputs("vpc: there is no memory for a message\n", stderr);
        transport_abort(STATUS_RUNTIME_ERROR);
    }
    return memory;
}

Address mailbox_open(void)
{
    Address *own = &mailbox.own;
    transport_start(&own->rank, &own->rank_count);
    mailbox.senders = allocate((size_t)own->rank_count * sizeof(Sender));
    for (int rank = 0; rank < own->rank_count; rank++)
        mailbox.senders[rank] = (Sender){.end = &mailbox.senders[rank].first};
    mailbox.crowd = cells_for_each_core();
    prctl(PR_SET_TIMERSLACK, 1000L); /* nanoseconds */
    return *own;
}

static Letter *add_letter(Envelope envelope)
{
    Letter *letter = allocate(sizeof *letter + (size_t)envelope.bytes);
    *letter = (Letter){.rank = envelope.rank, .tag = envelope.tag, .length = envelope.bytes};
    Sender *sender = &mailbox.senders[envelope.rank];
    *sender->end = letter;
    sender->end = &letter->next;
    return letter;
}

/* Returns whether anything had come. */
static bool take_in(void)
{
    Envelope envelope;
    if (!transport_probe(&envelope))
        return false;
    bool closes = envelope.tag == END_TAG;
    transport_receive(envelope, closes ? NULL : add_letter(envelope)->bytes);
    for (double since = 0; !transport_has_received();)
        be_patient(&since, envelope.rank);
    mailbox.senders[envelope.rank].has_closed = closes;
    mailbox.closed_count += closes;
    return true;
}

void mailbox_send(int rank, int tag, const void *bytes, int length)
{
    Envelope envelope = {rank, tag, length};
    if (rank == mailbox.own.rank) {
        memcpy(add_letter(envelope)->bytes, bytes, (size_t)length);
        return;
    }
    transport_send(envelope, bytes);
    for (double since = 0; !transport_has_sent();)
        if (!take_in())
            be_patient(&since, rank);
}

static Letter *take_from(Sender *sender, int tag)
{
    Letter **link = &sender->first;
    while (*link && tag != ANY_TAG && (*link)->tag != tag)
        link = &(*link)->next;
    Letter *letter = *link;
    if (letter)
        *link = letter->next;
    if (letter && !letter->next)
        sender->end = link;
    return letter;
}

static Letter *take(int rank, int tag)
{
    if (rank != ANY_RANK)
        return take_from(&mailbox.senders[rank], tag);
    Letter *letter = NULL;
    for (rank = 0; rank < mailbox.own.rank_count && !letter; rank++)
        letter = take_from(&mailbox.senders[rank], tag);
    return letter;
}

static bool others_have_closed(void)
{
    return mailbox.closed_count == mailbox.own.rank_count - 1;
}

static bool may_still_come(int rank)
{
    return !mailbox.senders[HOST_RANK].has_closed &&
           !(rank == ANY_RANK ? others_have_closed() : mailbox.senders[rank].has_closed);
}

Letter *mailbox_receive(int rank, int tag)
{
    Letter *letter;
    for (double since = 0; !(letter = take(rank, tag)) && may_still_come(rank);)
        while (!take_in())
            be_patient(&since, rank);
    return letter;
}

bool mailbox_is_ready(void)
{
    if (!take_in())
        sleep_for(LONGEST_SLEEP);
    for (int rank = 0; rank < mailbox.own.rank_count; rank++)
        if (mailbox.senders[rank].first)
            return true;
    return !may_still_come(ANY_RANK);
}

void mailbox_close(int status)
{
    double start = seconds_now();
    for (int rank = 0; rank < mailbox.own.rank_count; rank++)
        if (rank != mailbox.own.rank)
            mailbox_send(rank, END_TAG, NULL, 0);
    for (double since = 0; !others_have_closed();) {
        if (mailbox.own.rank == HOST_RANK && seconds_now() - start > HOST_PATIENCE * mailbox.crowd)
            transport_abort(status);
        if (!take_in())
            be_patient(&since, HOST_RANK);
    }
    transport_finish();
    exit(status);
}
