/* Watches a run on the vm, and notes what it shows of aliases and links. */
#ifndef VPC_TESTS_ANALYSES_ALIAS_OBSERVER_H
#define VPC_TESTS_ANALYSES_ALIAS_OBSERVER_H

#include "analyses/alias.h"
#include "runtime/runtime.h"
#include "targets/vm/processor.h"

enum {
    LINE_SIZE = 16,     /* touches are sorted into lines of memory */
    WATCHED_SIZE = 256, /* of a larger access, only the start is seen */
    CALLER_LIMIT = 4    /* how many of the calls around an access are charged with it */
};

/* An access by `op`, through `reference`; that is NULL if the op is a call. */
typedef struct {
    const Op *op;
    const Value *reference;
    bool writes;
    uintptr_t start, end;
    uint64_t run, iteration; /* of the innermost loop */
} Touch;

typedef LIST(Touch) TouchList;

typedef struct {
    uint64_t run, iteration;
} Progress;

typedef struct {
    const Frame *frame;
    const Op *current;
    Dictionary lines;
    Map progress_of_loop;
} Activation;

/* Two touches of one activation that share a byte. */
typedef struct {
    Touch first, second;
} Collision;

/* A pointer that was seen in a heap block. Blocks are numbered from 1. */
typedef struct {
    const Value *link;
    uintptr_t address;
    size_t from, to;
} Edge;

typedef struct {
    Arena *arena;
    size_t fuel;
    uint64_t runs;
    LIST(Activation *) stack;
    Dictionary seen; /* collisions, edges and references */
    LIST(Collision) collisions;
    LIST(Edge) edges;
    LIST(Touch) accesses; /* one for each reference that was used */
    Dictionary numbers;   /* of blocks, by their ends */
    size_t block_count;
} Observer;

static inline bool is_first_sight(Observer *observer, const void *key, size_t length)
{
    bool first = !dictionary_get(&observer->seen, key, length);
    if (first)
        dictionary_put(observer->arena, &observer->seen, key, length, observer);
    return first;
}

static inline bool in_different_iterations(const Touch *first, const Touch *second)
{
    return first->run == second->run && first->iteration != second->iteration;
}

static inline void note_collision(Observer *observer, const Touch *first, const Touch *second)
{
    uintptr_t key[] = {(uintptr_t)first->op,
                       (uintptr_t)second->op,
                       (uintptr_t)first->reference,
                       (uintptr_t)second->reference,
                       first->writes,
                       second->writes,
                       in_different_iterations(first, second)};
    if ((first->reference || second->reference) && is_first_sight(observer, key, sizeof key))
        LIST_PUSH(observer->arena, &observer->collisions, ((Collision){*first, *second}));
}

/* A touch that repeats one before it only brings that one up to date. */
static inline void add_to_line(Observer *observer, TouchList *line, Touch touch)
{
    for (size_t i = 0; i < line->count; i++) {
        Touch *old = &line->items[i];
        if (old->op == touch.op && old->writes == touch.writes && old->start == touch.start &&
            old->end == touch.end) {
            if (in_different_iterations(old, &touch))
                note_collision(observer, old, &touch);
            *old = touch;
            return;
        }
    }
    for (size_t i = 0; i < line->count; i++)
        if (line->items[i].start < touch.end && touch.start < line->items[i].end)
            note_collision(observer, &line->items[i], &touch);
    LIST_PUSH(observer->arena, line, touch);
}

static inline void add_touch(Observer *observer, Activation *activation, Touch touch)
{
    const Progress *progress = map_get(&activation->progress_of_loop, op_enclosing_loop(touch.op));
    touch.run = progress ? progress->run : 0;
    touch.iteration = progress ? progress->iteration : 0;
    for (uintptr_t number = touch.start / LINE_SIZE; number * LINE_SIZE < touch.end; number++) {
        TouchList *line = dictionary_get(&activation->lines, &number, sizeof number);
        if (!line) {
            line = NEW(observer->arena, TouchList);
            dictionary_put(observer->arena, &activation->lines, &number, sizeof number, line);
        }
        add_to_line(observer, line, touch);
    }
}

static inline bool frame_holds(const Frame *frame, uintptr_t address)
{
    uintptr_t variables = (uintptr_t)&frame->registers[frame->code->register_counts[BANK_FRAME]];
    return address >= variables && address < variables + frame->code->variable_bytes;
}

