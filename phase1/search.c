#include "phase1/search.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "phase1/export/exports.h"
#include "support/embed.h"

static const char LIBRARY_FOLDER[] = "(library)/";

EMBED_FILE(library_system_pas, "phase1/library/system.pas");
EMBED_FILE(library_strings_inc, "phase1/library/strings.inc");
EMBED_FILE(library_numbers_inc, "phase1/library/numbers.inc");
EMBED_FILE(library_heap_inc, "phase1/library/heap.inc");
EMBED_FILE(library_files_inc, "phase1/library/files.inc");
EMBED_FILE(library_turbo_pas, "phase1/library/turbo.pas");
EMBED_FILE(library_sysutils_pas, "phase1/library/sysutils.pas");
EMBED_FILE(library_formats_inc, "phase1/library/formats.inc");
EMBED_FILE(library_handles_inc, "phase1/library/handles.inc");
EMBED_FILE(library_math_pas, "phase1/library/math.pas");
EMBED_FILE(library_math_headings_inc, "phase1/library/math_headings.inc");
EMBED_FILE(library_math_bodies_inc, "phase1/library/math_bodies.inc");
EMBED_FILE(library_dos_pas, "phase1/library/dos.pas");
EMBED_FILE(library_crt_pas, "phase1/library/crt.pas");
EMBED_FILE(library_unix_pas, "phase1/library/unix.pas");
EMBED_FILE(library_strutils_pas, "phase1/library/strutils.pas");
EMBED_FILE(library_dateutils_pas, "phase1/library/dateutils.pas");
EMBED_FILE(library_pchars_pas, "phase1/library/pchars.pas");
EMBED_FILE(library_types_pas, "phase1/library/types.pas");

static const struct {
    const char *keys, *file, *text;
} LIBRARY[] = {
    {"system", "system.pas", library_system_pas},
    {"(turbo)", "turbo.pas", library_turbo_pas},
    {"sysutils", "sysutils.pas", library_sysutils_pas},
    {"math", "math.pas", library_math_pas},
    {"dos windos", "dos.pas", library_dos_pas},
    {"crt wincrt", "crt.pas", library_crt_pas},
    {"unix baseunix", "unix.pas", library_unix_pas},
    {"strutils", "strutils.pas", library_strutils_pas},
    {"dateutils", "dateutils.pas", library_dateutils_pas},
    {"strings", "pchars.pas", library_pchars_pas},
    {"types classes cthreads cmem", "types.pas", library_types_pas},
    {"strings.inc", "strings.inc", library_strings_inc},
    {"numbers.inc", "numbers.inc", library_numbers_inc},
    {"heap.inc", "heap.inc", library_heap_inc},
    {"files.inc", "files.inc", library_files_inc},
    {"math_headings.inc", "math_headings.inc", library_math_headings_inc},
    {"math_bodies.inc", "math_bodies.inc", library_math_bodies_inc},
    {"handles.inc", "handles.inc", library_handles_inc},
    {"formats.inc", "formats.inc", library_formats_inc},
};

static const char *const INCLUDE_EXTENSIONS[] = {"", ".inc", ".pp", ".pas", NULL};
static const char *const UNIT_EXTENSIONS[] = {".pp", ".pas", ".p", NULL};

/* A folder is empty, for the current one, or ends in a slash. */
static const char *folder_of(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return arena_copy(arena, path, slash ? (size_t)(slash + 1 - path) : 0);
}

/* The folder's entry `name`, or else the first in order of those that differ only in case. */
static const char *match_entry(Arena *arena, const char *folder, const char *name)
{
    struct stat status;
    if (stat(arena_format(arena, "%s%s", folder, name), &status) == 0)
        return name;
    DIR *entries = opendir(*folder ? folder : ".");
    if (!entries)
        return NULL;
    const char *best = NULL;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (strcasecmp(entry->d_name, name) == 0 && (!best || strcmp(entry->d_name, best) < 0))
            best = arena_string(arena, entry->d_name);
    (void)closedir(entries);
    return best;
}

/* The path of the regular file that `name` leads to from `folder`, or NULL. */
static const char *match_path(Arena *arena, const char *folder, const char *name)
{
    const char *path = *name == '/' ? "/" : folder;
    while (*name) {
        name += strspn(name, "/\\");
        size_t length = strcspn(name, "/\\");
        const char *entry = match_entry(arena, path, arena_copy(arena, name, length));
        if (!entry)
            return NULL;
        name += length;
        path = arena_format(arena, "%s%s%s", path, entry, *name ? "/" : "");
    }
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

static const Source *read_once(Compilation *compilation, const char *path, Location wanted_at)
{
    const Source *source = diagnostics_find_source(compilation->diagnostics, path);
    if (!source)
        source = source_read(compilation->arena, path);
    if (!source)
        report_error(compilation->diagnostics, wanted_at, "cannot read '%s': %s", path,
                     strerror(errno));
    return source && diagnostics_admit_source(compilation->diagnostics, source) ? source : NULL;
}

static const Source *search(Compilation *compilation, const char *name, Location wanted_at,
                            NameList search_path, const char *const *extensions)
{
    Arena *arena = compilation->arena;
    NameList folders = {0};
    LIST_PUSH(arena, &folders, folder_of(arena, wanted_at.file));
    for (size_t i = 0; i < search_path.count; i++)
        LIST_PUSH(arena, &folders, arena_format(arena, "%s/", search_path.items[i]));
    LIST_PUSH(arena, &folders, folder_of(arena, compilation->program->name));
    LIST_PUSH(arena, &folders, "");

    for (size_t i = 0; i < folders.count; i++) {
        for (const char *const *extension = extensions; *extension; extension++) {
            const char *path =
                match_path(arena, folders.items[i], arena_format(arena, "%s%s", name, *extension));
            if (path && strcmp(path, wanted_at.file) != 0)
                return read_once(compilation, path, wanted_at);
        }
    }
    return NULL;
}

const Source *find_include(Compilation *compilation, const char *name, Location wanted_at)
{
    /* An executable may have the bare name, so that is tried last. */
    static const char *const IMPLIED[] = {".inc", ".pp", ".pas", "", NULL};
    if (strncmp(wanted_at.file, LIBRARY_FOLDER, strlen(LIBRARY_FOLDER)) == 0)
        return find_library_file(compilation->arena, name);
    bool has_extension = strchr(name + strlen(folder_of(compilation->arena, name)), '.');
    return search(compilation, name, wanted_at, compilation->options->include_path,
                  has_extension ? INCLUDE_EXTENSIONS : IMPLIED);
}

const Source *find_unit(Compilation *compilation, const char *name, Location wanted_at)
{
    if (compilation->exports && name == compilation->exports->unit->name.key)
        return compilation->program;
    return search(compilation, name, wanted_at, compilation->options->unit_path, UNIT_EXTENSIONS);
}

const Source *find_library_file(Arena *arena, const char *key)
{
    for (size_t i = 0; i < COUNT_OF(LIBRARY); i++)
        if (has_word(LIBRARY[i].keys, key))
            return source_create(arena,
                                 arena_format(arena, "%s%s", LIBRARY_FOLDER, LIBRARY[i].file),
                                 LIBRARY[i].text, strlen(LIBRARY[i].text));
    return NULL;
}
