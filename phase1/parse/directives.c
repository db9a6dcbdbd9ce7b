/* Compiler directives, `{$...}`: the mode, switches, conditional text and include files. One that
 * only steers another compiler's code or messages is ignored. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "phase1/limits.h"
#include "phase1/parse/parser.h"
#include "phase1/search.h"

static const struct {
    const char *names;
    Switch bit;
} SWITCHES[] = {
    {"r rangechecks", SWITCH_RANGE},
    {"q ov overflowchecks", SWITCH_OVERFLOW},
    {"i iochecks", SWITCH_IO},
    {"h longstrings", SWITCH_LONG_STRINGS},
    {"b booleval", SWITCH_COMPLETE_BOOLEANS},
    {"c assertions", SWITCH_ASSERTIONS},
};

/* No symbol names a processor: the text that one guards is assembler. */
static const char *const PREDEFINED[] = {
    "vpc", "fpc", "ver3", "ver3_2", "unix", "linux", "fpc_has_type_single", "fpc_has_type_double",
};

static void refuse_directive(Parser *parser, const char *message)
{
    report_damage(parser, message);
    parser->stopped = true;
}

const char *take_word(Parser *parser, const char **text)
{
    const char *word = skip_blanks(*text);
    *text = word + word_length(word);
    return make_identifier(parser->compilation, word, word_length(word), (Location){0}).key;
}

static void define(Parser *parser, const char *name)
{
    map_put(parser->arena, &parser->defined, take_word(parser, &name), parser);
}

static void enter_dialect(Parser *parser, const Dialect *dialect)
{
    parser->compilation->dialect = dialect;
    if (dialect->symbol)
        define(parser, dialect->symbol);
}

void start_directives(Parser *parser, const Dialect *dialect)
{
    const Phase1Options *options = parser->compilation->options;
    enter_dialect(parser, dialect);
    parser->lexeme.switches = dialect->switches;
    if (!dialect->obeys_directives)
        return;
    for (size_t i = 0; i < COUNT_OF(PREDEFINED); i++)
        define(parser, PREDEFINED[i]);
    define(parser, options->layout == LAYOUT_64_BIT ? "cpu64" : "cpu32");
    define(parser, options->is_big_endian ? "endian_big" : "endian_little");
    if (parser->compilation->exports)
        define(parser, "vpc_unit");
    if (options->fixes_clock)
        define(parser, "vpc_fixed_clock");
    for (size_t i = 0; i < options->defines.count; i++)
        define(parser, options->defines.items[i]);
}

/* ---- Switches ---- */

static unsigned find_switch(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        if (has_word(SWITCHES[i].names, key))
            return SWITCHES[i].bit;
    return 0;
}

static void set_switch(Parser *parser, unsigned bit, bool is_on)
{
    parser->lexeme.switches = (parser->lexeme.switches & ~bit) | (is_on ? bit : 0);
}

/* `R+,Q-` or `RANGECHECKS ON`. */
static void read_switches(Parser *parser, const char *text)
{
    do {
        unsigned bit = find_switch(take_word(parser, &text));
        text = skip_blanks(text);
        const char *state = take_word(parser, &text);
        if (*state ? has_word("on off", state) : *text == '+' || *text == '-')
            set_switch(parser, bit, *state ? strcmp(state, "on") == 0 : *text++ == '+');
        text = skip_blanks(text);
    } while (*text++ == ',');
}

static void push_switches(Parser *parser, const char *text)
{
    (void)text;
    LIST_PUSH(parser->arena, &parser->pushed_switches, parser->lexeme.switches);
}

static void pop_switches(Parser *parser, const char *text)
{
    (void)text;
    if (parser->pushed_switches.count > 0)
        parser->lexeme.switches = LIST_POP(&parser->pushed_switches);
    else
        refuse_directive(parser, "this {$pop} follows no {$push}");
}

static void read_precision(Parser *parser, const char *text)
{
    set_switch(parser, SWITCH_DOUBLE_CONSTANTS, strcmp(take_word(parser, &text), "64") == 0);
}

/* ---- Conditional text ---- */

bool is_skipping(const Parser *parser)
{
    return parser->conditionals.count > 0 && !LIST_LAST(&parser->conditionals).is_taken;
}

static bool holds(Parser *parser, const char *key, const char *text)
{
    if (has_word("if elseif", key))
        return directive_condition_holds(parser, text);
    const char *name = take_word(parser, &text);
    if (strcmp(key, "ifopt") == 0)
        return !(parser->lexeme.switches & find_switch(name)) == (*text == '-');
    return !map_get(&parser->defined, name) == (strcmp(key, "ifndef") == 0);
}

/* Returns whether the directive was one of those that are followed even in skipped text. */
static bool read_conditional(Parser *parser, const char *key, const char *text)
{
    if (has_word("if ifdef ifndef ifopt", key)) {
        Conditional opened = {parser->lexeme.start, .is_decided = is_skipping(parser)};
        LIST_PUSH(parser->arena, &parser->conditionals, opened);
    } else if (!has_word("else elseif endif ifend", key)) {
        return false;
    } else if (parser->conditionals.count == 0) {
        refuse_directive(parser, arena_format(parser->arena, "this {$%s} follows no {$if}", key));
        return true;
    }
    Conditional *innermost = &LIST_LAST(&parser->conditionals);
    if (has_word("endif ifend", key)) {
        parser->conditionals.count--;
    } else {
        innermost->is_taken =
            !innermost->is_decided && (strcmp(key, "else") == 0 || holds(parser, key, text));
        innermost->is_decided |= innermost->is_taken;
    }
    return true;
}

