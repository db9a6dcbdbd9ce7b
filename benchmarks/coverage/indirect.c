/* Indirect addressing: subscripts that come from arrays.
   Input: repeats, the loop to run (0 for all), n, m. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], w[SIZE + 1];
static int u[SIZE + 1], v[SIZE + 1], key[SIZE + 1], link[SIZE + 1], perm[SIZE + 1];
static double ma[ORDER + 1][ORDER + 1];
static double alpha, total;
static int n, m;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        w[i] = 1 + 0.5 * uniform();
        u[i] = (int)(500 * uniform());
        v[i] = (int)(500 * uniform());
        key[i] = (int)(32 + 31 * uniform());
        link[i] = (int)(9000 + 9000 * uniform()) % n + 1;
        perm[i] = i * 769 % n + 1;
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            ma[i][j] = uniform();
    alpha = 0.3 + 0.01 * uniform();
    total = 0;
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(u[i]);
    }
    absorb(total);
}

/* Loop 1: reads through a list. */
static void gather(void)
{
    for (int i = 1; i <= n; i++)
        a[i] = b[link[i]] * w[i] + c[i];
}

/* Loop 2: writes through a permutation. */
static void scatter(void)
{
    for (int i = 1; i <= n; i++)
        a[perm[i]] = b[i] * w[i] + c[i];
}

/* Loop 3: updates through a permutation. */
static void sparse_update(void)
{
    for (int i = 1; i <= n; i++)
        a[perm[i]] = a[perm[i]] + alpha * b[i];
}

/* Loop 4: updates through a list with repeats. */
static void histogram(void)
{
    for (int i = 1; i <= n; i++)
        u[key[i]] = u[key[i]] + 1;
}

/* Loop 5: a real sum through a list. */
static void sparse_dot(void)
{
    double s;
    s = 0;
    for (int i = 1; i <= n; i++)
        s = s + a[i] * b[link[i]];
    total = s;
}

/* Loop 6: a subscript computed from a real. */
static void interpolate(void)
{
    int k;
    double x;
    for (int i = 1; i <= n; i++) {
        x = 100 * w[i];
        k = (int)x;
        a[i] = b[k] + (x - k) * (b[k + 1] - b[k]);
    }
}

/* Loop 7: a list of places in a list. */
static void two_levels(void)
{
    for (int i = 1; i <= n; i++)
        u[i] = v[link[perm[i]]] + key[i];
}

/* Loop 8: the subscript is an element, but the loop does not change it. */
static void row_offset(void)
{
    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= m; j++)
            a[key[i] + j] = a[key[i] + j] + ma[i][j];
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    m = read_integer();
    measure(gather);
    measure(scatter);
    measure(sparse_update);
    measure(histogram);
    measure(sparse_dot);
    measure(interpolate);
    measure(two_levels);
    measure(row_offset);
    return 0;
}
