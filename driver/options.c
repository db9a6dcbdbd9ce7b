#include "driver/options.h"

#include <stdlib.h>
#include <string.h>

#include "targets/s3800/machine/instructions.h"
#include "targets/vm/vm.h"

enum { DEFAULT_LEVEL = 2, GREATEST_COUNT = 100000 };

static const struct {
    const char *word;
    const char *usage;
    const char *summary;
} COMMANDS[] = {
    [COMMAND_BUILD] = {NULL, "vpc [options] FILE", "compile Pascal, or IR text (.vir)"},
    [COMMAND_RUN] = {"run", "vpc run [options] FILE [-- ARGS]", "compile and run"},
    [COMMAND_REPORT] = {"report", "vpc report [options] FILE", "say what became of each loop"},
    [COMMAND_PASSES] = {"passes", "vpc passes [options]", "list the passes and the pipeline"},
    [COMMAND_EXPLAIN] = {"explain", "vpc explain [NUMBER]", "explain a message of the report"},
    [COMMAND_EXPLORE] = {"explore", "vpc explore [options] FILE|DIR", "try orders of the passes"},
    [COMMAND_BISECT] = {"bisect", "vpc bisect [options] FILE",
                        "find the transformation that changes a result"},
    [COMMAND_BENCH] = {"bench", "vpc bench [options] DIR",
                       "measure programs; fail on a regression"},
};

/* Sets of commands. */
enum {
    BUILD = 1 << COMMAND_BUILD,
    RUN = 1 << COMMAND_RUN,
    REPORT = 1 << COMMAND_REPORT,
    LISTINGS = REPORT | 1 << COMMAND_PASSES,
    EXPLORE = 1 << COMMAND_EXPLORE,
    BENCH = 1 << COMMAND_BENCH,
    EXPERIMENTS = EXPLORE | BENCH | 1 << COMMAND_BISECT,
    SINGLE = BUILD | RUN | LISTINGS, /* those that compile once */
    ANY = SINGLE | EXPERIMENTS,
};

typedef enum {
    KIND_FLAG,   /* sets a bool */
    KIND_STRING, /* sets a string */
    KIND_CHOICE, /* sets an enumeration to the position of the value */
    KIND_LENGTH, /* sets an unsigned strip length */
    KIND_CPUS,   /* sets an unsigned number of CPUs */
    KIND_COUNT,  /* sets an unsigned number */
    KIND_LIST,   /* adds to a NameList */
    KIND_CELLS,  /* sets an unsigned number of cells */
} OptionKind;

/* The value of a long option follows '='. That of a short one is joined to it or is the next word,
 * and so may the name of a file be. */
typedef struct {
    const char *name;
    const char *values; /* the choices, joined by '|', or else a placeholder */
    OptionKind kind;
    unsigned commands;
    size_t field;
    const char *summary;
} Option;

#define FIELD(name) offsetof(Options, name)

