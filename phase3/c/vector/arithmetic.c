/* Arithmetic, comparisons, selections and conversions on packs. */
#include "phase3/c/vector/strip.h"

static const char *const templates[OPCODE_COUNT] = {
    [OP_ADD] = "@0 + @1",
    [OP_SUB] = "@0 - @1",
    [OP_MUL] = "@0 * @1",
    [OP_DIV] = "vpc_vdiv_$T(@0, @1)",
    [OP_REM] = "vpc_vrem_$T(@0, @1)",
    [OP_MOD] = "vpc_raise_rest_$T(vpc_vrem_$T(@0, @1), @1)",
    [OP_UDIV] = "vpc_vudiv_$T(@0, @1)",
    [OP_UREM] = "vpc_vurem_$T(@0, @1)",
    [OP_MIN] = "vpc_vmin_$T(@0, @1)",
    [OP_MAX] = "vpc_vmax_$T(@0, @1)",
    [OP_NEG] = "-@0",
    [OP_ABS] = "vpc_vabs_$T(@0)",
    [OP_AND] = "@0 & @1",
    [OP_OR] = "@0 | @1",
    [OP_XOR] = "@0 ^ @1",
    [OP_NOT] = "~@0",
    [OP_SHL] = "($V)(($X)@0 << ($X)(@1 & ($S - 1)))",
    [OP_SHR] = "@0 >> (@1 & ($S - 1))",
    [OP_USHR] = "($V)(($X)@0 >> ($X)(@1 & ($S - 1)))",
    [OP_SQRT] = "vpc_vsqrt_$T(@0)",
    [OP_EQ] = "vpc_eq_$T(@0, @1)",
    [OP_NE] = "~vpc_eq_$T(@0, @1)",
    [OP_LT] = "vpc_lt_$T(@0, @1)",
    [OP_LE] = "vpc_le_$T(@0, @1)",
    [OP_ULT] = "~vpc_ule_$T(@1, @0)",
    [OP_ULE] = "vpc_ule_$T(@0, @1)",
};

/* For a constant divisor other than 0 and -1, which C compilers turn into a multiplication. */
static const char *const constant_divisions[OPCODE_COUNT] = {
    [OP_DIV] = "@0 / @1",
    [OP_REM] = "@0 % @1",
    [OP_MOD] = "vpc_raise_rest_$T(@0 % @1, @1)",
    [OP_UDIV] = "($V)(($X)@0 / ($X)@1)",
    [OP_UREM] = "($V)(($X)@0 % ($X)@1)",
};

/* For any other divisor of 32 bits that is the same in all lanes. */
static const char *const uniform_divisions[OPCODE_COUNT] = {
    [OP_DIV] = "vpc_vdiv_by_$T(@0, @1[0])",
    [OP_REM] = "vpc_vrem_by_$T(@0, @1[0])",
    [OP_MOD] = "vpc_raise_rest_$T(vpc_vrem_by_$T(@0, @1[0]), @1)",
    [OP_UDIV] = "vpc_vudiv_by_$T(@0, @1[0])",
    [OP_UREM] = "vpc_vurem_by_$T(@0, @1[0])",
};

Pack pack_arithmetic(Strip *strip, Opcode opcode, Pack left, Pack right)
{
    bool is_real_division = opcode == OP_DIV && type_is_real(left.type);
    return pack_apply(strip, is_real_division ? "@0 / @1" : templates[opcode], PACKS(left, right));
}

/* A register whose first `bytes` are the next ones of `part`. */
static const char *moved_down(Strip *strip, Type type, const char *part, unsigned bytes)
{
    Emitter *emitter = strip->emitter;
    const char *template =
        bytes < 4
            ? c_format(emitter, "(($X)@0 >> %u)", 8 * bytes)
            : c_format(emitter, "__builtin_shufflevector(($V)@0, ($V)@0, ${# ^ %u})", bytes / 4);
    const char *moved = fill_template(strip, template, TYPE_I32, &part);
    return fill_template(strip, "(($V)@0)", type, &moved);
}

static const char *combined(Strip *strip, Opcode opcode, Type type, const char *left,
                            const char *right)
{
    const char *expression =
        fill_template(strip, templates[opcode], type, (const char *[]){left, right});
    return declare_register(strip, type, expression);
}

/* The registers are combined first, then the halves of one, and so on. */
const char *pack_folded(Strip *strip, Opcode opcode, Pack pack)
{
    const char *total = pack.parts[0];
    for (unsigned part = 1; part < pack.count; part++)
        total = combined(strip, opcode, pack.type, total, pack.parts[part]);
    for (unsigned slots = used_slots(strip, pack.type) / 2; slots > 0; slots /= 2)
        total = combined(strip, opcode, pack.type, total,
                         moved_down(strip, pack.type, total, slots * c_type_size(pack.type)));
    return c_format(strip->emitter, "%s[0]", total);
}

static Pack integer_division(Strip *strip, const Op *op, Pack left, Pack right)
{
    const Value *divisor = op_operand(op, 1);
    int64_t constant = divisor->kind == VALUE_CONSTANT ? divisor->constant.integer : 0;
    if (constant == 0 || constant == -1)
        return !divisor->varying && divisor->type == TYPE_I32
                   ? pack_apply(strip, uniform_divisions[op->opcode], PACKS(left, right))
                   : pack_arithmetic(strip, op->opcode, left, right);
    bool takes_low_bits = op->opcode == OP_MOD && constant > 0 && (constant & (constant - 1)) == 0;
    return pack_apply(strip, takes_low_bits ? "@0 & (@1 - 1)" : constant_divisions[op->opcode],
                      PACKS(left, right));
}

