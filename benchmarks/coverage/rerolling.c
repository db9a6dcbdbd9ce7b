/* Rerolling: loops that their authors unrolled.
   Input: repeats, the loop to run (0 for all), n. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1];
static int u[SIZE + 1];
static double alpha, total;
static int n, count;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        u[i] = (int)(500 * uniform());
    }
    alpha = 0.3 + 0.01 * uniform();
    total = 0;
    count = 0;
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
    }
    absorb(total);
    absorb(count);
}

/* Loop 1: four elements a turn, in a while loop. */
static void unrolled_update(void)
{
    int i;
    i = 1;
    while (i + 3 <= n) {
        a[i] = a[i] + alpha * b[i];
        a[i + 1] = a[i + 1] + alpha * b[i + 1];
        a[i + 2] = a[i + 2] + alpha * b[i + 2];
        a[i + 3] = a[i + 3] + alpha * b[i + 3];
        i = i + 4;
    }
}

/* Loop 2: three elements a turn, in a for loop. */
static void unrolled_product(void)
{
    for (int i = 1; i <= n / 3; i++) {
        a[3 * i - 2] = b[3 * i - 2] * c[3 * i - 2];
        a[3 * i - 1] = b[3 * i - 1] * c[3 * i - 1];
        a[3 * i] = b[3 * i] * c[3 * i];
    }
}

/* Loop 3: an integer sum, four terms a turn. */
static void unrolled_sum(void)
{
    int k;
    k = 0;
    for (int i = 0; i <= n / 4 - 1; i++)
        k = k + u[4 * i + 1] + u[4 * i + 2] + u[4 * i + 3] + u[4 * i + 4];
    count = k;
}

/* Loop 4: a real sum in two halves. */
static void two_accumulators(void)
{
    double x, y;
    x = 0;
    y = 0;
    for (int i = 1; i <= n / 2; i++) {
        x = x + a[2 * i - 1] * b[2 * i - 1];
        y = y + a[2 * i] * b[2 * i];
    }
    total = x + y;
}

/* Loop 5: real and imaginary parts side by side. */
static void interleaved_complex(void)
{
    for (int i = 1; i <= n / 2; i++) {
        a[2 * i - 1] = b[2 * i - 1] * c[2 * i - 1] - b[2 * i] * c[2 * i];
        a[2 * i] = b[2 * i - 1] * c[2 * i] + b[2 * i] * c[2 * i - 1];
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    measure(unrolled_update);
    measure(unrolled_product);
    measure(unrolled_sum);
    measure(two_accumulators);
    measure(interleaved_complex);
    return 0;
}
