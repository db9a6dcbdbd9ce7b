/* Instruction selection within a vector region: what its files share.
 *
 * The region becomes a loop over strips of up to 512 lanes. A varying value is a vector or a mask
 * register, and a uniform one is computed by the scalar unit and set up in an S register when a
 * vector instruction needs it. Every op is selected in each form that may be useful, such as a
 * subscript both as a vector and as a start and a stride; the forms that stay unused go later.
 */
#ifndef VPC_TARGETS_S3800_GENERATE_VECTOR_STRIP_H
#define VPC_TARGETS_S3800_GENERATE_VECTOR_STRIP_H

#include "analyses/lanes.h"
#include "targets/s3800/generate/scalar/selector.h"

/* `first + lane * stride`, modulo 2^32. Under a cursor, only `first` has a meaning. */
typedef struct {
    Word first, stride;
} Series;

/* The addresses `start + lane * stride + list[lane] * scale`. */
typedef struct {
    Address start;
    Word stride;
    Register *list; /* or NULL */
    Word scale;
    Address cursor; /* where a compressing store or an expanding load begins */
} Places;

typedef struct {
    Register *reg;
    Series series; /* of an integer whose form is not irregular */
    Places places; /* of a reference */
} Varying;

struct Strip {
    const Op *vector;
    const Lanes *forms;
    Map varyings;
    Map states; /* the S registers of carried values; the others are data */

    Register *length;
    Register *active; /* the lanes whose path has led here; NULL for all */
    Label *done;
    Register *cut_length; /* set by a `stop` */
};

/* ---- strips.c ---- */

void select_vector(Selector *selector, const Op *vector);

/* Returns false if the op is for the scalar unit. */
bool select_in_lanes(Selector *selector, const Op *op);

/* ---- registers.c ---- */

/* Adds a vector instruction. `mask` may be NULL. */
Instruction *put_in_lanes(Selector *selector, Mnemonic mnemonic, Type type, Register *mask,
                          const Operand *operands, size_t count);

#define PUT_LANES(selector, mnemonic, type, mask, ...)                           \
    put_in_lanes(selector, mnemonic, type, mask, (const Operand[]){__VA_ARGS__}, \
                 COUNT_OF(((const Operand[]){__VA_ARGS__})))

/* A new register that an instruction fills from up to three others. NULL stands for the rest. */
Register *lanes_from(Selector *selector, Mnemonic mnemonic, Type type, Register *first,
                     Register *second, Register *third);

Varying *varying_of(const Selector *selector, const Value *value);
Varying *bind_lanes(Selector *selector, const Value *value, Register *reg);
void declare_lanes(Selector *selector, const Value *value);

/* Any value as the operand of a vector instruction: a V or an S register, or for a mask an M. */
Register *lanes_register(Selector *selector, const Value *value);

/* The same, but a mask too is in a V or an S, as 0 or 1. */
Register *numeric_register(Selector *selector, const Value *value);

/* Binds the value to a V that is in that form. */
void bind_numeric(Selector *selector, const Value *value, Register *reg);

/* A new V or M that holds the value in all lanes. */
Register *copy_of_lanes(Selector *selector, const Value *value);

Register *word_in_unit(Selector *selector, Word word);
Register *constant_in_unit(Selector *selector, Type type, Scalar constant);
Register *datum_in_unit(Selector *selector, Type type, Datum datum);
Datum datum_from_unit(Selector *selector, Type type, Register *scalar);

Register *all_lanes(const Selector *selector);

/* NULL stands for all lanes, in `mask` and in the result of the last. */
Register *lanes_within(Selector *selector, Register *mask, Register *condition);
Register *lanes_without(Selector *selector, Register *mask, Register *condition);
Register *lanes_where(Selector *selector, Register *mask, const Value *condition, bool sense);
Register *enabled_lanes(Selector *selector, const Op *op);

/* ---- arithmetic.c ---- */

void select_lane_arithmetic(Selector *selector, const Op *op);
void select_lane_check(Selector *selector, const Op *check);

/* Of a value that is uniform, or whose form is not irregular. */
Series series_of(Selector *selector, const Value *value);
Register *series_register(Selector *selector, Series series);

/* The `mul` that gives a varying value, if an instruction that adds had better do that too. */
const Op *fusible_product(const Selector *selector, const Value *value);

/* ---- memory.c ---- */

void select_lane_reference(Selector *selector, const Op *op);
void select_lane_load(Selector *selector, const Op *load);
void select_lane_store(Selector *selector, const Op *store);

/* ---- flow.c ---- */

/* Returns false if all lanes take the same arm. */
bool select_lane_if(Selector *selector, const Op *op);
void select_lane_while(Selector *selector, const Op *loop);

/* ---- state.c ---- */

/* Before the loop, at the end of each strip, and after the loop. */
void start_states(Selector *selector);
void advance_states(Selector *selector);
void finish_states(Selector *selector);

void select_state_op(Selector *selector, const Op *op);

/* ---- serial.c ---- */

void select_serial(Selector *selector, const Op *op);

#endif
