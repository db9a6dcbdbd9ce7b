/* Routines as C functions, and calls of them and of the run-time library.
 *
 * A function takes the static link if it has one, then the routine's parameters, then the addresses
 * of all results but the first, which it returns.
 */
#include <inttypes.h>

#include "analyses/recursion/calls.h"
#include "ir/fork.h"
#include "phase3/c/emitter.h"

const char *routine_name(const Emitter *emitter, const Routine *routine)
{
    return map_get(&emitter->names, routine->value);
}

bool takes_link(const Emitter *emitter, const Routine *routine)
{
    const Frame *frame = frame_of(emitter->frames, routine);
    return frame->is_linked || frame->is_passed;
}

const char *link_for(Emitter *emitter, const Routine *callee)
{
    bool is_linked = frame_of(emitter->frames, callee)->is_linked;
    return is_linked ? c_frame(emitter, callee->parent) : "NULL";
}

/* The C compiler copies a short recursive routine into itself, if it is told that it may. Arrays
 * would multiply with the copies. */
static bool may_unfold(const Emitter *emitter, const Routine *routine)
{
    for (size_t i = 0; i < routine->variables.count; i++)
        if (routine->variables.items[i]->reference->shape->kind != SHAPE_SCALAR)
            return false;
    return !frame_of(emitter->frames, routine)->exists &&
           find_calls_of(emitter->arena, routine->body, routine).count > 0;
}

/* With `is_named`, the parameters get names and are bound to them. */
static const char *heading(Emitter *emitter, const Routine *routine, bool is_named)
{
    Text list = {.arena = emitter->arena};
    if (takes_link(emitter, routine))
        c_add_item(&list, "void *link");
    for (size_t i = 0; i < routine->body->arguments.count; i++) {
        const Value *parameter = region_argument(routine->body, i);
        c_add_item(&list, c_type(parameter->type));
        if (is_named) {
            c_bind(emitter, parameter, c_local_name(emitter, parameter->name));
            text_format(&list, " %s", c_value(emitter, parameter));
        }
    }
    for (size_t i = 1; i < routine->results.count; i++)
        c_add_item(&list, c_format(emitter, "%s *result%zu", c_type(routine->results.items[i]), i));
    return c_format(emitter, "static %s%s %s(%s)", may_unfold(emitter, routine) ? "inline " : "",
                    routine->results.count ? c_type(routine->results.items[0]) : "void",
                    routine_name(emitter, routine), list.length ? text_string(&list) : "void");
}

void declare_routines(Emitter *emitter)
{
    const RoutineList *routines = &emitter->module->routines;
    for (size_t i = 0; i < routines->count; i++) {
        const Routine *routine = routines->items[i];
        map_put(emitter->arena, &emitter->names, routine->value,
                c_module_name(emitter, routine->value->name));
        text_format(&emitter->declarations, "%s;\n", heading(emitter, routine, false));
    }
    text_add_char(&emitter->declarations, '\n');
}

const char *c_closure(Emitter *emitter, const Routine *routine)
{
    return c_format(emitter, "((vpc_closure){(void (*)(void))%s, %s})",
                    routine_name(emitter, routine), link_for(emitter, routine));
}

void emit_stack_check(Emitter *emitter, uint64_t bytes)
{
    c_line(emitter, "vpc_check_stack(%s, %" PRIu64 ");", c_where(emitter), bytes);
}

/* The function that a call through a parameter reaches, with its type. */
static const char *passed_function(Emitter *emitter, const Op *call)
{
    Text types = {.arena = emitter->arena};
    c_add_item(&types, "void *");
    for (size_t i = 1; i < call->operands.count; i++)
        c_add_item(&types, c_type(op_operand(call, i)->type));
    for (size_t i = 1; i < call->results.count; i++)
        c_add_item(&types, c_format(emitter, "%s *", c_type(op_result(call, i)->type)));
    return c_format(emitter, "((%s (*)(%s))%s.code)",
                    call->results.count ? c_type(op_result(call, 0)->type) : "void",
                    text_string(&types), c_operand(emitter, call, 0));
}

static void finish_call(Emitter *emitter, const Op *op, const char *function, const Text *arguments)
{
    const char *call = c_format(emitter, "%s(%s)", function, text_string(arguments));
    if (op->results.count > 0)
        c_define(emitter, op_result(op, 0), call);
    else
        c_line(emitter, "%s;", call);
}

