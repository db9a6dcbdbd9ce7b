/* The verifier's rules on the types and shapes of each op. */
#include "ir/builder.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "ir/verify/verifier.h"

static Type operand_type(const Op *op, size_t position)
{
    return op_operand(op, position)->type;
}

static bool operands_have_type(Verifier *verifier, size_t from, size_t to, Type type)
{
    for (size_t i = from; i < to; i++)
        if (operand_type(verifier->op, i) != type)
            return require(verifier, false, "an operand has the wrong type");
    return true;
}

static bool has_results(Verifier *verifier, size_t count)
{
    return require(verifier, verifier->op->results.count == count, "wrong number of results");
}

static bool gives(Verifier *verifier, Type type, const Shape *shape)
{
    const Op *op = verifier->op;
    return has_results(verifier, 1) &&
           require(verifier, op_result(op, 0)->type == type && op_result(op, 0)->shape == shape,
                   "the result has the wrong type");
}

static bool all_storable(Verifier *verifier, const ValueList *values)
{
    for (size_t i = 0; i < values->count; i++)
        if (!type_is_storable(values->items[i]->type))
            return require(verifier, false, "a reference or a routine cannot pass through it");
    return true;
}

static bool is_word(Type type)
{
    return type == TYPE_I32 || type == TYPE_I64;
}

static bool converts(Opcode opcode, Type from, Type to)
{
    switch (opcode) {
    case OP_NARROW:
        return type_is_integer(to) && type_bits(to) < type_bits(from);
    case OP_TO_REAL:
        return type_is_real(to) && to != from && (is_word(from) || type_is_real(from));
    case OP_TRUNCATE:
    case OP_ROUND:
        return is_word(to);
    default:
        return type_is_integer(to) && type_bits(to) > type_bits(from);
    }
}

static bool verify_computation(Verifier *verifier, const Op *op)
{
    Type type = operand_type(op, op->operands.count - 1);
    if (op_has(op, TRAIT_CONVERSION))
        return has_results(verifier, 1) &&
               require(verifier, converts(op->opcode, type, op_result(op, 0)->type),
                       "it cannot convert between these types");
    return operands_have_type(verifier, op->opcode == OP_SELECT, op->operands.count, type) &&
           gives(verifier, op_has(op, TRAIT_COMPARISON) ? TYPE_MASK : type, NULL) &&
           all_storable(verifier, &op->results);
}

/* Whether the operand is a reference whose size is known, at run time at least. */
static bool is_sized_place(Verifier *verifier, size_t position)
{
    const Value *place = op_operand(verifier->op, position);
    return require(verifier, place->type == TYPE_REFERENCE, "an operand must be a reference") &&
           require(verifier, !place->shape->open || place->kind == VALUE_RESULT,
                   "an open parameter needs a view first");
}

static bool is_written_place(Verifier *verifier, size_t position)
{
    if (!is_sized_place(verifier, position))
        return false;
    const Value *root = reference_root(op_operand(verifier->op, position));
    return require(verifier, root->kind != VALUE_VARIABLE || !root->variable->contents,
                   "a constant cannot be written");
}

static bool has_label(Verifier *verifier, size_t first)
{
    const Op *op = verifier->op;
    size_t entries = op->operands.count - first - 2;
    return operands_have_type(verifier, first, first + 2, TYPE_I32) &&
           require(verifier,
                   op_operand(op, first + 1)->kind == VALUE_CONSTANT && entries <= 1 &&
                       (entries == 0 || value_made_by(op_operand(op, first + 2), OP_ELEMENT)),
                   "a label is a proof, a constant family and perhaps an element of a table");
}

static bool has_block_shape(Verifier *verifier)
{
    const Op *op = verifier->op;
    const Shape *shape = op->attribute.shape;
    size_t first = op->opcode != OP_ALLOCATE, count = op->operands.count;
    if (op->opcode == OP_DEREF && count >= first + shape->open + 2) {
        count = first + shape->open;
        if (!has_label(verifier, count))
            return false;
    }
    return require(verifier, shape_open_rank(shape) <= 1 && count == first + shape->open,
                   "a heap block cannot be open but in one dimension, whose high bound is given") &&
           operands_have_type(verifier, first, count, TYPE_I32) && verify_shape(verifier, shape);
}

