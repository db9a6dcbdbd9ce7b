/* Recurrences: each iteration needs the result of the one before.
   Input: repeats, the loop to run (0 for all), n, stride. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1], w[SIZE + 1];
static int u[SIZE + 1], v[SIZE + 1];
static double alpha;
static int n, stride;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        d[i] = uniform();
        w[i] = 1 + 0.5 * uniform();
        u[i] = (int)(500 * uniform());
        v[i] = (int)(500 * uniform());
    }
    alpha = 0.3 + 0.01 * uniform();
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(c[i]);
        absorb(u[i]);
    }
}

/* Loop 1: an integer running sum. */
static void prefix_sum(void)
{
    for (int i = 1; i <= n; i++)
        u[i] = u[i - 1] + v[i];
}

/* Loop 2: first order, on reals. */
static void smoothing(void)
{
    for (int i = 1; i <= n; i++)
        a[i] = a[i - 1] + alpha * (b[i] - a[i - 1]);
}

/* Loop 3: second order. */
static void three_term(void)
{
    for (int i = 2; i <= n; i++)
        a[i] = 0.9 * a[i - 1] - 0.4 * a[i - 2] + b[i];
}

/* Loop 4: the forward sweep of a tridiagonal solver. */
static void tridiagonal(void)
{
    double f;
    for (int i = 2; i <= n; i++) {
        f = 1 / (4 + w[i] - b[i] * c[i - 1]);
        c[i] = d[i] * f;
        a[i] = (w[i] - b[i] * a[i - 1]) * f;
    }
}

/* Loop 5: the greatest integer so far, stored. */
static void running_maximum(void)
{
    int hi;
    hi = v[1];
    for (int i = 1; i <= n; i++) {
        if (v[i] > hi)
            hi = v[i];
        u[i] = hi;
    }
}

/* Loop 6: a short recurrence for each of many points. */
static void horner(void)
{
    double s;
    for (int i = 1; i <= n; i++) {
        s = c[stride + 4];
        for (int j = stride + 3; j >= 0; j--)
            s = s * b[i] + c[j];
        a[i] = s;
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    stride = read_integer();
    measure(prefix_sum);
    measure(smoothing);
    measure(three_term);
    measure(tridiagonal);
    measure(running_maximum);
    measure(horner);
    return 0;
}
