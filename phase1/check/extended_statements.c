/* The statements that the extensions add, rewritten as those of the standard. */
#include "phase1/check/checker.h"
#include "phase1/limits.h"

/* `a += b` finds `a` once. */
Statement *rewrite_update(Checker *checker, const Statement *statement)
{
    Expression *target = statement->assign.target;
    if (check_variable(checker, target, "the target of an assignment") == &UNKNOWN_TYPE)
        return NULL;
    Statement *opened = open_node(checker, target);
    statement->assign.value->binary.left = copy_node(checker, target);
    return close_node(opened, assignment_node(checker, target, statement->assign.value));
}

/* ---- for ... in ---- */

/* Free Pascal takes a list of constants for a set where it can, and so sorts it. */
static bool is_small_set(const Expression *collection)
{
    bool has_range = false, is_small = collection->type->kind == PASCAL_SET;
    for (size_t i = 0; collection->kind == EXPRESSION_SET && i < collection->members.count; i++) {
        const Expression *member = collection->members.items[i].first;
        has_range |= collection->members.items[i].last != NULL;
        is_small &=
            member->kind == EXPRESSION_CONSTANT && (uint64_t)member->constant.ordinal <= UINT8_MAX;
    }
    return is_small || has_range;
}

static Statement *counting_loop(Checker *checker, const Statement *source, Expression *index,
                                Expression *first, Expression *last, Statement *body)
{
    return statement_node(checker, source->span,
                          (Statement){STATEMENT_FOR, .count = {index, first, last, .body = body}});
}

static Statement *loop_over_set(Checker *checker, const Statement *loop, const Expression *set)
{
    Span span = set->span;
    const PascalType *base = set->type->element ? set->type->element->host : &BYTE_TYPE;
    PascalType *type = new_type(checker, PASCAL_SET, (Span){0});
    *type = *set->type;
    type->element = base;
    if (type->low > type->high || value_count(type) > MAX_SET_MEMBERS) {
        type->low = 0;
        type->high = base->high < UINT8_MAX ? base->high : UINT8_MAX;
    }
    Expression *kept = hidden_variable(checker, span, "members", type);
    Expression *index = hidden_variable(checker, span, "member", base);
    Statement *body = sequence_node(checker, assignment_node(checker, loop->count.variable, index),
                                    loop->count.body);
    Statement *test =
        if_node(checker, span, binary_node(checker, span, index, OPERATOR_IN, kept), body, NULL);
    return sequence_node(checker, assignment_node(checker, kept, set),
                         counting_loop(checker, loop, index,
                                       ordinal_node(checker, span, base, type->low),
                                       ordinal_node(checker, span, base, type->high), test));
}

/* The loop has its own reference to a shared row, which the body may replace. */
static Statement *loop_over_row(Checker *checker, const Statement *loop, Expression *row)
{
    Span span = row->span;
    const PascalType *type = row->type;
    Statement *keeping = NULL, *opened = NULL;
    if (is_shared(type)) {
        Expression *kept = hidden_variable(checker, span, "row", type);
        keeping = assignment_node(checker, kept, row);
        row = kept;
    } else {
        opened = open_node(checker, row);
    }
    bool is_short = type->kind == PASCAL_SHORT_STRING;
    Expression *index =
        hidden_variable(checker, span, "index", type->index ? type->index->host : &LONGINT_TYPE);
    Statement *body = sequence_node(
        checker, assignment_node(checker, loop->count.variable, index_node(checker, row, index)),
        loop->count.body);
    Statement *counting = counting_loop(
        checker, loop, index,
        is_short ? integer_node(checker, span, 1) : bound_node(checker, span, type, row, false),
        is_short ? length_node(checker, row) : bound_node(checker, span, type, row, true), body);
    return keeping ? sequence_node(checker, keeping, counting) : close_node(opened, counting);
}

Statement *rewrite_for_in(Checker *checker, const Statement *loop)
{
    Expression *variable = loop->count.variable, *collection = loop->count.first;
    Span span = collection->span;
    const PascalType *range = type_named_by(checker, collection);
    if (check_variable(checker, variable, "what controls a 'for' loop") == &UNKNOWN_TYPE ||
        (range ? range : check_expression(checker, collection)) == &UNKNOWN_TYPE)
        return NULL;
    if (range && is_ordinal(range))
        return counting_loop(checker, loop, variable, bound_node(checker, span, range, NULL, false),
                             bound_node(checker, span, range, NULL, true), loop->count.body);
    if (!range && collection->type->kind == PASCAL_SET && is_small_set(collection))
        return loop_over_set(checker, loop, collection);
    if (!range && collection->kind == EXPRESSION_SET) {
        PascalType *list = new_type(checker, PASCAL_OPEN_ARRAY, (Span){0});
        list->element = variable->type;
        convert_value(checker, collection, list);
    } else if (!range && collection->type->kind == PASCAL_CHAR) {
        convert_value(checker, collection, &SHORT_STRING_TYPE);
    }
    if (!range && is_row(collection->type))
        return loop_over_row(checker, loop, collection);
    report_error(checker->diagnostics, span.start,
                 "a loop over %s needs an array, a string, a set or an ordinal type",
                 quote_expression(checker, variable));
    return NULL;
}

/* ---- A case on strings ---- */

static Expression *match_string(Checker *checker, const Expression *selector, Expression *label)
{
    Span span = label->span;
    if (label->kind != EXPRESSION_RANGE)
        return binary_node(checker, span, selector, OPERATOR_EQUAL, label);
    return binary_node(
        checker, span,
        binary_node(checker, span, selector, OPERATOR_GREATER_EQUAL, label->binary.left),
        OPERATOR_AND,
        binary_node(checker, span, selector, OPERATOR_LESS_EQUAL, label->binary.right));
}

Statement *rewrite_string_case(Checker *checker, const Statement *statement)
{
    Expression *selector = statement->selection.selector;
    Statement *opened = open_node(checker, selector), *rest = statement->selection.otherwise;
    for (size_t i = statement->selection.arms.count; i-- > 0;) {
        CaseArm arm = statement->selection.arms.items[i];
        Expression *matches = NULL;
        for (size_t j = 0; j < arm.constants.count; j++) {
            Expression *match = match_string(checker, selector, arm.constants.items[j]);
            matches =
                matches ? binary_node(checker, match->span, matches, OPERATOR_OR, match) : match;
        }
        rest = if_node(checker, statement->span, matches, arm.body, rest);
    }
    return close_node(opened, rest);
}
