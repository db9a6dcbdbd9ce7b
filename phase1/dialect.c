#include "phase1/dialect.h"

#include <string.h>

#include "support/arena.h"

#define LENIENT                                                                              \
    .refusal = "which vpc does not support", .implies_files = true,                          \
    .allows_partial_variants = true, .ignores_trailing_text = true, .takes_liberties = true, \
    .has_directives = true
#define ISO_RULES .name = "ISO 7185", .integer = &INTEGER_TYPE, .switches = SWITCH_RANGE | SWITCH_IO
#define EXTENSIONS                                                                              \
    .has_extended_syntax = true, .obeys_directives = true, .has_system_unit = true,             \
    .has_qualified_names = true, .scope_starts_at_declaration = true,                           \
    .has_constant_expressions = true, .has_sized_integers = true, .has_varying_rows = true,     \
    .has_raw_memory = true, .has_extended_operators = true, .converts_implicitly = true,        \
    .selects_from_values = true, .has_overloads = true, .has_structured_results = true,         \
    .result_is_variable = true, .borrows_value_parameters = true, .frees_loop_variables = true, \
    .allows_unused_labels = true
#define TURBO_RULES                                                                            \
    .is_free_pascal = true, .pairs_comment_marks = true, .sign_binds_tightly = true,           \
    .computes_in_64_bits = true, .promotes_reals = true, .rounds_to_int64 = true,              \
    .packs_tightly = true, .ignores_variant_constants = true, .case_may_miss = true,           \
    .has_large_labels = true, .jumps_into_statements = true, .result_hides_outer_names = true, \
    .has_turbo_files = true
#define FREE_PASCAL LENIENT, EXTENSIONS, TURBO_RULES

static const Dialect DIALECTS[] = {
    [STANDARD_AUTO] = {ISO_RULES, LENIENT},
    [STANDARD_ISO] = {ISO_RULES, .refusal = "which ISO 7185 does not allow"},
    [STANDARD_FPC] = {.name = "Free Pascal's mode fpc",
                      FREE_PASCAL,
                      .integer = &SMALLINT_TYPE,
                      .nests_comments = true,
                      .name_means_result = true,
                      .enumeration_size = 4,
                      .switches = SWITCH_IO},
    [STANDARD_TP] = {.name = "Free Pascal's mode tp",
                     FREE_PASCAL,
                     .symbol = "fpc_tp",
                     .integer = &SMALLINT_TYPE,
                     .switches = SWITCH_IO},
    [STANDARD_OBJFPC] = {.name = "Free Pascal's mode objfpc",
                         FREE_PASCAL,
                         .symbol = "fpc_objfpc",
                         .integer = &LONGINT_TYPE,
                         .nests_comments = true,
                         .has_result = true,
                         .name_means_result = true,
                         .enumeration_size = 4,
                         .switches = SWITCH_IO},
    [STANDARD_DELPHI] = {.name = "Free Pascal's mode delphi",
                         FREE_PASCAL,
                         .symbol = "fpc_delphi",
                         .integer = &LONGINT_TYPE,
                         .has_result = true,
                         .follows_pointers = true,
                         .switches = SWITCH_IO | SWITCH_LONG_STRINGS},
};

static const Dialect EXTENDED_ISO = {ISO_RULES, LENIENT, EXTENSIONS, .has_result = true};

typedef struct {
    const char *words; /* separated by single spaces */
    const char *meaning;
} WordGroup;

static const WordGroup KEYWORDS[] = {
    {"uses", "a 'uses' clause"},
    {"unit", "a unit"},
    {"string", "the type 'string'"},
    {"shl shr xor", "a bit operator"},
    {"operator", "a user-defined operator"},
    {"absolute", "an 'absolute' variable"},
    {"resourcestring", "a resource string"},
    {"out constref", "an 'out' or 'constref' parameter"},
    {"inline overload cdecl stdcall register far near", "a routine modifier"},
};

