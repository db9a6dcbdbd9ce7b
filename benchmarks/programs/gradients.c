/* The twin of gradients.pas. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int size;
    int *row_start, *column, *diagonal;
    double *value;
} Sparse;
typedef enum { NONE, JACOBI, GAUSS_SEIDEL } Preconditioner;

static const char *const names[] = {"none", "Jacobi", "Gauss-Seidel"};
static const double element[4][4] = {
    {4, -1, -2, -1}, {-1, 4, -1, -2}, {-2, -1, 4, -1}, {-1, -2, -1, 4}};
static const int corner_x[] = {0, 1, 1, 0}, corner_y[] = {0, 0, 1, 1};
static int side;

static int square(int x)
{
    return x * x;
}

static int unknown(int x, int y)
{
    if (x <= 0 || y <= 0 || x >= side || y >= side)
        return -1;
    return (y - 1) * (side - 1) + x - 1;
}

static double conductivity(int x, int y)
{
    double k = 1 + (double)x / side;
    return square(3 * x - side) + square(3 * y - 2 * side) < square(side) / 4 ? 4 * k : k;
}

static void build_pattern(Sparse *a)
{
    a->size = square(side - 1);
    a->row_start = calloc(a->size + 1, sizeof(int));
    a->diagonal = calloc(a->size, sizeof(int));
    a->column = calloc(9 * a->size, sizeof(int));
    int count = 0;
    for (int y = 1; y < side; y++)
        for (int x = 1; x < side; x++) {
            int row = unknown(x, y);
            a->row_start[row] = count;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++) {
                    int col = unknown(x + dx, y + dy);
                    if (col < 0)
                        continue;
                    if (col == row)
                        a->diagonal[row] = count;
                    a->column[count++] = col;
                }
        }
    a->row_start[a->size] = count;
    a->value = calloc(count, sizeof(double));
}

static void add_entry(Sparse *a, int row, int col, double amount)
{
    int k = a->row_start[row];
    while (a->column[k] != col)
        k++;
    a->value[k] += amount;
}

static double *assemble(Sparse *a)
{
    double *load = calloc(a->size, sizeof(double));
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            double k = conductivity(x, y) / 6;
            int nodes[4];
            for (int i = 0; i < 4; i++)
                nodes[i] = unknown(x + corner_x[i], y + corner_y[i]);
            for (int i = 0; i < 4; i++)
                if (nodes[i] >= 0) {
                    load[nodes[i]] += 25.0 / square(side);
                    for (int j = 0; j < 4; j++)
                        if (nodes[j] >= 0)
                            add_entry(a, nodes[i], nodes[j], k * element[i][j]);
                }
        }
    return load;
}

static double dot(int n, const double *x, const double *y)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static void add_scaled(int n, double *y, double factor, const double *x)
{
    for (int i = 0; i < n; i++)
        y[i] += factor * x[i];
}

static void multiply(const Sparse *a, const double *x, double *y)
{
    for (int i = 0; i < a->size; i++) {
        double sum = 0;
        for (int k = a->row_start[i]; k < a->row_start[i + 1]; k++)
            sum += a->value[k] * x[a->column[k]];
        y[i] = sum;
    }
}

static void precondition(const Sparse *a, Preconditioner kind, const double *r, double *z)
{
    switch (kind) {
    case NONE:
        for (int i = 0; i < a->size; i++)
            z[i] = r[i];
        break;
    case JACOBI:
        for (int i = 0; i < a->size; i++)
            z[i] = r[i] / a->value[a->diagonal[i]];
        break;
    case GAUSS_SEIDEL:
        for (int i = 0; i < a->size; i++) {
            double sum = r[i];
            for (int k = a->row_start[i]; k < a->diagonal[i]; k++)
                sum -= a->value[k] * z[a->column[k]];
            z[i] = sum / a->value[a->diagonal[i]];
        }
        for (int i = a->size - 1; i >= 0; i--) {
            double sum = 0;
            for (int k = a->diagonal[i] + 1; k < a->row_start[i + 1]; k++)
                sum += a->value[k] * z[a->column[k]];
            z[i] -= sum / a->value[a->diagonal[i]];
        }
        break;
    }
}

static bool solve(const Sparse *a, const double *b, Preconditioner kind, int limit, double *x)
{
    int n = a->size;
    double *r = calloc(n, sizeof *r), *z = calloc(n, sizeof *z);
    double *p = calloc(n, sizeof *p), *q = calloc(n, sizeof *q);
    memcpy(r, b, n * sizeof *r);
    double goal = 1e-18 * dot(n, b, b), old_rho = 1;
    bool converged = false;
    for (int iteration = 0; iteration < limit && !converged; iteration++) {
        precondition(a, kind, r, z);
        double rho = dot(n, r, z), beta = rho / old_rho;
        for (int i = 0; i < n; i++)
            p[i] = z[i] + beta * p[i];
        multiply(a, p, q);
        double alpha = rho / dot(n, p, q);
        add_scaled(n, x, alpha, p);
        add_scaled(n, r, -alpha, q);
        converged = dot(n, r, r) < goal;
        old_rho = rho;
    }
    free(r);
    free(z);
    free(p);
    free(q);
    return converged;
}

static int hottest(int n, const double *x)
{
    int best = 0;
    for (int i = 1; i < n; i++)
        if (x[i] > x[best])
            best = i;
    return best;
}

int main(void)
{
    int limit;
    if (scanf("%d %d", &side, &limit) != 2)
        return 1;
    Sparse a;
    build_pattern(&a);
    double *load = assemble(&a);
    printf("%d unknowns, %d entries\n", a.size, a.row_start[a.size]);
    for (Preconditioner kind = NONE; kind <= GAUSS_SEIDEL; kind++) {
        double *temperature = calloc(a.size, sizeof(double));
        if (solve(&a, load, kind, limit, temperature)) {
            int peak = hottest(a.size, temperature);
            printf("%12s: energy %10.5f, hottest node %d at %8.5f\n", names[kind],
                   dot(a.size, load, temperature), peak, temperature[peak]);
        } else {
            printf("%12s: no convergence\n", names[kind]);
        }
        free(temperature);
    }
    return 0;
}
