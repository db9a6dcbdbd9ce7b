/* Short runs of bytes, against the C library. */
#include <string.h>

#include "tests/runtime/harness.h"

enum { LONGEST = 40, ROOM = 4 * LONGEST };

START_TEST(runs_of_every_length_and_overlap_are_moved_and_filled)
{
    size_t length = (size_t)_i;
    for (size_t to = 0; to <= (size_t)2 * LONGEST; to++) {
        unsigned char actual[ROOM], expected[ROOM];
        for (size_t i = 0; i < ROOM; i++)
            actual[i] = expected[i] = (unsigned char)i;
        vpc_move_bytes(actual + LONGEST, length, actual + to, length + 1);
        memmove(expected + to, expected + LONGEST, length);
        ck_assert_mem_eq(actual, expected, ROOM);
        vpc_fill_bytes(actual + to, length, 0xee);
        memset(expected + to, 0xee, length);
        ck_assert_mem_eq(actual, expected, ROOM);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, runs_of_every_length_and_overlap_are_moved_and_filled, 0, LONGEST);
}