static const WordGroup UNSUPPORTED_KEYWORDS[] = {
    {"library", "a library"},
    {"class object interface constructor destructor property private public", "a class or object"},
    {"generic specialize", "a generic"},
    {"try raise", "exception handling"},
    {"asm assembler interrupt", "inline assembler"},
    {"threadvar", "a thread variable"},
    {"external", "an external routine"},
    {"bitpacked", "a bit-packed type"},
};

static const WordGroup NAMES[] = {
    {"string shortstring ansistring widestring unicodestring pchar ansichar widechar byte shortint "
     "smallint word longint longword cardinal dword int64 qword uint64 int8 int16 int32 uint8 "
     "uint16 uint32 sizeint nativeint ptrint single double extended comp currency pointer "
     "textfile tdatetime",
     "type"},
    {"break continue exit halt inc dec assign assignfile close closefile append flush seek erase "
     "rename blockread blockwrite randomize setlength getmem freemem fillchar move str val insert "
     "delete include exclude assert mark release clrscr gotoxy delay",
     "procedure"},
    {"length high low sizeof random pi int frac copy pos concat upcase lowercase assigned addr "
     "paramcount paramstr ioresult filesize filepos seekeof seekeoln hi lo swap readkey keypressed "
     "inttostr strtoint floattostr format",
     "function"},
    {"result stderr randseed exitcode", "variable"},
    {"maxlongint", "constant"},
};

static const WordGroup UNSUPPORTED_NAMES[] = {
    {"comp currency real48 widechar widestring unicodestring pwidechar variant wordbool longbool "
     "bytebool tobject exception tstringlist tlist tthread tcriticalsection registers searchrec "
     "tstrings tfplist tfilestream tmemorystream tbits tvarrec",
     "type"},
    {"mark release exec intr msdos findfirst findnext chdir mkdir rmdir getdir setjmp longjmp "
     "readstr initgraph addexitproc freeandnil",
     "procedure"},
    {"seg ofs ptr beginthread typeinfo", "function"},
    {"mem memw meml port exitproc self", "variable"},
};

static const char BINDING_DIRECTIVES[] =
    "mode modeswitch if ifdef ifndef ifopt else elseif endif define undef include i macro";

bool has_word(const char *words, const char *key)
{
    size_t key_length = strlen(key);
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == key_length && memcmp(words, key, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

static const char *find_meaning(const WordGroup *groups, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (has_word(groups[i].words, key))
            return groups[i].meaning;
    return NULL;
}

const Dialect *find_dialect(Standard standard)
{
    return &DIALECTS[standard];
}

const Dialect *extended_iso_dialect(void)
{
    return &EXTENDED_ISO;
}

const Dialect *find_mode(const char *key)
{
    static const char *const MODES[] = {[STANDARD_FPC] = "fpc default",
                                        [STANDARD_TP] = "tp",
                                        [STANDARD_OBJFPC] = "objfpc",
                                        [STANDARD_DELPHI] = "delphi"};
    for (Standard standard = STANDARD_FPC; standard < COUNT_OF(MODES); standard++)
        if (has_word(MODES[standard], key))
            return &DIALECTS[standard];
    return strcmp(key, "iso") == 0 ? &EXTENDED_ISO : NULL;
}

const char *extension_keyword(const char *key)
{
    const char *meaning = find_meaning(KEYWORDS, COUNT_OF(KEYWORDS), key);
    return meaning ? meaning : unsupported_keyword(key);
}

const char *unsupported_keyword(const char *key)
{
    return find_meaning(UNSUPPORTED_KEYWORDS, COUNT_OF(UNSUPPORTED_KEYWORDS), key);
}

const char *extension_name_kind(const char *key)
{
    return find_meaning(NAMES, COUNT_OF(NAMES), key);
}

const char *unsupported_name_kind(const char *key)
{
    return find_meaning(UNSUPPORTED_NAMES, COUNT_OF(UNSUPPORTED_NAMES), key);
}

bool is_binding_directive(const char *key)
{
    return has_word(BINDING_DIRECTIVES, key);
}
