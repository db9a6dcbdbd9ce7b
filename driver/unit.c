#include "driver/unit.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

#include "driver/fingerprint.h"
#include "driver/targets.h"

static const char DEFAULT_FOLDER[] = "vpc-units";
static const char SIGNATURE[] = "{ Written by vpc --emit=unit.";

bool takes_unit(const Options *options)
{
    return options->command == COMMAND_REPORT || options->emit == EMIT_UNIT ||
           options->emit == EMIT_IR || options->print_analysis;
}

const char *unit_symbol(const Job *job)
{
    const char *text = arena_format(job->arena, "%s%s", job->wrapper.head, job->wrapper.tail);
    return arena_format(job->arena, "vpc_%s_%s", job->wrapper.name,
                        fingerprint(job->arena, text, strlen(text)));
}

static Product wrapper_text(const Job *job, const char *object)
{
    const char *text =
        arena_format(job->arena,
                     "%s Edit the unit's own source, not this file. }\n%s\n"
                     "{$L %s}\n{$linklib m}\n{$linklib c}\n\n"
                     "const vpc_symbol = '%s';\n%s",
                     SIGNATURE, job->wrapper.head, object, unit_symbol(job), job->wrapper.tail);
    return (Product){text, strlen(text), false};
}

/* The wrapper has the name of the source, so a slip in -o could cost the user that file. */
static bool is_users_file(Arena *arena, const char *path)
{
    const Source *old = source_read(arena, path);
    return old && strncmp(old->text, SIGNATURE, strlen(SIGNATURE)) != 0;
}

/* The object is not NAME.o, which Free Pascal makes of the wrapper. */
static Status write_unit(const Job *job, const char *folder, const char *wrapper, Product object)
{
    if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return complain(STATUS_USAGE, "cannot make the folder '%s': %s", folder, strerror(errno));
    const char *name = arena_format(job->arena, "%s.vpc.o", job->wrapper.name);
    Status status =
        write_product(job->arena, arena_format(job->arena, "%s/%s", folder, name), object);
    return status == STATUS_SUCCESS ? write_product(job->arena, wrapper, wrapper_text(job, name))
                                    : status;
}

Status build_unit(Job *job)
{
    const Options *options = &job->options;
    const char *folder = options->output ? options->output : DEFAULT_FOLDER;
    if (is_standard_output(folder))
        return complain(STATUS_USAGE, "'--emit=unit' writes two files; name their folder with -o");
    if (options->profile)
        return complain(STATUS_USAGE, "'--profile' does not apply to '--emit=unit'");
    const char *wrapper = arena_format(job->arena, "%s/%s", folder,
                                       basename(arena_string(job->arena, options->source)));
    if (is_users_file(job->arena, wrapper))
        return complain(STATUS_USAGE,
                        "the wrapper would replace '%s', which vpc did not write; name another "
                        "folder with -o",
                        wrapper);

    Status status = job_compile(job);
    if (status != STATUS_SUCCESS)
        return status;
    if (!job->wrapper.name)
        return complain(STATUS_USAGE, "'%s' is no unit; leave out --emit=unit", options->source);
    Product object;
    status = job->target->build(job, EMIT_UNIT, &object);
    return status == STATUS_SUCCESS ? write_unit(job, folder, wrapper, object) : status;
}
