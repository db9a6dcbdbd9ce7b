/* Thresholds: dependences that hold only beyond some distance or point.
   Input: repeats, the loop to run (0 for all), n. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], w[SIZE + 1];
static int key[SIZE + 1];
static int n;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        w[i] = 1 + 0.5 * uniform();
        key[i] = (int)(32 + 31 * uniform());
    }
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(key[i]);
    }
}

/* Loop 1: a distance of four. */
static void lag_four(void)
{
    for (int i = 5; i <= n; i++)
        a[i] = 0.5 * a[i - 4] + b[i];
}

/* Loop 2: a distance of twelve. */
static void seasonal(void)
{
    for (int i = 13; i <= n; i++)
        a[i] = 0.7 * a[i - 12] + 0.3 * b[i];
}

/* Loop 3: two distances, on integers. */
static void lagged_generator(void)
{
    for (int i = 56; i <= n; i++)
        key[i] = (key[i - 24] + key[i - 55]) % 4096;
}

/* Loop 4: the references cross in the middle. */
static void reflect(void)
{
    for (int i = 1; i <= n; i++)
        a[i] = 0.5 * a[n + 1 - i] + b[i];
}

/* Loop 5: the loop stops where they would cross. */
static void reverse(void)
{
    double x;
    for (int i = 1; i <= n / 2; i++) {
        x = a[i];
        a[i] = a[n + 1 - i];
        a[n + 1 - i] = x;
    }
}

/* Loop 6: one iteration writes what all of them read. */
static void middle_element(void)
{
    int mid;
    mid = n / 2;
    for (int i = 1; i <= n; i++)
        a[i] = b[i] - 0.5 * a[mid];
}

/* Loop 7: the distance exceeds the trip count. */
static void beyond_reach(void)
{
    for (int i = 1; i <= 600; i++)
        a[i + 700] = a[i] * w[i];
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    measure(lag_four);
    measure(seasonal);
    measure(lagged_generator);
    measure(reflect);
    measure(reverse);
    measure(middle_element);
    measure(beyond_reach);
    return 0;
}
