/* Rows that are heap blocks of their own, as those of a nested dynamic array are.
 *
 *     for i { for j { c[i]^[j] := a[i]^[j] } }
 *         =>    keys := the pointers in c[first..last], then those in a[first..last]
 *               proof := whether each of the former differs from all others
 *               if proof { for i { for j { (c[i]^ labelled 0)[j] := (a[i]^ labelled 1)[j] } } }
 *
 * A family is the part of a table that the nest reads, or one pointer from before the nest. The
 * nest must leave the tables alone. The test takes time in proportion to the rows, so it is made
 * only if the nest has much more to do.
 */
#include "analyses/alias.h"
#include "analyses/calls.h"
#include "analyses/effects.h"
#include "ir/reference.h"
#include "phase2/hoist_checks/extremes.h"
#include "phase2/nest/bounds.h"
#include "phase2/parallelize/work.h"
#include "phase2/rewrite.h"
#include "phase2/separate/nest.h"

enum { KEY_LIMIT = 8192, FAMILY_LIMIT = 12, SUBSCRIPT_LIMIT = 1 << 30 };

/* The cycles that the nest must take for each row that is tested. */
#define WORK_FOR_EACH_ROW 400.0

typedef struct {
    Value *source;  /* the table, or the one pointer */
    Value *slot;    /* in a table: a place from which the nest loads a pointer */
    Value *ends[2]; /* i64: the least and the greatest subscript */
    bool is_written;
    bool is_readable; /* its table may be read before the nest */
} Family;

typedef struct {
    const Touch *touch;
    size_t family;
} Member;

struct Rows {
    Nest *nest;
    Builder before;
    LIST(Family) families;
    LIST(Member) members;
};

/* The element that a slot is, or is a field of; NULL unless that is in an array which stays. */
static Value *entry_of(const Value *slot, const Op *loop)
{
    Value *entry = reference_without_fields(slot);
    if (!value_made_by(entry, OP_ELEMENT) || lies_in_variant(entry))
        return NULL;
    return value_is_inside(reference_parent(entry), loop) ? NULL : entry;
}

static bool have_same_fields(const Value *first, const Value *second)
{
    for (; value_made_by(first, OP_FIELD) && value_made_by(second, OP_FIELD);
         first = reference_parent(first), second = reference_parent(second))
        if (first->op->attribute.field != second->op->attribute.field)
            return false;
    return !value_made_by(first, OP_FIELD) && !value_made_by(second, OP_FIELD);
}

static size_t family_of(Rows *rows, Value *source, Value *slot)
{
    for (size_t i = 0; i < rows->families.count; i++) {
        const Family *family = &rows->families.items[i];
        if (family->source == source && (!slot || have_same_fields(family->slot, slot)))
            return i;
    }
    Family family = {source, slot, .is_readable = !slot || has_solid_root(source)};
    LIST_PUSH(rows->nest->context->scratch, &rows->families, family);
    return rows->families.count - 1;
}

static bool is_touched(const Nest *nest, const Op *load)
{
    for (size_t i = 0; i < nest->touches.count; i++)
        if (nest->touches.items[i].op == load)
            return true;
    return false;
}

/* Requires what makes a table on the heap safe to read before the nest. An open block need only be
 * there. Any other is known to exist only if the nest would run `load`. */
static bool require_table(Rows *rows, const Value *table, const Op *load)
{
    Nest *nest = rows->nest;
    if (value_made_by(table, OP_DEREF) && table->shape->open) {
        require_mask(nest, build_open_block_exists(&rows->before, table));
        return true;
    }
    Value *runs = op_mask(load);
    if (runs && !compute_before(runs, nest->loop))
        return false;
    for (const Op *loop = op_owner(load); loop != nest->loop; loop = op_owner(loop)) {
        if (loop->opcode != OP_FOR || value_is_inside(loop_first(loop), nest->loop) ||
            value_is_inside(loop_last(loop), nest->loop))
            return false;
        runs = build_conjunction(&rows->before, runs, build_runs_at_all(&rows->before, loop));
    }
    if (runs)
        require_mask(nest, runs);
    const Value *pointer = block_pointer(table);
    if (pointer)
        require_mask(nest, build_binary(&rows->before, OP_NE, (Value *)pointer,
                                        constant_zero(load->module, TYPE_POINTER)));
    return true;
}

/* Whether the place of a load before the nest still holds what was loaded. */
static bool is_still_there(const Nest *nest, const Op *load)
{
    const PassContext *context = nest->context;
    for (const Op *op = nest->loop; op != load;) {
        if (!op->previous) {
            op = op_owner(op);
            if (!op || op_has(op, TRAIT_LOOP))
                return false;
            continue;
        }
        op = op->previous;
        PlaceSet writes = op_effects(context->analyses, context->scratch, op).writes;
        if (places_may_overlap(context->analyses, &writes, op_operand(load, 0)))
            return false;
    }
    PlaceSet writes = op_effects(context->analyses, context->scratch, nest->loop).writes;
    return !places_may_overlap(context->analyses, &writes, op_operand(load, 0));
}

