#include "phase2/hoist_checks/tables.h"

#include "analyses/effects.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/hoist_checks/extremes.h"
#include "phase2/rewrite.h"

/* Whether the table may be read even where the nest would not read it. */
static bool can_be_read(Value *table)
{
    if (value_made_by(table, OP_DEREF))
        return table->shape->open;
    return reference_without_fields(table)->kind != VALUE_RESULT;
}

static bool is_rectangle(const Op *check, const Op *nest)
{
    const Op *loop = op_enclosing_loop(check);
    for (const Op *inner = loop; inner != nest; inner = op_enclosing_loop(inner))
        if (inner->opcode != OP_FOR || value_is_inside(loop_first(inner), nest) ||
            value_is_inside(loop_last(inner), nest))
            return false;
    return loop != nest;
}

const Value *table_index(const Guard *guard, const Value *value, const Op *check)
{
    const Op *nest = guard->guarded, *load = value_made_by(value, OP_LOAD);
    if (!load || load->mask || !op_is_inside(load, nest) || !is_rectangle(check, nest))
        return NULL;
    Value *slot = op_operand(load, 0);
    const Op *entry = value_made_by(reference_without_fields(slot), OP_ELEMENT);
    if (!entry || lies_in_variant(slot) || value_is_inside(op_operand(entry, 0), nest) ||
        !can_be_read(op_operand(entry, 0)))
        return NULL;
    Linear subscript = linear_form(op_operand(entry, 1));
    if (subscript.count != 1 || subscript.terms[0].factor != 1 ||
        !index_loop(subscript.terms[0].atom) || !value_is_inside(subscript.terms[0].atom, nest))
        return NULL;
    PlaceSet writes = op_effects(guard->analyses, guard->arena, nest).writes;
    return places_may_overlap(guard->analyses, &writes, slot) ? NULL : subscript.terms[0].atom;
}

/* A load that runs is in bounds, so the loop need not go beyond the table. */
static Op *build_loop_over(Builder *builder, const Value *table, const Linear ends[2])
{
    Bounds bounds = reference_bounds(builder->module, table, 0);
    Value *first = build_binary(builder, OP_MAX, build_linear(builder, &ends[0]),
                                build_resize(builder, bounds.low, TYPE_I64));
    Value *last = build_binary(builder, OP_MIN, build_linear(builder, &ends[1]),
                               build_resize(builder, bounds.high, TYPE_I64));
    Value *runs = build_binary(builder, OP_LE, first, last);
    if (value_made_by(table, OP_DEREF))
        runs = build_conjunction(builder, runs, build_open_block_exists(builder, table));
    first = build_select(builder, runs, build_resize(builder, first, TYPE_I32),
                         constant_integer(builder->module, TYPE_I32, 1));
    last = build_select(builder, runs, build_resize(builder, last, TYPE_I32),
                        constant_zero(builder->module, TYPE_I32));
    Op *loop = build_for(builder, first, last, 1);
    loop->flags = LOOP_REMAINDER;
    return loop;
}

Value *build_table_summary(Guard *guard, const Value *value, Opcode combiner, bool *tight)
{
    Value *slot = op_operand(value->op, 0);
    const Op *entry = reference_without_fields(slot)->op;
    Linear subscript = linear_form(op_operand(entry, 1)), ends[2];
    if (!find_extremes(guard, &subscript, value->op, ends, tight) ||
        !guard_require_within(guard, ends, INT32_MIN, INT32_MAX))
        return NULL;
    Builder builder = builder_before(guard->guarded);
    Module *module = builder.module;
    Op *loop = build_loop_over(&builder, op_operand(entry, 0), ends);
    Value *initial = combiner == OP_AND
                         ? constant_mask(module, true)
                         : constant_integer(module, TYPE_I32, combiner == OP_MIN ? INT32_MAX : 0);
    builder = builder_at_end(loop_body(loop), builder.location);
    Value *place = build_element(&builder, op_operand(entry, 0), loop_index(loop));
    Value *term = build_load(&builder, build_same_fields(&builder, slot, place));
    if (combiner == OP_AND)
        term = build_binary(&builder, OP_NE, term, constant_zero(module, TYPE_POINTER));
    Value *next = build_binary(&builder, combiner, loop_add_carried(loop, initial), term);
    build_yield(&builder, &next, 1);
    return op_result(loop, 0);
}
