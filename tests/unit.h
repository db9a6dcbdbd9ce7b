/* What every unit test includes. unit.c holds the shared main(). */
#ifndef VPC_TESTS_UNIT_H
#define VPC_TESTS_UNIT_H

#include <check.h>

/* Each test file defines this, and adds its tests with tcase_add_test(). */
void add_tests(TCase *tests);

#endif