static bool divides_by_small_integer(const Op *op)
{
    enum { DIVISOR_LIMIT = 1 << 30 };
    const Value *divisor = op->opcode == OP_DIV ? op_operand(op, 1) : NULL;
    if (!divisor || divisor->kind != VALUE_CONSTANT || divisor->type != TYPE_F64)
        return false;
    double real = divisor->constant.real;
    return real >= 1 && real <= DIVISOR_LIMIT && real == (int32_t)real;
}

static Pack on_numbers(Strip *strip, const Op *op)
{
    if (op_has(op, TRAIT_LIBRARY))
        return library_calls(strip, op);
    Pack left = pack_of(strip, op_operand(op, 0));
    Pack right = pack_of(strip, op_operand(op, op->operands.count - 1));
    if (op_has(op, TRAIT_COMPARISON))
        return pack_test(strip, templates[op->opcode], PACKS(left, right));
    if (constant_divisions[op->opcode] && type_is_integer(left.type))
        return integer_division(strip, op, left, right);
    if (divides_by_small_integer(op))
        return pack_apply(strip, "vpc_vdiv_small_$T(@0, (int32_t)@1[0])", PACKS(left, right));
    return pack_arithmetic(strip, op->opcode, left, right);
}

/* The op is done in the narrowest width of its operands, where it takes the fewest registers. */
static Pack on_masks(Strip *strip, const Op *op)
{
    Type width = TYPE_COUNT;
    for (size_t i = 0; i < op->operands.count; i++)
        if (mask_width(strip, op_operand(op, i)) < width)
            width = mask_width(strip, op_operand(op, i));
    Pack operands[3] = {0};
    for (size_t i = 0; i < op->operands.count; i++)
        operands[i] = mask_of(strip, op_operand(op, i), width);

    if (op->opcode == OP_SELECT)
        return pack_select(strip, operands[0], operands[1], operands[2]);
    const char *template = op->opcode == OP_EQ   ? "~(@0 ^ @1)"
                           : op->opcode == OP_NE ? "@0 ^ @1"
                                                 : templates[op->opcode];
    return pack_apply(strip, template, operands, op->operands.count);
}

Pack pack_select_by(Strip *strip, const Value *mask, Pack if_true, const Value *if_false)
{
    if (value_equals(if_false, 0))
        return pack_kept(strip, mask_of(strip, mask, if_true.type), if_true);

    /* A negation takes an instruction, and exchanging the arms takes none. The C compiler sees that
     * two negations cancel. */
    Pack chosen = mask_of(strip, mask, if_true.type), other = pack_of(strip, if_false);
    if (value_made_by(mask, OP_NE) || value_made_by(mask, OP_NOT) || value_made_by(mask, OP_ULT))
        return pack_select(strip, pack_apply(strip, "~@0", &chosen, 1), other, if_true);
    return pack_select(strip, chosen, if_true, other);
}

static Pack as_doubles(Strip *strip, Pack pack)
{
    if (pack.type == TYPE_I32)
        return pack_widened(strip, pack, TYPE_F64, "vpc_to_real_i32(@0)");
    if (pack.type != TYPE_I64)
        return pack_resized(strip, pack, TYPE_F64, "vpc_extend_$T(@0)");
    Pack result = pack_create(strip, TYPE_F64, false);
    for (unsigned part = 0; part < pack.count; part++)
        pack_set(
            strip, result, part,
            fill_template(strip, "__builtin_convertvector(@0, $V)", TYPE_F64, &pack.parts[part]));
    return result;
}

static Pack as_whole_numbers(Strip *strip, Pack doubles, Type type)
{
    if (type == TYPE_I32)
        return pack_narrowed(strip, doubles, TYPE_I32, "vpc_truncate_pair_i32(@0, @1)");
    Pack result = pack_create(strip, TYPE_I64, false);
    for (unsigned part = 0; part < result.count; part++)
        pack_set(strip, result, part,
                 c_primitive(strip->emitter, "vtruncate", TYPE_I64, "%s", doubles.parts[part]));
    return result;
}

static Pack zero_extended(Strip *strip, const Value *value, Type type)
{
    if (value->type == TYPE_MASK)
        return mask_as_integers(strip, mask_of(strip, value, type));
    if (can_reload_bytes(strip, value, type))
        return reloaded_bytes(strip, value, type);
    return pack_resized(strip, pack_of(strip, value), type, "vpc_zero_extend_$T(@0)");
}

static Pack converted(Strip *strip, const Op *op)
{
    Type type = op_result(op, 0)->type;
    if (op->opcode == OP_ZERO_EXTEND)
        return zero_extended(strip, op_operand(op, 0), type);
    Pack pack = pack_of(strip, op_operand(op, 0));
    if (op->opcode == OP_SIGN_EXTEND || op->opcode == OP_NARROW)
        return pack_resized(strip, pack, type, "vpc_extend_$T(@0)");

    pack = as_doubles(strip, pack);
    if (op->opcode == OP_TO_REAL)
        return pack_resized(strip, pack, type, NULL);
    if (op->opcode == OP_ROUND)
        pack = pack_apply(strip, "vpc_add_half_f64(@0)", &pack, 1);
    return as_whole_numbers(strip, pack, type);
}

static Pack computed(Strip *strip, const Op *op)
{
    if (op_has(op, TRAIT_CONVERSION))
        return converted(strip, op);
    if (op_operand(op, op->operands.count - 1)->type == TYPE_MASK)
        return on_masks(strip, op);
    if (op->opcode != OP_SELECT)
        return on_numbers(strip, op);
    return pack_select_by(strip, op_operand(op, 0), pack_of(strip, op_operand(op, 1)),
                          op_operand(op, 2));
}

void emit_vector_arithmetic(Strip *strip, const Op *op)
{
    define_pack(strip, op_result(op, 0), computed(strip, op));
}
