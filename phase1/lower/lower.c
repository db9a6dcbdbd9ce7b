/* Lowers the program block by block: first all declarations, so that any routine can call any
 * other, then the bodies. */
#include "phase1/lower/lower.h"

#include <string.h>

#include "phase1/lower/lowering.h"

/* Narrow storage pays in arrays and records. A lone variable is kept as it is computed, so that
 * counting with a subrange is plain arithmetic, unless a var parameter must be able to name it. */
static const Shape *variable_shape(Lowering *lowering, const Symbol *symbol)
{
    if (is_ordinal(symbol->type) && !map_get(&lowering->survey.var_arguments, symbol))
        return shape_scalar(&lowering->module->shapes, value_type(symbol->type));
    return lower_shape(lowering, symbol->type, LAYER_DATA);
}

Place declare_variable(Lowering *lowering, const Symbol *symbol, Routine *owner)
{
    const char *name = symbol->name.spelling;
    Place place = {.type = symbol->type};
    place.data =
        variable_create(lowering->module, owner, name, variable_shape(lowering, symbol))->reference;
    if (lowering->tracks)
        place.state = variable_create(lowering->module, owner,
                                      arena_format(lowering->arena, "%s_state", name),
                                      lower_shape(lowering, symbol->type, LAYER_STATE))
                          ->reference;
    binding_of(lowering, symbol)->place = place;
    return place;
}

static void enter_routine(Lowering *lowering, const PascalRoutine *source)
{
    lowering->source = source;
    lowering->routine = map_get(&lowering->routines, source);
    lowering->builder = builder_at_end(lowering->routine->body, source->location);
}

/* The program's variables are globals, so its routines are nested in it only to jump to it. */
static void declare_routine(Lowering *lowering, const PascalRoutine *source, Routine *parent)
{
    Routine *routine =
        routine_create(lowering->module, parent, source->name.spelling, source->location);
    map_put(lowering->scratch, &lowering->routines, source, routine);
    enter_routine(lowering, source);
    lower_parameters(lowering);
    if (source->result) {
        routine_add_result(routine, value_type(source->result->type));
        declare_variable(lowering, source->result, routine);
    }

    Routine *owner = source->parent ? routine : NULL;
    for (size_t i = 0; i < source->variables.count; i++)
        declare_variable(lowering, source->variables.items[i], owner);
    Routine *scope = has_nonlocal_target(source) ? routine : owner;
    for (size_t i = 0; i < source->routines.count; i++)
        declare_routine(lowering, source->routines.items[i], scope);
}

/* The routine's name, with a number if an earlier routine has the same. */
static const char *unique_name(Lowering *lowering, const char *name)
{
    size_t *count = dictionary_get(&lowering->routine_names, name, strlen(name));
    if (count)
        return arena_format(lowering->arena, "%s.%zu", name, ++*count);
    count = NEW(lowering->scratch, size_t);
    *count = 1;
    dictionary_put(lowering->scratch, &lowering->routine_names, name, strlen(name), count);
    return name;
}

static void register_recursion(Lowering *lowering, const PascalRoutine *source, const char *prefix)
{
    Routine *routine = map_get(&lowering->routines, source);
    SourceLoop recursion = {.id = arena_format(lowering->arena, "%s/0", prefix),
                            .routine = source->name.spelling,
                            .kind = SOURCE_RECURSION,
                            .location = source->location,
                            .end_line = source->end.line};
    routine->recursion = register_source_loop(lowering, recursion);
}

/* Returns how many local files there were before, or NULL if the routine adds none. */
static Value *begin_variables(Lowering *lowering)
{
    bool is_local = lowering->source->parent != NULL;
    const SymbolList *variables = &lowering->source->variables;
    Value *outer_files = NULL;
    for (size_t i = 0; i < variables->count; i++) {
        const Symbol *variable = variables->items[i];
        Place place = binding_of(lowering, variable)->place;
        if (is_local)
            track_undefined(lowering, place);
        if (is_local && variable->type->contains_file && !outer_files)
            outer_files = count_local_files(lowering);
        if (variable != lowering->program->input && variable != lowering->program->output)
            visit_files(lowering, place, is_local ? FILES_CREATE_LOCAL : FILES_CREATE,
                        variable->name.spelling);
    }
    return outer_files;
}

static void return_result(Lowering *lowering, const PascalRoutine *function)
{
    Place place = binding_of(lowering, function->result)->place;
    track_use(lowering, place, "the result of function ", function->name.spelling);
    Value *result = load_scalar(lowering, place);
    build_yield(&lowering->builder, &result, 1);
}

static void lower_block(Lowering *lowering, const PascalRoutine *source)
{
    const char *prefix = unique_name(lowering, source->name.spelling);
    if (survey_is_recursive(&lowering->survey, source))
        register_recursion(lowering, source, prefix);
    for (size_t i = 0; i < source->routines.count; i++)
        lower_block(lowering, source->routines.items[i]);

    enter_routine(lowering, source);
    lowering->loop_prefix = prefix;
    lowering->loop_count = 0;
    Value *outer_files = begin_variables(lowering);
    if (!source->parent)
        bind_program_files(lowering);
    lower_body(lowering);

    lowering->builder.location = source->end;
    if (outer_files)
        trim_local_files(lowering, outer_files);
    if (source->result)
        return_result(lowering, source);
    seal_region(lowering);
}

Module *lower_program(Compilation *compilation, const PascalProgram *program,
                      const Phase1Options *options)
{
    Arena *arena = compilation->arena, *scratch = arena_create();
    Lowering lowering = {.arena = arena,
                         .scratch = scratch,
                         .module = module_create(arena),
                         .compilation = compilation,
                         .program = program,
                         .checks = options->check_level != CHECK_LEVEL_NONE,
                         .tracks = options->check_level == CHECK_LEVEL_ALL,
                         .survey = {.arena = scratch}};
    survey_program(&lowering.survey, program);
    declare_routine(&lowering, program->block, NULL);
    lowering.module->main = map_get(&lowering.routines, program->block);
    lower_block(&lowering, program->block);
    refuse_stray_annotations(&lowering);
    arena_destroy(scratch);
    return lowering.module;
}
