/* The program's arithmetic wraps, and cuts are reckoned in whole numbers. So the guard requires
 * every value that a cut is derived from, and every new bound, to fit an i32. */
#include "phase2/split_ranges/cuts.h"

#include <stdlib.h>

#include "analyses/induction.h"
#include "ir/loop.h"

/* A piece of so few iterations at one end of the range is an *edge*. */
enum { WIDEST_EDGE = 8 };

/* A whole form that no index goes beyond. */
typedef struct {
    Linear form;
    bool is_exact; /* it is the loop's bound */
} Extent;

typedef struct {
    Guard guard;
    const Op *scope, *loop;
    CutFilter filter;
    Extent low, high;
    Cut cut;
    bool failed; /* a form grew too large, or can never fit */
} Finder;

/* slope * index + offset, in whole numbers. */
typedef struct {
    int64_t slope;
    Linear offset;
} Line;

static Linear whole(int64_t constant)
{
    return linear_constant(TYPE_I64, constant);
}

static Linear plus(Finder *finder, Linear sum, int64_t factor, Linear addend)
{
    finder->failed |= !whole_add(&sum, &addend, factor);
    return sum;
}

static Linear shifted(Finder *finder, Linear form, int64_t constant)
{
    return plus(finder, form, 1, whole(constant));
}

static bool is_at_most(Finder *finder, Linear lesser, Linear greater)
{
    Linear margin = plus(finder, greater, -1, lesser);
    Interval range;
    return linear_range(finder->guard.analyses, &margin, finder->guard.guarded, &range) &&
           range.low >= 0;
}

/* The same, given that the loop has an iteration. */
static bool is_at_most_if_run(Finder *finder, Linear lesser, Linear greater)
{
    Linear span = plus(finder, finder->high.form, -1, finder->low.form);
    return is_at_most(finder, lesser, greater) ||
           is_at_most(finder, plus(finder, lesser, 1, span), greater);
}

static void require_fits(Finder *finder, Linear form)
{
    finder->failed |=
        !guard_require_within(&finder->guard, (Linear[]){form, form}, INT32_MIN, INT32_MAX);
}

static Linear line_at(Finder *finder, Line line, Linear index)
{
    return plus(finder, line.offset, line.slope, index);
}

/* Whether the value is a line, wherever `at` runs, in terms that the guard can test. */
static bool read_line(Finder *finder, const Value *value, const Op *at, Line *line)
{
    if (value->type != TYPE_I32)
        return false;
    Linear form = linear_form(value), rest = form;
    line->slope = linear_take(&rest, loop_index(finder->loop));
    if (!linear_is_invariant(&rest, finder->scope))
        return false;
    line->offset = plus(finder, whole(0), 1, rest);
    if (!linear_is_exact(finder->guard.analyses, &form, at)) {
        require_fits(finder, line_at(finder, *line, finder->low.form));
        require_fits(finder, line_at(finder, *line, finder->high.form));
    }
    return true;
}

/* A bound that the guard cannot see gives way to that of the whole loop. */
static Extent read_extent(Finder *finder, bool is_high)
{
    const Op *loop = finder->loop, *original = finder->guard.guarded;
    size_t operand = is_high == (loop_step(loop) > 0);
    Line line = {0, whole(0)};
    bool is_exact = read_line(finder, op_operand(loop, operand), loop, &line);
    if (!is_exact)
        finder->failed |= !read_line(finder, op_operand(original, operand), original, &line);
    return (Extent){line.offset, is_exact};
}

static End end_at(Finder *finder, const Linear *limit, bool is_high)
{
    Extent own = is_high ? finder->high : finder->low;
    if (!limit ||
        (is_high ? is_at_most(finder, own.form, *limit) : is_at_most(finder, *limit, own.form)))
        return (End){END_KEPT, own.form};
    require_fits(finder, *limit);
    bool is_tighter =
        is_high ? is_at_most(finder, *limit, own.form) : is_at_most(finder, own.form, *limit);
    return (End){own.is_exact && is_tighter ? END_REPLACED : END_CLAMPED, *limit};
}

/* The number of indices from `low` to `high`, if that is a small constant; else 0. */
static int64_t edge_width(Finder *finder, Linear low, Linear high)
{
    Linear span = plus(finder, high, -1, low);
    return span.count == 0 && span.constant < WIDEST_EDGE ? span.constant + 1 : 0;
}

