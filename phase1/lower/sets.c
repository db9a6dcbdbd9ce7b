/* Sets.
 *
 * A set expression is never built in memory. Its operands are evaluated into a SetValue, from which
 * any one word can then be computed, since union, difference and intersection work word by word.
 * Assigning or comparing takes the words that matter: straight code for a few, a loop for more.
 * So `[1..n] - s` needs no bound on n, and `x in ['a'..'z']` is two comparisons.
 */
#include "ir/evaluate.h"
#include "phase1/lower/lowering.h"

enum { MOST_UNROLLED_WORDS = 4 }; /* a set of char */

typedef enum {
    SET_STORED,
    SET_MEMBERS,
    SET_UNION,
    SET_DIFFERENCE,
    SET_INTERSECTION,
    SET_EITHER, /* the members of one operand alone */
} SetKind;

/* Of members, or of the indices of words. A single member has the same value twice. */
typedef struct {
    Value *first, *last;
} Range;

struct SetValue {
    SetKind kind;
    Extent extent; /* of its possible members */
    HeldPlace stored;
    Value *word; /* of a stored set that has only one */
    LIST(Range) members;
    SetValue *left, *right;
};

/* ---- Evaluating the operands ---- */

static SetValue *new_set(Lowering *lowering, SetKind kind, Extent extent)
{
    SetValue *set = NEW(lowering->scratch, SetValue);
    set->kind = kind;
    set->extent = extent;
    return set;
}

static SetValue *combine(Lowering *lowering, SetKind kind, SetValue *left, SetValue *right)
{
    Extent extent = left->extent;
    if (kind != SET_DIFFERENCE)
        extent = (kind == SET_INTERSECTION ? extent_overlap : extent_hull)(extent, right->extent);

    SetValue *set = new_set(lowering, kind, extent);
    set->left = left;
    set->right = right;
    return set;
}

SetValue *stored_set(Lowering *lowering, Place place)
{
    SetValue *set = new_set(lowering, SET_STORED, type_extent(place.type));
    if (place.data->shape->kind == SHAPE_SCALAR)
        set->word = build_load(&lowering->builder, place.data);
    set->stored = hold_place(lowering, place);
    return set;
}

static SetValue *evaluate_constructor(Lowering *lowering, const Expression *constructor)
{
    SetValue *set = new_set(lowering, SET_MEMBERS, type_extent(constructor->type));
    for (size_t i = 0; i < constructor->members.count; i++) {
        const SetMember *member = &constructor->members.items[i];
        Range range = {.first = lower_ordinal(lowering, member->first)};
        range.last = member->last ? lower_ordinal(lowering, member->last) : range.first;
        LIST_PUSH(lowering->scratch, &set->members, range);
    }
    return set;
}

static SetValue *evaluate_set(Lowering *lowering, const Expression *expression)
{
    static const SetKind kinds[] = {[OPERATOR_ADD] = SET_UNION,
                                    [OPERATOR_SUBTRACT] = SET_DIFFERENCE,
                                    [OPERATOR_MULTIPLY] = SET_INTERSECTION,
                                    [OPERATOR_EITHER] = SET_EITHER};
    if (expression->kind == EXPRESSION_SET)
        return evaluate_constructor(lowering, expression);
    if (expression->kind == EXPRESSION_BINARY) {
        SetValue *left = evaluate_set(lowering, expression->binary.left);
        SetValue *right = evaluate_set(lowering, expression->binary.right);
        return combine(lowering, kinds[expression->binary.operation], left, right);
    }
    Place place = lower_place(lowering, expression, ACCESS_READ);
    track_read(lowering, place, expression);
    return stored_set(lowering, place);
}

static void settle_set(Lowering *lowering, SetValue *set)
{
    if (set->kind == SET_STORED && !set->word)
        set->stored.place = settle_place(lowering, set->stored);
    if (set->left) {
        settle_set(lowering, set->left);
        settle_set(lowering, set->right);
    }
}

/* The result must be used before the next call. */
SetValue *lower_set(Lowering *lowering, const Expression *expression)
{
    SetValue *set = evaluate_set(lowering, expression);
    settle_set(lowering, set);
    return set;
}

/* ---- Words ----
 *
 * Each formula is written once, for any word and any member. Most are constants, and fold away. */

