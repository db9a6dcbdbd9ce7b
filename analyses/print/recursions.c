#include "analyses/print/recursions.h"

#include <inttypes.h>

#include "analyses/recursion/calls.h"
#include "analyses/wording.h"
#include "ir/loop.h"

void print_recursion_heading(Text *text, const Recursion *recursion)
{
    text_add(text, "recursion");
    for (size_t i = 0; i < recursion->members.count; i++) {
        const Routine *member = recursion->members.items[i];
        text_format(text, "%s %s (line %" PRIu32 ")", i ? "," : "", member->value->name,
                    member->location.line);
    }
    text_add_char(text, '\n');
}

static void add_row(Text *text, const char *label, const Text *contents)
{
    if (contents->length)
        text_format(text, "  %-12s %s\n", label, text_string(contents));
}

static void add_item(Text *list, const char *item)
{
    text_format(list, "%s%s", list->length ? ", " : "", item);
}

/* The scalars of one array or record are neighbours, and have its name. */
static bool continues_aggregate(const ValueList *parameters, size_t position)
{
    return position > 0 && parameters->items[position]->name &&
           parameters->items[position]->name == parameters->items[position - 1]->name;
}

static void add_parameters(Text *text, const Phases *phases)
{
    const ValueList *parameters = &phases->flat->body->arguments;
    Text each_call = {.arena = text->arena}, each_depth = each_call, all_calls = each_call;
    for (size_t i = 0; i < parameters->count; i++) {
        const Value *parameter = parameters->items[i];
        Text *row = is_uniform(phases, parameter) ? &each_depth : &each_call;
        if (is_passed_on(region_argument(phases->callee->body, i)))
            row = &all_calls;
        if (!continues_aggregate(parameters, i))
            add_item(row, value_in_words(text->arena, parameter));
    }
    add_row(text, "each call:", &each_call);
    add_row(text, "each depth:", &each_depth);
    add_row(text, "all calls:", &all_calls);
}

static void add_condition(Text *text, const Value *mask, bool truth, bool is_bracketed);

static void add_comparison(Text *text, const Op *test, bool truth)
{
    static const char *const symbols[OPCODE_COUNT][2][2] = {[OP_EQ] = {{"<>", "<>"}, {"=", "="}},
                                                            [OP_NE] = {{"=", "="}, {"<>", "<>"}},
                                                            [OP_LT] = {{">=", "<="}, {"<", ">"}},
                                                            [OP_LE] = {{">", "<"}, {"<=", ">="}}};
    bool is_turned = op_operand(test, 0)->kind == VALUE_CONSTANT;
    for (size_t i = 0; i < 2; i++) {
        const Value *operand = op_operand(test, i != is_turned);
        bool is_nil = operand->type == TYPE_POINTER && operand->kind == VALUE_CONSTANT;
        bool is_bitwise = !operand->name && value_made_by(operand, OP_AND);
        text_format(text, is_bitwise ? "(%s)" : "%s",
                    is_nil ? "nil" : value_in_words(text->arena, operand));
        if (i == 0)
            text_format(text, " %s ", symbols[test->opcode][truth][is_turned]);
    }
}

/* Whether the mask only says that an environment is still in a calling loop. */
static bool is_loop_mask(const Value *mask)
{
    return mask->kind == VALUE_ARGUMENT && mask->region->owner && mask->position == 0;
}

/* A short circuit has become a selection. */
static bool is_connective(const Op *op)
{
    if (op->opcode == OP_SELECT)
        return value_equals(op_operand(op, 1), true) || value_equals(op_operand(op, 2), false);
    return op->opcode == OP_AND || op->opcode == OP_OR;
}

static void add_connective(Text *text, const Op *op, bool truth, bool is_bracketed)
{
    bool selects = op->opcode == OP_SELECT;
    bool is_or = selects ? value_equals(op_operand(op, 1), true) : op->opcode == OP_OR;
    bool is_conjunction = is_or != truth;
    const Value *second = op_operand(op, selects && is_or ? 2 : 1);
    if (is_loop_mask(op_operand(op, 0))) {
        add_condition(text, second, truth, is_bracketed);
        return;
    }
    text_add(text, is_bracketed && !is_conjunction ? "(" : "");
    add_condition(text, op_operand(op, 0), truth, is_conjunction);
    text_add(text, is_conjunction ? " and " : " or ");
    add_condition(text, second, truth, is_conjunction);
    text_add(text, is_bracketed && !is_conjunction ? ")" : "");
}

static void add_condition(Text *text, const Value *mask, bool truth, bool is_bracketed)
{
    enum { LENGTH_LIMIT = 200 };
    bool is_opened = mask->kind == VALUE_RESULT && !mask->name && text->length < LENGTH_LIMIT;
    const Op *op = is_opened ? mask->op : NULL;
    if (op && op->opcode == OP_NOT)
        add_condition(text, op_operand(mask->op, 0), !truth, is_bracketed);
    else if (op && is_connective(op))
        add_connective(text, mask->op, truth, is_bracketed);
    else if (op && op_has(op, TRAIT_COMPARISON) && op->opcode != OP_ULT && op->opcode != OP_ULE)
        add_comparison(text, mask->op, truth);
    else
        text_format(text, "%s%s", truth ? "" : "not ", value_in_words(text->arena, mask));
}

