/* Node splitting: a cycle that an early copy of one value breaks.
   Input: repeats, the loop to run (0 for all), n. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1], w[SIZE + 1];
static double alpha;
static int n;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        d[i] = uniform();
        w[i] = 1 + 0.5 * uniform();
    }
    alpha = 0.3 + 0.01 * uniform();
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(c[i]);
        absorb(d[i]);
    }
}

/* Loop 1: the second statement wants the new element and the old next one. */
static void read_ahead(void)
{
    for (int i = 1; i <= n - 1; i++) {
        a[i] = b[i] * w[i];
        c[i] = a[i + 1] - a[i];
    }
}

/* Loop 2: each array takes the other's next element. */
static void cross_feed(void)
{
    for (int i = 1; i <= n - 1; i++) {
        a[i] = 0.5 * b[i + 1] + c[i];
        b[i] = 0.25 * (a[i + 1] + a[i]) + d[i];
    }
}

/* Loop 3: a prediction that the next iteration corrects. */
static void predictor(void)
{
    for (int i = 1; i <= n - 1; i++) {
        a[i] = b[i] + alpha * c[i];
        a[i + 1] = a[i] * w[i];
        d[i] = a[i + 1] - c[i];
    }
}

/* Loop 4: each iteration updates both ends of an interval. */
static void fluxes(void)
{
    double f;
    for (int i = 1; i <= n - 1; i++) {
        f = w[i] * (b[i + 1] - b[i]);
        a[i] = a[i] + f;
        a[i + 1] = a[i + 1] - f;
    }
}

/* Loop 5: the cycle runs through a temporary. */
static void staggered(void)
{
    double x;
    for (int i = 1; i <= n - 2; i++) {
        x = b[i] * c[i];
        a[i] = x + d[i];
        d[i] = 0.25 * (a[i] + a[i + 2]) - x;
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    measure(read_ahead);
    measure(cross_feed);
    measure(predictor);
    measure(fluxes);
    measure(staggered);
    return 0;
}