static Value *fold(Lowering *lowering, Opcode opcode, Value *left, Value *right)
{
    if (opcode == OP_OR && (value_equals(left, 0) || value_equals(right, 0)))
        return value_equals(left, 0) ? right : left;
    if (left->kind != VALUE_CONSTANT || right->kind != VALUE_CONSTANT)
        return build_binary(&lowering->builder, opcode, left, right);
    if (opcode_has(opcode, TRAIT_COMPARISON))
        return constant_mask(
            lowering->module,
            evaluate_comparison(opcode, left->type, left->constant, right->constant));
    return constant_scalar(
        lowering->module, left->type,
        evaluate_arithmetic(opcode, left->type, left->constant, right->constant));
}

static Value *fold_with(Lowering *lowering, Opcode opcode, Value *left, int64_t right)
{
    return fold(lowering, opcode, left, constant_integer(lowering->module, left->type, right));
}

static Value *complement(Lowering *lowering, Value *bits)
{
    if (bits->kind == VALUE_CONSTANT)
        return fold_with(lowering, OP_XOR, bits, -1);
    return build_unary(&lowering->builder, OP_NOT, bits);
}

static Value *word_if(Lowering *lowering, Value *condition, Value *word)
{
    Value *empty = constant_zero(lowering->module, word->type);
    if (condition->kind == VALUE_CONSTANT)
        return value_equals(condition, 0) ? empty : word;
    return build_select(&lowering->builder, condition, word, empty);
}

/* The IR takes the count modulo the width, which turns a member into its place in a word. */
static Value *shift(Lowering *lowering, Opcode opcode, Value *word, Value *count)
{
    if (count->kind == VALUE_CONSTANT)
        return fold_with(lowering, opcode, word, count->constant.integer);
    return fold(lowering, opcode, word, build_resize(&lowering->builder, count, word->type));
}

/* Words have 64 bits, except in sets that lie within 0..31. */
static int64_t index_shift(Type type)
{
    return type == TYPE_I32 ? 5 : 6;
}

static Value *range_word(Lowering *lowering, Range range, Value *index, Type type)
{
    Value *base = fold_with(lowering, OP_SHL, index, index_shift(type));
    if (range.first == range.last) {
        Value *offset =
            value_equals(base, 0) ? range.first : fold(lowering, OP_SUB, range.first, base);
        Value *is_here = fold_with(lowering, OP_ULT, offset, type_bits(type));
        Value *one = constant_integer(lowering->module, type, 1);
        return word_if(lowering, is_here, shift(lowering, OP_SHL, one, offset));
    }
    Value *top = fold_with(lowering, OP_ADD, base, type_bits(type) - 1);
    Value *first = fold(lowering, OP_MAX, range.first, base);
    Value *last = fold(lowering, OP_MIN, range.last, top);
    Value *full = constant_integer(lowering->module, type, -1);
    Value *from_first = shift(lowering, OP_SHL, full, first);
    Value *to_last = shift(lowering, OP_USHR, full, complement(lowering, last));
    Value *word = fold(lowering, OP_AND, from_first, to_last);
    return word_if(lowering, fold(lowering, OP_LE, first, last), word);
}

/* A word that the variable lacks is empty; the nearest one is loaded, and ignored. */
static Value *stored_word(Lowering *lowering, const SetValue *set, Value *index, Type type)
{
    Builder *builder = &lowering->builder;
    Extent words = set_word_extent(set->stored.place.type);
    Value *nearest = int32_constant(lowering, words.low);
    Value *word = set->word;
    if (!word) {
        nearest = fold_with(lowering, OP_MIN, fold(lowering, OP_MAX, index, nearest), words.high);
        word = build_load(builder, build_element(builder, set->stored.place.data, nearest));
    }
    if (word->type != type)
        word = build_conversion(builder, type == TYPE_I64 ? OP_ZERO_EXTEND : OP_NARROW, word, type);
    return word_if(lowering, fold(lowering, OP_EQ, index, nearest), word);
}

/* On words, or on the masks that say whether one value is in each operand. */
static Value *combine_bits(Lowering *lowering, SetKind kind, Value *left, Value *right)
{
    static const Opcode opcodes[] = {[SET_UNION] = OP_OR,
                                     [SET_DIFFERENCE] = OP_AND,
                                     [SET_INTERSECTION] = OP_AND,
                                     [SET_EITHER] = OP_XOR};
    if (kind == SET_DIFFERENCE)
        right = complement(lowering, right);
    return fold(lowering, opcodes[kind], left, right);
}

