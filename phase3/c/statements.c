/* The ops without regions, in scalar code. Those that cross lanes are here too, for a strip of one
 * lane. */
#include <inttypes.h>
#include <string.h>

#include "ir/builder.h"
#include "phase3/c/emitter.h"

/* `if_true` where the op's mask holds, and else `if_false`. */
static const char *under_mask(Emitter *emitter, const Op *op, const char *if_true,
                              const char *if_false)
{
    if (!op->mask)
        return if_true;
    return c_format(emitter, "%s ? %s : %s", c_value(emitter, op_mask(op)), if_true, if_false);
}

/* A variable of its own has the room that C gives a long double. */
static bool is_bare_extended(const Value *reference)
{
    return reference->shape->type == TYPE_F80 && reference->kind != VALUE_VARIABLE;
}

static void emit_load(Emitter *emitter, const Op *load)
{
    const char *place =
        is_bare_extended(op_operand(load, 0))
            ? c_primitive(emitter, "load_extended", UNTYPED, "%s", c_operand(emitter, load, 0))
            : c_place(emitter, op_operand(load, 0));
    c_define(emitter, op_result(load, 0), under_mask(emitter, load, place, "0"));
}

static void emit_store(Emitter *emitter, const Op *store)
{
    const char *guard = store->mask ? c_format(emitter, "if (%s) ",
                                               c_bare(emitter, c_value(emitter, op_mask(store))))
                                    : "";
    const char *value = c_bare(emitter, c_operand(emitter, store, 1));
    if (is_bare_extended(op_operand(store, 0)))
        c_line(emitter, "%s%s;", guard,
               c_primitive(emitter, "store_extended", UNTYPED, "%s, %s",
                           c_operand(emitter, store, 0), value));
    else
        c_line(emitter, "%s%s = %s;", guard, c_place(emitter, op_operand(store, 0)), value);
}

static void emit_copy(Emitter *emitter, const Op *copy)
{
    const char *to = c_operand(emitter, copy, 0), *from = c_operand(emitter, copy, 1);
    c_line(emitter, "__builtin_memcpy(%s, %s, %s);", to, from,
           c_size(emitter, op_operand(copy, 0)));
}

static void emit_clear(Emitter *emitter, const Op *clear)
{
    const char *place = c_operand(emitter, clear, 0);
    c_line(emitter, "__builtin_memset(%s, 0, %s);", place, c_size(emitter, op_operand(clear, 0)));
}

static const char *block_size(Emitter *emitter, const Op *op)
{
    const Shape *shape = op->attribute.shape;
    if (!shape->open)
        return c_format(emitter, "%" PRIu64, shape->size[LAYOUT_64_BIT]);
    const char *high = c_value(emitter, block_high_bound(op));
    return c_format(emitter, "%s * %" PRIu64,
                    c_primitive(emitter, "max", TYPE_I64, "%s + 1L, 0", high),
                    shape->element->size[LAYOUT_64_BIT]);
}

static void emit_allocate(Emitter *emitter, const Op *allocate)
{
    c_line(emitter, "vpc_locate(%s);", c_where(emitter));
    const char *size = block_size(emitter, allocate);
    c_define(emitter, op_result(allocate, 0), c_format(emitter, "vpc_new(%s)", size));
}

static void emit_release(Emitter *emitter, const Op *release)
{
    const char *size = block_size(emitter, release);
    c_line(emitter, "vpc_dispose(%s, %s);", c_operand(emitter, release, 0), size);
}

static bool is_truncated_to_i32(const Value *real)
{
    FOR_EACH_USE(use, real)
        if (use->user->opcode == OP_TRUNCATE && op_result(use->user, 0)->type == TYPE_I32)
            return true;
    return false;
}

/* Inside a `serial`, what a varying value was computed from is not at hand. */
static const Op *uniform_op(const Value *value, Opcode opcode)
{
    return value->varying ? NULL : value_made_by(value, opcode);
}

/* A test for `low < x and x < high` on reals, with constants on both sides of zero, that needs one
 * comparison and fails for few values that pass. NULL for any other mask. A truncation that is
 * made anyway tells as much, since it gives the least integer for all that does not fit. */
static const char *c_is_small(Emitter *emitter, const Value *mask)
{
    const Op *both = uniform_op(mask, OP_AND);
    const Op *above = both ? uniform_op(op_operand(both, 0), OP_LT) : NULL;
    const Op *below = both ? uniform_op(op_operand(both, 1), OP_LT) : NULL;
    if (!above || !below || op_operand(above, 1) != op_operand(below, 0))
        return NULL;
    const Value *low = op_operand(above, 0), *high = op_operand(below, 1);
    if (low->type != TYPE_F64 || low->kind != VALUE_CONSTANT || high->kind != VALUE_CONSTANT ||
        !(low->constant.real <= -high->constant.real))
        return NULL;
    const char *real = c_operand(emitter, below, 0);
    if (high->constant.real >= -(double)INT32_MIN && is_truncated_to_i32(op_operand(below, 0)))
        return c_format(emitter, "%s != INT32_MIN",
                        c_primitive(emitter, "truncate", TYPE_I32, "%s", real));
    return c_format(emitter, "__builtin_fabs(%s) < %s", real, c_value(emitter, high));
}

