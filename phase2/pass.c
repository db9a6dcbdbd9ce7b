#include "phase2/pass.h"

#include <errno.h>
#include <stdlib.h>

/* A routine may grow by this many ops, plus a multiple of its size before it first grew. */
enum { GROWTH_ALLOWANCE = 6000, GROWTH_FACTOR = 4 };

size_t pass_parameter_count(const Pass *pass)
{
    size_t count = 0;
    while (pass->parameters[count].name)
        count++;
    return count;
}

bool parameter_read(const PassParameter *parameter, const char *digits, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(digits, &end, 10);
    return !errno && end != digits && !*end && *value >= parameter->least &&
           *value <= parameter->greatest;
}

bool may_transform(const PassContext *context, const Op *subject)
{
    const Gate *gate = context->gate;
    return !gate || gate->allows(gate->data, &(Turn){context->pass, context->routine, subject});
}

bool run_on_routines(PassContext *context, bool (*work)(PassContext *, Routine *))
{
    bool changed = false;
    for (size_t i = 0; i < context->module->routines.count; i++) {
        context->routine = context->module->routines.items[i];
        changed |= may_transform(context, NULL) && work(context, context->routine);
    }
    context->routine = NULL;
    return changed;
}

bool spend_growth(Routine *routine, size_t op_count)
{
    if (routine->growth_limit == 0)
        routine->growth_limit = GROWTH_ALLOWANCE + GROWTH_FACTOR * region_size(routine->body);
    if (routine->growth + op_count > routine->growth_limit)
        return false;
    routine->growth += op_count;
    return true;
}

void remark_applied(const PassContext *context, const Op *op, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(context->scratch, format, arguments);
    va_end(arguments);
    remark_add(op, REMARK_APPLIED, context->pass->name, text);
}

bool remark_declined(const PassContext *context, const Op *op, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(context->scratch, format, arguments);
    va_end(arguments);
    remark_add(op, REMARK_DECLINED, context->pass->name, text);
    return false;
}
