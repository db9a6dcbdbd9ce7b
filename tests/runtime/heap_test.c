/* The promises of the heap. */
#include <string.h>

#include "tests/runtime/harness.h"

static const size_t sizes[] = {0, 1, 24, VPC_HEAP_SMALL_LIMIT, VPC_HEAP_SMALL_LIMIT + 1, 300000};

START_TEST(blocks_are_zeroed_aligned_and_padded)
{
    size_t size = sizes[_i];
    start();
    void *neighbour = vpc_new(size);
    for (int round = 0; round < 3; round++) {
        unsigned char *block = vpc_new(size);
        ck_assert_ptr_ne(block, neighbour);
        ck_assert_uint_eq((uintptr_t)block % (size > VPC_HEAP_SMALL_LIMIT ? 64 : 8), 0);
        unsigned bits = 0;
        for (size_t index = 0; index < size + VPC_HEAP_PADDING; index++)
            bits |= block[index];
        ck_assert_uint_eq(bits, 0);
        vpc_dispose(memset(block, 0xFF, size), size);
    }
    vpc_finish();
}
END_TEST

START_TEST(exhaustion_is_an_error)
{
    start();
    ASSERT_FAILS(vpc_new((size_t)1 << 50),
                 "heap exhausted: no room for a variable of 1125899906842624 bytes");
    vpc_finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, blocks_are_zeroed_aligned_and_padded, 0,
                        sizeof sizes / sizeof sizes[0]);
    tcase_add_test(tests, exhaustion_is_an_error);
}
