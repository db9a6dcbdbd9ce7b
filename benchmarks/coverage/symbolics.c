/* Symbolics: offsets, strides and bounds that are known only at run time.
   Input: repeats, the loop to run (0 for all), n, m, shift, stride. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1];
static double ma[ORDER + 1][ORDER + 1];
static double alpha;
static int n, m, shift, stride;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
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
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++)
            absorb(ma[i][j]);
}

/* Loop 1: reads ahead, by a distance of unknown sign. */
static void unknown_offset(void)
{
    for (int i = 10; i <= n - 10; i++)
        a[i] = 0.5 * a[i + shift] + b[i];
}

/* Loop 2: reads behind, by an unknown distance. */
static void unknown_lag(void)
{
    for (int i = shift + 1; i <= n; i++)
        a[i] = 0.5 * a[i - shift] + b[i];
}

/* Loop 3: a stride as in the BLAS. */
static void unknown_stride(void)
{
    int k;
    k = 1;
    for (int i = 1; i <= n / stride; i++) {
        a[k] = a[k] + alpha * b[i];
        k = k + stride;
    }
}

/* Loop 4: one half of an array from the other. */
static void halves(void)
{
    int half;
    half = n / 2;
    for (int i = 1; i <= half; i++)
        a[i + half] = a[i] * b[i];
}

/* Loop 5: a matrix of unknown width in a vector. */
static void flat_matrix(void)
{
    for (int i = 1; i <= n / m - 1; i++)
        for (int j = 1; j <= m; j++)
            a[i * m + j] = 0.5 * a[(i - 1) * m + j] + b[j];
}

/* Loop 6: two rows that may be the same. */
static void two_rows(void)
{
    for (int j = 1; j <= m; j++)
        ma[shift][j] = ma[shift][j] + alpha * ma[stride][j];
}

/* Loop 7: one stage of a fast transform. */
static void butterfly(void)
{
    int half;
    double x, y;
    half = 8 * shift;
    for (int k = 0; k <= n / (2 * half) - 1; k++)
        for (int j = 2 * half * k + 1; j <= 2 * half * k + half; j++) {
            x = a[j];
            y = a[j + half];
            a[j] = 0.6 * x + 0.8 * y;
            a[j + half] = 0.8 * x - 0.6 * y;
        }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    m = read_integer();
    shift = read_integer();
    stride = read_integer();
    measure(unknown_offset);
    measure(unknown_lag);
    measure(unknown_stride);
    measure(halves);
    measure(flat_matrix);
    measure(two_rows);
    measure(butterfly);
    return 0;
}
