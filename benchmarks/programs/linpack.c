/* The twin of linpack.pas. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#define LDA 401

typedef double matrix[LDA][LDA];

static matrix a;
static double b[LDA], x[LDA];
static int ipvt[LDA], n, systems, seed;
static bool unrolled;

static double uniform(void)
{
    seed = 16807 * (seed % 127773) - 2836 * (seed / 127773);
    if (seed <= 0)
        seed += 2147483647;
    return seed / 2147483647.0;
}

static int idamax(int first, int last, const double *dx)
{
    int best = first;
    double dmax = fabs(dx[first]);
    for (int i = first + 1; i <= last; i++)
        if (fabs(dx[i]) > dmax) {
            best = i;
            dmax = fabs(dx[i]);
        }
    return best;
}

static void dscal(int first, int last, double da, double *dx)
{
    if (unrolled) {
        int m = (last - first + 1) % 5;
        for (int i = first; i < first + m; i++)
            dx[i] *= da;
        for (int i = first + m; i <= last; i += 5) {
            dx[i] *= da;
            dx[i + 1] *= da;
            dx[i + 2] *= da;
            dx[i + 3] *= da;
            dx[i + 4] *= da;
        }
    } else {
        for (int i = first; i <= last; i++)
            dx[i] *= da;
    }
}

static void daxpy(int first, int last, double da, const double *dx, double *dy)
{
    if (first > last || da == 0)
        return;
    if (unrolled) {
        int m = (last - first + 1) % 4;
        for (int i = first; i < first + m; i++)
            dy[i] += da * dx[i];
        for (int i = first + m; i <= last; i += 4) {
            dy[i] += da * dx[i];
            dy[i + 1] += da * dx[i + 1];
            dy[i + 2] += da * dx[i + 2];
            dy[i + 3] += da * dx[i + 3];
        }
    } else {
        for (int i = first; i <= last; i++)
            dy[i] += da * dx[i];
    }
}

static double ddot(int first, int last, const double *dx, const double *dy)
{
    double sum = 0;
    if (unrolled) {
        int m = (last - first + 1) % 5;
        for (int i = first; i < first + m; i++)
            sum += dx[i] * dy[i];
        for (int i = first + m; i <= last; i += 5)
            sum = sum + dx[i] * dy[i] + dx[i + 1] * dy[i + 1] + dx[i + 2] * dy[i + 2] +
                  dx[i + 3] * dy[i + 3] + dx[i + 4] * dy[i + 4];
    } else {
        for (int i = first; i <= last; i++)
            sum += dx[i] * dy[i];
    }
    return sum;
}

static int dgefa(matrix a, int n, int *ipvt)
{
    int info = 0;
    for (int k = 0; k < n - 1; k++) {
        int l = ipvt[k] = idamax(k, n - 1, a[k]);
        if (a[k][l] == 0) {
            info = k + 1;
            continue;
        }
        if (l != k) {
            double t = a[k][l];
            a[k][l] = a[k][k];
            a[k][k] = t;
        }
        dscal(k + 1, n - 1, -1 / a[k][k], a[k]);
        for (int j = k + 1; j < n; j++) {
            double t = a[j][l];
            if (l != k) {
                a[j][l] = a[j][k];
                a[j][k] = t;
            }
            daxpy(k + 1, n - 1, t, a[k], a[j]);
        }
    }
    ipvt[n - 1] = n - 1;
    return a[n - 1][n - 1] == 0 ? n : info;
}

static void dgesl(matrix a, int n, const int *ipvt, double *b, bool transposed)
{
    if (transposed) {
        for (int k = 0; k < n; k++)
            b[k] = (b[k] - ddot(0, k - 1, a[k], b)) / a[k][k];
        for (int k = n - 2; k >= 0; k--) {
            b[k] += ddot(k + 1, n - 1, a[k], b);
            int l = ipvt[k];
            double t = b[l];
            b[l] = b[k];
            b[k] = t;
        }
    } else {
        for (int k = 0; k < n - 1; k++) {
            int l = ipvt[k];
            double t = b[l];
            b[l] = b[k];
            b[k] = t;
            daxpy(k + 1, n - 1, t, a[k], b);
        }
        for (int k = n - 1; k >= 0; k--) {
            b[k] /= a[k][k];
            daxpy(0, k - 1, -b[k], a[k], b);
        }
    }
}

static void matgen(matrix a, int n, double *b, double *x)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            a[j][i] = 4 * uniform() - 2;
    for (int i = 0; i < n; i++)
        b[i] = x[i] = 0;
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            b[i] += a[j][i];
            x[j] += a[j][i];
        }
}

static void solve_all(void)
{
    int swaps = 0, solved = 0;
    double logdet = 0;
    seed = 1325;
    for (int s = 0; s < systems; s++) {
        matgen(a, n, b, x);
        if (dgefa(a, n, ipvt) != 0)
            continue;
        dgesl(a, n, ipvt, b, false);
        dgesl(a, n, ipvt, x, true);
        double error = 0;
        for (int i = 0; i < n; i++) {
            error = error + fabs(b[i] - 1) + fabs(x[i] - 1);
            logdet += log(fabs(a[i][i]));
            if (ipvt[i] != i)
                swaps++;
        }
        if (error < 1e-5)
            solved++;
    }
    printf("  systems solved     %12d\n", solved);
    printf("  row interchanges   %12d\n", swaps);
    printf("  mean log |det|     %12.5f\n", logdet / systems);
}

int main(void)
{
    if (scanf("%d %d", &n, &systems) != 2)
        return 1;
    puts("rolled BLAS");
    unrolled = false;
    solve_all();
    puts("unrolled BLAS");
    unrolled = true;
    solve_all();
    return 0;
}
