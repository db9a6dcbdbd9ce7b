#include <stdalign.h>

#include "support/list.h"
#include "support/map.h"
#include "support/text.h"
#include "tests/unit.h"

enum { MANY = 5000 };

START_TEST(arena_memory_is_zeroed_and_aligned)
{
    Arena *arena = arena_create();
    for (size_t size = 1; size < MANY; size += 37) {
        unsigned char *bytes = arena_allocate(arena, size, 1);
        ck_assert_uint_eq((uintptr_t)bytes % alignof(max_align_t), 0);
        ck_assert_uint_eq(bytes[0] | bytes[size - 1], 0);
        bytes[0] = bytes[size - 1] = 0xff;
    }
    arena_destroy(arena);
}
END_TEST

START_TEST(list_keeps_its_items_as_it_grows)
{
    Arena *arena = arena_create();
    LIST(int) numbers = {0};
    for (int i = 0; i < MANY; i++)
        LIST_PUSH(arena, &numbers, 3 * i);
    for (int i = MANY - 1; i >= 0; i--)
        ck_assert_int_eq(LIST_POP(&numbers), 3L * i);
    ck_assert_uint_eq(numbers.count, 0);
    arena_destroy(arena);
}
END_TEST

START_TEST(map_finds_and_replaces)
{
    Arena *arena = arena_create();
    int *keys = NEW_ARRAY(arena, int, MANY + 1);
    Map map = {0};
    ck_assert_ptr_null(map_get(&map, keys));
    for (int i = 0; i < MANY; i++)
        map_put(arena, &map, &keys[i], &keys[i + 1]);
    map_put(arena, &map, &keys[7], keys);
    for (int i = 0; i < MANY; i++)
        ck_assert_ptr_eq(map_get(&map, &keys[i]), i == 7 ? keys : &keys[i + 1]);
    ck_assert_ptr_null(map_get(&map, &keys[MANY]));
    arena_destroy(arena);
}
END_TEST

START_TEST(dictionary_compares_bytes)
{
    Arena *arena = arena_create();
    Dictionary dictionary = {0};
    for (int i = 0; i < MANY; i++)
        dictionary_put(arena, &dictionary, &i, sizeof i, arena_format(arena, "%d", i));
    dictionary_put(arena, &dictionary, "", 0, "empty");
    int key = 4321;
    ck_assert_str_eq(dictionary_get(&dictionary, &key, sizeof key), "4321");
    ck_assert_str_eq(dictionary_get(&dictionary, "", 0), "empty");
    ck_assert_ptr_null(dictionary_get(&dictionary, &key, 2));
    arena_destroy(arena);
}
END_TEST

START_TEST(text_grows)
{
    Arena *arena = arena_create();
    Text text = {.arena = arena};
    ck_assert_str_eq(text_string(&text), "");
    text_add(&text, "a");
    text_add_char(&text, '%');
    text_format(&text, "%100d", 5);
    ck_assert_uint_eq(text.length, 102);
    ck_assert_str_eq(text_string(&text) + 100, " 5");
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, arena_memory_is_zeroed_and_aligned);
    tcase_add_test(tests, list_keeps_its_items_as_it_grows);
    tcase_add_test(tests, map_finds_and_replaces);
    tcase_add_test(tests, dictionary_compares_bytes);
    tcase_add_test(tests, text_grows);
}
