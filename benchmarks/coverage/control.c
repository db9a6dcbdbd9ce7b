/* Control flow: conditions and jumps in the body.
   Input: repeats, the loop to run (0 for all), n, shift. */
#include "harness.h"

static double a[SIZE + 1], b[SIZE + 1], c[SIZE + 1], d[SIZE + 1], w[SIZE + 1];
static int u[SIZE + 1], key[SIZE + 1];
static bool active[SIZE + 1];
static char line[SIZE + 1], edited[SIZE + 1];
static double alpha;
static int n, shift;

static void prepare(void)
{
    for (int i = 0; i <= SIZE; i++) {
        a[i] = uniform();
        b[i] = uniform();
        c[i] = uniform();
        d[i] = uniform();
        w[i] = 1 + 0.5 * uniform();
        u[i] = (int)(500 * uniform());
        key[i] = (int)(32 + 31 * uniform());
        active[i] = uniform() > 0;
        line[i] = (char)((int)(78 + 46 * uniform()));
        edited[i] = ' ';
    }
    alpha = 0.3 + 0.01 * uniform();
}

static void summarize(void)
{
    for (int i = 0; i <= SIZE; i++) {
        absorb(a[i]);
        absorb(b[i]);
        absorb(d[i]);
        absorb(u[i]);
        absorb(edited[i]);
    }
}

/* Loop 1: an assignment under a condition. */
static void guarded_store(void)
{
    for (int i = 1; i <= n; i++)
        if (b[i] > 0)
            a[i] = b[i] * c[i];
}

/* Loop 2: the condition guards a division. */
static void safe_quotient(void)
{
    for (int i = 1; i <= n; i++)
        if (fabs(c[i]) > 0.1)
            a[i] = b[i] / c[i];
        else
            a[i] = 0;
}

/* Loop 3: three arms. */
static void limiter(void)
{
    for (int i = 1; i <= n; i++)
        if (b[i] * c[i] <= 0)
            a[i] = 0;
        else if (fabs(b[i]) < fabs(c[i]))
            a[i] = b[i];
        else
            a[i] = c[i];
}

/* Loop 4: nested conditions, a root and several results. */
static void quadratic(void)
{
    double r, x;
    for (int i = 1; i <= n; i++) {
        x = square(b[i]) - c[i];
        if (x >= 0) {
            r = sqrt(x);
            if (b[i] > 0)
                r = -r;
            a[i] = r - b[i];
            u[i] = 2;
        } else
            u[i] = 0;
    }
}

/* Loop 5: a case statement. */
static void materials(void)
{
    for (int i = 1; i <= n; i++)
        switch (key[i] % 4) {
        case 0:
            a[i] = b[i];
            break;
        case 1:
            a[i] = b[i] * c[i];
            break;
        case 2:
            a[i] = b[i] + d[i];
            break;
        case 3:
            a[i] = 0;
            break;
        }
}

/* Loop 6: a jump to the end of the body. */
static void skip_ahead(void)
{
    for (int i = 1; i <= n; i++) {
        a[i] = b[i] + c[i];
        if (a[i] < 0)
            continue;
        d[i] = a[i] * w[i];
    }
}

/* Loop 7: a condition that the loop does not change. */
static void invariant_test(void)
{
    for (int i = 1; i <= n; i++)
        if (shift > 2)
            a[i] = b[i] + alpha * c[i];
        else
            a[i] = b[i] - d[i];
}

/* Loop 8: characters under a compound condition. */
static void upper_case(void)
{
    for (int i = 1; i <= n; i++)
        if (line[i] >= 'a' && line[i] <= 'z')
            edited[i] = (char)(line[i] - 32);
        else
            edited[i] = line[i];
}

/* Loop 9: a Boolean array as the mask. */
static void masked(void)
{
    for (int i = 1; i <= n; i++)
        if (active[i])
            a[i] = a[i] + alpha * b[i];
}

/* Main program. */
int main(void)
{
    repeats = read_integer();
    chosen = read_integer();
    n = read_integer();
    shift = read_integer();
    measure(guarded_store);
    measure(safe_quotient);
    measure(limiter);
    measure(quadratic);
    measure(materials);
    measure(skip_ahead);
    measure(invariant_test);
    measure(upper_case);
    measure(masked);
    return 0;
}
