#include "targets/s3800/generate/allocate.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "targets/s3800/generate/lifetimes.h"
#include "targets/s3800/generate/spill.h"

enum { TIMES_IN_A_WORD = 64 };

/* The registers that may be given out, in the order in which they are tried. General ones descend,
 * so that a routine saves few; floating ones begin with those that it need not save. */
static const struct {
    int first, count, direction;
    int volatile_count; /* how many of the first a call destroys */
    bool rotates;       /* reusing one at once would make a pipe wait for the last reader */
} FILES[FILE_COUNT] = {
    [FILE_GENERAL] = {PAGE_REGISTER - 1, PAGE_REGISTER - FIRST_FREE_GENERAL, -1, 0, false},
    [FILE_FLOATING] = {1, FLOATING_REGISTERS - 1, 1, FIRST_KEPT_FLOATING - 1, false},
    [FILE_SCALAR] = {0, S3800_SCALAR_REGISTERS, 1, S3800_SCALAR_REGISTERS, false},
    [FILE_VECTOR] = {0, S3800_VECTOR_REGISTERS, 1, S3800_VECTOR_REGISTERS, true},
    [FILE_MASK] = {1, S3800_MASK_REGISTERS - 1, 1, S3800_MASK_REGISTERS - 1, true},
};

/* A bit for each time at which a register or a slot is in use. */
typedef uint64_t *Calendar;

typedef struct {
    Slot *slot;
    Calendar calendar;
} SpillSlot;

typedef struct {
    Arena *arena;
    Procedure *procedure;
    Lifetime *lifetimes;
    size_t calendar_words;
    Calendar calendars[FILE_COUNT][REGISTER_LIMIT]; /* in the order of trying */
    LIST(SpillSlot) slots;
} Allocator;

/* For sorting by a falling weight. The number settles ties, so that builds are repeatable. */
typedef struct {
    double weight;
    size_t number;
    void *item;
} Ranked;

typedef LIST(Ranked) Ranking;