static bool add_row(Rows *rows, Member *member, const Op *load)
{
    Nest *nest = rows->nest;
    Value *slot = op_operand(load, 0), *entry = entry_of(slot, nest->loop);
    if (!entry || is_touched(nest, load))
        return false;
    Linear subscript = linear_form(op_operand(entry->op, 1)), ends[2];
    bool is_tight = true;
    if (!find_extremes(&nest->guard, &subscript, member->touch->op, ends, &is_tight) ||
        !guard_require_within(&nest->guard, ends, -SUBSCRIPT_LIMIT, SUBSCRIPT_LIMIT))
        return false;
    member->family = family_of(rows, reference_parent(entry), slot);
    Family *family = &rows->families.items[member->family];
    if (op_is_inside(load, nest->loop))
        family->is_readable = family->is_readable || require_table(rows, family->source, load);
    else if (load->mask)
        require_mask(nest, op_mask(load));
    widen_extremes(&rows->before, family->ends, ends);
    return true;
}

/* A pointer that was loaded just before the nest, from a table which the nest goes on to read. */
static bool is_earlier_row(const Rows *rows, const Op *load)
{
    const Nest *nest = rows->nest;
    const Value *entry = load ? entry_of(op_operand(load, 0), nest->loop) : NULL;
    if (!entry)
        return false;
    FOR_EACH_USE(use, reference_parent(entry))
        if (op_is_inside(use->user, nest->loop))
            return is_still_there(nest, load);
    return false;
}

static bool add_member(Rows *rows, const Touch *touch)
{
    Value *pointer = (Value *)block_pointer(touched_place(touch));
    const Op *load = value_made_by(pointer, OP_LOAD);
    Member member = {touch, 0};
    if (block_label(reference_root(touched_place(touch))).proof)
        return false;
    if (!value_is_inside(pointer, rows->nest->loop) && !is_earlier_row(rows, load))
        member.family = family_of(rows, pointer, NULL);
    else if (!load || !add_row(rows, &member, load))
        return false;
    rows->families.items[member.family].is_written |= touch->op->opcode == OP_STORE;
    LIST_PUSH(rows->nest->context->scratch, &rows->members, member);
    return true;
}

/* Cuts each family down to its table, since an access that runs is in bounds. Returns the number of
 * all rows, as an i64. */
static Value *count_rows(Rows *rows)
{
    Builder *builder = &rows->before;
    Value *total = constant_integer(builder->module, TYPE_I64, (int64_t)rows->families.count);
    for (size_t i = 0; i < rows->families.count; i++) {
        Family *family = &rows->families.items[i];
        if (!family->slot)
            continue;
        for (const Value *part = family->source; reference_parent(part);
             part = reference_parent(part))
            if (part->op->opcode == OP_ELEMENT)
                require_mask(rows->nest, build_in_bounds(builder, part->op));
        Bounds bounds = reference_bounds(builder->module, family->source, 0);
        Value **ends = family->ends;
        ends[0] =
            build_binary(builder, OP_MAX, ends[0], build_resize(builder, bounds.low, TYPE_I64));
        ends[1] =
            build_binary(builder, OP_MIN, ends[1], build_resize(builder, bounds.high, TYPE_I64));
        require_mask(rows->nest, build_binary(builder, OP_LE, ends[0], ends[1]));
        total =
            build_binary(builder, OP_ADD, total, build_binary(builder, OP_SUB, ends[1], ends[0]));
    }
    return total;
}

static void require_worth(Rows *rows)
{
    const PassContext *context = rows->nest->context;
    Builder *builder = &rows->before;
    Value *total = count_rows(rows);
    require_mask(rows->nest, build_with_integer(builder, OP_LE, total, KEY_LIMIT));
    if (context->ignore_cost)
        return;
    Value *least =
        build_binary(builder, OP_MUL, build_conversion(builder, OP_TO_REAL, total, TYPE_F64),
                     constant_real(builder->module, TYPE_F64, WORK_FOR_EACH_ROW));
    Value *work = build_work(context, builder, rows->nest->loop);
    require_mask(rows->nest, build_binary(builder, OP_LE, least, work));
}

/* The iterations of the loops around would share the keys, and each activation of a recursive
 * routine would have its own. */
static bool has_room_for_keys(const Nest *nest)
{
    for (const Op *outer = op_owner(nest->loop); outer; outer = op_owner(outer))
        if (outer->flags & (LOOP_CLAIMS | LOOP_PARALLEL))
            return false;
    return !routine_is_recursive(nest->context->analyses, nest->context->routine);
}

