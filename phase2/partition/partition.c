/* Partitioning: the program becomes one that all cells of a machine with distributed memory run,
 * each on its own part of the large arrays. docs/partition.md describes the method.
 *
 *     var u, v: [1..400] real               var u: [-1..100] real, v: [0..99] real
 *     for i = 2 to 399 {                    send u's edges to the neighbours, and receive its halos
 *         v[i] = u[i - 1] + u[i + 1]   =>   for i = (this cell's part of 2 to 399) {
 *     }                                         v[i - start] = u[i - start - 1] + u[i - start + 1]
 *                                           }
 *
 * Always legal. All that is not divided is *replicated*: every cell has it and computes it, so all
 * take the same way through the program, and meet at each message. The cells differ only within a
 * nest, and agree again after it.
 */
#include "ir/loop.h"
#include "phase2/partition/account.h"
#include "phase2/partition/growth.h"
#include "phase2/partition/lifting.h"
#include "phase2/partition/wraps.h"

static void widen(int64_t *width, int64_t needed)
{
    *width = *width < needed ? needed : *width;
}

static void make_room_for_halos(const Nest *nest)
{
    for (size_t i = 0; i < nest->halos.count; i++) {
        const Section *section = nest->halos.items[i];
        for (size_t j = 0; j < RANK_LIMIT; j++) {
            widen(&section->family->halo.below[j], section->halo.below[j]);
            widen(&section->family->halo.above[j], section->halo.above[j]);
        }
    }
}

/* A load waits for a recent store whose address looks the same within a page. In a stencil between
 * neighbouring arrays of this shape, that is so if its size is about 0 or one row, modulo a page.
 */
static bool clashes_within_page(const Shape *shape)
{
    enum { PAGE = 4096, REACH = 256, LEAST_ROWS = 32 };
    int64_t size = (int64_t)shape->size[LAYOUT_64_BIT];
    int64_t row = (int64_t)shape->element->size[LAYOUT_64_BIT];
    bool clashes = false;
    for (int64_t rows = -1; rows <= 1; rows++)
        clashes |= (size + rows * row + REACH) % PAGE < REACH + REACH;
    return clashes && row > REACH && size >= LEAST_ROWS * row;
}

/* With a few spare rows, if those help. */
static const Shape *stored_shape(ShapeTable *shapes, const Family *family)
{
    enum { SPARE_LIMIT = 3 };
    Halo room = family->halo;
    bool has_row_halos = layout_axis(&family->layout, 0) && room.below[0] + room.above[0] > 0;
    for (size_t spare = 0; has_row_halos && spare <= SPARE_LIMIT; spare++, room.above[0]++)
        if (!clashes_within_page(local_shape(shapes, family, &room)))
            return local_shape(shapes, family, &room);
    return local_shape(shapes, family, &family->halo);
}

/* The references that lead on from the members are stale from here on, until they are erased. */
static void shrink(Module *module, const Family *family)
{
    const Shape *shape = stored_shape(&module->shapes, family);
    for (size_t i = 0; i < family->members.count; i++)
        family->members.items[i]->shape = shape;
}

static void erase_unused_parts(Arena *arena, const Value *place)
{
    Uses uses = uses_of(arena, place);
    for (size_t i = 0; i < uses.count; i++) {
        Op *step = uses.items[i]->user;
        if (!op_has(step, TRAIT_ADDRESS))
            continue;
        erase_unused_parts(arena, op_result(step, 0));
        if (!op_result(step, 0)->uses)
            op_erase(step);
    }
}

/* Every cell takes part in a read, so that comes before the op goes to its owner. */
static void rewrite_lone_touches(Rewriter *rewriter, bool writes)
{
    const Touches *touches = &rewriter->patterns->touches;
    for (size_t i = 0; i < touches->count; i++) {
        const Touch *touch = touches->items[i];
        if (touch->writes != writes || touch->family->layout.rank == 0 ||
            map_get(&rewriter->is_redirected, touch))
            continue;
        if (!writes)
            account_for_lone_read(rewriter->patterns, touch);
        rewrite_lone_touch(rewriter, touch);
    }
}

/* The iterations of a loop with messages share buffers and halos. */
static void drop_claims(const PassContext *context)
{
    const unsigned claims = LOOP_CLAIMS | LOOP_PARALLEL;
    for (size_t i = 0; i < context->module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, context->module->routines.items[i]->body)
            if (loop_is_counted(op) && (op->flags & claims) && is_open(context->analyses, op))
                op->flags &= ~claims;
}

static void rewrite(const Patterns *patterns, const Nests *nests)
{
    const PassContext *context = patterns->context;
    const Families *families = &patterns->families;
    context->module->cells = context->machine->cells;
    for (size_t i = 0; i < nests->count; i++)
        make_room_for_halos(nests->items[i]);
    for (size_t i = 0; i < families->candidate_count; i++)
        if (families->all.items[i]->layout.rank > 0)
            shrink(context->module, families->all.items[i]);

    Rewriter rewriter = {.patterns = patterns, .context = context};
    build_growth(&rewriter, nests);
    for (size_t i = 0; i < nests->count; i++)
        rewrite_nest(&rewriter, nests->items[i]);
    rewrite_lone_touches(&rewriter, false);
    rewrite_lone_touches(&rewriter, true);
    for (size_t i = 0; i < families->candidate_count; i++)
        for (size_t j = 0; j < families->all.items[i]->members.count; j++)
            erase_unused_parts(context->scratch, families->all.items[i]->members.items[j]);
    analyses_forget(context->analyses);
    drop_claims(context);
}

static bool divides_an_array(const Families *families)
{
    for (size_t i = 0; i < families->candidate_count; i++)
        if (families->all.items[i]->layout.rank > 0)
            return true;
    return false;
}

static bool partition(PassContext *context)
{
    if (context->machine->cells < 2 || context->module->cells)
        return false;
    context->routine = context->module->main;
    if (!may_transform(context, NULL))
        return false;
    bool changed = module_remove_unused(context->module);
    changed |= lift_arrays(context);
    analyses_forget(context->analyses);
    changed |= split_wraps(context);
    analyses_forget(context->analyses);

    Patterns patterns = {.context = context, .families = find_families(context)};
    collect_patterns(&patterns);
    choose_mapping(&patterns);
    choose_growing_blocks(&patterns);
    Nests nests = choose_nests(&patterns);
    account_for_arrays(&patterns);
    if (nests.count == 0 && !divides_an_array(&patterns.families)) {
        remark_declined(context, context->module->main->body->last,
                        "nothing gains from several cells, so one runs the whole program");
        return changed;
    }
    for (size_t i = 0; i < nests.count; i++)
        account_for_nest(&patterns, nests.items[i]);
    rewrite(&patterns, &nests);
    account_for_closure(&patterns, &nests);
    return true;
}

const Pass partition_pass = {
    .name = "partition",
    .summary = "divides arrays and loops among the cells of the AP-1000, and inserts the messages",
    .run = partition,
};
