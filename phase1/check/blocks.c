/* The parts of a block (6.2.1). */
#include "phase1/check/checker.h"
#include "phase1/limits.h"

static void define_constants(Checker *checker, DefinitionList definitions)
{
    for (size_t i = 0; i < definitions.count; i++) {
        Definition definition = definitions.items[i];
        const PascalType *type = check_constant(checker, definition.value);
        Symbol *constant = new_symbol(checker, SYMBOL_CONSTANT, definition.name, type);
        constant->value = definition.value->constant;
        declare(checker, constant);
    }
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

static void declare_variables(Checker *checker, NameGroupList groups)
{
    for (size_t i = 0; i < groups.count; i++) {
        NameGroup group = groups.items[i];
        const PascalType *type = check_denoter(checker, group.type, NULL);
        for (size_t j = 0; j < group.names.count; j++) {
            Symbol *variable = new_symbol(checker, SYMBOL_VARIABLE, group.names.items[j], type);
            variable->written_type = group.type->span;
            if (declare(checker, variable))
                LIST_PUSH(checker->arena, &checker->routine->variables, variable);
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

/* The block's scope is open, and holds its parameters. */
void check_block(Checker *checker, const BlockSyntax *block)
{
    checker->scope->syntax = block;
    checker->routine->body = block->body;
    checker->routine->end = block->end;
    for (size_t i = 0; i < block->parts.count; i++) {
        if (i > 0)
            check_order(checker, block->parts.items[i - 1], block->parts.items[i]);
        check_part(checker, block->parts.items[i]);
    }
    check_size_of_variables(checker);
    check_forwards_completed(checker);
    check_body(checker, block->body);
    check_labels(checker);
}
