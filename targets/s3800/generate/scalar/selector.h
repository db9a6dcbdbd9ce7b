/* Instruction selection: what its files share.
 *
 * One walk over a routine's ops appends instructions. Constants, constant addends, addresses and
 * conditions are carried along unevaluated until an instruction can absorb them. Pure computations
 * are shared, and leave their innermost loop if they can. What turns out to be unused goes later.
 */
#ifndef VPC_TARGETS_S3800_GENERATE_SCALAR_SELECTOR_H
#define VPC_TARGETS_S3800_GENERATE_SCALAR_SELECTOR_H

#include "targets/s3800/generate/storage.h"

enum { WORD_BITS = 32, SIGN_BIT = WORD_BITS - 1 };

/* 32 bits: a register, if there is one, plus a constant. */
typedef struct {
    Register *reg;
    int32_t offset;
} Word;

/* A scalar. Short integers are held sign-extended, masks as 0 or 1, and an f32 as a double. */
typedef struct {
    Word low;         /* of a routine: its code */
    Word high;        /* of an i64; of a routine: its static link */
    bool is_extended; /* the high word is known to be the sign of the low one */
    Register *real;
    Register *byte; /* of an i8, if at hand: the same without a sign */
} Datum;

/* The sum of whichever of these it has. */
typedef struct {
    const char *symbol;
    const Slot *slot;
    Register *frame; /* in which the slot lies */
    Register *terms[2];
    int32_t offset;
} Address;

/* Code that runs as a whole. What is computed in it may be used until it closes. */
typedef struct Scope {
    struct Scope *outer;
    bool is_closed;
} Scope;

typedef struct Loop {
    struct Loop *outer;
    Label *head;
    Cursor entry; /* runs once, just before the head */
    Scope *scope;
    bool takes_invariants;
} Loop;

typedef struct Strip Strip;

typedef struct {
    Arena *arena;
    Storage *storage;
    const Routine *routine;
    Procedure *procedure;
    Cursor at;

    Map data, addresses; /* of values */
    Map exits;           /* the labels after blocks and loops */
    Dictionary computations;
    size_t op_count; /* how many have been selected */
    Scope *scope;
    Loop *loop;     /* the innermost one; NULL in code that is seldom run */
    Label *landing; /* while one is running */
    Strip *strip;   /* while ops run in lanes */

    LIST(Slot *) buffers; /* each holds a vector register; all `serial` regions share them */
} Selector;

#define PUT(selector, ...) EMIT(&(selector)->at, __VA_ARGS__)

static inline Register *new_register(const Selector *selector, RegisterFile file)
{
    return virtual_register(&selector->at, file);
}

static inline Register *general(const Selector *selector, int number)
{
    return general_register(selector->procedure, number);
}

static inline Word constant_word(int64_t constant)
{
    return (Word){.offset = (int32_t)wrap_integer(TYPE_I32, (uint64_t)constant)};
}

static inline Word register_word(Register *reg)
{
    return (Word){.reg = reg};
}

static inline bool word_is(Word word, int32_t constant)
{
    return !word.reg && word.offset == constant;
}

/* ---- scopes.c ---- */

void begin_scope(Selector *selector);
void end_scope(Selector *selector);

/* Places the head. `op` is a loop, or the op that needs one over its lanes. */
void begin_loop(Selector *selector, Loop *loop, const Op *op);
void end_loop(Selector *selector);

/* Code between these two is placed out of the way, and begins at `label`. */
typedef struct {
    Cursor at;
    Loop *loop;
} Detour;

Detour begin_detour(Selector *selector, Label *label);
void end_detour(Selector *selector, Detour detour);

/* A value that depends on nothing but its key. If begin_computation() returns true, add the
 * instructions that write `result`, and call end_computation(). */
typedef struct {
    struct {
        int64_t kind; /* the mnemonic that does the work */
        const Register *first, *second;
        int64_t number;
        const void *object;
    } key;
    RegisterFile file;
    Register *result;

    Cursor resume;
    const Instruction *preceding;
} Computation;

