/* Packing: a counter that steps only where a condition holds.
   Input: repeats, the loop to run (0 for all), n. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1];
static int u[SIZE + 1], v[SIZE + 1], key[SIZE + 1];
static bool active[SIZE + 1];
static char line[SIZE + 1], edited[SIZE + 1];
static double alpha;
static int n, count;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        u[i] = (int)(500 * uniform());
        v[i] = (int)(500 * uniform());
        key[i] = (int)(32 + 31 * uniform());
        active[i] = uniform() > 0;
        line[i] = (char)((int)(78 + 46 * uniform()));
        edited[i] = ' ';
    }
    alpha = 0.3 + 0.01 * uniform();
    count = 0;
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(u[i]);
        absorb(key[i]);
        absorb(edited[i]);
    }
    absorb(count);
}

/* Loop 1: compress. */
static void keep_positive(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n; i++)
        if (b[i] > 0) {
            k = k + 1;
            a[k] = b[i];
        }
    count = k;
}

/* Loop 2: expand. */
static void spread(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n; i++)
        if (active[i]) {
            k = k + 1;
            a[i] = b[k];
        }
}

/* Loop 3: the indices that pass a test. */
static void neighbour_list(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n; i++)
        if (square(a[i] - alpha) + square(b[i]) < 0.25) {
            k = k + 1;
            u[k] = i;
        }
    count = k;
}

/* Loop 4: two counters. */
static void partition(void)
{
    int k, l;
    k = 0;
    l = 0;
    for (int i = 1; i <= n; i++)
        if (v[i] < 0) {
            k = k + 1;
            u[k] = v[i];
        } else {
            l = l + 1;
            key[l] = v[i];
        }
    count = k;
}

/* Loop 5: compress characters. */
static void drop_blanks(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n; i++)
        if (line[i] != ' ') {
            k = k + 1;
            edited[k] = line[i];
        }
    count = k;
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    measure(keep_positive);
    measure(spread);
    measure(neighbour_list);
    measure(partition);
    measure(drop_blanks);
    return 0;
}
