/* The text is vpc's own, so a slip in it is an assertion and not a diagnostic. */
#include "phase3/prelude_source.h"

#include <assert.h>
#include <string.h>

#include "ir/opcode.h"
#include "support/embed.h"

EMBED_FILE(scalar_prelude, "phase3/prelude/scalar.prelude");
EMBED_FILE(vectors_prelude, "phase3/prelude/vectors.prelude");
EMBED_FILE(arithmetic_prelude, "phase3/prelude/arithmetic.prelude");
EMBED_FILE(maths_prelude, "phase3/prelude/maths.prelude");
EMBED_FILE(exact_maths_prelude, "phase3/prelude/exact_maths.prelude");
EMBED_FILE(memory_prelude, "phase3/prelude/memory.prelude");

typedef struct {
    const char *word;
    unsigned needs, types;
} Word;

/* An f80 has no vectors, so its few primitives are declared apart. */
enum { REALS = DOMAIN_REAL & ~(1 << TYPE_F80) };

static const Word words[] = {
    {"bits", NEED_BIT_MASKS, 0},
    {"x86", NEED_X86, 0},
    {"sse2", NEED_SSE2, 0},
    {"avx2", NEED_AVX2, 0},
    {"avx512", NEED_AVX512, 0},
    {"avx", NEED_AVX, 0},
    {"emulated", NEED_EMULATION, 0},
    {"gcc", NEED_GCC, 0},
    {"clang", NEED_CLANG, 0},
    {"for", 0, 0},
    {"reals", 0, REALS},
    {"integers", 0, DOMAIN_INTEGER},
    {"numbers", 0, DOMAIN_INTEGER | REALS},
};

static Word look_up(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(word, words[i].word) == 0)
            return words[i];
    Type type = 0;
    while (type < TYPE_COUNT && strcmp(word, type_name(type)) != 0)
        type++;
    assert(type < TYPE_COUNT);
    return (Word){word, 0, 1U << type};
}

/* `line` holds needs and types. Without types, the form has those that are `implied`. */
static void add_form(Arena *arena, Definition *definition, char *line, unsigned implied)
{
    Form form = {.body = {.arena = arena}};
    for (char *word; (word = strtok_r(line, " ", &line));) {
        form.needs |= look_up(word).needs;
        form.types |= look_up(word).types;
    }
    if (!form.types)
        form.types = implied;
    LIST_PUSH(arena, &definition->forms, form);
}

static Definition read_heading(Arena *arena, bool is_function, char *line)
{
    Definition definition = {0};
    if (is_function)
        definition.result = strsep(&line, " ");
    definition.name = strtok_r(line, "( ", &line);
    if (is_function)
        definition.parameters = strsep(&line, ")");
    add_form(arena, &definition, line, 1U << TYPE_COUNT);
    return definition;
}

static void read_line(Arena *arena, DefinitionList *definitions, char *line)
{
    if (*line == '#')
        return;
    if (*line == ' ') {
        assert(definitions->count > 0);
        text_format(&LIST_LAST(&LIST_LAST(definitions).forms).body, "%s\n", line);
        return;
    }
    const char *keyword = strsep(&line, " ");
    if (strcmp(keyword, "on") == 0) {
        assert(definitions->count > 0);
        Definition *definition = &LIST_LAST(definitions);
        add_form(arena, definition, line, definition->forms.items[0].types);
    } else {
        Definition definition = read_heading(arena, strcmp(keyword, "function") == 0, line);
        LIST_PUSH(arena, definitions, definition);
    }
}

DefinitionList prelude_read(Arena *arena)
{
    const char *const files[] = {scalar_prelude, vectors_prelude,     arithmetic_prelude,
                                 maths_prelude,  exact_maths_prelude, memory_prelude};
    DefinitionList definitions = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *rest = arena_string(arena, files[i]);
        for (char *line; (line = strtok_r(rest, "\n", &rest));)
            read_line(arena, &definitions, line);
    }
    return definitions;
}
