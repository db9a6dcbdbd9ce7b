#include "tests/ir/harness.h"

static const Shape *mixed(ShapeTable *table, ShapeKind kind)
{
    const Field fields[] = {{.shape = shape_scalar(table, TYPE_MASK)},
                            {.shape = shape_scalar(table, TYPE_POINTER)},
                            {.shape = shape_array(table, 1, 5, shape_scalar(table, TYPE_I16))}};
    return shape_with_fields(table, kind, "mixed", fields, COUNT_OF(fields));
}

START_TEST(arrays_are_unique_and_records_are_not)
{
    ShapeTable table = {.arena = arena};
    const Shape *real = shape_scalar(&table, TYPE_F64);
    ck_assert_ptr_eq(real, shape_scalar(&table, TYPE_F64));
    ck_assert_ptr_eq(shape_array(&table, 1, 3, real), shape_array(&table, 1, 3, real));
    ck_assert_ptr_ne(shape_array(&table, 1, 3, real), shape_array(&table, 0, 2, real));
    ck_assert_ptr_ne(shape_array(&table, 0, 0, real), shape_open_array(&table, real));
    ck_assert_ptr_ne(mixed(&table, SHAPE_RECORD), mixed(&table, SHAPE_RECORD));
}
END_TEST

START_TEST(fields_are_aligned_in_each_layout)
{
    ShapeTable table = {.arena = arena};
    const Shape *record = mixed(&table, SHAPE_RECORD);
    ck_assert_uint_eq(record->fields[1].offset[LAYOUT_64_BIT], 8);
    ck_assert_uint_eq(record->fields[2].offset[LAYOUT_64_BIT], 16);
    ck_assert_uint_eq(record->size[LAYOUT_64_BIT], 32);
    ck_assert_uint_eq(record->fields[1].offset[LAYOUT_32_BIT], 4);
    ck_assert_uint_eq(record->fields[2].offset[LAYOUT_32_BIT], 8);
    ck_assert_uint_eq(record->size[LAYOUT_32_BIT], 20);
}
END_TEST

START_TEST(a_union_is_as_large_as_its_largest_field)
{
    ShapeTable table = {.arena = arena};
    const Shape *variants = mixed(&table, SHAPE_UNION);
    ck_assert_uint_eq(variants->fields[2].offset[LAYOUT_64_BIT], 0);
    ck_assert_uint_eq(variants->size[LAYOUT_64_BIT], 16);
    ck_assert_uint_eq(variants->size[LAYOUT_32_BIT], 12);
}
END_TEST

START_TEST(sizes_stop_at_the_limit)
{
    ShapeTable table = {.arena = arena};
    const Shape *shape = shape_scalar(&table, TYPE_I64);
    ck_assert_uint_eq(shape_array(&table, 1, 0, shape)->size[LAYOUT_64_BIT], 0);
    for (int rank = 0; rank < 4; rank++)
        shape = shape_array(&table, 1, 1 << 30, shape);
    ck_assert_uint_eq(shape->size[LAYOUT_64_BIT], SHAPE_SIZE_LIMIT);
}
END_TEST

START_TEST(an_open_dimension_takes_any_dimension)
{
    ShapeTable table = {.arena = arena};
    const Shape *real = shape_scalar(&table, TYPE_F64);
    const Shape *row = shape_array(&table, 1, 3, real), *matrix = shape_array(&table, 0, 9, row);
    const Shape *open_row = shape_open_array(&table, real);
    const Shape *open_matrix = shape_open_array(&table, open_row);
    ck_assert_uint_eq(shape_open_rank(open_matrix), 2);
    ck_assert(shape_conforms(matrix, open_matrix));
    ck_assert(shape_conforms(matrix, shape_open_array(&table, row)));
    ck_assert(shape_conforms(open_row, open_row));
    ck_assert(!shape_conforms(matrix, open_row));
    ck_assert(!shape_conforms(row, open_matrix));
    ck_assert(!shape_conforms(open_row, row));
}
END_TEST

void add_tests(TCase *tests)
{
    use_arena(tests);
    tcase_add_test(tests, arrays_are_unique_and_records_are_not);
    tcase_add_test(tests, fields_are_aligned_in_each_layout);
    tcase_add_test(tests, a_union_is_as_large_as_its_largest_field);
    tcase_add_test(tests, sizes_stop_at_the_limit);
    tcase_add_test(tests, an_open_dimension_takes_any_dimension);
}
