/* The parts of `simplify`. One round straightens the control flow, walks the code once from top to
 * bottom with what is known at each point, and removes what is dead. */
#ifndef VPC_PHASE2_SIMPLIFY_INTERNAL_H
#define VPC_PHASE2_SIMPLIFY_INTERNAL_H

#include "analyses/accesses.h"
#include "analyses/interval.h"
#include "ir/loop.h"
#include "phase2/pass.h"
#include "phase2/rewrite.h"
#include "phase2/simplify/simplify.h"

/* A stretch of the walk, usually one region. What is learnt in it holds until it is closed. */
typedef struct Scope {
    struct Scope *outer;
    const Region *region;
    bool is_open;
} Scope;

/* The state of one walk. It never changes the order in which accesses, checks and exits run, except
 * by hoisting loads, so the survey from its start stays a safe guide. */
typedef struct {
    PassContext *context;
    Module *module;
    Arena *arena;
    Survey survey;
    Accesses *accesses;

    Scope *scope;
    Map scope_of_region;
    Map ranges;             /* facts.c */
    Dictionary orders;      /* facts.c */
    Dictionary expressions; /* values.c */
    Map contents;           /* memory.c */
    bool changed;
} Simplifier;

/* facts.c: what is known where the walk stands, which is just before `at`. */

/* How two integers, masks or pointers may compare, as signed numbers: a set of these bits. */
typedef enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_ANY = 7 } Order;

void begin_facts(Simplifier *simplifier, const Region *region); /* NULL for a supposition */
void end_facts(Simplifier *simplifier);

/* Whether the value is defined outside every region that the walk has left or not yet entered. */
bool is_in_scope(const Simplifier *simplifier, const Value *value);

Interval known_range(const Simplifier *simplifier, const Value *value, const Op *at);
unsigned known_order(const Simplifier *simplifier, const Value *a, const Value *b, const Op *at);
bool known_at_most(const Simplifier *simplifier, const Value *a, const Value *b, const Op *at);
Value *known_mask(const Simplifier *simplifier, Value *mask, const Op *at); /* itself if unknown */

/* The range of `x + addend` as whole numbers. Returns false if that may not fit the type. */
bool shift_range(Interval *range, int64_t addend, Type type);

void assume_range(Simplifier *simplifier, const Value *value, Interval range);
void assume_order(Simplifier *simplifier, const Value *a, const Value *b, unsigned order,
                  const Op *at);
void assume_mask(Simplifier *simplifier, const Value *mask, bool truth, const Op *at);

/* What follows from a region's being entered. */
void assume_entered(Simplifier *simplifier, const Region *region);

/* values.c: pure ops. */

/* Folds the op that gives the value, or finds its twin. Returns what now stands for it. */
Value *settle(Simplifier *simplifier, Value *value);

/* These build before `at`, and settle what they build. */
Value *simple_unary(Simplifier *simplifier, Op *at, Opcode opcode, Value *operand);
Value *simple_binary(Simplifier *simplifier, Op *at, Opcode opcode, Value *left, Value *right);
Value *simple_with_integer(Simplifier *simplifier, Op *at, Opcode opcode, Value *left,
                           int64_t right);
Value *simple_select(Simplifier *simplifier, Op *at, Value *mask, Value *if_true, Value *if_false);
Value *simple_runs_at_all(Simplifier *simplifier, Op *loop);

/* Whether an op with the same opcode and inputs has run on every path to this one. */
bool is_repeated(Simplifier *simplifier, Op *op);

void replace_value(Simplifier *simplifier, Value *old, Value *replacement);
void discard_op(Simplifier *simplifier, Op *op);

/* numbers.c, logic.c, signs.c, references.c: each returns a simpler value for the op's result, or
 * NULL. */

Value *fold_integer_arithmetic(Simplifier *simplifier, Op *op);
Value *fold_real_arithmetic(Simplifier *simplifier, Op *op);
Value *fold_conversion(Simplifier *simplifier, Op *op);
Value *fold_logic(Simplifier *simplifier, Op *op);
Value *fold_comparison(Simplifier *simplifier, Op *op);
Value *fold_by_sign(Simplifier *simplifier, Op *op); /* a comparison of reals */
Value *fold_select(Simplifier *simplifier, Op *op);
Value *fold_reference(Simplifier *simplifier, Op *op);

/* The integers that narrowing to the extension's operand, and then the extension, leave as they
 * are. */
Interval range_kept_by(const Op *extension);

/* memory.c and checks.c. Each may erase the op. */

void simplify_load(Simplifier *simplifier, Op *load);
void simplify_store(Simplifier *simplifier, Op *store);
void simplify_check(Simplifier *simplifier, Op *check);

/* branches.c */

/* The one region of an `if` or a `switch` that can run, or NULL. */
Region *known_arm(const Simplifier *simplifier, const Op *op);

/* If the cases of a `switch` hold every value, the arm before the last region takes its place. */
void drop_unreached_default(Simplifier *simplifier, Op *op);

/* These come after the op's regions have been walked. The second may erase the op. */
void simplify_results(Simplifier *simplifier, Op *op);
void simplify_if(Simplifier *simplifier, Op *op);

/* loops.c and counting.c */

/* Replaces a `for` that runs once or never by what it does. Returns whether it did. */
bool unwrap_short_loop(Simplifier *simplifier, Op *loop);

/* These come after the body has been walked. The second may erase the loop. */
void simplify_loop(Simplifier *simplifier, Op *loop);
void convert_counting_loop(Simplifier *simplifier, Op *loop, const Interval *final_ranges);

/* widths.c: lets a `for` carry as an i32 each byte or word that it computes with as one. */
void widen_short_carried(Simplifier *simplifier, Op *loop);

/* indices.c: gives an i32 index to a `for` on an i64 that walks an array. */
void shorten_index(Simplifier *simplifier, Op *loop);

/* The other steps, which need no walk. Each returns whether it changed anything. */

bool straighten_control(const PassContext *context, Arena *arena, Region *top);
bool remove_dead_code(const PassContext *context, Arena *arena, Region *top);
bool remove_needless_copies(PassContext *context, Routine *routine);
bool remove_unread_variables(PassContext *context, Routine *routine);

/* Replaces the region's owner by its contents, which no longer use its arguments. If it does not
 * yield, its terminator replaces all that follows the owner. */
void splice_region(Region *region);

/* As op_next_nested(), but passing over the inside of vector regions. */
static inline Op *next_scalar_op(const Op *op, const Region *top)
{
    return op_next_nested(op->opcode == OP_VECTOR ? loop_body(op)->last : op, top);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare. */
#define FOR_EACH_SCALAR_OP(op, region) \
    for (Op *op = (region)->first; op; op = next_scalar_op(op, region))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
