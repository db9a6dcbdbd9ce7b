/* Opens the plug-ins, and takes their definitions. */
#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "phase2/pipeline.h"
#include "phase2/plugin/internal.h"
#include "support/embed.h"

EMBED_FILE(header_text, "phase2/plugin/vpc_meta.h");

static const char NAME_CHARACTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789-_";

typedef LIST(const Pass *) PassList;

struct MetaRegistry {
    Arena *arena;
    PassList passes, directives;
    AnnotationInfoList syntax;

    /* Of the plug-in that is being loaded. */
    const char *path;
    Definition *latest;
    const char *problem;
};

const char *plugin_header(void)
{
    return header_text;
}

/* Keeps the first problem. */
PRINTF_LIKE(2, 3) static void complain(MetaRegistry *registry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!registry->problem)
        registry->problem = arena_vformat(registry->arena, format, arguments);
    va_end(arguments);
}

static const char *take_name(MetaRegistry *registry, const char *name)
{
    name = arena_string(registry->arena, name ? name : "");
    if (!*name || name[strspn(name, NAME_CHARACTERS)])
        complain(registry, "the name '%s' is not made of small letters, digits, '-' and '_'", name);
    return name;
}

static bool holds_name(const PassList *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i]->name, name) == 0)
            return true;
    return false;
}

static Definition *define(MetaRegistry *registry, PassList *list, Definition draft)
{
    Arena *arena = registry->arena;
    Definition *definition = registry->latest = NEW(arena, Definition);
    const char *name = take_name(registry, draft.pass.name);
    Opcode opcode;
    if (holds_name(list, name))
        complain(registry, "the name '%s' is taken", name);
    if (!draft.on_op && !draft.on_variable)
        complain(registry, "'%s' has no function", name);
    if (draft.op_name && !opcode_named(draft.op_name, &opcode))
        complain(registry, "'%s' asks for '%s', which is no op", name, draft.op_name);

    *definition = draft;
    definition->op_name = draft.op_name ? arena_string(arena, draft.op_name) : NULL;
    const char *summary = arena_string(arena, draft.pass.summary ? draft.pass.summary : "");
    definition->pass = (Pass){name, summary, run_plugin_pass, .plugin = registry->path};
    LIST_PUSH(arena, list, &definition->pass);
    return definition;
}

static void define_directive(MetaRegistry *registry, Definition draft)
{
    Definition *definition = define(registry, &registry->directives, draft);
    const char *name = definition->pass.name;
    for (AnnotationKind kind = 0; kind < ANNOTATION_COUNT; kind++)
        if (strcmp(annotation_table[kind].name, name) == 0)
            complain(registry, "the name '%s' is taken", name);
    definition->pass.is_directive = true;
    definition->syntax =
        (AnnotationInfo){name, .on_variable = draft.on_variable != NULL, .definition = definition};
    LIST_PUSH(registry->arena, &registry->syntax, &definition->syntax);
}

void meta_define_pass(MetaRegistry *registry, const char *name, const char *summary,
                      const char *op_name, MetaOpFunction *function)
{
    define(registry, &registry->passes,
           (Definition){.pass = {name, summary}, .op_name = op_name, .on_op = function});
}

void meta_define_variable_pass(MetaRegistry *registry, const char *name, const char *summary,
                               MetaVariableFunction *function)
{
    define(registry, &registry->passes,
           (Definition){.pass = {name, summary}, .on_variable = function});
}

void meta_define_directive(MetaRegistry *registry, const char *name, const char *summary,
                           const char *op_name, MetaOpFunction *function)
{
    define_directive(registry,
                     (Definition){.pass = {name, summary}, .op_name = op_name, .on_op = function});
}

void meta_define_variable_directive(MetaRegistry *registry, const char *name, const char *summary,
                                    MetaVariableFunction *function)
{
    define_directive(registry, (Definition){.pass = {name, summary}, .on_variable = function});
}

void meta_define_parameter(MetaRegistry *registry, const char *name, const char *summary,
                           int64_t standard, int64_t least, int64_t greatest)
{
    name = take_name(registry, name);
    size_t count = registry->latest ? pass_parameter_count(&registry->latest->pass) : 0;
    if (!registry->latest)
        complain(registry, "the parameter '%s' comes before any pass or directive", name);
    else if (count == PASS_PARAMETER_LIMIT)
        complain(registry, "'%s' has more than %d parameters", registry->latest->pass.name,
                 PASS_PARAMETER_LIMIT);
    else if (standard < least || standard > greatest)
        complain(registry, "the standard value of '%s' is not within its range", name);
    else
        registry->latest->pass.parameters[count] = (PassParameter){
            name, arena_string(registry->arena, summary ? summary : ""), standard, least, greatest};
}

/* Every function is looked up now, so that none can be found missing halfway through a pass. */
static void *open_object(MetaRegistry *registry)
{
    const char *path = registry->path;
    if (access(path, R_OK) != 0) {
        complain(registry, "%s", strerror(errno));
        return NULL;
    }
    void *handle =
        dlopen(strchr(path, '/') ? path : arena_format(registry->arena, "./%s", path), RTLD_NOW);
    const char *error = handle ? NULL : dlerror();
    const char *unknown = error ? strstr(error, "undefined symbol: meta_") : NULL;
    if (unknown)
        complain(registry, "it calls '%s', which is not in this vpc's version %d of vpc_meta.h",
                 strstr(unknown, "meta_"), META_VERSION);
    else if (error)
        complain(registry, "%s; a plug-in is built with 'cc -shared -fPIC'", error);
    return handle;
}

static void load(MetaRegistry *registry, const char *path)
{
    registry->path = path;
    registry->latest = NULL;
    void *handle = open_object(registry);
    if (!handle)
        return;
    const int *version = dlsym(handle, "meta_plugin_version");
    union {
        void *address;
        void (*call)(MetaRegistry *);
    } start = {dlsym(handle, "meta_plugin_start")};
    if (!version || !start.address)
        complain(registry, "it has no META_PLUGIN, so it is no plug-in of vpc");
    else if (*version < 1 || *version > META_VERSION)
        complain(registry,
                 "it was built for version %d of vpc_meta.h, and this vpc has version %d; "
                 "build it again with the header from 'vpc --plugin-header'",
                 *version, META_VERSION);
    else
        start.call(registry);
}

const char *plugins_load(Arena *arena, const char *const *paths, size_t count, Plugins *plugins)
{
    MetaRegistry registry = {.arena = arena};
    for (const Pass *const *pass = pass_table; *pass; pass++)
        LIST_PUSH(arena, &registry.passes, *pass);
    for (size_t i = 0; i < count; i++) {
        int diverted = divert_output();
        load(&registry, paths[i]);
        restore_output(diverted);
        if (registry.problem)
            return arena_format(arena, "cannot load the plug-in '%s': %s", paths[i],
                                registry.problem);
    }
    LIST_PUSH(arena, &registry.passes, NULL);
    LIST_PUSH(arena, &registry.directives, NULL);
    *plugins = (Plugins){registry.passes.items, registry.directives.items, registry.syntax};
    return NULL;
}
