#include "driver/measure/programs.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/output.h"

static const char *const SUFFIXES[] = {".pas", ".pp", ".p", ".dpr", ".lpr", ".vir"};
static const char NO_INPUT[] = "/dev/null";

/* The empty string at its end if it has none. */
static const char *suffix_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    bool is_suffix = dot && dot > path && dot[-1] != '/' && dot[1] && !strchr(dot, '/');
    return is_suffix ? dot : path + strlen(path);
}

bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *name = basename(arena_string(arena, path));
    return arena_copy(arena, name, (size_t)(suffix_of(name) - name));
}

static const char *input_for(Arena *arena, const char *path, const char *pattern)
{
    const char *mark = strchr(pattern, '%');
    if (!mark || access(pattern, F_OK) == 0)
        return pattern;
    return arena_format(arena, "%.*s%.*s%s", (int)(mark - pattern), pattern,
                        (int)(suffix_of(path) - path), path, mark + 1);
}

static Status add_program(Arena *arena, const char *path, const char *pattern, Programs *programs)
{
    const char *input = input_for(arena, path, pattern ? pattern : "%.in");
    bool is_optional = !pattern || (programs->is_folder && input != pattern);
    if (is_optional && access(input, F_OK) != 0)
        input = NO_INPUT;
    struct stat file;
    if (stat(input, &file) != 0 || access(input, R_OK) != 0)
        return complain(STATUS_USAGE, "cannot read the input '%s': %s", input, strerror(errno));
    if (!S_ISREG(file.st_mode) && strcmp(input, NO_INPUT) != 0)
        return complain(STATUS_USAGE, "the input '%s' must be a file, since every run reads it",
                        input);
    Program *program = NEW(arena, Program);
    *program = (Program){path, path_stem(arena, path), .input = input};
    LIST_PUSH(arena, &programs->list, program);
    return STATUS_SUCCESS;
}

static int is_source(const struct dirent *entry)
{
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (strcasecmp(suffix_of(entry->d_name), SUFFIXES[i]) == 0)
            return entry->d_name[0] != '.' && entry->d_type != DT_DIR;
    return false;
}

static Status add_folder(Arena *arena, const char *folder, const char *pattern, Programs *programs)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_source, alphasort);
    if (count < 0)
        return complain(STATUS_USAGE, "cannot read '%s': %s", folder, strerror(errno));
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    Status status = STATUS_SUCCESS;
    for (int i = 0; i < count; i++) {
        const char *path = arena_format(arena, "%s%s%s", folder, separator, entries[i]->d_name);
        if (status == STATUS_SUCCESS)
            status = add_program(arena, path, pattern, programs);
        free(entries[i]);
    }
    free(entries);
    return count ? status : complain(STATUS_USAGE, "the folder '%s' holds no program", folder);
}

Status find_programs(Arena *arena, const char *path, const char *input, Programs *programs)
{
    struct stat file;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0)
        return complain(STATUS_USAGE, "cannot read '%s': %s", path, strerror(errno));
    *programs = (Programs){.is_folder = S_ISDIR(file.st_mode)};
    if (!programs->is_folder && !S_ISREG(file.st_mode))
        return complain(STATUS_USAGE, "'%s' must be a file, since it is read many times", path);
    Status status = (programs->is_folder ? add_folder : add_program)(arena, path, input, programs);
    bool has_input = !input || strcmp(input, NO_INPUT) == 0;
    for (size_t i = 0; i < programs->list.count; i++)
        has_input |= programs->list.items[i]->input != NO_INPUT;
    if (status == STATUS_SUCCESS && !has_input)
        return complain(STATUS_USAGE, "no program in '%s' has an input like '%s'", path, input);
    return status;
}
