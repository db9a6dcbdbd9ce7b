/* The parts of a block (6.2.1). */
#include "phase1/check/checker.h"
#include "phase1/limits.h"

/* A typed constant is a global variable with an initial value, wherever it is declared. */
static void define_typed_constant(Checker *checker, Definition definition)
{
    const PascalType *type = check_denoter(checker, definition.type, NULL);
    resolve_pointers(checker);
    Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE, definition.name, type);
    variable->owner = checker->program->block;
    variable->is_typed_constant = true;
    variable->written_type = definition.type->span;
    if (declare(checker, variable))
        LIST_PUSH(checker->arena, &variable->owner->variables, variable);
    initialize_variable(checker, variable, definition.value);
}

static void define_constant(Checker *checker, Definition definition)
{
    Expression *value = definition.value;
    bool is_set = dialect_of(checker)->has_constant_expressions &&
                  check_expression(checker, value)->kind == PASCAL_SET &&
                  require_invariable(checker, value);
    const PascalType *type = is_set ? value->type : check_constant(checker, value);
    Symbol *constant = new_symbol(checker, SYMBOL_CONSTANT, definition.name, type);
    constant->value = value->constant;
    constant->definition = is_set ? value : NULL;
    declare(checker, constant);
}

static void define_constants(Checker *checker, DefinitionList definitions)
{
    for (size_t i = 0; i < definitions.count; i++)
        (definitions.items[i].type ? define_typed_constant : define_constant)(checker,
                                                                              definitions.items[i]);
}

static void define_types(Checker *checker, DefinitionList definitions)
{
    for (size_t i = 0; i < definitions.count; i++) {
        Definition definition = definitions.items[i];
        const PascalType *type = check_denoter(checker, definition.type, definition.name.spelling);
        declare(checker, new_symbol(checker, SYMBOL_TYPE, definition.name, type));
    }
    resolve_pointers(checker);
}

/* The name of an `absolute` variable stands for the other, seen as its own type. */
static void declare_overlay(Checker *checker, Symbol *variable, Expression *original)
{
    check_expression(checker, original);
    if (original->type != &UNKNOWN_TYPE &&
        (original->kind != EXPRESSION_VARIABLE || original->type->is_counted ||
         variable->type->is_counted || original->type->contains_file ||
         variable->type->contains_file || !original->type->size))
        refuse_extension(checker->compilation, original->span.start,
                         "'absolute' on anything but a plain variable");
    variable->definition =
        new_node(checker, original->span,
                 (Expression){EXPRESSION_OVERLAY, .type = variable->type, .operand = original});
    declare(checker, variable);
}

static void declare_variables(Checker *checker, NameGroupList groups)
{
    for (size_t i = 0; i < groups.count; i++) {
        NameGroup group = groups.items[i];
        const PascalType *type = check_denoter(checker, group.type, NULL);
        for (size_t j = 0; j < group.names.count; j++) {
            Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE, group.names.items[j], type);
            variable->written_type = group.type->span;
            if (group.absolute)
                declare_overlay(checker, variable, group.absolute);
            else if (declare(checker, variable))
                LIST_PUSH(checker->arena, &checker->routine->variables, variable);
            if (group.initial) {
                resolve_pointers(checker);
                initialize_variable(checker, variable, group.initial);
            }
        }
    }
    resolve_pointers(checker);
}

static void check_part(Checker *checker, const Part *part)
{
    switch (part->kind) {
    case PART_LABELS:
        for (size_t i = 0; i < part->labels.count; i++)
            declare_label(checker, part->labels.items[i]);
        break;
    case PART_CONSTANTS:
        define_constants(checker, part->definitions);
        break;
    case PART_TYPES:
        define_types(checker, part->definitions);
        break;
    case PART_VARIABLES:
        declare_variables(checker, part->variables);
        break;
    case PART_ROUTINE:
        check_routine(checker, part);
        break;
    }
}

static void check_order(Checker *checker, const Part *before, const Part *part)
{
    if (part->kind > before->kind || part->kind == PART_ROUTINE)
        return;
    if (refuse_liberty(checker->compilation, part->location,
                       "a declaration part that is repeated or out of order"))
        report_note(
            checker->diagnostics, before->location,
            "the part follows this one; the order is 'label', 'const', 'type', 'var', routines");
}

static void check_size_of_variables(Checker *checker)
{
    uint64_t size = 0;
    for (size_t i = 0; i < checker->routine->variables.count; i++) {
        const Symbol *variable = checker->routine->variables.items[i];
        size += variable->type->size;
        if (size > (uint64_t)MAX_BLOCK_GIBIBYTES << 30) {
            report_error(checker->diagnostics, variable->name.location,
                         "with '%s', the variables of this block pass the limit of %d GiB",
                         variable->name.spelling, MAX_BLOCK_GIBIBYTES);
            return;
        }
    }
}

void check_parts(Checker *checker, PartList parts)
{
    for (size_t i = 0; i < parts.count; i++) {
        if (i > 0)
            check_order(checker, parts.items[i - 1], parts.items[i]);
        check_part(checker, parts.items[i]);
    }
}

/* The block's scope is open, and holds its parameters. */
void check_block(Checker *checker, const BlockSyntax *block)
{
    checker->scope->syntax = block;
    checker->routine->body = block->body;
    checker->routine->end = block->end;
    check_parts(checker, block->parts);
    check_size_of_variables(checker);
    check_forwards_completed(checker, checker->scope);
    check_body(checker, block->body);
    check_labels(checker);
    if (checker->scope->initializers.count > 0)
        prepend_statements(checker, block->body, checker->scope->initializers);
}
