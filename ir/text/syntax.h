/* What the printer and the parser must agree on, beyond the op table. */
#ifndef VPC_IR_TEXT_SYNTAX_H
#define VPC_IR_TEXT_SYNTAX_H

#include "ir/op.h"

enum { TEXT_VERSION = 1 };

/* The first character of a name says what it names. */
typedef enum {
    SIGIL_LOCAL = '%',  /* a parameter, a local variable, a result or a region's argument */
    SIGIL_GLOBAL = '@', /* a global variable or a routine */
    SIGIL_SHAPE = '$',  /* a record or a union */
    SIGIL_FIELD = '.',
    SIGIL_LABEL = '^', /* a `block` or a `while` */
} Sigil;

enum { CHOICE_COUNT = CHOICE_GREATER_OR_EQUAL + 1, LOOP_NOTE_COUNT = 10 };

extern const char *const choice_names[CHOICE_COUNT];
extern const char *const loop_note_names[LOOP_NOTE_COUNT]; /* by the number of the flag's bit */

/* The fraction of a NaN is just the quiet bit in `nan`, and N in `nan(N)`. */
#define NAN_FRACTION_MASK ((UINT64_C(1) << 52) - 1)
#define NAN_QUIET_BIT (UINT64_C(1) << 51)

/* Whether the further operands are written `carrying (%argument = operand, ...)`. */
static inline bool opcode_carries(Opcode opcode)
{
    return opcode_has(opcode, TRAIT_LOOP) || opcode == OP_SERIAL;
}

static inline bool opcode_has_label(Opcode opcode)
{
    return opcode == OP_BLOCK || opcode == OP_WHILE;
}

/* How many of the op's first results have a type that follows from its operands and attribute.
 * The types of the rest are written after `->`. */
size_t implied_result_count(const Op *op);

#endif
