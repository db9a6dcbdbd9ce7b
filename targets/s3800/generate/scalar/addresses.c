/* References as addresses. An address stays a sum of parts until an instruction needs it as a base,
 * an index and a displacement. All of it wraps, which is harmless: an access is in bounds. */
#include <inttypes.h>

#include "ir/reference.h"
#include "targets/s3800/generate/scalar/selector.h"

Address word_address(Word word)
{
    return (Address){.terms = {word.reg}, .offset = word.offset};
}

Address slot_address(Selector *selector, const Slot *slot)
{
    return (Address){.slot = slot, .frame = general(selector, FRAME_REGISTER)};
}

Register *frame_register(Selector *selector, const Routine *routine)
{
    Register *frame = general(selector, FRAME_REGISTER);
    for (const Routine *inner = selector->routine; inner != routine; inner = inner->parent) {
        Place link = {.base = frame, .slot = &procedure_of(selector->storage, inner)->incoming};
        frame = compute_from_place(selector, INSTRUCTION_L, FILE_GENERAL, fetching(link));
    }
    return frame;
}

Address address_of(Selector *selector, const Value *reference)
{
    if (reference->kind == VALUE_ARGUMENT)
        return word_address(word_of(selector, reference));
    if (reference->kind == VALUE_RESULT)
        return *(const Address *)map_get(&selector->addresses, reference);

    const Routine *owner = reference->variable->owner;
    const Home *home = home_of(selector->storage, reference->variable);
    if (!home->slot)
        return (Address){.symbol = home->symbol};
    return (Address){.slot = home->slot,
                     .frame = owner ? frame_register(selector, owner)
                                    : general(selector, GLOBALS_REGISTER)};
}

/* Of three registers, the two that change least are added, so that their sum may leave a loop. */
Address address_plus(Selector *selector, Address address, Word word)
{
    address.offset = constant_word((int64_t)address.offset + word.offset).offset;
    if (!word.reg)
        return address;
    if (!address.terms[0] || !address.terms[1]) {
        address.terms[address.terms[0] != NULL] = word.reg;
        return address;
    }
    Register *deepest = word.reg;
    for (size_t i = 0; i < COUNT_OF(address.terms); i++) {
        if (address.terms[i]->depth > deepest->depth) {
            Register *shallower = deepest;
            deepest = address.terms[i];
            address.terms[i] = shallower;
        }
    }
    address.terms[0] =
        word_register(selector, word_binary(selector, OP_ADD, register_word(address.terms[0]),
                                            register_word(address.terms[1])));
    address.terms[1] = deepest;
    return address;
}

Word symbol_word(Selector *selector, const char *symbol)
{
    return register_word(
        compute_from_place(selector, INSTRUCTION_L, FILE_GENERAL, address_literal(symbol)));
}

/* The symbol or slot, plus `offset`. */
static Word anchor_word(Selector *selector, Address address, int32_t offset)
{
    if (address.slot) {
        Place place = {.base = address.frame, .slot = address.slot, .displacement = offset};
        return register_word(
            compute_from_place(selector, INSTRUCTION_LA, FILE_GENERAL, addressing(place)));
    }
    if (!address.symbol)
        return offset ? register_word(word_register(selector, constant_word(offset)))
                      : constant_word(0);
    const char *sum = offset ? arena_format(selector->arena, "%s%+" PRId32, address.symbol, offset)
                             : address.symbol;
    return symbol_word(selector, sum);
}

/* The part of an offset that a register must hold. Offsets on either side of zero get the same one,
 * so that `a[i - 1]` and `a[i + 1]` share it. */
static int32_t far_part(int32_t offset)
{
    const uint32_t half = DISPLACEMENT_LIMIT / 2;
    return constant_word((((uint32_t)offset + half) & ~(2 * half - 1)) - half).offset;
}

Place place_at(Selector *selector, Address address)
{
    if (address.slot && address.slot->size <= NEAR_SIZE && !address.terms[1])
        return (Place){.base = address.frame,
                       .index = address.terms[0],
                       .slot = address.slot,
                       .displacement = address.offset};

    bool is_near = address.offset >= 0 && address.offset < DISPLACEMENT_LIMIT;
    bool is_shared = address.terms[0] && (address.slot || address.symbol);
    int32_t far = is_near && !is_shared ? 0 : far_part(address.offset);
    Address registers = {.terms = {address.terms[0], address.terms[1]}};
    registers = address_plus(selector, registers, anchor_word(selector, address, far));
    return (Place){.base = registers.terms[0],
                   .index = registers.terms[1],
                   .displacement = constant_word((int64_t)address.offset - far).offset};
}

