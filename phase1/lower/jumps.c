/* Labels and gotos, as structured control flow.
 *
 * A goto lies somewhere inside the statement sequence that has its label. So each label wraps a
 * stretch of that sequence: a block that ends at the label for the gotos before it, and a loop that
 * starts at the label for those after it.
 *
 *     A; goto 1; B; 1: C    =>    A; block { exit; B }; C
 *     1: A; goto 1; B       =>    while { block { A; exit block; exit while } }; B
 *
 * Stretches must nest, and a block may start earlier or a loop end later without harm. That fails
 * only where a goto enters a loop in the middle. Such a tangle becomes one loop around a switch:
 *
 *     while { block { block { block { switch choice { exit ... }; A }; 1: B }; 2: C; exit while } }
 *
 * A non-local goto ends the landing around its routine's body, which then starts again and takes
 * an ordinary goto from position 0, before the first statement.
 */
#include "phase1/lower/lowering.h"

typedef struct Stretch Stretch;
typedef LIST(Stretch *) StretchList;
typedef LIST(JumpTarget *) JumpTargetList;

struct Stretch {
    size_t start, end; /* the positions start..end-1 */
    JumpTarget *target;
    bool is_loop;
    bool is_tangled;    /* it holds a loop that is entered in the middle */
    StretchList inner;  /* the last first */
    Stretch *next_same; /* with the same end */
};

typedef struct {
    Lowering *lowering;
    Statement *const *statements;
    size_t count;
    Value *resumed; /* a variable with the position of a non-local goto's label, or NULL */
} Sequence;

static JumpTarget *target_at(const Sequence *sequence, size_t position)
{
    if (position < 1 || position > sequence->count || !sequence->statements[position - 1]->label)
        return NULL;
    return map_get(&sequence->lowering->survey.jump_targets,
                   sequence->statements[position - 1]->label);
}

/* ---- Nesting the stretches ---- */

static void add_stretch(const Sequence *sequence, Stretch **by_end, Stretch stretch)
{
    Stretch *added = NEW(sequence->lowering->scratch, Stretch);
    *added = stretch;
    added->next_same = by_end[stretch.end];
    by_end[stretch.end] = added;
}

/* Each loop grows to hold those that start inside it. Among stretches with one end, the inner loops
 * come first and the block last. */
static Stretch **collect_stretches(const Sequence *sequence)
{
    Arena *scratch = sequence->lowering->scratch;
    Stretch **by_end = NEW_ARRAY(scratch, Stretch *, sequence->count + 2);
    size_t *loop_ends = NEW_ARRAY(scratch, size_t, sequence->count + 1);
    for (size_t position = sequence->count; position > 0; position--) {
        const JumpTarget *target = target_at(sequence, position);
        if (!target || !target->has_backward)
            continue;
        size_t end = position + 1;
        while (end <= target->last_backward)
            end = loop_ends[end] ? loop_ends[end] : end + 1;
        loop_ends[position] = end;
    }
    for (size_t position = 1; position <= sequence->count; position++) {
        JumpTarget *target = target_at(sequence, position);
        if (target && target->has_forward)
            add_stretch(
                sequence, by_end,
                (Stretch){.start = target->first_forward, .end = position, .target = target});
    }
    for (size_t position = 1; position <= sequence->count; position++)
        if (loop_ends[position])
            add_stretch(sequence, by_end,
                        (Stretch){.start = position,
                                  .end = loop_ends[position],
                                  .target = target_at(sequence, position),
                                  .is_loop = true});
    return by_end;
}

/* Takes in the earlier stretches that it overlaps. A loop that has to grow for that is tangled. */
static void nest_stretch(Arena *scratch, StretchList *outermost, Stretch *stretch)
{
    while (outermost->count > 0 && LIST_LAST(outermost)->end > stretch->start) {
        Stretch *inner = LIST_POP(outermost);
        if (inner->start < stretch->start) {
            stretch->start = inner->start;
            stretch->is_tangled |= stretch->is_loop;
        }
        LIST_PUSH(scratch, &stretch->inner, inner);
    }
    LIST_PUSH(scratch, outermost, stretch);
}

/* Returns a stretch with no target that covers the whole sequence. */
static Stretch *nest_stretches(const Sequence *sequence)
{
    Arena *scratch = sequence->lowering->scratch;
    Stretch **by_end = collect_stretches(sequence);
    StretchList outermost = {0};
    for (size_t end = 1; end <= sequence->count + 1; end++)
        for (Stretch *stretch = by_end[end]; stretch; stretch = stretch->next_same)
            nest_stretch(scratch, &outermost, stretch);

    Stretch *whole = NEW(scratch, Stretch);
    whole->end = sequence->count + 1;
    nest_stretch(scratch, &outermost, whole);
    return whole;
}

/* ---- Lowering them ---- */

static void jump_to(Lowering *lowering, const JumpTarget *target)
{
    if (target->choice)
        build_store(&lowering->builder, target->choice,
                    int32_constant(lowering, (int64_t)target->position));
    build_exit(&lowering->builder, target->block, NULL, 0);
}

/* Goes to the target whose position is in the variable, or else on. */
static void dispatch(Lowering *lowering, Value *variable, const JumpTargetList *targets)
{
    Case *cases = NEW_ARRAY(lowering->scratch, Case, targets->count);
    for (size_t i = 0; i < targets->count; i++) {
        int64_t position = (int64_t)targets->items[i]->position;
        cases[i] = (Case){position, position, i};
    }
    Op *choice = build_switch(&lowering->builder, build_load(&lowering->builder, variable),
                              (Cases){cases, targets->count}, targets->count);
    for (size_t i = 0; i <= targets->count; i++) {
        open_region(lowering, choice, i);
        if (i < targets->count)
            jump_to(lowering, targets->items[i]);
        close_region(lowering);
    }
}

