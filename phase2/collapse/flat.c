/* A rectangular nest as one loop over the storage of the arrays that it walks, gaps and all.
 *
 *     for i = 1 to n {                       for t = 0 to 6 * (n - 1) + m - 1 {
 *         for j = 1 to m {            =>         i = 1 + t div 6; j = 1 + t mod 6
 *             a[i, j] = r[j] } }                 if j <= m { (a as one row)[t] = r[j] } }
 *
 * The pitch, here 6, is that of the first array whose subscripts follow the loops. It may also be
 * the `m` of a[i * m + j]. The form is right when no row is longer than the pitch, which a guard
 * tests.
 */
#include "analyses/concurrency.h"
#include "analyses/induction.h"
#include "analyses/wording.h"
#include "ir/loop.h"
#include "phase2/collapse/nest.h"
#include "phase2/flatten.h"
#include "phase2/loop_forms.h"
#include "phase2/rewrite.h"

/* With a pitch that is known only at run time, a row must fill at least one part in so many of it.
 * Sparser nests stay as they are. */
enum { SPARSEST_ROWS = 4 };

/* How an `element` follows the loops. */
typedef struct {
    Value *array;    /* NULL if it does not */
    Value **extents; /* i32: how many steps of each loop but the top make one of the loop before */
    int64_t length;  /* of the array, in the elements that are walked */
    bool by_hand;    /* one subscript, such as i * m + j */
} Walk;

typedef struct {
    const Nest *nest;
    Walk lead;      /* the first, whose pitch the collapsed loop takes */
    Builder before; /* the collapsed loop */
} Flattening;

static bool is_invariant(const Nest *nest, const Value *value)
{
    return !value_is_inside(value, nest_top(nest));
}

static Walk walk_by_dimensions(const Nest *nest, const Op *element)
{
    size_t depth = nest->loops.count;
    Walk walk = {.extents = NEW_ARRAY(nest->context->scratch, Value *, depth), .length = 1};
    Value *part = op_result(element, 0);
    for (size_t level = depth; level-- > 0; part = reference_parent(part)) {
        if (!value_made_by(part, OP_ELEMENT) || reference_parent(part)->shape->open)
            return (Walk){0};
        Linear subscript = linear_form(op_operand(part->op, 1));
        const Shape *array = reference_parent(part)->shape;
        walk.extents[level] =
            constant_integer(element->module, TYPE_I32, array->high - array->low + 1);
        walk.length *= array->high - array->low + 1;
        if (linear_take(&subscript, loop_index(nest->loops.items[level])) != 1 ||
            !linear_is_invariant(&subscript, nest_top(nest)) || walk.length >= INT32_MAX ||
            walk.length == 0)
            return (Walk){0};
    }
    walk.array = is_invariant(nest, part) ? part : NULL;
    return walk;
}

/* The `m` of a term `m * i`, where the index may have an invariant added to it. */
static Value *pitch_of(const Nest *nest, Term term)
{
    Value *index = loop_index(nest_top(nest));
    if (term.atom == index)
        return constant_integer(nest->context->module, TYPE_I32, term.factor);
    for (size_t i = 0; i < 2 && term.factor == 1 && value_made_by(term.atom, OP_MUL); i++) {
        Linear row = linear_form(op_operand(term.atom->op, i));
        if (linear_take(&row, index) == 1 && linear_is_invariant(&row, nest_top(nest)) &&
            is_invariant(nest, op_operand(term.atom->op, 1 - i)))
            return op_operand(term.atom->op, 1 - i);
    }
    return NULL;
}

static Walk walk_by_hand(const Nest *nest, const Op *element)
{
    Value *array = op_operand(element, 0);
    Linear subscript = linear_form(op_operand(element, 1));
    if (nest->loops.count != 2 || !is_invariant(nest, array) ||
        linear_take(&subscript, loop_index(nest_innermost(nest))) != 1)
        return (Walk){0};
    Walk walk = {array, NEW_ARRAY(nest->context->scratch, Value *, 2), INT32_MAX, true};
    size_t varying = 0;
    for (size_t i = 0; i < subscript.count; i++) {
        if (!is_invariant(nest, subscript.terms[i].atom)) {
            walk.extents[1] = pitch_of(nest, subscript.terms[i]);
            varying++;
        }
    }
    return varying == 1 && walk.extents[1] ? walk : (Walk){0};
}