bool begin_computation(Selector *selector, Computation *computation);
void end_computation(Selector *selector, const Computation *computation);

/* The computation of one instruction from a place whose contents never change, or whose address is
 * all that it takes. */
Register *compute_from_place(Selector *selector, Mnemonic mnemonic, RegisterFile file,
                             Operand operand);

/* ---- words.c ---- */

Register *word_register(Selector *selector, Word word);

/* The word as a register alone or a constant alone. */
Word plain_word(Selector *selector, Word word);

void move_word(Selector *selector, Register *to, Word word);

/* `left` OP `right` in 32 bits, for add, sub, mul, the bit operations and the shifts. */
Word word_binary(Selector *selector, Opcode opcode, Word left, Word right);
Word word_with(Selector *selector, Opcode opcode, Word left, int64_t right);
Word word_sign(Selector *selector, Word word); /* all ones if it is negative, else zero */
Word word_negation(Selector *selector, Word word);
Word word_magnitude(Selector *selector, Word word);

/* Adds the instruction of the form RR, or its twin of the form RX if the word is a constant. */
void put_with_word(Selector *selector, Mnemonic mnemonic, Operand first, Word second);

/* The exponent if the word is a constant and a positive power of two, else -1. */
int word_exponent(Word word);

/* ---- values.c ---- */

Datum integer_datum(int64_t integer);
Datum datum_of(Selector *selector, const Value *value);
Word word_of(Selector *selector, const Value *value);
Datum operand_datum(Selector *selector, const Op *op, size_t position);
void bind_datum(Selector *selector, const Value *value, Datum datum);
bool is_bound(const Selector *selector, const Value *value);

/* Registers that several paths, or several iterations, assign. */
Datum new_datum(Selector *selector, Type type);
void move_datum(Selector *selector, Datum to, Datum from);
Datum copy_of_datum(Selector *selector, Type type, Datum datum);
void declare_values(Selector *selector, Value *const *values, size_t count);

/* Assigns the op's operands from `first` on to declared values, all at once. */
void assign_operands(Selector *selector, Value *const *values, const Op *op, size_t first,
                     size_t count);

/* ---- integers.c, division.c, reals.c ---- */

Datum integer_arithmetic(Selector *selector, Opcode opcode, Type type, Datum left, Datum right);
Datum integer_division(Selector *selector, Opcode opcode, Type type, Datum left, Datum right);
Datum extended_word(Selector *selector, Word word);
Word unsigned_word(Selector *selector, Type type, Datum datum);
Datum narrowed_word(Selector *selector, Type type, Word word);

Operand doubleword_literal(Arena *arena, Type type, Scalar constant);
Datum real_datum(Selector *selector, double real);
Datum real_arithmetic(Selector *selector, Opcode opcode, Type type, Datum left, Datum right);
Datum real_conversion(Selector *selector, Opcode opcode, Type from, Type to, Datum operand);

/* ---- conditions.c ---- */

typedef struct {
    Opcode opcode;
    Type type;
    Datum left, right;
} Comparison;

/* These branch if the answer is `sense`. */
void branch_on_comparison(Selector *selector, Comparison comparison, bool sense, Label *target);
void branch_on_words(Selector *selector, Opcode opcode, Word left, Word right, Label *target);
void branch_on_mask(Selector *selector, const Value *mask, bool sense, Label *target);

/* The code between these two is a scope that runs only if the mask is true. */
Label *begin_masked(Selector *selector, const Value *mask);
void end_masked(Selector *selector, Label *done);

Datum select_by_comparison(Selector *selector, Comparison comparison, Type type, Datum if_true,
                           Datum if_false);

/* Whether the op is better evaluated where it is used, as branches. */
bool is_deferred_condition(const Op *op);
Word evaluate_condition(Selector *selector, const Op *op);

/* ---- addresses.c ---- */

