/* Interchange: the inner loop of a nest is the wrong one.
   Input: repeats, the loop to run (0 for all), m. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1];
static double ma[ORDER + 1][ORDER + 1], mb[ORDER + 1][ORDER + 1], mc[ORDER + 1][ORDER + 1];
static double alpha;
static int m;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
    }
    for (int i = 0; i <= ORDER; i++)
        for (int j = 0; j <= ORDER; j++) {
            ma[i][j] = uniform();
            mb[i][j] = uniform();
            mc[i][j] = uniform();
        }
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

/* Loop 1: no dependence, but a long stride. */
static void by_columns(void)
{
    for (int j = 1; j <= m; j++)
        for (int i = 1; i <= m; i++)
            ma[i][j] = mb[i][j] + alpha * mc[i][j];
}

/* Loop 2: a recurrence down each column. */
static void down_columns(void)
{
    for (int j = 1; j <= m; j++)
        for (int i = 2; i <= m; i++)
            ma[i][j] = ma[i - 1][j] * mb[i][j] + mc[i][j];
}

/* Loop 3: a recurrence along each row. */
static void along_rows(void)
{
    for (int i = 1; i <= m; i++)
        for (int j = 2; j <= m; j++)
            ma[i][j] = ma[i][j - 1] * mb[i][j] + mc[i][j];
}

/* Loop 4: a sum down each column. */
static void column_sums(void)
{
    double s;
    for (int j = 1; j <= m; j++) {
        s = 0;
        for (int i = 1; i <= m; i++)
            s = s + b[i] * ma[i][j];
        a[j] = s;
    }
}

/* Loop 5: the textbook order. */
static void matrix_product(void)
{
    double s;
    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= m; j++) {
            s = 0;
            for (int k = 1; k <= m; k++)
                s = s + mb[i][k] * mc[k][j];
            ma[i][j] = s;
        }
}

/* Loop 6: a recurrence down the columns of a triangle. */
static void triangular(void)
{
    for (int j = 1; j <= m - 1; j++)
        for (int i = j + 1; i <= m; i++)
            ma[i][j] = 0.5 * ma[i - 1][j] + mb[i][j];
}

/* Loop 7: both loops carry a dependence. */
static void wavefront(void)
{
    for (int i = 2; i <= m; i++)
        for (int j = 2; j <= m; j++)
            ma[i][j] = 0.4 * (ma[i - 1][j] + ma[i][j - 1]) + mb[i][j];
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    m = read_integer();
    measure(by_columns);
    measure(down_columns);
    measure(along_rows);
    measure(column_sums);
    measure(matrix_product);
    measure(triangular);
    measure(wavefront);
    return 0;
}
