/* Buffer variables, and the required routines that work on a file. */
#include "phase1/lower/lowering.h"

enum { INTEGER_WIDTH = 11, BOOLEAN_WIDTH = 5, REAL_WIDTH = 24, NO_CHARACTER = -1 };

/* A file variable, accessed once for a whole call. */
typedef struct {
    const Expression *access;
    Place place;
    Value *handle;
} OpenFile;

/* A unit loads the handle of `input`, so that its uses show (export/limits.c). */
static OpenFile lower_file(Lowering *lowering, const Expression *access)
{
    OpenFile file = {.access = access, .place = lower_place(lowering, access, ACCESS_WRITE)};
    const Symbol *variable = access->kind == EXPRESSION_VARIABLE ? access->symbol : NULL;
    if (variable && variable == lowering->program->input && !lowering->compilation->exports)
        file.handle = int32_constant(lowering, HANDLE_OF_INPUT);
    else if (variable && variable == lowering->program->output)
        file.handle = int32_constant(lowering, HANDLE_OF_OUTPUT);
    else
        file.handle = build_load(&lowering->builder,
                                 build_field(&lowering->builder, file.place.data, FILE_HANDLE));
    return file;
}

Value *lower_file_handle(Lowering *lowering, const Expression *file)
{
    return lower_file(lowering, file).handle;
}

static bool is_text(OpenFile file)
{
    return file.place.type->kind == PASCAL_TEXT;
}

static Place buffer_of(Lowering *lowering, OpenFile file)
{
    return part_place(lowering, file.place, FILE_BUFFER, file.place.type->element);
}

static const char *buffer_name(Lowering *lowering, OpenFile file)
{
    return arena_format(lowering->scratch, "%s^", quoted_source(lowering, file.access));
}

/* ---- Buffer variables ---- */

/* An undefined buffer goes in as no character at all, and stays undefined if that comes back. */
static void fill_text_buffer(Lowering *lowering, OpenFile file, Place buffer)
{
    Builder *builder = &lowering->builder;
    Value *old = load_scalar(lowering, buffer);
    if (buffer.state) {
        Value *is_defined = build_load(builder, buffer.state);
        old = build_select(builder, is_defined, old, int32_constant(lowering, NO_CHARACTER));
    }
    Value *current = request_service(lowering, SERVICE_PEEK_CHAR, (Value *[]){file.handle, old});
    build_store(builder, buffer.data, build_resize(builder, current, TYPE_I8));
    if (buffer.state)
        build_store(builder, buffer.state,
                    build_with_integer(builder, OP_NE, current, NO_CHARACTER));
}

static void fill_typed_buffer(Lowering *lowering, OpenFile file, Place buffer)
{
    Value *was_filled =
        request_service(lowering, SERVICE_FILL_BUFFER, (Value *[]){file.handle, buffer.data});
    if (buffer.state) {
        open_if(lowering, was_filled);
        track_defined(lowering, buffer);
        close_region(lowering);
    }
}

/* Input is lazy: the buffer variable is filled when the program looks at it. */
Place lower_buffer(Lowering *lowering, const Expression *access)
{
    OpenFile file = lower_file(lowering, access);
    Place buffer = buffer_of(lowering, file);
    (is_text(file) ? fill_text_buffer : fill_typed_buffer)(lowering, file, buffer);
    return track_buffer(lowering, buffer, file.place);
}

static void put_buffer(Lowering *lowering, OpenFile file, Place buffer)
{
    if (is_text(file)) {
        Value *character = load_scalar(lowering, buffer);
        request_service(lowering, SERVICE_WRITE_CHAR,
                        (Value *[]){file.handle, character, int32_constant(lowering, 1)});
    } else {
        request_service(lowering, SERVICE_PUT, (Value *[]){file.handle, buffer.data});
    }
}

/* ---- Reading ---- */

static Operand read_from_text(Lowering *lowering, OpenFile file, const PascalType *wanted)
{
    Operand operand = {.type = wanted, .extent = {INT32_MIN, INT32_MAX}};
    if (wanted->kind == PASCAL_CHAR) {
        Value *buffer = load_scalar(lowering, buffer_of(lowering, file));
        operand.scalar =
            request_service(lowering, SERVICE_READ_CHAR, (Value *[]){file.handle, buffer});
    } else {
        Service service = wanted->kind == PASCAL_REAL ? SERVICE_READ_REAL : SERVICE_READ_INTEGER;
        operand.scalar = request_service(lowering, service, &file.handle);
    }
    return operand;
}

static Operand read_component(Lowering *lowering, OpenFile file)
{
    Place buffer = buffer_of(lowering, file);
    request_service(lowering, SERVICE_READ_COMPONENT, (Value *[]){file.handle, buffer.data});
    track_defined(lowering, buffer);
    return place_operand(lowering, buffer);
}

