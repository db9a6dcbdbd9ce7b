/* The expression of `{$if}`: `defined(NAME)`, whole numbers, some sizes and the compiler's version,
 * joined by `not`, `and`, `or` and comparisons. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "phase1/layout.h"
#include "phase1/parse/parser.h"

enum { MAX_CONDITION_DEPTH = 100 };

typedef struct {
    Parser *parser;
    const char *text;
    unsigned depth;
    bool is_sound;
} Condition;

static const struct {
    const char *key;
    int64_t value;
} VALUES[] = {
    {"false", 0},       {"true", 1},      {"fpc_version", 3},
    {"fpc_release", 2}, {"fpc_patch", 2}, {"fpc_fullversion", 30202},
};

static int64_t read_comparison(Condition *condition);

static bool accept_symbol(Condition *condition, const char *symbol)
{
    const char *next = skip_blanks(condition->text);
    if (strncmp(next, symbol, strlen(symbol)) != 0)
        return false;
    condition->text = next + strlen(symbol);
    return true;
}

static bool accept_word(Condition *condition, const char *key)
{
    const char *rest = condition->text;
    if (strcmp(take_word(condition->parser, &rest), key) != 0)
        return false;
    condition->text = rest;
    return true;
}

/* Only the types whose size depends on the target or the mode are worth asking about. */
static int64_t read_size(Condition *condition)
{
    const Compilation *compilation = condition->parser->compilation;
    condition->is_sound &= accept_symbol(condition, "(");
    const char *key = take_word(condition->parser, &condition->text);
    const PascalType *type = strcmp(key, "pointer") == 0    ? &POINTER_TYPE
                             : strcmp(key, "integer") == 0  ? compilation->dialect->integer
                             : strcmp(key, "extended") == 0 ? &EXTENDED_TYPE
                             : has_word("sizeint ptrint nativeint", key) ? &INT64_TYPE
                                                                         : NULL;
    condition->is_sound &= type && accept_symbol(condition, ")");
    return type ? (int64_t)measure_type(type, compilation->options->layout) : 0;
}

static int64_t read_atom(Condition *condition)
{
    Parser *parser = condition->parser;
    const char *key = take_word(parser, &condition->text);
    if (isdigit((unsigned char)*key))
        return strtoll(key, NULL, 10);
    if (strcmp(key, "sizeof") == 0)
        return read_size(condition);
    if (has_word("defined undefined", key)) {
        bool is_enclosed = accept_symbol(condition, "(");
        bool is_defined = map_get(&parser->defined, take_word(parser, &condition->text));
        condition->is_sound &= !is_enclosed || accept_symbol(condition, ")");
        return is_defined == (*key == 'd');
    }
    for (size_t i = 0; i < COUNT_OF(VALUES); i++)
        if (strcmp(key, VALUES[i].key) == 0)
            return VALUES[i].value;
    return condition->is_sound = false;
}

static int64_t read_factor(Condition *condition)
{
    if (condition->depth == MAX_CONDITION_DEPTH)
        return condition->is_sound = false;
    condition->depth++;
    int64_t value;
    if (accept_word(condition, "not")) {
        value = !read_factor(condition);
    } else if (accept_symbol(condition, "(")) {
        value = read_comparison(condition);
        condition->is_sound &= accept_symbol(condition, ")");
    } else {
        value = read_atom(condition);
    }
    condition->depth--;
    return value;
}

static int64_t read_term(Condition *condition)
{
    int64_t value = read_factor(condition);
    while (accept_word(condition, "and"))
        value &= read_factor(condition);
    return value;
}

static int64_t read_sum(Condition *condition)
{
    int64_t value = read_term(condition);
    while (accept_word(condition, "or"))
        value |= read_term(condition);
    return value;
}

/* A relation is the set of the orders that its characters name. */
static int64_t read_comparison(Condition *condition)
{
    int64_t left = read_sum(condition);
    bool takes_less = accept_symbol(condition, "<");
    bool takes_greater = accept_symbol(condition, ">");
    bool takes_equal = accept_symbol(condition, "=");
    if (!takes_less && !takes_greater && !takes_equal)
        return left;
    int64_t right = read_sum(condition);
    return left == right ? takes_equal : left < right ? takes_less : takes_greater;
}

bool directive_condition_holds(Parser *parser, const char *text)
{
    Condition condition = {parser, text, .is_sound = true};
    int64_t value = read_comparison(&condition);
    if (!condition.is_sound || *skip_blanks(condition.text))
        refuse_lexeme(parser, "a condition on what the program declares");
    return value != 0;
}
