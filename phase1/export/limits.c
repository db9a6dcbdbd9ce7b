/* What cannot cross between a unit and its caller, and what each entry needs of the wrapper. */
#include <string.h>

#include "ir/reference.h"
#include "phase1/export/entries.h"

/* ---- Types ---- */

typedef struct {
    Lowering *lowering;
    Map seen;
} Inspection;

static const char *type_obstacle(Inspection *inspection, const PascalType *type);

static bool is_packed_record(const PascalType *type)
{
    while (type->kind == PASCAL_ARRAY)
        type = type->element;
    return type->is_tight;
}

static const char *record_obstacle(Inspection *inspection, const PascalType *record)
{
    if (record->is_counted && (record->is_tight || record->fields.variant_part))
        return "a packed or variant record with a dynamic array or a long string";
    for (size_t i = 0; i < record->members.count; i++) {
        const PascalType *field = record->members.items[i]->type;
        const char *obstacle = type_obstacle(inspection, field);
        if (obstacle)
            return obstacle;
        if (!record->is_tight && is_packed_record(field))
            return "a packed record in one that is not packed";
    }
    return NULL;
}

/* The modes that pack enumerations pack sets too. */
static bool is_laid_out_alike(Lowering *lowering, const PascalType *set)
{
    enum { WORD_MEMBERS = 32, FIRST_WORD_END = 64, LAST_WORD_START = 192 };
    return set->low < FIRST_WORD_END &&
           (set->high >= LAST_WORD_START ||
            (set->high < WORD_MEMBERS && lowering->program->block->dialect->enumeration_size > 1));
}

/* What in the type cannot cross, or NULL. */
static const char *type_obstacle(Inspection *inspection, const PascalType *type)
{
    Lowering *lowering = inspection->lowering;
    if (map_get(&inspection->seen, type))
        return NULL;
    map_put(lowering->scratch, &inspection->seen, type, type);
    if (is_shared(type) && refers_to_raw(&lowering->survey, type))
        return "a dynamic array or long string into whose kind the unit takes addresses";
    switch (type->kind) {
    case PASCAL_POINTER:
        return "a pointer";
    case PASCAL_PROCEDURAL:
    case PASCAL_ROUTINE:
        return "a procedural value";
    case PASCAL_FILE:
    case PASCAL_TEXT:
        return "a file";
    case PASCAL_UNTYPED:
        return "an untyped parameter";
    case PASCAL_CONFORMANT:
        return "a conformant array";
    case PASCAL_SET:
        return is_laid_out_alike(lowering, type) ? NULL : "a set that vpc gives another size";
    case PASCAL_RECORD:
        if (type == library_symbol_of(lowering, "TVarRec")->type)
            return "an 'array of const'";
        return record_obstacle(inspection, type);
    default:
        return is_row(type) ? type_obstacle(inspection, type->element) : NULL;
    }
}

static const char *obstacle_in(Lowering *lowering, const Symbol *symbol)
{
    const char *obstacle = type_obstacle(&(Inspection){.lowering = lowering}, symbol->type);
    bool is_callers = symbol->kind == SYMBOL_VARIABLE || is_passed_by_reference(symbol);
    if (!obstacle && is_callers && is_exposed(&lowering->survey, symbol))
        return "a variable whose address the unit takes";
    return obstacle;
}

static void refuse(Lowering *lowering, const Symbol *symbol, const char *obstacle)
{
    report_error(lowering->compilation->diagnostics, symbol->name.location,
                 "%s'%s' cannot be shared with Free Pascal: it is or holds %s",
                 symbol->kind == SYMBOL_RESULT ? "the result of " : "", symbol->name.spelling,
                 obstacle);
}

/* One that the unit never names is the wrapper's alone. */
bool admit_variable(Lowering *lowering, const Symbol *variable)
{
    const char *obstacle = variable->used ? obstacle_in(lowering, variable) : NULL;
    if (obstacle)
        refuse(lowering, variable, obstacle);
    return variable->used && !obstacle;
}

bool admit_routine(Lowering *lowering, const PascalRoutine *routine)
{
    bool is_cdecl = has_modifier(heading_passage(lowering->compilation->exports, routine), "cdecl");
    bool is_admitted = true;
    SymbolList parameters = routine->type->parameters;
    for (size_t i = 0; i < parameters.count + (routine->result != NULL); i++) {
        const Symbol *symbol = i < parameters.count ? parameters.items[i] : routine->result;
        const char *obstacle = is_cdecl && symbol->type->kind == PASCAL_OPEN_ARRAY
                                   ? "an open array, whose length 'cdecl' does not pass"
                                   : obstacle_in(lowering, symbol);
        if (obstacle)
            refuse(lowering, symbol, obstacle);
        is_admitted &= !obstacle;
    }
    return is_admitted;
}

/* ---- What the code does ---- */

/* Of a routine and all that it can call. */
typedef struct {
    Lowering *lowering;
    Map visited;
    Map uses; /* from a global to an op that names it, outside the main routine */
    const Op *input;
    bool uses_files, releases, has_pointers;
} Reach;

