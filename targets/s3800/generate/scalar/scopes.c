/* Sharing pure computations, and moving them out of loops. */
#include "ir/loop.h"
#include "targets/s3800/generate/scalar/selector.h"

enum {
    /* In a larger loop most invariants would be spilled, and many never needed. */
    HOISTING_OP_LIMIT = 160,

    /* After so many ops, computing a value anew is better than having kept it. */
    SHARING_REACH = 200,
};

#define LOOP_FREQUENCY 8.0
#define GREATEST_FREQUENCY 1e30 /* so that no sum of them overflows */
#define DETOUR_FREQUENCY 0.001

typedef struct {
    Register *result;
    const Scope *scope;
    size_t op_count;
} Computed;

void begin_scope(Selector *selector)
{
    Scope *scope = NEW(selector->arena, Scope);
    scope->outer = selector->scope;
    selector->scope = scope;
}

void end_scope(Selector *selector)
{
    selector->scope->is_closed = true;
    selector->scope = selector->scope->outer;
}

void begin_loop(Selector *selector, Loop *loop, const Op *op)
{
    begin_scope(selector);
    *loop = (Loop){.outer = selector->loop,
                   .head = label_create(&selector->at),
                   .entry = selector->at,
                   .scope = selector->scope,
                   .takes_invariants =
                       !op->regions.count || region_is_within(loop_body(op), HOISTING_OP_LIMIT)};
    loop->entry.next = loop->head;
    selector->loop = loop;
    selector->at.depth++;
    if (!(op->flags & LOOP_FALLBACK) && selector->at.frequency < GREATEST_FREQUENCY)
        selector->at.frequency *= LOOP_FREQUENCY;
    add_label(&selector->at, loop->head);
}

void end_loop(Selector *selector)
{
    const Loop *loop = selector->loop;
    selector->at.depth = loop->entry.depth;
    selector->at.frequency = loop->entry.frequency;
    selector->loop = loop->outer;
    end_scope(selector);
}

Detour begin_detour(Selector *selector, Label *label)
{
    Detour detour = {selector->at, selector->loop};
    selector->at.next = NULL;
    selector->at.frequency = DETOUR_FREQUENCY;
    selector->loop = NULL;
    add_label(&selector->at, label);
    begin_scope(selector);
    return detour;
}

void end_detour(Selector *selector, Detour detour)
{
    end_scope(selector);
    selector->at = detour.at;
    selector->loop = detour.loop;
}

static bool is_invariant(const Selector *selector, const Register *reg)
{
    return !reg || reg->depth < selector->at.depth;
}

static const Instruction *last_added(const Cursor *cursor)
{
    return cursor->next ? cursor->next->previous : cursor->procedure->last;
}

bool begin_computation(Selector *selector, Computation *computation)
{
    const Computed *known =
        dictionary_get(&selector->computations, &computation->key, sizeof computation->key);
    if (known && !known->scope->is_closed && selector->op_count - known->op_count < SHARING_REACH) {
        computation->result = known->result;
        return false;
    }

    const Scope *scope = selector->scope;
    computation->resume = selector->at;
    if (selector->loop && selector->loop->takes_invariants &&
        is_invariant(selector, computation->key.first) &&
        is_invariant(selector, computation->key.second)) {
        selector->at = selector->loop->entry;
        scope = selector->loop->scope;
    }
    computation->preceding = last_added(&selector->at);
    computation->result = new_register(selector, computation->file);

    Computed *computed = NEW(selector->arena, Computed);
    *computed = (Computed){computation->result, scope, selector->op_count};
    dictionary_put(selector->arena, &selector->computations, &computation->key,
                   sizeof computation->key, computed);
    return true;
}

void end_computation(Selector *selector, const Computation *computation)
{
    const Instruction *last = last_added(&selector->at);
    if (last->previous == computation->preceding && mentions_of(last).count == 1) {
        /* A copy, since later steps change the registers of the original. */
        Instruction *recipe =
            add_instruction(&selector->at, last->mnemonic, last->operands, last->operand_count);
        unlink_instruction(selector->procedure, recipe);
        computation->result->recipe = recipe;
    }
    selector->at = computation->resume;
}

Register *compute_from_place(Selector *selector, Mnemonic mnemonic, RegisterFile file,
                             Operand operand)
{
    const Place *place = &operand.place;
    const void *object = place->literal.text
                             ? (const void *)shared_text(selector->storage, place->literal.text)
                             : place->slot;
    Computation computation = {
        .key = {mnemonic, place->base, place->index, place->displacement, object}, .file = file};
    if (begin_computation(selector, &computation)) {
        PUT(selector, mnemonic, writing(computation.result), operand);
        end_computation(selector, &computation);
    }
    return computation.result;
}
