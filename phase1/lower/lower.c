/* Lowers the program block by block: first all declarations, so that any routine can call any
 * other, then the bodies. */
#include "phase1/lower/lower.h"

#include <string.h>

#include "phase1/export/entries.h"
#include "phase1/lower/lowering.h"

static void enter_routine(Lowering *lowering, const PascalRoutine *source, Routine *routine)
{
    lowering->source = source;
    lowering->routine = routine;
    lowering->builder = builder_at_end(routine->body, routine->location);
    choose_checks(lowering, source->body->span.switches);
}

Routine *create_routine_for(Lowering *lowering, const PascalRoutine *source, Routine *parent,
                            Location location)
{
    const char *name = is_operator_name(source->name) ? "operator" : source->name.spelling;
    Routine *routine = routine_create(lowering->module, parent, name, location);
    if (source->result && !is_given_in_memory(source->result->type))
        routine_add_result(routine, value_type(lowering, source->result->type));
    return routine;
}

static void declare_contents(Lowering *lowering, const PascalRoutine *source, Routine *routine)
{
    enter_routine(lowering, source, routine);
    if (source->result && is_given_in_memory(source->result->type))
        routine_add_parameter(routine, "result", TYPE_REFERENCE,
                              lower_shape(lowering, source->result->type, LAYER_DATA));
    lower_parameters(lowering);
    if (source->result)
        declare_variable(lowering, source->result, routine);
    for (size_t i = 0; i < source->variables.count; i++)
        declare_variable(lowering, source->variables.items[i], source->parent ? routine : NULL);
    annotate_variables(lowering, &source->variables);
}

/* The program's variables are globals, so its routines are nested in it only to jump to it. */
static void declare_routine(Lowering *lowering, const PascalRoutine *source, Routine *parent)
{
    Routine *routine = create_routine_for(lowering, source, parent, source->location);
    map_put(lowering->scratch, &lowering->routines, source, routine);
    declare_contents(lowering, source, routine);
    Routine *scope = has_nonlocal_target(source) || source->parent ? routine : NULL;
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

/* The System unit declares files that most programs never name. */
static bool is_wanted(const Lowering *lowering, const Symbol *variable)
{
    return variable->used || lowering->source->parent ||
           !lowering->source->dialect->has_system_unit;
}

/* Returns how many local files there were before, or NULL if the routine adds none. */
static Value *begin_variables(Lowering *lowering)
{
    bool is_local = lowering->source->parent != NULL;
    const SymbolList *variables = &lowering->source->variables;
    Value *outer_files = NULL;
    for (size_t i = 0; i < variables->count; i++) {
        const Symbol *variable = variables->items[i];
        if (!lowering->tracks && !(variable->type->contains_file && is_wanted(lowering, variable)))
            continue;
        Place place = variable_place(lowering, variable);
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

/* A scalar is returned; a structure moves to the caller's temporary, with its references. */
static Value *give_result(Lowering *lowering, const PascalRoutine *function)
{
    Place place = variable_place(lowering, function->result);
    track_use(lowering, place, "the result of function ", function->name.spelling);
    if (!is_given_in_memory(place.type))
        return load_scalar(lowering, place);
    move_counted(lowering, (Place){place.type, .data = region_argument(lowering->routine->body, 0)},
                 place);
    if (place.type->is_counted)
        clear_counted(lowering, place);
    return NULL;
}

static void lower_code(Lowering *lowering, const PascalRoutine *source)
{
    Value *outer_files = begin_variables(lowering);
    if (!source->parent)
        bind_program_files(lowering);
    lowering->exit_target = source->has_exit ? open_block(lowering) : NULL;
    lower_body(lowering);
    if (source->has_exit)
        close_region(lowering);

    lowering->builder.location = lowering->site.file ? lowering->site : source->end;
    if (!source->parent && lowering->compilation->exports)
        lower_entries(lowering);
    else if (!source->parent && source->dialect->has_system_unit)
        call_system_unit(lowering, "Finish", NULL);
    if (outer_files)
        trim_local_files(lowering, outer_files);
    Value *result = source->result ? give_result(lowering, source) : NULL;
    bracket_locals(lowering);
    if (result)
        build_yield(&lowering->builder, &result, 1);
    seal_region(lowering);
}

static void lower_block(Lowering *lowering, const PascalRoutine *source)
{
    Routine *routine = map_get(&lowering->routines, source);
    const char *prefix = unique_name(lowering, routine->value->name);
    if (survey_is_recursive(&lowering->survey, source))
        register_recursion(lowering, source, prefix);
    for (size_t i = 0; i < source->routines.count; i++)
        lower_block(lowering, source->routines.items[i]);

    enter_routine(lowering, source, routine);
    lowering->loop_prefix = prefix;
    lowering->loop_count = 0;
    lower_code(lowering, source);
}

/* Lowering one may call for more. */
static void lower_library(Lowering *lowering)
{
    for (size_t i = 0; i < lowering->unfinished.count; i++) {
        Instance instance = lowering->unfinished.items[i];
        lowering->site = instance.routine->location;
        declare_contents(lowering, instance.source, instance.routine);
        lower_code(lowering, instance.source);
        FOR_EACH_NESTED_OP(op, instance.routine->body)
            op->location = lowering->site;
    }
    enter_routine(lowering, lowering->program->block, lowering->module->main);
    lowering->builder.next = lowering->routine->body->first;
    start_raw_heap(lowering);
    remove_unused_variables(lowering->module);
}

Module *lower_program(Compilation *compilation, const PascalProgram *program)
{
    Arena *arena = compilation->arena, *scratch = arena_create();
    const Dialect *dialect = program->block->dialect;
    Lowering lowering = {.arena = arena,
                         .scratch = scratch,
                         .module = module_create(arena),
                         .compilation = compilation,
                         .program = program,
                         .layout = compilation->options->layout,
                         .tracks = compilation->options->check_level == CHECK_LEVEL_ALL &&
                                   !dialect->has_raw_memory,
                         .survey = {.arena = scratch}};
    lowering.module->computes_in_64_bits = dialect->computes_in_64_bits;
    survey_program(&lowering.survey, compilation, program);
    declare_routine(&lowering, program->block, NULL);
    lowering.module->main = map_get(&lowering.routines, program->block);
    if (compilation->exports)
        share_variables(&lowering);
    lower_block(&lowering, program->block);
    if (dialect->has_system_unit)
        lower_library(&lowering);
    unshare_before_loops(&lowering);
    if (compilation->exports)
        finish_exports(&lowering);
    refuse_stray_annotations(&lowering);
    arena_destroy(scratch);
    return lowering.module;
}
