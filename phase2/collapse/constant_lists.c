/* Index lists for a nest whose bounds are known, as read-only data. That holds only bytes, so a
 * list is split into planes: the low bytes of its entries, then the next ones, as many as are
 * needed. */
#include "analyses/linear.h"
#include "ir/loop.h"
#include "phase2/collapse/nest.h"

/* Longer lists would make the program's text large for little gain. */
enum { ENTRY_LIMIT = 1 << 13 };

typedef LIST(int64_t) Entries;

typedef struct {
    const Nest *nest;
    int64_t *indices; /* the current one of each loop */
    Entries *lists;   /* of each loop */
    size_t steps;
} Enumeration;

static bool evaluate_bound(const Enumeration *enumeration, const Value *bound, size_t level,
                           int64_t *value)
{
    Linear form = linear_form(bound);
    uint64_t sum = (uint64_t)form.constant;
    for (size_t outer = 0; outer < level; outer++)
        sum += (uint64_t)linear_take(&form, loop_index(enumeration->nest->loops.items[outer])) *
               (uint64_t)enumeration->indices[outer];
    *value = wrap_integer(TYPE_I32, sum);
    return form.count == 0;
}

static bool enumerate(Enumeration *enumeration, size_t level)
{
    const Nest *nest = enumeration->nest;
    if (level == nest->loops.count) {
        for (size_t i = 0; i < level; i++)
            LIST_PUSH(nest->context->scratch, &enumeration->lists[i], enumeration->indices[i]);
        return true;
    }
    const Op *loop = nest->loops.items[level];
    int64_t *index = &enumeration->indices[level], last;
    if (!evaluate_bound(enumeration, loop_first(loop), level, index) ||
        !evaluate_bound(enumeration, loop_last(loop), level, &last))
        return false;
    for (; (last - *index) * loop_step(loop) >= 0; *index += loop_step(loop))
        if (++enumeration->steps > ENTRY_LIMIT || !enumerate(enumeration, level + 1))
            return false;
    return true;
}

static Value *build_entry(Builder *builder, const Nest *nest, const Entries *list, const char *name,
                          Value *position)
{
    int64_t least = list->items[0], greatest = least;
    for (size_t i = 0; i < list->count; i++) {
        least = list->items[i] < least ? list->items[i] : least;
        greatest = list->items[i] > greatest ? list->items[i] : greatest;
    }
    Value *entry = constant_integer(builder->module, TYPE_I32, least);
    unsigned char *bytes = arena_allocate(nest->context->scratch, list->count, 1);
    for (unsigned shift = 0; (greatest - least) >> shift; shift += 8) {
        for (size_t i = 0; i < list->count; i++)
            bytes[i] = (unsigned char)((list->items[i] - least) >> shift);
        Value *plane =
            variable_create_constant(builder->module, name, bytes, list->count)->reference;
        Value *byte = build_conversion(builder, OP_ZERO_EXTEND,
                                       build_load(builder, build_element(builder, plane, position)),
                                       TYPE_I32);
        entry =
            build_binary(builder, OP_ADD, build_with_integer(builder, OP_SHL, byte, shift), entry);
        entry->name = name;
    }
    return entry;
}

Op *start_constant_list_loop(const Nest *nest, Builder *builder, Cloner *cloner)
{
    Arena *arena = nest->context->scratch;
    size_t depth = nest->loops.count;
    Enumeration enumeration = {nest, NEW_ARRAY(arena, int64_t, depth),
                               NEW_ARRAY(arena, Entries, depth), 0};
    if (nest->may_have_trouble || nest->frame_stores ||
        loop_carried_count(nest_top(nest)) != loop_carried_count(nest_innermost(nest)) ||
        !enumerate(&enumeration, 0) || enumeration.lists[0].count == 0)
        return NULL;

    Op *loop = build_for(
        builder, constant_integer(builder->module, TYPE_I32, 1),
        constant_integer(builder->module, TYPE_I32, (int64_t)enumeration.lists[0].count), 1);
    Builder inside = builder_at_end(loop_body(loop), loop->location);
    for (size_t level = 0; level < depth; level++) {
        Value *index = loop_index(nest->loops.items[level]);
        cloner_substitute(
            cloner, index,
            build_entry(&inside, nest, &enumeration.lists[level], index->name, loop_index(loop)));
    }
    return loop;
}
