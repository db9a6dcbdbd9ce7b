/* Reductions: many values into one.
   Input: repeats, the loop to run (0 for all), n, m. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], w[SIZE + 1];
static int u[SIZE + 1], v[SIZE + 1];
static double alpha, total;
static int n, m, count;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        w[i] = 1 + 0.5 * uniform();
        u[i] = (int)(500 * uniform());
        v[i] = (int)(500 * uniform());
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

/* Loop 1: a real sum, whose order must be kept. */
static void dot_product(void)
{
    double s;
    s = 0;
    for (int i = 1; i <= n; i++)
        s = s + a[i] * b[i];
    total = s;
}

/* Loop 2: an integer sum. */
static void integer_sum(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n; i++)
        k = k + abs(u[i] - v[i]);
    count = k;
}

/* Loop 3: a count under a condition. */
static void count_inside(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= n; i++)
        if (square(a[i]) + square(b[i]) < 1)
            k = k + 1;
    count = k;
}

/* Loop 4: the greatest real. */
static void maximum_norm(void)
{
    double best;
    best = 0;
    for (int i = 1; i <= n; i++)
        if (fabs(a[i] - b[i]) > best)
            best = fabs(a[i] - b[i]);
    total = best;
}

/* Loop 5: the least and the greatest integer. */
static void integer_range(void)
{
    int lo, hi;
    lo = u[1];
    hi = u[1];
    for (int i = 2; i <= n; i++) {
        if (u[i] < lo)
            lo = u[i];
        if (u[i] > hi)
            hi = u[i];
    }
    count = hi - lo;
}

/* Loop 6: a sum beside a store. */
static void update_and_norm(void)
{
    double s;
    s = 0;
    for (int i = 1; i <= n; i++) {
        a[i] = (b[i] - alpha * c[i]) / w[i];
        s = s + square(a[i]);
    }
    total = s;
}

/* Loop 7: a real product. */
static void product(void)
{
    double r;
    r = 1;
    for (int i = 1; i <= n; i++)
        r = r * (1 + 0.01 * a[i]);
    total = r;
}

/* Loop 8: a Boolean that any element may clear. */
static void all_within(void)
{
    bool within;
    within = true;
    for (int i = 1; i <= n; i++)
        if (fabs(a[i] - b[i]) > 1.99)
            within = false;
    count = within;
}

/* Loop 9: an integer sum over a nest. */
static void matrix_sum(void)
{
    int k;
    k = 0;
    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= m; j++)
            k = k + u[i] * v[i + j];
    count = k;
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    m = read_integer();
    measure(dot_product);
    measure(integer_sum);
    measure(count_inside);
    measure(maximum_norm);
    measure(integer_range);
    measure(update_and_norm);
    measure(product);
    measure(all_within);
    measure(matrix_sum);
    return 0;
}
