/* Forks and asserted loops claim that their turns, the pieces or the iterations, keep apart in
 * memory. A watch holds them to that: it marks each byte with the first turn that touched it.
 *
 * Of a fork only the writes are marked, since a pass may add loads whose values go unused. Its
 * pieces run from the last to the first instead, so a wrong read shows in the result.
 */
#include <inttypes.h>
#include <string.h>

#include "analyses/concurrency.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "runtime/runtime.h"
#include "targets/vm/processor.h"

enum { PAGE_BYTES = 128 };

typedef struct {
    uint32_t turn; /* 0 for none */
    unsigned line : 31;
    unsigned is_written : 1;
} Mark;

struct Watch {
    Watch *outer;
    const Instruction *claimant; /* the fork or the loop */
    const Frame *frame;
    uint32_t turn;
    Arena *arena;
    Map pages; /* of marks, from the address at which each begins */

    int64_t last, piece_length; /* of a fork: the units that have not run yet end at `last` */
};

static Watch *start_watch(Processor *processor, const Instruction *claimant)
{
    Arena *arena = arena_create();
    Watch *watch = NEW(arena, Watch);
    *watch = (Watch){processor->watch, claimant, processor->frame, .arena = arena};
    return processor->watch = watch;
}

static void end_watch(Processor *processor)
{
    Watch *watch = processor->watch;
    processor->watch = watch->outer;
    arena_destroy(watch->arena);
}

static bool is_watching(const Processor *processor, const Instruction *claimant)
{
    const Watch *watch = processor->watch;
    return watch && watch->claimant == claimant && watch->frame == processor->frame;
}

void end_watches_inside(Processor *processor, const Instruction *left)
{
    while (processor->watch && processor->watch->frame == processor->frame &&
           (!left || op_is_inside(processor->watch->claimant->op, left->op)))
        end_watch(processor);
}

/* ---- Turns ---- */

void watch_iteration(Processor *processor, const Instruction *loop, bool runs)
{
    if (!processor->options->tests_assertions || loop->opcode != OP_FOR ||
        !(loop->op->flags & LOOP_ASSERTED))
        return;
    if (!is_watching(processor, loop))
        start_watch(processor, loop);
    processor->watch->turn++;
    if (!runs)
        end_watch(processor);
}

const Instruction *next_piece(Processor *processor, const Instruction *fork)
{
    if (!is_watching(processor, fork))
        return fork->next;
    Watch *watch = processor->watch;
    int64_t first = operand_scalar(processor, fork, FORK_FIRST).integer, last = watch->last;
    if (watch->piece_length == 0) {
        end_watch(processor);
        return fork->next;
    }
    if (last - first < watch->piece_length) {
        watch->piece_length = 0;
    } else {
        watch->last -= watch->piece_length;
        first = watch->last + 1;
    }
    watch->turn++;
    const Instruction *entry = run_call(processor, fork);
    processor->frame->registers[FORK_FIRST - 1].scalar.integer = first;
    processor->frame->registers[FORK_LAST - 1].scalar.integer = last;
    return entry;
}

/* Tests vary the strip length, so the number of pieces follows it. */
const Instruction *run_fork(Processor *processor, const Instruction *fork)
{
    const Machine *machine = processor->options->machine;
    int64_t first = operand_scalar(processor, fork, FORK_FIRST).integer;
    int64_t last = operand_scalar(processor, fork, FORK_LAST).integer;
    if (first >= last || machine->processors < 2 ||
        operand_scalar(processor, fork, FORK_WORK).real < machine->fork_work)
        return run_call(processor, fork);
    Watch *watch = start_watch(processor, fork);
    watch->last = last;
    watch->piece_length = (last - first) / (int64_t)(1 + processor->strip_length) + 1;
    return next_piece(processor, fork);
}

/* ---- Marks ---- */

static const void *page_of(const unsigned char *byte)
{
    return byte - (uintptr_t)byte % PAGE_BYTES;
}

