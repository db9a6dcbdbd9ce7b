/* Arithmetic and checks in lanes. Arithmetic is total, so it runs in inactive lanes too. */
#include "ir/builder.h"
#include "targets/s3800/generate/vector/strip.h"

static const Mnemonic MNEMONICS[OPCODE_COUNT] = {
    [OP_ADD] = INSTRUCTION_VEA,        [OP_SUB] = INSTRUCTION_VES,
    [OP_MUL] = INSTRUCTION_VEM,        [OP_DIV] = INSTRUCTION_VED,
    [OP_REM] = INSTRUCTION_VREM,       [OP_MOD] = INSTRUCTION_VMOD,
    [OP_UDIV] = INSTRUCTION_VUDIV,     [OP_UREM] = INSTRUCTION_VUREM,
    [OP_MIN] = INSTRUCTION_VMIN,       [OP_MAX] = INSTRUCTION_VMAX,
    [OP_NEG] = INSTRUCTION_VNEG,       [OP_ABS] = INSTRUCTION_VABS,
    [OP_AND] = INSTRUCTION_VAND,       [OP_OR] = INSTRUCTION_VOR,
    [OP_XOR] = INSTRUCTION_VXOR,       [OP_NOT] = INSTRUCTION_VNOT,
    [OP_SHL] = INSTRUCTION_VSLL,       [OP_SHR] = INSTRUCTION_VSRA,
    [OP_USHR] = INSTRUCTION_VSRL,      [OP_SQRT] = INSTRUCTION_VSQRT,
    [OP_SIN] = INSTRUCTION_VSIN,       [OP_COS] = INSTRUCTION_VCOS,
    [OP_EXP] = INSTRUCTION_VEXP,       [OP_LN] = INSTRUCTION_VLN,
    [OP_ARCTAN] = INSTRUCTION_VATAN,   [OP_EQ] = INSTRUCTION_VCEQ,
    [OP_NE] = INSTRUCTION_VCNE,        [OP_LT] = INSTRUCTION_VCLT,
    [OP_LE] = INSTRUCTION_VCLE,        [OP_ULT] = INSTRUCTION_VCULT,
    [OP_ULE] = INSTRUCTION_VCULE,      [OP_SELECT] = INSTRUCTION_VSEL,
    [OP_NARROW] = INSTRUCTION_VNARROW, [OP_ROUND] = INSTRUCTION_VROUND,
    [OP_TRUNCATE] = INSTRUCTION_VTRUNC};

static Register *operand_register(Selector *selector, const Op *op, size_t position)
{
    return position < op->operands.count ? lanes_register(selector, op_operand(op, position))
                                         : NULL;
}

Series series_of(Selector *selector, const Value *value)
{
    return value->varying ? varying_of(selector, value)->series
                          : (Series){.first = word_of(selector, value)};
}

Register *series_register(Selector *selector, Series series)
{
    Register *first = word_in_unit(selector, series.first);
    return lanes_from(selector, INSTRUCTION_VIOTA, TYPE_I32, first,
                      word_in_unit(selector, series.stride), NULL);
}

/* The op is one of those by which analyses/lanes.c lets a form pass. */
static Series derived_series(Selector *selector, const Op *op)
{
    Opcode opcode = op->opcode;
    Series a = series_of(selector, op_operand(op, 0));
    if (opcode == OP_NEG || opcode == OP_NOT) {
        Word first =
            word_with(selector, OP_SUB, word_negation(selector, a.first), opcode == OP_NOT);
        return (Series){first, word_negation(selector, a.stride)};
    }
    if (op_has(op, TRAIT_CONVERSION))
        return a;

    Series b = series_of(selector, op_operand(op, 1));
    if (opcode == OP_SHL) {
        Datum count = operand_datum(selector, op, 1);
        b.first =
            integer_arithmetic(selector, OP_SHL, op_result(op, 0)->type, integer_datum(1), count)
                .low;
        opcode = OP_MUL;
    }
    Word first = word_binary(selector, opcode, a.first, b.first);
    if (opcode != OP_MUL)
        return (Series){first, word_binary(selector, opcode, a.stride, b.stride)};
    return (Series){first, op_operand(op, 0)->varying
                               ? word_binary(selector, OP_MUL, a.stride, b.first)
                               : word_binary(selector, OP_MUL, a.first, b.stride)};
}

