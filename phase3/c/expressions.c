/* Values and pure ops as C expressions. Signed arithmetic wraps, because of -fwrapv. */
#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "phase3/c/emitter.h"

/* A longer expression gets a variable, which also keeps parentheses from nesting deeply. */
enum { INLINE_LENGTH = 64 };

static const char *const operators[OPCODE_COUNT] = {
    [OP_ADD] = "+", [OP_SUB] = "-", [OP_MUL] = "*", [OP_AND] = "&", [OP_OR] = "|",  [OP_XOR] = "^",
    [OP_EQ] = "==", [OP_NE] = "!=", [OP_LT] = "<",  [OP_LE] = "<=", [OP_ULT] = "<", [OP_ULE] = "<=",
};

static const char *const library_functions[OPCODE_COUNT] = {
    [OP_SIN] = "sin", [OP_COS] = "cos", [OP_EXP] = "exp", [OP_LN] = "log", [OP_ARCTAN] = "atan",
};

const char *c_integer(Emitter *emitter, Type type, int64_t integer)
{
    if (type_bits(type) >= 32 && integer == type_least(type))
        return c_format(emitter, "INT%u_MIN", type_bits(type));
    return c_format(emitter, integer < 0 ? "(%" PRId64 "%s)" : "%" PRId64 "%s", integer,
                    type == TYPE_I64 ? "L" : "");
}

/* The fewest digits that give the value back. */
static const char *real_magnitude(Emitter *emitter, double magnitude)
{
    if (!isfinite(magnitude))
        return isnan(magnitude) ? "__builtin_nan(\"\")" : "__builtin_inf()";
    const char *text;
    int digits = 15;
    do
        text = c_format(emitter, "%.*g", digits++, magnitude);
    while (strtod(text, NULL) != magnitude);
    return strpbrk(text, ".e") ? text : c_format(emitter, "%s.0", text);
}

static const char *cast(Emitter *emitter, const char *type, const char *expression)
{
    return c_format(emitter, "((%s)%s)", type, expression);
}

static const char *constant_text(Emitter *emitter, const Value *constant)
{
    if (constant->type == TYPE_MASK)
        return constant->constant.integer ? "true" : "false";
    if (constant->type == TYPE_POINTER)
        return cast(emitter, c_type(TYPE_POINTER), "0");
    if (!type_is_real(constant->type))
        return c_integer(emitter, constant->type, constant->constant.integer);

    double real = constant->constant.real;
    const char *text = real_magnitude(emitter, fabs(real));
    if (signbit(real))
        text = c_format(emitter, "(-%s)", text);
    return constant->type == TYPE_F64 ? text : cast(emitter, c_type(constant->type), text);
}

const char *c_value(Emitter *emitter, const Value *value)
{
    const char *text = map_get(&emitter->function.values, value);
    if (text)
        return text;
    if (value->kind == VALUE_CONSTANT)
        text = constant_text(emitter, value);
    else if (value->kind == VALUE_ROUTINE)
        text = c_closure(emitter, value->routine);
    else
        text = c_nonlocal(emitter, value);
    c_bind(emitter, value, text);
    return text;
}

const char *c_operand(Emitter *emitter, const Op *op, size_t position)
{
    return c_value(emitter, op_operand(op, position));
}

void c_bind(Emitter *emitter, const Value *value, const char *expression)
{
    map_put(emitter->arena, &emitter->function.values, value, expression);
}

const char *c_define(Emitter *emitter, const Value *value, const char *initial)
{
    const char *name = c_local_name(emitter, value->name);
    if (initial)
        c_line(emitter, "%s %s = %s;", c_type(value->type), name, c_bare(emitter, initial));
    else
        c_line(emitter, "%s %s;", c_type(value->type), name);
    c_bind(emitter, value, name);
    return name;
}

const char *c_primitive(Emitter *emitter, const char *name, Type type, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *list = arena_vformat(emitter->arena, format, arguments);
    va_end(arguments);
    return c_format(emitter, "%s(%s)", prelude_use(emitter->prelude, name, type), list);
}

/* Undoes C's promotion of small integers. */
static const char *wrapped(Emitter *emitter, Type type, const char *expression)
{
    return type == TYPE_I8 || type == TYPE_I16 ? cast(emitter, c_type(type), expression)
                                               : expression;
}

