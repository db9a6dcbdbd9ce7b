/* Reading and writing in the dialects with extensions. Each item becomes a call of the System unit,
 * or, where ISO's rules hold and cover it, a required call of its own. */
#include <inttypes.h>

#include "phase1/check/checker.h"
#include "support/text.h"

/* What stands for an absent width or number of decimal places (runtime/runtime.h). */
enum { NO_WIDTH = -32767, NO_DECIMALS = -1 };

static Expression *format_part(Checker *checker, const Argument *item, Expression *part,
                               int64_t otherwise, const char *what)
{
    if (!part)
        return integer_node(checker, item->value->span, otherwise);
    check_expression(checker, part);
    if (!require_class(checker, part, &AN_INTEGER, what))
        part->type = &UNKNOWN_TYPE;
    return part;
}

static Expression *enumeration_names(Checker *checker, const Expression *value)
{
    Text names = {.arena = checker->arena};
    SymbolList constants = value->type->host->constants;
    for (size_t i = 0; i < constants.count; i++)
        text_format(&names, ",%" PRId64 "=%s", constants.items[i]->value.ordinal,
                    constants.items[i]->name.spelling);
    return string_node(checker, value->span, text_string(&names), names.length);
}

/* The call that writes a scalar to `file`. Without a file, the call that makes it a string. */
static Expression *format_scalar(Checker *checker, const Expression *file, Argument item)
{
    Expression *value = item.value;
    const PascalType *type = value->type;
    Span span = value->span;
    const Expression *arguments[] = {file, value, NULL, NULL, NULL, NULL};
    arguments[2] = format_part(checker, &item, item.width, NO_WIDTH, "a field width");
    const char *kind = type->host == &QWORD_TYPE ? "Unsigned" : "Integer";
    if (type->kind == PASCAL_REAL) {
        kind = type == &EXTENDED_TYPE ? "Extended" : "Real";
        arguments[3] =
            format_part(checker, &item, item.precision, NO_DECIMALS, "a number of decimal places");
        arguments[4] = type == &EXTENDED_TYPE ? NULL : integer_node(checker, span, type->size);
    } else if (type->kind != PASCAL_INTEGER) {
        kind = type->kind == PASCAL_BOOLEAN ? "Boolean"
               : type->kind == PASCAL_CHAR  ? "Char"
                                            : "Enumeration";
        arguments[3] = type->kind == PASCAL_ENUMERATION ? enumeration_names(checker, value) : NULL;
        cast_ordinal(checker, value, &LONGINT_TYPE);
    }
    const char *name = arena_format(checker->arena, file ? "Write%s" : "%sText", kind);
    return call_node(checker, span, library_symbol(checker, name), arguments + !file);
}

static bool has_fitting_format(Checker *checker, Argument item)
{
    return !item.precision || require_class(checker, item.value, &A_REAL,
                                            "a value that is written with decimal places");
}

/* As format_scalar(), for anything that can be written; NULL after an error. */
static Expression *write_text_item(Checker *checker, const Expression *file, Argument item)
{
    Expression *value = item.value;
    if (check_expression(checker, value) == &UNKNOWN_TYPE || !has_fitting_format(checker, item))
        return NULL;
    call_if_function(checker, value);
    if (is_of_class(value->type, &A_SCALAR))
        return format_scalar(checker, file, item);
    if (is_textual(value->type)) {
        const Expression *width = format_part(checker, &item, item.width, 0, "a field width");
        return file ? LIBRARY_CALL(checker, value->span, "WriteText", file, value, width)
                    : LIBRARY_CALL(checker, value->span, "Padded", value, width);
    }
    report_error(checker->diagnostics, value->span.start, "%s cannot be written to a text file",
                 quote_type_of(checker, value));
    return NULL;
}

Expression *formatted_text(Checker *checker, Argument item)
{
    return write_text_item(checker, NULL, item);
}

static Statement *read_text_item(Checker *checker, const Expression *file, const Expression *target)
{
    const PascalType *type = target->type;
    Span span = target->span;
    if (type->kind == PASCAL_CHAR || is_number(type)) {
        const char *name = type->kind == PASCAL_CHAR   ? "ReadChar"
                           : type == &EXTENDED_TYPE    ? "ReadExtended"
                           : type->kind == PASCAL_REAL ? "ReadReal"
                           : type->host == &QWORD_TYPE ? "ReadUnsigned"
                                                       : "ReadInteger";
        return assignment_node(checker, target, LIBRARY_CALL(checker, span, name, file));
    }
    if (is_varying_string(type) || (is_character_array(type) && type->index)) {
        int64_t room = type->index       ? value_count(type->index)
                       : is_shared(type) ? INT32_MAX
                                         : type->high;
        return assignment_node(
            checker, target,
            LIBRARY_CALL(checker, span, "ReadText", file, integer_node(checker, span, room)));
    }
    report_error(checker->diagnostics, span.start,
                 "only numbers, characters and strings can be read from a text file, not %s",
                 quote_type_of(checker, target));
    return NULL;
}