static const Option OPTIONS[] = {
    {"-o", "FILE", KIND_STRING, BUILD | LISTINGS | EXPLORE, FIELD(output),
     "write to FILE; '-' is standard output"},
    {"--emit", "exe|ir|c|asm|unit", KIND_CHOICE, BUILD, FIELD(emit),
     "what to write; text goes to standard output"},
    {"--format", "text|json|html", KIND_CHOICE, LISTINGS, FIELD(format),
     "of 'report'; 'passes' has the first two"},
    {"--brief", NULL, KIND_FLAG, REPORT, FIELD(brief),
     "report without the source; with a profile, the hottest loops alone"},
    {"--all-messages", NULL, KIND_FLAG, REPORT, FIELD(all_messages),
     "report the harmless refusals too"},
    {"--profile", "FILE", KIND_STRING, BUILD | RUN | REPORT, FIELD(profile),
     "make the program measure its loops into FILE; 'report' reads it"},
    {"-g", NULL, KIND_FLAG, ANY, FIELD(debug), "let debuggers and profilers show Pascal lines"},
    {"-O", "0|1|2", KIND_CHOICE, ANY, FIELD(level),
     "no passes; scalar passes; all passes (the default)"},
    {"--std", "auto|iso|fpc|tp|objfpc|delphi", KIND_CHOICE, ANY, FIELD(language.standard),
     "ISO 7185 alone, or a mode of Free Pascal"},
    {"-Fu", "DIR", KIND_LIST, ANY, FIELD(language.unit_path), "look for units there too"},
    {"-Fi", "DIR", KIND_LIST, ANY, FIELD(language.include_path),
     "look for include files there too"},
    {"-d", "NAME", KIND_LIST, ANY, FIELD(language.defines), "define NAME for {$ifdef}"},
    {"--fixed-clock", NULL, KIND_FLAG, ANY, FIELD(language.fixes_clock),
     "make the program's clock and Randomize repeatable"},
    {"--check", "default|none|all", KIND_CHOICE, ANY, FIELD(language.check_level),
     "which run-time errors are detected"},
    {"--fp", "strict|fast", KIND_CHOICE, ANY, FIELD(floating_point),
     "'fast' allows reordered sums, fused multiply-add and vector maths routines"},
    {"--target", "NAME", KIND_STRING, ANY, FIELD(target), "one of the targets below"},
    {"--cpu", "NAME", KIND_STRING, ANY, FIELD(cpu), "one of the CPU levels below"},
    {"--machine", "NAME", KIND_STRING, ANY, FIELD(machine),
     "optimize for a fixed machine, not the detected one"},
    {"--cpus", "N", KIND_CPUS, ANY, FIELD(cpus), "how many CPUs the S-3800 has; 1 if not given"},
    {"--cells", "N", KIND_CELLS, ANY, FIELD(cells),
     "how many cells the AP-1000 has; 4 if not given"},
    {"--passes", "LIST", KIND_STRING, ANY, FIELD(passes), "replace the pipeline; see 'vpc passes'"},
    {"--load", "FILE", KIND_LIST, ANY, FIELD(plugins), "take passes and directives from a plug-in"},
    {"--ignore-cost", NULL, KIND_FLAG, ANY, FIELD(ignore_cost),
     "apply whatever is legal, profitable or not"},
    {"--verify-each", NULL, KIND_FLAG, ANY, FIELD(verify_each), "verify the IR after each pass"},
    {"--print-after", "PASS", KIND_STRING, SINGLE, FIELD(print_after),
     "print the IR after PASS, or after 'all'"},
    {"--print-changed", NULL, KIND_FLAG, SINGLE, FIELD(print_changed),
     "print what each pass changed, as a diff"},
    {"--print-routine", "NAME", KIND_STRING, SINGLE, FIELD(print_routine),
     "limit those two to one routine"},
    {"--time-passes", NULL, KIND_FLAG, SINGLE, FIELD(time_passes),
     "print each pass's time, and whether it changed the IR"},
    {"--print-analysis", "NAME", KIND_STRING, BUILD, FIELD(print_analysis),
     "build nothing, but print one of the analyses below"},
    {"--remarks", NULL, KIND_FLAG, SINGLE, FIELD(remarks), "print what each pass did or declined"},
    {"--no-locations", NULL, KIND_FLAG, SINGLE, FIELD(no_locations),
     "print IR without source locations"},
    {"--stats", NULL, KIND_FLAG, RUN, FIELD(stats),
     "count the operations or the messages of a run; not on the host"},
    {"--trace", NULL, KIND_FLAG, RUN, FIELD(trace), "print each instruction that the S-3800 runs"},
    {"--strip-length", "N", KIND_LENGTH, ANY, FIELD(strip_length),
     "run the vm's vector regions N lanes at a time"},
    {"--input", "FILE", KIND_STRING, EXPERIMENTS, FIELD(measure.input),
     "the input in 'explore', 'bisect' and 'bench'; '%.in' if not given"},
    {"--timeout", "SECONDS", KIND_COUNT, EXPERIMENTS, FIELD(measure.timeout),
     "the time that each of their trials may take"},
    {"--cost", "cycles|operations|time", KIND_STRING, EXPLORE, FIELD(measure.cost),
     "what 'explore' measures: on the S-3800, the vm or the host"},
    {"--repeats", "N", KIND_COUNT, EXPLORE | BENCH, FIELD(measure.repeats),
     "time each executable N times; 5 if not given"},
    {"--jobs", "N", KIND_COUNT, EXPLORE | BENCH, FIELD(measure.jobs), "make N trials at a time"},
    {"--lists", "FILE", KIND_STRING, EXPLORE, FIELD(explore.lists),
     "try the list of passes on each line of FILE"},
    {"--leave-one-out", NULL, KIND_FLAG, EXPLORE, FIELD(explore.leave_one_out),
     "try the pipeline without each pass and each step"},
    {"--permute", "LIST", KIND_STRING, EXPLORE, FIELD(explore.permute),
     "try every order of these passes"},
    {"--random", "N", KIND_COUNT, EXPLORE, FIELD(explore.random), "try N random orders"},
    {"--search", "N", KIND_COUNT, EXPLORE, FIELD(explore.search),
     "climb through N orders and settings of parameters"},
    {"--vary", "LIST", KIND_STRING, EXPLORE, FIELD(explore.vary),
     "leave out, move and change only these passes"},
    {"--seed", "WORD", KIND_STRING, EXPLORE, FIELD(explore.seed), "of --random and --search"},
    {"--baseline", "FILE", KIND_STRING, BENCH, FIELD(bench.baseline),
     "make 'bench' fail on what is worse than in FILE"},
    {"--accept", NULL, KIND_FLAG, BENCH, FIELD(bench.accept), "make or renew the baseline"},
    {"--tolerance", "PERCENT", KIND_COUNT, BENCH, FIELD(bench.tolerance),
     "let a cost exceed the baseline's by so much"},
    {"-v", NULL, KIND_FLAG, ANY, FIELD(verbose), "show the settings and the commands that run"},
    {"--plugin-header", NULL, KIND_FLAG, ANY, FIELD(plugin_header),
     "print vpc_meta.h, which a plug-in includes"},
    {"--help", NULL, KIND_FLAG, ANY, FIELD(help), "print this text"},
    {"--version", NULL, KIND_FLAG, ANY, FIELD(version), "print the version"},
};