static void add_call(Text *text, const Phases *phases, const Op *call)
{
    const ValueList *parameters = &phases->flat->body->arguments;
    Text arguments = {.arena = text->arena}, guard = {.arena = text->arena};
    for (size_t i = 0; i < parameters->count; i++)
        if (!continues_aggregate(parameters, i))
            add_item(&arguments, value_in_words(text->arena, op_operand(call, 1 + i)));
    Text row = {.arena = text->arena};
    text_format(&row, "line %" PRIu32 ", with (%s)", call->location.line, text_string(&arguments));

    const Op *branch = op_owner(call), *loop = op_enclosing_loop(call);
    if (loop)
        text_format(&row, " in the loop at line %" PRIu32, loop->location.line);
    if (branch && branch->opcode == OP_IF && !is_loop_mask(op_operand(branch, 0))) {
        add_condition(&guard, op_operand(branch, 0), true, false);
        text_format(&row, " if %s", text_string(&guard));
    }
    add_row(text, "call:", &row);
}

/* The least line after `line` on which an op of the head, or of the tail, does work; or 0. */
static uint32_t next_line(const Phases *phases, const Region *region, bool late, uint32_t line)
{
    uint32_t least = 0;
    FOR_EACH_OP(op, region) {
        uint32_t own = op->location.line > line ? op->location.line : 0;
        bool only_joins = op->opcode == OP_SELECT || op->opcode == OP_NOT ||
                          op_has(op, TRAIT_TERMINATOR | TRAIT_ADDRESS) ||
                          (op->opcode == OP_STORE && op_operand(op, 0)->kind == VALUE_VARIABLE);
        if (is_calling_loop(phases, op))
            own = next_line(phases, loop_body(op), late, line);
        else if (guarded_call(phases, op) || only_joins || is_late(phases, op) != late)
            own = 0;
        least = own && (!least || own < least) ? own : least;
    }
    return least;
}

static void add_lines(Text *text, const Phases *phases, bool late)
{
    Text lines = {.arena = text->arena}, row = {.arena = text->arena};
    size_t count = 0;
    for (uint32_t line = 0; (line = next_line(phases, phases->flat->body, late, line)); count++)
        add_item(&lines, arena_format(text->arena, "%" PRIu32, line));
    if (count)
        text_format(&row, "line%s %s", count > 1 ? "s" : "", text_string(&lines));
    else
        text_add(&row, "none");
    add_row(text, late ? "tail:" : "head:", &row);
}

void print_phases(Text *text, const Phases *phases, const Fold *folds, const char *const *names)
{
    add_parameters(text, phases);
    add_lines(text, phases, false);
    for (size_t i = 0; i < phases->calls.count; i++)
        add_call(text, phases, phases->calls.items[i]);
    add_lines(text, phases, true);
    for (size_t i = 0; i < phases->flat->results.count; i++) {
        Text row = {.arena = text->arena};
        text_add(&row, names[i] ? names[i] : "...");
        if (folds[i].combines)
            text_format(&row, ", a reduction by '%s'", opcode_table[folds[i].combiner].name);
        if (i == 0 || names[i] != names[i - 1] || folds[i].combines)
            add_row(text, "result:", &row);
    }
}

static void add_footprint(Text *row, const Footprint *footprint)
{
    if (footprint->kind == FOOTPRINT_NONE) {
        text_add(row, "they share nothing that is written");
    } else if (footprint->kind != FOOTPRINT_SEGMENT) {
        text_format(row,
                    footprint->node->type == TYPE_POINTER ? "each keeps to %s^%s, in a tree"
                                                          : "each keeps to element %s%s, in a heap",
                    value_in_words(row->arena, footprint->node),
                    footprint->kind == FOOTPRINT_SUBTREE ? " and its children" : "");
    } else {
        const char *low = value_in_words(row->arena, footprint->low);
        text_format(row, "each keeps to the elements %s..%s%s%s%s", low,
                    footprint->is_length ? low : "", footprint->is_length ? " + " : "",
                    value_in_words(row->arena, footprint->high), footprint->offset ? " - 1" : "");
        text_add(row, footprint->shares_ends ? ", and only reads the two at the ends" : "");
    }
}

void print_independence(Text *text, const Recursion *recursion, const char *obstacle)
{
    Text row = {.arena = text->arena};
    obstacle = recursion->conflict ? recursion->conflict : obstacle;
    if (obstacle)
        text_add(&row, recursion->advice ? recursion->advice : obstacle);
    else
        add_footprint(&row, &recursion->footprint);
    add_row(text, obstacle ? "in order:" : "independent:", &row);
}