static bool verify_address(Verifier *verifier, const Op *op)
{
    const Shape *shape = op_operand(op, 0)->shape;
    switch (op->opcode) {
    case OP_ELEMENT:
        return require(verifier, shape->kind == SHAPE_ARRAY, "it needs an array") &&
               is_sized_place(verifier, 0) && operands_have_type(verifier, 1, 2, TYPE_I32) &&
               gives(verifier, TYPE_REFERENCE, shape->element);
    case OP_FIELD:
        return require(verifier, op->attribute.field < shape->field_count, "no such field") &&
               gives(verifier, TYPE_REFERENCE, shape->fields[op->attribute.field].shape);
    case OP_VIEW:
        return require(verifier, op->operands.count == 1 + 2 * shape_open_rank(op->attribute.shape),
                       "it needs two bounds for each open dimension") &&
               operands_have_type(verifier, 1, op->operands.count, TYPE_I32) &&
               verify_shape(verifier, op->attribute.shape) &&
               gives(verifier, TYPE_REFERENCE, op->attribute.shape);
    default:
        return has_block_shape(verifier) && gives(verifier, TYPE_REFERENCE, op->attribute.shape);
    }
}

static bool verify_scalar_access(Verifier *verifier, const Op *op)
{
    const Shape *shape = op_operand(op, 0)->shape;
    if (!require(verifier, shape->kind == SHAPE_SCALAR, "it needs a reference to a scalar"))
        return false;
    if (op->opcode == OP_LOAD)
        return gives(verifier, shape->type, NULL);
    return is_written_place(verifier, 0) && operands_have_type(verifier, 1, 2, shape->type) &&
           has_results(verifier, 0);
}

static bool verify_copy(Verifier *verifier, const Op *op)
{
    if (!is_written_place(verifier, 0) || !is_sized_place(verifier, 1))
        return false;
    const Shape *to = op_operand(op, 0)->shape, *from = op_operand(op, 1)->shape;
    bool fits = true;
    for (DataLayout layout = 0; layout < LAYOUT_COUNT; layout++)
        fits &= from->open || to->size[layout] <= from->size[layout];
    return require(verifier, fits, "the source is smaller than the target") &&
           has_results(verifier, 0);
}

static bool verify_check(Verifier *verifier, const Op *op)
{
    if (op->opcode == OP_CHECK_RANGE && !operands_have_type(verifier, 1, 3, operand_type(op, 0)))
        return false;
    for (size_t i = 1; i < op->operands.count; i++)
        if (i > CHECK_VALUE_LIMIT || !type_is_storable(operand_type(op, i)))
            return require(verifier, false, "a message takes at most three scalars");
    return require(verifier, op->attribute.message != NULL, "it needs a message") &&
           has_results(verifier, 0);
}

static bool fits_parameter(const Value *argument, const Value *parameter)
{
    return argument->type == parameter->type &&
           (argument->type != TYPE_REFERENCE || shape_conforms(argument->shape, parameter->shape));
}

static bool verify_call(Verifier *verifier, const Op *op)
{
    const Routine *callee = call_callee(op);
    if (!callee)
        return all_storable(verifier, &op->results);

    const ValueList *parameters = &callee->body->arguments;
    bool fits = op->operands.count == 1 + parameters->count;
    for (size_t i = 0; fits && i < parameters->count; i++)
        fits = fits_parameter(op_operand(op, 1 + i), parameters->items[i]);
    if (!require(verifier, fits, "the arguments do not fit the parameters") ||
        !has_results(verifier, callee->results.count))
        return false;
    for (size_t i = 0; i < op->results.count; i++)
        fits &= op_result(op, i)->type == callee->results.items[i];
    return require(verifier, fits, "the result has the wrong type");
}

static bool verify_fork(Verifier *verifier, const Op *op)
{
    bool fits = call_callee(op) && op->results.count == 0 &&
                op->operands.count >= FORK_OPERAND_COUNT &&
                operand_type(op, FORK_FIRST) == TYPE_I64 &&
                operand_type(op, FORK_LAST) == TYPE_I64 && operand_type(op, FORK_WORK) == TYPE_F64;
    return require(verifier, fits,
                   "a fork names a routine that takes i64, i64 and f64 first, and has no result");
}

