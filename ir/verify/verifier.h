/* What the parts of the verifier share. Each check returns whether its rule holds. */
#ifndef VPC_IR_VERIFY_VERIFIER_H
#define VPC_IR_VERIFY_VERIFIER_H

#include "ir/verify.h"

typedef struct {
    Module *module;
    Violation *violation;
    Arena *scratch;

    bool *visible; /* by the id of a value */
    Map sound_shapes;
    const Routine *routine;
    const Op *op; /* NULL between ops */
    size_t landings;
} Verifier;

/* Records the rule as broken, at the current op or routine, unless it holds. Returns `holds`. */
bool require(Verifier *verifier, bool holds, const char *rule);

bool verify_shape(Verifier *verifier, const Shape *shape);

/* The types of the current op's operands, results and region arguments. */
bool verify_types(Verifier *verifier);

/* The current op's place in or out of a vector region, and which of its values vary. */
bool verify_lanes(Verifier *verifier, const Op *vector);

#endif
