/* Statement reordering: a later statement feeds an earlier one.
   Input: repeats, the loop to run (0 for all), n. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1], w[SIZE + 1];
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

/* Loop 1: the first statement reads what the second wrote an iteration ago. */
static void leapfrog(void)
{
    for (int i = 2; i <= n; i++) {
        a[i] = b[i - 1] + c[i];
        b[i] = c[i] * d[i];
    }
}

/* Loop 2: the second statement reads what the first is about to overwrite. */
static void old_neighbour(void)
{
    for (int i = 1; i <= n - 1; i++) {
        a[i] = b[i] * c[i];
        d[i] = a[i + 1] - b[i];
    }
}

/* Loop 3: two statements write the same elements. */
static void last_writer(void)
{
    for (int i = 1; i <= n - 1; i++) {
        a[i] = b[i] + c[i];
        a[i + 1] = b[i] * d[i];
    }
}

/* Loop 4: three stages, written last to first. */
static void pipeline(void)
{
    for (int i = 2; i <= n; i++) {
        a[i] = b[i - 1] * w[i];
        b[i] = c[i - 1] + w[i];
        c[i] = d[i] * d[i];
    }
}

/* Loop 5: the statement that feeds is under a condition. */
static void conditional_feed(void)
{
    for (int i = 2; i <= n; i++) {
        a[i] = b[i - 1] * w[i];
        if (c[i] > 0)
            b[i] = c[i] + d[i];
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    measure(leapfrog);
    measure(old_neighbour);
    measure(last_writer);
    measure(pipeline);
    measure(conditional_feed);
    return 0;
}
