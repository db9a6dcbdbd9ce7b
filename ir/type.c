#include "ir/type.h"

static const struct {
    const char *name;
    unsigned bits;
} types[TYPE_COUNT] = {
    [TYPE_MASK] = {"mask", 1},       [TYPE_I8] = {"i8", 8},         [TYPE_I16] = {"i16", 16},
    [TYPE_I32] = {"i32", 32},        [TYPE_I64] = {"i64", 64},      [TYPE_F32] = {"f32", 32},
    [TYPE_F64] = {"f64", 64},        [TYPE_F80] = {"f80", 80},      [TYPE_POINTER] = {"ptr", 0},
    [TYPE_ROUTINE] = {"routine", 0}, [TYPE_REFERENCE] = {"ref", 0},
};

const char *type_name(Type type)
{
    return types[type].name;
}

unsigned type_bits(Type type)
{
    return types[type].bits;
}

int64_t type_least(Type type)
{
    return type == TYPE_MASK ? 0 : -type_greatest(type) - 1;
}

int64_t type_greatest(Type type)
{
    return type == TYPE_MASK ? 1 : (int64_t)(unsigned_integer(type, -1) >> 1);
}

int64_t wrap_integer(Type type, uint64_t bits)
{
    switch (type) {
    case TYPE_MASK:
        return (int64_t)(bits & 1);
    case TYPE_I8:
        return (int8_t)bits;
    case TYPE_I16:
        return (int16_t)bits;
    case TYPE_I32:
        return (int32_t)bits;
    default:
        return (int64_t)bits;
    }
}

uint64_t unsigned_integer(Type type, int64_t integer)
{
    unsigned bits = types[type].bits;
    return bits == 64 ? (uint64_t)integer : (uint64_t)integer & ((UINT64_C(1) << bits) - 1);
}
