#include "phase2/claims.h"

#include "analyses/concurrency.h"
#include "analyses/effects.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "ir/reference.h"

static bool ends_in_new_variable(const VariableList *variables, uint32_t first_new)
{
    return variables->count > 0 && LIST_LAST(variables)->reference->id >= first_new;
}

static bool has_new_variable(const Module *module, uint32_t first_new)
{
    bool found = ends_in_new_variable(&module->globals, first_new);
    for (size_t i = 0; i < module->routines.count && !found; i++)
        found = ends_in_new_variable(&module->routines.items[i]->variables, first_new);
    return found;
}

/* No pass makes an assertion, so even one on a new loop is a copy. */
static unsigned older_claims(const Op *op, uint32_t first_new)
{
    if (op_is_fork(op))
        return call_callee(op)->value->id < first_new ? CALL_FORK | CALL_EXCLUSIVE : 0;
    if (!loop_is_counted(op))
        return 0;
    return op->flags & (loop_index(op)->id < first_new ? LOOP_CLAIMS : LOOP_ASSERTED);
}

static unsigned broken_claims(Analyses *analyses, const Op *op, uint32_t first_new)
{
    unsigned claims = older_claims(op, first_new), broken = 0;
    if (!claims)
        return 0;
    PlaceSet writes = op_effects(analyses, analyses->arena, op).writes;
    for (size_t i = 0; i < writes.references.count; i++) {
        const Value *place = writes.references.items[i], *root = reference_root(place);
        if (root->kind == VALUE_VARIABLE && root->id >= first_new)
            broken |= assertion_covers(place) ? claims : claims & ~(unsigned)LOOP_ASSERTED;
    }
    return writes.anything ? claims : broken;
}

bool withdraw_broken_claims(Analyses *analyses, uint32_t first_new)
{
    const Module *module = analyses->module;
    if (!has_new_variable(module, first_new))
        return false;
    bool changed = false;
    for (size_t i = 0; i < module->routines.count; i++) {
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body) {
            unsigned broken = broken_claims(analyses, op, first_new);
            if (broken & CALL_FORK)
                op->origins = (Origins){0};
            op->flags &= ~broken;
            changed |= broken != 0;
        }
    }
    return changed;
}
