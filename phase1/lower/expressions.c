/* Expressions whose value is an ordinal, a real or a pointer. Operands go left to right. */
#include "phase1/lower/lowering.h"

static Value *lower_constant(Lowering *lowering, const Expression *constant)
{
    Type type = value_type(lowering, constant->type);
    if (type_is_real(type))
        return lower_real(lowering, type, constant->constant.real);
    if (type == TYPE_POINTER)
        return constant_zero(lowering->module, type);
    return constant_integer(lowering->module, type, constant->constant.ordinal);
}

static Value *lower_access(Lowering *lowering, const Expression *access)
{
    if (access->kind == EXPRESSION_VARIABLE && binding_of(lowering, access->symbol)->value)
        return binding_of(lowering, access->symbol)->value;
    Place place = lower_place(lowering, access, ACCESS_READ);
    track_read(lowering, place, access);
    return load_scalar(lowering, place);
}

static Value *lower_short_circuit(Lowering *lowering, const Expression *expression)
{
    bool is_or = expression->binary.operation == OPERATOR_OR;
    Op *branch = build_if(&lowering->builder, lower_value(lowering, expression->binary.left));
    for (size_t arm = 0; arm < 2; arm++) {
        open_region(lowering, branch, arm);
        bool is_decided = is_or == (arm == 0);
        Value *result = is_decided ? constant_mask(lowering->module, is_or)
                                   : lower_value(lowering, expression->binary.right);
        build_yield(&lowering->builder, &result, 1);
        close_region(lowering);
    }
    return op_add_result(branch, TYPE_MASK, NULL);
}

Value *compare_values(Lowering *lowering, Operator relation, Value *left, Value *right,
                      bool is_unsigned)
{
    static const struct {
        Opcode opcode;
        bool is_mirrored;
    } forms[] = {
        [OPERATOR_EQUAL] = {OP_EQ, false},  [OPERATOR_NOT_EQUAL] = {OP_NE, false},
        [OPERATOR_LESS] = {OP_LT, false},   [OPERATOR_LESS_EQUAL] = {OP_LE, false},
        [OPERATOR_GREATER] = {OP_LT, true}, [OPERATOR_GREATER_EQUAL] = {OP_LE, true},
    };
    Opcode opcode = forms[relation].opcode;
    if (opcode == OP_LT || opcode == OP_LE) {
        left = as_ordinal(lowering, left);
        right = as_ordinal(lowering, right);
        if (is_unsigned)
            opcode = opcode == OP_LT ? OP_ULT : OP_ULE;
    }
    bool is_mirrored = forms[relation].is_mirrored;
    return build_binary(&lowering->builder, opcode, is_mirrored ? right : left,
                        is_mirrored ? left : right);
}

Place lower_string(Lowering *lowering, const Expression *expression)
{
    Place place = lower_place(lowering, expression, ACCESS_READ);
    track_read(lowering, place, expression);
    return place;
}

static Value *compare_strings(Lowering *lowering, const Expression *relation)
{
    HeldPlace held = hold_place(lowering, lower_string(lowering, relation->binary.left));
    Place right = lower_string(lowering, relation->binary.right);
    Place left = settle_place(lowering, held);
    return request_service(lowering, SERVICE_COMPARE_STRINGS, (Value *[]){left.data, right.data});
}

/* Two dynamic arrays are equal if they are one. */
static Value *compare_structures(Lowering *lowering, const Expression *relation)
{
    Builder *builder = &lowering->builder;
    const Expression *operands[] = {relation->binary.left, relation->binary.right};
    Value *values[] = {NULL, int32_constant(lowering, 0)};
    if (operands[0]->type->kind == PASCAL_DYNAMIC_ARRAY)
        for (size_t i = 0; i < COUNT_OF(values); i++)
            values[i] = build_load(
                builder, build_field(builder, lower_place(lowering, operands[i], ACCESS_READ).data,
                                     SLOT_OWNER));
    else if (is_array(operands[0]->type) && is_array(operands[1]->type))
        values[0] = compare_strings(lowering, relation);
    else
        values[0] = compare_rows(lowering, relation);
    return compare_values(lowering, relation->binary.operation, values[0], values[1], false);
}

/* Of an `integer` of ISO's, or of anything that is no integer. */
static Value *lower_plain(Lowering *lowering, const Expression *operand)
{
    return operand->type->kind == PASCAL_INTEGER ? lower_ordinal(lowering, operand)
                                                 : lower_value(lowering, operand);
}

