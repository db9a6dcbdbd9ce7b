/* The twin of shallow.pas. */
#include <math.h>
#include <stdio.h>

#define MAXN 200
#define GRAVITY 9.81
#define DEPTH 1.0
#define COURANT 0.4
#define FRICTION 0.02
#define WIDTH 10.0

typedef double field[MAXN + 2][MAXN + 2];

static field h, u, v, hx, ux, vx, hy, uy, vy, high_water;
static int n;
static double dx, dt, now;

static double sqr(double x)
{
    return x * x;
}

static void initialize(void)
{
    for (int i = 0; i <= n + 1; i++)
        for (int j = 0; j <= n + 1; j++) {
            h[i][j] = high_water[i][j] = DEPTH;
            u[i][j] = v[i][j] = 0;
        }
    dx = WIDTH / n;
}

static void drop(double x0, double y0, double height)
{
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            double r2 = sqr(i * dx - x0) + sqr(j * dx - y0);
            if (r2 < 9)
                h[i][j] += height * exp(-2 * r2);
        }
}

static void reflect(void)
{
    for (int k = 1; k <= n; k++) {
        h[k][0] = h[k][1];
        u[k][0] = u[k][1];
        v[k][0] = -v[k][1];
        h[k][n + 1] = h[k][n];
        u[k][n + 1] = u[k][n];
        v[k][n + 1] = -v[k][n];
    }
    for (int k = 1; k <= n; k++) {
        h[0][k] = h[1][k];
        u[0][k] = -u[1][k];
        v[0][k] = v[1][k];
        h[n + 1][k] = h[n][k];
        u[n + 1][k] = -u[n][k];
        v[n + 1][k] = v[n][k];
    }
}

static double time_step(void)
{
    double fastest = 0;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            double speed = (fabs(u[i][j]) + fabs(v[i][j])) / h[i][j] + sqrt(GRAVITY * h[i][j]);
            if (speed > fastest)
                fastest = speed;
        }
    return COURANT * dx / fastest;
}

static double flux(double q, double h)
{
    return sqr(q) / h + GRAVITY / 2 * sqr(h);
}

static void half_step(void)
{
    double c = dt / (2 * dx);
    for (int i = 0; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            hx[i][j] = (h[i + 1][j] + h[i][j]) / 2 - c * (u[i + 1][j] - u[i][j]);
            ux[i][j] = (u[i + 1][j] + u[i][j]) / 2 -
                       c * (flux(u[i + 1][j], h[i + 1][j]) - flux(u[i][j], h[i][j]));
            vx[i][j] = (v[i + 1][j] + v[i][j]) / 2 -
                       c * (u[i + 1][j] * v[i + 1][j] / h[i + 1][j] - u[i][j] * v[i][j] / h[i][j]);
        }
    for (int i = 1; i <= n; i++)
        for (int j = 0; j <= n; j++) {
            hy[i][j] = (h[i][j + 1] + h[i][j]) / 2 - c * (v[i][j + 1] - v[i][j]);
            uy[i][j] = (u[i][j + 1] + u[i][j]) / 2 -
                       c * (u[i][j + 1] * v[i][j + 1] / h[i][j + 1] - u[i][j] * v[i][j] / h[i][j]);
            vy[i][j] = (v[i][j + 1] + v[i][j]) / 2 -
                       c * (flux(v[i][j + 1], h[i][j + 1]) - flux(v[i][j], h[i][j]));
        }
}

static void full_step(void)
{
    double c = dt / dx, damping = 1 - FRICTION * dt;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            h[i][j] = h[i][j] - c * (ux[i][j] - ux[i - 1][j]) - c * (vy[i][j] - vy[i][j - 1]);
            u[i][j] =
                damping * u[i][j] -
                c * (flux(ux[i][j], hx[i][j]) - flux(ux[i - 1][j], hx[i - 1][j])) -
                c * (uy[i][j] * vy[i][j] / hy[i][j] - uy[i][j - 1] * vy[i][j - 1] / hy[i][j - 1]);
            v[i][j] =
                damping * v[i][j] -
                c * (ux[i][j] * vx[i][j] / hx[i][j] - ux[i - 1][j] * vx[i - 1][j] / hx[i - 1][j]) -
                c * (flux(vy[i][j], hy[i][j]) - flux(vy[i][j - 1], hy[i][j - 1]));
        }
}

static void mark_high_water(void)
{
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            if (h[i][j] > high_water[i][j])
                high_water[i][j] = h[i][j];
}

static void diagnose(void)
{
    double volume = 0, kinetic = 0, potential = 0, lowest = h[1][1], highest = h[1][1];
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            volume += h[i][j];
            kinetic += (sqr(u[i][j]) + sqr(v[i][j])) / (2 * h[i][j]);
            potential += GRAVITY / 2 * sqr(h[i][j] - DEPTH);
            if (h[i][j] < lowest)
                lowest = h[i][j];
            if (h[i][j] > highest)
                highest = h[i][j];
        }
    printf("%10.5f%12.5f%10.5f%10.5f%10.5f%10.5f\n", now, volume * sqr(dx), kinetic * sqr(dx),
           potential * sqr(dx), lowest, highest);
}

static void flood_table(void)
{
    for (int level = 1; level <= 4; level++) {
        int cells = 0;
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (high_water[i][j] > DEPTH + level / 50.0)
                    cells++;
        printf("cells that rose by%2d cm%8d\n", 2 * level, cells);
    }
}

int main(void)
{
    int reports, steps;
    if (scanf("%d %d %d", &n, &reports, &steps) != 3)
        return 1;
    initialize();
    puts("      time      volume   kinetic potential    lowest   highest");
    for (int report = 1; report <= reports; report++) {
        drop(2 + 3 * report % 7, 2 + (5 * report + 1) % 6, 0.25);
        for (int step = 0; step < steps; step++) {
            reflect();
            dt = time_step();
            half_step();
            full_step();
            mark_high_water();
            now += dt;
        }
        diagnose();
    }
    flood_table();
    return 0;
}
