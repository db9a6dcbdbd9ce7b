/* Turns the remedies of a schedule into code around its vector region:
 *
 *     if areas are disjoint and conditions fail {
 *         for each piece between two cuts {
 *             vector over the piece, with the least of the distances as its safe length
 *         }
 *     } else {
 *         the flat loop, or the vector region of the other order
 *     }
 */
#include "ir/loop.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"
#include "phase2/vectorize/plan.h"

typedef struct {
    const Body *body;
    Builder builder; /* before the flat loop */
    Value *test;     /* NULL if there is none */
    Value *safe_length;
    LIST(const Quotient *) cuts;
    LIST(const Dependence *) separated;
    bool tested;
} Remedies;

static Value *build_quotient(Builder *builder, const Quotient *quotient)
{
    Value *dividend = build_resize(builder, build_linear(builder, &quotient->form), TYPE_I64);
    if (quotient->offset)
        dividend = build_with_integer(builder, OP_ADD, dividend, quotient->offset);
    if (quotient->divisor == 1)
        return dividend;
    Value *excess = build_with_integer(builder, OP_MOD, dividend, quotient->divisor);
    return build_with_integer(builder, OP_DIV, build_binary(builder, OP_SUB, dividend, excess),
                              quotient->divisor);
}

static Value *build_violation(Builder *builder, const Constraint *constraint)
{
    Value *sum = constant_integer(builder->module, TYPE_I64, constraint->constant);
    for (size_t i = 0; i < constraint->terms.count; i++) {
        const ConstraintTerm *term = &constraint->terms.items[i];
        Value *value = build_quotient(builder, &(Quotient){term->value, 0, term->divisor});
        Value *product = build_with_integer(builder, OP_MUL, value, term->factor);
        sum = build_binary(builder, OP_ADD, product, sum);
    }
    return build_with_integer(builder, constraint->is_equality ? OP_NE : OP_LT, sum, 0);
}

static void require(Remedies *remedies, Value *mask)
{
    remedies->test = build_conjunction(&remedies->builder, remedies->test, mask);
}

static void require_failure(Remedies *remedies, const Condition *condition)
{
    Builder *builder = &remedies->builder;
    for (size_t i = 0; i < condition->count; i++) {
        Value *violated = constant_mask(builder->module, false);
        for (size_t j = 0; j < condition->items[i].count; j++)
            violated = build_binary(
                builder, OP_OR, build_violation(builder, &condition->items[i].items[j]), violated);
        require(remedies, violated);
    }
}

static void require_disjoint(Remedies *remedies, const Dependence *dependence)
{
    Value *source = dependence->source_area, *sink = dependence->sink_area;
    for (size_t i = 0; i < remedies->separated.count; i++) {
        const Dependence *known = remedies->separated.items[i];
        if ((known->source_area == source && known->sink_area == sink) ||
            (known->source_area == sink && known->sink_area == source))
            return;
    }
    LIST_PUSH(remedies->body->arena, &remedies->separated, dependence);
    require(remedies, build_disjoint(&remedies->builder, source, sink));
}

static void limit_length(Remedies *remedies, Value *length)
{
    const Value *old = remedies->safe_length;
    if (old->kind == VALUE_CONSTANT && length->kind == VALUE_CONSTANT)
        remedies->safe_length =
            length->constant.integer < old->constant.integer ? length : remedies->safe_length;
    else if (value_equals(old, UNLIMITED_LENGTH))
        remedies->safe_length = length;
    else
        remedies->safe_length =
            build_binary(&remedies->builder, OP_MIN, remedies->safe_length, length);
}

static void limit_to_distance(Remedies *remedies, const Quotient *distance)
{
    Builder *builder = &remedies->builder;
    Value *length = build_resize(builder, build_quotient(builder, distance), TYPE_I32);
    Value *unlimited = constant_integer(builder->module, TYPE_I32, UNLIMITED_LENGTH);
    limit_length(remedies, build_select(builder, build_with_integer(builder, OP_LE, length, 0),
                                        unlimited, length));
}

static void add_cut(Remedies *remedies, const Quotient *cut)
{
    for (size_t i = 0; i < remedies->cuts.count; i++) {
        Quotient known = *remedies->cuts.items[i];
        if (known.divisor == cut->divisor && linear_add(&known.form, &cut->form, -1) &&
            known.form.count == 0 && known.form.constant == 0 && known.offset == cut->offset)
            return;
    }
    LIST_PUSH(remedies->body->arena, &remedies->cuts, cut);
}

static void apply_remedy(Remedies *remedies, Remedy remedy, const Dependence *dependence)
{
    Builder *builder = &remedies->builder;
    const Solution *solution = &dependence->solution;
    remedies->tested |= remedy != REMEDY_SHORT_STRIPS && remedy != REMEDY_SPLIT;
    if (remedy == REMEDY_SHORT_STRIPS)
        limit_length(remedies, constant_integer(builder->module, TYPE_I32, solution->distance.low));
    else if (remedy == REMEDY_DISJOINT_AREAS)
        require_disjoint(remedies, dependence);
    else if (remedy == REMEDY_RUN_TIME_LENGTH)
        limit_to_distance(remedies, &solution->run_time_distance);
    else if (remedy == REMEDY_SPLIT)
        add_cut(remedies, &solution->cut);
    else if (remedy == REMEDY_CONDITION_FAILS)
        require_failure(remedies, &solution->only_if);
    else
        require(remedies,
                build_with_integer(builder, OP_LE,
                                   build_quotient(builder, &solution->run_time_distance), 0));
}

