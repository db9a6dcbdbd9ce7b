#include "driver/paths.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

const char *path_name(Arena *arena, const char *path)
{
    return basename(arena_string(arena, path));
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_name(arena, path);
    return arena_copy(arena, name, (size_t)(path_suffix(name) - name));
}

const char *path_suffix(const char *path)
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

bool is_same_inode(const struct stat *file, const struct stat *other)
{
    return file->st_dev == other->st_dev && file->st_ino == other->st_ino;
}

bool is_same_file(const char *path, const char *other_path)
{
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && S_ISREG(file.st_mode) &&
           is_same_inode(&file, &other);
}

char *path_resolved(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    char *copy = arena_string(arena, resolved ? resolved : path);
    free(resolved);
    return copy;
}
