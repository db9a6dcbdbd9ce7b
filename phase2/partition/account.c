#include "phase2/partition/account.h"

#include <inttypes.h>
#include <string.h>

#include "analyses/calls.h"
#include "analyses/effects.h"
#include "analyses/wording.h"
#include "ir/loop.h"
#include "phase2/partition/directives.h"
#include "support/text.h"

/* One that belongs to a line, and to no loop. */
static void remark_at(const PassContext *context, Location location, const char *text)
{
    remark_applied(context, op_create(context->module, OP_YIELD, location), "%s", text);
}

static const char *name_of(const Value *array)
{
    const Value *root = reference_root(array);
    return root->wording ? root->wording : root->name ? root->name : "...";
}

/* ---- Arrays ---- */

static const char *cause_in_words(Arena *arena, const Family *family)
{
    if (family->obstacle)
        return arena_format(arena, "%s, since %s",
                            family->directed ? " whatever its directive" : "", family->obstacle);
    if (!family->directed || !is_decided(family))
        return family->layout.rank > 0 ? "" : ", since dividing it would not pay";
    const Annotation *directive = family->directed->annotations.items;
    Deal columns = {0};
    if (directive->kind == ANNOTATION_DISTRIBUTE && directive->words.count > 1)
        read_deal(directive->words.items[1], &columns);
    return arena_format(arena, ", by the directive in line %" PRIu32 "%s", directive->location.line,
                        columns.kind != DEAL_NOT && family->depth == 1
                            ? ", but not by columns, since whole rows are used"
                            : "");
}

static void account_for_variable(const PassContext *context, const Family *family,
                                 const Variable *variable)
{
    Arena *arena = context->scratch;
    const Routine *owner = variable->owner ? variable->owner : context->module->main;
    const char *state = family->layout.rank == 0
                            ? "replicated"
                            : arena_format(arena, "divided: %s",
                                           layout_in_words(arena, &family->layout, family->shape));
    remark_at(context,
              variable->annotations.count ? variable->annotations.items->location : owner->location,
              arena_format(arena, "array '%s' is %s%s", name_of(variable->reference), state,
                           cause_in_words(arena, family)));
}

void account_for_arrays(const Patterns *patterns)
{
    for (size_t i = 0; i < patterns->families.all.count; i++) {
        const Family *family = patterns->families.all.items[i];
        for (size_t j = 0; j < family->members.count; j++) {
            const Value *member = family->members.items[j];
            bool matters = family->directed || family->layout.rank > 0 ||
                           member->shape->size[LAYOUT_64_BIT] >= LEAST_BYTES;
            if (matters && member->kind == VALUE_VARIABLE && member->name && member->uses)
                account_for_variable(patterns->context, family, member->variable);
        }
    }
}

/* ---- Messages ---- */

static const char *touch_in_words(Arena *arena, const Touch *touch)
{
    const Value *place = touch->depth ? op_result(touch->steps[touch->depth - 1], 0) : touch->base;
    return arena_format(arena, "%s (line %" PRIu32 ")", value_in_words(arena, place),
                        touch->op->location.line);
}

static void account_for_section(const PassContext *context, const Nest *nest,
                                const Section *section, const char *kind)
{
    enum { SHOWN_LIMIT = 4 };
    Text causes = {.arena = context->scratch};
    for (size_t i = 0; i < section->touches.count && i < SHOWN_LIMIT; i++) {
        const char *cause = touch_in_words(context->scratch, section->touches.items[i]);
        if (!strstr(text_string(&causes), cause))
            text_format(&causes, "%s%s", i ? ", " : "", cause);
    }
    remark_applied(context, nest->pattern->loop, "message: %s of '%s', for %s%s", kind,
                   name_of(section->base), text_string(&causes),
                   section->touches.count > SHOWN_LIMIT ? " and more" : "");
}

static void account_for_sections(const PassContext *context, const Nest *nest,
                                 const Sections *sections, const char *kind)
{
    for (size_t i = 0; i < sections->count; i++) {
        const Section *section = sections->items[i];
        account_for_section(context, nest, section,
                            kind                     ? kind
                            : has_one_owner(section) ? "broadcast"
                                                     : "gather");
    }
}

static void account_for_carried(const PassContext *context, const Nest *nest)
{
    const Op *loop = nest->pattern->loop;
    for (size_t i = 0; i < loop_carried_count(loop) && nest->kind != NEST_EVERYWHERE; i++) {
        const Independence *found = nest->pattern->independence;
        const char *kind = "broadcast after each turn";
        if (nest->kind == NEST_DIVIDED && found->plan.carried[i].kind == CARRIED_INDUCTION)
            continue;
        if (nest->kind == NEST_DIVIDED)
            kind =
                found->deferred_count && plain_sum(loop, i) ? "gather of the terms" : "reduction";
        const char *name = loop_carried(loop, i)->name;
        if (name)
            remark_applied(context, loop, "message: %s of '%s', which the loop carries", kind,
                           name);
        else
            remark_applied(context, loop, "message: %s of a value that the loop carries", kind);
    }
}

static const char *schedule_in_words(const Patterns *patterns, const Nest *nest)
{
    Arena *arena = patterns->context->scratch;
    if (nest->kind == NEST_DIVIDED && nest->locals.count == 0)
        return "its iterations are shared out among the cells";
    if (nest->kind == NEST_DIVIDED)
        return arena_format(arena, "its iterations are divided among the cells, as '%s' is",
                            name_of(nest->locals.items[0].touch->base));
    const char *how = nest->copies.count ? "every cell runs it, on copies" : "every cell runs it";
    if (nest->kind == NEST_RELAYED)
        how = nest->ties[0].loop || nest->ties[1].loop ? "the owners run their iterations in turn"
                                                       : "the one owner runs it";
    const char *why = independence_of(patterns, nest->pattern)->obstacle;
    return why ? arena_format(arena, "%s, since %s", how, why) : how;
}

