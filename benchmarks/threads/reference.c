/* A loop that two idle processors run twice as fast as one: it touches no memory, and its
 * iterations are alike. What it gains is the most that the machine has to give at the time. */
#include <stdio.h>

int main(void)
{
    enum { ROWS = 2000, STEPS = 20000 };
    unsigned total = 0;
#pragma omp parallel for schedule(dynamic, 8) reduction(+ : total)
    for (int row = 0; row < ROWS; row++) {
        double x[8];
        for (int i = 0; i < 8; i++)
            x[i] = row + i;
        for (int step = 0; step < STEPS; step++)
            for (int i = 0; i < 8; i++)
                x[i] = 0.75 * x[i] + step;
        for (int i = 0; i < 8; i++)
            total += (unsigned)x[i];
    }
    printf("%u\n", total);
    return 0;
}
