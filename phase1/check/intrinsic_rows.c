/* The intrinsics (intrinsics.h) that cut and join strings and dynamic arrays. */
#include "phase1/check/intrinsics.h"
#include "phase1/limits.h"

Expression *slice_node(Checker *checker, Expression *row, Expression *first, Expression *limit)
{
    PascalType *type = new_type(checker, PASCAL_OPEN_ARRAY, (Span){0});
    type->element = row->type->kind == PASCAL_CHAR ? &CHAR_TYPE : row->type->element;
    return new_node(checker, row->span,
                    (Expression){EXPRESSION_SLICE, .type = type, .slice = {row, first, limit}});
}

/* As much as the row has of `count` components from `first`; all the rest if `count` is NULL. */
static Expression *part_of_row(Checker *checker, Expression *row, Expression *first,
                               Expression *count)
{
    Expression *part = slice_node(
        checker, row, first, count ? count : integer_node(checker, row->span, MAX_ARRAY_LENGTH));
    part->slice.is_clipped = true;
    return part;
}

static Expression *joined_rows(Checker *checker, const PascalType *type, const Expression *left,
                               const Expression *right)
{
    Expression *whole = binary_node(checker, left->span, left, OPERATOR_ADD, right);
    whole->type = type;
    return whole;
}

/* ---- Functions ---- */

Expression *rewrite_copy(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *row = value_argument(invocation, 0, NULL);
    if (!row || (!is_textual(row->type) && row->type->kind != PASCAL_DYNAMIC_ARRAY))
        return row ? refuse_type(invocation, row->type) : NULL;
    const PascalType *type = row->type;
    if (is_textual(type)) {
        convert_to_text(checker, row);
        type = joined_type(row, row, invocation->span);
    }
    Expression *first = invocation->count > 1 ? converted_argument(invocation, 1, &INT64_TYPE)
                                              : integer_node(checker, invocation->span, 0);
    Expression *count =
        invocation->count > 2 ? converted_argument(invocation, 2, &INT64_TYPE) : NULL;
    if (!first || (invocation->count > 2 && !count))
        return NULL;
    Expression *part = part_of_row(checker, row, first, count);
    wrap_node(checker, part, EXPRESSION_CONVERT, type);
    return part;
}

Expression *rewrite_slice(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *row = value_argument(invocation, 0, NULL);
    const Expression *count = converted_argument(invocation, 1, &INT64_TYPE);
    if (!row || !count || !is_row(row->type))
        return row && count ? refuse_type(invocation, row->type) : NULL;
    int64_t first = row->type->index ? row->type->index->low : row->type->low;
    Expression *last = binary_node(checker, invocation->span, count, OPERATOR_ADD,
                                   integer_node(checker, invocation->span, first - 1));
    check_expression(checker, last);
    return slice_node(checker, row, integer_node(checker, invocation->span, first), last);
}

/* That of the first argument that is a dynamic array, or else one that takes any string. */
static const PascalType *type_of_parts(const Invocation *invocation)
{
    for (size_t i = 0; i < invocation->count; i++) {
        const Expression *part = value_argument(invocation, i, NULL);
        if (part && part->type->kind == PASCAL_DYNAMIC_ARRAY)
            return part->type;
    }
    return &CHARACTERS_TYPE;
}

Expression *rewrite_concat(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    const PascalType *type = type_of_parts(invocation);
    Expression *whole = converted_argument(invocation, 0, type);
    for (size_t i = 1; whole && i < invocation->count; i++) {
        const Expression *part = converted_argument(invocation, i, type);
        if (!part)
            return NULL;
        whole = type == &CHARACTERS_TYPE
                    ? binary_node(checker, invocation->span, whole, OPERATOR_ADD, part)
                    : joined_rows(checker, type, whole, part);
        check_expression(checker, whole);
    }
    return whole;
}

/* ---- Procedures ---- */

/* The length must suit the row. */
static Statement *resize_node(const Invocation *invocation, Expression *row, Expression *length)
{
    Checker *checker = invocation->checker;
    Span span = invocation->span;
    check_expression(checker, length);
    if (!is_shared(row->type)) {
        cast_ordinal(checker, length, &CHAR_TYPE);
        return assignment_node(checker, index_node(checker, row, integer_node(checker, span, 0)),
                               length);
    }
    Statement *resize =
        statement_node(checker, span, (Statement){STATEMENT_RESIZE, .resize.row = row});
    LIST_PUSH(checker->arena, &resize->resize.lengths, length);
    return resize;
}

