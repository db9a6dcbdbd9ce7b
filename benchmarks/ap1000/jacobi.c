/* The kernel nest-jacobi, written by hand for MPI: blocks of rows, and one exchange of edges before
 * each sweep. Input and output are the kernel's. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int rank, count;
    int n, first, rows; /* this process has the rows from `first` on, counted from 0 */
} Part;

/* Row 0 and the row after the last are the neighbours' edges. */
static double *row(const Part *part, double *grid, int i)
{
    return grid + (size_t)i * (size_t)part->n;
}

static double *new_grid(const Part *part)
{
    return calloc((size_t)(part->rows + 2) * (size_t)part->n, sizeof(double));
}

static double uniform(int *seed)
{
    *seed = (*seed * 1237 + 221591) % 1048576;
    return *seed / 1048576.0;
}

static void set_up(const Part *part, double *u, double *v, double *source)
{
    int seed = 10;
    for (int i = 1 - part->first; i <= part->rows; i++) {
        for (int j = 0; j < part->n; j++) {
            double start = uniform(&seed), term = uniform(&seed) / 64;
            if (i >= 1) {
                row(part, u, i)[j] = row(part, v, i)[j] = start;
                row(part, source, i)[j] = term;
            }
        }
    }
}

static void exchange(const Part *part, double *grid)
{
    int above = part->rank > 0 ? part->rank - 1 : MPI_PROC_NULL;
    int below = part->rank + 1 < part->count ? part->rank + 1 : MPI_PROC_NULL;
    MPI_Request requests[4];
    MPI_Irecv(row(part, grid, 0), part->n, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(row(part, grid, part->rows + 1), part->n, MPI_DOUBLE, below, 0, MPI_COMM_WORLD,
              &requests[1]);
    MPI_Isend(row(part, grid, 1), part->n, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(row(part, grid, part->rows), part->n, MPI_DOUBLE, below, 0, MPI_COMM_WORLD,
              &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

static void relax(const Part *part, double *old, double *next, double *source)
{
    exchange(part, old);
    int first = part->rank == 0 ? 2 : 1, last = part->rows - (part->rank + 1 == part->count);
    for (int i = first; i <= last; i++) {
        const double *up = row(part, old, i - 1), *own = row(part, old, i);
        const double *down = row(part, old, i + 1), *terms = row(part, source, i);
        double *restrict result = row(part, next, i);
        for (int j = 1; j < part->n - 1; j++)
            result[j] = 0.25 * (up[j] + down[j] + own[j - 1] + own[j + 1] + terms[j]);
    }
}

/* The centre and the sum go from each process to the next, so that the terms keep their order. */
static void print_results(const Part *part, double *u)
{
    double results[2] = {0, 0};
    if (part->rank > 0)
        MPI_Recv(results, 2, MPI_DOUBLE, part->rank - 1, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    int centre = part->n / 2 - 1, weight = part->first * part->n % 13;
    if (centre >= part->first && centre < part->first + part->rows)
        results[0] = row(part, u, centre - part->first + 1)[centre];
    for (int k = 0; k < part->rows * part->n; k++) {
        weight = weight % 13 + 1;
        results[1] += weight * (row(part, u, 1)[k] * row(part, u, 1)[k]);
    }
    if (part->rank + 1 < part->count)
        MPI_Send(results, 2, MPI_DOUBLE, part->rank + 1, 1, MPI_COMM_WORLD);
    else
        printf("centre%20.10f\nfield %20.8f\n", results[0], sqrt(results[1]));
}

int main(void)
{
    Part part;
    int input[2] = {0, 0};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &part.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &part.count);
    if (part.rank == 0 && scanf("%d %d", &input[0], &input[1]) != 2)
        MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Bcast(input, 2, MPI_INT, 0, MPI_COMM_WORLD);
    part.n = input[0];
    part.first = part.rank * part.n / part.count;
    part.rows = (part.rank + 1) * part.n / part.count - part.first;

    double *u = new_grid(&part), *v = new_grid(&part), *source = new_grid(&part);
    set_up(&part, u, v, source);
    for (int sweep = 0; sweep < input[1]; sweep++) {
        relax(&part, u, v, source);
        relax(&part, v, u, source);
    }
    print_results(&part, u);
    free(u);
    free(v);
    free(source);
    MPI_Finalize();
    return 0;
}
