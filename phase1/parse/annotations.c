/* Reads `{!vpc NAME(ARGUMENTS)}`, and files it under the token that follows. Lowering knows what
 * stands there, and judges whether it fits. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "phase1/parse/parser.h"
#include "phase1/spelling.h"

static const char MARK[] = "!vpc";

static AnnotationKind find_kind(Parser *parser, const char *name)
{
    Guess guess = {.written = name};
    for (AnnotationKind kind = 0; kind < ANNOTATION_COUNT; kind++) {
        if (strcasecmp(name, annotation_table[kind].name) == 0)
            return kind;
        offer_spelling(&guess, annotation_table[kind].name);
    }
    report_error(parser->compilation->diagnostics, parser->lexeme.start,
                 "vpc has no directive '%s'%s", name,
                 guess.best ? arena_format(parser->arena, "; did you mean '%s'?", guess.best) : "");
    return ANNOTATION_COUNT;
}

/* Returns whether `text` is a list of whole numbers in parentheses, or is blank. */
static bool read_arguments(Parser *parser, const char *text, Annotation *annotation)
{
    text = skip_blanks(text);
    if (*text != '(')
        return !*text;
    do {
        char *end;
        int64_t argument = strtoll(++text, &end, 10);
        if (end == text)
            return false;
        LIST_PUSH(parser->arena, &annotation->arguments, argument);
        text = skip_blanks(end);
    } while (*text == ',');
    return *text == ')' && !*skip_blanks(text + 1);
}

void read_annotation(Parser *parser, const char *comment)
{
    if (strncasecmp(comment, MARK, strlen(MARK)) != 0 || word_length(comment + strlen(MARK)) > 0)
        return;
    const char *name = skip_blanks(comment + strlen(MARK));
    size_t length = 0;
    while (name[length] && name[length] != '(' && !isspace((unsigned char)name[length]))
        length++;
    Annotation annotation = {find_kind(parser, arena_copy(parser->arena, name, length)),
                             .location = parser->lexeme.start};
    if (annotation.kind == ANNOTATION_COUNT)
        return;
    if (read_arguments(parser, name + length, &annotation))
        LIST_PUSH(parser->arena, &parser->annotations, annotation);
    else
        report_error(parser->compilation->diagnostics, annotation.location,
                     "a directive is written '{!vpc NAME}' or '{!vpc NAME(NUMBER)}'");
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