static Walk walk_of(const Nest *nest, const Op *op)
{
    if (op->opcode != OP_ELEMENT)
        return (Walk){0};
    Walk walk = nest->independent ? walk_by_dimensions(nest, op) : (Walk){0};
    return walk.array ? walk : walk_by_hand(nest, op);
}

static bool keeps_pace(const Flattening *flattening, const Walk *walk)
{
    for (size_t level = 1; walk->array && level < flattening->nest->loops.count; level++)
        if (walk->extents[level] != flattening->lead.extents[level])
            return false;
    return walk->array != NULL;
}

static bool is_rectangular(const Nest *nest)
{
    for (size_t level = 0; level < nest->loops.count; level++) {
        const Op *loop = nest->loops.items[level];
        if (loop_step(loop) != 1 || !is_invariant(nest, loop_first(loop)) ||
            !is_invariant(nest, loop_last(loop)) ||
            loop_carried_count(loop) != loop_carried_count(nest_innermost(nest)))
            return false;
    }
    return !nest->may_have_trouble && !nest->frame_stores && nest->overwritten.count == 0;
}

/* Builds the number of the last element, or -1, and the test that rows fit their pitch. */
static Value *build_last_element(Builder *builder, const Flattening *flattening, Value **fits)
{
    const Nest *nest = flattening->nest;
    Value *last = NULL, *runs = NULL;
    for (size_t level = 0; level < nest->loops.count; level++) {
        const Op *loop = nest->loops.items[level];
        Value *own = build_last_iteration(builder, loop);
        runs = build_conjunction(builder, runs, build_runs_at_all(builder, loop));
        if (last) {
            Value *extent = build_resize(builder, flattening->lead.extents[level], TYPE_I64);
            *fits = build_conjunction(builder, *fits, build_binary(builder, OP_LT, own, extent));
            if (flattening->lead.by_hand) {
                Value *most = build_with_integer(
                    builder, OP_MUL, build_with_integer(builder, OP_ADD, own, 1), SPARSEST_ROWS);
                *fits =
                    build_conjunction(builder, *fits, build_binary(builder, OP_LE, extent, most));
            }
            own = build_binary(builder, OP_ADD, build_binary(builder, OP_MUL, last, extent), own);
        }
        last = own;
    }
    last = build_select(builder, runs, last, constant_integer(builder->module, TYPE_I64, -1));
    *fits = build_conjunction(builder, *fits,
                              build_with_integer(builder, OP_LT, last, flattening->lead.length));
    return build_resize(builder, last, TYPE_I32);
}

static bool fills_its_pitch(const Op *loop, const Value *extent)
{
    int64_t span;
    return constant_difference(loop_last(loop), loop_first(loop), &span) &&
           value_equals(extent, span + 1);
}

/* Has `cloner` give each loop's index, and returns whether this element is no gap, or NULL if there
 * are none. */
static Value *build_indices(Builder *builder, const Flattening *flattening, Cloner *cloner,
                            Value *number)
{
    const Nest *nest = flattening->nest;
    Value *active = NULL;
    for (size_t level = nest->loops.count; level-- > 0;) {
        const Op *loop = nest->loops.items[level];
        Value *step = number, *extent = flattening->lead.extents[level];
        if (level > 0) {
            step = build_binary(builder, OP_UREM, number, extent);
            number = build_binary(builder, OP_UDIV, number, extent);
        }
        if (level > 0 && !fills_its_pitch(loop, extent)) {
            Value *span = build_binary(builder, OP_SUB, loop_last(loop), loop_first(loop));
            active = build_conjunction(builder, active, build_binary(builder, OP_LE, step, span));
        }
        Value *index = build_binary(builder, OP_ADD, loop_first(loop), step);
        index->name = loop_index(loop)->name;
        cloner_substitute(cloner, loop_index(loop), index);
    }
    return active;
}

/* Builds the value that a subscript of a walk has in the first iteration. It follows the linear
 * form, since the ops may use values that cancel out. */