static void lower_position(const Sequence *sequence, size_t position)
{
    Lowering *lowering = sequence->lowering;
    if (position > 0) {
        lower_unlabelled(lowering, sequence->statements[position - 1]);
    } else if (sequence->resumed) {
        JumpTargetList targets = {0};
        for (size_t i = 0; i < sequence->count; i++)
            if (sequence->statements[i]->label && sequence->statements[i]->label->nonlocal_target)
                LIST_PUSH(lowering->scratch, &targets, target_at(sequence, i + 1));
        dispatch(lowering, sequence->resumed, &targets);
    }
}

/* Returns the loop, and steps into a block whose exit starts the next iteration. */
static Op *open_loop(Lowering *lowering, Op **again)
{
    Op *loop = build_while(&lowering->builder);
    open_region(lowering, loop, 0);
    *again = open_block(lowering);
    return loop;
}

static void close_loop(Lowering *lowering, Op *loop)
{
    build_exit(&lowering->builder, loop, NULL, 0);
    close_region(lowering);
    close_region(lowering);
}

static void aim(JumpTarget *target, Op *block, Value *choice)
{
    target->block = block;
    target->choice = choice;
}

/* The labels of the stretches that a tangle replaces, by their distance from its start. */
static void collect_targets(const Stretch *stretch, JumpTarget **targets, size_t start)
{
    targets[stretch->target->position - start] = stretch->target;
    for (size_t i = 0; i < stretch->inner.count; i++)
        collect_targets(stretch->inner.items[i], targets, start);
}

static void lower_tangle(const Sequence *sequence, const Stretch *tangle)
{
    Lowering *lowering = sequence->lowering;
    size_t length = tangle->end - tangle->start;
    JumpTarget **by_offset = NEW_ARRAY(lowering->scratch, JumpTarget *, length);
    collect_targets(tangle, by_offset, tangle->start);

    Value *choice = new_scalar_temporary(lowering, "label", TYPE_I32);
    build_store(&lowering->builder, choice, int32_constant(lowering, 0));
    Op *again;
    Op *loop = open_loop(lowering, &again);
    JumpTargetList repeated = {0};
    for (size_t offset = length; offset-- > 0;) {
        JumpTarget *target = by_offset[offset];
        if (target)
            aim(target, open_block(lowering), NULL);
        if (target && target->has_backward)
            LIST_PUSH(lowering->scratch, &repeated, target);
    }
    dispatch(lowering, choice, &repeated);

    for (size_t offset = 0; offset < length; offset++) {
        if (by_offset[offset]) {
            close_region(lowering);
            aim(by_offset[offset], again, choice);
        }
        lower_position(sequence, tangle->start + offset);
    }
    close_loop(lowering, loop);
}

static void lower_stretch(const Sequence *sequence, const Stretch *stretch);

static void lower_contents(const Sequence *sequence, const Stretch *stretch)
{
    size_t remaining = stretch->inner.count;
    for (size_t position = stretch->start; position < stretch->end;) {
        if (remaining > 0 && stretch->inner.items[remaining - 1]->start == position) {
            const Stretch *inner = stretch->inner.items[--remaining];
            lower_stretch(sequence, inner);
            position = inner->end;
        } else {
            lower_position(sequence, position++);
        }
    }
}

static void lower_stretch(const Sequence *sequence, const Stretch *stretch)
{
    Lowering *lowering = sequence->lowering;
    if (stretch->is_tangled) {
        lower_tangle(sequence, stretch);
    } else if (stretch->is_loop) {
        Op *again;
        Op *loop = open_loop(lowering, &again);
        aim(stretch->target, again, NULL);
        lower_contents(sequence, stretch);
        close_loop(lowering, loop);
    } else {
        aim(stretch->target, open_block(lowering), NULL);
        lower_contents(sequence, stretch);
        close_region(lowering);
    }
}

void lower_sequence(Lowering *lowering, Statement *const *statements, size_t count)
{
    Sequence sequence = {lowering, statements, count, NULL};
    lower_contents(&sequence, nest_stretches(&sequence));
}

void lower_goto(Lowering *lowering, const PascalLabel *label)
{
    const JumpTarget *target = map_get(&lowering->survey.jump_targets, label);
    if (label->owner == lowering->source)
        jump_to(lowering, target);
    else
        build_jump(&lowering->builder, map_get(&lowering->routines, label->owner),
                   int32_constant(lowering, (int64_t)target->position));
}

bool has_nonlocal_target(const PascalRoutine *routine)
{
    for (size_t i = 0; i < routine->labels.count; i++)
        if (routine->labels.items[i]->nonlocal_target)
            return true;
    return false;
}

void lower_body(Lowering *lowering)
{
    if (!has_nonlocal_target(lowering->source)) {
        lower_unlabelled(lowering, lowering->source->body);
        return;
    }
    Builder *builder = &lowering->builder;
    const StatementList *statements = &lowering->source->body->statements;
    Sequence sequence = {lowering, statements->items, statements->count,
                         new_scalar_temporary(lowering, "resumed", TYPE_I32)};
    Value *own_files = count_local_files(lowering);
    Op *loop = build_while(builder);
    open_region(lowering, loop, 0);
    Op *landing = build_landing(builder);
    open_region(lowering, landing, 0);
    lower_contents(&sequence, nest_stretches(&sequence));
    close_region(lowering);

    Value *position = op_result(landing, 0);
    exit_if(lowering, build_with_integer(builder, OP_EQ, position, 0), loop);
    build_store(builder, sequence.resumed, position);
    trim_local_files(lowering, own_files);
    close_region(lowering);
}