/* A component passes through a variable of its very type. */
static Statement *transfer_component(Checker *checker, const Expression *file, Expression *item,
                                     bool writes)
{
    const PascalType *component = file->type->element;
    if (component == &UNTYPED_TYPE || component->is_counted) {
        report_error(checker->diagnostics, item->span.start, "%s has no components that can be %s",
                     quote_expression(checker, file), writes ? "written" : "read");
        return NULL;
    }
    Expression *buffer = hidden_variable(checker, item->span, "component", component);
    Statement *transfer = call_statement(
        checker,
        LIBRARY_CALL(checker, item->span, writes ? "WriteBytes" : "ReadBytes", file, buffer,
                     integer_node(checker, item->span, size_of(checker, component))));
    return writes ? sequence_node(checker, assignment_node(checker, buffer, item), transfer)
                  : sequence_node(checker, transfer, assignment_node(checker, item, buffer));
}

static bool follows_iso(const Checker *checker, const Expression *file, const Expression *item,
                        bool writes)
{
    const PascalType *type = item->type;
    return !dialect_of(checker)->has_turbo_files &&
           (file->type != &TEXT_TYPE ||
            (is_number(type) && type->host != &QWORD_TYPE && type != &EXTENDED_TYPE) ||
            type->kind == PASCAL_CHAR ||
            (writes && (is_string(type) || type->kind == PASCAL_BOOLEAN)));
}

/* A required call on `file` with at most one item, which is checked here and never rewritten. */
static Statement *iso_transfer(Checker *checker, Span span, const char *name,
                               const Expression *file, const Argument *item)
{
    Expression *call = CALL_NODE(checker, span, library_symbol(checker, name), file);
    if (item)
        LIST_PUSH(checker->arena, &call->call->arguments, *item);
    check_required_call(checker, call->call);
    return call_statement(checker, call);
}

static Statement *transfer_item(Checker *checker, const Expression *file, Argument item,
                                bool writes)
{
    Expression *value = item.value;
    if (!writes || file->type != &TEXT_TYPE)
        check_no_width(checker, &item);
    if ((writes ? check_expression(checker, value)
                : check_variable(checker, value, "what is read")) == &UNKNOWN_TYPE)
        return NULL;
    if (follows_iso(checker, file, value, writes)) {
        if (writes && value->type->kind == PASCAL_REAL && file->type == &TEXT_TYPE)
            convert_value(checker, value, &REAL_TYPE);
        return iso_transfer(checker, value->span, writes ? "write" : "read", file, &item);
    }
    if (file->type != &TEXT_TYPE)
        return transfer_component(checker, file, value, writes);
    if (!writes)
        return read_text_item(checker, file, value);
    Expression *call = write_text_item(checker, file, item);
    return call ? call_statement(checker, call) : NULL;
}

static Statement *rewrite_transfer(Checker *checker, const Statement *statement, bool writes,
                                   bool ends_line)
{
    PascalCall *call = statement->call;
    Span span = statement->span;
    if (find_file(checker, call, writes, ends_line) == &UNKNOWN_TYPE) {
        check_arguments_alone(checker, call);
        return NULL;
    }
    Expression *file = call->file;
    Statement *opened = open_node(checker, file);
    Statement *all = statement_node(checker, span, (Statement){.kind = STATEMENT_COMPOUND});
    for (size_t i = 0; i < call->arguments.count; i++) {
        Statement *transfer = transfer_item(checker, file, call->arguments.items[i], writes);
        if (transfer)
            LIST_PUSH(checker->arena, &all->statements, transfer);
    }
    if (ends_line)
        LIST_PUSH(checker->arena, &all->statements,
                  writes || !dialect_of(checker)->has_turbo_files
                      ? iso_transfer(checker, span, writes ? "writeln" : "readln", file, NULL)
                      : call_statement(checker, LIBRARY_CALL(checker, span, "ReadLineEnd", file)));
    return close_node(opened, all);
}

/* Returns what replaces the statement, or NULL. A call that has its file is already checked. */
Statement *rewrite_required_procedure(Checker *checker, const Statement *statement)
{
    PascalCall *call = statement->call;
    RequiredRoutine routine = call->callee->required;
    if (call->file)
        return NULL;
    if (routine >= REQUIRED_READ && routine <= REQUIRED_WRITELN)
        return rewrite_transfer(checker, statement, routine >= REQUIRED_WRITE,
                                routine == REQUIRED_READLN || routine == REQUIRED_WRITELN);
    if (call->callee->type->result)
        report_wrong_role(checker, call->name, call->callee, ROLE_PROCEDURE);
    else
        check_required_call(checker, call);
    return NULL;
}