static bool holds_pointer(const Shape *shape)
{
    while (shape->kind == SHAPE_ARRAY)
        shape = shape->element;
    for (size_t i = 0; i < shape->field_count; i++)
        if (holds_pointer(shape->fields[i].shape))
            return true;
    return shape->kind == SHAPE_SCALAR && shape->type == TYPE_POINTER;
}

static bool is_callers_pointer(Lowering *lowering, const Value *global)
{
    SymbolList shared = lowering->compilation->exports->variables;
    for (size_t i = 0; i < shared.count; i++)
        if (binding_of(lowering, shared.items[i])->pointer == global)
            return true;
    return false;
}

static void note_global(Reach *reach, const Op *op, const Value *global)
{
    Lowering *lowering = reach->lowering;
    if (map_get(&reach->uses, global))
        return;
    map_put(lowering->scratch, &reach->uses, global, op);
    if (global == binding_of(lowering, lowering->program->input)->place.data)
        reach->input = op;
    reach->has_pointers |= holds_pointer(global->shape) && !is_callers_pointer(lowering, global);
    if (global == binding_of(lowering, library_symbol_of(lowering, "FreeBlocks"))->place.data)
        reach->releases = reach->has_pointers = true;
}

static void follow(Reach *reach, const Routine *routine)
{
    if (map_get(&reach->visited, routine))
        return;
    map_put(reach->lowering->scratch, &reach->visited, routine, routine);
    FOR_EACH_NESTED_OP(op, routine->body) {
        reach->releases |= op->opcode == OP_RELEASE;
        if (op->opcode == OP_SERVICE) {
            reach->uses_files |= service_table[op->attribute.service].traits & SERVICE_MAY_FAIL;
            reach->input = op->attribute.service == SERVICE_PEEK_KEY ? op : reach->input;
        }
        for (size_t i = 0; i < op->operands.count; i++) {
            const Value *operand = op_operand(op, i);
            if (operand->kind == VALUE_ROUTINE)
                follow(reach, operand->routine);
            else if (operand->kind == VALUE_VARIABLE && !operand->variable->owner &&
                     routine != routine->module->main)
                note_global(reach, op, operand);
        }
    }
}

/* Whether anything but the main routine, which gives it its initial value, may write there. */
static bool may_change(const Value *reference)
{
    FOR_EACH_USE(use, reference) {
        const Op *user = use->user;
        const Routine *routine = op_routine(user);
        bool only_reads = user->opcode == OP_LOAD ||
                          (user->opcode == OP_COPY && op_operand(user, 0) != reference);
        if (op_has(user, TRAIT_ADDRESS) ? user->results.count && may_change(op_result(user, 0))
                                        : !only_reads && routine != routine->module->main)
            return true;
    }
    return false;
}

static void refuse_foreign_variables(Lowering *lowering, const Reach *all)
{
    SymbolList foreign = lowering->compilation->exports->foreign;
    for (size_t i = 0; i < foreign.count; i++) {
        const Symbol *variable = foreign.items[i];
        const Value *global = binding_of(lowering, variable)->place.data;
        const Op *use = global ? map_get(&all->uses, global) : NULL;
        if (global ? use && (!variable->is_typed_constant || may_change(global)) : variable->used)
            report_error(
                lowering->compilation->diagnostics, use ? use->location : variable->name.location,
                "'%s' is a variable of another unit, of which the calling program has its "
                "own copy; pass it as a parameter, or move it to the unit '%s'",
                variable->name.spelling, lowering->compilation->exports->unit->name.spelling);
    }
}

/* Free Pascal has another error for that of reals, and the host tells errors by their words. */
static void mark_real_divisions(Module *module)
{
    static const char DIVISION[] = "division by zero";
    for (size_t i = 0; i < module->routines.count; i++) {
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body) {
            const Op *test =
                op->opcode == OP_CHECK ? value_made_by(op_operand(op, 0), OP_NE) : NULL;
            if (test && type_is_real(op_operand(test, 0)->type) &&
                strncmp(op->attribute.message, DIVISION, strlen(DIVISION)) == 0)
                op->attribute.message =
                    arena_format(module->arena, "real %s", op->attribute.message);
        }
    }
}

void finish_exports(Lowering *lowering)
{
    Compilation *compilation = lowering->compilation;
    Exports *exports = compilation->exports;
    Reach all = {.lowering = lowering};
    follow(&all, lowering->module->main);
    refuse_foreign_variables(lowering, &all);
    if (all.input)
        report_error(compilation->diagnostics, all.input->location,
                     "a unit that Free Pascal calls cannot read the standard input");
    if (!exports->unit->dialect->is_free_pascal)
        report_error(compilation->diagnostics, exports->unit->location,
                     "Free Pascal has no units under ISO's rules; choose a mode with --std");
    if (compilation->diagnostics->error_count)
        return;

    exports->start_uses_files = all.uses_files;
    for (size_t i = 0; i < exports->entries.count; i++) {
        Entry *entry = &exports->entries.items[i];
        Reach reach = {.lowering = lowering};
        follow(&reach, entry->routine);
        entry->uses_files = reach.uses_files;
        entry->is_fragile = reach.releases && reach.has_pointers;
    }
    mark_real_divisions(lowering->module);
    *compilation->options->wrapper = write_wrapper(lowering);
}