static inline void note_access(Observer *observer, const Processor *processor, size_t position,
                               bool writes)
{
    const Instruction *instruction = processor->current;
    Reference reference = operand_slot(processor, instruction, position)->reference;
    uint64_t size = extent_bytes(processor, &instruction->extents[position]);
    Touch touch = {instruction->op, op_operand(instruction->op, position), writes,
                   reference.address,
                   .end = reference.address + (size < WATCHED_SIZE ? size : WATCHED_SIZE)};
    if (reference.limit < DEFECT_COUNT)
        return;
    uintptr_t key = (uintptr_t)touch.reference;
    if (is_first_sight(observer, &key, sizeof key))
        LIST_PUSH(observer->arena, &observer->accesses, touch);

    size_t level = observer->stack.count - 1;
    add_touch(observer, observer->stack.items[level], touch);
    touch.reference = NULL;
    for (size_t i = 0; i < CALLER_LIMIT && level > 0; i++) {
        if (frame_holds(observer->stack.items[level--]->frame, touch.start))
            break;
        touch.op = observer->stack.items[level]->current;
        add_touch(observer, observer->stack.items[level], touch);
    }
}

static inline size_t block_number(Observer *observer, Reference reference)
{
    size_t *number = dictionary_get(&observer->numbers, &reference.limit, sizeof reference.limit);
    if (!number) {
        number = NEW(observer->arena, size_t);
        *number = ++observer->block_count;
        dictionary_put(observer->arena, &observer->numbers, &reference.limit,
                       sizeof reference.limit, number);
    }
    return *number;
}

static inline void note_edge(Observer *observer, const Processor *processor)
{
    const Instruction *instruction = processor->current;
    const Value *link = op_operand(instruction->op, 0);
    Reference cell = operand_slot(processor, instruction, 0)->reference;
    if (link->shape->type != TYPE_POINTER || !block_pointer(link) || cell.limit < DEFECT_COUNT)
        return;
    Scalar pointer;
    if (instruction->opcode == OP_STORE)
        pointer = operand_scalar(processor, instruction, 1);
    else
        memcpy(&pointer, access_operand(processor, instruction, 0, sizeof pointer), sizeof pointer);
    Reference target = heap_reference(&processor->heap, pointer);
    if (target.limit < DEFECT_COUNT)
        return;
    Edge edge = {link, cell.address, block_number(observer, cell), block_number(observer, target)};
    if (is_first_sight(observer, &edge, sizeof edge))
        LIST_PUSH(observer->arena, &observer->edges, edge);
}

static inline Activation *follow_frames(Observer *observer, const Frame *frame)
{
    if (observer->stack.count == 0 || LIST_LAST(&observer->stack)->frame == frame->caller) {
        LIST_PUSH(observer->arena, &observer->stack, NEW(observer->arena, Activation));
        LIST_LAST(&observer->stack)->frame = frame;
    }
    while (LIST_LAST(&observer->stack)->frame != frame)
        observer->stack.count--;
    return LIST_LAST(&observer->stack);
}

static inline void follow_loops(Observer *observer, Activation *activation, const Op *op)
{
    if (op_has(op, TRAIT_LOOP)) {
        Progress *progress = NEW(observer->arena, Progress);
        progress->run = ++observer->runs;
        map_put(observer->arena, &activation->progress_of_loop, op, progress);
    } else if (op->opcode == OP_YIELD && op_owner(op) && op_has(op_owner(op), TRAIT_LOOP)) {
        ((Progress *)map_get(&activation->progress_of_loop, op_owner(op)))->iteration++;
    }
}

/* The watch ends with a release, after which one address can be two blocks. */
static inline void observe(void *context, const Processor *processor)
{
    Observer *observer = context;
    const Op *op = processor->current->op;
    if (observer->fuel-- == 0 || op->opcode == OP_RELEASE)
        vpc_fail("enough has been seen");
    Activation *activation = follow_frames(observer, processor->frame);
    activation->current = op;
    follow_loops(observer, activation, op);

    bool is_transfer = op->opcode == OP_LOAD || op->opcode == OP_STORE;
    if (is_transfer && !is_enabled(processor, processor->current))
        return;
    if (is_transfer)
        note_edge(observer, processor);
    if (is_transfer || op->opcode == OP_COPY || op->opcode == OP_CLEAR)
        note_access(observer, processor, 0, op->opcode != OP_LOAD);
    if (op->opcode == OP_COPY)
        note_access(observer, processor, 1, false);
}

#endif
