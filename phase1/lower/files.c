/* The lifetime of file variables: each has a handle for as long as it exists, be it a variable of
 * its own or a component of one. */
#include <string.h>

#include "phase1/lower/lowering.h"

/* Components have the room that the widest pointers need, so that every target agrees. */
static void visit_file(Lowering *lowering, Place file, FilesAction action, const char *name)
{
    Builder *builder = &lowering->builder;
    Value *handle = build_field(builder, file.data, FILE_HANDLE);
    if (action == FILES_DESTROY) {
        request_service(lowering, SERVICE_DESTROY_FILE, (Value *[]){build_load(builder, handle)});
        return;
    }
    const Shape *component = file.data->shape->fields[FILE_BUFFER].shape;
    int64_t size = file.type->kind == PASCAL_TEXT ? SIZE_OF_TEXT_COMPONENT
                                                  : (int64_t)component->size[LAYOUT_64_BIT];
    Value *arguments[3];
    arguments[0] = string_reference(lowering, name, strlen(name));
    arguments[1] = constant_integer(lowering->module, TYPE_I64, size);
    arguments[2] = int32_constant(lowering, action == FILES_CREATE_LOCAL);
    build_store(builder, handle, request_service(lowering, SERVICE_CREATE_FILE, arguments));
    build_clear(builder, build_field(builder, file.data, FILE_BUFFER));
}

static void visit_fields(Lowering *lowering, Place place, const Fields *fields, FilesAction action)
{
    for (size_t i = 0; i < fields->fixed.count; i++) {
        const Symbol *field = fields->fixed.items[i];
        if (field->type->contains_file)
            visit_files(lowering,
                        part_place(lowering, place, shape_position(lowering, field), field->type),
                        action, field->name.spelling);
    }
    const VariantPart *part = fields->variant_part;
    for (size_t i = 0; part && i < part->variants.count; i++) {
        const Variant *variant = part->variants.items[i];
        visit_fields(lowering, variant_place(lowering, place, variant), &variant->fields, action);
    }
}

/* One routine serves all records of a type; in line, records of records could multiply the code. */
static Routine *record_visitor(Lowering *lowering, Place record, FilesAction action)
{
    Routine *routine = map_get(&lowering->file_routines[action], record.type);
    if (routine)
        return routine;

    Builder outer = lowering->builder;
    const char *name = action == FILES_DESTROY ? "destroy_files" : "create_files";
    routine = routine_create(lowering->module, NULL, name, outer.location);
    map_put(lowering->scratch, &lowering->file_routines[action], record.type, routine);
    record.data = routine_add_parameter(routine, "record", TYPE_REFERENCE, record.data->shape);
    lowering->builder = builder_at_end(routine->body, outer.location);
    visit_fields(lowering, record, &record.type->fields, action);
    seal_region(lowering);
    lowering->builder = outer;
    return routine;
}

/* Acts on every file in a variable. `name` is what messages will call a file that is no field. */
void visit_files(Lowering *lowering, Place place, FilesAction action, const char *name)
{
    if (!place.type->contains_file)
        return;
    place.state = NULL;
    if (is_file(place.type)) {
        visit_file(lowering, place, action, name);
    } else if (is_array(place.type)) {
        Value *bounds[2];
        lower_bounds(lowering, place.type, bounds);
        Value *index = open_for(lowering, bounds[0], bounds[1]);
        visit_files(lowering, element_place(lowering, place, index), action, name);
        close_region(lowering);
    } else {
        build_call(&lowering->builder, record_visitor(lowering, place, action)->value, &place.data,
                   1);
    }
}

static Value *handle_field(Lowering *lowering, const Symbol *file)
{
    return build_field(&lowering->builder, variable_place(lowering, file).data, FILE_HANDLE);
}

static void bind_standard_file(Lowering *lowering, const Symbol *file, int32_t handle)
{
    if (!file)
        return;
    Value *field = handle_field(lowering, file);
    build_store(&lowering->builder, field, int32_constant(lowering, handle));
}

void bind_program_files(Lowering *lowering)
{
    const PascalProgram *program = lowering->program;
    bind_standard_file(lowering, program->input, HANDLE_OF_INPUT);
    bind_standard_file(lowering, program->output, HANDLE_OF_OUTPUT);
    for (size_t i = 0; i < program->files.count; i++) {
        Value *handle =
            build_load(&lowering->builder, handle_field(lowering, program->files.items[i]));
        request_service(lowering, SERVICE_BIND_FILE,
                        (Value *[]){handle, int32_constant(lowering, (int64_t)i + 1)});
    }
}

Value *count_local_files(Lowering *lowering)
{
    return request_service(lowering, SERVICE_TRIM_LOCAL_FILES,
                           (Value *[]){int32_constant(lowering, INT32_MAX)});
}

/* Destroys the local files that have been created since `count` was taken. */
void trim_local_files(Lowering *lowering, Value *count)
{
    request_service(lowering, SERVICE_TRIM_LOCAL_FILES, &count);
}
