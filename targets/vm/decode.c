/* Gives each value a register and makes the instructions. The registers of a region are free again
 * after it, which keeps frames small. */
#include "targets/vm/code.h"

#include "ir/reference.h"

typedef struct {
    Arena *arena;
    DataLayout layout;
    Program program;
    Register always; /* holds true */

    Map registers;    /* of each value, in the routine that defines it */
    Map routines;     /* the code of each */
    Map instructions; /* of each op that has regions */

    /* Of the routine that is being decoded. */
    RoutineCode *code;
    Map captured;
    uint32_t in_use[BANK_COUNT];
} Decoder;

static Register remember(Decoder *decoder, Map *map, const Value *value, Register home)
{
    Register *copy = NEW(decoder->arena, Register);
    *copy = home;
    map_put(decoder->arena, map, value, copy);
    return home;
}

static Register add_static(Decoder *decoder, Slot slot)
{
    LIST_PUSH(decoder->arena, &decoder->program.statics, slot);
    return (Register){BANK_STATIC, (uint32_t)decoder->program.statics.count - 1};
}

static Register add_integer(Decoder *decoder, int64_t integer)
{
    return add_static(decoder, (Slot){.scalar.integer = integer});
}

static Register take_register(Decoder *decoder, Bank bank)
{
    Register taken = {bank, decoder->in_use[bank]++};
    if (decoder->code->register_counts[bank] < decoder->in_use[bank])
        decoder->code->register_counts[bank] = decoder->in_use[bank];
    return taken;
}

static Register define_value(Decoder *decoder, const Value *value)
{
    Register home = take_register(decoder, value->varying ? BANK_LANE : BANK_FRAME);
    return remember(decoder, &decoder->registers, value, home);
}

static const Register *define_values(Decoder *decoder, const ValueList *values)
{
    Register *registers = NEW_ARRAY(decoder->arena, Register, values->count);
    for (size_t i = 0; i < values->count; i++)
        registers[i] = define_value(decoder, values->items[i]);
    return registers;
}

static Register register_of(Decoder *decoder, const Value *value)
{
    const Register *known = map_get(&decoder->captured, value);
    if (!known)
        known = map_get(&decoder->registers, value);
    if (known)
        return *known;

    Slot slot = {.scalar = value->constant};
    if (value->type == TYPE_F80)
        slot = extended_slot(value->constant.real);
    if (value->kind == VALUE_ROUTINE)
        slot.closure = (Closure){map_get(&decoder->routines, value->routine), NULL};
    return remember(decoder, &decoder->registers, value, add_static(decoder, slot));
}

/* The routine whose activation it takes to know the value, if that can be an enclosing one. */
static const Routine *holder_of(const Value *value)
{
    if (value->kind == VALUE_ROUTINE)
        return value->routine->parent;
    return value->kind == VALUE_VARIABLE ? value->variable->owner : parameter_routine(value);
}

static void capture_if_outer(Decoder *decoder, const Value *value)
{
    RoutineCode *code = decoder->code;
    const Routine *holder = holder_of(value);
    bool is_own = holder == code->routine && value->kind != VALUE_ROUTINE;
    if (!holder || is_own || map_get(&decoder->captured, value))
        return;

    const RoutineCode *outer = map_get(&decoder->routines, holder);
    Capture capture = {.distance = code->depth - outer->depth};
    if (value->kind == VALUE_ROUTINE)
        capture.routine = map_get(&decoder->routines, value->routine);
    else
        capture.source = register_of(decoder, value).number;
    LIST_PUSH(decoder->arena, &code->captures, capture);
    remember(decoder, &decoder->captured, value, take_register(decoder, BANK_FRAME));
}

/* An open parameter has no size, and no op asks for it. */
static Extent extent_of(Decoder *decoder, Module *module, const Value *reference)
{
    const Shape *shape = reference->shape;
    if (shape->open && reference->kind != VALUE_RESULT)
        return (Extent){0};

    size_t rank = shape_open_rank(shape);
    Register *bounds = NEW_ARRAY(decoder->arena, Register, 2 * rank);
    for (size_t i = 0; i < rank; i++, shape = shape->element) {
        Bounds dimension = reference_bounds(module, reference, i);
        bounds[2 * i] = register_of(decoder, dimension.low);
        bounds[2 * i + 1] = register_of(decoder, dimension.high);
    }
    return (Extent){shape->size[decoder->layout], rank, bounds};
}

static void decode_subscript(Decoder *decoder, Instruction *instruction, Extent *extents)
{
    const Op *op = instruction->op;
    const Shape *array = op_operand(op, 0)->shape;
    if (array->open) {
        Bounds bounds = reference_bounds(op->module, op_operand(op, 0), 0);
        instruction->low = register_of(decoder, bounds.low);
        instruction->high = register_of(decoder, bounds.high);
    } else {
        instruction->low = add_integer(decoder, array->low);
        instruction->high = add_integer(decoder, array->high);
    }
    *extents = extent_of(decoder, op->module, op_result(op, 0));
}