static bool verify_service(Verifier *verifier, const Op *op)
{
    const ServiceInfo *service = &service_table[op->attribute.service];
    if (!require(verifier, op->operands.count == service_parameter_count(op->attribute.service),
                 "wrong number of operands") ||
        !require(verifier, op->module->cells || !(service->traits & SERVICE_AMONG_CELLS),
                 "only a module for several cells may use it"))
        return false;
    for (size_t i = 0; i < op->operands.count; i++) {
        ServiceParameter parameter = service->parameters[i];
        if (!operands_have_type(verifier, i, i + 1, service_parameter_type(parameter)) ||
            (parameter == PARAMETER_SPAN_READ && !is_sized_place(verifier, i)) ||
            (parameter == PARAMETER_SPAN_WRITTEN && !is_written_place(verifier, i)))
            return false;
    }
    return service->has_result ? gives(verifier, service->result, NULL) : has_results(verifier, 0);
}

static bool verify_cases(Verifier *verifier, const Op *op)
{
    Cases cases = op->attribute.cases;
    Type type = operand_type(op, 0);
    bool sound = true;
    for (size_t i = 0; i < cases.count; i++) {
        Case item = cases.items[i];
        sound &= item.region < op->regions.count && type_least(type) <= item.low &&
                 item.low <= item.high && item.high <= type_greatest(type) &&
                 (i == 0 || cases.items[i - 1].high < item.low);
    }
    return require(verifier, sound, "its cases must fit the selector and not overlap");
}

static bool verify_branching(Verifier *verifier, const Op *op)
{
    for (size_t i = 0; i < op->regions.count; i++)
        if (op_region(op, i)->arguments.count)
            return require(verifier, false, "its regions take no arguments");
    if (op->opcode == OP_LANDING)
        return gives(verifier, TYPE_I32, NULL);
    return all_storable(verifier, &op->results) &&
           (op->opcode != OP_SWITCH || verify_cases(verifier, op));
}

static bool verify_counting(Verifier *verifier, const Op *loop)
{
    Type type = operand_type(loop, 0);
    int64_t step = loop_step(loop);
    return require(verifier, is_word(type) && loop_index(loop)->type == type,
                   "its index must be an i32 or an i64") &&
           operands_have_type(verifier, 1, 2, type) &&
           require(verifier, step != 0 && step > INT32_MIN && step <= INT32_MAX,
                   "its step must be an i32 other than 0") &&
           (loop->opcode != OP_VECTOR || operands_have_type(verifier, 2, 3, TYPE_I32)) &&
           has_results(verifier, loop_carried_count(loop));
}

/* For the loops and `serial`. */
static bool verify_carrying(Verifier *verifier, const Op *op)
{
    size_t count = loop_carried_count(op);
    const ValueList *arguments = &loop_body(op)->arguments;
    bool fits = arguments->count == loop_is_counted(op) + count &&
                (op->opcode == OP_WHILE || op->results.count >= count);
    for (size_t i = 0; fits && i < count; i++) {
        Type type = loop_initial(op, i)->type;
        fits = loop_carried(op, i)->type == type &&
               (op->opcode == OP_WHILE || op_result(op, i)->type == type);
    }
    return require(verifier, fits, "its carried values do not match their initial values") &&
           all_storable(verifier, arguments) && all_storable(verifier, &op->results) &&
           (!loop_is_counted(op) || verify_counting(verifier, op));
}

static bool passes_values_like(Verifier *verifier, Value *const *wanted, size_t count)
{
    const Op *op = verifier->op;
    bool fits = op->operands.count == count;
    for (size_t i = 0; fits && i < count; i++)
        fits = operand_type(op, i) == wanted[i]->type;
    return require(verifier, fits, "its values do not match those that are expected");
}

static bool verify_yield(Verifier *verifier, const Op *op)
{
    const Op *owner = op_owner(op);
    if (owner) {
        const ValueList *wanted =
            owner->opcode == OP_WHILE ? &op->parent->arguments : &owner->results;
        return passes_values_like(verifier, wanted->items,
                                  owner->opcode == OP_LANDING ? 0 : wanted->count);
    }
    const Routine *routine = verifier->routine;
    bool fits = op->operands.count == routine->results.count;
    for (size_t i = 0; fits && i < op->operands.count; i++)
        fits = operand_type(op, i) == routine->results.items[i];
    return require(verifier, fits, "its values do not match the routine's results");
}

