/* Induction variables: counters beside the loop's index.
   Input: repeats, the loop to run (0 for all), n, m. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1];
static int u[SIZE + 1], v[SIZE + 1];
static double ma[ORDER + 1][ORDER + 1];
static double alpha;
static int n, m;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        d[i] = uniform();
        u[i] = (int)(500 * uniform());
        v[i] = (int)(500 * uniform());
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            ma[i][j] = uniform();
    alpha = 0.3 + 0.01 * uniform();
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(0.001 * u[i]);
    }
}

/* Loop 1: a counter that steps by two. */
static void second_counter(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n / 2; i++) {
        k = k + 2;
        a[i] = b[k] - b[k - 1];
    }
}

/* Loop 2: a counter that runs against the index. */
static void count_down(void)
{
    int k;
    k = n;
    for (int i = 1; i <= n; i++) {
        a[i] = b[i] * c[k];
        k = k - 1;
    }
}

/* Loop 3: a counter that runs on through a triangular nest. */
static void pack_triangle(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= i; j++) {
            k = k + 1;
            a[k] = alpha * ma[i][j];
        }
}

/* Loop 4: a counter that steps in each arm of a condition. */
static void both_arms(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n; i++)
        if (b[i] > 0) {
            k = k + 1;
            a[k] = b[i] * c[i];
        } else {
            k = k + 1;
            a[k] = d[i] - b[i];
        }
}

/* Loop 5: a real made from the index. */
static void abscissa(void)
{
    double x;
    for (int i = 1; i <= n; i++) {
        x = (i - 0.5) / n;
        a[i] = 4 / (1 + x * x);
    }
}

/* Loop 6: a real that steps by addition. */
static void running_abscissa(void)
{
    double x;
    x = 0;
    for (int i = 1; i <= n; i++) {
        a[i] = b[i] / (1 + x * x);
        x = x + alpha;
    }
}

/* Loop 7: a counter whose step is a counter. */
static void squares(void)
{
    int k, l;
    k = 0;
    l = 1;
    for (int i = 1; i <= n; i++) {
        k = k + l;
        l = l + 2;
        u[i] = k - v[i];
    }
}

/* Loop 8: a while loop that only counts. */
static void counting_while(void)
{
    int i;
    i = 1;
    while (i <= n) {
        a[i] = b[i] * c[i] + d[i];
        i = i + 1;
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    m = read_integer();
    measure(second_counter);
    measure(count_down);
    measure(pack_triangle);
    measure(both_arms);
    measure(abscissa);
    measure(running_abscissa);
    measure(squares);
    measure(counting_while);
    return 0;
}
