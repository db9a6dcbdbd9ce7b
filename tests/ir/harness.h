/* Makes modules from text and text from modules, inside a test. */
#ifndef VPC_TESTS_IR_HARNESS_H
#define VPC_TESTS_IR_HARNESS_H

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "ir/text/parse.h"
#include "ir/text/print.h"
#include "tests/unit.h"

static Arena *arena;

static inline void create_arena(void)
{
    arena = arena_create();
}

static inline void destroy_arena(void)
{
    arena_destroy(arena);
}

static inline void use_arena(TCase *tests)
{
    tcase_add_checked_fixture(tests, create_arena, destroy_arena);
}

/* `error` gets the first line of the messages. */
static inline Module *try_parse(const Source *source, const char **error)
{
    char *messages = NULL;
    size_t length = 0;
    Diagnostics diagnostics = {.arena = arena, .stream = open_memstream(&messages, &length)};
    Module *module = parse_module(arena, &diagnostics, source);
    ck_assert_int_eq(fclose(diagnostics.stream), 0);
    *error = arena_copy(arena, messages, strcspn(messages, "\n"));
    free(messages);
    return module;
}

static inline Module *parse_source(const Source *source)
{
    const char *error;
    Module *module = try_parse(source, &error);
    ck_assert_msg(module, "%s", error);
    return module;
}

static inline const Source *source_of(const char *text)
{
    return source_create(arena, "t.vir", text, strlen(text));
}

static inline Module *parse(const char *text)
{
    return parse_source(source_of(text));
}

static inline const char *refusal_of(const char *text)
{
    const char *error;
    ck_assert_msg(!try_parse(source_of(text), &error), "not refused: %.200s", text);
    return error;
}

/* A module whose main routine has these ops. They begin in line 4. */
static inline const char *program_text(const char *declarations, const char *ops)
{
    return arena_format(arena, "vir 1\n%s\nmain @m() {\n%s\n}\n", declarations, ops);
}

static inline const char *printed(const Module *module, bool omit_locations)
{
    Text text = {.arena = arena};
    print_module(&text, module, (PrintOptions){.omit_locations = omit_locations});
    return text_string(&text);
}

static inline void for_each_program(void (*visit)(const char *path))
{
    glob_t found;
    ck_assert_int_eq(glob("tests/ir/programs/*.vir", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        visit(found.gl_pathv[i]);
    globfree(&found);
}

#endif