Rows *find_rows(Nest *nest)
{
    Rows *rows = NEW(nest->context->scratch, Rows);
    *rows = (Rows){nest, .before = builder_before(nest->loop)};
    for (size_t i = 0; i < nest->touches.count; i++)
        if (block_pointer(touched_place(&nest->touches.items[i])) &&
            !add_member(rows, &nest->touches.items[i]))
            return NULL;
    bool has_table = false;
    for (size_t i = 0; i < rows->families.count; i++) {
        if (!rows->families.items[i].is_readable)
            return NULL;
        has_table |= rows->families.items[i].slot != NULL;
    }
    if (!has_table || rows->families.count > FAMILY_LIMIT || !has_room_for_keys(nest))
        return NULL;
    require_worth(rows);
    return rows;
}

/* Stores the key of the pointer in `slot` at that position, and returns the next position. */
static Value *build_key(Builder *builder, Value *keys, Value *position, Value *slot)
{
    Op *key = build_service(builder, SERVICE_POINTER_KEY, &slot, 1);
    build_store(builder, build_element(builder, keys, position), op_result(key, 0));
    return build_with_integer(builder, OP_ADD, position, 1);
}

static Value *build_keys(const Rows *rows, Builder *builder, const Family *family, Value *keys,
                         Value *position)
{
    Module *module = builder->module;
    if (!family->slot) {
        Value *slot = variable_create(module, rows->nest->context->routine, NULL,
                                      shape_scalar(&module->shapes, TYPE_POINTER))
                          ->reference;
        build_store(builder, slot, family->source);
        return build_key(builder, keys, position, slot);
    }
    Value *first = build_resize(builder, family->ends[0], TYPE_I32);
    Op *loop = build_for(builder, first, build_resize(builder, family->ends[1], TYPE_I32), 1);
    loop->flags = LOOP_REMAINDER;
    Builder inside = builder_at_end(loop_body(loop), builder->location);
    Value *entry = build_element(&inside, family->source, loop_index(loop));
    Value *next = build_key(&inside, keys, loop_add_carried(loop, position),
                            build_same_fields(&inside, family->slot, entry));
    build_yield(&inside, &next, 1);
    return op_result(loop, 0);
}

/* The keys of the families that are written come first, since only they must differ from all. */
static Value *build_proof(const Rows *rows, Builder *builder)
{
    Module *module = builder->module;
    const Shape *key = shape_scalar(&module->shapes, TYPE_I64);
    Value *keys = variable_create(module, rows->nest->context->routine, NULL,
                                  shape_array(&module->shapes, 0, KEY_LIMIT - 1, key))
                      ->reference;
    Value *zero = constant_zero(module, TYPE_I32), *count = zero, *written = zero;
    for (size_t round = 0; round < 2; round++) {
        written = count;
        for (size_t i = 0; i < rows->families.count; i++)
            if (rows->families.items[i].is_written == (round == 0))
                count = build_keys(rows, builder, &rows->families.items[i], keys, count);
    }
    Value *bounds[] = {zero, build_with_integer(builder, OP_SUB, count, 1)};
    Value *all = build_view(builder, keys, shape_open_array(&module->shapes, key), bounds);
    return op_result(build_service(builder, SERVICE_KEYS_DIFFER, (Value *[]){all, written}, 2), 0);
}

/* Builds the reference `part` anew, from a `deref` that has the member's label. */
static Value *build_labelled(const Rows *rows, Builder *builder, const Member *member, Value *part,
                             Value *proof)
{
    Cloner cloner = {.arena = rows->nest->context->scratch};
    Value *whole = reference_parent(part);
    if (whole)
        cloner_substitute(&cloner, whole, build_labelled(rows, builder, member, whole, proof));
    Op *step = clone_op(builder, &cloner, part->op);
    if (!whole) {
        op_add_operand(step, proof);
        op_add_operand(step, constant_integer(builder->module, TYPE_I32, (int64_t)member->family));
        if (rows->families.items[member->family].slot)
            op_add_operand(step,
                           entry_of(op_operand(op_operand(step, 0)->op, 0), rows->nest->loop));
    }
    return op_result(step, 0);
}

Value *separate_rows(Rows *rows, Value *guard)
{
    Builder *builder = &rows->before;
    Op *choice = build_if(builder, guard);
    Value *proof = op_add_result(choice, TYPE_I32, NULL);
    for (size_t arm = 0; arm < 2; arm++) {
        Builder inside = builder_at_end(op_region(choice, arm), builder->location);
        Value *outcome =
            arm ? constant_zero(builder->module, TYPE_I32) : build_proof(rows, &inside);
        build_yield(&inside, &outcome, 1);
    }
    for (size_t i = 0; i < rows->members.count; i++) {
        const Member *member = &rows->members.items[i];
        Builder inside = builder_before(member->touch->op);
        op_set_operand(member->touch->op, 0,
                       build_labelled(rows, &inside, member, touched_place(member->touch), proof));
    }
    return build_conjunction(builder, guard, build_with_integer(builder, OP_NE, proof, 0));
}