/* Adds the indices from `low` to `high`, unless there are none. NULL sets no limit. */
static void add_piece(Finder *finder, const Linear *low, const Linear *high, Piece piece)
{
    Linear lows[] = {finder->low.form, low ? *low : finder->low.form};
    Linear highs[] = {finder->high.form, high ? *high : finder->high.form};
    for (size_t i = 0; i < 4; i++) {
        if (is_at_most(finder, shifted(finder, highs[i / 2], 1), lows[i % 2]))
            return;
        piece.is_single |= is_at_most(finder, highs[i / 2], lows[i % 2]);
    }
    if (!finder->filter && !low != !high)
        piece.edge = edge_width(finder, lows[1], highs[1]);
    piece.low = end_at(finder, low, false);
    piece.high = end_at(finder, high, true);
    finder->cut.pieces[finder->cut.count++] = piece;
}

/* Cuts between the index `last` and the next one. */
static void cut_after(Finder *finder, Linear last, Piece lower, Piece upper)
{
    Linear next = shifted(finder, last, 1);
    add_piece(finder, NULL, &last, lower);
    add_piece(finder, &next, NULL, upper);
}

static Piece with_truth(const Finder *finder, bool truth)
{
    return (Piece){.value = constant_mask(finder->loop->module, truth)};
}

/* Whether the mask decides more than a check, which `hoist-checks` removes more cheaply. */
static bool steers(const Value *mask)
{
    FOR_EACH_USE(use, mask)
        if (use->user->opcode != OP_CHECK)
            return true;
    return false;
}

/* Whether the two operands are equal at one index, and keep their order on either side of it.
 * `slope` is what the second gains on the first. */
static bool find_crossing(Finder *finder, const Op *op, Linear *equal, int64_t *slope)
{
    Line left, right;
    if (!read_line(finder, op_operand(op, 0), op, &left) ||
        !read_line(finder, op_operand(op, 1), op, &right) || llabs(right.slope - left.slope) != 1)
        return false;
    *slope = right.slope - left.slope;
    *equal = plus(finder, whole(0), *slope, plus(finder, left.offset, -1, right.offset));
    return true;
}

static bool cut_comparison(Finder *finder, const Op *op)
{
    Linear equal;
    int64_t slope;
    if (op->opcode == OP_ULT || op->opcode == OP_ULE || !steers(op_result(op, 0)) ||
        !find_crossing(finder, op, &equal, &slope))
        return false;
    Linear before = shifted(finder, equal, -1), after = shifted(finder, equal, 1);

    if (op->opcode == OP_LT || op->opcode == OP_LE) {
        bool holds_below = slope < 0, holds_at_equal = op->opcode == OP_LE;
        cut_after(finder, holds_below == holds_at_equal ? equal : before,
                  with_truth(finder, holds_below), with_truth(finder, !holds_below));
    } else {
        add_piece(finder, NULL, &before, with_truth(finder, op->opcode == OP_NE));
        add_piece(finder, &equal, &equal, with_truth(finder, op->opcode == OP_EQ));
        add_piece(finder, &after, NULL, with_truth(finder, op->opcode == OP_NE));
    }
    return true;
}

/* The lesser of a rising line and a constant is the line up to where they meet. */
static bool cut_extremum(Finder *finder, const Op *op)
{
    Line lines[2];
    if (!read_line(finder, op_operand(op, 0), op, &lines[0]) ||
        !read_line(finder, op_operand(op, 1), op, &lines[1]))
        return false;
    size_t rising = lines[1].slope != 0;
    if (lines[rising].slope != 1 || lines[!rising].slope != 0)
        return false;
    Linear equal = plus(finder, lines[!rising].offset, -1, lines[rising].offset);
    Piece line = {.form = linear_form(op_operand(op, rising))};
    Piece constant = {.form = linear_form(op_operand(op, !rising))};
    if (op->opcode == OP_MIN)
        cut_after(finder, equal, line, constant);
    else
        cut_after(finder, shifted(finder, equal, -1), constant, line);
    return true;
}

/* The index at which the line reaches `lap` times the modulus. */
static Linear start_of_lap(Finder *finder, Line line, Linear modulus, int64_t lap)
{
    return plus(finder, plus(finder, whole(0), lap, modulus), -1, line.offset);
}

/* Finds the few laps round the modulus that the line stays in. Only `mod` has negative ones. */
static bool find_laps(Finder *finder, const Op *op, Line line, Linear modulus, Interval *laps)
{
    laps->low = 1;
    while (!is_at_most_if_run(finder, start_of_lap(finder, line, modulus, laps->low),
                              finder->low.form))
        if (--laps->low < (op->opcode == OP_MOD ? -1 : 0))
            return false;
    for (laps->high = laps->low + 1; laps->high < laps->low + PIECE_LIMIT; laps->high++)
        if (is_at_most_if_run(finder, shifted(finder, finder->high.form, 1),
                              start_of_lap(finder, line, modulus, laps->high + 1)))
            return true;
    return false;
}

