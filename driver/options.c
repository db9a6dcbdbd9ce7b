#include "driver/options.h"

#include <stdlib.h>
#include <string.h>

#include "driver/option_table.h"
#include "targets/s3800/machine/instructions.h"
#include "targets/vm/vm.h"

enum { DEFAULT_LEVEL = 2, GREATEST_COUNT = 100000 };

typedef struct {
    Arena *arena;
    const char *const *words; /* those not yet read */
    Options *options;
    LIST(const Option *) given;
} Parser;

/* The position of `word` among choices that are joined by '|', or -1. */
static int choice_position(const char *choices, const char *word)
{
    for (int position = 0; choices && *choices; position++) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(word) && strncmp(choices, word, length) == 0)
            return position;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

/* `rest` is what follows the option's name in its word. Returns NULL if there is no value. */
static const char *take_value(Parser *parser, const Option *option, const char *rest)
{
    if (*rest)
        return rest + option_is_long(option);
    return option_takes_next_word(option) && *parser->words ? *parser->words++ : NULL;
}

static const char *set_choice(Arena *arena, const Option *option, const char *value,
                              unsigned *field)
{
    int position = choice_position(option->values, value);
    if (position < 0)
        return arena_format(arena, "'%s' is not one of the choices in %s", value,
                            option_synopsis(arena, option));
    *field = (unsigned)position;
    return NULL;
}

static const char *set_number(Arena *arena, const Option *option, const char *value,
                              unsigned *field)
{
    static const struct {
        int least, greatest;
    } ranges[] = {
        [KIND_COUNT] = {1, GREATEST_COUNT},
        [KIND_PERCENT] = {0, GREATEST_COUNT},
        [KIND_LENGTH] = {1, VM_MAX_STRIP_LENGTH},
        [KIND_CPUS] = {1, S3800_MAX_CPUS},
        [KIND_CELLS] = {1, MAX_CELLS},
    };
    int least = ranges[option->kind].least, greatest = ranges[option->kind].greatest;
    char *end;
    long number = strtol(value, &end, 10);
    if (end == value || *end || number < least || number > greatest)
        return arena_format(arena, "'%s' takes a number from %d to %d", option->name, least,
                            greatest);
    *field = (unsigned)number;
    return NULL;
}

static const char *parse_option(Parser *parser, const char *word)
{
    Arena *arena = parser->arena;
    const Option *option = find_option(word);
    if (!option)
        return arena_format(arena, "there is no option '%s'; 'vpc --help' lists them", word);
    LIST_PUSH(arena, &parser->given, option);
    parser->options->language.check_level_is_given |= option == find_option("--check");

    const char *value = take_value(parser, option, word + strlen(option->name));
    void *field = (char *)parser->options + option->field;
    if (option->kind == KIND_FLAG) {
        *(bool *)field = true;
        return value ? arena_format(arena, "'%s' takes no value", option->name) : NULL;
    }

    if (!value)
        return arena_format(arena, "'%s' needs a value: %s", option->name,
                            option_synopsis(arena, option));
    if (option->kind == KIND_CHOICE)
        return set_choice(arena, option, value, field);
    if (option->kind == KIND_LIST)
        LIST_PUSH(arena, (NameList *)field, value);
    else if (option->kind == KIND_STRING)
        *(const char **)field = value;
    else
        return set_number(arena, option, value, field);
    return NULL;
}

/* A first word that looks like no file was probably meant as a command. */
static const char *refuse_second_source(const Parser *parser, const char *word)
{
    const Options *options = parser->options;
    if (options->command == COMMAND_BUILD && !strpbrk(options->source, "./"))
        return arena_format(parser->arena, "there is no command '%s'; 'vpc --help' lists them",
                            options->source);
    return arena_format(
        parser->arena, "one %s at a time: '%s' follows '%s'%s",
        options->command == COMMAND_EXPLAIN ? "message" : "source file", word, options->source,
        command_runs_program(options->command) ? "; put '--' before arguments" : "");
}

/* The first word that is no option may name a command; the next one is the source. */
static const char *parse_operand(Parser *parser, const char *word)
{
    Options *options = parser->options;
    if (options->source)
        return refuse_second_source(parser, word);
    if (options->command == COMMAND_BUILD && command_named(word) != COMMAND_BUILD)
        options->command = command_named(word);
    else
        options->source = word;
    return NULL;
}

static const char *check_against_command(const Parser *parser)
{
    const Options *options = parser->options;
    const char *usage = COMMANDS[options->command].usage;
    for (size_t i = 0; i < parser->given.count; i++)
        if (!option_applies(parser->given.items[i], options->command))
            return arena_format(parser->arena, "'%s' does not apply to '%s'",
                                parser->given.items[i]->name, usage);
    if (options->argument_count > 0 && !command_runs_program(options->command))
        return "only 'vpc run', 'explore', 'bisect' and 'bench' take arguments after '--'";
    if (options->format == FORMAT_HTML && options->command != COMMAND_REPORT)
        return "only 'vpc report' takes '--format=html'";
    if (options->profile && !*options->profile)
        return "'--profile' needs a value: --profile=FILE";
    if (options->command == COMMAND_EXPLAIN)
        return NULL;
    if (options->command == COMMAND_PASSES)
        return options->source ? "'vpc passes' takes no file" : NULL;
    if (!options->source)
        return arena_format(parser->arena, "no source file; use '%s', or see 'vpc --help'", usage);
    return NULL;
}

bool options_only_ask(const Options *options)
{
    return options->help || options->version || options->manual || options->complete ||
           options->plugin_header;
}

const char *options_parse(Arena *arena, const char *const *words, Options *options)
{
    *options = (Options){.level = DEFAULT_LEVEL};
    Parser parser = {.arena = arena, .words = words, .options = options};
    while (*parser.words) {
        const char *word = *parser.words++;
        if (strcmp(word, "--") == 0)
            break;
        const char *problem =
            word[0] == '-' ? parse_option(&parser, word) : parse_operand(&parser, word);
        if (problem)
            return problem;
    }
    options->arguments = parser.words;
    while (options->arguments[options->argument_count])
        options->argument_count++;
    return options_only_ask(options) ? NULL : check_against_command(&parser);
}
