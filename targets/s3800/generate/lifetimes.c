/* Each register is followed by itself, backwards from where it is read until a write is met. That
 * takes time in proportion to the lifetimes, and no sets of registers. */
#include "targets/s3800/generate/lifetimes.h"

#include <stdlib.h>

typedef struct Block {
    Stretch time;
    LIST(struct Block *) predecessors;

    /* What is known of the register that is being followed: these count if they hold its mark. */
    size_t writer_mark, entering_mark, leaving_mark;
    size_t last_write;
} Block;

typedef struct {
    const Instruction *instruction;
    bool is_read, is_written;
} Occurrence;

typedef LIST(Occurrence) Occurrences;

typedef struct {
    Arena *arena;
    Block **blocks; /* for each instruction */
    LIST(Block *) entered;
    Lifetime *lifetime;
    size_t mark;
} Follower;

static Block **find_blocks(Arena *arena, const Procedure *procedure)
{
    Block **blocks = NEW_ARRAY(arena, Block *, number_instructions(procedure)), *block = NULL;
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        const Instruction *previous = instruction->previous;
        if (!block || previous->ends_flow || previous->targets.count ||
            instruction->form == FORM_LABEL) {
            Block *next = NEW(arena, Block);
            next->time.from = 2 * instruction->position;
            if (block && !previous->ends_flow)
                LIST_PUSH(arena, &next->predecessors, block);
            block = next;
        }
        block->time.to = writing_time(instruction) + 1;
        blocks[instruction->position] = block;
    }
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        for (size_t i = 0; i < instruction->targets.count; i++) {
            Block *target = blocks[instruction->targets.items[i]->position];
            LIST_PUSH(arena, &target->predecessors, blocks[instruction->position]);
        }
    }
    return blocks;
}

static Occurrences *find_occurrences(Arena *arena, const Procedure *procedure)
{
    Occurrences *all = NEW_ARRAY(arena, Occurrences, procedure->registers.count);
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        Mentions mentions = mentions_of(instruction);
        for (size_t i = 0; i < mentions.count; i++) {
            Occurrences *list = &all[(*mentions.items[i].field)->id];
            if (!list->count || LIST_LAST(list).instruction != instruction)
                LIST_PUSH(arena, list, (Occurrence){.instruction = instruction});
            LIST_LAST(list).is_read |= mentions.items[i].is_read;
            LIST_LAST(list).is_written |= mentions.items[i].is_written;
        }
    }
    return all;
}

static void add_stretch(Follower *follower, size_t from, size_t to)
{
    Stretch stretch = {from, to};
    LIST_PUSH(follower->arena, &follower->lifetime->stretches, stretch);
}

/* The value is needed until `time`, and no write of the block that is still to be seen precedes. */
static void need_until(Follower *follower, Block *block, size_t time)
{
    bool is_written = block->writer_mark == follower->mark;
    add_stretch(follower, is_written ? block->last_write : block->time.from, time);
    if (!is_written && block->entering_mark != follower->mark) {
        block->entering_mark = follower->mark;
        LIST_PUSH(follower->arena, &follower->entered, block);
    }
}

static int compare_stretches(const void *left, const void *right)
{
    const Stretch *a = left, *b = right;
    return (a->from > b->from) - (a->from < b->from);
}

static void put_in_order(Lifetime *lifetime)
{
    Stretch *stretches = lifetime->stretches.items;
    if (!stretches)
        return;
    qsort(stretches, lifetime->stretches.count, sizeof *stretches, compare_stretches);
    size_t last = 0;
    for (size_t i = 1; i < lifetime->stretches.count; i++) {
        if (stretches[i].from > stretches[last].to)
            stretches[++last] = stretches[i];
        else if (stretches[i].to > stretches[last].to)
            stretches[last].to = stretches[i].to;
    }
    lifetime->stretches.count = last + 1;
}

static void follow(Follower *follower, const Occurrences *occurrences)
{
    for (size_t i = 0; i < occurrences->count; i++) {
        const Occurrence *occurrence = &occurrences->items[i];
        Block *block = follower->blocks[occurrence->instruction->position];
        size_t time = writing_time(occurrence->instruction);
        follower->lifetime->uses += occurrence->instruction->frequency;
        if (occurrence->is_read)
            need_until(follower, block, time);
        if (occurrence->is_written) {
            add_stretch(follower, time, time + 1);
            block->writer_mark = follower->mark;
            block->last_write = time;
        }
    }
    while (follower->entered.count) {
        const Block *block = LIST_POP(&follower->entered);
        for (size_t i = 0; i < block->predecessors.count; i++) {
            Block *predecessor = block->predecessors.items[i];
            if (predecessor->leaving_mark != follower->mark) {
                predecessor->leaving_mark = follower->mark;
                need_until(follower, predecessor, predecessor->time.to);
            }
        }
    }
    put_in_order(follower->lifetime);
}

static void append_lifetime(Arena *arena, Lifetime *lifetime, const Lifetime *other)
{
    for (size_t i = 0; i < other->stretches.count; i++)
        LIST_PUSH(arena, &lifetime->stretches, other->stretches.items[i]);
    lifetime->uses += other->uses;
}

Lifetime *find_lifetimes(Arena *arena, const Procedure *procedure)
{
    Lifetime *lifetimes = NEW_ARRAY(arena, Lifetime, procedure->registers.count), found = {0};
    Follower follower = {
        .arena = arena, .blocks = find_blocks(arena, procedure), .lifetime = &found};
    const Occurrences *occurrences = find_occurrences(arena, procedure);
    for (size_t id = 0; id < procedure->registers.count; id++) {
        if (!occurrences[id].count)
            continue;
        found.stretches.count = 0;
        found.uses = 0;
        follower.mark = id + 1;
        follow(&follower, &occurrences[id]);
        append_lifetime(arena, &lifetimes[id], &found);
    }
    return lifetimes;
}

static bool meets(const Lifetime *lifetime, Stretch stretch)
{
    const Stretch *stretches = lifetime->stretches.items;
    size_t low = 0, high = lifetime->stretches.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (stretches[middle].to <= stretch.from)
            low = middle + 1;
        else
            high = middle;
    }
    return low < lifetime->stretches.count && stretches[low].from < stretch.to;
}

/* A variable of a long routine takes in thousands of short lifetimes, one by one. So these two go
 * by the shorter one. */
bool lifetimes_overlap(const Lifetime *first, const Lifetime *second)
{
    if (first->stretches.count > second->stretches.count)
        return lifetimes_overlap(second, first);
    for (size_t i = 0; i < first->stretches.count; i++)
        if (meets(second, first->stretches.items[i]))
            return true;
    return false;
}

Lifetime merged_lifetime(Arena *arena, Lifetime first, Lifetime second)
{
    if (first.stretches.count < second.stretches.count)
        return merged_lifetime(arena, second, first);
    size_t own = first.stretches.count, added = second.stretches.count;
    append_lifetime(arena, &first, &second);
    Stretch *all = first.stretches.items;
    for (size_t end = own + added; added > 0;) {
        Stretch next = second.stretches.items[added - 1];
        if (own > 0 && all[own - 1].from > next.from)
            next = all[--own];
        else
            added--;
        all[--end] = next;
    }
    return first;
}
