#include "driver/unit.h"

#include <string.h>

#include "driver/fingerprint.h"
#include "driver/paths.h"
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

static Status write_wrapper(const Job *job, const char *path, const char *object)
{
    Text text = {.arena = job->arena};
    text_format(&text,
                "%s Edit the unit's own source, not this file. }\n%s\n"
                "{$L %s}\n{$linklib m}\n{$linklib c}\n\n"
                "const vpc_symbol = '%s';\n%s",
                SIGNATURE, job->wrapper.head, object, unit_symbol(job), job->wrapper.tail);
    return write_text(path, &text);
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
    const char *name = arena_format(job->arena, "%s.vpc.o", job->wrapper.name);
    Status status = make_folder(folder);
    if (status == STATUS_SUCCESS)
        status = write_product(job->arena, arena_format(job->arena, "%s/%s", folder, name), object);
    return status == STATUS_SUCCESS ? write_wrapper(job, wrapper, name) : status;
}

Status build_unit(Job *job)
{
    const Options *options = &job->options;
    const char *folder = options->output ? options->output : DEFAULT_FOLDER;
    if (is_standard_output(folder))
        return complain(STATUS_USAGE, "'--emit=unit' writes two files; name their folder with -o");
    if (options->profile)
        return complain(STATUS_USAGE, "'--profile' does not apply to '--emit=unit'");
    const char *wrapper =
        arena_format(job->arena, "%s/%s", folder, path_name(job->arena, options->source));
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
