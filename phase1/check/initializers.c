/* Typed constants and the initial values of variables, which become assignments. */
#include <inttypes.h>

#include <math.h>

#include "phase1/check/checker.h"

typedef struct {
    Checker *checker;
    StatementList *statements;
    bool starts_at_zero;
} Initializer;

static void initialize_part(const Initializer *initializer, Expression *target, Expression *value);

static void initialize_whole(const Initializer *initializer, Expression *target, Expression *value)
{
    Checker *checker = initializer->checker;
    check_assignment(checker, target, value);
    bool is_zero = value->kind == EXPRESSION_CONSTANT && !is_row(value->type) &&
                   !value->constant.string && value->constant.ordinal == 0 &&
                   value->constant.real == 0 && !signbit(value->constant.real);
    if (require_invariable(checker, value) && !(is_zero && initializer->starts_at_zero))
        LIST_PUSH(checker->arena, initializer->statements, assignment_node(checker, target, value));
}

static void initialize_array(const Initializer *initializer, const Expression *target,
                             Expression *value)
{
    Checker *checker = initializer->checker;
    const PascalType *index = target->type->index;
    bool is_list = value->kind == EXPRESSION_VALUES;
    int64_t count = is_list ? (int64_t)value->members.count : 1;
    if (count != value_count(index)) {
        report_error(checker->diagnostics, value->span.start,
                     "the array has %" PRId64 " components, but this gives it %" PRId64,
                     value_count(index), count);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        Expression *component = index_node(
            checker, target, ordinal_node(checker, value->span, index->host, index->low + i));
        check_expression(checker, component);
        initialize_part(initializer, component, is_list ? value->members.items[i].first : value);
    }
}

/* The fields that are left out are zero. */
static void initialize_record(const Initializer *initializer, const Expression *target,
                              const Expression *value)
{
    Checker *checker = initializer->checker;
    if (!initializer->starts_at_zero && !target->type->contains_file)
        initialize_whole(initializer, copy_node(checker, target),
                         zero_node(checker, value->span, target->type));
    for (size_t i = 0; i < value->members.count; i++) {
        SetMember member = value->members.items[i];
        Expression *field =
            new_node(checker, member.first->span,
                     (Expression){EXPRESSION_FIELD,
                                  .field = {copy_node(checker, target), &member.first->name}});
        check_expression(checker, field);
        initialize_part(initializer, field, member.last);
    }
}

static void initialize_part(const Initializer *initializer, Expression *target, Expression *value)
{
    const PascalType *type = target->type;
    bool is_list = value->kind == EXPRESSION_VALUES;
    if (type == &UNKNOWN_TYPE)
        return;
    if (type->kind == PASCAL_ARRAY && (is_list || !is_character_array(type))) {
        initialize_array(initializer, target, value);
    } else if (type->kind == PASCAL_RECORD &&
               (value->kind == EXPRESSION_FIELDS || (is_list && !value->members.count))) {
        initialize_record(initializer, target, value);
    } else {
        if (is_list && type->kind == PASCAL_DYNAMIC_ARRAY)
            value->kind = EXPRESSION_SET;
        initialize_whole(initializer, target, value);
    }
}

/* A global gets its value when the program starts, and a local whenever its routine does. */
void initialize_variable(Checker *checker, Symbol *variable, Expression *value)
{
    bool is_global = !variable->owner->parent;
    Initializer initializer = {
        checker, is_global ? &checker->startup : &checker->scope->initializers, is_global};
    initialize_part(&initializer, variable_node(checker, value->span, variable), value);
}

void prepend_statements(Checker *checker, Statement *body, StatementList first)
{
    for (size_t i = 0; i < body->statements.count; i++)
        LIST_PUSH(checker->arena, &first, body->statements.items[i]);
    body->statements = first;
}
