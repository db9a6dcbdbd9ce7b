#include "ir/opcode.h"

enum {
    ARITHMETIC = TRAIT_PURE | TRAIT_LANEWISE | TRAIT_ARITHMETIC,
    COMPARISON = TRAIT_PURE | TRAIT_LANEWISE | TRAIT_COMPARISON,
    CONVERSION = TRAIT_PURE | TRAIT_LANEWISE | TRAIT_CONVERSION,
    ADDRESS = TRAIT_PURE | TRAIT_LANEWISE | TRAIT_ADDRESS,
    CHECK = TRAIT_LANEWISE | TRAIT_MASKABLE | TRAIT_CHECK,
    LOOP = TRAIT_LOOP | TRAIT_VARIADIC,
};

const OpcodeInfo opcode_table[OPCODE_COUNT] = {
#define OP(id, text, operands, regions, domain, attribute, traits) \
    [OP_##id] = {text, operands, regions, DOMAIN_##domain, ATTRIBUTE_##attribute, traits},
#include "ir/ops.def"
#undef OP
};
