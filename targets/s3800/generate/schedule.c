#include "targets/s3800/generate/schedule.h"

#include "targets/s3800/machine/timing.h"

enum {
    RUN_LIMIT = 256, /* instructions that are ordered together */

    /* How many vector instructions one may pass. Each that does may need another register. */
    LOOKAHEAD = 8,

    /* In clocks, at full length. */
    PASS = S3800_LANES / TIMING_PIPE_LANES,
    DIVISION = TIMING_DIVIDER_SLOWNESS * PASS,
    LIBRARY = TIMING_LIBRARY_PASSES * PASS,
    LIBRARY_START = TIMING_LIBRARY_PASSES * TIMING_ARITHMETIC_START,
    ITERATION = 2 * S3800_LANES * TIMING_ORDERED_STEP,

    /* What the scalar unit will wait for goes early, so that the rest runs during that wait. */
    AWAITED_HEIGHT = 8 * PASS,
};

typedef enum { ADDER, SECOND_ADDER, DIVIDER, MASKER, LOAD_PATH, SHARED_PATH, PIPE_COUNT } Pipe;

/* What an instruction asks of the vector unit at full length, in clocks. */
typedef struct {
    Pipe pipe, other_pipe;
    int duration, latency;
} Demand;

static const Demand DEMANDS[UNIT_COUNT] = {
    [UNIT_LOAD] = {LOAD_PATH, SHARED_PATH, PASS, TIMING_MEMORY_START},
    [UNIT_STORE] = {SHARED_PATH, SHARED_PATH, PASS, TIMING_MEMORY_START},
    [UNIT_ARITHMETIC] = {ADDER, SECOND_ADDER, PASS, TIMING_ARITHMETIC_START},
    [UNIT_DIVIDER] = {DIVIDER, DIVIDER, DIVISION, TIMING_DIVIDER_START},
    [UNIT_LIBRARY] = {ADDER, SECOND_ADDER, LIBRARY, LIBRARY_START},
    [UNIT_MASK] = {MASKER, MASKER, S3800_LANES / TIMING_MASK_LANES, TIMING_MASK_START},
    [UNIT_REDUCTION] = {ADDER, SECOND_ADDER, PASS, PASS},
    [UNIT_ITERATION] = {ADDER, SECOND_ADDER, ITERATION, TIMING_ARITHMETIC_START},
};

typedef struct {
    Instruction *instruction;
    bool follows[RUN_LIMIT]; /* the earlier ones that it must, directly or through scalar ones */
    int height;              /* the clocks from its start to that of the last which depends on it */
    int start, end;          /* when it takes its first and its last element */
    bool is_placed;
} Node;

typedef struct {
    Procedure *procedure;
    Node *nodes;
    size_t count;
    Instruction *next; /* what follows the run */
    int now, free[PIPE_COUNT];
} Run;

static const Demand *demand_of(const Node *node)
{
    return &DEMANDS[instruction_table[node->instruction->mnemonic].unit];
}

static bool works_on_lanes(const Node *node)
{
    return demand_of(node)->duration > 0;
}

/* It changes the length, makes the scalar unit wait, or must stay before a branch. */
static bool ends_run(const Instruction *instruction)
{
    const InstructionInfo *info = &instruction_table[instruction->mnemonic];
    bool waits = info->format == FORMAT_VECTOR && info->operands[0] == 'r' &&
                 instruction->operands[0].is_written;
    return instruction->form != FORM_MACHINE || instruction->ends_flow || waits ||
           info->unit == UNIT_READ_BACK || instruction->mnemonic == INSTRUCTION_VLVL ||
           instruction->mnemonic == INSTRUCTION_BASR || instruction->mnemonic == INSTRUCTION_SVC ||
           is_conditional_branch(instruction->next);
}

/* Many instructions name only one of the fixed registers that they use. */
static bool uses_scratch(const Instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Register *reg = instruction->operands[i].reg;
        if (reg && reg->is_fixed && reg->file != FILE_MASK)
            return true;
    }
    return false;
}

static bool shares_register(const Instruction *first, const Instruction *second)
{
    Mentions a = mentions_of(first), b = mentions_of(second);
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            if (*a.items[i].field == *b.items[j].field &&
                (a.items[i].is_written || b.items[j].is_written))
                return true;
    return uses_scratch(first) && uses_scratch(second);
}

static bool may_read_memory(const Instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->kind == OPERAND_PLACE && operand->is_read && !operand->place.literal.text)
            return true;
    }
    return instruction_table[instruction->mnemonic].unit == UNIT_LOAD;
}

