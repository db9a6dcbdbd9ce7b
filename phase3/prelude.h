/* The prelude: the primitives that emitted C calls, and all that depends on an instruction set.
 *
 * They are written once for all types in phase3/prelude/, whose README gives the notation. A
 * program gets only those that it uses.
 */
#ifndef VPC_PHASE3_PRELUDE_H
#define VPC_PHASE3_PRELUDE_H

#include "phase3/cpus.h"

/* The type of a primitive that is not written for several. */
#define UNTYPED TYPE_COUNT

typedef struct Prelude Prelude;

/* With `twins_only`, every primitive takes its portable form. */
Prelude *prelude_create(Arena *arena, const Cpu *cpu, bool twins_only);

/* Adds the primitive, after those that it needs, and returns its name in C. */
const char *prelude_use(Prelude *prelude, const char *name, Type type);

/* Replaces the placeholders of the prelude's notation, and adds the primitives that result. */
const char *prelude_expand(Prelude *prelude, const char *template, Type type);

/* Whether the instruction set gives the primitive a form of its own. */
bool prelude_is_native(const Prelude *prelude, const char *name, Type type);

/* The definitions of all that has been used. */
const char *prelude_text(const Prelude *prelude);

typedef struct {
    const char *name;
    Type type;
    const char *result, *parameters; /* in C; NULL unless it is a function */
} Primitive;

/* Every primitive, once for each of its types. */
size_t prelude_primitive_count(const Prelude *prelude);
Primitive prelude_primitive(const Prelude *prelude, size_t position);

/* How C spells a scalar type, and the unsigned integer of the same size. */
const char *c_type(Type type);
const char *c_unsigned_type(Type type);

/* The bytes that a scalar takes, and the integer type of a size. */
unsigned c_type_size(Type type);
Type integer_of_size(unsigned bytes);

#endif