const char *c_fails(Emitter *emitter, const Op *check)
{
    const char *value = c_operand(emitter, check, 0);
    if (check->opcode == OP_CHECK) {
        const char *is_small = c_is_small(emitter, op_operand(check, 0));
        return is_small ? c_format(emitter, "(!__builtin_expect(%s, 1) && !%s)", is_small, value)
                        : c_format(emitter, "(!%s)", value);
    }
    const char *low = c_operand(emitter, check, 1);

    /* The address of an element begins with the same subtraction. */
    const Value *least = op_operand(check, 1), *greatest = op_operand(check, 2);
    if (least->type == TYPE_I32 && least->kind == VALUE_CONSTANT &&
        greatest->kind == VALUE_CONSTANT && least->constant.integer <= greatest->constant.integer)
        return c_format(emitter, "((uint64_t)((int64_t)%s - %s) > %" PRId64 ")", value, low,
                        greatest->constant.integer - least->constant.integer);
    return c_format(emitter, "(%s < %s || %s > %s)", value, low, value,
                    c_operand(emitter, check, 2));
}

void emit_failure(Emitter *emitter, const Op *check)
{
    size_t first = check->opcode == OP_CHECK;
    Text values = {.arena = emitter->arena};
    for (size_t i = first; i < first + CHECK_VALUE_LIMIT; i++) {
        const Value *value = i < check->operands.count ? op_operand(check, i) : NULL;
        const char *text = value ? c_value(emitter, value) : "0";
        if (value && type_is_real(value->type))
            text = c_primitive(emitter, "bits", UNTYPED, "%s", text);
        else if (value && value->type == TYPE_POINTER)
            text = c_format(emitter, "(int64_t)%s", text);
        c_add_item(&values, c_bare(emitter, text));
    }
    const char *message = check->attribute.message;
    c_line(emitter, "vpc_stop(%s, %s, %s);", c_where(emitter),
           c_string(emitter, message, strlen(message)), text_string(&values));
}

static void emit_check(Emitter *emitter, const Op *check)
{
    const char *fails = c_fails(emitter, check);
    if (check->mask)
        fails = c_format(emitter, "%s && %s", fails, c_value(emitter, op_mask(check)));
    Block block = c_if(emitter, fails);
    emit_failure(emitter, check);
    c_end(emitter, block);
}

static void emit_reduce(Emitter *emitter, const Op *reduce)
{
    const char *state = c_operand(emitter, reduce, 0);
    const char *next = c_arithmetic(emitter, reduce->attribute.combiner, op_result(reduce, 0)->type,
                                    state, c_operand(emitter, reduce, 1));
    c_define(emitter, op_result(reduce, 0), under_mask(emitter, reduce, next, state));
}

static void emit_choose(Emitter *emitter, const Op *choose)
{
    size_t count = op_state_count(choose);
    const char *held = c_operand(emitter, choose, 0);
    const char *better = c_is_better(emitter, choose, c_operand(emitter, choose, count), held);
    const char *taken =
        c_declare(emitter, "bool", "taken", under_mask(emitter, choose, better, "false"));
    for (size_t i = 0; i < count; i++) {
        const char *candidate = c_operand(emitter, choose, count + i);
        c_define(
            emitter, op_result(choose, i),
            c_format(emitter, "%s ? %s : %s", taken, candidate, c_operand(emitter, choose, i)));
    }
}

static void emit_count(Emitter *emitter, const Op *count)
{
    const char *state = c_define(emitter, op_result(count, 1), c_operand(emitter, count, 0));
    const char *step = count->mask ? c_value(emitter, op_mask(count)) : "1";
    c_define(emitter, op_result(count, 0), c_format(emitter, "%s + %s", state, step));
}

static void emit_previous(Emitter *emitter, const Op *previous)
{
    c_define(emitter, op_result(previous, 1), c_operand(emitter, previous, 0));
    c_bind(emitter, op_result(previous, 0), c_operand(emitter, previous, 1));
}

static void emit_stop(Emitter *emitter, const Op *stop)
{
    c_line(emitter, "if (%s) goto %s;", c_bare(emitter, c_value(emitter, op_mask(stop))),
           exit_label(emitter, op_owner(stop)));
    c_define(emitter, op_result(stop, 0), c_format(emitter, "%s + 1", c_operand(emitter, stop, 0)));
}

void emit_op(Emitter *emitter, const Op *op)
{
    static void (*const emitters[OPCODE_COUNT])(Emitter *, const Op *) = {
        [OP_LOAD] = emit_load,       [OP_STORE] = emit_store,       [OP_COPY] = emit_copy,
        [OP_CLEAR] = emit_clear,     [OP_ALLOCATE] = emit_allocate, [OP_RELEASE] = emit_release,
        [OP_CHECK] = emit_check,     [OP_CHECK_RANGE] = emit_check, [OP_CALL] = emit_call,
        [OP_SERVICE] = emit_service, [OP_REDUCE] = emit_reduce,     [OP_CHOOSE] = emit_choose,
        [OP_COUNT] = emit_count,     [OP_PREVIOUS] = emit_previous, [OP_STOP] = emit_stop,
    };
    emitter->function.location = op->location;
    if (op_has(op, TRAIT_PURE))
        emit_pure(emitter, op);
    else if (emitters[op->opcode])
        emitters[op->opcode](emitter, op);
    else
        emit_control(emitter, op);
}
