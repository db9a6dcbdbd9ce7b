/* Names are given in the order of the text, unless the options ask for the ids of values, so a
 * module that was read back prints as it did before. */
#include "ir/text/print.h"

#include <inttypes.h>
#include <string.h>

#include "ir/fork.h"
#include "ir/loop.h"
#include "ir/text/spell.h"

/* Deeper code is indented no further, which keeps the size of the text linear. */
enum { MAX_INDENTED_DEPTH = 40 };

typedef struct {
    const char *name;
    const char **fields;
} RecordNames;

typedef struct {
    Arena *scratch;
    PrintOptions options;
    Text *text;
    Text records; /* the declarations of those that have been mentioned */

    Map names;        /* of values, and of the ops that have a label */
    Map record_names; /* from shapes */
    Map scopes;       /* from each routine, that of its parameters and variables */
    NameScope globals, shapes;

    /* Of the routine that is being printed. */
    NameScope locals, labels;
    const char *file;
    unsigned depth;
} Printer;

static void add(Printer *printer, const char *string)
{
    text_add(printer->text, string);
}

static void add_quoted(Printer *printer, const char *before, const char *string)
{
    add(printer, before);
    spell_string(printer->text, string, strlen(string));
}

static void indent(Printer *printer)
{
    unsigned depth = printer->depth < MAX_INDENTED_DEPTH ? printer->depth : MAX_INDENTED_DEPTH;
    text_format(printer->text, "%*s", (int)(2 * depth), "");
}

/* ---- Shapes ---- */

static const RecordNames *declare_record(Printer *printer, const Shape *shape);

static void print_shape(Printer *printer, Text *text, const Shape *shape)
{
    for (; shape->kind == SHAPE_ARRAY; shape = shape->element) {
        if (shape->open)
            text_add(text, "[*] ");
        else
            text_format(text, "[%" PRId64 "..%" PRId64 "] ", shape->low, shape->high);
    }
    bool is_scalar = shape->kind == SHAPE_SCALAR;
    text_add(text, is_scalar ? type_name(shape->type) : declare_record(printer, shape)->name);
}

/* A record is declared when it is first mentioned, after those that it holds. */
static const RecordNames *declare_record(Printer *printer, const Shape *shape)
{
    RecordNames *names = map_get(&printer->record_names, shape);
    if (names)
        return names;

    Arena *scratch = printer->scratch;
    names = NEW(scratch, RecordNames);
    names->fields = NEW_ARRAY(scratch, const char *, shape->field_count);
    NameScope scope = {0};
    Text fields = {.arena = scratch};
    for (size_t i = 0; i < shape->field_count; i++) {
        names->fields[i] = spell_new_name(scratch, &scope, SIGIL_FIELD, shape->fields[i].name);
        text_format(&fields, "%s %s: ", i ? "," : "", names->fields[i]);
        print_shape(printer, &fields, shape->fields[i].shape);
    }
    names->name = spell_new_name(scratch, &printer->shapes, SIGIL_SHAPE, shape->name);
    text_format(&printer->records, "%s %s {%s }\n", shape->kind == SHAPE_UNION ? "union" : "record",
                names->name, text_string(&fields));
    map_put(scratch, &printer->record_names, shape, names);
    return names;
}

/* ---- Values ---- */

static const char *give_name(Printer *printer, NameScope *scope, Sigil sigil, const void *thing,
                             const char *identifier)
{
    const char *name = map_get(&printer->names, thing);
    if (!name) {
        name = spell_new_name(printer->scratch, scope, sigil, identifier);
        map_put(printer->scratch, &printer->names, thing, name);
    }
    return name;
}

static void print_value(Printer *printer, const char *before, const Value *value)
{
    add(printer, before);
    if (value->kind == VALUE_CONSTANT)
        spell_constant(printer->text, value->type, value->constant);
    else if (printer->options.names_by_id && !map_get(&printer->names, value))
        text_format(printer->text, "%%%s%s%" PRIu32, value->name ? value->name : "",
                    value->name ? "." : "", value->id);
    else
        add(printer, give_name(printer, &printer->locals, SIGIL_LOCAL, value, value->name));
    if (value->varying)
        add(printer, "*");
}

static void print_label(Printer *printer, const Op *op)
{
    add(printer, " ");
    add(printer, give_name(printer, &printer->labels, SIGIL_LABEL, op, NULL));
}