void emit_call(Emitter *emitter, const Op *call)
{
    if (call_may_recurse(emitter->frames, call))
        emit_stack_check(emitter, 0);
    if (op_is_fork(call)) {
        emit_fork(emitter, call);
        return;
    }

    const Routine *callee = call_callee(call);
    Text arguments = {.arena = emitter->arena};
    if (!callee)
        text_format(&arguments, "%s.link", c_operand(emitter, call, 0));
    else if (takes_link(emitter, callee))
        c_add_item(&arguments, c_bare(emitter, link_for(emitter, callee)));
    for (size_t i = 1; i < call->operands.count; i++)
        c_add_item(&arguments, c_bare(emitter, c_operand(emitter, call, i)));
    for (size_t i = 1; i < call->results.count; i++)
        c_add_item(&arguments,
                   c_format(emitter, "&%s", c_define(emitter, op_result(call, i), NULL)));
    finish_call(emitter, call,
                callee ? routine_name(emitter, callee) : passed_function(emitter, call),
                &arguments);
}

static void declare_service(Emitter *emitter, Service service)
{
    static const char *const parameter_types[] = {[PARAMETER_INT32] = "int32_t",
                                                  [PARAMETER_INT64] = "int64_t",
                                                  [PARAMETER_REAL] = "double",
                                                  [PARAMETER_SPAN_READ] = "const void *, size_t",
                                                  [PARAMETER_SPAN_WRITTEN] = "void *, size_t"};
    if (emitter->is_declared[service])
        return;
    emitter->is_declared[service] = true;

    const ServiceInfo *info = &service_table[service];
    Text list = {.arena = emitter->arena};
    for (size_t i = 0; i < service_parameter_count(service); i++)
        c_add_item(&list, parameter_types[info->parameters[i]]);
    text_format(&emitter->declarations, "%s vpc_%s(%s);\n",
                info->has_result ? c_type(info->result) : "void", info->name,
                list.length ? text_string(&list) : "void");
}

static const char *service_function(Emitter *emitter, Service service)
{
    if (service == SERVICE_COMPARE_STRINGS)
        return prelude_use(emitter->prelude, "order_strings", UNTYPED);
    declare_service(emitter, service);
    return c_format(emitter, "vpc_%s", service_table[service].name);
}

void emit_service(Emitter *emitter, const Op *service)
{
    const ServiceInfo *info = &service_table[service->attribute.service];
    const char *function = service_function(emitter, service->attribute.service);
    if (info->traits & SERVICE_MAY_FAIL)
        c_line(emitter, "vpc_locate(%s);", c_where(emitter));

    Text arguments = {.arena = emitter->arena};
    for (size_t i = 0; i < service->operands.count; i++) {
        c_add_item(&arguments, c_bare(emitter, c_operand(emitter, service, i)));
        if (op_operand(service, i)->type == TYPE_REFERENCE)
            c_add_item(&arguments, c_size(emitter, op_operand(service, i)));
    }
    finish_call(emitter, service, function, &arguments);
}

void emit_return(Emitter *emitter, const Op *yield)
{
    for (size_t i = 1; i < yield->operands.count; i++)
        c_line(emitter, "*result%zu = %s;", i, c_bare(emitter, c_operand(emitter, yield, i)));
    if (yield->operands.count > 0)
        c_line(emitter, "return %s;", c_bare(emitter, c_operand(emitter, yield, 0)));
}

/* What fails after the last statement, such as flushing the output, is laid to the program's end.
 */
static void emit_start(Emitter *emitter)
{
    const Routine *program = emitter->module->main;
    c_line(emitter, "vpc_locate(%s);", c_where(emitter));
    emit_reservations(emitter);
    c_line(emitter, "%s();", routine_name(emitter, program));
    emitter->function.location = program->body->last->location;
    c_line(emitter, "vpc_locate(%s);", c_where(emitter));
}

void emit_function(Emitter *emitter, const Routine *routine, Text *output)
{
    Function *function = &emitter->function;
    *function = (Function){.routine = routine,
                           .entry = {.arena = emitter->arena},
                           .body = {.arena = emitter->arena},
                           .location = (routine ? routine : emitter->module->main)->location};
    c_line(emitter, "%s", routine ? heading(emitter, routine, true) : "void vpc_main(void)");
    c_line(emitter, "{");
    text_format(output, "\n%s", text_string(&function->body));

    function->body = (Text){.arena = emitter->arena};
    function->depth++;
    if (routine) {
        emit_variables(emitter);
        emit_region(emitter, routine->body, NULL);
    } else {
        emit_start(emitter);
    }
    function->depth--;
    c_line(emitter, "}");
    text_add(output, text_string(&function->entry));
    text_add(output, text_string(&function->body));
}