typedef struct {
    Arena *arena;
    const char *const *words; /* those not yet read */
    Options *options;
    bool given[COUNT_OF(OPTIONS)];
} Parser;

static bool is_long(const Option *option)
{
    return option->name[1] == '-';
}

static const char *separator(const Option *option)
{
    if (is_long(option))
        return "=";
    return option->kind == KIND_CHOICE ? "" : " ";
}

static const char *synopsis(Arena *arena, const Option *option)
{
    if (!option->values)
        return option->name;
    return arena_format(arena, "%s%s%s", option->name, separator(option), option->values);
}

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

static const Option *find_option(const char *word)
{
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        size_t length = strlen(option->name);
        if (strncmp(word, option->name, length) != 0)
            continue;
        if (word[length] == '\0' || (is_long(option) ? word[length] == '=' : !!option->values))
            return option;
    }
    return NULL;
}

/* `rest` is what follows the option's name in its word. Returns NULL if there is no value. */
static const char *take_value(Parser *parser, const Option *option, const char *rest)
{
    if (*rest)
        return rest + is_long(option);
    bool takes_next_word =
        option->values && (*separator(option) == ' ' || strcmp(option->values, "FILE") == 0);
    return takes_next_word && *parser->words ? *parser->words++ : NULL;
}

static const char *set_choice(Arena *arena, const Option *option, const char *value,
                              unsigned *field)
{
    int position = choice_position(option->values, value);
    if (position < 0)
        return arena_format(arena, "'%s' is not one of the choices in %s", value,
                            synopsis(arena, option));
    *field = (unsigned)position;
    return NULL;
}

