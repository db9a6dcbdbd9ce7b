/* Variables that are not worth having: those that are never read, and copies of something that
 * stays the same for as long as they are read, as most value parameters are. */
#include "phase2/simplify/internal.h"

#include "analyses/escapes.h"

/* A `deref` does not: it uses a reference only as its label. */
static bool selects_part(const Op *op)
{
    return op_has(op, TRAIT_ADDRESS) && op->opcode != OP_DEREF;
}

/* Adds the ops that use the reference, or a part of it. */
static void collect_users(Arena *arena, const Value *reference, OpList *users)
{
    FOR_EACH_USE(use, reference) {
        if (selects_part(use->user))
            collect_users(arena, op_result(use->user, 0), users);
        LIST_PUSH(arena, users, use->user);
    }
}

static bool is_only_written(const Value *reference)
{
    FOR_EACH_USE(use, reference) {
        const Op *user = use->user;
        bool writes = user->opcode == OP_STORE || user->opcode == OP_CLEAR ||
                      (user->opcode == OP_COPY && use_position(use) == 0);
        if (selects_part(user) ? !is_only_written(op_result(user, 0)) : !writes)
            return false;
    }
    return true;
}

bool remove_unread_variables(PassContext *context, Routine *routine)
{
    bool changed = false;
    for (size_t i = 0; i < routine->variables.count; i++) {
        const Value *reference = routine->variables.items[i]->reference;
        OpList users = {0};
        if (is_only_written(reference))
            collect_users(context->scratch, reference, &users);
        for (size_t j = 0; j < users.count; j++)
            op_erase(users.items[j]);
        changed |= users.count > 0;
    }
    return changed;
}

typedef struct {
    Analyses *analyses;
    Arena *arena;
    Survey survey;
    Accesses *accesses;
} Copies;

/* Extends `life` from the copy over every use of its variable, all of which must follow it in its
 * region. Nested routines may use it at any time, and can name nothing but roots. */
static bool find_life(const Copies *copies, const Site *copy, Span *life)
{
    const Value *to = op_operand(copy->op, 0), *from = op_operand(copy->op, 1);
    bool is_root = from->kind != VALUE_RESULT;
    *life = (Span){copy->span.end, copy->span.end};
    if (variable_is_shared(copies->analyses, to->variable)) {
        life->end = copy->region->end;
        return is_root && !copy->owner &&
               !span_may_read(copies->accesses, (Span){0, copy->span.start}, to);
    }
    OpList users = {0};
    collect_users(copies->arena, to, &users);
    for (size_t i = 0; i < users.count; i++) {
        const Site *site = site_of(&copies->survey, users.items[i]);
        if (!site)
            return false; /* it came to a nested routine with a later copy */
        if (site == copy || (is_root && op_has(site->op, TRAIT_ADDRESS)))
            continue;
        if (!span_holds((Span){life->start, copy->region->end}, site->span.start))
            return false;
        while (site->region != copy->region)
            site = site->owner;
        if (site->span.end > life->end)
            life->end = site->span.end;
    }
    return true;
}

static bool is_needless(const Copies *copies, const Site *copy, const Routine *routine)
{
    const Value *to = op_operand(copy->op, 0), *from = op_operand(copy->op, 1);
    Span life;
    return to->kind == VALUE_VARIABLE && to->variable->owner == routine && to != from &&
           to->shape == from->shape && !copy->in_vector && find_life(copies, copy, &life) &&
           !span_may_write(copies->accesses, (Span){0, copy->span.start}, to) &&
           !span_may_write(copies->accesses, life, to) &&
           !span_may_write(copies->accesses, life, from);
}

static bool has_copy(const Routine *routine)
{
    FOR_EACH_NESTED_OP(op, routine->body)
        if (op->opcode == OP_COPY && op_operand(op, 0)->kind == VALUE_VARIABLE)
            return true;
    return false;
}

/* Goes from the last copy to the first. So the copy of a copy is gone, and its uses are known, by
 * the time that the first is judged. */
bool remove_needless_copies(PassContext *context, Routine *routine)
{
    if (!has_copy(routine))
        return false;
    Arena *arena = arena_create();
    Copies copies = {context->analyses, arena, survey_region(arena, routine->body), NULL};
    copies.accesses = index_accesses(context->analyses, arena, &copies.survey);
    bool changed = false;
    for (size_t i = copies.survey.sites.count; i-- > 0;) {
        const Site *site = copies.survey.sites.items[i];
        if (site->op->opcode == OP_COPY && is_needless(&copies, site, routine)) {
            op_erase(site->op);
            value_replace_uses(op_operand(site->op, 0), op_operand(site->op, 1));
            changed = true;
        }
    }
    arena_destroy(arena);
    return changed;
}
