/* Pure ops: constants, the choice of folding rules, and common subexpressions. */
#include "phase2/simplify/internal.h"

#include <math.h>

#include "ir/evaluate.h"

/* The words of the key by which an op finds its twin. */
enum { KEY_OPCODE, KEY_KIND, KEY_FIELD, KEY_INPUTS };

/* Ops with more inputs, which are views of many dimensions, are not shared. */
enum { KEY_INPUT_LIMIT = 7 };

void replace_value(Simplifier *simplifier, Value *old, Value *replacement)
{
    if (replacement->kind == VALUE_RESULT && !replacement->name)
        replacement->name = old->name;
    simplifier->changed |= old->uses != NULL;
    value_replace_uses(old, replacement);
}

void discard_op(Simplifier *simplifier, Op *op)
{
    op_erase(op);
    simplifier->changed = true;
}

/* Infinities and NaNs are left for the program to compute. */
static Value *fold_constants(Module *module, const Op *op)
{
    if (!op_has(op, TRAIT_ARITHMETIC | TRAIT_COMPARISON | TRAIT_CONVERSION) ||
        op_has(op, TRAIT_LIBRARY))
        return NULL;
    const Value *left = op_operand(op, 0), *right = op_operand(op, op->operands.count - 1);
    if (left->kind != VALUE_CONSTANT || right->kind != VALUE_CONSTANT)
        return NULL;
    if (op_has(op, TRAIT_COMPARISON))
        return constant_mask(
            module, evaluate_comparison(op->opcode, left->type, left->constant, right->constant));

    Type type = op_result(op, 0)->type;
    if (!can_evaluate(op->opcode, right->type, type))
        return NULL;
    Scalar result = op_has(op, TRAIT_ARITHMETIC)
                        ? evaluate_arithmetic(op->opcode, type, left->constant, right->constant)
                        : evaluate_conversion(op->opcode, left->type, type, left->constant);
    return type_is_real(type) && !isfinite(result.real) ? NULL
                                                        : constant_scalar(module, type, result);
}

static bool commutes(const Op *op)
{
    return op_has(op, TRAIT_COMMUTES) || ((op->opcode == OP_MIN || op->opcode == OP_MAX) &&
                                          type_is_integer(op_operand(op, 0)->type));
}

static Value *fold(Simplifier *simplifier, Op *op)
{
    Value *constant = fold_constants(simplifier->module, op), *first = op_operand(op, 0);
    if (constant)
        return constant;
    if (commutes(op) && first->kind == VALUE_CONSTANT &&
        op_operand(op, 1)->kind != VALUE_CONSTANT) {
        op_set_operand(op, 0, op_operand(op, 1));
        op_set_operand(op, 1, first);
        simplifier->changed = true;
    }

    if (op->opcode == OP_SELECT)
        return fold_select(simplifier, op);
    if (op_has(op, TRAIT_COMPARISON))
        return fold_comparison(simplifier, op);
    if (op_has(op, TRAIT_CONVERSION))
        return fold_conversion(simplifier, op);
    if (!op_has(op, TRAIT_ARITHMETIC))
        return fold_reference(simplifier, op);
    if (first->type == TYPE_MASK)
        return fold_logic(simplifier, op);
    return type_is_real(first->type) ? fold_real_arithmetic(simplifier, op)
                                     : fold_integer_arithmetic(simplifier, op);
}

/* Finds an earlier op in an open region that does the same, or else notes this one. */
static Op *find_twin(Simplifier *simplifier, Op *op)
{
    if (op_input_count(op) > KEY_INPUT_LIMIT)
        return NULL;
    const Value *result = op->results.count ? op_result(op, 0) : NULL;
    uintptr_t key[KEY_INPUTS + KEY_INPUT_LIMIT] = {[KEY_OPCODE] = op->opcode};
    if (result)
        key[KEY_KIND] = result->shape ? (uintptr_t)result->shape : result->type;
    else
        key[KEY_KIND] = op->mask != NULL;
    if (op->opcode == OP_FIELD)
        key[KEY_FIELD] = op->attribute.field;
    bool is_reversed = commutes(op) && op_operand(op, 0)->id > op_operand(op, 1)->id;
    for (size_t i = 0; i < op_input_count(op); i++)
        key[KEY_INPUTS + i] = (uintptr_t)op_input(op, is_reversed ? 1 - i : i);

    size_t length = (KEY_INPUTS + op_input_count(op)) * sizeof *key;
    Op *twin = dictionary_get(&simplifier->expressions, key, length);
    const Scope *scope =
        twin && twin->parent ? map_get(&simplifier->scope_of_region, twin->parent) : NULL;
    if (twin != op && scope && scope->is_open)
        return twin;
    dictionary_put(simplifier->arena, &simplifier->expressions, key, length, op);
    return NULL;
}

bool is_repeated(Simplifier *simplifier, Op *op)
{
    return find_twin(simplifier, op) != NULL;
}

Value *settle(Simplifier *simplifier, Value *value)
{
    Op *op = value->op;
    Value *simpler = fold(simplifier, op);
    if (!simpler) {
        const Op *twin = find_twin(simplifier, op);
        if (!twin)
            return value;
        simpler = op_result(twin, 0);
    }
    replace_value(simplifier, value, simpler);
    discard_op(simplifier, op);
    return simpler;
}

Value *simple_unary(Simplifier *simplifier, Op *at, Opcode opcode, Value *operand)
{
    Builder builder = builder_before(at);
    return settle(simplifier, build_unary(&builder, opcode, operand));
}

Value *simple_binary(Simplifier *simplifier, Op *at, Opcode opcode, Value *left, Value *right)
{
    Builder builder = builder_before(at);
    return settle(simplifier, build_binary(&builder, opcode, left, right));
}

Value *simple_with_integer(Simplifier *simplifier, Op *at, Opcode opcode, Value *left,
                           int64_t right)
{
    Builder builder = builder_before(at);
    return settle(simplifier, build_with_integer(&builder, opcode, left, right));
}

Value *simple_select(Simplifier *simplifier, Op *at, Value *mask, Value *if_true, Value *if_false)
{
    Builder builder = builder_before(at);
    return settle(simplifier, build_select(&builder, mask, if_true, if_false));
}

Value *simple_runs_at_all(Simplifier *simplifier, Op *loop)
{
    Builder builder = builder_before(loop);
    return settle(simplifier, build_runs_at_all(&builder, loop));
}
