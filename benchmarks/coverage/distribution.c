/* Distribution: a recurrence shares its loop with independent work.
   Input: repeats, the loop to run (0 for all), n, m. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1], w[SIZE + 1];
static int u[SIZE + 1], v[SIZE + 1];
static double ma[ORDER + 1][ORDER + 1];
static int n, m;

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
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            ma[i][j] = uniform();
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(c[i]);
        absorb(u[i]);
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            absorb(ma[i][j]);
}

/* Loop 1: a running sum of a costly term. */
static void integrate(void)
{
    for (int i = 2; i <= n; i++) {
        b[i] = sqrt(square(c[i]) + square(d[i])) / w[i];
        a[i] = a[i - 1] + b[i];
    }
}

/* Loop 2: the independent work uses the recurrence's result. */
static void after_recurrence(void)
{
    for (int i = 2; i <= n; i++) {
        a[i] = 0.5 * a[i - 1] + b[i];
        c[i] = a[i] / w[i] + d[i];
    }
}

/* Loop 3: the two statements share nothing. */
static void unrelated(void)
{
    for (int i = 1; i <= n; i++) {
        u[i] = (u[i - 1] + v[i]) / 2;
        a[i] = b[i] * c[i] + d[i] * w[i];
    }
}

/* Loop 4: a random number generator beside arithmetic. */
static void with_random(void)
{
    int k;
    k = 17;
    for (int i = 1; i <= n; i++) {
        k = (k * 421 + 1663) % 7875;
        a[i] = b[i] + (k / 7875.0 - 0.5) * sqrt(w[i]);
    }
}

/* Loop 5: a statement beside an inner recurrence. */
static void imperfect(void)
{
    for (int i = 1; i <= m; i++) {
        a[i] = b[i] * c[i];
        for (int j = 2; j <= m; j++)
            ma[j][i] = 0.5 * ma[j - 1][i] + a[i];
    }
}

/* Loop 6: a required function beside arithmetic. */
static void with_library(void)
{
    for (int i = 1; i <= n; i++) {
        a[i] = exp(-square(b[i]));
        c[i] = (b[i] + d[i]) / w[i];
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    m = read_integer();
    measure(integrate);
    measure(after_recurrence);
    measure(unrelated);
    measure(with_random);
    measure(imperfect);
    measure(with_library);
    return 0;
}
