#include "phase1/tree.h"

bool is_variable_access(const Expression *expression)
{
    return expression->kind >= EXPRESSION_VARIABLE && expression->kind <= EXPRESSION_WITH_RECORD &&
           !expression->parenthesized;
}

const Expression *enclosing_variable(const Expression *access)
{
    if (access->kind == EXPRESSION_INDEX)
        return access->index.array;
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
