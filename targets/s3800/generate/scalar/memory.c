/* Loads, stores, copies and clearing, in scalar code. */
#include "targets/s3800/generate/scalar/selector.h"

enum {
    MOVE_LIMIT = 256, /* bytes, for one storage-to-storage instruction */
    INLINE_MOVE_LIMIT = 4 * MOVE_LIMIT,
};

static Address low_half(Selector *selector, Address address)
{
    return address_plus(selector, address, constant_word(WORD_BYTES));
}

static Datum load_byte(Selector *selector, Type type, Place place)
{
    Word byte = copy_of_datum(selector, TYPE_I32, integer_datum(0)).low;
    PUT(selector, INSTRUCTION_IC, updating(byte.reg), fetching(place));
    if (type == TYPE_MASK)
        return (Datum){.low =
                           word_with(selector, OP_USHR, word_negation(selector, byte), SIGN_BIT)};
    Datum datum = narrowed_word(selector, type, byte);
    datum.byte = byte.reg;
    return datum;
}

Datum load_datum(Selector *selector, Type type, Address address)
{
    Place place = place_at(selector, address);
    if (type == TYPE_MASK || type == TYPE_I8)
        return load_byte(selector, type, place);

    Datum datum = new_datum(selector, type);
    if (type_is_real(type)) {
        PUT(selector, type == TYPE_F32 ? INSTRUCTION_LDEB : INSTRUCTION_LD, writing(datum.real),
            fetching(place));
        return datum;
    }
    if (type == TYPE_I64) {
        PUT(selector, INSTRUCTION_L, writing(datum.high.reg), fetching(place));
        place = place_at(selector, low_half(selector, address));
    }
    PUT(selector, type == TYPE_I16 ? INSTRUCTION_LH : INSTRUCTION_L, writing(datum.low.reg),
        fetching(place));
    return datum;
}

static void store_word(Selector *selector, Mnemonic mnemonic, Address address, Word word)
{
    Place place = place_at(selector, address);
    if (mnemonic == INSTRUCTION_STC && !word.reg && !place.index)
        PUT(selector, INSTRUCTION_MVI, storing(place), immediate(word.offset & UINT8_MAX));
    else
        PUT(selector, mnemonic, reading(word_register(selector, word)), storing(place));
}

void store_datum(Selector *selector, Type type, Address address, Datum datum)
{
    if (type == TYPE_F64) {
        PUT(selector, INSTRUCTION_STD, reading(datum.real), storing(place_at(selector, address)));
    } else if (type == TYPE_F32) {
        Register *single = new_register(selector, FILE_FLOATING);
        PUT(selector, INSTRUCTION_LEDBR, writing(single), reading(datum.real));
        PUT(selector, INSTRUCTION_STE, reading(single), storing(place_at(selector, address)));
    } else if (type == TYPE_I64) {
        store_word(selector, INSTRUCTION_ST, address, datum.high);
        store_word(selector, INSTRUCTION_ST, low_half(selector, address), datum.low);
    } else if (type == TYPE_MASK || type == TYPE_I8) {
        store_word(selector, INSTRUCTION_STC, address,
                   datum.byte ? register_word(datum.byte) : datum.low);
    } else {
        store_word(selector, type == TYPE_I16 ? INSTRUCTION_STH : INSTRUCTION_ST, address,
                   datum.low);
    }
}

void select_load(Selector *selector, const Op *load)
{
    const Value *result = op_result(load, 0);
    Address address = address_of(selector, op_operand(load, 0));
    if (!load->mask) {
        bind_datum(selector, result, load_datum(selector, result->type, address));
        return;
    }
    Datum zero = datum_of(selector, constant_zero(load->module, result->type));
    Datum datum = copy_of_datum(selector, result->type, zero);
    Label *done = begin_masked(selector, op_mask(load));
    move_datum(selector, datum, load_datum(selector, result->type, address));
    end_masked(selector, done);
    bind_datum(selector, result, datum);
}

void select_store(Selector *selector, const Op *store)
{
    Label *done = store->mask ? begin_masked(selector, op_mask(store)) : NULL;
    Address address = address_of(selector, op_operand(store, 0));
    store_datum(selector, op_operand(store, 1)->type, address, operand_datum(selector, store, 1));
    if (done)
        end_masked(selector, done);
}

/* A field that is combined with itself by XC becomes zero. */
static void move_inline(Selector *selector, Mnemonic mnemonic, Address to, Address from,
                        int32_t size)
{
    for (int32_t done = 0; done < size; done += MOVE_LIMIT) {
        Place first = unindexed_place_at(selector, address_plus(selector, to, constant_word(done)));
        Place second =
            unindexed_place_at(selector, address_plus(selector, from, constant_word(done)));
        first.length = (unsigned)(size - done < MOVE_LIMIT ? size - done : MOVE_LIMIT);
        PUT(selector, mnemonic, storing(first), fetching(second));
    }
}

void select_copy_or_clear(Selector *selector, const Op *op)
{
    bool copies = op->opcode == OP_COPY;
    Address to = address_of(selector, op_operand(op, 0));
    Address from = copies ? address_of(selector, op_operand(op, 1)) : to;
    Word size = size_of_reference(selector, op_operand(op, 0));
    if (!size.reg && size.offset <= INLINE_MOVE_LIMIT) {
        move_inline(selector, copies ? INSTRUCTION_MVC : INSTRUCTION_XC, to, from, size.offset);
        return;
    }
    pass_words(selector, 0, address_word(selector, to), size);
    pass_words(selector, 1, address_word(selector, from), copies ? size : constant_word(0));
    call_support(selector, "vpc.move");
}

void clear_scalar_variables(Selector *selector)
{
    const VariableList *variables = &selector->routine->variables;
    for (size_t i = 0; i < variables->count; i++) {
        const Value *reference = variables->items[i]->reference;
        if (reference->shape->kind == SHAPE_SCALAR) {
            Address address = address_of(selector, reference);
            move_inline(selector, INSTRUCTION_XC, address, address,
                        (int32_t)reference->shape->size[LAYOUT_32_BIT]);
        }
    }
}