/* Only word 0 is ever asked for as an i32. */
static Value *set_word(Lowering *lowering, const SetValue *set, Value *index, Type type)
{
    if (set->kind == SET_STORED)
        return stored_word(lowering, set, index, type);
    if (set->kind == SET_MEMBERS) {
        Value *word = constant_zero(lowering->module, type);
        for (size_t i = 0; i < set->members.count; i++)
            word = fold(lowering, OP_OR, word,
                        range_word(lowering, set->members.items[i], index, type));
        return word;
    }
    Value *left = set_word(lowering, set->left, index, type);
    Value *right = set_word(lowering, set->right, index, type);
    return combine_bits(lowering, set->kind, left, right);
}

/* ---- Whole sets ---- */

static Range enclose(Lowering *lowering, Range a, Range b)
{
    Value *first = fold(lowering, OP_MIN, a.first, b.first);
    return (Range){first, fold(lowering, OP_MAX, a.last, b.last)};
}

static Range overlap(Lowering *lowering, Range a, Range b)
{
    Value *first = fold(lowering, OP_MAX, a.first, b.first);
    return (Range){first, fold(lowering, OP_MIN, a.last, b.last)};
}

static Range constant_range(Lowering *lowering, Extent extent)
{
    Value *first = int32_constant(lowering, extent.low);
    return (Range){first, int32_constant(lowering, extent.high)};
}

/* The indices of the words that can hold members, going by the operands' values. */
static Range occupied_words(Lowering *lowering, const SetValue *set)
{
    if (set->kind == SET_STORED)
        return constant_range(lowering, set_word_extent(set->stored.place.type));
    if (set->kind == SET_MEMBERS) {
        Range hull = constant_range(lowering, (Extent){INT32_MAX, INT32_MIN});
        for (size_t i = 0; i < set->members.count; i++)
            hull = i == 0 ? set->members.items[i] : enclose(lowering, hull, set->members.items[i]);
        Value *first = fold_with(lowering, OP_SHR, hull.first, index_shift(TYPE_I64));
        return (Range){first, fold_with(lowering, OP_SHR, hull.last, index_shift(TYPE_I64))};
    }
    Range left = occupied_words(lowering, set->left);
    if (set->kind == SET_DIFFERENCE)
        return left;
    Range right = occupied_words(lowering, set->right);
    return (set->kind == SET_INTERSECTION ? overlap : enclose)(lowering, left, right);
}

static Value *is_empty(Lowering *lowering, const SetValue *set)
{
    Builder *builder = &lowering->builder;
    Type type = set->extent.low >= 0 && set->extent.high < 32 ? TYPE_I32 : TYPE_I64;
    Extent words = {set->extent.low >> index_shift(TYPE_I64),
                    set->extent.high >> index_shift(TYPE_I64)};
    Value *bits = constant_zero(lowering->module, type);
    if (words.high - words.low < MOST_UNROLLED_WORDS) {
        for (int64_t index = words.low; index <= words.high; index++)
            bits = fold(lowering, OP_OR, bits,
                        set_word(lowering, set, int32_constant(lowering, index), type));
        return fold_with(lowering, OP_EQ, bits, 0);
    }

    Value *seen = new_scalar_temporary(lowering, "members", type);
    build_store(builder, seen, bits);
    Range occupied = occupied_words(lowering, set);
    Value *word = set_word(lowering, set, open_for(lowering, occupied.first, occupied.last), type);
    build_store(builder, seen, fold(lowering, OP_OR, build_load(builder, seen), word));
    close_region(lowering);
    return fold_with(lowering, OP_EQ, build_load(builder, seen), 0);
}

static Value *range_contains(Lowering *lowering, Range range, Value *member)
{
    if (range.first == range.last)
        return fold(lowering, OP_EQ, member, range.first);
    Value *above = fold(lowering, OP_LE, range.first, member);
    return fold(lowering, OP_AND, above, fold(lowering, OP_LE, member, range.last));
}

static Value *contains(Lowering *lowering, const SetValue *set, Value *member)
{
    if (set->kind == SET_STORED) {
        Type type = set->word ? set->word->type : TYPE_I64;
        Value *index = fold_with(lowering, OP_SHR, member, index_shift(type));
        Value *bit = shift(lowering, OP_USHR, stored_word(lowering, set, index, type), member);
        return fold_with(lowering, OP_NE, fold_with(lowering, OP_AND, bit, 1), 0);
    }
    if (set->kind == SET_MEMBERS) {
        Value *found = constant_mask(lowering->module, false);
        for (size_t i = 0; i < set->members.count; i++)
            found = fold(lowering, OP_OR, found,
                         range_contains(lowering, set->members.items[i], member));
        return found;
    }
    Value *left = contains(lowering, set->left, member);
    Value *right = contains(lowering, set->right, member);
    return combine_bits(lowering, set->kind, left, right);
}

