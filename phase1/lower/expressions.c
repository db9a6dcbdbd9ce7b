/* Expressions whose value is an ordinal, a real or a pointer. Operands go left to right. */
#include "phase1/lower/lowering.h"

static Value *lower_constant(Lowering *lowering, const Expression *constant)
{
    Type type = value_type(constant->type);
    if (type == TYPE_F64)
        return constant_real(lowering->module, type, constant->constant.real);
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
    bool is_or = expression->binary.operator== OPERATOR_OR;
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

static Value *compare(Lowering *lowering, Operator relation, Value *left, Value *right)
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
    Value *order =
        request_service(lowering, SERVICE_COMPARE_STRINGS, (Value *[]){left.data, right.data});
    return compare(lowering, relation->binary.operator, order, int32_constant(lowering, 0));
}

static Value *lower_binary(Lowering *lowering, const Expression *expression)
{
    Operator operation = expression->binary.operator;
    if (operation == OPERATOR_AND || operation == OPERATOR_OR)
        return lower_short_circuit(lowering, expression);
    if (expression->binary.right->type->kind == PASCAL_SET)
        return lower_set_relation(lowering, expression);
    if (is_array(expression->binary.left->type))
        return compare_strings(lowering, expression);

    Value *left = lower_value(lowering, expression->binary.left);
    Value *right = lower_value(lowering, expression->binary.right);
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
    default:
        return compare(lowering, operation, left, right);
    }
}

static Value *lower_to_real(Lowering *lowering, const Expression *integer)
{
    Value *value = lower_value(lowering, integer);
    if (value->kind == VALUE_CONSTANT)
        return constant_real(lowering->module, TYPE_F64, (double)value->constant.integer);
    return build_conversion(&lowering->builder, OP_TO_REAL, value, TYPE_F64);
}

static Value *lower_by_kind(Lowering *lowering, const Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return lower_constant(lowering, expression);
    case EXPRESSION_BOUND:
        return from_ordinal(lowering, binding_of(lowering, expression->symbol)->value,
                            expression->type);
    case EXPRESSION_CALL:
        if (expression->call->callee->kind == SYMBOL_REQUIRED_ROUTINE)
            return lower_required_function(lowering, expression);
        return lower_call(lowering, expression->call);
    case EXPRESSION_TO_REAL:
        return lower_to_real(lowering, expression->operand);
    case EXPRESSION_PLUS:
        return lower_value(lowering, expression->operand);
    case EXPRESSION_NEGATE:
        return lower_arithmetic(lowering, OP_NEG, lower_value(lowering, expression->operand), NULL,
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

Value *lower_ordinal(Lowering *lowering, const Expression *expression)
{
    return as_ordinal(lowering, lower_value(lowering, expression));
}
