#include "tests/analyses/random_program.h"

#include "ir/loop.h"

enum { NESTING_LIMIT = 3 };

static bool one_in(Program *program, size_t count)
{
    return random_below(program->random, count) == 0;
}

static Value *any_constant(Program *program, Type type)
{
    return constant_integer(program->module, type, random_integer(program->random, type));
}

/* Recent values are the likeliest. */
static Value *any_value(Program *program, Type type)
{
    Value *found = NULL;
    for (size_t i = program->visible.count; i-- > 0 && (!found || !one_in(program, 3));)
        if (program->visible.items[i]->type == type)
            found = program->visible.items[i];
    return found ? found : any_constant(program, type);
}

static Value *any_operand(Program *program, Type type)
{
    return one_in(program, 2) ? any_constant(program, type) : any_value(program, type);
}

static Type any_type(Program *program)
{
    static const Type types[] = {TYPE_I8, TYPE_I64};
    return one_in(program, 6) ? RANDOM_ITEM(program->random, types) : TYPE_I32;
}

static Value *show(Program *program, Value *value)
{
    LIST_PUSH(program->arena, &program->visible, value);
    return value;
}

static Value *write_operation(Program *program, Opcode opcode, Type type)
{
    Value *left = any_value(program, type), *right = any_operand(program, type);
    if (opcode_table[opcode].operand_count == 1)
        return build_unary(&program->builder, opcode, left);
    return one_in(program, 4) ? build_binary(&program->builder, opcode, right, left)
                              : build_binary(&program->builder, opcode, left, right);
}

static Value *write_condition(Program *program)
{
    static const Opcode tests[] = {OP_LT, OP_LT, OP_LE, OP_LE, OP_EQ, OP_NE, OP_ULT, OP_ULE};
    static const Opcode connectives[] = {OP_AND, OP_AND, OP_OR, OP_NOT};
    Opcode test = RANDOM_ITEM(program->random, tests);
    show(program, write_operation(program, test, any_type(program)));
    if (one_in(program, 4))
        show(program,
             write_operation(program, RANDOM_ITEM(program->random, connectives), TYPE_MASK));
    return LIST_LAST(&program->visible);
}

static void write_arithmetic(Program *program)
{
    static const Opcode common[] = {OP_ADD, OP_ADD, OP_ADD, OP_SUB, OP_SUB, OP_MOD};
    Type type = any_type(program), other = any_type(program);
    Opcode opcode = one_in(program, 3) ? (Opcode)random_below(program->random, OP_USHR + 1)
                                       : RANDOM_ITEM(program->random, common);
    Value *value = show(program, write_operation(program, opcode, type));
    if (other > type && one_in(program, 2))
        show(program, build_conversion(&program->builder, OP_ZERO_EXTEND, value, other));
    else
        show(program, build_resize(&program->builder, value, other));
}

static void write_selection(Program *program)
{
    Type type = one_in(program, 4) ? TYPE_MASK : TYPE_I32;
    Value *condition = write_condition(program), *if_true = any_operand(program, type);
    show(program, build_select(&program->builder, condition, if_true, any_operand(program, type)));
}

static Value *any_mask(Program *program)
{
    return one_in(program, 4) ? write_condition(program) : NULL;
}

static void write_check(Program *program)
{
    Value *mask = any_mask(program);
    if (one_in(program, 2)) {
        op_set_mask(build_check(&program->builder, write_condition(program), "", NULL, 0), mask);
        return;
    }
    Value *value = any_value(program, TYPE_I32), *high = any_operand(program, TYPE_I32);
    Value *low =
        constant_integer(program->module, TYPE_I32, random_between(program->random, -4, 1));
    op_set_mask(build_check_range(&program->builder, value, low, high, ""), mask);
}

static void write_access(Program *program)
{
    Builder *builder = &program->builder;
    Value *mask = any_mask(program), *place = program->scalar;
    if (one_in(program, 2)) {
        const Shape *shape = program->array->shape;
        Value *index = any_value(program, TYPE_I32);
        Value *low = constant_integer(program->module, TYPE_I32, shape->low);
        Value *high = constant_integer(program->module, TYPE_I32, shape->high);
        if (!program->omits_checks)
            op_set_mask(build_check_range(builder, index, low, high, ""), mask);
        place = build_element(builder, program->array, index);
    }
    op_set_mask(one_in(program, 2) ? build_store(builder, place, any_value(program, TYPE_I32))
                                   : show(program, build_load(builder, place))->op,
                mask);
}

static void write_call(Program *program)
{
    Value *arguments[2];
    for (size_t i = 0; i < 2; i++)
        arguments[i] = any_operand(program, TYPE_I32);
    show(program,
         op_result(build_call(&program->builder, program->function->value, arguments, 2), 0));
}

static void write_statements(Program *program, int depth);

static void give_values(Program *program, Op *end, const ValueList *like)
{
    for (size_t i = 0; i < like->count; i++) {
        Value *value = one_in(program, 5) ? any_constant(program, like->items[i]->type)
                                          : any_value(program, like->items[i]->type);
        op_add_operand(end, value);
    }
}

/* Half of what a loop carries is a count. */
static void end_iteration(Program *program, const Op *loop)
{
    Value *next[2];
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        next[i] = any_value(program, TYPE_I32);
        if (one_in(program, 2))
            next[i] = build_binary(&program->builder, OP_ADD, loop_carried(loop, i),
                                   any_operand(program, TYPE_I32));
        if (one_in(program, 3))
            next[i] = build_select(&program->builder, write_condition(program), next[i],
                                   loop_carried(loop, i));
    }
    build_yield(&program->builder, next, loop_carried_count(loop));
}

