/* Reads `{!vpc NAME(ARGUMENTS)}`, and files it under the token that follows, or after `var`.
 * Lowering knows what stands there, and judges whether it fits. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "phase1/parse/parser.h"
#include "phase1/spelling.h"

static const char MARK[] = "!vpc";

/* Returns false after an error. */
static bool find_directive(Parser *parser, const char *name, Annotation *annotation)
{
    const AnnotationInfoList *foreign = &parser->compilation->options->foreign_directives;
    Guess guess = {.written = name};
    for (size_t i = 0; i < ANNOTATION_COUNT + foreign->count; i++) {
        annotation->kind = i < ANNOTATION_COUNT ? (AnnotationKind)i : ANNOTATION_COUNT;
        annotation->foreign = i < ANNOTATION_COUNT ? NULL : foreign->items[i - ANNOTATION_COUNT];
        if (strcasecmp(name, annotation_info(annotation)->name) == 0)
            return true;
        offer_spelling(&guess, annotation_info(annotation)->name);
    }
    report_error(parser->compilation->diagnostics, annotation->location,
                 "vpc has no directive '%s'; %s", name,
                 guess.best ? arena_format(parser->arena, "did you mean '%s'?", guess.best)
                            : "if a plug-in defines it, name that with --load");
    return false;
}

/* Finds the comma or the parenthesis that ends an argument, or else the end of the text. */
static const char *end_of_argument(const char *text)
{
    for (int depth = 0; *text && (depth > 0 || (*text != ',' && *text != ')')); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

/* Returns whether `text` is a list of words in parentheses, or is blank. */
static bool read_words(Arena *arena, const char *text, AnnotationWords *words)
{
    text = skip_blanks(text);
    if (*text != '(')
        return !*text;
    do {
        const char *start = skip_blanks(text + 1), *end = text = end_of_argument(start);
        while (end > start && isspace((unsigned char)end[-1]))
            end--;
        if (end == start)
            return false;
        char *word = arena_copy(arena, start, (size_t)(end - start));
        for (char *letter = word; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        LIST_PUSH(arena, words, word);
    } while (*text == ',');
    return *text == ')' && !*skip_blanks(text + 1);
}

static bool read_numbers(Arena *arena, const char *text, Annotation *annotation)
{
    AnnotationWords words = {0};
    bool is_valid = read_words(arena, text, &words);
    for (size_t i = 0; i < words.count && is_valid; i++) {
        char *end;
        LIST_PUSH(arena, &annotation->arguments, strtoll(words.items[i], &end, 10));
        is_valid = !*end;
    }
    return is_valid;
}

void read_annotation(Parser *parser, const char *comment)
{
    if (strncasecmp(comment, MARK, strlen(MARK)) != 0 || word_length(comment + strlen(MARK)) > 0)
        return;
    Arena *arena = parser->arena;
    const char *name = skip_blanks(comment + strlen(MARK));
    size_t length = 0;
    while (name[length] && name[length] != '(' && !isspace((unsigned char)name[length]))
        length++;
    Annotation annotation = {.location = parser->lexeme.start};
    if (!find_directive(parser, arena_copy(arena, name, length), &annotation))
        return;
    bool takes_words = annotation.foreign || annotation_info(&annotation)->on_variable;
    if (takes_words ? read_words(arena, name + length, &annotation.words)
                    : read_numbers(arena, name + length, &annotation))
        LIST_PUSH(arena, &parser->annotations, annotation);
    else
        report_error(parser->compilation->diagnostics, annotation.location,
                     "a directive is written '{!vpc NAME}' or '{!vpc NAME(%s)}'",
                     takes_words ? "ARGUMENT, ..." : "NUMBER");
}

/* Text that is read twice is annotated once. */
void attach_annotations(Parser *parser, Location token)
{
    Compilation *compilation = parser->compilation;
    if (!dictionary_get(&compilation->annotations_at, &token, sizeof token)) {
        AnnotationGroup *group = NEW(parser->arena, AnnotationGroup);
        group->annotations = parser->annotations;
        dictionary_put(parser->arena, &compilation->annotations_at, &token, sizeof token, group);
        LIST_PUSH(parser->arena, &compilation->annotation_groups, group);
    }
    parser->annotations = (AnnotationList){0};
}
