#include "phase2/messages.h"

#include "analyses/effects.h"

const Reason *because(Arena *arena, Message message, const char *format, ...)
{
    Reason *reason = NEW(arena, Reason);
    va_list arguments;
    va_start(arguments, format);
    *reason = (Reason){message, arena_vformat(arena, format, arguments)};
    va_end(arguments);
    return reason;
}

const Reason *because_of_dependence(Arena *arena, const Dependence *dependence)
{
    Message message =
        dependence->solution.proved ? MESSAGE_PROVED_DEPENDENCE : MESSAGE_ASSUMED_DEPENDENCE;
    return because(arena, message, "%s", dependence_in_words(arena, dependence));
}

Message message_for_effects(unsigned flags)
{
    if (flags & EFFECT_INPUT_OUTPUT)
        return MESSAGE_INPUT_OUTPUT;
    return flags & EFFECT_HEAP ? MESSAGE_HEAP : MESSAGE_GOTO;
}

bool remark_refused(const PassContext *context, const Op *op, Message message, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(context->scratch, format, arguments);
    va_end(arguments);
    remark_add_numbered(op, REMARK_DECLINED, context->pass->name, message, text);
    return false;
}