static const char *set_number(Arena *arena, const Option *option, const char *value,
                              unsigned *field)
{
    int greatest = option->kind == KIND_COUNT   ? GREATEST_COUNT
                   : option->kind == KIND_CPUS  ? S3800_MAX_CPUS
                   : option->kind == KIND_CELLS ? MAX_CELLS
                                                : VM_MAX_STRIP_LENGTH;
    char *end;
    long number = strtol(value, &end, 10);
    if (*end || number < 1 || number > greatest)
        return arena_format(arena, "'%s' takes a number from 1 to %d", option->name, greatest);
    *field = (unsigned)number;
    return NULL;
}

static const char *parse_option(Parser *parser, const char *word)
{
    Arena *arena = parser->arena;
    const Option *option = find_option(word);
    if (!option)
        return arena_format(arena, "there is no option '%s'; 'vpc --help' lists them", word);
    parser->given[option - OPTIONS] = true;

    const char *value = take_value(parser, option, word + strlen(option->name));
    void *field = (char *)parser->options + option->field;
    if (option->kind == KIND_FLAG) {
        *(bool *)field = true;
        return value ? arena_format(arena, "'%s' takes no value", option->name) : NULL;
    }

    if (!value)
        return arena_format(arena, "'%s' needs a value: %s", option->name, synopsis(arena, option));
    if (option->kind == KIND_CHOICE)
        return set_choice(arena, option, value, field);
    if (option->kind == KIND_LENGTH || option->kind == KIND_CPUS || option->kind == KIND_CELLS ||
        option->kind == KIND_COUNT)
        return set_number(arena, option, value, field);
    if (option->kind == KIND_LIST)
        LIST_PUSH(arena, (NameList *)field, value);
    else
        *(const char **)field = value;
    return NULL;
}

static bool runs_the_program(const Options *options)
{
    return (1U << options->command & (RUN | EXPERIMENTS)) != 0;
}

/* The first word that is no option may name a command; the next one is the source. */
static const char *parse_operand(Parser *parser, const char *word)
{
    Options *options = parser->options;
    if (options->source)
        return arena_format(parser->arena, "one source file at a time: '%s' follows '%s'%s", word,
                            options->source,
                            runs_the_program(options) ? "; put '--' before arguments" : "");
    if (options->command == COMMAND_BUILD) {
        for (Command command = COMMAND_RUN; command < COUNT_OF(COMMANDS); command++) {
            if (strcmp(word, COMMANDS[command].word) == 0) {
                options->command = command;
                return NULL;
            }
        }
    }
    options->source = word;
    return NULL;
}

static const char *check_against_command(const Parser *parser)
{
    const Options *options = parser->options;
    const char *usage = COMMANDS[options->command].usage;
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (parser->given[i] && !(OPTIONS[i].commands & 1U << options->command))
            return arena_format(parser->arena, "'%s' does not apply to '%s'", OPTIONS[i].name,
                                usage);
    if (options->argument_count > 0 && !runs_the_program(options))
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
    options->language.check_level_is_given = parser.given[find_option("--check") - OPTIONS];
    options->arguments = parser.words;
    while (options->arguments[options->argument_count])
        options->argument_count++;
    bool only_tells = options->help || options->version || options->plugin_header;
    return only_tells ? NULL : check_against_command(&parser);
}

void options_describe(Text *text)
{
    text_add(text, "Usage:\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        text_format(text, "  %-34s%s\n", COMMANDS[i].usage, COMMANDS[i].summary);
    text_add(text, "\nOptions (the first choice is the default):\n");
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++)
        text_format(text, "  %-25s %s\n", synopsis(text->arena, option), option->summary);
}
