/* Phase 1, and the choice of a dialect under --std=auto.
 *
 * Whether a word is a sign of a dialect depends on what the program declares, so only the checker
 * can tell. The program is therefore read in one dialect after another, with the messages held
 * back, until one fits. An ISO program is read once. */
#include "phase1/phase1.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "phase1/check/check.h"
#include "phase1/lower/lower.h"
#include "phase1/parse/parse.h"

typedef struct {
    Compilation compilation;
    Diagnostics diagnostics;
    const char *messages;
    const PascalProgram *program; /* NULL after an error */
    const char *reason;           /* for its dialect */
} Reading;

static Reading *read_as(const Compilation *setting, const Dialect *dialect, const char *reason)
{
    Reading *reading = NEW(setting->arena, Reading);
    *reading = (Reading){*setting, *setting->diagnostics, .reason = reason};
    char *messages = NULL;
    size_t length = 0;
    reading->diagnostics.stream = open_memstream(&messages, &length);
    reading->diagnostics.error_count = 0;

    Compilation *compilation = &reading->compilation;
    compilation->diagnostics = &reading->diagnostics;
    compilation->default_dialect = dialect;
    const ProgramSyntax *syntax = parse_source(compilation, compilation->program, dialect);
    const PascalProgram *program = syntax ? check_program(compilation, syntax) : NULL;
    reading->program = reading->diagnostics.error_count ? NULL : program;
    if (compilation->signs.mode)
        reading->reason = "the source has {$mode}";

    if (reading->diagnostics.stream)
        (void)fclose(reading->diagnostics.stream);
    reading->messages = messages ? arena_copy(setting->arena, messages, length) : "";
    free(messages);
    return reading;
}

/* Turbo Pascal's comments do not nest, which is all that keeps its programs from being Free
 * Pascal's. */
static Reading *read_as_free_pascal(const Compilation *setting, Reading *plain)
{
    if (plain->compilation.signs.result)
        return read_as(setting, find_dialect(STANDARD_OBJFPC), "the source uses 'Result'");
    if (plain->program || !plain->compilation.signs.nested_comment)
        return plain;
    Reading *turbo = read_as(setting, find_dialect(STANDARD_TP), "its comments do not nest");
    return turbo->program ? turbo : plain;
}

static Reading *read_with_extensions(const Compilation *setting, Signs iso_signs)
{
    Reading *reading =
        read_as(setting, find_dialect(STANDARD_FPC), "nothing marks the source as ISO Pascal");
    Signs signs = reading->compilation.signs;
    const char *feature = iso_signs.iso_feature ? iso_signs.iso_feature : signs.iso_feature;
    if (!feature || signs.mode)
        return read_as_free_pascal(setting, reading);
    return read_as(setting, extended_iso_dialect(),
                   arena_format(setting->arena, "the source has %s", feature));
}

static Reading *guess_dialect(const Compilation *setting)
{
    const char *suffix = strrchr(setting->program->name, '.');
    if (suffix && strcasecmp(suffix, ".dpr") == 0)
        return read_as(setting, find_dialect(STANDARD_DELPHI), "the source is a .dpr file");
    if (suffix && strcasecmp(suffix, ".lpr") == 0)
        return read_as(setting, find_dialect(STANDARD_OBJFPC), "the source is a .lpr file");

    Reading *iso = read_as(setting, find_dialect(STANDARD_AUTO),
                           "the source has heading parameters and no extension");
    Signs signs = iso->compilation.signs;
    if (signs.iso_feature && !signs.mode)
        iso->reason = arena_format(setting->arena, "the source has %s", signs.iso_feature);
    bool looks_like_iso =
        (signs.heading_parameters || signs.iso_feature || signs.mode) && !signs.extension.file;
    if (looks_like_iso && iso->program)
        return iso;

    Reading *other = read_with_extensions(setting, signs);
    if (looks_like_iso && other->diagnostics.error_count >= iso->diagnostics.error_count)
        return iso;
    other->compilation.signs.extension = signs.extension;
    return other;
}

/* Makes the reading's messages, and the files that it has read, the caller's. */
static void adopt(Reading *reading, Diagnostics *diagnostics)
{
    if (diagnostics->stream)
        (void)fputs(reading->messages, diagnostics->stream);
    diagnostics->error_count += reading->diagnostics.error_count;
    diagnostics->sources = reading->diagnostics.sources;
    reading->compilation.diagnostics = diagnostics;
    if (reading->compilation.default_dialect == extended_iso_dialect())
        report_note(diagnostics, reading->compilation.signs.extension,
                    "extensions are accepted, but the rules are ISO 7185's, since %s",
                    reading->reason);
}

Module *compile_pascal(Arena *arena, Diagnostics *diagnostics, const Source *source,
                       const Phase1Options *options)
{
    if (!diagnostics_admit_source(diagnostics, source))
        return NULL;
    size_t earlier_errors = diagnostics->error_count;
    Compilation setting = {arena, diagnostics, options, .program = source};
    Reading *reading = options->standard == STANDARD_AUTO
                           ? guess_dialect(&setting)
                           : read_as(&setting, find_dialect(options->standard), "--std says so");
    adopt(reading, diagnostics);
    if (!reading->program)
        return NULL;
    Module *module = lower_program(&reading->compilation, reading->program);
    module->rules = arena_format(arena, "the rules are those of %s, since %s",
                                 reading->program->block->dialect->name, reading->reason);
    return diagnostics->error_count > earlier_errors ? NULL : module;
}
