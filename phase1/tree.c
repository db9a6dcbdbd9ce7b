#include "phase1/tree.h"

#include <ctype.h>

bool is_variable_access(const Expression *expression)
{
    return expression->kind >= EXPRESSION_VARIABLE && expression->kind <= EXPRESSION_WITH_RECORD &&
           !expression->parenthesized;
}

const Expression *enclosing_variable(const Expression *access)
{
    if (access->kind == EXPRESSION_INDEX)
        return is_array(access->index.array->type) ||
                       access->index.array->type->kind == PASCAL_SHORT_STRING ||
                       access->index.array->type->kind == PASCAL_OPEN_ARRAY
                   ? access->index.array
                   : NULL;
    if (access->kind == EXPRESSION_OVERLAY)
        return access->operand;
    if (access->kind == EXPRESSION_WITH_RECORD)
        return access->with->with.record;
    if (access->kind != EXPRESSION_FIELD)
        return NULL;
    const Expression *record = access->field.record;
    return record->kind == EXPRESSION_WITH_RECORD ? record->with->with.record : record;
}

Symbol *root_symbol(const Expression *access)
{
    while (enclosing_variable(access))
        access = enclosing_variable(access);
    return access->kind == EXPRESSION_VARIABLE ? access->symbol : NULL;
}

bool overruns(const Expression *component)
{
    const PascalType *array = component->index.array->type;
    const Expression *subscript = component->index.subscript;
    return array->kind == PASCAL_ARRAY && value_count(array->index) == 1 &&
           !(subscript->kind == EXPRESSION_CONSTANT &&
             subscript->constant.ordinal == array->index->low);
}

bool are_alike(const Expression *a, const Expression *b)
{
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case EXPRESSION_CONSTANT:
        return is_ordinal(a->type) && a->constant.ordinal == b->constant.ordinal;
    case EXPRESSION_VARIABLE:
        return a->symbol == b->symbol;
    case EXPRESSION_INDEX:
        return are_alike(a->index.array, b->index.array) &&
               are_alike(a->index.subscript, b->index.subscript);
    case EXPRESSION_FIELD:
        return a->field.symbol == b->field.symbol && are_alike(a->field.record, b->field.record);
    case EXPRESSION_DEREFERENCE:
        return are_alike(a->operand, b->operand);
    case EXPRESSION_WITH_RECORD:
        return a->with == b->with;
    default:
        return false;
    }
}

static void visit_all(const Expression *const *operands, size_t count,
                      void (*visit)(void *, const Expression *), void *context)
{
    for (size_t i = 0; i < count; i++)
        if (operands[i])
            visit(context, operands[i]);
}

#define VISIT(...)                                 \
    visit_all((const Expression *[]){__VA_ARGS__}, \
              COUNT_OF(((const Expression *[]){__VA_ARGS__})), visit, context)

void visit_operands(const Expression *expression, void (*visit)(void *, const Expression *),
                    void *context)
{
    switch (expression->kind) {
    case EXPRESSION_INDEX:
        VISIT(expression->index.array, expression->index.subscript);
        break;
    case EXPRESSION_FIELD:
        VISIT(expression->field.record);
        break;
    case EXPRESSION_SLICE:
        VISIT(expression->slice.row, expression->slice.first, expression->slice.limit);
        break;
    case EXPRESSION_BINARY:
        VISIT(expression->binary.left, expression->binary.right);
        break;
    case EXPRESSION_CALL:
        VISIT(expression->call->through, expression->call->file);
        for (size_t i = 0; i < expression->call->arguments.count; i++) {
            const Argument *argument = &expression->call->arguments.items[i];
            VISIT(argument->value, argument->width, argument->precision);
        }
        break;
    case EXPRESSION_SET:
    case EXPRESSION_LIST:
        for (size_t i = 0; i < expression->members.count; i++)
            VISIT(expression->members.items[i].first, expression->members.items[i].last);
        break;
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_BUFFER:
    case EXPRESSION_OVERLAY:
    case EXPRESSION_TO_REAL:
    case EXPRESSION_PLUS:
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
    case EXPRESSION_CONVERT:
    case EXPRESSION_CAST:
    case EXPRESSION_ADDRESS:
    case EXPRESSION_LENGTH:
        VISIT(expression->operand);
        break;
    default:
        break;
    }
}

Wide constant_value(const Expression *constant)
{
    int64_t bits = constant->constant.ordinal;
    return constant->type->host == &QWORD_TYPE ? (Wide)(uint64_t)bits : bits;
}

Extent case_values(const Expression *constant)
{
    bool is_range = constant->kind == EXPRESSION_RANGE;
    return (Extent){(is_range ? constant->binary.left : constant)->constant.ordinal,
                    (is_range ? constant->binary.right : constant)->constant.ordinal};
}

Values values_of(const Expression *ordinal)
{
    if (ordinal->kind == EXPRESSION_CONSTANT)
        return (Values){constant_value(ordinal), constant_value(ordinal)};
    const PascalType *type = ordinal->type->is_computed ? ordinal->type : ordinal->type->host;
    return (Values){type->low, greatest_value(type)};
}

bool always_fits(const Expression *ordinal, const PascalType *type)
{
    Values values = values_of(ordinal);
    return values.low >= type->low && values.high <= greatest_value(type);
}

bool is_operator_name(Identifier name)
{
    return !isalpha((unsigned char)*name.key) && *name.key != '_';
}

const char *operator_name(Operator operation)
{
    static const char *const NAMES[] = {
        [OPERATOR_ADD] = "+",
        [OPERATOR_SUBTRACT] = "-",
        [OPERATOR_MULTIPLY] = "*",
        [OPERATOR_DIVIDE] = "/",
        [OPERATOR_DIV] = "div",
        [OPERATOR_MOD] = "mod",
        [OPERATOR_AND] = "and",
        [OPERATOR_OR] = "or",
        [OPERATOR_XOR] = "xor",
        [OPERATOR_SHL] = "shl",
        [OPERATOR_SHR] = "shr",
        [OPERATOR_POWER] = "**",
        [OPERATOR_EITHER] = "><",
        [OPERATOR_EQUAL] = "=",
        [OPERATOR_NOT_EQUAL] = "<>",
        [OPERATOR_LESS] = "<",
        [OPERATOR_LESS_EQUAL] = "<=",
        [OPERATOR_GREATER] = ">",
        [OPERATOR_GREATER_EQUAL] = ">=",
        [OPERATOR_IN] = "in",
    };
    return NAMES[operation];
}
