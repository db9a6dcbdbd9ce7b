/* Expansion: scalars and work arrays that each iteration reuses.
   Input: repeats, the loop to run (0 for all), n. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1], w[SIZE + 1];
static double work[4];
static double total;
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
    total = 0;
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(d[i]);
    }
    absorb(total);
}

/* Loop 1: two temporaries. */
static void complex_product(void)
{
    double x, y;
    for (int i = 1; i <= n; i++) {
        x = a[i] * 0.6 - b[i] * 0.8;
        y = a[i] * 0.8 + b[i] * 0.6;
        a[i] = x;
        b[i] = y;
    }
}

/* Loop 2: one name for two values. */
static void reused_temporary(void)
{
    double x;
    for (int i = 1; i <= n; i++) {
        x = b[i] + c[i];
        a[i] = x * x;
        x = b[i] - c[i];
        d[i] = x * w[i];
    }
}

/* Loop 3: the temporary is used after the loop. */
static void last_value(void)
{
    double x;
    x = 0;
    for (int i = 1; i <= n; i++) {
        x = b[i] * w[i];
        a[i] = x + c[i];
    }
    total = x;
}

/* Loop 4: the value of the iteration before. */
static void carried_flux(void)
{
    double f, prev;
    prev = 0;
    for (int i = 1; i <= n; i++) {
        f = w[i] * b[i];
        a[i] = f - prev;
        prev = f;
    }
}

/* Loop 5: the values of two iterations before. */
static void two_back(void)
{
    double x, prev, older;
    prev = 0;
    older = 0;
    for (int i = 1; i <= n; i++) {
        x = b[i];
        a[i] = x - 2 * prev + older;
        older = prev;
        prev = x;
    }
}

/* Loop 6: a scalar that only some iterations assign. */
static void sample_and_hold(void)
{
    double x;
    x = 0;
    for (int i = 1; i <= n; i++) {
        if (b[i] > 0)
            x = c[i];
        a[i] = x * w[i];
    }
}

/* Loop 7: a short array that each iteration fills and uses. */
static void work_array(void)
{
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= 3; j++)
            work[j] = b[i] + j * c[i];
        a[i] = work[1] * work[2] - work[3];
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    measure(complex_product);
    measure(reused_temporary);
    measure(last_value);
    measure(carried_flux);
    measure(two_back);
    measure(sample_and_hold);
    measure(work_array);
    return 0;
}
