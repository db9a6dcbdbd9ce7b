#include "phase1/compilation.h"

#include <ctype.h>
#include <string.h>

#include "phase1/limits.h"

static const Identifier *intern(Compilation *compilation, const char *spelling, size_t length)
{
    Identifier *identifier = dictionary_get(&compilation->identifiers, spelling, length);
    if (identifier)
        return identifier;

    char *lower = arena_copy(compilation->arena, spelling, length);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)lower[i]);
    identifier = NEW(compilation->arena, Identifier);
    if (memcmp(lower, spelling, length) == 0) {
        identifier->key = identifier->spelling = lower;
    } else {
        identifier->key = intern(compilation, lower, length)->key;
        identifier->spelling = arena_copy(compilation->arena, spelling, length);
    }
    dictionary_put(compilation->arena, &compilation->identifiers, spelling, length, identifier);
    return identifier;
}

Identifier make_identifier(Compilation *compilation, const char *spelling, size_t length,
                           Location location)
{
    Identifier identifier = *intern(compilation, spelling, length);
    identifier.location = location;
    return identifier;
}

Identifier name_identifier(Compilation *compilation, const char *spelling, Location location)
{
    return make_identifier(compilation, spelling, strlen(spelling), location);
}

bool refuse_extension(Compilation *compilation, Location location, const char *feature)
{
    if (!compilation->signs.extension.file)
        compilation->signs.extension = location;
    if (dictionary_get(&compilation->refused, feature, strlen(feature)))
        return false;
    dictionary_put(compilation->arena, &compilation->refused, feature, strlen(feature), feature);
    report_error(compilation->diagnostics, location, "%s is a Turbo or Free Pascal extension, %s",
                 feature, compilation->dialect->refusal);
    if (compilation->dialect->has_extended_syntax && compilation->refused.count == 1)
        report_note(compilation->diagnostics, location,
                    "leave this part of the program to Free Pascal, and build its numerical units "
                    "with --emit=unit");
    return true;
}

bool allow_extension(Compilation *compilation, Location location, const char *feature)
{
    if (!compilation->dialect->has_extended_syntax)
        refuse_extension(compilation, location, feature);
    return compilation->dialect->has_extended_syntax;
}

bool refuse_liberty(Compilation *compilation, Location location, const char *feature)
{
    return !compilation->dialect->takes_liberties &&
           refuse_extension(compilation, location, feature);
}

void note_iso_feature(Compilation *compilation, const char *feature)
{
    if (!compilation->signs.iso_feature)
        compilation->signs.iso_feature = feature;
}

void refuse_nesting(Compilation *compilation, Location location)
{
    report_error(compilation->diagnostics, location,
                 "the program is nested more deeply than the limit of %d levels", MAX_NESTING);
}
