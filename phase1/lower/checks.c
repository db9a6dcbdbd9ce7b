/* Run-time checks and their messages. A message is a template for vpc_raise (runtime/runtime.h). */
#include "phase1/lower/lowering.h"
#include "support/text.h"

/* Each check carries its own copy of an enumeration's names, so a long one is shown by number. */
enum { MOST_NAMES_SHOWN = 64 };

static const char *escaped(Lowering *lowering, const char *string)
{
    Text text = {.arena = lowering->scratch};
    for (; *string; string++) {
        if (*string == '{')
            text_add_char(&text, '{');
        text_add_char(&text, *string);
    }
    return text_string(&text);
}

const char *quoted_source(Lowering *lowering, const Expression *expression)
{
    return escaped(lowering, span_text(lowering->scratch, expression->span));
}

/* Shows one of the check's values as the source would write it. */
const char *value_placeholder(Lowering *lowering, const PascalType *type, int position)
{
    Text text = {.arena = lowering->scratch};
    text_format(&text, "{%d", position);
    if (type->kind == PASCAL_CHAR)
        text_add(&text, ":char");
    if (type->kind == PASCAL_BOOLEAN)
        text_add(&text, "=false,true");
    if (type->kind == PASCAL_ENUMERATION && type->host->constants.count <= MOST_NAMES_SHOWN)
        for (size_t i = 0; i < type->host->constants.count; i++)
            text_format(&text, "%c%s", i == 0 ? '=' : ',',
                        type->host->constants.items[i]->name.spelling);
    text_add_char(&text, '}');
    return text_string(&text);
}

const char *extent_text(Lowering *lowering, const PascalType *type, Extent extent)
{
    Arena *scratch = lowering->scratch;
    return escaped(lowering,
                   arena_format(scratch, "%s..%s", ordinal_text(scratch, type, extent.low),
                                ordinal_text(scratch, type, extent.high)));
}

/* `shown` is the message's {0}, or NULL. */
void ensure_that(Lowering *lowering, Value *holds, Value *shown, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(lowering->arena, format, arguments);
    va_end(arguments);
    build_check(&lowering->builder, holds, message, &shown, shown ? 1 : 0);
}

void ensure_in_type(Lowering *lowering, Value *ordinal, const PascalType *type, const char *what,
                    const char *name)
{
    const char *message = arena_format(
        lowering->arena, "%s %s for '%s' is outside %s", what, value_placeholder(lowering, type, 0),
        name, extent_text(lowering, type, (Extent){type->low, type->high}));
    Value *low = int32_constant(lowering, type->low);
    Value *high = int32_constant(lowering, type->high);
    build_check_range(&lowering->builder, ordinal, low, high, message);
}

/* Integer itself is never checked against: it wraps, or --check=all checks each operation. */
bool needs_range_check(const Lowering *lowering, Extent extent, const PascalType *type)
{
    bool fits = extent.low >= type->low && extent.high <= type->high;
    return lowering->checks && !fits && type != type->host;
}

/* The values that an ordinal expression can have, if every variable in it is defined. */
Extent static_extent(const Expression *expression)
{
    if (expression->kind == EXPRESSION_CONSTANT)
        return (Extent){expression->constant.ordinal, expression->constant.ordinal};

    const PascalType *type = expression->type;
    if (expression->kind == EXPRESSION_CALL &&
        expression->call->callee->kind == SYMBOL_REQUIRED_ROUTINE) {
        if (expression->call->callee->required == REQUIRED_ORD)
            return static_extent(expression->call->arguments.items[0].value);
        type = type->host;
    }
    return (Extent){type->low, type->high};
}
