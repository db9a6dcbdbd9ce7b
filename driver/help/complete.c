/* Completes a word of the command line, for the scripts of bash and zsh in packaging/. */
#include <string.h>

#include "driver/help/help.h"
#include "driver/help/vocabulary.h"
#include "driver/option_table.h"
#include "driver/report/catalog.h"
#include "phase2/pipeline.h"

typedef struct {
    Text *text;
    const char *word;
    size_t kept; /* how much of the word comes before what is being completed */
} Completion;

static void offer(const Completion *completion, const char *ending)
{
    const char *begun = completion->word + completion->kept;
    if (strncmp(ending, begun, strlen(begun)) == 0)
        text_format(completion->text, "%s%s\n", completion->word, ending + strlen(begun));
}

static void offer_each(const Completion *completion, const char *names)
{
    static const char separators[] = "|, ";
    while (*names) {
        size_t length = strcspn(names, separators);
        offer(completion, arena_copy(completion->text->arena, names, length));
        names += length + strspn(names + length, separators);
    }
}

static void offer_listed(const Completion *completion, void (*list)(Text *text))
{
    Text names = {.arena = completion->text->arena};
    list(&names);
    offer_each(completion, text_string(&names));
}

static void offer_passes(const Completion *completion)
{
    for (const Pass *const *pass = pass_table; *pass; pass++)
        offer(completion, (*pass)->name);
}

static void offer_values(Completion completion, const Option *option)
{
    completion.kept = strlen(option->name) + option_is_long(option);
    if (strchr(option->values, '|')) {
        offer_each(&completion, option->values);
    } else if (strcmp(option->values, "PASS") == 0) {
        offer(&completion, "all");
        offer_passes(&completion);
    } else if (strcmp(option->values, "LIST") == 0) {
        const char *comma = strrchr(completion.word, ',');
        completion.kept = comma ? (size_t)(comma + 1 - completion.word) : completion.kept;
        offer_passes(&completion);
    }
    for (const Vocabulary *names = VOCABULARIES; names->option; names++)
        if (strcmp(names->option, option->name) == 0)
            offer_listed(&completion, names->list);
}

static void offer_options(const Completion *completion, Command command)
{
    const Option *named = find_option(completion->word);
    if (named && named->values && (!option_is_long(named) || strchr(completion->word, '='))) {
        offer_values(*completion, named);
        return;
    }
    for (const Option *option = OPTIONS; option->name; option++) {
        const char *sign = option->values && option_is_long(option) ? "=" : "";
        if (option_applies(option, command))
            offer(completion, arena_format(completion->text->arena, "%s%s", option->name, sign));
    }
}

static void offer_commands(const Completion *completion)
{
    for (int i = COMMAND_RUN; i < COMMAND_COUNT; i++)
        offer(completion, COMMANDS[i].word);
}

static bool awaits_value(const char *word)
{
    const Option *option = find_option(word);
    return option && strcmp(word, option->name) == 0 && option_takes_next_word(option);
}

void add_completions(Text *text, const char *const *words, int count)
{
    const char *first_operand = NULL;
    int at = 0;
    for (; at < count - 1 && strcmp(words[at], "--") != 0; at += 1 + awaits_value(words[at]))
        if (!first_operand && words[at][0] != '-')
            first_operand = words[at];
    if (at != count - 1)
        return; /* the word is the name of a file, or an argument of the program */

    Completion completion = {.text = text, .word = words[at]};
    Command command = first_operand ? command_named(first_operand) : COMMAND_BUILD;
    if (completion.word[0] == '-')
        offer_options(&completion, command);
    else if (!first_operand)
        offer_commands(&completion);
    else if (command == COMMAND_EXPLAIN)
        offer_listed(&completion, list_message_codes);
}