static bool same_file(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static void print_location(Printer *printer, Location location)
{
    if (printer->options.omit_locations)
        return;
    add(printer, " at ");
    if (!location.file) {
        add(printer, "unknown");
        return;
    }
    if (!same_file(location.file, printer->file)) {
        add_quoted(printer, "", location.file);
        add(printer, ":");
    }
    text_format(printer->text, "%" PRIu32 ":%" PRIu32, location.line, location.column);
}

/* ---- Ops ---- */

static void print_leading_attribute(Printer *printer, const Op *op)
{
    const Attribute *attribute = &op->attribute;
    switch (opcode_table[op->opcode].attribute) {
    case ATTRIBUTE_SERVICE:
        text_format(printer->text, " %s", service_table[attribute->service].name);
        break;
    case ATTRIBUTE_TARGET:
        print_label(printer, attribute->target);
        break;
    case ATTRIBUTE_OWNER:
        print_value(printer, " ", attribute->owner->value);
        break;
    case ATTRIBUTE_COMBINER:
        text_format(printer->text, " %s", opcode_table[attribute->combiner].name);
        break;
    case ATTRIBUTE_CHOICE:
        text_format(printer->text, " %s", choice_names[attribute->choice]);
        break;
    default:
        break;
    }
}

static void print_trailing_attribute(Printer *printer, const Op *op)
{
    switch (opcode_table[op->opcode].attribute) {
    case ATTRIBUTE_FIELD:
        add(printer, ", ");
        add(printer,
            declare_record(printer, op_operand(op, 0)->shape)->fields[op->attribute.field]);
        break;
    case ATTRIBUTE_SHAPE:
        add(printer, op->operands.count ? " as " : " ");
        print_shape(printer, printer->text, op->attribute.shape);
        break;
    case ATTRIBUTE_MESSAGE:
        add_quoted(printer, " else ", op->attribute.message);
        break;
    default:
        break;
    }
}

static void print_counting(Printer *printer, const Op *loop)
{
    print_value(printer, " ", loop_index(loop));
    print_value(printer, " = ", loop_first(loop));
    print_value(printer, " to ", loop_last(loop));
    if (loop_step(loop) != 1)
        text_format(printer->text, " step %" PRId64, loop_step(loop));
    if (loop->opcode == OP_VECTOR && !value_equals(vector_safe_length(loop), UNLIMITED_LENGTH))
        print_value(printer, " safe ", vector_safe_length(loop));
}

static void print_carried(Printer *printer, const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        print_value(printer, i ? ", " : " carrying (", loop_carried(loop, i));
        print_value(printer, " = ", loop_initial(loop, i));
    }
    if (loop_carried_count(loop))
        add(printer, ")");
}

static void print_arguments(Printer *printer, const Op *op, size_t first)
{
    add(printer, "(");
    for (size_t i = first; i < op->operands.count; i++)
        print_value(printer, i > first ? ", " : "", op_operand(op, i));
    add(printer, ")");
}

static void print_operands(Printer *printer, const Op *op)
{
    if (loop_is_counted(op))
        print_counting(printer, op);
    if (op->opcode == OP_CALL)
        print_value(printer, " ", op_operand(op, 0));

    if (opcode_carries(op->opcode))
        print_carried(printer, op);
    else if (op->opcode == OP_CALL || op->opcode == OP_SERVICE)
        print_arguments(printer, op, opcode_table[op->opcode].operand_count);
    else
        for (size_t i = 0; i < op->operands.count; i++)
            print_value(printer, i ? ", " : " ", op_operand(op, i));
}

static void print_notes(Printer *printer, const Op *op)
{
    for (unsigned bit = 0; bit < LOOP_NOTE_COUNT; bit++)
        if (op->flags >> bit & 1)
            text_format(printer->text, " %s", loop_note_names[bit]);
    if (op->flags & CALL_EXCLUSIVE)
        add(printer, " exclusive");
    if (op->flags & REDUCE_UNORDERED)
        add(printer, " unordered");
    for (size_t i = 0; i < op->origins.count && !printer->options.omit_locations; i++)
        add_quoted(printer, i ? ", " : " from ", op->origins.items[i]->id);
}

/* The parser supplies a yield of nothing, at the location of the region's owner. */
static bool goes_without_saying(const Printer *printer, const Op *op)
{
    if (op->opcode != OP_YIELD || op->operands.count || op->next)
        return false;
    Location owner = op_owner(op) ? op_owner(op)->location : op->parent->routine->location;
    return printer->options.omit_locations ||
           (same_file(owner.file, op->location.file) && owner.line == op->location.line &&
            owner.column == op->location.column);
}

static bool is_blank(const Printer *printer, const Region *region)
{
    return region->first && goes_without_saying(printer, region->first);
}

static void print_op(Printer *printer, const Op *op);

static void open_braces(Printer *printer)
{
    add(printer, " {\n");
    printer->depth++;
}

static void close_braces(Printer *printer)
{
    printer->depth--;
    indent(printer);
    add(printer, "}");
}

