/* vpc builds without MPI, so this one file is compiled with each program. */
#include "transport.h"

#include <mpi.h>
#include <stdlib.h>

static MPI_Request sending, receiving;

void transport_start(int *own_rank, int *rank_count)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, own_rank);
    MPI_Comm_size(MPI_COMM_WORLD, rank_count);
}

void transport_finish(void)
{
    MPI_Finalize();
}

void transport_abort(int status)
{
    MPI_Abort(MPI_COMM_WORLD, status);
    _Exit(status);
}

static bool is_complete(MPI_Request *request)
{
    int flag;
    MPI_Test(request, &flag, MPI_STATUS_IGNORE);
    return flag != 0;
}

void transport_send(Envelope envelope, const void *bytes)
{
    MPI_Isend(bytes, envelope.bytes, MPI_BYTE, envelope.rank, envelope.tag, MPI_COMM_WORLD,
              &sending);
}

bool transport_has_sent(void)
{
    return is_complete(&sending);
}

bool transport_probe(Envelope *envelope)
{
    int flag;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &flag, &status);
    if (!flag)
        return false;
    *envelope = (Envelope){status.MPI_SOURCE, status.MPI_TAG, 0};
    MPI_Get_count(&status, MPI_BYTE, &envelope->bytes);
    return true;
}

void transport_receive(Envelope envelope, void *bytes)
{
    MPI_Irecv(bytes, envelope.bytes, MPI_BYTE, envelope.rank, envelope.tag, MPI_COMM_WORLD,
              &receiving);
}

bool transport_has_received(void)
{
    return is_complete(&receiving);
}