Statement *rewrite_set_length(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Span span = invocation->span;
    Expression *row = variable_argument(invocation, 0, &A_RESIZABLE);
    Statement *resize =
        statement_node(checker, span, (Statement){STATEMENT_RESIZE, .resize.row = row});
    const PascalType *type = row ? row->type : NULL;
    for (size_t i = 1; row && i < invocation->count; i++, type = type->element) {
        Expression *length = converted_argument(invocation, i, &INT64_TYPE);
        if (!length)
            return NULL;
        if (i > 1 && (!is_shared(type) || row->type->kind != PASCAL_DYNAMIC_ARRAY)) {
            report_error(checker->diagnostics, length->span.start,
                         "%s has fewer dimensions than this", quote_expression(checker, row));
            return NULL;
        }
        LIST_PUSH(checker->arena, &resize->resize.lengths, length);
    }
    if (!row || is_shared(row->type))
        return row ? resize : NULL;
    return resize_node(invocation, row,
                       LIBRARY(invocation, "Clamp", resize->resize.lengths.items[0],
                               integer_node(checker, span, 0),
                               integer_node(checker, span, row->type->high)));
}

/* At the end, the row grows where it lies. */
static Statement *insert_components(Checker *checker, const Expression *part, Expression *row,
                                    Expression *position)
{
    Span span = row->span;
    const PascalType *type = row->type;
    Statement *opened = open_node(checker, position);
    Expression *start = integer_node(checker, span, type->low);
    Expression *before = binary_node(checker, span, position, OPERATOR_SUBTRACT, start);
    check_expression(checker, before);
    Expression *head = joined_rows(checker, type, part_of_row(checker, row, start, before), part);
    Expression *spliced =
        joined_rows(checker, type, head, part_of_row(checker, row, position, NULL));
    Expression *is_within =
        binary_node(checker, span, before, OPERATOR_LESS, length_node(checker, row));
    return close_node(
        opened, if_node(checker, span, is_within, assignment_node(checker, row, spliced),
                        assignment_node(checker, row, joined_rows(checker, type, row, part))));
}

Statement *rewrite_insert(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *target = variable_argument(invocation, 1, &A_RESIZABLE);
    Expression *position = converted_argument(invocation, 2, &INT64_TYPE);
    if (!target || !position)
        return NULL;
    bool is_array = target->type->kind == PASCAL_DYNAMIC_ARRAY;
    Expression *part = value_argument(invocation, 0, NULL);
    if (part && is_array && conversion_cost(checker, part, target->type->element) != NO_CONVERSION)
        enclose_in_brackets(checker, part);
    if (!converted_argument(invocation, 0, is_array ? target->type : &CHARACTERS_TYPE) || !part)
        return NULL;
    Statement *opened = open_node(checker, target);
    return close_node(opened, insert_components(checker, part, target, position));
}

/* With nothing after the gap, the array shrinks where it lies. */
static Statement *delete_components(const Invocation *invocation, Expression *array,
                                    const Expression *position, const Expression *count)
{
    Checker *checker = invocation->checker;
    Span span = invocation->span;
    Expression *first = hidden_variable(checker, span, "first", &INT64_TYPE);
    Expression *end = hidden_variable(checker, span, "end", &INT64_TYPE);
    Expression *length = length_node(checker, array);
    Statement *measure = sequence_node(
        checker, assignment_node(checker, first, position),
        assignment_node(checker, end, LIBRARY(invocation, "EndOfGap", first, count, length)));
    Statement *shorten = resize_node(invocation, array, first);
    Expression *rest = joined_rows(
        checker, array->type, part_of_row(checker, array, integer_node(checker, span, 0), first),
        part_of_row(checker, array, end, NULL));
    Statement *close_gap =
        if_node(checker, span, binary_node(checker, span, end, OPERATOR_LESS, length),
                assignment_node(checker, array, rest), shorten);
    return sequence_node(checker, measure,
                         if_node(checker, span,
                                 binary_node(checker, span, first, OPERATOR_LESS, end), close_gap,
                                 NULL));
}

Statement *rewrite_delete(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    Expression *target = variable_argument(invocation, 0, &A_RESIZABLE);
    Expression *position = converted_argument(invocation, 1, &INT64_TYPE);
    Expression *count = converted_argument(invocation, 2, &INT64_TYPE);
    if (!target || !position || !count)
        return NULL;
    Statement *opened = open_node(checker, target);
    return close_node(opened,
                      target->type->kind == PASCAL_DYNAMIC_ARRAY
                          ? delete_components(invocation, target, position, count)
                          : resize_node(invocation, target,
                                        LIBRARY(invocation, "CloseGap", target, position, count)));
}

Statement *rewrite_write_string(const Invocation *invocation)
{
    Checker *checker = invocation->checker;
    const Expression *target = variable_argument(invocation, 0, &A_STRING);
    Expression *whole = zero_node(checker, invocation->span, &LONG_STRING_TYPE);
    for (size_t i = 1; whole && i < invocation->count; i++) {
        const Expression *item = formatted_text(checker, invocation->call->arguments.items[i]);
        whole = item ? binary_node(checker, invocation->span, whole, OPERATOR_ADD, item) : NULL;
    }
    return target && whole ? assignment_node(checker, target, whole) : NULL;
}