/* Narrows the stretch to the iterations from `from` up to the next cut, and returns the iteration
 * after them. Iteration numbers have 64 bits, so nothing wraps. */
static Value *build_piece(Builder *builder, const Remedies *remedies, Value *from, Stretch *stretch)
{
    const Op *loop = remedies->body->loop;
    Value *to = build_last_iteration(builder, loop);
    for (size_t i = 0; i < remedies->cuts.count; i++) {
        Value *cut = build_quotient(builder, remedies->cuts.items[i]);
        Value *nearer = build_binary(builder, OP_MIN, to, cut);
        to = build_select(builder, build_binary(builder, OP_LE, from, cut), nearer, to);
    }
    Bounds bounds = build_bounds_for(builder, loop, from, to);
    stretch->first = bounds.low;
    stretch->last = bounds.high;
    return build_binary(builder, OP_MAX, from, build_with_integer(builder, OP_ADD, to, 1));
}

static Op *widen_in_pieces(Builder *builder, const Remedies *remedies, const Schedule *schedule,
                           Stretch *stretch)
{
    const Body *body = remedies->body;
    Module *module = builder->module;
    size_t count = loop_carried_count(body->loop);
    Op *pieces = build_for(builder, constant_zero(module, TYPE_I32),
                           constant_integer(module, TYPE_I32, (int64_t)remedies->cuts.count), 1);
    Stretch piece = {.safe_length = stretch->safe_length,
                     .initial = NEW_ARRAY(body->arena, Value *, count)};
    for (size_t i = 0; i < count; i++)
        piece.initial[i] = loop_add_carried(pieces, stretch->initial[i]);
    Value *from = loop_add_carried(pieces, constant_zero(module, TYPE_I64));

    Builder inside = builder_at_end(loop_body(pieces), builder->location);
    Value *next_from = build_piece(&inside, remedies, from, &piece);
    Op *vector = widen_body(&inside, body, schedule, &piece);
    op_add_operand(build_yield(&inside, piece.final, count), next_from);
    stretch->final = pieces->results.items;
    return vector;
}

static Stretch whole_stretch(const Body *body, Value *safe_length)
{
    const Op *loop = body->loop;
    Stretch stretch = {loop_first(loop), loop_last(loop), safe_length,
                       .initial = NEW_ARRAY(body->arena, Value *, loop_carried_count(loop))};
    for (size_t i = 0; i < loop_carried_count(loop); i++)
        stretch.initial[i] = loop_initial(loop, i);
    return stretch;
}

static void replace_by_other_order(const Body *body, const Schedule *other)
{
    Builder builder = builder_before(body->loop);
    Stretch stretch =
        whole_stretch(body, constant_integer(builder.module, TYPE_I32, UNLIMITED_LENGTH));
    widen_body(&builder, body, other, &stretch)->flags |= LOOP_TESTED;
    replace_results(body->loop, stretch.final);
    op_erase(body->loop);
}

/* The source loop follows a region with a stop anyway, so it needs no other version. */
static void skip_unless_test_holds(Remedies *remedies)
{
    Op *flat = remedies->body->loop;
    for (size_t i = 0; i < 2 && remedies->test; i++) {
        Value *empty = constant_integer(flat->module, TYPE_I32, (loop_step(flat) > 0) == (i == 0));
        op_set_operand(
            flat, i, build_select(&remedies->builder, remedies->test, op_operand(flat, i), empty));
    }
    remedies->test = NULL;
}

Versions build_versions(const Body *body, const Schedule *schedule)
{
    Op *flat = body->loop;
    Remedies remedies = {.body = body, .builder = builder_before(flat)};
    remedies.safe_length = constant_integer(flat->module, TYPE_I32, UNLIMITED_LENGTH);
    for (size_t i = 0; i < body->dependences.count; i++)
        if (schedule->remedies[i] != REMEDY_NONE)
            apply_remedy(&remedies, schedule->remedies[i], &body->dependences.items[i]);

    if (body->stop)
        skip_unless_test_holds(&remedies);

    Builder builder = remedies.builder;
    if (remedies.test)
        builder =
            builder_at_end(op_region(wrap_as_alternative(flat, remedies.test), 0), flat->location);
    Stretch stretch = whole_stretch(body, remedies.safe_length);
    Op *vector = remedies.cuts.count ? widen_in_pieces(&builder, &remedies, schedule, &stretch)
                                     : widen_body(&builder, body, schedule, &stretch);
    vector->flags |= remedies.tested ? LOOP_TESTED : 0;

    if (!remedies.test) {
        replace_results(flat, stretch.final);
        op_erase(flat);
    } else {
        build_yield(&builder, stretch.final, flat->results.count);
        if (schedule->other)
            replace_by_other_order(body, schedule->other);
        else
            flat->flags |= LOOP_FALLBACK;
    }
    return (Versions){vector, remedies.cuts.count + 1, remedies.tested, stretch};
}