/* A check counts as a store anywhere, so that no access passes it. */
static bool shares_memory(const Instruction *first, const Instruction *second)
{
    if (first->variable && second->variable && first->variable != second->variable)
        return false;
    bool first_writes = may_write_memory(first) || first->mnemonic == INSTRUCTION_VTRAP;
    bool second_writes = may_write_memory(second) || second->mnemonic == INSTRUCTION_VTRAP;
    return (first_writes && (second_writes || may_read_memory(second))) ||
           (second_writes && may_read_memory(first));
}

static void find_dependences(const Run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        Node *node = &run->nodes[i];
        for (size_t j = i; j-- > 0;) {
            const Node *earlier = &run->nodes[j];
            node->follows[j] = node->follows[j] ||
                               shares_register(earlier->instruction, node->instruction) ||
                               shares_memory(earlier->instruction, node->instruction);
            for (size_t k = 0; node->follows[j] && !works_on_lanes(earlier) && k < j; k++)
                node->follows[k] |= earlier->follows[k];
        }
    }
}

static void find_heights(const Run *run)
{
    for (size_t i = run->count; i-- > 0;) {
        Node *node = &run->nodes[i];
        if (run->next && shares_register(node->instruction, run->next))
            node->height = AWAITED_HEIGHT;
        for (size_t j = i + 1; j < run->count; j++)
            if (run->nodes[j].follows[i] && run->nodes[j].height > node->height)
                node->height = run->nodes[j].height;
        node->height += demand_of(node)->latency + demand_of(node)->duration;
    }
}

static int latest(int first, int second)
{
    return first > second ? first : second;
}

static Pipe sooner_pipe(const Run *run, const Demand *demand)
{
    return run->free[demand->other_pipe] < run->free[demand->pipe] ? demand->other_pipe
                                                                   : demand->pipe;
}

/* Sets the times that the node would have if it went next. Returns false if it may not. */
static bool try_next(const Run *run, size_t position)
{
    Node *node = &run->nodes[position];
    node->start = latest(run->now + 1, run->free[sooner_pipe(run, demand_of(node))]);
    node->end = 0;
    for (size_t i = 0; i < position; i++) {
        const Node *earlier = &run->nodes[i];
        if (!node->follows[i] || !works_on_lanes(earlier))
            continue;
        if (!earlier->is_placed)
            return false;
        node->start = latest(node->start, earlier->start + demand_of(earlier)->latency);
        node->end = latest(node->end, earlier->end + demand_of(earlier)->latency);
    }
    node->end = latest(node->end, node->start + demand_of(node)->duration);
    return true;
}

/* NULL when no vector instruction is left. */
static Node *choose_next(const Run *run)
{
    Node *best = NULL;
    for (size_t i = 0, seen = 0; i < run->count && seen <= LOOKAHEAD; i++) {
        Node *node = &run->nodes[i];
        if (!works_on_lanes(node))
            continue;
        seen += seen || !node->is_placed;
        if (!node->is_placed && try_next(run, i) &&
            (!best || node->start < best->start ||
             (node->start == best->start && node->height > best->height)))
            best = node;
    }
    return best;
}

static void place(const Run *run, Node *node)
{
    node->is_placed = true;
    unlink_instruction(run->procedure, node->instruction);
    link_instruction(run->procedure, node->instruction, run->next);
}

static void schedule_run(Run *run)
{
    find_dependences(run);
    find_heights(run);
    for (Node *node; (node = choose_next(run));) {
        for (size_t i = 0; i < run->count; i++)
            if (node->follows[i] && !run->nodes[i].is_placed)
                place(run, &run->nodes[i]);
        place(run, node);
        run->now = node->start;
        run->free[sooner_pipe(run, demand_of(node))] = node->end + TIMING_PIPE_GAP;
    }
    for (size_t i = 0; i < run->count; i++)
        if (!run->nodes[i].is_placed)
            place(run, &run->nodes[i]);
}

void schedule_for_chaining(Procedure *procedure)
{
    Node *nodes = NULL;
    for (Instruction *first = procedure->first; first;) {
        Run run = {.procedure = procedure, .next = first};
        size_t lane_count = 0;
        for (; run.next && !ends_run(run.next) && run.count < RUN_LIMIT;
             run.next = run.next->next) {
            lane_count += DEMANDS[instruction_table[run.next->mnemonic].unit].duration > 0;
            run.count++;
        }
        if (lane_count > 2) {
            run.nodes = nodes = nodes ? nodes : NEW_ARRAY(procedure->arena, Node, RUN_LIMIT);
            for (size_t i = 0; i < run.count; i++, first = first->next)
                nodes[i] = (Node){.instruction = first};
            schedule_run(&run);
        }
        first = run.count ? run.next : first->next;
    }
}
