/* Searching: the place of an element, with or without an early exit.
   Input: repeats, the loop to run (0 for all), n, m. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1];
static int u[SIZE + 1];
static double ma[ORDER + 1][ORDER + 1];
static int n, m, count;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        u[i] = (int)(500 * uniform());
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            ma[i][j] = uniform();
    count = 0;
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(u[i]);
    }
    absorb(count);
}

/* Loop 1: the place of the greatest magnitude. */
static void pivot(void)
{
    int at;
    double best;
    at = 1;
    best = fabs(a[1]);
    for (int i = 2; i <= n; i++)
        if (fabs(a[i]) > best) {
            best = fabs(a[i]);
            at = i;
        }
    count = at;
}

/* Loop 2: the place of the least, compared through that place. */
static void selection(void)
{
    int at;
    at = 1;
    for (int i = 2; i <= n; i++)
        if (u[i] < u[at])
            at = i;
    count = at;
}

/* Loop 3: the last place where a condition holds. */
static void last_match(void)
{
    int at;
    at = 0;
    for (int i = 1; i <= n; i++)
        if (u[i] > 450)
            at = i;
    count = at;
}

/* Loop 4: the first, by a jump out of the loop. */
static void first_match(void)
{
    int at;
    at = 0;
    for (int i = 1; i <= n; i++)
        if (a[i] + b[i] > 1.95) {
            at = i;
            break;
        }
    count = at;
}

/* Loop 5: a scan that a sentinel stops. */
static void sentinel(void)
{
    int i;
    u[n] = 777;
    i = 1;
    while (u[i] != 777)
        i = i + 1;
    count = i;
}

/* Loop 6: the row and column of the greatest element. */
static void matrix_maximum(void)
{
    int k, l;
    double best;
    best = ma[1][1];
    k = 1;
    l = 1;
    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= m; j++)
            if (ma[i][j] > best) {
                best = ma[i][j];
                k = i;
                l = j;
            }
    count = k * 100 + l;
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    m = read_integer();
    measure(pivot);
    measure(selection);
    measure(last_match);
    measure(first_match);
    measure(sentinel);
    measure(matrix_maximum);
    return 0;
}
