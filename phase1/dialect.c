#include "phase1/dialect.h"

#include <string.h>

#include "support/arena.h"

static const Dialect DIALECTS[] = {
    [STANDARD_AUTO] = {.refusal = "which vpc does not support",
                       .implies_files = true,
                       .allows_partial_variants = true,
                       .ignores_trailing_text = true,
                       .takes_liberties = true,
                       .has_directives = true},
    [STANDARD_ISO] = {.refusal = "which ISO 7185 does not allow"},
};

typedef struct {
    const char *words; /* separated by single spaces */
    const char *meaning;
} WordGroup;

static const WordGroup KEYWORDS[] = {
    {"uses", "a 'uses' clause"},
    {"unit", "a unit"},
    {"library", "a library"},
    {"string", "the type 'string'"},
    {"shl shr xor", "a bit operator"},
    {"class object interface constructor destructor", "a class or object"},
    {"generic specialize", "a generic"},
    {"try raise", "exception handling"},
    {"asm assembler", "inline assembler"},
    {"operator", "a user-defined operator"},
    {"absolute", "an 'absolute' variable"},
    {"threadvar", "a thread variable"},
    {"resourcestring", "a resource string"},
    {"out constref", "an 'out' or 'constref' parameter"},
    {"inline overload external cdecl stdcall register far near", "a routine modifier"},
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

static const char BINDING_DIRECTIVES[] =
    "mode modeswitch if ifdef ifndef ifopt else elseif endif define undef include i macro";

static bool has_word(const char *words, const char *key)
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

const char *extension_keyword(const char *key)
{
    return find_meaning(KEYWORDS, COUNT_OF(KEYWORDS), key);
}

const char *extension_name_kind(const char *key)
{
    return find_meaning(NAMES, COUNT_OF(NAMES), key);
}

bool is_binding_directive(const char *key)
{
    return has_word(BINDING_DIRECTIVES, key);
}