static int compare_ranks(const void *left, const void *right)
{
    const Ranked *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void sort_ranking(const Ranking *ranking)
{
    if (ranking->items)
        qsort(ranking->items, ranking->count, sizeof(Ranked), compare_ranks);
}

/* The register that `reg` has been joined to, by however many steps. */
static Register *leader_of(Register **leaders, Register *reg)
{
    while (leaders[reg->id]) {
        Register *next = leaders[reg->id];
        if (leaders[next->id])
            leaders[reg->id] = leaders[next->id]; /* which keeps the chains short */
        reg = next;
    }
    return reg;
}

/* A constant that lives long stays by itself, since it costs nothing to spill. */
static bool may_join(const Lifetime *lifetimes, const Register *reg)
{
    const Lifetime *lifetime = &lifetimes[reg->id];
    return !reg->recipe || lifetime->stretches.count == 1;
}

static void coalesce(Procedure *procedure, Arena *arena)
{
    Lifetime *lifetimes = find_lifetimes(arena, procedure);
    Ranking copies = {0};
    FOR_EACH_INSTRUCTION(copy, procedure)
        if (copy->is_copy && !copy->operands[0].reg->is_fixed && !copy->operands[1].reg->is_fixed)
            LIST_PUSH(arena, &copies, ((Ranked){copy->frequency, copy->position, copy}));
    sort_ranking(&copies);

    Register **leaders = NEW_ARRAY(arena, Register *, procedure->registers.count);
    for (size_t i = 0; i < copies.count; i++) {
        const Instruction *copy = copies.items[i].item;
        Register *to = leader_of(leaders, copy->operands[0].reg);
        Register *from = leader_of(leaders, copy->operands[1].reg);
        if (to != from && may_join(lifetimes, from) &&
            !lifetimes_overlap(&lifetimes[to->id], &lifetimes[from->id])) {
            lifetimes[from->id] = merged_lifetime(arena, lifetimes[from->id], lifetimes[to->id]);
            from->recipe = NULL;
            leaders[to->id] = from;
        }
    }
    FOR_EACH_INSTRUCTION(instruction, procedure) {
        Mentions mentions = mentions_of(instruction);
        for (size_t i = 0; i < mentions.count; i++)
            *mentions.items[i].field = leader_of(leaders, *mentions.items[i].field);
    }
}

static void remove_idle_copies(Procedure *procedure)
{
    FOR_EACH_INSTRUCTION(copy, procedure) {
        const Register *to = copy->is_copy ? copy->operands[0].reg : NULL;
        const Register *from = copy->is_copy ? copy->operands[1].reg : NULL;
        if (to && (to == from || (to->number != UNASSIGNED && to->number == from->number)))
            unlink_instruction(procedure, copy);
    }
}

/* The bits of one word of a calendar that the stretch covers. */
static uint64_t bits_in_word(Stretch stretch, size_t word)
{
    size_t start = word * TIMES_IN_A_WORD;
    uint64_t bits = stretch.from > start ? UINT64_MAX << (stretch.from - start) : UINT64_MAX;
    return stretch.to < start + TIMES_IN_A_WORD ? bits & ~(UINT64_MAX << (stretch.to - start))
                                                : bits;
}

static void book(Calendar calendar, Stretch stretch)
{
    for (size_t word = stretch.from / TIMES_IN_A_WORD; word * TIMES_IN_A_WORD < stretch.to; word++)
        calendar[word] |= bits_in_word(stretch, word);
}

static bool book_if_free(Calendar calendar, const Lifetime *lifetime)
{
    for (size_t i = 0; i < lifetime->stretches.count; i++) {
        Stretch stretch = lifetime->stretches.items[i];
        for (size_t word = stretch.from / TIMES_IN_A_WORD; word * TIMES_IN_A_WORD < stretch.to;
             word++)
            if (calendar[word] & bits_in_word(stretch, word))
                return false;
    }
    for (size_t i = 0; i < lifetime->stretches.count; i++)
        book(calendar, lifetime->stretches.items[i]);
    return true;
}

static void open_calendars(Allocator *allocator)
{
    for (RegisterFile file = 0; file < FILE_COUNT; file++)
        for (int i = 0; i < FILES[file].count; i++)
            allocator->calendars[file][i] =
                NEW_ARRAY(allocator->arena, uint64_t, allocator->calendar_words);

    FOR_EACH_INSTRUCTION(instruction, allocator->procedure) {
        Stretch moment = {writing_time(instruction), writing_time(instruction) + 1};
        for (RegisterFile file = 0; instruction->clobber && file < FILE_COUNT; file++) {
            int count = instruction->clobber == CLOBBERS_ALL ? FILES[file].count
                                                             : FILES[file].volatile_count;
            for (int i = 0; i < count; i++)
                book(allocator->calendars[file][i], moment);
        }
    }
}

/* What a spill would cost for each unit of time that it frees. */
static double density(const Register *reg, const Lifetime *lifetime)
{
    size_t length = 0;
    for (size_t i = 0; i < lifetime->stretches.count; i++)
        length += lifetime->stretches.items[i].to - lifetime->stretches.items[i].from;
    return reg->is_temporary ? INFINITY : lifetime->uses / (double)length / (reg->recipe ? 2 : 1);
}

static bool assign(Allocator *allocator, Register *reg, size_t turn)
{
    int count = FILES[reg->file].count;
    int start = FILES[reg->file].rotates ? (int)(turn % (size_t)count) : 0;
    for (int i = 0; i < count; i++) {
        int choice = (start + i) % count;
        if (book_if_free(allocator->calendars[reg->file][choice], &allocator->lifetimes[reg->id])) {
            reg->number = FILES[reg->file].first + choice * FILES[reg->file].direction;
            return true;
        }
    }
    return false;
}

static Slot *find_slot(Allocator *allocator, const Register *reg)
{
    uint64_t size = spill_size(reg->file);
    for (size_t i = 0;; i++) {
        if (i == allocator->slots.count) {
            SpillSlot fresh = {frame_slot(allocator->procedure, NULL, size),
                               NEW_ARRAY(allocator->arena, uint64_t, allocator->calendar_words)};
            LIST_PUSH(allocator->arena, &allocator->slots, fresh);
        }
        const SpillSlot *candidate = &allocator->slots.items[i];
        if (candidate->slot->size == size &&
            book_if_free(candidate->calendar, &allocator->lifetimes[reg->id]))
            return candidate->slot;
    }
}

/* Returns whether every register got a number. If not, the others have been spilled. */
static bool try_to_assign(Procedure *procedure, Arena *arena)
{
    Allocator allocator = {arena, procedure, .lifetimes = find_lifetimes(arena, procedure)};
    allocator.calendar_words = writing_time(procedure->last) / TIMES_IN_A_WORD + 1;
    open_calendars(&allocator);

    Ranking ranking = {0};
    for (size_t id = 0; id < procedure->registers.count; id++) {
        Register *reg = procedure->registers.items[id];
        if (allocator.lifetimes[id].stretches.count)
            LIST_PUSH(arena, &ranking, ((Ranked){density(reg, &allocator.lifetimes[id]), id, reg}));
    }
    sort_ranking(&ranking);

    Spill *spills = NEW_ARRAY(arena, Spill, procedure->registers.count);
    size_t turns[FILE_COUNT] = {0};
    bool succeeded = true;
    for (size_t i = 0; i < ranking.count; i++) {
        Register *reg = ranking.items[i].item;
        if (assign(&allocator, reg, turns[reg->file]++))
            continue;
        assert(!reg->is_temporary);
        spills[reg->id] = (Spill){true, reg->recipe ? NULL : find_slot(&allocator, reg)};
        succeeded = false;
    }
    if (!succeeded)
        insert_spill_code(procedure, spills);
    return succeeded;
}

void coalesce_copies(Procedure *procedure)
{
    Arena *arena = arena_create();
    coalesce(procedure, arena);
    arena_destroy(arena);
    remove_idle_copies(procedure);
}

void allocate_registers(Procedure *procedure)
{
    for (bool done = false; !done;) {
        Arena *arena = arena_create();
        done = try_to_assign(procedure, arena);
        arena_destroy(arena);
    }
    remove_idle_copies(procedure);
}