static void print_ops(Printer *printer, const Region *region)
{
    FOR_EACH_OP(op, region)
        if (!goes_without_saying(printer, op))
            print_op(printer, op);
}

static void print_region(Printer *printer, const Region *region)
{
    open_braces(printer);
    print_ops(printer, region);
    close_braces(printer);
}

/* The cases of each region of a switch, as text. */
static Text *spell_cases(Printer *printer, const Op *op)
{
    Text *lists = NEW_ARRAY(printer->scratch, Text, op->regions.count);
    for (size_t i = 0; i < op->attribute.cases.count; i++) {
        const Case *range = &op->attribute.cases.items[i];
        Text *list = &lists[range->region];
        list->arena = printer->scratch;
        text_format(list, "%s %" PRId64, list->length ? "," : "", range->low);
        if (range->high != range->low)
            text_format(list, "..%" PRId64, range->high);
    }
    return lists;
}

static void print_arms(Printer *printer, const Op *op)
{
    const Text *lists = spell_cases(printer, op);
    open_braces(printer);
    for (size_t i = 0; i < op->regions.count; i++) {
        bool is_last = i + 1 == op->regions.count;
        if (is_last && !lists[i].length && is_blank(printer, op_region(op, i)))
            break;
        indent(printer);
        if (!is_last || lists[i].length)
            text_format(printer->text, "case%s%s", text_string(&lists[i]), is_last ? " " : "");
        if (is_last)
            add(printer, "else");
        print_region(printer, op_region(op, i));
        add(printer, "\n");
    }
    close_braces(printer);
}

static void print_regions(Printer *printer, const Op *op)
{
    if (op->opcode == OP_SWITCH) {
        print_arms(printer, op);
        return;
    }
    if (op->regions.count > 0)
        print_region(printer, op_region(op, 0));
    if (op->regions.count > 1 && !is_blank(printer, op_region(op, 1))) {
        add(printer, " else");
        print_region(printer, op_region(op, 1));
    }
}

static void print_op(Printer *printer, const Op *op)
{
    indent(printer);
    for (size_t i = 0; i < op->results.count; i++)
        print_value(printer, i ? ", " : "", op_result(op, i));
    text_format(printer->text, "%s%s", op->results.count ? " = " : "",
                op_is_fork(op) ? "fork" : opcode_table[op->opcode].name);
    if (opcode_has_label(op->opcode))
        print_label(printer, op);
    print_leading_attribute(printer, op);
    print_operands(printer, op);
    print_trailing_attribute(printer, op);
    if (op->mask)
        print_value(printer, " if ", op_mask(op));

    size_t implied = implied_result_count(op);
    for (size_t i = implied; i < op->results.count; i++)
        text_format(printer->text, "%s %s", i > implied ? "," : " ->",
                    type_name(op_result(op, i)->type));
    print_notes(printer, op);
    print_location(printer, op->location);
    print_regions(printer, op);
    add(printer, "\n");
}

/* ---- Declarations ---- */

static void print_annotations(Printer *printer, const AnnotationList *annotations)
{
    for (size_t i = 0; i < annotations->count; i++) {
        const Annotation *annotation = &annotations->items[i];
        text_format(printer->text, "%s %s", i ? "," : " with",
                    annotation_table[annotation->kind].name);
        for (size_t j = 0; j < annotation->arguments.count; j++)
            text_format(printer->text, "%s%" PRId64, j ? ", " : "(",
                        annotation->arguments.items[j]);
        for (size_t j = 0; j < annotation->words.count; j++)
            add_quoted(printer, j ? ", " : "(", annotation->words.items[j]);
        add(printer, annotation->arguments.count || annotation->words.count ? ")" : "");
        print_location(printer, annotation->location);
    }
}

static void print_variable(Printer *printer, const Variable *variable)
{
    const Value *reference = variable->reference;
    indent(printer);
    print_value(printer, variable->contents ? "constant " : "var ", reference);
    if (variable->contents) {
        add(printer, " = ");
        spell_string(printer->text, variable->contents, reference->shape->size[LAYOUT_64_BIT]);
    } else {
        add(printer, ": ");
        print_shape(printer, printer->text, reference->shape);
        const char *file = printer->file;
        printer->file = NULL;
        print_annotations(printer, &variable->annotations);
        printer->file = file;
    }
    add(printer, "\n");
}

static void print_signature(Printer *printer, const Routine *routine)
{
    add(printer, "(");
    for (size_t i = 0; i < routine->body->arguments.count; i++) {
        const Value *parameter = region_argument(routine->body, i);
        print_value(printer, i ? ", " : "", parameter);
        text_format(printer->text, ": %s", type_name(parameter->type));
        if (parameter->shape) {
            add(printer, " ");
            print_shape(printer, printer->text, parameter->shape);
        }
    }
    add(printer, ")");
    for (size_t i = 0; i < routine->results.count; i++)
        text_format(printer->text, "%s %s", i ? "," : " ->", type_name(routine->results.items[i]));
}

