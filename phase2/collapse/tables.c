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
#include "phase2/rewrite.h"

typedef enum { CHANGING, CHEAP, COSTLY } Nature;

typedef struct {
    const Nest *nest;
    const Form *form;
    const Op *site;
    Effects effects; /* of the site */
    Map natures;
} Survey;

static Nature nature_of(Survey *survey, const Value *value);

static Nature nature_of_op(Survey *survey, const Op *op)
{
    bool is_steady_load = op->opcode == OP_LOAD && has_solid_root(op_operand(op, 0)) &&
                          !places_may_overlap(survey->nest->context->analyses,
                                              &survey->effects.writes, op_operand(op, 0));
    if (!op_is_inside(op, survey->form->block) || !(op_has(op, TRAIT_PURE) || is_steady_load))
        return CHANGING;
    Nature nature = op->opcode == OP_UDIV || op->opcode == OP_UREM ? COSTLY : CHEAP;
    for (size_t i = 0; i < op_input_count(op); i++) {
        Nature input = nature_of(survey, op_input(op, i));
        if (input == CHANGING)
            return CHANGING;
        nature = input == COSTLY && i < op->operands.count ? COSTLY : nature;
    }
    return nature;
}

static Nature nature_of(Survey *survey, const Value *value)
{
    if (value == loop_index(survey->form->loop) || !value_is_inside(value, survey->site))
        return CHEAP;
    if (value->kind != VALUE_RESULT)
        return CHANGING;
    Nature *nature = map_get(&survey->natures, value);
    if (!nature) {
        nature = NEW(survey->nest->context->scratch, Nature);
        *nature = nature_of_op(survey, value->op);
        map_put(survey->nest->context->scratch, &survey->natures, value, nature);
    }
    return *nature;
}

static bool has_changing_use(Survey *survey, const Value *value)
{
    FOR_EACH_USE(use, value) {
        const Op *user = use->user;
        if (user->results.count != 1 || nature_of(survey, op_result(user, 0)) != COSTLY ||
            (op_has(user, TRAIT_ADDRESS) && has_changing_use(survey, op_result(user, 0))))
            return true;
    }
    return false;
}

static ValueList find_entries(Survey *survey)
{
    ValueList entries = {0};
    FOR_EACH_OP(op, loop_body(survey->form->loop))
        if (op->results.count == 1 && !op_has(op, TRAIT_ADDRESS) &&
            nature_of(survey, op_result(op, 0)) == COSTLY &&
            has_changing_use(survey, op_result(op, 0)))
            LIST_PUSH(survey->nest->context->scratch, &entries, op_result(op, 0));
    return entries;
}

static Value *copy_steady(const Survey *survey, Builder *builder, Cloner *cloner, Value *value)
{
    if (value->kind == VALUE_RESULT && value_is_inside(value, survey->site) &&
        cloned_value(cloner, value) == value) {
        for (size_t i = 0; i < op_input_count(value->op); i++)
            copy_steady(survey, builder, cloner, op_input(value->op, i));
        Op *copy = clone_op(builder, cloner, value->op);
        if (copy->opcode == OP_LOAD)
            protect_load(copy);
    }
    return cloned_value(cloner, value);
}

static void build_tables(Survey *survey, Form *form, const ValueList *entries, int64_t length)
{
    Builder builder = builder_before((Op *)survey->site);
    form->set_up = build_block(&builder);
    builder = builder_at_end(op_region(form->set_up, 0), form->loop->location);
    Cloner cloner = {.arena = survey->nest->context->scratch};
    Value *last = copy_steady(survey, &builder, &cloner, loop_last(form->loop));
    const Op *fill = build_for(&builder, loop_first(form->loop),
                               build_with_integer(&builder, OP_MIN, last, length - 1), 1);
    build_yield(&builder, NULL, 0);

    builder = builder_at_end(loop_body(fill), form->loop->location);
    cloner_substitute(&cloner, loop_index(form->loop), loop_index(fill));
    Value **tables = NEW_ARRAY(cloner.arena, Value *, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        tables[i] =
            make_table(survey->nest, entries->items[i]->name, entries->items[i]->type, length);
        Value *value = copy_steady(survey, &builder, &cloner, entries->items[i]);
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
    Survey best = {0};
    size_t most = 0;
    for (const Op *site = op_owner(nest->source); site && site->opcode == OP_FOR;
         site = op_owner(site)) {
        Survey survey = {
            nest, form, site, op_effects(context->analyses, context->scratch, site), {0}};
        size_t steady = 0;
        FOR_EACH_OP(op, loop_body(form->loop))
            steady += op->results.count == 1 && nature_of(&survey, op_result(op, 0)) == COSTLY;
        if (steady < most || nature_of(&survey, loop_last(form->loop)) == CHANGING)
            break;
        best = survey;
        most = steady;
    }
    if (most == 0 || length > context->parameters[PARAMETER_LIST_LENGTH])
        return;
    ValueList entries = find_entries(&best);
    build_tables(&best, form, &entries, length);
    form->preparation = preparation_cost(nest, form->set_up, form->trips);
}