Address address_of(Selector *selector, const Value *reference);
Address word_address(Word word);
Address slot_address(Selector *selector, const Slot *slot);
Address address_plus(Selector *selector, Address address, Word word);
Place place_at(Selector *selector, Address address);
Place unindexed_place_at(Selector *selector, Address address);
Word address_word(Selector *selector, Address address);
Word symbol_word(Selector *selector, const char *symbol);

/* The frame of the routine, or of one that encloses it. */
Register *frame_register(Selector *selector, const Routine *routine);

Word size_of_reference(Selector *selector, const Value *reference);

/* The same for an element, which cannot be empty if it is accessed. */
Word size_of_element(Selector *selector, const Value *element);

void select_reference(Selector *selector, const Op *op);
void select_disjoint(Selector *selector, const Op *op);

/* ---- memory.c ---- */

Datum load_datum(Selector *selector, Type type, Address address);
void store_datum(Selector *selector, Type type, Address address, Datum datum);
void select_load(Selector *selector, const Op *load);
void select_store(Selector *selector, const Op *store);
void select_copy_or_clear(Selector *selector, const Op *op);
void clear_scalar_variables(Selector *selector);

/* ---- calls.c ---- */

/* Entries of the parameter list, counted from 0. Each holds any datum, or two words. */
void pass_datum(Selector *selector, size_t entry, Type type, Datum datum);
void pass_words(Selector *selector, size_t entry, Word first, Word second);
Datum passed_back(Selector *selector, size_t entry, Type type);

/* Calls a routine of support.s, which preserves all registers. */
void call_support(Selector *selector, const char *name);
void ask_supervisor(Selector *selector, SupervisorCall call);

Datum parameter_datum(Selector *selector, const Value *parameter);
Datum closure_datum(Selector *selector, const Routine *routine);
Datum call_library(Selector *selector, Opcode opcode, Datum operand);
void select_call(Selector *selector, const Op *call);
void select_service(Selector *selector, const Op *service);
void select_heap_op(Selector *selector, const Op *op);
void select_return(Selector *selector, const Op *yield);
void select_landing(Selector *selector, const Op *landing);
void select_jump(Selector *selector, const Op *jump);

/* ---- checks.c ---- */

void select_check(Selector *selector, const Op *check);

/* Whether a range check is from 0 to a constant, so that one unsigned comparison makes it. */
bool checks_from_zero(const Op *check);

/* The address of its message, and value 0, 1 or 2 if the message shows that; else NULL. */
Word message_address(Selector *selector, const Op *check);
const Value *shown_value(const Op *check, size_t number);

/* ---- control.c, switch.c ---- */

/* Selects the region in a scope of its own. Its yield assigns `results`. */
void select_arm(Selector *selector, const Region *region, Value *const *results);

void select_if(Selector *selector, const Op *op);
void select_switch(Selector *selector, const Op *op);
void select_block(Selector *selector, const Op *block);
void select_for(Selector *selector, const Op *loop);
void select_while(Selector *selector, const Op *loop);
void select_exit(Selector *selector, const Op *exit);

/* Declares the results of a block or a `while`, and gives the label that its exits lead to. */
Label *prepare_for_exits(Selector *selector, const Op *op);

/* Declares what a loop or a `serial` carries, with the initial values. */
void start_carrying(Selector *selector, const Op *loop);
void carry_on(Selector *selector, const Op *loop, const Op *yield);
void finish_carrying(Selector *selector, const Op *loop);

/* An integer that the next loop changes, by adding or subtracting. */
Datum loop_variable(Selector *selector, Type type, Datum initial);
void advance_variable(Selector *selector, Opcode opcode, Type type, Datum variable, Datum amount);

/* Branches to `skip` if a counted loop does not run. Else gives how many iterations follow the
 * first, without a sign. */
Datum count_later_iterations(Selector *selector, const Op *loop, Label *skip);

/* ---- select.c ---- */

Datum scalar_arithmetic(Selector *selector, Opcode opcode, Type type, Datum left, Datum right);

/* All but a final yield. Returns that, or NULL if the region ends otherwise. */
const Op *select_ops(Selector *selector, const Region *region);

#endif
