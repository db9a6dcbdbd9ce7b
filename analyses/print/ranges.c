/* One line for each named integer: its range where it is defined, its relations to other values,
 * and what is known of it by the end of its statement sequence, if checks and accesses have added
 * to that.
 *
 *     ranges in run
 *       y (line 16): any; later 10..60
 *       j (line 23): 2..100; j >= i + 1; j <= n
 */
#include "analyses/print/ranges.h"

#include <inttypes.h>

#include "analyses/range.h"
#include "analyses/wording.h"

typedef struct {
    Text *text;
    Analyses *analyses;
    Arena *arena;
    Dictionary printed; /* passes copy code, and the copies would say the same again */
} Printer;

static void add_range(Text *line, Interval range, Type type)
{
    Interval whole = interval_of_type(type);
    if (interval_within(whole, range))
        text_add(line, "any");
    else if (range.low == range.high)
        text_format(line, "%" PRId64, range.low);
    else if (range.high == whole.high)
        text_format(line, "at least %" PRId64, range.low);
    else if (range.low == whole.low)
        text_format(line, "at most %" PRId64, range.high);
    else
        text_format(line, "%" PRId64 "..%" PRId64, range.low, range.high);
}

/* Solves `relation >= 0` for the value. */
static void add_relation(Text *line, const Value *value, Linear relation)
{
    int64_t factor = linear_take(&relation, value), sign = factor > 0 ? 1 : -1;
    Linear own = linear_constant(TYPE_I64, 0), rest = own, atom = linear_atom(value);
    linear_add(&own, &atom, sign * factor);
    linear_add(&rest, &relation, -sign);
    text_format(line, "; %s %s %s", linear_in_words(line->arena, &own),
                sign > 0 ? ">=" : "<=", linear_in_words(line->arena, &rest));
}

static void print_line(Printer *printer, const Text *line)
{
    if (dictionary_get(&printer->printed, line->bytes, line->length))
        return;
    dictionary_put(printer->arena, &printer->printed, line->bytes, line->length, printer);
    text_format(printer->text, "  %s\n", text_string(line));
}

/* `at` is the first op that can see the value. */
static void print_value(Printer *printer, const Value *value, Location location, const Op *at)
{
    if (!value->name || !type_is_integer(value->type))
        return;
    Text line = {.arena = printer->arena};
    text_format(&line, "%s (line %" PRIu32 "): ", value->name, location.line);
    Interval range = value_range(printer->analyses, value, at);
    add_range(&line, range, value->type);

    Linear form = linear_form(value);
    if (form.count > 0 && linear_factor(&form, value) == 0)
        text_format(&line, "; %s = %s", value->name, linear_in_words(line.arena, &form));
    LinearList relations = value_relations(printer->analyses, line.arena, value, at);
    for (size_t i = 0; i < relations.count; i++)
        add_relation(&line, value, relations.items[i]);

    Interval later = value_range(printer->analyses, value, at->parent->last);
    if (!interval_within(range, later)) {
        text_add(&line, "; later ");
        add_range(&line, interval_meet(range, later), value->type);
    }
    print_line(printer, &line);
}

static void print_region(Printer *printer, const Region *region, Location location)
{
    for (size_t i = 0; i < region->arguments.count; i++)
        print_value(printer, region_argument(region, i), location, region->first);
    FOR_EACH_OP(op, region) {
        if (op->flags & LOOP_FALLBACK)
            continue;
        for (size_t i = 0; i < op->regions.count; i++)
            print_region(printer, op_region(op, i), op->location);
        for (size_t i = 0; i < op->results.count; i++)
            print_value(printer, op_result(op, i), op->location, op->next);
    }
}

static void print_variables(Printer *printer, const VariableList *variables)
{
    for (size_t i = 0; i < variables->count; i++) {
        const Variable *variable = variables->items[i];
        const Shape *shape = variable->reference->shape;
        bool is_array = shape->kind == SHAPE_ARRAY;
        while (shape->kind == SHAPE_ARRAY)
            shape = shape->element;
        if (!variable->reference->name || variable->contents || shape->kind != SHAPE_SCALAR ||
            !type_is_integer(shape->type))
            continue;
        Text line = {.arena = printer->arena};
        text_format(&line, "%s (%s): ", variable->reference->name,
                    is_array ? "every element" : "always");
        add_range(&line, variable_range(printer->analyses, variable, shape->type), shape->type);
        print_line(printer, &line);
    }
}

void print_ranges(Text *text, Analyses *analyses)
{
    const Module *module = analyses->module;
    for (size_t i = 0; i < module->routines.count; i++) {
        const Routine *routine = module->routines.items[i];
        if (routine_lacks_source(routine))
            continue;
        Printer printer = {text, analyses, arena_create(), {0}};
        text_format(text, "ranges in %s\n", routine->value->name);
        if (routine == module->main)
            print_variables(&printer, &module->globals);
        print_variables(&printer, &routine->variables);
        print_region(&printer, routine->body, routine->location);
        arena_destroy(printer.arena);
    }
}
