/* Loads of what is already known, stores of what is already there, and stores that are overwritten
 * unread. Equal references are one value by now, so each has a record of its last access. */
#include "phase2/simplify/internal.h"

#include "ir/reference.h"
#include "phase2/flags.h"

/* How many regions may lie between two accesses. */
enum { SCOPE_LIMIT = 24 };

/* After the access at `site`, the place holds `value` if `mask` is true or NULL. Otherwise it holds
 * `otherwise`, if that is known. */
typedef struct Content {
    const struct Content *older;
    const Scope *scope;
    const Site *site;
    Value *value, *mask, *otherwise;
} Content;

/* Looks at all that can run between the two: the start of each region that leads to the later
 * access, and the whole of each loop around it. */
static bool may_be_written_since(Simplifier *simplifier, const Content *content, const Site *site,
                                 const Value *place)
{
    size_t start = content->site->span.start + 1, end = site->span.start;
    for (size_t depth = 0; site->region->start >= start; depth++) {
        if (depth == SCOPE_LIMIT)
            return true;
        Span part = op_has(site->owner->op, TRAIT_LOOP) ? site->owner->span
                                                        : (Span){site->region->start, end};
        if (span_may_write(simplifier->accesses, part, place))
            return true;
        site = site->owner;
        end = site->span.start;
    }
    return span_may_write(simplifier->accesses, (Span){start, end}, place);
}

static const Content *last_access(const Simplifier *simplifier, const Value *place)
{
    const Content *content = map_get(&simplifier->contents, place);
    while (content && !content->scope->is_open)
        content = content->older;
    return content;
}

static const Content *known_content(Simplifier *simplifier, const Site *site)
{
    const Value *place = op_operand(site->op, 0);
    const Content *content = last_access(simplifier, place);
    return content && !may_be_written_since(simplifier, content, site, place) ? content : NULL;
}

static void note_content(Simplifier *simplifier, const Value *place, Content content)
{
    Content *copy = NEW(simplifier->arena, Content);
    *copy = content;
    copy->older = last_access(simplifier, place);
    copy->scope = simplifier->scope;
    map_put(simplifier->arena, &simplifier->contents, place, copy);
}

/* Whether the first mask is true only where the second is. NULL is true. */
static bool implies(const Value *mask, const Value *other)
{
    return !other || (mask && mask_decides(other, false, mask, false));
}

/* What the access would find, or NULL. */
static Value *found_by(Simplifier *simplifier, const Content *content, Op *access)
{
    if (implies(op_mask(access), content->mask))
        return content->value;
    if (!content->otherwise)
        return NULL;
    return simple_select(simplifier, access, content->mask, content->value, content->otherwise);
}

/* An access that runs is in bounds. */
static void assume_in_bounds(Simplifier *simplifier, const Op *access)
{
    const Value *part = access->mask ? NULL : op_operand(access, 0);
    for (; part && reference_parent(part); part = reference_parent(part)) {
        const Shape *array = reference_parent(part)->shape;
        if (part->op->opcode == OP_ELEMENT && !array->open)
            assume_range(simplifier, op_operand(part->op, 1), (Interval){array->low, array->high});
    }
}

static Value *read_constant(Module *module, const Value *place)
{
    const Op *element = value_made_by(place, OP_ELEMENT);
    const Value *array = element ? op_operand(element, 0) : NULL;
    if (!array || array->kind != VALUE_VARIABLE || !array->variable->contents ||
        op_operand(element, 1)->kind != VALUE_CONSTANT)
        return NULL;
    int64_t index = op_operand(element, 1)->constant.integer;
    if (index < array->shape->low || index > array->shape->high)
        return NULL;
    return constant_integer(module, TYPE_I8, array->variable->contents[index - array->shape->low]);
}

void simplify_load(Simplifier *simplifier, Op *load)
{
    const Value *place = op_operand(load, 0);
    const Site *site = site_of(&simplifier->survey, load);
    const Content *content = site ? known_content(simplifier, site) : NULL;
    Value *known = content ? found_by(simplifier, content, load) : NULL;
    known = known ? known : read_constant(simplifier->module, place);
    assume_in_bounds(simplifier, load);
    if (known) {
        replace_value(simplifier, op_result(load, 0), known);
        discard_op(simplifier, load);
    } else if (site) {
        note_content(simplifier, place,
                     (Content){.site = site, .value = op_result(load, 0), .mask = op_mask(load)});
    }
}

static bool is_unseen_until(Simplifier *simplifier, const Site *earlier, const Site *later)
{
    Span between = {earlier->span.end, later->span.start};
    return earlier->op->opcode == OP_STORE && earlier->op->parent == later->op->parent &&
           !span_events(simplifier->accesses, between, EVENT_LEAVES).count &&
           !span_events(simplifier->accesses, between, EVENT_CALL_JUMPS).count &&
           !span_may_read(simplifier->accesses, between, op_operand(later->op, 0));
}

/* The later store takes on the lanes of the earlier one that it does not overwrite. */
static void merge_stores(Simplifier *simplifier, Op *earlier, Op *later)
{
    Value *mask = op_mask(later);
    if (!implies(op_mask(earlier), mask)) {
        op_set_operand(
            later, 1,
            simple_select(simplifier, later, mask, op_operand(later, 1), op_operand(earlier, 1)));
        mask =
            earlier->mask ? simple_binary(simplifier, later, OP_OR, op_mask(earlier), mask) : NULL;
        op_set_mask(later, mask && !value_equals(mask, true) ? mask : NULL);
    }
    discard_op(simplifier, earlier);
}

void simplify_store(Simplifier *simplifier, Op *store)
{
    const Site *site = site_of(&simplifier->survey, store);
    const Content *content = site ? known_content(simplifier, site) : NULL;
    assume_in_bounds(simplifier, store);
    if (content && implies(op_mask(store), content->mask) &&
        content->value == op_operand(store, 1)) {
        discard_op(simplifier, store);
        return;
    }
    if (content && is_unseen_until(simplifier, content->site, site))
        merge_stores(simplifier, content->site->op, store);
    Value *before = content && !content->mask ? content->value : NULL;
    if (site)
        note_content(simplifier, op_operand(store, 0),
                     (Content){.site = site,
                               .value = op_operand(store, 1),
                               .mask = op_mask(store),
                               .otherwise = before});
}