/* Each comparison asks whether some combination of the operands is empty. */
Value *lower_set_relation(Lowering *lowering, const Expression *relation)
{
    Operator operation = relation->binary.operation;
    if (operation == OPERATOR_IN) {
        Value *member = lower_saturated(lowering, relation->binary.left, INT32_MAX);
        return contains(lowering, lower_set(lowering, relation->binary.right), member);
    }
    SetValue *left = evaluate_set(lowering, relation->binary.left);
    SetValue *right = lower_set(lowering, relation->binary.right);
    settle_set(lowering, left);
    if (operation == OPERATOR_LESS_EQUAL)
        return is_empty(lowering, combine(lowering, SET_DIFFERENCE, left, right));
    if (operation == OPERATOR_GREATER_EQUAL)
        return is_empty(lowering, combine(lowering, SET_DIFFERENCE, right, left));
    Value *are_equal = is_empty(lowering, combine(lowering, SET_EITHER, left, right));
    return operation == OPERATOR_EQUAL ? are_equal : complement(lowering, are_equal);
}

/* ---- Assignment ---- */

static void check_member(Lowering *lowering, Value *member, const PascalType *base,
                         const char *name)
{
    bool is_known = member->kind == VALUE_CONSTANT && member->constant.integer >= base->low &&
                    member->constant.integer <= base->high;
    if (!is_known)
        ensure_in_type(lowering, member, base, "set member", name);
}

static void check_member_range(Lowering *lowering, Range range, const PascalType *base,
                               const char *name)
{
    if (range.first == range.last) {
        check_member(lowering, range.first, base, name);
        return;
    }
    open_if(lowering, fold(lowering, OP_LE, range.first, range.last));
    check_member(lowering, range.first, base, name);
    check_member(lowering, range.last, base, name);
    close_region(lowering);
}

/* Names the member at fault wherever it comes straight from a constructor. */
static void check_members(Lowering *lowering, SetValue *set, const PascalType *base,
                          const char *name)
{
    if (set->extent.low > set->extent.high || !needs_range_check(lowering, set->extent, base))
        return;
    if (set->kind == SET_MEMBERS) {
        for (size_t i = 0; i < set->members.count; i++)
            check_member_range(lowering, set->members.items[i], base, name);
    } else if (set->kind == SET_UNION) {
        check_members(lowering, set->left, base, name);
        check_members(lowering, set->right, base, name);
    } else {
        Extent extent = type_extent(base);
        SetValue *allowed = new_set(lowering, SET_MEMBERS, extent);
        LIST_PUSH(lowering->scratch, &allowed->members, constant_range(lowering, extent));
        ensure_that(lowering, is_empty(lowering, combine(lowering, SET_DIFFERENCE, set, allowed)),
                    NULL, "a set member for '%s' is outside %s", name,
                    extent_text(lowering, base, extent));
    }
}

/* `s := s + t` and `s := s - t` change only the words that t occupies. */
static Range changed_words(Lowering *lowering, Place target, const SetValue *set)
{
    Range all = constant_range(lowering, set_word_extent(target.type));
    bool updates = (set->kind == SET_UNION || set->kind == SET_DIFFERENCE) &&
                   set->left->kind == SET_STORED && set->left->stored.place.data == target.data;
    return updates ? overlap(lowering, occupied_words(lowering, set->right), all) : all;
}

static void store_word(Lowering *lowering, Value *target, const SetValue *set, Value *index)
{
    Builder *builder = &lowering->builder;
    Value *place =
        target->shape->kind == SHAPE_ARRAY ? build_element(builder, target, index) : target;
    build_store(builder, place, set_word(lowering, set, index, place->shape->type));
}

/* The target may be an operand: no word depends on any other. */
void assign_set(Lowering *lowering, Place target, SetValue *set, const char *name)
{
    check_members(lowering, set, target.type->element, name);
    Extent words = set_word_extent(target.type);
    if (words.high - words.low < MOST_UNROLLED_WORDS) {
        for (int64_t index = words.low; index <= words.high; index++)
            store_word(lowering, target.data, set, int32_constant(lowering, index));
    } else {
        Range changed = changed_words(lowering, target, set);
        store_word(lowering, target.data, set, open_for(lowering, changed.first, changed.last));
        close_region(lowering);
    }
    track_defined(lowering, target);
}
