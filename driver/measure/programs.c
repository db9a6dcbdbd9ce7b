#include "driver/measure/programs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/output.h"
#include "driver/paths.h"

static const char *const SUFFIXES[] = {".pas", ".pp", ".p", ".dpr", ".lpr", ".vir"};
static const char NO_INPUT[] = "/dev/null";

static const char *input_for(Arena *arena, const char *path, const char *pattern)
{
    const char *mark = strchr(pattern, '%');
    if (!mark || access(pattern, F_OK) == 0)
        return pattern;
    return arena_format(arena, "%.*s%.*s%s", (int)(mark - pattern), pattern,
                        (int)(path_suffix(path) - path), path, mark + 1);
}

static const char *usual_input(Arena *arena, const char *path, const ProgramSearch *search)
{
    const char *small = input_for(arena, path, "%.small.in");
    return search->prefers_small_inputs && access(small, F_OK) == 0
               ? small
               : input_for(arena, path, "%.in");
}

static Status add_program(Arena *arena, const char *path, const char *name,
                          const ProgramSearch *search, Programs *programs)
{
    const char *pattern = search->input;
    const char *input =
        pattern ? input_for(arena, path, pattern) : usual_input(arena, path, search);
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
    *program = (Program){path, search->descends ? name : path_stem(arena, path), .input = input};
    LIST_PUSH(arena, &programs->list, program);
    return STATUS_SUCCESS;
}

static bool is_source(const struct dirent *entry)
{
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (strcasecmp(path_suffix(entry->d_name), SUFFIXES[i]) == 0)
            return entry->d_type != DT_DIR;
    return false;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* A link is not followed, since it may lead in a circle. */
static bool is_inner_folder(const char *path)
{
    struct stat file;
    return lstat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

/* `prefix` leads from the outer folder to this one. */
static Status add_folder(Arena *arena, const char *folder, const char *prefix,
                         const ProgramSearch *search, Programs *programs)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return complain(STATUS_USAGE, "cannot read '%s': %s", folder, strerror(errno));
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    Status status = STATUS_SUCCESS;
    for (int i = 0; i < count && status == STATUS_SUCCESS; i++) {
        const char *path = arena_format(arena, "%s%s%s", folder, separator, entries[i]->d_name);
        const char *name = arena_format(arena, "%s%s", prefix, entries[i]->d_name);
        if (search->descends && is_inner_folder(path))
            status = add_folder(arena, path, arena_format(arena, "%s/", name), search, programs);
        else if (is_source(entries[i]))
            status = add_program(arena, path, name, search, programs);
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return status;
}

Status find_programs(Arena *arena, const char *path, const ProgramSearch *search,
                     Programs *programs)
{
    struct stat file;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0)
        return complain(STATUS_USAGE, "cannot read '%s': %s", path, strerror(errno));
    *programs = (Programs){.is_folder = S_ISDIR(file.st_mode)};
    if (!programs->is_folder && !S_ISREG(file.st_mode))
        return complain(STATUS_USAGE, "'%s' must be a file, since it is read many times", path);
    Status status = programs->is_folder
                        ? add_folder(arena, path, "", search, programs)
                        : add_program(arena, path, path_name(arena, path), search, programs);
    if (status == STATUS_SUCCESS && programs->list.count == 0)
        return complain(STATUS_USAGE, "the folder '%s' holds no program", path);
    const char *input = search->input;
    bool has_input = !input || strcmp(input, NO_INPUT) == 0;
    for (size_t i = 0; i < programs->list.count; i++)
        has_input |= programs->list.items[i]->input != NO_INPUT;
    if (status == STATUS_SUCCESS && !has_input)
        return complain(STATUS_USAGE, "no program in '%s' has an input like '%s'", path, input);
    return status;
}
