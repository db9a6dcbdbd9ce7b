/* product.pas with its product done by OpenBLAS. */
#include <cblas.h>
#include <stdio.h>

enum { MAXN = 1000 };

static double a[MAXN][MAXN], b[MAXN][MAXN], c[MAXN][MAXN];

int main(void)
{
    int n, rounds;
    if (scanf("%d %d", &n, &rounds) != 2 || n > MAXN)
        return 1;
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= n; j++) {
            a[i - 1][j - 1] = (i + 2 * j) % 7 - 3;
            b[i - 1][j - 1] = (3 * i + j) % 5 - 2;
        }
    }
    double trace = 0;
    for (int round = 0; round < rounds; round++) {
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a[0], MAXN, b[0], MAXN,
                    0, c[0], MAXN);
        for (int i = 1; i <= n; i++)
            trace += i * c[i - 1][i - 1];
        a[0][0] += 1;
    }
    printf("%.1f\n", trace);
    (void)fprintf(stderr, "%s\n", openblas_get_corename());
    return 0;
}