static const char *shift(Emitter *emitter, Opcode opcode, Type type, const char *value,
                         const char *count)
{
    const char *shifted = opcode == OP_SHR ? value : cast(emitter, c_unsigned_type(type), value);
    return c_format(emitter, "((%s)(%s %s (%s & %u)))", c_type(type), shifted,
                    opcode == OP_SHL ? "<<" : ">>", count, type_bits(type) - 1);
}

static const char *real_function(Emitter *emitter, Opcode opcode, Type type, const char *argument)
{
    const char *name = "__builtin_sqrt";
    if (opcode != OP_SQRT) {
        prelude_use(emitter->prelude, "maths", UNTYPED);
        name = library_functions[opcode];
    }
    const char *call = c_format(emitter, "%s(%s)", name, c_bare(emitter, argument));
    return type == TYPE_F32 ? cast(emitter, "float", call) : call;
}

/* Of the ops for which C has no operator. */
static const char *extended_function(Emitter *emitter, Opcode opcode, const char *left,
                                     const char *right)
{
    if (opcode == OP_MIN || opcode == OP_MAX)
        return c_primitive(emitter, opcode == OP_MIN ? "min_extended" : "max_extended", UNTYPED,
                           "%s, %s", left, right);
    if (!library_functions[opcode])
        return c_format(emitter, "__builtin_%sl(%s)", opcode == OP_ABS ? "fabs" : "sqrt", left);
    prelude_use(emitter->prelude, "extended_maths", UNTYPED);
    return c_format(emitter, "vpc_%s_extended(%s)", opcode_table[opcode].name, left);
}

const char *c_arithmetic(Emitter *emitter, Opcode opcode, Type type, const char *left,
                         const char *right)
{
    const char *symbol = opcode == OP_DIV && type_is_real(type) ? "/" : operators[opcode];
    if (symbol)
        return wrapped(emitter, type, c_format(emitter, "(%s %s %s)", left, symbol, right));
    if (opcode == OP_NEG)
        return wrapped(emitter, type, c_format(emitter, "(-%s)", left));
    if (opcode == OP_NOT)
        return c_format(emitter, "(%c%s)", type == TYPE_MASK ? '!' : '~', left);
    if (opcode == OP_SHL || opcode == OP_SHR || opcode == OP_USHR)
        return shift(emitter, opcode, type, left, right);
    if (type == TYPE_F80)
        return extended_function(emitter, opcode, left, right);
    if (opcode == OP_SQRT || library_functions[opcode])
        return real_function(emitter, opcode, type, left);
    return c_primitive(emitter, opcode_table[opcode].name, type, "%s%s%s", c_bare(emitter, left),
                       right ? ", " : "", right ? c_bare(emitter, right) : "");
}

const char *c_comparison(Emitter *emitter, Opcode opcode, Type type, const char *left,
                         const char *right)
{
    const char *as = opcode == OP_ULT || opcode == OP_ULE
                         ? c_format(emitter, "(%s)", c_unsigned_type(type))
                         : "";
    return c_format(emitter, "(%s%s %s %s%s)", as, left, operators[opcode], as, right);
}

const char *c_is_better(Emitter *emitter, const Op *choose, const char *candidate, const char *held)
{
    static const char *const relations[] = {[CHOICE_LESS] = "<",
                                            [CHOICE_LESS_OR_EQUAL] = "<=",
                                            [CHOICE_GREATER] = ">",
                                            [CHOICE_GREATER_OR_EQUAL] = ">="};
    Choice choice = choose->attribute.choice;
    if (choice == CHOICE_LAST)
        return "true";
    return c_format(emitter, "(%s %s %s)", candidate, relations[choice], held);
}

