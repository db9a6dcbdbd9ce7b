/* The required routines that work on files (6.6.5.2, 6.6.6.5, 6.9). */
#include <string.h>

#include "phase1/check/checker.h"

/* Makes the first argument the call's file. */
static void take_file(Checker *checker, PascalCall *call, const TypeClass *wanted)
{
    const char *what = describe_argument(checker, call);
    call->file = call->arguments.items[0].value;
    check_variable(checker, call->file, what);
    if (!require_class(checker, call->file, wanted, what))
        call->file->type = &UNKNOWN_TYPE;
    call->arguments.items++;
    call->arguments.count--;
    call->arguments.capacity--;
}

/* Whatever the name `input` or `output` means here, the implied file is the program's. */
static void imply_file(Checker *checker, PascalCall *call, bool writes)
{
    Symbol *file = writes ? checker->program->output : checker->program->input;
    call->file = NEW(checker->arena, Expression);
    *call->file = (Expression){EXPRESSION_VARIABLE, .type = &TEXT_TYPE, .symbol = file};
    const char *name = writes ? "output" : "input";
    Location location = call->name.location;
    call->file->span = (Span){location, name, (uint32_t)strlen(name), .last_line = location.line};
    if (file)
        mark_used(checker, file);
    else
        report_undeclared(checker, name_identifier(checker->compilation, name, location),
                          ROLE_VARIABLE);
}

void check_file_operation(Checker *checker, PascalCall *call)
{
    if (check_argument_count(checker, call, 1, 1))
        take_file(checker, call, &A_FILE);
}

static void check_optional_file(Checker *checker, PascalCall *call, const TypeClass *wanted,
                                bool writes)
{
    if (call->arguments.count == 0)
        imply_file(checker, call, writes);
    else if (check_argument_count(checker, call, 0, 1))
        take_file(checker, call, wanted);
}

void check_file_test(Checker *checker, PascalCall *call)
{
    check_optional_file(checker, call,
                        call->callee->required == REQUIRED_EOF ? &A_FILE : &A_TEXT_FILE, false);
}

void check_page(Checker *checker, PascalCall *call)
{
    check_optional_file(checker, call, &A_TEXT_FILE, true);
}

/* Finds the file of read, write, readln or writeln. Returns its type, which is unknown if the
 * first argument is in error, since that may have been meant as a file. */
const PascalType *find_file(Checker *checker, PascalCall *call, bool writes, bool ends_line)
{
    const Argument *first = call->arguments.count ? &call->arguments.items[0] : NULL;
    if (first && !writes && dialect_of(checker)->result_is_variable)
        check_own_name(checker, first->value);
    const PascalType *type = first ? check_expression(checker, first->value) : NULL;
    if (type == &UNKNOWN_TYPE)
        return type;
    if (type && is_file(type)) {
        if (writes)
            check_no_width(checker, first);
        take_file(checker, call, ends_line ? &A_TEXT_FILE : &A_FILE);
    } else {
        imply_file(checker, call, writes);
    }
    if (!ends_line && call->arguments.count == 0 && !dialect_of(checker)->has_turbo_files)
        report_error(checker->diagnostics, call->name.location, "'%s' needs something to %s",
                     call->name.spelling, writes ? "write" : "read");
    return call->file->type;
}

void check_read(Checker *checker, PascalCall *call)
{
    const PascalType *file =
        find_file(checker, call, false, call->callee->required == REQUIRED_READLN);
    for (size_t i = 0; i < call->arguments.count; i++) {
        Expression *target = call->arguments.items[i].value;
        const PascalType *type = check_variable(checker, target, describe_argument(checker, call));
        if (type == &UNKNOWN_TYPE || file == &UNKNOWN_TYPE)
            continue;
        threaten(checker, target, "read into");
        if (file == &TEXT_TYPE && !is_number(type) && type->kind != PASCAL_CHAR)
            report_error(checker->diagnostics, target->span.start,
                         "only numbers and characters can be read from a text file, not %s",
                         quote_type_of(checker, target));
        else if (file != &TEXT_TYPE && !is_assignable(type, file->element))
            report_error(checker->diagnostics, target->span.start,
                         "cannot read %s from a file of %s", quote_type_of(checker, target),
                         quote_type(checker, file->element));
    }
}

static void check_text_item(Checker *checker, const Argument *item)
{
    const PascalType *type = item->value->type;
    if (!is_number(type) && !is_string(type) && type->kind != PASCAL_CHAR &&
        type->kind != PASCAL_BOOLEAN && type != &UNKNOWN_TYPE)
        report_error(
            checker->diagnostics, item->value->span.start,
            "only numbers, characters, booleans and strings can be written to a text file, "
            "not %s",
            quote_type_of(checker, item->value));
    if (!item->width)
        return;
    check_expression(checker, item->width);
    require_class(checker, item->width, &AN_INTEGER, "a field width");
    if (!item->precision)
        return;
    check_expression(checker, item->precision);
    require_class(checker, item->precision, &AN_INTEGER, "a number of decimal places");
    require_class(checker, item->value, &A_REAL, "a value that is written with decimal places");
}

void check_write(Checker *checker, PascalCall *call)
{
    const PascalType *file =
        find_file(checker, call, true, call->callee->required == REQUIRED_WRITELN);
    for (size_t i = 0; i < call->arguments.count; i++) {
        const Argument *item = &call->arguments.items[i];
        check_expression(checker, item->value);
        if (file == &TEXT_TYPE) {
            check_text_item(checker, item);
        } else if (file != &UNKNOWN_TYPE) {
            check_no_width(checker, item);
            if (!coerce(checker, item->value, file->element))
                report_error(checker->diagnostics, item->value->span.start,
                             "cannot write %s to a file of %s", quote_type_of(checker, item->value),
                             quote_type(checker, file->element));
        }
    }
}