static Value *lower_binary(Lowering *lowering, const Expression *expression)
{
    Operator operation = expression->binary.operation;
    const PascalType *first = expression->binary.left->type,
                     *second = expression->binary.right->type;
    if ((operation == OPERATOR_AND || operation == OPERATOR_OR) &&
        !(lowering->source->dialect->obeys_directives &&
          (lowering->switches & SWITCH_COMPLETE_BOOLEANS)))
        return lower_short_circuit(lowering, expression);
    if (second->kind == PASCAL_SET)
        return lower_set_relation(lowering, expression);
    if (is_structure(first) || is_structure(second))
        return compare_structures(lowering, expression);
    if (operation < OPERATOR_EQUAL &&
        (first->kind == PASCAL_POINTER || second->kind == PASCAL_POINTER))
        return lower_pointer_arithmetic(lowering, expression);
    if (operation >= OPERATOR_EQUAL && first->kind == PASCAL_INTEGER)
        return compare_integers(lowering, expression);

    Value *left = lower_plain(lowering, expression->binary.left);
    Value *right = lower_plain(lowering, expression->binary.right);
    lowering->builder.location = expression->binary.location;
    switch (operation) {
    case OPERATOR_ADD:
        return lower_arithmetic(lowering, OP_ADD, left, right, expression);
    case OPERATOR_SUBTRACT:
        return lower_arithmetic(lowering, OP_SUB, left, right, expression);
    case OPERATOR_MULTIPLY:
        return lower_arithmetic(lowering, OP_MUL, left, right, expression);
    case OPERATOR_DIVIDE:
    case OPERATOR_DIV:
        return lower_division(lowering, OP_DIV, left, right, expression);
    case OPERATOR_MOD:
        return lower_division(lowering, OP_MOD, left, right, expression);
    case OPERATOR_AND:
    case OPERATOR_OR:
        return build_binary(&lowering->builder, operation == OPERATOR_AND ? OP_AND : OP_OR, left,
                            right);
    default:
        return compare_values(lowering, operation == OPERATOR_XOR ? OPERATOR_NOT_EQUAL : operation,
                              left, right, false);
    }
}

/* Between reals, to or from a pointer, or from a file to its handle. */
static Value *lower_conversion(Lowering *lowering, const Expression *conversion)
{
    if (conversion->kind == EXPRESSION_CAST)
        return lower_pointer_cast(lowering, conversion);
    if (conversion->type == &FILE_HANDLE_TYPE)
        return lower_file_handle(lowering, conversion->operand);
    return convert_operand(lowering, lower_operand(lowering, conversion->operand), conversion->type,
                           "");
}

static Value *lower_function_call(Lowering *lowering, const Expression *call)
{
    if (call->call->callee->kind == SYMBOL_REQUIRED_ROUTINE)
        return lower_required_function(lowering, call);
    Value *result = NULL;
    lower_call(lowering, call->call, &result);
    return result;
}

static Value *lower_by_kind(Lowering *lowering, const Expression *expression)
{
    if (is_integer_operation(expression))
        return lower_integer_operation(lowering, expression);
    switch (expression->kind) {
    case EXPRESSION_ZERO:
        return constant_zero(lowering->module, value_type(lowering, expression->type));
    case EXPRESSION_ROUTINE:
        return constant_integer(lowering->module, address_type(lowering),
                                (int64_t)expression->symbol->routine->number);
    case EXPRESSION_CONVERT:
    case EXPRESSION_CAST:
        return lower_conversion(lowering, expression);
    case EXPRESSION_ADDRESS:
        return lower_address(lowering, expression->operand);
    case EXPRESSION_LENGTH:
        return lower_row(lowering, expression->operand).count;
    case EXPRESSION_CONSTANT:
        return lower_constant(lowering, expression);
    case EXPRESSION_BOUND:
        return from_ordinal(lowering, binding_of(lowering, expression->symbol)->value,
                            expression->type);
    case EXPRESSION_CALL:
        return lower_function_call(lowering, expression);
    case EXPRESSION_TO_REAL:
        return lower_to_real(lowering, expression->operand, value_type(lowering, expression->type));
    case EXPRESSION_PLUS:
        return lower_value(lowering, expression->operand);
    case EXPRESSION_NEGATE:
        return lower_arithmetic(lowering, OP_NEG, lower_plain(lowering, expression->operand), NULL,
                                expression);
    case EXPRESSION_NOT:
        return build_unary(&lowering->builder, OP_NOT, lower_value(lowering, expression->operand));
    case EXPRESSION_BINARY:
        return lower_binary(lowering, expression);
    default:
        return lower_access(lowering, expression);
    }
}

Value *lower_value(Lowering *lowering, const Expression *expression)
{
    Location outer = lowering->builder.location;
    lowering->builder.location = expression->span.start;
    Value *value = lower_by_kind(lowering, expression);
    lowering->builder.location = outer;
    return value;
}

/* As an i32: the low bits, of an integer that may have more. */
Value *lower_ordinal(Lowering *lowering, const Expression *expression)
{
    return lower_integer(lowering, expression, TYPE_I32);
}