static void decode_operands(Decoder *decoder, Instruction *instruction)
{
    const Op *op = instruction->op;
    Register *operands = NEW_ARRAY(decoder->arena, Register, op->operands.count);
    Extent *extents = NEW_ARRAY(decoder->arena, Extent, op->operands.count);
    for (size_t i = 0; i < op->operands.count; i++) {
        operands[i] = register_of(decoder, op_operand(op, i));
        if (op_operand(op, i)->type == TYPE_REFERENCE)
            extents[i] = extent_of(decoder, op->module, op_operand(op, i));
    }
    if (op->opcode == OP_ELEMENT)
        decode_subscript(decoder, instruction, extents);
    instruction->operands = operands;
    instruction->extents = extents;
    instruction->mask = op->mask ? register_of(decoder, op_mask(op)) : decoder->always;

    if (op_is_access(op))
        instruction->type = op_operand(op, 0)->shape->type;
    else if (op->operands.count)
        instruction->type = op_operand(op, 0)->type;
    instruction->on_extended = op_involves(op, TYPE_F80);
    if (decoder->program.most_operands < op->operands.count)
        decoder->program.most_operands = op->operands.count;
}

static bool runs_on_lanes(const Op *op)
{
    if (op_has(op, TRAIT_CROSSES_LANES))
        return op->opcode != OP_SERIAL;
    for (size_t i = 0; i < op_input_count(op); i++)
        if (op_input(op, i)->varying)
            return op_has(op, TRAIT_LANEWISE) && region_vector(op->parent);
    return false;
}

static bool steers_lanes(const Op *op)
{
    const Op *construct = op_has(op, TRAIT_TERMINATOR) ? op_owner(op) : op;
    return construct && construct->regions.count && construct->opcode != OP_SERIAL &&
           region_vector(construct->parent);
}

static const Instruction *decode_ops(Decoder *decoder, const Region *region,
                                     const Instruction *owner);

static void decode_regions(Decoder *decoder, Instruction *instruction)
{
    const Op *op = instruction->op;
    map_put(decoder->arena, &decoder->instructions, op, instruction);
    instruction->regions = NEW_ARRAY(decoder->arena, const Instruction *, op->regions.count);
    for (size_t i = 0; i < op->regions.count; i++) {
        uint32_t uniform = decoder->in_use[BANK_FRAME], varying = decoder->in_use[BANK_LANE];
        if (i == 0)
            instruction->arguments = define_values(decoder, &op_region(op, 0)->arguments);
        instruction->regions[i] = decode_ops(decoder, op_region(op, i), instruction);
        decoder->in_use[BANK_FRAME] = uniform;
        decoder->in_use[BANK_LANE] = varying;
    }
}

static const Instruction *decode_ops(Decoder *decoder, const Region *region,
                                     const Instruction *owner)
{
    const Instruction *first = NULL, **link = &first;
    FOR_EACH_OP(op, region) {
        Instruction *instruction = NEW(decoder->arena, Instruction);
        *instruction = (Instruction){
            .op = op, .opcode = op->opcode, .on_lanes = runs_on_lanes(op), .owner = owner};
        instruction->steers_lanes = decoder->in_use[BANK_LANE] && steers_lanes(op);
        decode_operands(decoder, instruction);
        instruction->results = define_values(decoder, &op->results);
        if (op->opcode == OP_EXIT)
            instruction->target = map_get(&decoder->instructions, op->attribute.target);
        if (op->regions.count)
            decode_regions(decoder, instruction);
        *link = instruction;
        link = &instruction->next;
    }
    return first;
}

static void decode_routine(Decoder *decoder, const Routine *routine)
{
    RoutineCode *code = decoder->code = map_get(&decoder->routines, routine);
    decoder->captured = (Map){0};
    decoder->in_use[BANK_FRAME] = 0;

    define_values(decoder, &routine->body->arguments);
    for (size_t i = 0; i < routine->variables.count; i++) {
        define_value(decoder, routine->variables.items[i]->reference);
        code->variable_bytes += variable_room(routine->variables.items[i], decoder->layout);
    }
    FOR_EACH_NESTED_OP(op, routine->body)
        for (size_t i = 0; i < op_input_count(op); i++)
            capture_if_outer(decoder, op_input(op, i));
    code->entry = decode_ops(decoder, routine->body, NULL);
}

Program decode_module(Arena *arena, const Module *module, DataLayout layout)
{
    Decoder decoder = {.arena = arena, .layout = layout};
    for (size_t i = 0; i < module->globals.count; i++)
        remember(&decoder, &decoder.registers, module->globals.items[i]->reference,
                 add_static(&decoder, (Slot){0}));
    decoder.always = add_integer(&decoder, true);

    for (size_t i = 0; i < module->routines.count; i++) {
        RoutineCode *code = NEW(arena, RoutineCode);
        code->routine = module->routines.items[i];
        const RoutineCode *outer = map_get(&decoder.routines, code->routine->parent);
        code->depth = outer ? outer->depth + 1 : 0;
        map_put(arena, &decoder.routines, code->routine, code);
    }
    for (size_t i = 0; i < module->routines.count; i++)
        decode_routine(&decoder, module->routines.items[i]);
    decoder.program.main = map_get(&decoder.routines, module->main);
    return decoder.program;
}