static bool has_series(const Selector *selector, const Value *value)
{
    return (value->type == TYPE_I32 || value->type == TYPE_I64) &&
           lane_form(selector->strip->forms, value).kind != LANES_IRREGULAR;
}

const Op *fusible_product(const Selector *selector, const Value *value)
{
    return value->varying && !has_series(selector, value) ? value_made_by(value, OP_MUL) : NULL;
}

/* The machine rounds the product and the sum each by itself, so fusing them changes no bit. */
static Register *multiply_and_add(Selector *selector, const Op *op)
{
    const Op *product = fusible_product(selector, op_operand(op, 1));
    const Op *first = op->opcode == OP_ADD ? fusible_product(selector, op_operand(op, 0)) : NULL;
    bool takes_first = first && (!product || !value_has_one_use(op_result(product, 0)));
    product = takes_first ? first : product;
    if (!product)
        return NULL;
    Register *addend = operand_register(selector, op, takes_first);
    Register *left = operand_register(selector, product, 0);
    return lanes_from(selector, op->opcode == OP_ADD ? INSTRUCTION_VMA : INSTRUCTION_VMS,
                      op_result(op, 0)->type, addend, left, operand_register(selector, product, 1));
}

static Register *with_integer(Selector *selector, Mnemonic mnemonic, Type type, Register *left,
                              int64_t right)
{
    Register *constant = constant_in_unit(selector, type, (Scalar){.integer = right});
    return lanes_from(selector, mnemonic, type, left, constant, NULL);
}

/* The divide pipe is slow. */
static Register *divide_by_power(Selector *selector, const Op *op)
{
    const Value *right = op_operand(op, 1);
    Type type = right->type;
    int64_t divisor =
        right->kind == VALUE_CONSTANT && type_is_integer(type) ? right->constant.integer : 0;
    if (divisor < 2 || (divisor & (divisor - 1)) != 0)
        return NULL;
    int64_t exponent = __builtin_ctzll((uint64_t)divisor), bits = type_bits(type);
    Register *left = operand_register(selector, op, 0);
    if (op->opcode == OP_UDIV)
        return with_integer(selector, INSTRUCTION_VSRL, type, left, exponent);
    if (op->opcode != OP_DIV)
        return with_integer(selector, INSTRUCTION_VAND, type, left, divisor - 1);

    Register *sign =
        exponent > 1 ? with_integer(selector, INSTRUCTION_VSRA, type, left, bits - 1) : left;
    Register *bias = with_integer(selector, INSTRUCTION_VSRL, type, sign, bits - exponent);
    return with_integer(selector, INSTRUCTION_VSRA, type,
                        lanes_from(selector, INSTRUCTION_VEA, type, left, bias, NULL), exponent);
}

static Register *mask_logic(Selector *selector, const Op *op)
{
    Register *first = operand_register(selector, op, 0);
    if (op->opcode == OP_NOT)
        return lanes_without(selector, NULL, first);
    if (op->opcode == OP_AND)
        return lanes_where(selector, first, op_operand(op, 1), true);
    Register *second = operand_register(selector, op, 1);
    if (op->opcode == OP_SELECT) {
        Register *taken = lanes_within(selector, first, second);
        Register *rest = lanes_without(selector, operand_register(selector, op, 2), first);
        return lanes_from(selector, INSTRUCTION_VMOR, TYPE_MASK, taken, rest, NULL);
    }
    Mnemonic mnemonic = op->opcode == OP_OR ? INSTRUCTION_VMOR : INSTRUCTION_VMXOR;
    Register *result = lanes_from(selector, mnemonic, TYPE_MASK, first, second, NULL);
    return op->opcode == OP_EQ ? lanes_without(selector, NULL, result) : result;
}

