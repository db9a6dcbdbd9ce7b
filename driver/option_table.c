#include "driver/option_table.h"

#include <string.h>

const CommandInfo COMMANDS[COMMAND_COUNT] = {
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

#define FIELD(name) offsetof(Options, name)

const Option OPTIONS[] = {
    {"-o", "FILE", KIND_STRING, BUILD | LISTINGS | EXPLORE, FIELD(output),
     "write to FILE; '-' is standard output"},
    {"--emit", "exe|ir|c|asm|unit", KIND_CHOICE, BUILD, FIELD(emit),
     "what to write; text goes to standard output"},
    {"--format", "text|json|html", KIND_CHOICE, LISTINGS, FIELD(format),
     "the form of the listing; 'passes' has no html"},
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
     "limit --print-after and --print-changed to one routine"},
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
     "the time that each trial may take"},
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
    {"--seed", "WORD", KIND_STRING, EXPLORE, FIELD(explore.seed),
     "the seed of --random and --search"},
    {"--baseline", "FILE", KIND_STRING, BENCH, FIELD(bench.baseline),
     "make 'bench' fail on what is worse than in FILE"},
    {"--accept", NULL, KIND_FLAG, BENCH, FIELD(bench.accept), "make or renew the baseline"},
    {"--tolerance", "PERCENT", KIND_PERCENT, BENCH, FIELD(bench.tolerance),
     "let a cost exceed the baseline's by so much"},
    {"-v", NULL, KIND_FLAG, ANY, FIELD(verbose), "show the settings and the commands that run"},
    {"--plugin-header", NULL, KIND_FLAG, ANY, FIELD(plugin_header),
     "print vpc_meta.h, which a plug-in includes"},
    {"--manual", NULL, KIND_FLAG, ANY, FIELD(manual), "print the source of the manual page"},
    {"--complete", NULL, KIND_FLAG, ANY, FIELD(complete),
     "for shells: print the completions of the last word after '--'"},
    {"--help", NULL, KIND_FLAG, ANY, FIELD(help), "print the commands and the options"},
    {"--version", NULL, KIND_FLAG, ANY, FIELD(version), "print the version"},
    {0},
};

Command command_named(const char *word)
{
    for (int command = COMMAND_RUN; command < COMMAND_COUNT; command++)
        if (strcmp(word, COMMANDS[command].word) == 0)
            return (Command)command;
    return COMMAND_BUILD;
}

bool command_runs_program(Command command)
{
    return (1U << command & (RUN | EXPERIMENTS)) != 0;
}

bool option_is_long(const Option *option)
{
    return option->name[1] == '-';
}

/* What stands between its name and its value. */
static const char *option_separator(const Option *option)
{
    if (option_is_long(option))
        return "=";
    return option->kind == KIND_CHOICE ? "" : " ";
}

const char *option_synopsis(Arena *arena, const Option *option)
{
    if (!option->values)
        return option->name;
    return arena_format(arena, "%s%s%s", option->name, option_separator(option), option->values);
}

const Option *find_option(const char *word)
{
    for (const Option *option = OPTIONS; option->name; option++) {
        size_t length = strlen(option->name);
        if (strncmp(word, option->name, length) != 0)
            continue;
        if (word[length] == '\0' ||
            (option_is_long(option) ? word[length] == '=' : !!option->values))
            return option;
    }
    return NULL;
}

bool option_applies(const Option *option, Command command)
{
    return (option->commands & 1U << command) != 0;
}

bool option_takes_next_word(const Option *option)
{
    return option->values &&
           (*option_separator(option) == ' ' || strcmp(option->values, "FILE") == 0);
}
