/* Preloaded, this tells a program that it has used 1 ms of the processor so far, and that each
 * reading of the wall clock is a second after the last. So it seems a short program on a very busy
 * machine, whatever the real one is doing. */
#include <time.h>

int clock_gettime(clockid_t clock, struct timespec *time) // NOLINT: the C library's names differ
{
    static time_t readings;
    *time = clock == CLOCK_PROCESS_CPUTIME_ID ? (struct timespec){.tv_nsec = 1000000}
                                              : (struct timespec){.tv_sec = ++readings};
    return 0;
}