void account_for_nest(const Patterns *patterns, const Nest *nest)
{
    const PassContext *context = patterns->context;
    remark_applied(context, nest->pattern->loop, "%s", schedule_in_words(patterns, nest));
    if (nest->pivot)
        remark_applied(context, nest->pattern->loop,
                       "it runs in two phases, up to the iteration that writes %s and after it",
                       touch_in_words(context->scratch, nest->pivot->touches.items[0]));
    account_for_sections(context, nest, &nest->halos, "halo exchange");
    account_for_sections(context, nest, &nest->copies, NULL);
    if (nest->panel)
        account_for_section(context, nest, nest->panel, "broadcast of each cell's panel");
    account_for_sections(context, nest, &nest->results,
                         nest->kind == NEST_DIVIDED ? "gather of the new values"
                                                    : "broadcast after each turn");
    account_for_sections(context, nest, &nest->finals, "broadcast of the last values");
    for (size_t i = 0; i < nest->tallies.count; i++)
        remark_applied(context, nest->pattern->loop,
                       "message: reduction of '%s', which the loop only adds to",
                       name_of(nest->tallies.items[i]));
    account_for_carried(context, nest);
}

void account_for_lone_read(const Patterns *patterns, const Touch *touch)
{
    Arena *arena = patterns->context->scratch;
    if (is_in_fallback(touch->op))
        return;
    remark_at(patterns->context, touch->op->location,
              arena_format(arena, "message: broadcast of one element of '%s', for %s",
                           name_of(touch->base), touch_in_words(arena, touch)));
}

/* ---- Closed and open code ---- */

static const char TO_PROCESSOR[] = "closed to a virtual processor";
static const char TO_CELL[] = "closed to a cell";
static const char OPEN[] = "open";

/* A checkpoint sends nothing, but input and output involve the host and all cells. */
static bool communicates(const Op *op)
{
    return op->opcode == OP_SERVICE && op->attribute.service != SERVICE_CHECKPOINT &&
           (service_table[op->attribute.service].traits & SERVICE_INPUT_OUTPUT);
}

static bool region_is_open(Analyses *analyses, const Region *region, Map *seen);

static bool op_is_open(Analyses *analyses, const Op *op, Map *seen)
{
    Routines targets = op->opcode == OP_CALL ? call_targets(analyses, op) : (Routines){0};
    for (size_t i = 0; i < targets.count; i++) {
        const Routine *callee = targets.items[i];
        if (map_get(seen, callee) ||
            !(routine_effects(analyses, callee)->flags & EFFECT_INPUT_OUTPUT))
            continue;
        map_put(analyses->arena, seen, callee, callee);
        if (region_is_open(analyses, callee->body, seen))
            return true;
    }
    return communicates(op);
}

static bool region_is_open(Analyses *analyses, const Region *region, Map *seen)
{
    FOR_EACH_NESTED_OP(op, region)
        if (op_is_open(analyses, op, seen))
            return true;
    return false;
}

bool is_open(Analyses *analyses, const Op *loop)
{
    return region_is_open(analyses, loop_body(loop), &(Map){0});
}

static bool has_messages(const Nest *nest)
{
    bool hands_on = nest->kind != NEST_EVERYWHERE && loop_carried_count(nest->pattern->loop) > 0;
    return hands_on || nest->panel || nest->tallies.count > 0 ||
           nest->halos.count + nest->copies.count + nest->results.count + nest->finals.count > 0;
}

/* A loop inside a divided one lies within one of its iterations, and uses only what is there by
 * then. */
static const char *closure_of_loop(Analyses *analyses, const Map *nests, const Op *loop)
{
    const Nest *nest = map_get(nests, loop);
    if ((nest && has_messages(nest)) || is_open(analyses, loop))
        return OPEN;
    for (const Op *outer = loop; outer && !nest; outer = op_enclosing_loop(outer))
        nest = map_get(nests, outer);
    bool keeps_to_itself = nest && nest->kind == NEST_DIVIDED && !nest->panel &&
                           nest->halos.count + nest->copies.count == 0;
    return keeps_to_itself ? TO_PROCESSOR : TO_CELL;
}

void account_for_closure(const Patterns *patterns, const Nests *nests)
{
    const PassContext *context = patterns->context;
    Map of_loop = {0};
    for (size_t i = 0; i < nests->count; i++)
        map_put(context->scratch, &of_loop, nests->items[i]->pattern->loop, nests->items[i]);
    for (size_t i = 0; i < context->module->routines.count; i++) {
        const Routine *routine = context->module->routines.items[i];
        const char *closure =
            map_get(&patterns->families.is_confined, routine) ? TO_PROCESSOR : TO_CELL;
        if (region_is_open(context->analyses, routine->body, &(Map){0}))
            closure = OPEN;
        if (routine->value->name && map_get(&patterns->bodies, routine))
            remark_at(context, routine->location,
                      arena_format(context->scratch, "routine '%s' is %s", routine->value->name,
                                   closure));
        FOR_EACH_NESTED_OP(op, routine->body)
            if (op_has(op, TRAIT_LOOP) && op->origins.count > 0 && !is_in_fallback(op))
                remark_at(context, op->origins.items[0]->location,
                          arena_format(context->scratch, "the loop is %s",
                                       closure_of_loop(context->analyses, &of_loop, op)));
    }
}