static bool verify_terminator(Verifier *verifier, const Op *op)
{
    if (!has_results(verifier, 0))
        return false;
    if (op->opcode == OP_EXIT) {
        const ValueList *results = &op->attribute.target->results;
        return passes_values_like(verifier, results->items, results->count);
    }
    if (op->opcode == OP_JUMP)
        return operands_have_type(verifier, 0, 1, TYPE_I32);
    return op->opcode != OP_YIELD || verify_yield(verifier, op);
}

static bool combines(Opcode combiner, Type type)
{
    if (combiner == OP_ADD || combiner == OP_MUL)
        return domain_has(DOMAIN_NUMBER, type);
    if (combiner == OP_MIN || combiner == OP_MAX)
        return type_is_integer(type);
    return (combiner == OP_AND || combiner == OP_OR || combiner == OP_XOR) &&
           domain_has(DOMAIN_BITS, type);
}

static bool verify_state_update(Verifier *verifier, const Op *op)
{
    size_t states = op_state_count(op);
    bool has_lane_result = op->opcode == OP_COUNT || op->opcode == OP_PREVIOUS;
    bool counts = op->opcode == OP_COUNT || op->opcode == OP_STOP;
    bool fits = op->results.count == states + has_lane_result &&
                op->operands.count == (counts ? 1 : 2 * states);
    for (size_t i = 0; fits && i < op->operands.count; i++)
        fits = operand_type(op, i) == op_result(op, i % states)->type;
    Type type = operand_type(op, 0);
    fits = fits && (!has_lane_result || op_result(op, 1)->type == type) &&
           (!counts || type == TYPE_I32);
    if (op->opcode == OP_REDUCE)
        fits = fits && combines(op->attribute.combiner, type);
    if (op->opcode == OP_CHOOSE && op->attribute.choice != CHOICE_LAST)
        fits = fits && domain_has(DOMAIN_NUMBER, type);
    return require(verifier, fits, "its states, terms and results do not match") &&
           all_storable(verifier, &op->results);
}

static bool verify_own_rule(Verifier *verifier, const Op *op)
{
    switch (op->opcode) {
    case OP_DISJOINT:
        return is_sized_place(verifier, 0) && is_sized_place(verifier, 1) &&
               gives(verifier, TYPE_MASK, NULL);
    case OP_LOAD:
    case OP_STORE:
        return verify_scalar_access(verifier, op);
    case OP_COPY:
        return verify_copy(verifier, op);
    case OP_CLEAR:
        return is_written_place(verifier, 0) && has_results(verifier, 0);
    case OP_ALLOCATE:
        return has_block_shape(verifier) && gives(verifier, TYPE_POINTER, NULL);
    case OP_RELEASE:
        return has_block_shape(verifier) && has_results(verifier, 0);
    case OP_CALL:
        return verify_call(verifier, op) && (!op_is_fork(op) || verify_fork(verifier, op));
    case OP_SERVICE:
        return verify_service(verifier, op);
    default:
        return verify_branching(verifier, op);
    }
}

bool verify_types(Verifier *verifier)
{
    const Op *op = verifier->op;
    Domain domain = opcode_table[op->opcode].domain;
    if (!require(verifier, !op->operands.count || domain_has(domain, operand_type(op, 0)),
                 "an operand has the wrong type") ||
        !require(verifier, !op->mask || op_mask(op)->type == TYPE_MASK, "its mask is no mask"))
        return false;

    if (op_has(op, TRAIT_ARITHMETIC | TRAIT_COMPARISON | TRAIT_CONVERSION) ||
        op->opcode == OP_SELECT)
        return verify_computation(verifier, op);
    if (op_has(op, TRAIT_ADDRESS))
        return verify_address(verifier, op);
    if (op_has(op, TRAIT_CHECK))
        return verify_check(verifier, op);
    if (op_has(op, TRAIT_LOOP) || op->opcode == OP_SERIAL)
        return verify_carrying(verifier, op);
    if (op_has(op, TRAIT_TERMINATOR))
        return verify_terminator(verifier, op);
    if (op_has(op, TRAIT_CROSSES_LANES))
        return verify_state_update(verifier, op);
    return verify_own_rule(verifier, op);
}
