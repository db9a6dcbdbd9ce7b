/* What every C twin shares: the routines that each Pascal program has around its loops. */
#ifndef BENCHMARKS_COVERAGE_HARNESS_H
#define BENCHMARKS_COVERAGE_HARNESS_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 2000, ORDER = 49 };

static double checksum;
static int repeats, chosen, number, seed, weight;

/* Each twin fills its data, and hands the results to absorb(). */
static void prepare(void);
static void summarize(void);

static inline double square(double x)
{
    return x * x;
}

static int read_integer(void)
{
    int value;
    if (scanf("%d", &value) != 1) {
        fputs("an integer is missing from the input\n", stderr);
        exit(EXIT_FAILURE);
    }
    return value;
}

static double uniform(void)
{
    seed = (seed * 1237 + 221591) % 1048576;
    return seed / 524289.0 - 1;
}

static void absorb(double x)
{
    weight = weight % 101 + 1;
    checksum = checksum + x * weight;
}

/* The pointer is volatile so that no compiler merges or drops the repeats. */
static void measure(void (*volatile loop)(void))
{
    number = number + 1;
    if (chosen == 0 || chosen == number) {
        seed = 1;
        prepare();
        for (int turn = 1; turn <= repeats; turn++)
            loop();
        checksum = 0;
        weight = 0;
        summarize();
        printf("%2d%24.6f\n", number, checksum);
    }
}

#endif