static void print_definition(Printer *printer, const Routine *routine)
{
    printer->locals = (NameScope){.outer = map_get(&printer->scopes, routine)};
    printer->labels = (NameScope){0};
    printer->file = NULL;

    print_value(printer, routine == routine->module->main ? "main " : "routine ", routine->value);
    print_signature(printer, routine);
    if (routine->parent)
        print_value(printer, " in ", routine->parent->value);
    if (routine->is_exported)
        add(printer, " exported");
    if (routine->growth && !printer->options.omit_locations)
        text_format(printer->text, " growth %zu", routine->growth);
    if (routine->recursion && !printer->options.omit_locations)
        add_quoted(printer, " from ", routine->recursion->id);
    print_location(printer, routine->location);
    printer->file = routine->location.file;

    open_braces(printer);
    for (size_t i = 0; i < routine->variables.count; i++)
        print_variable(printer, routine->variables.items[i]);
    print_ops(printer, routine->body);
    close_braces(printer);
    add(printer, "\n");
}

static void print_source_loop(Printer *printer, const SourceLoop *loop)
{
    add_quoted(printer, "source ", loop->id);
    text_format(printer->text, " %s", source_loop_kind_name(loop->kind));
    add_quoted(printer, " in ", loop->routine);
    print_location(printer, loop->location);
    text_format(printer->text, " to %" PRIu32, loop->end_line);
    print_annotations(printer, &loop->annotations);
    add(printer, "\n");
}

static void name_variables(Printer *printer, NameScope *scope, Sigil sigil,
                           const VariableList *variables)
{
    for (size_t i = 0; i < variables->count; i++) {
        const Value *reference = variables->items[i]->reference;
        give_name(printer, scope, sigil, reference, reference->name);
    }
}

/* Names all that can be mentioned outside the routine that declares it. */
static void name_declarations(Printer *printer, const Module *module)
{
    name_variables(printer, &printer->globals, SIGIL_GLOBAL, &module->globals);
    for (size_t i = 0; i < module->routines.count; i++) {
        const Routine *routine = module->routines.items[i];
        give_name(printer, &printer->globals, SIGIL_GLOBAL, routine->value, routine->value->name);

        NameScope *scope = NEW(printer->scratch, NameScope);
        scope->outer = routine->parent ? map_get(&printer->scopes, routine->parent) : NULL;
        map_put(printer->scratch, &printer->scopes, routine, scope);
        for (size_t j = 0; j < routine->body->arguments.count; j++) {
            const Value *parameter = region_argument(routine->body, j);
            give_name(printer, scope, SIGIL_LOCAL, parameter, parameter->name);
        }
        name_variables(printer, scope, SIGIL_LOCAL, &routine->variables);
    }
}

static Printer start_printer(const Module *module, PrintOptions options)
{
    Arena *scratch = arena_create();
    Printer printer = {.scratch = scratch, .options = options, .records.arena = scratch};
    name_declarations(&printer, module);
    return printer;
}

void print_module(Text *text, const Module *module, PrintOptions options)
{
    Printer printer = start_printer(module, options);
    Text rest = {.arena = printer.scratch};
    printer.text = &rest;

    if (module->cells)
        text_format(&rest, "\ncells %u\n", module->cells);
    for (size_t i = 0; i < module->source_loops.count && !options.omit_locations; i++) {
        add(&printer, i ? "" : "\n");
        print_source_loop(&printer, module->source_loops.items[i]);
    }
    for (size_t i = 0; i < module->globals.count; i++) {
        add(&printer, i ? "" : "\n");
        print_variable(&printer, module->globals.items[i]);
    }
    for (size_t i = 0; i < module->routines.count; i++) {
        add(&printer, "\n");
        print_definition(&printer, module->routines.items[i]);
    }

    text_format(text, "vir %d\n%s", TEXT_VERSION, printer.records.length ? "\n" : "");
    text_add(text, text_string(&printer.records));
    text_add(text, text_string(&rest));
    arena_destroy(printer.scratch);
}

void print_routine(Text *text, const Routine *routine, PrintOptions options)
{
    Printer printer = start_printer(routine->module, options);
    printer.text = text;
    print_definition(&printer, routine);
    arena_destroy(printer.scratch);
}

void print_lone_op(Text *text, const Op *op, PrintOptions options)
{
    Printer printer = start_printer(op->module, options);
    printer.text = text;
    printer.locals.outer = map_get(&printer.scopes, op_routine(op));
    print_op(&printer, op);
    arena_destroy(printer.scratch);
}