static Register *place_register(Selector *selector, Place place)
{
    return compute_from_place(selector, INSTRUCTION_LA, FILE_GENERAL, addressing(place));
}

Place unindexed_place_at(Selector *selector, Address address)
{
    Place place = place_at(selector, address);
    return place.index ? (Place){.base = place_register(selector, place)} : place;
}

Word address_word(Selector *selector, Address address)
{
    if (!address.terms[0])
        return anchor_word(selector, address, address.offset);
    if (!address.slot && !address.symbol && !address.terms[1])
        return (Word){address.terms[0], address.offset};
    return register_word(place_register(selector, place_at(selector, address)));
}

/* With `may_be_empty`, a dimension whose bounds cross counts as 0. */
static Word size_with(Selector *selector, const Value *reference, bool may_be_empty)
{
    Word size = constant_word(1);
    const Shape *shape = reference->shape;
    for (size_t dimension = 0; shape->open; dimension++, shape = shape->element) {
        Bounds bounds = reference_bounds(selector->routine->module, reference, dimension);
        Word end = word_with(selector, OP_ADD, word_of(selector, bounds.high), 1);
        Word length = word_binary(selector, OP_SUB, end, word_of(selector, bounds.low));
        if (may_be_empty) {
            Word sign = word_sign(selector, length);
            length = word_binary(selector, OP_AND, length, word_with(selector, OP_XOR, sign, -1));
        }
        size = word_binary(selector, OP_MUL, size, length);
    }
    return word_with(selector, OP_MUL, size, (int64_t)shape->size[LAYOUT_32_BIT]);
}

Word size_of_reference(Selector *selector, const Value *reference)
{
    return size_with(selector, reference, true);
}

Word size_of_element(Selector *selector, const Value *element)
{
    return size_with(selector, element, false);
}

static Address reference_address(Selector *selector, const Op *op)
{
    const Value *whole = op_operand(op, 0);
    if (op->opcode == OP_DEREF)
        return word_address(word_of(selector, whole));
    Address address = address_of(selector, whole);
    if (op->opcode == OP_VIEW)
        return address;
    if (op->opcode == OP_FIELD) {
        uint64_t offset = whole->shape->fields[op->attribute.field].offset[LAYOUT_32_BIT];
        return address_plus(selector, address, constant_word((int64_t)offset));
    }
    Word low = word_of(selector, reference_bounds(op->module, whole, 0).low);
    Word position = word_binary(selector, OP_SUB, word_of(selector, op_operand(op, 1)), low);
    Word size = size_of_element(selector, op_result(op, 0));
    return address_plus(selector, address, word_binary(selector, OP_MUL, position, size));
}

void select_reference(Selector *selector, const Op *op)
{
    Address *address = NEW(selector->arena, Address);
    *address = reference_address(selector, op);
    map_put(selector->arena, &selector->addresses, op_result(op, 0), address);
}

/* Two places are apart if either is empty, or else if neither begins within the other. */
void select_disjoint(Selector *selector, const Op *op)
{
    Word starts[2], sizes[2];
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        starts[i] = address_word(selector, address_of(selector, op_operand(op, i)));
        sizes[i] = size_of_reference(selector, op_operand(op, i));
    }
    Datum result = copy_of_datum(selector, TYPE_MASK, integer_datum(0));
    Label *apart = label_create(&selector->at), *done = label_create(&selector->at);
    begin_scope(selector);
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        branch_on_words(selector, OP_EQ, sizes[i], constant_word(0), apart);
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        branch_on_words(selector, OP_ULT, word_binary(selector, OP_SUB, starts[1 - i], starts[i]),
                        sizes[i], done);
    end_scope(selector);
    add_label(&selector->at, apart);
    move_word(selector, result.low.reg, constant_word(1));
    add_label(&selector->at, done);
    bind_datum(selector, op_result(op, 0), result);
}