static Mark *page_marks(Watch *watch, const unsigned char *byte)
{
    Mark *marks = map_get(&watch->pages, page_of(byte));
    if (!marks) {
        marks = NEW_ARRAY(watch->arena, Mark, PAGE_BYTES);
        map_put(watch->arena, &watch->pages, page_of(byte), marks);
    }
    return marks;
}

void forget_marks(const Processor *processor, const unsigned char *bytes, uint64_t size)
{
    for (const Watch *watch = processor->watch; watch; watch = watch->outer) {
        for (uint64_t at = 0, length; at < size; at += length) {
            size_t offset = (uintptr_t)(bytes + at) % PAGE_BYTES;
            length = size - at < PAGE_BYTES - offset ? size - at : PAGE_BYTES - offset;
            Mark *marks = map_get(&watch->pages, page_of(bytes + at));
            if (marks)
                memset(marks + offset, 0, length * sizeof *marks);
        }
    }
}

/* What a parameter stands for is judged where it was passed, as far out as the loop's own frame. */
static bool is_covered(const Watch *watch, const Frame *frame, const Value *place)
{
    while (!assertion_covers(place) && parameter_routine(reference_root(place))) {
        const Value *parameter = reference_root(place);
        while (frame->code->routine != parameter_routine(parameter))
            frame = frame->enclosing;
        if (frame->depth <= watch->frame->depth)
            return false;
        place = op_operand(frame->call->op, 1 + parameter->position);
        frame = frame->caller;
    }
    return assertion_covers(place);
}

static int64_t index_in_turn(const Watch *watch, uint32_t turn)
{
    Register index = watch->claimant->arguments[0];
    return watch->frame->registers[index.number].scalar.integer -
           (int64_t)(watch->turn - turn) * loop_step(watch->claimant->op);
}

static _Noreturn void fail_claim(const Watch *watch, const Value *place, Mark earlier, bool writes)
{
    const Op *claimant = watch->claimant->op;
    const char *name = reference_root(place)->name, *quote = name ? "'" : "";
    name = name ? name : "a heap block or a temporary";
    if (op_is_fork(claimant))
        vpc_fail("two pieces of the fork at line %" PRIu32 " write the same place in %s%s%s, "
                 "here and at line %u",
                 claimant->location.line, quote, name, quote, earlier.line);
    vpc_fail("the loop at line %" PRIu32 " is not independent, as its directive says: iteration "
             "%" PRId64 " %s a place in %s%s%s that iteration %" PRId64 " %s at line %u",
             claimant->location.line, index_in_turn(watch, watch->turn),
             writes ? "writes" : "reads", quote, name, quote, index_in_turn(watch, earlier.turn),
             earlier.is_written ? "wrote" : "read", earlier.line);
}

static bool is_written_operand(const Op *op, size_t position)
{
    if (op->opcode == OP_SERVICE)
        return service_table[op->attribute.service].parameters[position] == PARAMETER_SPAN_WRITTEN;
    return position == 0 && op->opcode != OP_LOAD;
}

void watch_access(const Processor *processor, const Op *op, size_t position,
                  const unsigned char *bytes, uint64_t size)
{
    const Value *place = op_operand(op, position);
    bool writes = is_written_operand(op, position);
    for (Watch *watch = processor->watch; watch; watch = watch->outer) {
        if (op_is_fork(watch->claimant->op) ? !writes : !is_covered(watch, processor->frame, place))
            continue;
        Mark *marks = NULL;
        for (uint64_t i = 0; i < size; i++) {
            size_t offset = (uintptr_t)(bytes + i) % PAGE_BYTES;
            marks = marks && offset ? marks : page_marks(watch, bytes + i);
            Mark *mark = &marks[offset];
            if (mark->turn && mark->turn != watch->turn && (writes || mark->is_written))
                fail_claim(watch, place, *mark, writes);
            if (!mark->turn || writes)
                *mark = (Mark){watch->turn, op->location.line & INT32_MAX, writes};
        }
    }
}