static void read_define(Parser *parser, const char *text)
{
    define(parser, text);
    const char *key = take_word(parser, &text);
    text = skip_blanks(text);
    bool has_text = parser->has_macros && strncmp(text, ":=", 2) == 0;
    map_put(parser->arena, &parser->macros, key, has_text ? text + 2 : NULL);
}

static void read_macro_switch(Parser *parser, const char *text)
{
    parser->has_macros = *text == '+' || strcmp(take_word(parser, &text), "on") == 0;
}

static void read_undefine(Parser *parser, const char *text)
{
    const char *key = take_word(parser, &text);
    map_put(parser->arena, &parser->defined, key, NULL);
    map_put(parser->arena, &parser->macros, key, NULL);
}

/* ---- The rest ---- */

static void read_mode(Parser *parser, const char *text)
{
    const char *name = take_word(parser, &text);
    const Dialect *dialect = find_mode(name);
    if (!dialect) {
        refuse_lexeme(parser, arena_format(parser->arena, "the mode '%s'", name));
        return;
    }
    enter_dialect(parser, dialect);
    set_switch(parser, SWITCH_LONG_STRINGS, dialect->switches & SWITCH_LONG_STRINGS);
    parser->lexeme.switches |= dialect->switches & SWITCH_RANGE;
    parser->compilation->signs.mode |= parser->is_program;
}

/* Of the mode's switches, only this one changes a program that vpc takes either way. */
static void read_mode_switch(Parser *parser, const char *text)
{
    if (strcmp(take_word(parser, &text), "ansistrings") != 0)
        return;
    bool is_off = *skip_blanks(text) == '-' || strcmp(take_word(parser, &text), "off") == 0;
    set_switch(parser, SWITCH_LONG_STRINGS, !is_off);
}

/* `{$I %NAME%}` is a string. Those that would make two builds differ are refused. */
static void include_value(Parser *parser, const char *name)
{
    const char *file = parser->lexeme.start.file, *slash = strrchr(file, '/');
    const struct {
        const char *names, *value;
    } values[] = {
        {"fpcversion", "3.2.2"},
        {"fpctargetos", "Linux"},
        {"fpctarget fpctargetcpu", "x86_64"},
        {"file", slash ? slash + 1 : file},
        {"line", arena_format(parser->arena, "%" PRIu32, parser->lexeme.start.line)},
    };
    const char *key = take_word(parser, &name);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (has_word(values[i].names, key)) {
            enter_text(parser, NULL, arena_format(parser->arena, "'%s'", values[i].value));
            return;
        }
    }
    refuse_lexeme(parser, "including the date or a value from the environment");
}

static void read_include(Parser *parser, const char *text)
{
    text = skip_blanks(text);
    size_t length = *text == '\'' ? strcspn(++text, "'") : strcspn(text, " \t\r\n");
    const char *name = arena_copy(parser->arena, text, length);
    if (*name == '%') {
        include_value(parser, name + 1);
        return;
    }
    if (parser->text_depth > 0) {
        refuse_lexeme(parser, "an include file in a macro");
        return;
    }
    if (parser->includers.count >= MAX_INCLUDE_DEPTH || ++parser->include_count > MAX_INCLUDES) {
        refuse_directive(parser, "include files pass the limit on their depth or number");
        return;
    }
    const Source *source = find_include(parser->compilation, name, parser->lexeme.start);
    if (source)
        enter_source(parser, source);
    else
        refuse_directive(parser, arena_format(parser->arena,
                                              "cannot find the include file '%s'; '-Fi DIR' "
                                              "names a folder to look in",
                                              name));
}

static void read_error(Parser *parser, const char *text)
{
    Span words = {.text = skip_blanks(text), .length = (uint32_t)strlen(skip_blanks(text))};
    refuse_directive(parser, arena_format(parser->arena, "the source stops its compilation: %s",
                                          span_text(parser->arena, words)));
}

/* Without extensions, a directive that would make another compiler read a different program is
 * refused. Switches such as {$R+} and {$I-}, and {$mode iso}, are harmless. */
static void screen_directive(Parser *parser, const char *key, const char *text)
{
    bool is_switch = *text == '+' || *text == '-';
    if (strcmp(key, "mode") == 0 && strcmp(take_word(parser, &text), "iso") == 0)
        parser->compilation->signs.mode = true;
    else if (is_binding_directive(key) && !is_switch)
        refuse_lexeme(parser, arena_format(parser->arena, "the directive '{$%s}'", key));
}

void read_directive(Parser *parser, const char *directive)
{
    static const struct {
        const char *names;
        void (*read)(Parser *parser, const char *text);
    } DIRECTIVES[] = {
        {"define", read_define},          {"undef", read_undefine},
        {"macro", read_macro_switch},     {"mode", read_mode},
        {"modeswitch", read_mode_switch}, {"i include", read_include},
        {"push", push_switches},          {"pop", pop_switches},
        {"error fatal stop", read_error}, {"minfpconstprec", read_precision},
    };
    const char *text = directive;
    const char *key = isalpha((unsigned char)*text) ? take_word(parser, &text) : "";
    if (!parser->compilation->dialect->obeys_directives) {
        screen_directive(parser, key, text);
        return;
    }
    if (read_conditional(parser, key, text) || is_skipping(parser))
        return;
    bool shapes_text =
        has_word("define undef macro i include", key) && *text != '+' && *text != '-';
    if (parser->is_transcribing && !shapes_text)
        LIST_PUSH(parser->arena, &parser->transcript,
                  ((Written){parser->lexeme, .is_directive = true}));
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES) && *text != '+' && *text != '-'; i++) {
        if (has_word(DIRECTIVES[i].names, key)) {
            DIRECTIVES[i].read(parser, text);
            return;
        }
    }
    read_switches(parser, directive);
}