static Value *build_at_start(Builder *builder, const Nest *nest, const Value *subscript)
{
    Linear form = linear_form(subscript);
    for (Term *term = form.terms; term < form.terms + form.count; term++) {
        if (is_invariant(nest, term->atom))
            continue;
        if (index_loop(term->atom)) {
            term->atom = loop_first(index_loop(term->atom));
            continue;
        }
        Value *left = build_at_start(builder, nest, op_operand(term->atom->op, 0));
        Value *right = build_at_start(builder, nest, op_operand(term->atom->op, 1));
        term->atom = build_binary(builder, OP_MUL, left, right);
    }
    return build_linear(builder, &form);
}

static Value *build_flat_element(Builder *builder, Flattening *flattening, const Op *element,
                                 const Walk *walk, Value *number)
{
    const Nest *nest = flattening->nest;
    Builder *before = &flattening->before;
    if (walk->by_hand) {
        Value *start = build_at_start(before, nest, op_operand(element, 1));
        return build_element(builder, walk->array, build_binary(builder, OP_ADD, start, number));
    }

    int64_t pitch = 1;
    Value *start = constant_zero(builder->module, TYPE_I32);
    for (const Value *part = op_result(element, 0); part != walk->array;
         part = reference_parent(part)) {
        const Shape *array = reference_parent(part)->shape;
        Value *subscript = build_at_start(before, nest, op_operand(part->op, 1));
        Value *offset = build_with_integer(before, OP_SUB, subscript, array->low);
        start =
            build_binary(before, OP_ADD, start, build_with_integer(before, OP_MUL, offset, pitch));
        pitch *= array->high - array->low + 1;
    }
    const Shape *row =
        shape_array(&builder->module->shapes, 0, walk->length - 1, op_result(element, 0)->shape);
    Value *position = build_binary(builder, OP_ADD, start, number);
    return build_element(builder, build_view(before, walk->array, row, NULL), position);
}

/* A gap lies between two elements that are really read, so reading it too does no harm. */
static bool may_read_gaps(const Op *load, const Map *flat_elements, bool is_checked)
{
    if (load->opcode != OP_LOAD)
        return false;
    const Value *part = reference_without_fields(op_operand(load, 0));
    return !load->mask && !is_checked && map_get(flat_elements, part);
}

/* Copies the op, after what it needs of the frame, and masks all that may not run in a gap. */
static void copy_masked(Builder *builder, const Nest *nest, Cloner *cloner, const Op *op,
                        Value *active, bool reads_gaps)
{
    const Op *mark = builder->region->last;
    for (size_t i = 0; i < op_input_count(op); i++)
        recompute(nest, builder, cloner, op_input(op, i));
    const Op *copy = clone_op(builder, cloner, op);
    for (Op *made = mark->next; made; made = made->next) {
        Builder before = builder_before(made);
        if (op_has(made, TRAIT_MASKABLE) && !(made == copy && reads_gaps))
            op_set_mask(made, build_conjunction(&before, active, op_mask(made)));
    }
}

static void copy_body(Op *loop, Flattening *flattening, Cloner *cloner)
{
    const Nest *nest = flattening->nest;
    const Op *flat = nest_innermost(nest);
    Builder builder = builder_at_end(loop_body(loop), loop->location);
    Value *active = build_indices(&builder, flattening, cloner, loop_index(loop));
    bool is_checked = loop_holds(flat, OP_CHECK) || loop_holds(flat, OP_CHECK_RANGE);
    Map flat_elements = {0};
    FOR_EACH_OP(op, loop_body(flat)) {
        Walk walk = walk_of(nest, op);
        if (keeps_pace(flattening, &walk)) {
            Value *element = build_flat_element(&builder, flattening, op, &walk, loop_index(loop));
            element->wording = value_in_words(op->module->arena, op_result(op, 0));
            cloner_substitute(cloner, op_result(op, 0), element);
            map_put(cloner->arena, &flat_elements, op_result(op, 0), op);
        } else {
            copy_masked(&builder, nest, cloner, op, active,
                        may_read_gaps(op, &flat_elements, is_checked));
        }
    }

    builder = builder_before(loop_body(loop)->last);
    for (size_t i = 0; active && i < loop_carried_count(loop); i++)
        op_set_operand(loop_body(loop)->last, i,
                       build_select(&builder, active, loop_next(loop, i), loop_carried(loop, i)));
}

