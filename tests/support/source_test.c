/* Source files as people save them, and the messages that quote them. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/diagnostics.h"
#include "tests/unit.h"

typedef struct {
    Diagnostics diagnostics;
    char *output;
    size_t output_length;
} Recorder;

static const Source *source_of(Arena *arena, const char *text)
{
    return source_create(arena, "a \"b\".pas", text, strlen(text));
}

static void start_recording(Recorder *recorder)
{
    recorder->diagnostics = (Diagnostics){
        .arena = arena_create(),
        .stream = open_memstream(&recorder->output, &recorder->output_length),
    };
}

static void expect_ending(Recorder *recorder, const char *ending)
{
    ck_assert_int_eq(fclose(recorder->diagnostics.stream), 0);
    ck_assert_uint_ge(recorder->output_length, strlen(ending));
    ck_assert_str_eq(recorder->output + recorder->output_length - strlen(ending), ending);
    free(recorder->output);
    arena_destroy(recorder->diagnostics.arena);
}

static const char *const SAVED_FORMS[] = {
    "one\n\nthree",   "one\r\n\r\nthree\r\n",         "one\r\rthree\r",
    "one\r\n\rthree", "\xef\xbb\xbfone\n\nthree\x1a",
};

START_TEST(every_saved_form_has_the_same_lines)
{
    Arena *arena = arena_create();
    const Source *source = source_of(arena, SAVED_FORMS[_i]);
    const char *const lines[] = {"one", "", "three"};
    for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
        size_t length = 0;
        const char *line = source_line(source, i + 1, &length);
        ck_assert_str_eq(arena_copy(arena, line, length), lines[i]);
    }
    Location place = source_location(source, (size_t)(strchr(source->text, 'h') - source->text));
    ck_assert_uint_eq(place.line, 3);
    ck_assert_uint_eq(place.column, 2);
    arena_destroy(arena);
}
END_TEST

START_TEST(reading_says_why_it_failed)
{
    Arena *arena = arena_create();
    ck_assert_ptr_null(source_read(arena, "no such file.pas"));
    ck_assert_int_eq(errno, ENOENT);
    ck_assert_ptr_null(source_read(arena, "."));
    ck_assert_int_eq(errno, EISDIR);
    arena_destroy(arena);
}
END_TEST

START_TEST(an_endless_file_is_too_large)
{
    Recorder recorder;
    start_recording(&recorder);
    const Source *source = source_read(recorder.diagnostics.arena, "/dev/zero");
    ck_assert(!diagnostics_admit_source(&recorder.diagnostics, source));
    expect_ending(&recorder, ":1:1: error: the file is larger than the limit of 32 MiB\n");
}
END_TEST

static const char *const UTF16_STARTS[] = {"\xff\xfe", "\xfe\xff", "p\0", "\0p"};

START_TEST(utf16_is_refused_with_the_remedy)
{
    Recorder recorder;
    start_recording(&recorder);
    const Source *source =
        source_create(recorder.diagnostics.arena, "wide.pas", UTF16_STARTS[_i], 2);
    ck_assert(!diagnostics_admit_source(&recorder.diagnostics, source));
    ck_assert_uint_eq(recorder.diagnostics.error_count, 1);
    expect_ending(&recorder, "save it as UTF-8, or convert it with 'iconv -f UTF-16 -t UTF-8'\n");
}
END_TEST

START_TEST(the_caret_allows_for_tabs_and_wide_characters)
{
    Recorder recorder;
    start_recording(&recorder);
    const Source *source = source_of(recorder.diagnostics.arena, "\t\xc3\xa9\033x\r\n");
    diagnostics_add_source(&recorder.diagnostics, source);
    report_warning(&recorder.diagnostics, source_location(source, 4), "%d%%", 5);
    ck_assert_uint_eq(recorder.diagnostics.error_count, 0);
    expect_ending(&recorder, "a \"b\".pas:1:5: warning: 5%\n"
                             "    1 | \t\xc3\xa9 x\n"
                             "      | \t  ^\n");
}
END_TEST

START_TEST(colour_marks_the_severity)
{
    Recorder recorder;
    start_recording(&recorder);
    recorder.diagnostics.colour = true;
    report_error(&recorder.diagnostics, (Location){"f", 1, 2}, "wrong");
    expect_ending(&recorder, "\033[1mf:1:2: \033[1;31merror: \033[0mwrong\n");
}
END_TEST

START_TEST(errors_past_the_limit_are_only_counted)
{
    Recorder recorder;
    start_recording(&recorder);
    for (int i = 1; i <= 60; i++)
        report_error(&recorder.diagnostics, (Location){"f", 1, 1}, "number %d", i);
    report_note(&recorder.diagnostics, (Location){"f", 1, 1}, "unseen");
    ck_assert_uint_eq(recorder.diagnostics.error_count, 60);
    expect_ending(&recorder, "number 50\nvpc: note: too many errors; stopping here\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_saved_form_has_the_same_lines, 0, COUNT_OF(SAVED_FORMS));
    tcase_add_test(tests, reading_says_why_it_failed);
    tcase_add_test(tests, an_endless_file_is_too_large);
    tcase_add_loop_test(tests, utf16_is_refused_with_the_remedy, 0, COUNT_OF(UTF16_STARTS));
    tcase_add_test(tests, the_caret_allows_for_tabs_and_wide_characters);
    tcase_add_test(tests, colour_marks_the_severity);
    tcase_add_test(tests, errors_past_the_limit_are_only_counted);
}