/* Lanes hold integers sign-extended and short reals as long ones, so widening takes no work. */
static Register *lane_conversion(Selector *selector, const Op *op)
{
    Type from = op_operand(op, 0)->type, to = op_result(op, 0)->type;
    Register *operand = numeric_register(selector, op_operand(op, 0));
    if (op->opcode == OP_SIGN_EXTEND || from == TYPE_MASK || (type_is_real(from) && to == TYPE_F64))
        return operand;
    if (op->opcode == OP_ZERO_EXTEND)
        return lanes_from(selector, INSTRUCTION_VZEXT, from, operand, NULL, NULL);
    Mnemonic mnemonic = op->opcode != OP_TO_REAL ? MNEMONICS[op->opcode]
                        : type_is_real(from)     ? INSTRUCTION_VNARROW
                                                 : INSTRUCTION_VFLOAT;
    return lanes_from(selector, mnemonic, to, operand, NULL, NULL);
}

/* NULL if the op's own instruction is the best. */
static Register *special_form(Selector *selector, const Op *op)
{
    if (op_has(op, TRAIT_CONVERSION))
        return lane_conversion(selector, op);
    if (op_operand(op, op->operands.count - 1)->type == TYPE_MASK)
        return mask_logic(selector, op);
    switch (op->opcode) {
    case OP_ADD:
    case OP_SUB:
        return multiply_and_add(selector, op);
    case OP_DIV:
    case OP_MOD:
    case OP_UDIV:
    case OP_UREM:
        return divide_by_power(selector, op);
    default:
        return NULL;
    }
}

static Register *computed_lanes(Selector *selector, const Op *op)
{
    Register *special = special_form(selector, op);
    if (special)
        return special;
    Register *first = operand_register(selector, op, 0);
    Register *second = operand_register(selector, op, 1);
    return lanes_from(selector, MNEMONICS[op->opcode], op_operand(op, 0)->type, first, second,
                      operand_register(selector, op, 2));
}

void select_lane_arithmetic(Selector *selector, const Op *op)
{
    const Value *result = op_result(op, 0);
    if (!has_series(selector, result)) {
        bind_lanes(selector, result, computed_lanes(selector, op));
        return;
    }
    Series series = derived_series(selector, op);
    bool is_series =
        result->type == TYPE_I32 && lane_form(selector->strip->forms, result).kind != LANES_CURSOR;
    Register *reg = is_series ? series_register(selector, series) : computed_lanes(selector, op);
    bind_lanes(selector, result, reg)->series = series;
}

static Register *lanes_where_less(Selector *selector, Mnemonic mnemonic, Register *enabled,
                                  const Value *left, const Value *right)
{
    Register *first = lanes_register(selector, left), *second = lanes_register(selector, right);
    Register *less = new_register(selector, FILE_MASK);
    PUT_LANES(selector, mnemonic, left->type, enabled, writing(less), reading(first),
              reading(second));
    return less;
}

static Register *failing_lanes(Selector *selector, const Op *check)
{
    Register *enabled = enabled_lanes(selector, check);
    if (check->opcode == OP_CHECK)
        return lanes_where(selector, enabled, op_operand(check, 0), false);

    const Value *value = op_operand(check, 0), *low = op_operand(check, 1);
    const Value *high = op_operand(check, 2);
    if (checks_from_zero(check))
        return lanes_where_less(selector, INSTRUCTION_VCULT, enabled, high, value);
    Register *below = lanes_where_less(selector, INSTRUCTION_VCLT, enabled, value, low);
    Register *above = lanes_where_less(selector, INSTRUCTION_VCLT, enabled, high, value);
    return lanes_from(selector, INSTRUCTION_VMOR, TYPE_MASK, below, above, NULL);
}

void select_lane_check(Selector *selector, const Op *check)
{
    Register *failing = failing_lanes(selector, check);
    Operand operands[1 + CHECK_VALUE_LIMIT] = {
        reading(word_register(selector, message_address(selector, check)))};
    for (size_t i = 0; i < CHECK_VALUE_LIMIT; i++) {
        const Value *value = shown_value(check, i);
        operands[1 + i] = reading(value ? numeric_register(selector, value)
                                        : word_in_unit(selector, constant_word(0)));
    }
    put_in_lanes(selector, INSTRUCTION_VTRAP, TYPE_MASK, failing, operands, COUNT_OF(operands));
}