static void lower_read(Lowering *lowering, OpenFile file, const Expression *access)
{
    Place target = lower_place(lowering, access, ACCESS_WRITE);
    Operand operand = is_text(file) ? read_from_text(lowering, file, target.type)
                                    : read_component(lowering, file);
    assign_operand(lowering, target, operand, quoted_source(lowering, access));
}

/* ---- Writing ---- */

/* Many programs ask for no width or no fraction digits, so only --check=all refuses that. */
static Value *lower_format(Lowering *lowering, const Expression *count, const char *what)
{
    Value *value = lower_ordinal(lowering, count);
    if (lowering->tracks)
        ensure_that(lowering,
                    build_binary(&lowering->builder, OP_LT, int32_constant(lowering, 0), value),
                    value, "%s {0} is less than 1", what);
    return value;
}

static Value *lower_width(Lowering *lowering, const Argument *argument, int64_t otherwise)
{
    if (!argument->width)
        return int32_constant(lowering, otherwise);
    return lower_format(lowering, argument->width, "field width");
}

static void write_string(Lowering *lowering, Value *handle, const Argument *argument)
{
    HeldPlace held = hold_place(lowering, lower_string(lowering, argument->value));
    Value *width = lower_width(lowering, argument, held.place.type->index->high);
    request_service(lowering, SERVICE_WRITE_STRING,
                    (Value *[]){handle, settle_place(lowering, held).data, width});
}

static void write_scalar(Lowering *lowering, Value *handle, const Argument *argument)
{
    static const struct {
        Service service;
        Type type;
        int64_t width;
    } formats[] = {
        [PASCAL_INTEGER] = {SERVICE_WRITE_INTEGER, TYPE_I64, INTEGER_WIDTH},
        [PASCAL_BOOLEAN] = {SERVICE_WRITE_BOOLEAN, TYPE_I32, BOOLEAN_WIDTH},
        [PASCAL_CHAR] = {SERVICE_WRITE_CHAR, TYPE_I32, 1},
        [PASCAL_REAL] = {SERVICE_WRITE_REAL, TYPE_F64, REAL_WIDTH},
    };
    PascalKind kind = argument->value->type->kind;
    Value *value = as_ordinal(lowering, lower_value(lowering, argument->value));
    Value *arguments[4] = {handle, build_resize(&lowering->builder, value, formats[kind].type)};
    arguments[2] = lower_width(lowering, argument, formats[kind].width);
    if (argument->precision)
        arguments[3] = lower_format(lowering, argument->precision, "number of fraction digits");
    request_service(lowering, argument->precision ? SERVICE_WRITE_FIXED : formats[kind].service,
                    arguments);
}

static void write_component(Lowering *lowering, OpenFile file, const Expression *value)
{
    Operand operand = lower_operand(lowering, value);
    Place buffer = buffer_of(lowering, file);
    assign_operand(lowering, buffer, operand, buffer_name(lowering, file));
    put_buffer(lowering, file, buffer);
}

/* ---- Calls ---- */

static void transfer_argument(Lowering *lowering, OpenFile file, const Argument *argument,
                              bool reads)
{
    Location outer = lowering->builder.location;
    lowering->builder.location = argument->value->span.start;
    if (reads)
        lower_read(lowering, file, argument->value);
    else if (!is_text(file))
        write_component(lowering, file, argument->value);
    else if (is_array(argument->value->type))
        write_string(lowering, file.handle, argument);
    else
        write_scalar(lowering, file.handle, argument);
    track_file_change(lowering, file.place);
    lowering->builder.location = outer;
}

Value *lower_file_function(Lowering *lowering, const PascalCall *call)
{
    OpenFile file = lower_file(lowering, call->file);
    Service service = call->callee->required == REQUIRED_EOF ? SERVICE_AT_END : SERVICE_AT_LINE_END;
    return request_service(lowering, service, &file.handle);
}

void lower_file_procedure(Lowering *lowering, const PascalCall *call)
{
    static const Service services[] = {
        [REQUIRED_REWRITE] = SERVICE_REWRITE,  [REQUIRED_RESET] = SERVICE_RESET,
        [REQUIRED_GET] = SERVICE_GET,          [REQUIRED_PAGE] = SERVICE_WRITE_PAGE,
        [REQUIRED_READLN] = SERVICE_READ_LINE, [REQUIRED_WRITELN] = SERVICE_WRITE_LINE,
    };
    RequiredRoutine routine = call->callee->required;
    OpenFile file = lower_file(lowering, call->file);
    for (size_t i = 0; i < call->arguments.count; i++)
        transfer_argument(lowering, file, &call->arguments.items[i],
                          routine == REQUIRED_READ || routine == REQUIRED_READLN);
    if (routine == REQUIRED_READ || routine == REQUIRED_WRITE)
        return;

    if (routine == REQUIRED_PUT) {
        Place buffer = buffer_of(lowering, file);
        track_use(lowering, buffer, "", buffer_name(lowering, file));
        put_buffer(lowering, file, buffer);
    } else {
        request_service(lowering, services[routine], &file.handle);
    }
    track_file_change(lowering, file.place);
}
