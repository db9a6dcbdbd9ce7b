/* The commands and the options. The parser, the help, the manual page and the completion of words
 * all read these tables. */
#ifndef VPC_DRIVER_OPTION_TABLE_H
#define VPC_DRIVER_OPTION_TABLE_H

#include "driver/options.h"

typedef struct {
    const char *word; /* NULL for the command that needs none */
    const char *usage;
    const char *summary;
} CommandInfo;

enum { COMMAND_COUNT = COMMAND_BENCH + 1 };

extern const CommandInfo COMMANDS[COMMAND_COUNT];

/* COMMAND_BUILD if the word names none. */
Command command_named(const char *word);

/* Whether it takes the program's arguments after '--'. */
bool command_runs_program(Command command);

typedef enum {
    KIND_FLAG,   /* sets a bool */
    KIND_STRING, /* sets a string */
    KIND_CHOICE, /* sets an enumeration to the position of the value */
    KIND_LIST,   /* adds to a NameList */

    /* Each of these sets an unsigned number, and has its range in options.c. */
    KIND_COUNT,
    KIND_PERCENT,
    KIND_LENGTH,
    KIND_CPUS,
    KIND_CELLS,
} OptionKind;

/* The value of a long option follows '='. That of a short one is joined to it or is the next word,
 * and so may the name of a file be. */
typedef struct {
    const char *name;   /* NULL ends the table */
    const char *values; /* the choices, joined by '|', or else a placeholder */
    OptionKind kind;
    unsigned commands; /* a bit for each that it applies to */
    size_t field;
    const char *summary;
} Option;

extern const Option OPTIONS[];

/* The option that a word gives, with or without a value; or NULL. */
const Option *find_option(const char *word);

bool option_is_long(const Option *option);
bool option_applies(const Option *option, Command command);
bool option_takes_next_word(const Option *option);

/* With its values, as the help writes it. */
const char *option_synopsis(Arena *arena, const Option *option);

#endif
