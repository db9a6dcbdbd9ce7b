#include "analyses/wording.h"

#include <inttypes.h>
#include <string.h>

#include "support/text.h"

enum { DEPTH_LIMIT = 5 };

static void add_value(Text *text, const Value *value, int depth, bool as_factor);

static void add_term(Text *text, Term term, bool leads, int depth)
{
    text_add(text, term.factor < 0 ? (leads ? "-" : " - ") : (leads ? "" : " + "));
    uint64_t size = term.factor < 0 ? -(uint64_t)term.factor : (uint64_t)term.factor;
    if (size != 1 || !term.atom)
        text_format(text, "%" PRIu64 "%s", size, term.atom ? " * " : "");
    if (term.atom)
        add_value(text, term.atom, depth + 1, false);
}

/* What is added comes before what is subtracted, as people write it. */
static void add_sum(Text *text, const Linear *form, int depth)
{
    size_t start = text->length;
    for (int subtracted = 0; subtracted < 2; subtracted++) {
        for (size_t i = form->count; i-- > 0;)
            if ((form->terms[i].factor < 0) == subtracted)
                add_term(text, form->terms[i], text->length == start, depth);
        bool constant_fits = form->constant ? (form->constant < 0) == subtracted
                                            : subtracted && text->length == start;
        if (constant_fits)
            add_term(text, (Term){NULL, form->constant}, text->length == start, depth);
    }
}

static void add_element(Text *text, const Op *element, int depth)
{
    add_value(text, op_operand(element, 0), depth, false);
    bool continues = value_made_by(op_operand(element, 0), OP_ELEMENT) != NULL;
    text->length -= continues;
    text_add(text, continues ? ", " : "[");
    add_value(text, op_operand(element, 1), depth + 1, false);
    text_add(text, "]");
}

static void add_reference(Text *text, const Op *op, int depth)
{
    if (op->opcode == OP_ELEMENT) {
        add_element(text, op, depth);
        return;
    }
    if ((op->opcode == OP_VIEW || op->opcode == OP_DEREF) && op_result(op, 0)->name) {
        text_add(text, op_result(op, 0)->name);
        return;
    }
    const Value *whole = op_operand(op, 0);
    add_value(text, whole, depth + (op->opcode == OP_DEREF), false);
    if (op->opcode == OP_DEREF && !op_result(op, 0)->shape->open)
        text_add(text, "^");
    if (op->opcode == OP_FIELD && whole->shape->fields[op->attribute.field].name)
        text_format(text, ".%s", whole->shape->fields[op->attribute.field].name);
}

static const char *operator_symbol(const Op *op)
{
    static const char *const symbols[OPCODE_COUNT] = {
        [OP_ADD] = "+",   [OP_SUB] = "-",    [OP_MUL] = "*",    [OP_DIV] = "div", [OP_UDIV] = "div",
        [OP_MOD] = "mod", [OP_REM] = "mod",  [OP_UREM] = "mod", [OP_AND] = "and", [OP_OR] = "or",
        [OP_SHL] = "shl", [OP_USHR] = "shr", [OP_SHR] = "shr",  [OP_EQ] = "=",    [OP_NE] = "<>",
        [OP_LT] = "<",    [OP_LE] = "<=",
    };
    bool divides_reals = op->opcode == OP_DIV && type_is_real(op_result(op, 0)->type);
    return divides_reals ? "/" : symbols[op->opcode];
}

static void add_operation(Text *text, const Op *op, int depth)
{
    if (operator_symbol(op)) {
        add_value(text, op_operand(op, 0), depth + 1, true);
        text_format(text, " %s ", operator_symbol(op));
        add_value(text, op_operand(op, 1), depth + 1, true);
    } else if (op_has(op, TRAIT_ARITHMETIC)) {
        text_format(text, "%s(", opcode_table[op->opcode].name);
        for (size_t i = 0; i < op->operands.count; i++) {
            text_add(text, i ? ", " : "");
            add_value(text, op_operand(op, i), depth + 1, false);
        }
        text_add(text, ")");
    } else {
        text_add(text, "...");
    }
}

static void add_computed(Text *text, const Value *value, int depth, bool as_factor)
{
    Linear form = type_is_integer(value->type) ? linear_form(value) : linear_atom(value);
    bool is_sum = form.count != 1 || form.terms[0].atom != value;
    bool bracketed = as_factor && (is_sum || operator_symbol(value->op));
    text_add(text, bracketed ? "(" : "");
    if (is_sum)
        add_sum(text, &form, depth);
    else
        add_operation(text, value->op, depth);
    text_add(text, bracketed ? ")" : "");
}

/* What `new`, `read` or a call gave has no name of its own, but the variable that got it has. */
static const char *name_of(const Value *value)
{
    if (value->name || value->kind != VALUE_RESULT || op_has(value->op, TRAIT_LANEWISE))
        return value->name;
    FOR_EACH_USE(use, value)
        if (use->user->opcode == OP_STORE && op_operand(use->user, 0)->kind == VALUE_VARIABLE)
            return op_operand(use->user, 0)->name;
    return NULL;
}

static void add_value(Text *text, const Value *value, int depth, bool as_factor)
{
    if (value->kind == VALUE_CONSTANT && type_is_real(value->type))
        text_format(text, "%g", value->constant.real);
    else if (value->kind == VALUE_CONSTANT)
        text_format(text, "%" PRId64, value->constant.integer);
    else if (value->wording)
        text_add(text, value->wording);
    else if (value->kind == VALUE_RESULT && op_has(value->op, TRAIT_ADDRESS))
        add_reference(text, value->op, depth);
    else if (name_of(value))
        text_add(text, name_of(value));
    else if (value->kind != VALUE_RESULT || depth > DEPTH_LIMIT)
        text_add(text, "...");
    else if (value->op->opcode == OP_LOAD || op_has(value->op, TRAIT_CONVERSION))
        add_value(text, op_operand(value->op, 0), depth, as_factor);
    else
        add_computed(text, value, depth, as_factor);
}

const char *value_in_words(Arena *arena, const Value *value)
{
    Text text = {.arena = arena};
    add_value(&text, value, 0, false);
    return text_string(&text);
}

const char *linear_in_words(Arena *arena, const Linear *form)
{
    Text text = {.arena = arena};
    add_sum(&text, form, 0);
    return text_string(&text);
}

static bool is_elsewhere(Location place, Location subject)
{
    return place.file && subject.file && strcmp(place.file, subject.file) != 0;
}

const char *line_in_words(Arena *arena, Location place, Location subject)
{
    return is_elsewhere(place, subject)
               ? arena_format(arena, "line %" PRIu32 " of %s", place.line, place.file)
               : arena_format(arena, "line %" PRIu32, place.line);
}

const char *op_line_in_words(Arena *arena, const Op *op)
{
    const Op *loop = op_enclosing_loop(op);
    while (loop && !is_elsewhere(op->location, loop->location))
        loop = op_enclosing_loop(loop);
    return line_in_words(arena, op->location, (loop ? loop : op)->location);
}
