/* A list load from an array that fits a few registers: each register's worth is permuted by the
 * subscripts, and each lane keeps the piece that its subscript lies in. The whole array is read
 * whatever the subscripts are, so a mask is of no account. */
#include "phase3/c/vector/strip.h"

/* One piece costs about what this many lanes do when they load by themselves. */
enum { LANES_PER_PIECE = 4 };

typedef struct {
    const Value *array; /* the last uniform reference on the way to the element */
    Type element;       /* as an integer */
    Type word;          /* the unit that is permuted, which may hold several elements */
    unsigned length;    /* in elements */
} Table;

static uint64_t size_of(const Value *place)
{
    return place->shape->size[LAYOUT_64_BIT];
}

static uint64_t field_offset(const Op *field)
{
    return op_operand(field, 0)->shape->fields[field->attribute.field].offset[LAYOUT_64_BIT];
}

static bool moves_by_whole_units(const Op *step, unsigned unit)
{
    if (step->opcode == OP_FIELD)
        return field_offset(step) % unit == 0;
    return step->opcode == OP_ELEMENT && !op_operand(step, 0)->shape->open &&
           size_of(op_result(step, 0)) % unit == 0;
}

/* A subscript on the way is known to be good only if some lane uses it. */
static bool is_readable(const Strip *strip, const Value *place)
{
    while (value_made_by(place, OP_FIELD) || (!strip->mask && value_made_by(place, OP_ELEMENT)))
        place = reference_parent(place);
    return place->kind != VALUE_RESULT;
}

static bool find_table(const Strip *strip, const Op *load, Table *table)
{
    const Value *array = op_operand(load, 0);
    Type element = integer_like(slot_type(array->shape->type));
    Type word = element == TYPE_I8 ? TYPE_I32 : element;
    unsigned unit = c_type_size(element);
    if (element == TYPE_I16 || !prelude_is_native(strip->emitter->prelude, "permute", word) ||
        !prelude_is_native(strip->emitter->prelude, "load_masked", element))
        return false;
    for (; array->varying; array = reference_parent(array))
        if (!moves_by_whole_units(array->op, unit))
            return false;

    *table = (Table){array, element, word, (unsigned)(size_of(array) / unit)};
    uint64_t pieces = used_slots(strip, word) / LANES_PER_PIECE;
    return size_of(array) / unit <= pieces * register_slots(strip, element) &&
           is_readable(strip, array);
}

static Pack with_integer(Strip *strip, Opcode opcode, Pack pack, int64_t integer)
{
    const char *text = c_integer(strip->emitter, pack.type, integer);
    return pack_arithmetic(strip, opcode, pack, pack_splat(strip, pack.type, text));
}

/* In elements, from the start of the table. */
static Pack position_of(Strip *strip, const Table *table, const Value *place)
{
    if (place == table->array)
        return pack_splat(strip, TYPE_I32, "0");
    const Op *step = place->op;
    Pack start = position_of(strip, table, op_operand(step, 0));
    unsigned unit = c_type_size(table->element);
    if (step->opcode == OP_FIELD)
        return with_integer(strip, OP_ADD, start, (int64_t)(field_offset(step) / unit));
    Pack steps = with_integer(strip, OP_SUB, pack_of(strip, op_operand(step, 1)),
                              op_operand(step, 0)->shape->low);
    return pack_arithmetic(strip, OP_ADD, start,
                           with_integer(strip, OP_MUL, steps, (int64_t)(size_of(place) / unit)));
}

/* A register's worth of elements from `first` on, as words, in each part of a pack. */
static Pack load_piece(Strip *strip, const Table *table, unsigned first)
{
    Emitter *emitter = strip->emitter;
    const char *operands[] = {c_format(emitter, "%s + %u", c_value(emitter, table->array),
                                       first * c_type_size(table->element)),
                              c_format(emitter, "%u", table->length - first)};
    const char *template = table->length - first >= register_slots(strip, table->element)
                               ? "vpc_load_$T(@0)"
                               : "vpc_load_masked_$T(@0, vpc_lt_$T(($V){${#}}, vpc_splat_$T(@1)))";
    const char *elements = fill_template(strip, template, table->element, operands);
    return pack_repeated(strip, table->word, false,
                         fill_template(strip, "($V)@0", table->word, &elements));
}

static Pack look_up_words(Strip *strip, const Table *table, Pack positions)
{
    unsigned slots = register_slots(strip, table->element);
    Pack found = {0};
    for (unsigned piece = 0; piece * slots < table->length; piece++) {
        Pack own = pack_apply(strip, "vpc_permute_$T(@0, @1)",
                              PACKS(load_piece(strip, table, piece * slots), positions));
        if (piece > 0) {
            Pack start = pack_splat(
                strip, table->word,
                c_format(strip->emitter, "%u", piece * register_slots(strip, table->word)));
            Pack is_earlier = pack_test(strip, "vpc_lt_$T(@0, @1)", PACKS(positions, start));
            own = pack_select(strip, is_earlier, found, own);
        }
        found = own;
    }
    return found;
}

bool load_from_table(Strip *strip, const Op *load, Pack *result)
{
    Table table;
    if (access_kind(strip->lanes, load) != ACCESS_LIST || !find_table(strip, load, &table))
        return false;
    Pack positions = position_of(strip, &table, op_operand(load, 0));
    if (table.element == TYPE_I8) {
        Pack words = look_up_words(strip, &table, with_integer(strip, OP_SHR, positions, 2));
        words = pack_arithmetic(strip, OP_USHR, words, with_integer(strip, OP_SHL, positions, 3));
        *result = pack_resized(strip, words, TYPE_I8, NULL);
    } else {
        positions = pack_resized(strip, positions, table.word, "vpc_extend_$T(@0)");
        *result = pack_cast(strip, look_up_words(strip, &table, positions),
                            slot_type(op_result(load, 0)->type));
    }
    return true;
}