static const char *conversion(Emitter *emitter, const Op *op)
{
    Type from = op_operand(op, 0)->type, to = op_result(op, 0)->type;
    const char *operand = c_operand(emitter, op, 0);
    if (from == TYPE_F80)
        return op->opcode == OP_TO_REAL
                   ? cast(emitter, c_type(to), operand)
                   : c_primitive(emitter, "truncate_extended", to,
                                 op->opcode == OP_ROUND ? "__builtin_roundl(%s)" : "%s", operand);
    if (op->opcode == OP_TRUNCATE || op->opcode == OP_ROUND)
        return c_primitive(emitter, opcode_table[op->opcode].name, to, "%s",
                           c_bare(emitter, operand));
    if (op->opcode == OP_ZERO_EXTEND && from != TYPE_MASK)
        operand = c_format(emitter, "(%s)%s", c_unsigned_type(from), operand);
    else if (to == TYPE_F32)
        operand = c_format(emitter, "(double)%s", operand);
    return cast(emitter, c_type(to), operand);
}

/* The C compiler does not see that a power of two makes `mod` a matter of low bits. */
static const char *arithmetic(Emitter *emitter, const Op *op)
{
    Type type = op_result(op, 0)->type;
    const Value *right = op->operands.count > 1 ? op_operand(op, 1) : NULL;
    const char *left = c_operand(emitter, op, 0);
    if (op->opcode == OP_MOD && right && right->kind == VALUE_CONSTANT) {
        int64_t divisor = right->constant.integer;
        if (divisor > 0 && (divisor & (divisor - 1)) == 0)
            return c_arithmetic(emitter, OP_AND, type, left, c_integer(emitter, type, divisor - 1));
    }
    return c_arithmetic(emitter, op->opcode, type, left, right ? c_value(emitter, right) : NULL);
}

/* 1 or -1 if the value is the base plus that; else 0. */
static int64_t step_from(const Value *base, const Value *value)
{
    const Op *sum = value_made_by(value, OP_ADD);
    if (!sum || op_operand(sum, 0) != base)
        return 0;
    return value_equals(op_operand(sum, 1), 1) - value_equals(op_operand(sum, 1), -1);
}

/* The C compiler would often make a branch of a conditional count, though it follows the data. */
static const char *selection(Emitter *emitter, const Op *op)
{
    const char *mask = c_operand(emitter, op, 0), *if_false = c_operand(emitter, op, 2);
    int64_t step = step_from(op_operand(op, 2), op_operand(op, 1));
    if (step)
        return c_arithmetic(emitter, step > 0 ? OP_ADD : OP_SUB, op_result(op, 0)->type, if_false,
                            mask);
    return c_format(emitter, "(%s ? %s : %s)", mask, c_operand(emitter, op, 1), if_false);
}

const char *c_expression(Emitter *emitter, const Op *op)
{
    if (op_has(op, TRAIT_ARITHMETIC))
        return arithmetic(emitter, op);
    if (op_has(op, TRAIT_CONVERSION))
        return conversion(emitter, op);
    if (op_has(op, TRAIT_ADDRESS))
        return c_address(emitter, op, op->opcode == OP_ELEMENT ? c_subscript(emitter, op) : NULL);

    if (op->opcode == OP_SELECT)
        return selection(emitter, op);

    const char *first = c_operand(emitter, op, 0), *second = c_operand(emitter, op, 1);
    if (op_has(op, TRAIT_COMPARISON))
        return c_comparison(emitter, op->opcode, op_operand(op, 0)->type, first, second);

    assert(op->opcode == OP_DISJOINT);
    const char *first_size = c_size(emitter, op_operand(op, 0));
    return c_primitive(emitter, "disjoint", UNTYPED, "%s, %s, %s, %s", first, first_size, second,
                       c_size(emitter, op_operand(op, 1)));
}

/* GCC takes `0.0 - x` for a negation, which turns 0 into -0, if the text of `x` shows that it is
 * never -0. A variable hides that. */
static bool may_show_sign_of_zero(const Op *op)
{
    return type_is_real(op_result(op, 0)->type) &&
           (op->opcode == OP_TO_REAL || op->opcode == OP_ABS || op->opcode == OP_SELECT);
}

void emit_pure(Emitter *emitter, const Op *op)
{
    const Value *result = op_result(op, 0);
    const char *expression = c_expression(emitter, op);
    bool is_passing = !result->name && !op_has(op, TRAIT_LIBRARY) && !may_show_sign_of_zero(op) &&
                      (op_has(op, TRAIT_ADDRESS) || value_has_one_use(result));
    if (is_passing && strlen(expression) <= INLINE_LENGTH)
        c_bind(emitter, result, expression);
    else
        c_define(emitter, result, expression);
}
