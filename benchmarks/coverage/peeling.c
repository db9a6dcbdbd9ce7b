/* Peeling: the first or last iterations differ from the rest.
   Input: repeats, the loop to run (0 for all), n. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1];
static double alpha;
static int n;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        d[i] = uniform();
    }
    alpha = 0.3 + 0.01 * uniform();
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
    }
}

/* Loop 1: the first iteration writes what all of them read. */
static void first_element(void)
{
    for (int i = 1; i <= n; i++)
        a[i] = 0.5 * a[1] + b[i];
}

/* Loop 2: an index that wraps around. */
static void ring(void)
{
    int last;
    last = n;
    for (int i = 1; i <= n; i++) {
        a[i] = b[i] - b[last];
        last = i;
    }
}

/* Loop 3: the same by a remainder. */
static void ring_by_mod(void)
{
    for (int i = 1; i <= n; i++)
        a[i] = b[i % n + 1] - b[i];
}

/* Loop 4: tests for both ends. */
static void boundaries(void)
{
    for (int i = 1; i <= n; i++)
        if (i == 1)
            a[i] = b[2] - b[1];
        else if (i == n)
            a[i] = b[n] - b[n - 1];
        else
            a[i] = 0.5 * (b[i + 1] - b[i - 1]);
}

/* Loop 5: a flag that only the first iteration sees. */
static void first_time(void)
{
    bool first;
    first = true;
    for (int i = 1; i <= n; i++) {
        if (first)
            a[i] = b[i];
        else
            a[i] = b[i] - alpha * b[i - 1];
        first = false;
    }
}

/* Loop 6: a test on the index splits the range. */
static void two_regions(void)
{
    int mid;
    mid = n / 3;
    for (int i = 1; i <= n; i++)
        if (i <= mid)
            a[i] = b[i] * c[i];
        else
            a[i] = b[i] + d[i];
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    measure(first_element);
    measure(ring);
    measure(ring_by_mod);
    measure(boundaries);
    measure(first_time);
    measure(two_regions);
    return 0;
}
