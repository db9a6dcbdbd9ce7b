/* The functions of vpc_meta.h that build and change. They demand only what the builder cannot do
 * without; the verifier sees to the rest. */
#include <ctype.h>
#include <string.h>

#include "ir/clone.h"
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/plugin/internal.h"

static void note_change(Meta *meta)
{
    meta->changed = meta->has_stale_analyses = true;
}

static Builder *builder_for(Meta *meta, const char *function)
{
    const Op *next = meta->builder.next;
    if (!next || !op_routine(next))
        misuse(meta, function, "there is no op to build before; name one with meta_at()");
    note_change(meta);
    return &meta->builder;
}

#define BUILDER(meta) builder_for(meta, __func__)

static Type storable_type(Meta *meta, const char *function, const char *name, Domain domain)
{
    for (Type type = 0; name && type < TYPE_COUNT; type++)
        if (domain_has(domain, type) && strcmp(type_name(type), name) == 0)
            return type;
    misuse(meta, function, "it takes no type '%s'", name ? name : "NULL");
}

void meta_at(Meta *meta, Op *next)
{
    DEMAND(meta, next && op_routine(next), "the op is not in the program");
    meta->builder = builder_before(next);
}

Value *meta_integer(Meta *meta, const char *type, int64_t constant)
{
    return constant_integer(meta->context->module, storable_type(meta, __func__, type, DOMAIN_BITS),
                            constant);
}

Value *meta_real(Meta *meta, const char *type, double constant)
{
    return constant_real(meta->context->module, storable_type(meta, __func__, type, DOMAIN_REAL),
                         constant);
}

/* ---- Ops without regions ---- */

static Value *build_memory_op(Meta *meta, Builder *builder, Opcode opcode, Value *const *operands)
{
    const Shape *shape = operands[0]->shape;
    const char *name = opcode_table[opcode].name;
    bool is_scalar = shape && shape->kind == SHAPE_SCALAR;
    if (opcode == OP_ELEMENT ? !meta_element(shape) : opcode == OP_LOAD ? !is_scalar : !shape)
        misuse(meta, "meta_build", "'%s' cannot take its first operand", name);
    switch (opcode) {
    case OP_ELEMENT:
        return build_element(builder, operands[0], operands[1]);
    case OP_DISJOINT:
        return build_disjoint(builder, operands[0], operands[1]);
    case OP_LOAD:
        return build_load(builder, operands[0]);
    case OP_STORE:
    case OP_COPY:
    case OP_CLEAR:
        build_op(builder, opcode, operands, opcode_table[opcode].operand_count);
        return NULL;
    default:
        misuse(meta, "meta_build", "it does not build '%s'", name);
    }
}

Value *meta_build_from(Meta *meta, const char *op_name, Value *const *operands)
{
    static const char function[] = "meta_build";
    Opcode opcode;
    if (!opcode_named(op_name, &opcode))
        misuse(meta, function, "there is no op '%s'", op_name ? op_name : "NULL");
    size_t count = 0, wanted = opcode_table[opcode].operand_count;
    while (operands && operands[count])
        count++;
    if (count != wanted || count == 0)
        misuse(meta, function, "'%s' was given %zu operands before the first NULL", op_name, count);

    Builder *builder = builder_for(meta, function);
    if (opcode == OP_SELECT)
        return build_select(builder, operands[0], operands[1], operands[2]);
    if (!opcode_has(opcode, TRAIT_ARITHMETIC | TRAIT_COMPARISON))
        return build_memory_op(meta, builder, opcode, operands);
    return count == 1 ? build_unary(builder, opcode, operands[0])
                      : build_binary(builder, opcode, operands[0], operands[1]);
}

Value *meta_build_conversion(Meta *meta, const char *op_name, Value *value, const char *type)
{
    Opcode opcode;
    DEMAND(meta, opcode_named(op_name, &opcode) && opcode_has(opcode, TRAIT_CONVERSION),
           "the op is no conversion");
    DEMAND(meta, value, "the value is NULL");
    return build_conversion(BUILDER(meta), opcode, value,
                            storable_type(meta, __func__, type, DOMAIN_NUMBER));
}

Value *meta_build_field(Meta *meta, Value *record, size_t position)
{
    DEMAND(meta, meta_field(meta_shape(record), position), "there is no field %zu", position);
    return build_field(BUILDER(meta), record, position);
}

/* ---- Control ---- */

static Op *end_regions(Op *op)
{
    for (size_t i = 0; i < op->regions.count; i++) {
        Builder builder = builder_at_end(op_region(op, i), op->location);
        build_yield(&builder, NULL, 0);
    }
    return op;
}

Op *meta_build_if(Meta *meta, Value *condition)
{
    DEMAND(meta, condition, "the condition is NULL");
    return end_regions(build_if(BUILDER(meta), condition));
}

