#include "phase2/partition/rewriter.h"

#include "ir/loop.h"

Builder enter_for_cells(Builder *builder, Value **cell)
{
    Module *module = builder->module;
    Bounds all = {constant_zero(module, TYPE_I32),
                  constant_integer(module, TYPE_I32, module->cells - 1)};
    Builder inside = enter_for(builder, all, cell);
    (*cell)->name = "cell";
    return inside;
}

Builder enter_if_own(Rewriter *rewriter, Builder *builder, Value *cell)
{
    return enter_if(builder, build_binary(builder, OP_EQ, own_cell(rewriter, builder), cell));
}

void move_into(const Builder *builder, Op *op)
{
    op_move_before(op, builder->next);
}

void carry_through(Op *outer, Op *inner)
{
    for (size_t i = 0; i < loop_carried_count(inner); i++) {
        loop_set_initial(inner, i, loop_add_carried(outer, loop_initial(inner, i)));
        op_result(outer, i)->name = op_result(inner, i)->name;
        value_replace_uses(op_result(inner, i), op_result(outer, i));
    }
}

Uses uses_of(Arena *arena, const Value *value)
{
    Uses uses = {0};
    FOR_EACH_USE(use, value)
        LIST_PUSH(arena, &uses, use);
    return uses;
}

void set_uses(const Uses *uses, Value *value)
{
    for (size_t i = 0; i < uses->count; i++)
        use_set(uses->items[i], value);
}

Value *own_cell(Rewriter *rewriter, const Builder *builder)
{
    const Routine *routine = op_routine(builder->next);
    Value *number = map_get(&rewriter->cell_numbers, routine);
    if (number)
        return number;
    Builder entry = builder_before(routine->body->first);
    number = op_result(build_service(&entry, SERVICE_CELL_NUMBER, NULL, 0), 0);
    number->name = "self";
    map_put(rewriter->context->scratch, &rewriter->cell_numbers, routine, number);
    return number;
}

Value *shared_buffer(Rewriter *rewriter, const char *name, const Shape *shape, size_t ordinal)
{
    const uintptr_t key[] = {(uintptr_t)name, (uintptr_t)shape, ordinal};
    Value *buffer = dictionary_get(&rewriter->buffers, key, sizeof key);
    if (!buffer) {
        buffer = variable_create(rewriter->context->module, NULL, name, shape)->reference;
        dictionary_put(rewriter->context->scratch, &rewriter->buffers, key, sizeof key, buffer);
    }
    return buffer;
}

static Value *transit(Rewriter *rewriter, const Shape *shape, size_t ordinal)
{
    return shared_buffer(rewriter, "transit", shape, ordinal);
}

void build_pack(Rewriter *rewriter, Builder *builder, Value *scalar)
{
    Value *place = transit(rewriter, shape_scalar(&builder->module->shapes, scalar->type), 0);
    build_store(builder, place, scalar);
    build_service(builder, SERVICE_PACK, &place, 1);
}

Value *build_unpack(Rewriter *rewriter, Builder *builder, Type type)
{
    Value *place = transit(rewriter, shape_scalar(&builder->module->shapes, type), 0);
    build_service(builder, SERVICE_UNPACK, &place, 1);
    return build_load(builder, place);
}

static Value *rebuild(Builder *builder, const Touch *touch, const Value *place, Value *root,
                      Value *const subscripts[RANK_LIMIT])
{
    if (!reference_parent(place))
        return root;
    Value *whole = rebuild(builder, touch, reference_parent(place), root, subscripts);
    const Op *step = place->op;
    if (step->opcode == OP_FIELD)
        return build_field(builder, whole, step->attribute.field);
    for (size_t i = 0; i < touch->depth; i++)
        if (step == touch->steps[i] && subscripts[i])
            return build_element(builder, whole, subscripts[i]);
    return build_element(builder, whole, op_operand(step, 1));
}

static Value *build_place(Builder *builder, const Touch *touch, Value *root,
                          Value *const subscripts[RANK_LIMIT])
{
    return rebuild(builder, touch, op_operand(touch->op, touch->operand), root, subscripts);
}

void redirect(Rewriter *rewriter, const Touch *touch, Value *root,
              Value *const subscripts[RANK_LIMIT])
{
    Builder builder = builder_before(touch->op);
    op_set_operand(touch->op, touch->operand, build_place(&builder, touch, root, subscripts));
    map_put(rewriter->context->scratch, &rewriter->is_redirected, touch, touch);
}

void rewrite_lone_touch(Rewriter *rewriter, const Touch *touch)
{
    Op *op = touch->op;
    Builder builder = builder_before(op);
    if (op->mask && !touch->writes)
        builder = enter_if(&builder, op_mask(op));
    Value *owner = NULL, *locals[RANK_LIMIT] = {0};
    const Layout *layout = &touch->family->layout;
    for (const Axis *axis = layout->axes; axis < layout->axes + layout->rank; axis++) {
        Value *index = touch_subscript(touch, axis->dimension);
        owner = build_cell(&builder, axis, build_owner(&builder, axis, index), owner);
        locals[axis->dimension] = build_local(&builder, axis, index);
    }

    Builder own = enter_if_own(rewriter, &builder, owner);
    Value *place = build_place(&own, touch, touch->base, locals);
    if (touch->writes) {
        move_into(&own, op);
    } else {
        build_service(&own, SERVICE_PACK, &place, 1);
        build_service(&builder, SERVICE_BROADCAST, &owner, 1);
        place = transit(rewriter, place->shape, touch->operand);
        build_service(&builder, SERVICE_UNPACK, &place, 1);
    }
    op_set_operand(op, touch->operand, place);
}
