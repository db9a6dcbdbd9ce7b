#include "phase2/nest/sums.h"

#include "ir/loop.h"
#include "ir/module.h"

/* The way from a carried value to its next one. Each link is used only to make the next link. */
typedef struct {
    bool reorders_reals;
    Opcode combiner;
} Chain;

/* Whether the use combines a term with its value, as the chain has done so far. */
static bool combines(Chain *chain, const Use *use)
{
    Opcode opcode = use->user->opcode;
    if (opcode == OP_SUB && use_position(use) == 0)
        opcode = OP_ADD;
    bool is_arithmetic = opcode == OP_ADD || opcode == OP_MUL;
    bool is_logic = opcode == OP_AND || opcode == OP_OR || opcode == OP_XOR;
    bool is_allowed = type_is_real(use->value->type)
                          ? is_arithmetic && chain->reorders_reals
                          : is_arithmetic || is_logic || opcode == OP_MIN || opcode == OP_MAX;
    if (!is_allowed || (chain->combiner != NO_COMBINER && chain->combiner != opcode))
        return false;
    chain->combiner = opcode;
    return true;
}

/* A term that counts only sometimes: select c, s + x, s. */
static const Value *after_selection(Chain *chain, const Use *kept, const Use *combined)
{
    if (kept->user->opcode != OP_SELECT || use_position(kept) == 0 || !combines(chain, combined))
        return NULL;
    const Value *sum = op_result(combined->user, 0);
    bool is_other_choice =
        value_has_one_use(sum) && sum->uses->user == kept->user && use_position(sum->uses) != 0;
    return is_other_choice ? op_result(kept->user, 0) : NULL;
}

static bool reaches_yield(Chain *chain, const Op *loop, size_t carried);

/* The next link, or NULL if the value is used in any other way. */
static const Value *next_link(Chain *chain, const Value *link)
{
    const Use *use = link->uses, *other = use->next;
    if (other) {
        bool selects = use->user->opcode == OP_SELECT;
        return other->next ? NULL
                           : after_selection(chain, selects ? use : other, selects ? other : use);
    }
    if (use->user->opcode != OP_FOR)
        return combines(chain, use) ? op_result(use->user, 0) : NULL;
    size_t position = use_position(use), bounds = opcode_table[OP_FOR].operand_count;
    return position >= bounds && reaches_yield(chain, use->user, position - bounds)
               ? op_result(use->user, position - bounds)
               : NULL;
}

static bool reaches_yield(Chain *chain, const Op *loop, size_t carried)
{
    const Value *link = loop_carried(loop, carried), *next = loop_next(loop, carried);
    while (link && link != next && link->uses) {
        link = next_link(chain, link);
        link = link && link->op->parent == loop_body(loop) ? link : NULL;
    }
    return next && link == next && value_has_one_use(next);
}

Opcode reordering_combiner(const PassContext *context, const Op *loop, size_t carried)
{
    Chain chain = {.reorders_reals = context->fast_reals, .combiner = NO_COMBINER};
    return reaches_yield(&chain, loop, carried) ? chain.combiner : NO_COMBINER;
}

bool passes_through(const Op *outer, const Op *inner, size_t carried)
{
    size_t own;
    return loop_carries(outer, loop_initial(inner, carried), &own) &&
           loop_next(outer, own) == op_result(inner, carried);
}

Value *second_start(Module *module, Opcode combiner, Value *first)
{
    if (combiner != OP_ADD && combiner != OP_MUL && combiner != OP_XOR)
        return first; /* it may count twice */
    if (type_is_real(first->type))
        return constant_real(module, first->type, combiner == OP_MUL ? 1 : -0.0);
    return combiner == OP_MUL ? constant_integer(module, first->type, 1)
                              : constant_zero(module, first->type);
}