/* `x mod n` is x - k * n in the lap k, if x rises with the index. */
static bool cut_remainder(Finder *finder, const Op *op)
{
    Line dividend, divisor;
    Interval laps;
    if (!read_line(finder, op_operand(op, 0), op, &dividend) || dividend.slope != 1 ||
        !read_line(finder, op_operand(op, 1), op, &divisor) || divisor.slope != 0 ||
        !find_laps(finder, op, dividend, divisor.offset, &laps))
        return false;
    Linear modulus = linear_form(op_operand(op, 1));
    for (int64_t lap = laps.low; lap <= laps.high; lap++) {
        Piece piece = {.form = linear_form(op_operand(op, 0))};
        finder->failed |= !linear_add(&piece.form, &modulus, -lap);
        Linear low = start_of_lap(finder, dividend, divisor.offset, lap);
        Linear high = shifted(finder, plus(finder, low, 1, divisor.offset), -1);
        add_piece(finder, lap > laps.low ? &low : NULL, lap < laps.high ? &high : NULL, piece);
    }
    return true;
}

/* After the first iteration, a carried value is what the iteration before computed for it. */
static bool cut_carried(Finder *finder, Value *carried, Value *next)
{
    const Op *loop = finder->loop;
    Piece first = {.value = carried}, later = {.value = next};
    if (!carried->uses || !(loop_step(loop) > 0 ? finder->low : finder->high).is_exact)
        return false;
    if (value_is_inside(next, loop)) {
        if (next->type != TYPE_I32 || integer_evolution(next, loop).rest.count)
            return false;
        later = (Piece){.form = linear_form(next)};
        Linear step = linear_constant(TYPE_I32, loop_step(loop));
        linear_add(&later.form, &step, -linear_factor(&later.form, loop_index(loop)));
    }
    if (loop_step(loop) > 0)
        cut_after(finder, finder->low.form, first, later);
    else
        cut_after(finder, shifted(finder, finder->high.form, -1), later, first);
    return true;
}

static bool cut_subject(Finder *finder, Value *subject)
{
    size_t carried;
    if (loop_carries(finder->loop, subject, &carried))
        return cut_carried(finder, subject, loop_next(finder->loop, carried));
    const Op *op = subject->op;
    if (op->opcode == OP_MIN || op->opcode == OP_MAX)
        return cut_extremum(finder, op);
    if (op->opcode == OP_MOD || op->opcode == OP_REM || op->opcode == OP_UREM)
        return cut_remainder(finder, op);
    return op_has(op, TRAIT_COMPARISON) && cut_comparison(finder, op);
}

/* How much the cut takes off one end of a range whose rest it leaves whole, or 0. */
static int64_t edge_of(const Cut *cut)
{
    if (cut->count != 2 || (cut->pieces[0].edge && cut->pieces[1].edge))
        return 0;
    return cut->pieces[0].edge + cut->pieces[1].edge;
}

/* Each attempt starts from a copy of `blank`, so one that fails leaves nothing behind. The first
 * cut is taken, unless it only takes an edge off: then the widest edge settles the narrower ones
 * too. Returns whether the choice is final. */
static bool try_subject(const Finder *blank, Value *subject, Finder *best)
{
    if (blank->filter && !blank->filter(subject))
        return false;
    Finder finder = *blank;
    finder.guard = guard_like(&blank->guard);
    finder.cut.subject = subject;
    if (!cut_subject(&finder, subject) || finder.failed)
        return false;
    if (!best->cut.subject || edge_of(&finder.cut) > edge_of(&best->cut))
        *best = finder;
    return edge_of(&best->cut) == 0;
}

bool find_cut(Guard *guard, const Op *scope, const Op *loop, CutFilter filter, Cut *cut)
{
    Finder blank = {.guard = guard_like(guard),
                    .scope = scope,
                    .loop = loop,
                    .filter = filter,
                    .low = {whole(0), false},
                    .high = {whole(0), false}};
    blank.low = read_extent(&blank, false);
    blank.high = read_extent(&blank, true);
    Finder best = blank;
    bool is_final = false;
    for (size_t i = 0; i < loop_carried_count(loop) && !is_final; i++)
        is_final = try_subject(&blank, loop_carried(loop, i), &best);
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        is_final =
            is_final || (op_has(op, TRAIT_PURE) && try_subject(&blank, op_result(op, 0), &best));
    if (!best.cut.subject)
        return false;
    guard_merge(guard, &blank.guard);
    guard_merge(guard, &best.guard);
    *cut = best.cut;
    return true;
}
