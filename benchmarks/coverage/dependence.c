/* Linear dependence: subscripts that are linear in the indices.
   Input: repeats, the loop to run (0 for all), n, m, shift. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1];
static double ma[ORDER + 1][ORDER + 1];
static double alpha;
static int n, m, shift;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            ma[i][j] = uniform();
    alpha = 0.3 + 0.01 * uniform();
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            absorb(ma[i][j]);
}

/* Loop 1: no dependence at all. */
static void triad(void)
{
    for (int i = 1; i <= n; i++)
        a[i] = b[i] + alpha * c[i];
}

/* Loop 2: each element is read before the next iteration writes it. */
static void upwind(void)
{
    for (int i = 1; i <= n - 1; i++)
        a[i] = a[i] + 0.4 * (a[i + 1] - a[i]) + b[i];
}

/* Loop 3: the same, walking down. */
static void downwind(void)
{
    for (int i = n; i >= 2; i--)
        a[i] = a[i] - 0.4 * (a[i] - a[i - 1]) + b[i];
}

/* Loop 4: even elements from their odd neighbours. */
static void red_black(void)
{
    for (int i = 1; i <= (n - 1) / 2; i++)
        a[2 * i] = 0.5 * (a[2 * i - 1] + a[2 * i + 1] - b[2 * i]);
}

/* Loop 5: in place, from elements twice as far along. */
static void coarsen(void)
{
    for (int i = 1; i <= (n - 1) / 2; i++)
        a[i] = 0.25 * (a[2 * i] + a[2 * i + 1]) + b[i];
}

/* Loop 6: the lower triangle from the upper. */
static void symmetrize(void)
{
    for (int i = 2; i <= m; i++)
        for (int j = 1; j <= i - 1; j++)
            ma[i][j] = 0.5 * (ma[i][j] + ma[j][i]);
}

/* Loop 7: each row less a multiple of the pivot row, in one matrix. */
static void eliminate(void)
{
    for (int i = shift + 1; i <= m; i++)
        for (int j = shift + 1; j <= m; j++)
            ma[i][j] = ma[i][j] - ma[i][shift] * ma[shift][j];
}

/* Loop 8: by columns, with the known element beyond the range. */
static void back_substitute(void)
{
    for (int j = m; j >= 2; j--)
        for (int i = 1; i <= j - 1; i++)
            a[i] = b[i] + 0.1 * (a[i] - ma[j][i] * a[j]);
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    m = read_integer();
    shift = read_integer();
    measure(triad);
    measure(upwind);
    measure(downwind);
    measure(red_black);
    measure(coarsen);
    measure(symmetrize);
    measure(eliminate);
    measure(back_substitute);
    return 0;
}