static void write_region(Program *program, Region *region, int depth)
{
    Builder outer = program->builder;
    size_t visible = program->visible.count;
    Op *owner = region->owner;
    program->builder = builder_at_end(region, outer.location);
    for (size_t i = 0; i < region->arguments.count; i++)
        show(program, region_argument(region, i));
    write_statements(program, depth);

    if (op_has(owner, TRAIT_LOOP)) {
        end_iteration(program, owner);
    } else if (program->targets.count && one_in(program, 3)) {
        Op *target = program->targets.items[random_below(program->random, program->targets.count)];
        give_values(program, build_exit(&program->builder, target, NULL, 0), &target->results);
    } else {
        give_values(program, build_yield(&program->builder, NULL, 0), &owner->results);
    }
    program->builder = outer;
    program->visible.count = visible;
}

static Op *start_compound(Program *program)
{
    static const Case cases[] = {{-1, 0, 0}, {2, 2, 1}, {3, 5, 0}, {INT32_MAX, INT32_MAX, 2}};
    static const int64_t steps[] = {1, 1, 1, -1, -1, 2, -3};
    Builder *builder = &program->builder;
    size_t kind = random_below(program->random, 10);
    if (kind < 4)
        return build_if(builder, write_condition(program));
    if (kind < 7) {
        Value *first = any_operand(program, TYPE_I32), *last = any_operand(program, TYPE_I32);
        return build_for(builder, first, last, RANDOM_ITEM(program->random, steps));
    }
    if (kind == 7)
        return build_switch(builder, any_value(program, TYPE_I32), (Cases){cases, COUNT_OF(cases)},
                            2);
    return kind == 8 ? build_block(builder) : build_while(builder);
}

static void write_compound(Program *program, int depth)
{
    Op *op = start_compound(program);
    bool is_target = op->opcode == OP_BLOCK || op->opcode == OP_WHILE;
    for (size_t i = random_below(program->random, 3); i > 0; i--) {
        if (op_has(op, TRAIT_LOOP))
            loop_add_carried(op, any_operand(program, TYPE_I32));
        if (op->opcode != OP_FOR)
            op_add_result(op, one_in(program, 4) ? TYPE_MASK : TYPE_I32, NULL);
    }
    if (is_target)
        LIST_PUSH(program->arena, &program->targets, op);
    for (size_t i = 0; i < op->regions.count; i++)
        write_region(program, op_region(op, i), depth + 1);
    program->targets.count -= is_target;
    for (size_t i = 0; i < op->results.count; i++)
        show(program, op_result(op, i));
}

static Linear any_form(Program *program)
{
    static const int64_t factors[] = {-1, -1, -1, 1, 2, -3};
    Linear form =
        linear_atom(any_value(program, one_in(program, 5) ? TYPE_MASK : any_type(program)));
    for (size_t i = random_below(program->random, 3); i > 0 && form.type == TYPE_I32; i--) {
        Linear addend = linear_form(any_value(program, TYPE_I32));
        linear_add(&form, &addend, RANDOM_ITEM(program->random, factors));
    }
    return form;
}

static void write_statements(Program *program, int depth)
{
    static void (*const writers[])(Program *) = {
        write_arithmetic, write_arithmetic, write_arithmetic, write_arithmetic, write_selection,
        write_access,     write_access,     write_check,      write_call};
    for (size_t i = random_below(program->random, 4) + (depth ? 1 : 3); i > 0; i--) {
        Probe *asked = NEW(program->arena, Probe);
        asked->form = any_form(program);
        const Region *region = program->builder.region;
        const Op *before = region->last;
        if (depth < NESTING_LIMIT && one_in(program, 3))
            write_compound(program, depth);
        else
            RANDOM_ITEM(program->random, writers)(program);
        map_put(program->arena, &program->probe_of_op, before ? before->next : region->first,
                asked);
    }
}

static void write_routine(Program *program, Routine *routine)
{
    program->builder = builder_at_end(routine->body, routine->location);
    program->visible.count = 0;
    for (size_t i = 0; i < 2; i++) {
        Value *file = constant_integer(program->module, TYPE_I32, (int64_t)i);
        show(program,
             routine == program->function
                 ? routine_add_parameter(routine, NULL, TYPE_I32, NULL)
                 : op_result(build_service(&program->builder, SERVICE_READ_INTEGER, &file, 1), 0));
    }
    write_statements(program, routine == program->function ? NESTING_LIMIT - 1 : 0);
    Value *result = any_value(program, TYPE_I32);
    build_yield(&program->builder, &result, routine->results.count);
}

Program write_program(Random *random)
{
    Program program = {.arena = arena_create(), .random = random};
    Module *module = program.module = module_create(program.arena);
    const Shape *integer = shape_scalar(&module->shapes, TYPE_I32);
    const Shape *array = shape_array(&module->shapes, ARRAY_LOW, ARRAY_HIGH, integer);
    program.scalar = variable_create(module, NULL, "g", integer)->reference;
    program.array = variable_create(module, NULL, "a", array)->reference;
    program.omits_checks = one_in(&program, 3);
    program.function = routine_create(module, NULL, "f", (Location){0});
    routine_add_result(program.function, TYPE_I32);
    module->main = routine_create(module, NULL, "main", (Location){0});
    write_routine(&program, program.function);
    write_routine(&program, module->main);
    return program;
}
