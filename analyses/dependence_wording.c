/* Dependences and their conditions as clauses for remarks. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analyses/dependence.h"
#include "analyses/wording.h"
#include "support/text.h"

/* The terms whose factors have this sign, and then the constant. */
static void add_side(Text *text, const Constraint *constraint, int64_t sign, int64_t constant)
{
    size_t start = text->length;
    for (size_t i = 0; i < constraint->terms.count; i++) {
        const ConstraintTerm *term = &constraint->terms.items[i];
        if (term->factor * sign < 0)
            continue;
        const char *value = linear_in_words(text->arena, &term->value);
        bool is_bracketed = strchr(value, ' ') && (term->divisor > 1 || term->factor != sign);
        text_add(text, text->length > start ? " + " : "");
        if (term->factor != sign)
            text_format(text, "%" PRId64 " * ", term->factor * sign);
        value = is_bracketed ? arena_format(text->arena, "(%s)", value) : value;
        if (term->divisor > 1)
            text_format(text, "floor(%s / %" PRId64 ")", value, term->divisor);
        else
            text_add(text, value);
    }
    if (text->length == start)
        text_format(text, "%" PRId64, constant);
    else if (constant)
        text_format(text, " %c %lld", constant < 0 ? '-' : '+', llabs(constant));
}

static void add_constraint(Text *text, const Constraint *constraint)
{
    int64_t sign = constraint->terms.count && constraint->terms.items[0].factor < 0 ? -1 : 1;
    add_side(text, constraint, sign, 0);
    text_add(text, constraint->is_equality ? " = " : sign > 0 ? " >= " : " <= ");
    add_side(text, constraint, -sign, -sign * constraint->constant);
}

const char *certainty_in_words(Arena *arena, const Solution *solution)
{
    Text text = {.arena = arena};
    text_add(&text, solution->proved || solution->condition_suffices ? "proved" : "assumed");
    for (size_t i = 0; i < solution->only_if.count; i++) {
        const Conjunction *conjunction = &solution->only_if.items[i];
        for (size_t j = 0; j < conjunction->count; j++) {
            text_add(&text, j ? " and " : i ? ", or " : " if ");
            add_constraint(&text, &conjunction->items[j]);
        }
    }
    return text_string(&text);
}

static const char *access_in_words(Arena *arena, const Access *access)
{
    const char *place =
        access->reference ? value_in_words(arena, access->reference) : "any variable";
    const char *call = "";
    if (access->op->opcode == OP_CALL)
        call = arena_format(arena, ", in '%s'", value_in_words(arena, op_operand(access->op, 0)));
    return arena_format(arena, "%s (%s%s)", place, op_line_in_words(arena, access->op), call);
}

static const char *distance_in_words(Arena *arena, const Dependence *dependence)
{
    const Solution *solution = &dependence->solution;
    if (!dependence->carried)
        return "in the same iteration";
    if (solution->run_time_distance.divisor == 1)
        return arena_format(arena, "%s iterations later",
                            linear_in_words(arena, &solution->run_time_distance.form));
    if (solution->distance.low != solution->distance.high)
        return "in a later iteration";
    return arena_format(arena, "%" PRId64 " iteration%s later", solution->distance.low,
                        solution->distance.low == 1 ? "" : "s");
}

const char *dependence_in_words(Arena *arena, const Dependence *dependence)
{
    static const char *const verbs[2][2] = {{"may read", "may overwrite"}, {"reads", "overwrites"}};
    bool proved = dependence->solution.proved;
    return arena_format(
        arena, "%s %s %s what %s %s (%s)", access_in_words(arena, &dependence->sink),
        verbs[proved][dependence->sink.writes], distance_in_words(arena, dependence),
        access_in_words(arena, &dependence->source), dependence->source.writes ? "wrote" : "read",
        certainty_in_words(arena, &dependence->solution));
}
