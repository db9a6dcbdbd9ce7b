/* The AP-1000's calls on top of the mailbox. One executable holds both programs, and its rank tells
 * a process which to run. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/status.h"
#include "targets/ap1000/library/ccell.c7.h"
#include "targets/ap1000/library/chost.c7.h"
#include "targets/ap1000/library/launch.h"
#include "targets/ap1000/library/mailbox.h"

enum { START_TAG = TYPE_LIMIT, BROADCAST_TAG, SUM_TAG };

static struct {
    int argument_count;
    char **arguments;
    Address own; /* has no ranks in a process that has yet to launch the program */
    int cell_count;
    Letter *letter; /* the one just received */
    int read_bytes;
} machine;

int getncel(void)
{
    return machine.cell_count;
}

int gethcid(void)
{
    return machine.cell_count;
}

static int cid_of(int rank)
{
    return rank == HOST_RANK ? gethcid() : rank - 1;
}

static int rank_of(int cid)
{
    return cid == gethcid() ? HOST_RANK : cid + 1;
}

int getcid(void)
{
    return cid_of(machine.own.rank);
}

double dgettime(void)
{
    return seconds_now();
}

/* ---- Messages ---- */

int l_asend(int cid, int tid, int type, const void *buffer, int bytes)
{
    (void)tid;
    mailbox_send(rank_of(cid), type, buffer, bytes);
    return 1;
}

int cbroad(int tid, int type, const void *buffer, int bytes)
{
    for (int cid = 0; cid < getncel(); cid++)
        if (cid != getcid())
            l_asend(cid, tid, type, buffer, bytes);
    return 1;
}

int h_send(int type, const void *buffer, int bytes)
{
    return l_asend(gethcid(), ANY_TASK, type, buffer, bytes);
}

static Letter *receive(int rank, int tag)
{
    Letter *letter = mailbox_receive(rank, tag);
    if (!letter && machine.own.rank != HOST_RANK)
        cell_exit(STATUS_SUCCESS);
    return letter;
}

static void *open_letter(Letter *letter)
{
    free(machine.letter);
    machine.letter = letter;
    machine.read_bytes = 0;
    return letter ? letter->bytes : NULL;
}

void *l_arecv(int cid, int tid, int type)
{
    (void)tid;
    return open_letter(receive(rank_of(cid), type == ANY_TYPE ? ANY_TAG : type));
}

void *h_recv(int type)
{
    return l_arecv(gethcid(), ANY_TASK, type);
}

void *crecv(void)
{
    return open_letter(receive(ANY_RANK, ANY_TAG));
}

int cprobe(void)
{
    return mailbox_is_ready();
}

int getmcid(void)
{
    return cid_of(machine.letter->rank);
}

int readmsg(void *buffer, int bytes)
{
    int left = machine.letter->length - machine.read_bytes, count = bytes < left ? bytes : left;
    if (count > 0)
        memcpy(buffer, machine.letter->bytes + machine.read_bytes, (size_t)count);
    machine.read_bytes += count;
    return count;
}

/* ---- All cells together ---- */

static void receive_into(int rank, int tag, void *buffer, int bytes)
{
    Letter *letter = receive(rank, tag);
    memcpy(buffer, letter->bytes, (size_t)(bytes < letter->length ? bytes : letter->length));
    free(letter);
}

/* Down a binomial tree, in which cells are counted from the root. */
void xy_brd(int root_cid, void *buffer, int bytes)
{
    int count = getncel(), reach = 1;
    if (count < 2)
        return;
    int place = (getcid() - root_cid + count) % count;
    while (reach <= place)
        reach *= 2;
    if (place > 0)
        receive_into(rank_of((root_cid + place - reach / 2) % count), BROADCAST_TAG, buffer, bytes);
    for (; place + reach < count; reach *= 2)
        mailbox_send(rank_of((root_cid + place + reach) % count), BROADCAST_TAG, buffer, bytes);
}

void xy_isum(int term, int *sum)
{
    unsigned total = (unsigned)term, other = 0;
    if (getcid() > 0)
        mailbox_send(rank_of(0), SUM_TAG, &total, sizeof total);
    for (int cid = 1; getcid() == 0 && cid < getncel(); cid++) {
        receive_into(rank_of(cid), SUM_TAG, &other, sizeof other);
        total += other;
    }
    xy_brd(0, &total, sizeof total);
    *sum = (int)total;
}

void sync(int number, int status)
{
    (void)number;
    xy_isum(status, &status);
}

/* ---- The start and the end ---- */

void cconfxy(int nx, int ny)
{
    machine.cell_count = nx * ny;
}

void ccreat(const char *file, int tid, void *options)
{
    (void)file, (void)tid, (void)options;
    int needed = machine.cell_count + 1;
    if (machine.own.rank_count == 0)
        exit(launch(needed, machine.argument_count, machine.arguments));
    if (machine.own.rank_count < needed) {
        (void)fprintf(
            stderr,
            "vpc: this program needs %d processes, one for the host and one for each cell, "
            "and has %d; start it with 'mpirun -n %d'\n",
            needed, machine.own.rank_count, needed);
        host_exit(STATUS_USAGE);
    }
    for (int rank = 1; rank < machine.own.rank_count; rank++)
        mailbox_send(rank, START_TAG, &machine.cell_count, sizeof machine.cell_count);
}

void host_exit(int status)
{
    if (machine.own.rank_count == 0)
        exit(status);
    mailbox_close(status);
}

/* The host alone gives the program its status. */
void cell_exit(int code)
{
    (void)code;
    mailbox_close(STATUS_SUCCESS);
}

int main(int argument_count, char **arguments)
{
    machine.argument_count = argument_count;
    machine.arguments = arguments;
    if (is_under_launcher()) {
        restore_arguments(argument_count, arguments);
        machine.own = mailbox_open();
    }
    if (machine.own.rank == HOST_RANK)
        host_exit(host_main(argument_count, arguments));
    receive_into(HOST_RANK, START_TAG, &machine.cell_count, sizeof machine.cell_count);
    if (machine.own.rank <= machine.cell_count)
        cell_main();
    cell_exit(STATUS_SUCCESS);
}
