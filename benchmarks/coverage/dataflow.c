/* Global data flow: facts that come from other statements and routines.
   Input: repeats, the loop to run (0 for all), n, shift. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1];
static struct {
    double place, speed, mass;
} body[SIZE + 1];
static double alpha, total;
static int n, shift;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        d[i] = uniform();
        body[i].place = uniform();
        body[i].speed = uniform();
        body[i].mass = 2 + uniform();
    }
    alpha = 0.3 + 0.01 * uniform();
    total = 0;
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(body[i].place);
        absorb(body[i].speed);
    }
    absorb(total);
}

/* Loop 1: the offset is a variable with one value. */
static void known_offset(void)
{
    int lo, hi;
    lo = 2;
    hi = 3 * lo - 5;
    for (int i = 1; i <= n - 1; i++)
        a[i] = 0.5 * a[i + hi] + b[i];
}

/* Loop 2: the offset comes from the callers. */
static void blend(int offset)
{
    for (int i = 1; i <= n - offset; i++)
        a[i] = 0.5 * a[i + offset] + b[i];
}

static void passed_offset(void)
{
    blend(1);
    blend(3);
}

/* Loop 3: the arrays are parameters, never the same. */
static void relax(double *target, const double *source, const double *load)
{
    for (int i = 2; i <= n - 1; i++)
        target[i] = 0.45 * (source[i - 1] + source[i + 1]) + load[i];
}

static void var_parameters(void)
{
    relax(a, b, c);
    relax(b, a, d);
}

/* Loop 4: the body calls a function. */
static double cubic(double x)
{
    return ((0.3 * x - 1.2) * x + 0.7) * x + 2;
}

static void small_function(void)
{
    for (int i = 1; i <= n; i++)
        a[i] = cubic(b[i]);
}

/* Loop 5: the body calls a procedure with var parameters. */
static void rotate(double *x, double *y)
{
    double z;
    z = 0.8 * *x + 0.6 * *y;
    *y = 0.8 * *y - 0.6 * *x;
    *x = z;
}

static void small_procedure(void)
{
    for (int i = 1; i <= n; i++)
        rotate(&a[i], &b[i]);
}

/* Loop 6: the temporary is global. */
static void global_temporary(void)
{
    for (int i = 1; i <= n; i++) {
        total = b[i] - c[i];
        a[i] = total * total;
    }
}

/* Loop 7: a condition around the loop gives the offset's sign. */
static void guarded_offset(void)
{
    if (shift > 0)
        for (int i = 1; i <= n - shift; i++)
            a[i] = 0.5 * a[i + shift] + b[i];
}

/* Loop 8: an array of records. */
static void records(void)
{
    for (int i = 1; i <= n; i++) {
        body[i].speed = body[i].speed - alpha * body[i].place / body[i].mass;
        body[i].place = body[i].place + alpha * body[i].speed;
    }
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    shift = read_integer();
    measure(known_offset);
    measure(passed_offset);
    measure(var_parameters);
    measure(small_function);
    measure(small_procedure);
    measure(global_temporary);
    measure(guarded_offset);
    measure(records);
    return 0;
}
