/* A flat loop gets the nest's indices by division, and what they select by list access. Where a
 * loop around it would repeat that unchanged, it is done once, and the results are kept in tables
 * that the flat loop reads in order.
 *
 *     for step { for t { ... r[1 + t mod 6] ... } }   =>   for t { rs[t] = r[1 + t mod 6] }
 *                                                          for step { for t { ... rs[t] ... } }
 */
#include "analyses/effects.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase2/collapse/nest.h"

typedef enum {
    CHANGING, /* from one iteration of the site to the next */
    CHEAP,
    COSTLY, /* is the same in each, and takes a division */
} Nature;

/* What the values of the flat loop are, if the tables are filled just before the loop `site`. */
typedef struct {
    const Nest *nest;
    const Form *form;
    Op *site;
    Effects effects; /* of the site */
    Map natures;
} Candidate;

static Nature nature_of(Candidate *candidate, const Value *value);

static Nature nature_of_op(Candidate *candidate, const Op *op)
{
    bool is_steady_load = op->opcode == OP_LOAD && has_solid_root(op_operand(op, 0)) &&
                          !places_may_overlap(candidate->nest->context->analyses,
                                              &candidate->effects.writes, op_operand(op, 0));
    if (!op_is_inside(op, candidate->form->block) || !(op_has(op, TRAIT_PURE) || is_steady_load))
        return CHANGING;
    Nature nature = op->opcode == OP_UDIV || op->opcode == OP_UREM ? COSTLY : CHEAP;
    for (size_t i = 0; i < op_input_count(op); i++) {
        Nature input = nature_of(candidate, op_input(op, i));
        if (input == CHANGING)
            return CHANGING;
        nature = input == COSTLY && i < op->operands.count ? COSTLY : nature;
    }
    return nature;
}

static Nature nature_of(Candidate *candidate, const Value *value)
{
    if (value == loop_index(candidate->form->loop) || !value_is_inside(value, candidate->site))
        return CHEAP;
    if (value->kind != VALUE_RESULT)
        return CHANGING;
    Nature *nature = map_get(&candidate->natures, value);
    if (!nature) {
        nature = NEW(candidate->nest->context->scratch, Nature);
        *nature = nature_of_op(candidate, value->op);
        map_put(candidate->nest->context->scratch, &candidate->natures, value, nature);
    }
    return *nature;
}

static bool has_changing_use(Candidate *candidate, const Value *value)
{
    FOR_EACH_USE(use, value) {
        const Op *user = use->user;
        if (user->results.count != 1 || nature_of(candidate, op_result(user, 0)) != COSTLY ||
            (op_has(user, TRAIT_ADDRESS) && has_changing_use(candidate, op_result(user, 0))))
            return true;
    }
    return false;
}

/* The costly values that need a table: those on which the rest of the loop builds. */
static ValueList find_entries(Candidate *candidate)
{
    ValueList entries = {0};
    FOR_EACH_OP(op, loop_body(candidate->form->loop))
        if (op->results.count == 1 && !op_has(op, TRAIT_ADDRESS) &&
            nature_of(candidate, op_result(op, 0)) == COSTLY &&
            has_changing_use(candidate, op_result(op, 0)))
            LIST_PUSH(candidate->nest->context->scratch, &entries, op_result(op, 0));
    return entries;
}

static Value *copy_steady(const Candidate *candidate, Builder *builder, Cloner *cloner,
                          Value *value)
{
    if (value->kind == VALUE_RESULT && value_is_inside(value, candidate->site) &&
        cloned_value(cloner, value) == value) {
        for (size_t i = 0; i < op_input_count(value->op); i++)
            copy_steady(candidate, builder, cloner, op_input(value->op, i));
        Op *copy = clone_op(builder, cloner, value->op);
        if (copy->opcode == OP_LOAD)
            protect_load(copy);
    }
    return cloned_value(cloner, value);
}

static void build_tables(Candidate *candidate, Form *form, const ValueList *entries, int64_t length)
{
    Builder builder = builder_before(candidate->site);
    form->set_up = build_block(&builder);
    builder = builder_at_end(op_region(form->set_up, 0), form->loop->location);
    Cloner cloner = {.arena = candidate->nest->context->scratch};
    Value *last = copy_steady(candidate, &builder, &cloner, loop_last(form->loop));
    const Op *fill = build_for(&builder, loop_first(form->loop),
                               build_with_integer(&builder, OP_MIN, last, length - 1), 1);
    build_yield(&builder, NULL, 0);

    builder = builder_at_end(loop_body(fill), form->loop->location);
    cloner_substitute(&cloner, loop_index(form->loop), loop_index(fill));
    Value **tables = NEW_ARRAY(cloner.arena, Value *, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        tables[i] =
            make_table(candidate->nest, entries->items[i]->name, entries->items[i]->type, length);
        Value *value = copy_steady(candidate, &builder, &cloner, entries->items[i]);
        build_store(&builder, build_element(&builder, tables[i], loop_index(fill)), value);
    }
    build_yield(&builder, NULL, 0);

    for (size_t i = 0; i < entries->count; i++) {
        builder = builder_before(entries->items[i]->op);
        Value *value =
            build_load(&builder, build_element(&builder, tables[i], loop_index(form->loop)));
        value->name = entries->items[i]->name;
        value_replace_uses(entries->items[i], value);
    }
}

/* Of the sites that keep the most loads out of the loop, the outermost is best. */
void tabulate(const Nest *nest, Form *form, int64_t length)
{
    const PassContext *context = nest->context;
    Candidate best = {0};
    size_t most = 0;
    for (Op *site = op_owner(nest->source); site && site->opcode == OP_FOR; site = op_owner(site)) {
        Candidate candidate = {
            nest, form, site, op_effects(context->analyses, context->scratch, site), {0}};
        size_t steady = 0;
        FOR_EACH_OP(op, loop_body(form->loop))
            steady += op->results.count == 1 && nature_of(&candidate, op_result(op, 0)) == COSTLY;
        if (steady < most || nature_of(&candidate, loop_last(form->loop)) == CHANGING)
            break;
        best = candidate;
        most = steady;
    }
    if (most == 0 || length > context->parameters[PARAMETER_LIST_LENGTH])
        return;
    ValueList entries = find_entries(&best);
    build_tables(&best, form, &entries, length);
    form->preparation = preparation_cost(nest, form->set_up, form->trips);
}