/* Puts a copy without branches in place of the innermost loop, if all its ops can take a mask. */
static bool flatten_innermost(Nest *nest)
{
    Op *loop = nest_innermost(nest);
    Builder builder = builder_before(loop);
    Op *flat = flatten_loop(&builder, nest->context->scratch, loop, NULL);
    replace_results(loop, flat->results.items);
    op_erase(loop);
    LIST_LAST(&nest->loops) = flat;
    FOR_EACH_OP(op, loop_body(flat))
        if (!op_has(op, TRAIT_LANEWISE | TRAIT_TERMINATOR))
            return false;
    return true;
}

/* A fork that is exclusive was found so for the rows alone, and lets masked stores blend. */
static bool gaps_may_be_blended_over(const Flattening *flattening)
{
    const Nest *nest = flattening->nest;
    bool has_gaps = false;
    for (size_t level = 1; level < nest->loops.count; level++)
        has_gaps |= !fills_its_pitch(nest->loops.items[level], flattening->lead.extents[level]);
    const Concurrency *threads = concurrency(nest->context->analyses);
    FOR_EACH_OP(op, loop_body(nest_innermost(nest)))
        if (has_gaps && op->opcode == OP_STORE &&
            may_be_shared(threads, nest->source, op_operand(op, 0)) &&
            !is_contended(threads, nest->source, op_operand(op, 0)))
            return true;
    return false;
}

static Trips flat_trips(const Flattening *flattening)
{
    const Nest *nest = flattening->nest;
    Trips trips = expected_trips(nest->context, nest_top(nest));
    for (size_t level = 1; level < nest->loops.count; level++) {
        const Value *extent = flattening->lead.extents[level];
        trips.count *= extent->kind == VALUE_CONSTANT
                           ? (double)extent->constant.integer
                           : expected_trips(nest->context, nest->loops.items[level]).count;
    }
    return (Trips){trips.count, false};
}

static Op *build_flat_loop(Builder *builder, Flattening *flattening, Value *last)
{
    const Nest *nest = flattening->nest;
    ValueList states = initial_states(nest);
    Op *loop = build_for(builder, constant_zero(builder->module, TYPE_I32), last, 1);
    Cloner cloner = {.arena = nest->context->scratch};
    start_collapsed(nest, loop, &cloner, states.items);
    flattening->before = builder_before(loop);
    copy_body(loop, flattening, &cloner);
    for (size_t i = 0; i < states.count; i++)
        states.items[nest->threads[i]] = op_result(loop, i);
    build_yield(builder, states.items, states.count);
    return loop;
}

Form build_flat_nest(Nest *nest)
{
    Flattening flattening = {.nest = nest};
    if (!is_rectangular(nest) || !flatten_innermost(nest))
        return (Form){0};
    FOR_EACH_OP(op, loop_body(nest_innermost(nest)))
        flattening.lead = flattening.lead.array ? flattening.lead : walk_of(nest, op);
    if (!flattening.lead.array || gaps_may_be_blended_over(&flattening))
        return (Form){0};

    Form form = start_form(nest, "flat");
    Builder builder = builder_at_end(op_region(form.block, 0), form.block->location);
    Value *fits = NULL, *last = build_last_element(&builder, &flattening, &fits);
    Cloner cloner = {.arena = nest->context->scratch};
    Op *other = clone_op(&builder, &cloner, nest->source);
    flag_nest(other, flattening.lead.by_hand ? LOOP_KEEPS_CHECKS : LOOP_FALLBACK);
    build_yield(&builder, other->results.items, other->results.count);
    builder = builder_at_end(op_region(wrap_as_alternative(other, fits), 0), form.block->location);
    form.loop = build_flat_loop(&builder, &flattening, last);
    form.trips = flat_trips(&flattening);
    tabulate(nest, &form, flattening.lead.length);
    return form;
}
