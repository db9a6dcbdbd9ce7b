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
    if (type->kind == PASCAL_ENUMERATION && is_numbered_in_order(type) &&
        type->host->constants.count <= MOST_NAMES_SHOWN)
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
    const char *message = arena_format(lowering->arena, "%s %s for '%s' is outside %s", what,
                                       value_placeholder(lowering, type, 0), name,
                                       extent_text(lowering, type, type_extent(type)));
    int64_t least = type_least(ordinal->type), greatest = type_greatest(ordinal->type);
    Value *low =
        constant_integer(lowering->module, ordinal->type, type->low > least ? type->low : least);
    Value *high = constant_integer(lowering->module, ordinal->type,
                                   type->high < greatest ? type->high : greatest);
    build_check_range(&lowering->builder, ordinal, low, high, message);
}

void check_divisor(Lowering *lowering, Value *divisor, const Expression *whole)
{
    bool is_positive =
        divisor->kind == VALUE_CONSTANT &&
        (type_is_real(divisor->type) ? divisor->constant.real > 0 : divisor->constant.integer > 0);
    if ((type_is_real(divisor->type) ? lowering->traps_reals : lowering->traps) && !is_positive)
        ensure_that(lowering,
                    build_binary(&lowering->builder, OP_NE, divisor,
                                 constant_zero(lowering->module, divisor->type)),
                    NULL, "division by zero in '%s'", quoted_source(lowering, whole));
}

/* With extensions, and unless --check says otherwise, the source's switches decide. */
void choose_checks(Lowering *lowering, unsigned switches)
{
    const Phase1Options *options = lowering->compilation->options;
    bool follows_switches =
        lowering->source->dialect->obeys_directives && !options->check_level_is_given;
    lowering->switches = switches;
    lowering->traps = options->check_level != CHECK_LEVEL_NONE && !lowering->source->is_library;
    lowering->traps_reals = lowering->traps && !lowering->program->masks_real_errors;
    lowering->checks = lowering->traps && (!follows_switches || (switches & SWITCH_RANGE));
    lowering->checks_overflow =
        lowering->traps &&
        (follows_switches ? switches & SWITCH_OVERFLOW : options->check_level == CHECK_LEVEL_ALL);
}

/* Only an integer can leave its host type, and an ISO `integer` always fits. */
bool needs_range_check(const Lowering *lowering, Extent extent, const PascalType *type)
{
    bool fits = extent.low >= type->low && extent.high <= type->high;
    return lowering->checks && !fits && (type != type->host || type->kind == PASCAL_INTEGER);
}

/* The values that an ordinal expression can have, if every variable in it is defined. */
Extent static_extent(const Expression *expression)
{
    if (expression->kind == EXPRESSION_CONSTANT && expression->type != &QWORD_TYPE)
        return (Extent){expression->constant.ordinal, expression->constant.ordinal};

    const PascalType *type = expression->type;
    if (expression->kind == EXPRESSION_CALL &&
        expression->call->callee->kind == SYMBOL_REQUIRED_ROUTINE) {
        if (expression->call->callee->required == REQUIRED_ORD)
            return static_extent(expression->call->arguments.items[0].value);
        type = type->is_computed ? type : type->host;
    }
    return type_extent(type);
}