Op *meta_build_for(Meta *meta, Value *first, Value *last, int64_t step)
{
    DEMAND(meta, first && last, "a bound is NULL");
    Op *loop = end_regions(build_for(BUILDER(meta), first, last, step));
    loop->origins = meta->subject->origins;
    return loop;
}

static bool is_yielding_for(const Op *op)
{
    return meta_is(op, "for") && meta_is(meta_last(op, 0), "yield");
}

Value *meta_carry(Meta *meta, Op *loop, Value *initial)
{
    DEMAND(meta, is_yielding_for(loop), "the op is no 'for' that ends in 'yield'");
    DEMAND(meta, initial, "the initial value is NULL");
    note_change(meta);
    Value *carried = loop_add_carried(loop, initial);
    op_add_operand(loop_body(loop)->last, carried);
    return carried;
}

/* ---- Copies ---- */

bool meta_may_copy(Meta *meta, const Op *op, size_t copies)
{
    DEMAND(meta, op && op_routine(op), "the op is not in the program");
    size_t size = 1;
    for (size_t i = 0; i < op->regions.count; i++)
        size += region_size(op_region(op, i));
    return copies <= INT32_MAX && spend_growth(op_routine(op), copies * size);
}

/* A copy into the original would never end. */
static bool can_copy(const Meta *meta, const Op *op)
{
    return op && op_routine(op) && !(meta->builder.next && op_is_inside(meta->builder.next, op));
}

Op *meta_copy(Meta *meta, const Op *op)
{
    DEMAND(meta, can_copy(meta, op), "the op is not in the program, or would hold its own copy");
    Cloner cloner = {.arena = meta->context->scratch};
    return clone_op(BUILDER(meta), &cloner, op);
}

void meta_copy_iteration(Meta *meta, const Op *loop, Value *index, Value **carried)
{
    DEMAND(meta, is_yielding_for(loop), "the op is no 'for' that ends in 'yield'");
    DEMAND(meta, can_copy(meta, loop),
           "the loop is not in the program, or would hold its own copy");
    DEMAND(meta, index, "the index is NULL");
    size_t count = loop_carried_count(loop);
    for (size_t i = 0; i < count; i++)
        DEMAND(meta, carried && carried[i], "the loop carries %zu values", count);
    copy_iteration(BUILDER(meta), meta->context->scratch, loop, index, carried);
}

/* ---- Edits ---- */

void meta_set_operand(Meta *meta, Op *op, size_t position, Value *value)
{
    DEMAND(meta, meta_operand(op, position) && op_routine(op), "there is no operand %zu", position);
    DEMAND(meta, value, "the value is NULL");
    note_change(meta);
    op_set_operand(op, position, value);
}

void meta_replace(Meta *meta, Value *old, Value *replacement)
{
    DEMAND(meta, old && replacement, "a value is NULL");
    DEMAND(meta, old->kind != VALUE_CONSTANT, "the users of a constant are not known");
    if (old == replacement)
        return;
    note_change(meta);
    value_replace_uses(old, replacement);
}

void meta_erase(Meta *meta, Op *op)
{
    DEMAND(meta, op && op_routine(op), "the op is not in the program");
    for (size_t i = 0; i < op->results.count; i++)
        DEMAND(meta, !op_result(op, i)->uses, "a result of the '%s' is still used",
               meta_op_name(op));
    note_change(meta);
    if (meta->builder.next == op)
        meta->builder.next = op->next;
    op_erase(op);
}

/* ---- Variables ---- */

static bool is_identifier(const char *name)
{
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return !*end && end > name && !isdigit((unsigned char)*name);
}

Value *meta_variable(Meta *meta, const Value *sibling, const char *name, const Shape *shape)
{
    Module *module = meta->context->module;
    DEMAND(meta, !sibling || sibling->kind == VALUE_VARIABLE, "the sibling is no variable");
    DEMAND(meta, !name || is_identifier(name), "'%s' is no identifier", name);
    DEMAND(meta, shape, "the shape is NULL");
    note_change(meta);
    Routine *owner = sibling ? sibling->variable->owner : meta->context->routine;
    return variable_create(module, owner, name ? arena_string(module->arena, name) : NULL, shape)
        ->reference;
}

const Shape *meta_scalar_shape(Meta *meta, const char *type)
{
    return shape_scalar(&meta->context->module->shapes,
                        storable_type(meta, __func__, type, DOMAIN_STORABLE));
}

const Shape *meta_array_shape(Meta *meta, int64_t low, int64_t high, const Shape *element)
{
    DEMAND(meta, element && !element->open, "the element's shape is NULL or open");
    DEMAND(meta, INT32_MIN <= low && low <= high && high <= INT32_MAX,
           "the bounds are no range of i32");
    return shape_array(&meta->context->module->shapes, low, high, element);
}
