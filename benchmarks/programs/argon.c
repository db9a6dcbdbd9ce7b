/* The twin of argon.pas. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#define MAX_ATOMS 2048
#define MAX_PAIRS 120000
#define BINS 10
#define DENSITY 0.8442
#define START_TEMPERATURE 1.44
#define DT 0.004
#define SKIN 0.3

typedef double coordinates[MAX_ATOMS];

static coordinates x, y, z, vx, vy, vz, fx, fy, fz, old_x, old_y, old_z;
static int first[MAX_ATOMS + 1], neighbour[MAX_PAIRS], n, seed, rebuilds;
static double box, cutoff, potential, virial;

static double sqr(double value)
{
    return value * value;
}

static double uniform(void)
{
    seed = 16807 * (seed % 127773) - 2836 * (seed / 127773);
    if (seed <= 0)
        seed += 2147483647;
    return seed / 2147483647.0;
}

static void place(double a, int p, int q, int r)
{
    x[n] = a * p / 2;
    y[n] = a * q / 2;
    z[n] = a * r / 2;
    n++;
}

static void lattice(int cells)
{
    double a = exp(log(4 / DENSITY) / 3);
    box = cells * a;
    cutoff = 2.5;
    if (cutoff > 0.45 * box)
        cutoff = 0.45 * box;
    for (int i = 0; i < cells; i++)
        for (int j = 0; j < cells; j++)
            for (int k = 0; k < cells; k++) {
                place(a, 2 * i, 2 * j, 2 * k);
                place(a, 2 * i + 1, 2 * j + 1, 2 * k);
                place(a, 2 * i + 1, 2 * j, 2 * k + 1);
                place(a, 2 * i, 2 * j + 1, 2 * k + 1);
            }
}

static double kinetic(void)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum = sum + sqr(vx[i]) + sqr(vy[i]) + sqr(vz[i]);
    return sum / 2;
}

static void random_velocities(double *v)
{
    double drift = 0;
    for (int i = 0; i < n; i++) {
        v[i] = uniform();
        drift += v[i];
    }
    for (int i = 0; i < n; i++)
        v[i] -= drift / n;
}

static void set_temperature(double wanted)
{
    double scale = sqrt(3 * n * wanted / (2 * kinetic()));
    for (int i = 0; i < n; i++) {
        vx[i] *= scale;
        vy[i] *= scale;
        vz[i] *= scale;
    }
}

static double image(double d)
{
    if (d > box / 2)
        return d - box;
    if (d < -box / 2)
        return d + box;
    return d;
}

static double distance2(int i, int j)
{
    return sqr(image(x[i] - x[j])) + sqr(image(y[i] - y[j])) + sqr(image(z[i] - z[j]));
}

static void wrap(double *c, double *saved)
{
    for (int i = 0; i < n; i++) {
        if (c[i] < 0)
            c[i] += box;
        else if (c[i] >= box)
            c[i] -= box;
        saved[i] = c[i];
    }
}

static void build_list(void)
{
    wrap(x, old_x);
    wrap(y, old_y);
    wrap(z, old_z);
    double reach2 = sqr(cutoff + SKIN);
    int count = 0;
    first[0] = 0;
    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++)
            if (distance2(i, j) < reach2)
                neighbour[count++] = j;
        first[i + 1] = count;
    }
    rebuilds++;
}

static bool list_is_stale(void)
{
    double most = 0;
    for (int i = 0; i < n; i++) {
        double moved = sqr(x[i] - old_x[i]) + sqr(y[i] - old_y[i]) + sqr(z[i] - old_z[i]);
        if (moved > most)
            most = moved;
    }
    return most > sqr(SKIN / 2);
}

static void forces(void)
{
    for (int i = 0; i < n; i++)
        fx[i] = fy[i] = fz[i] = 0;
    potential = virial = 0;
    for (int i = 0; i < n; i++)
        for (int k = first[i]; k < first[i + 1]; k++) {
            int j = neighbour[k];
            double dx = image(x[i] - x[j]), dy = image(y[i] - y[j]), dz = image(z[i] - z[j]);
            double r2 = dx * dx + dy * dy + dz * dz;
            if (r2 < sqr(cutoff)) {
                double s2 = 1 / r2, s6 = s2 * s2 * s2, f = 24 * s6 * (2 * s6 - 1) * s2;
                potential += 4 * s6 * (s6 - 1);
                virial += f * r2;
                fx[i] += f * dx;
                fy[i] += f * dy;
                fz[i] += f * dz;
                fx[j] -= f * dx;
                fy[j] -= f * dy;
                fz[j] -= f * dz;
            }
        }
}

static void advance(double *c, const double *rate, double time)
{
    for (int i = 0; i < n; i++)
        c[i] += time * rate[i];
}

static void kick(void)
{
    advance(vx, fx, DT / 2);
    advance(vy, fy, DT / 2);
    advance(vz, fz, DT / 2);
}

static void pair_distribution(void)
{
    int histogram[BINS] = {0};
    for (int i = 0; i < n - 1; i++)
        for (int j = i + 1; j < n; j++) {
            double r = sqrt(distance2(i, j));
            if (r < cutoff)
                histogram[(int)(BINS * r / cutoff)]++;
        }
    printf("pairs by distance:");
    for (int bin = 0; bin < BINS; bin++)
        printf(" %d", histogram[bin]);
    putchar('\n');
}

int main(void)
{
    int cells, reports, steps;
    if (scanf("%d %d %d", &cells, &reports, &steps) != 3)
        return 1;
    seed = 87287;
    lattice(cells);
    random_velocities(vx);
    random_velocities(vy);
    random_velocities(vz);
    set_temperature(START_TEMPERATURE);
    build_list();
    forces();
    puts("  step temperature   potential    pressure");
    for (int report = 1; report <= reports; report++) {
        for (int step = 0; step < steps; step++) {
            kick();
            advance(x, vx, DT);
            advance(y, vy, DT);
            advance(z, vz, DT);
            if (list_is_stale())
                build_list();
            forces();
            kick();
        }
        printf("%6d%12.4f%12.4f%12.4f\n", report * steps, 2 * kinetic() / (3 * n), potential / n,
               DENSITY * (2 * kinetic() + virial) / (3 * n));
    }
    printf("%d atoms, %d neighbour lists\n", n, rebuilds);
    pair_distribution();
    return 0;
}
