#include "targets/host/unit/runtime/mirror.h"

#include <string.h>

#include "runtime/internal.h"

/* A dynamic array or long string of vpc's (phase1/lower/counted.c). */
typedef struct {
    int32_t count, capacity;
} Owner;

typedef struct {
    char *data;
    int32_t length;
    Owner *owner;
} Slot;

/* What lies before the first component of Free Pascal's. A constant has a count below 0. */
typedef struct {
    int64_t count, high;
} Header;

/* One dynamic array as both sides have it. The pair holds a reference on each side, so neither
 * changes its length. It lasts for as long as both sides may use it. */
typedef struct {
    const VpcLayout *component;
    char *outer;
    Slot inner;
} Pair;

/* Some components in a row. */
typedef struct {
    const VpcLayout *layout;
    int64_t count;
    char *outer, *inner;
    bool is_idle; /* it lies within another, which is the one in use */
} Mirror;

typedef struct {
    const void *key; /* a pair's `outer` or its owner */
    size_t position;
} Bucket;

static struct {
    const VpcCaller *caller;
    bool is_started, is_writing_back;

    Mirror *mirrors; /* the shared variables, then the arguments */
    size_t variable_count, mirror_count;
    void **places;
    int32_t *lengths;

    Pair *pairs;
    size_t pair_count, old_pair_count; /* the old ones outlasted the call before */
    Bucket *buckets;
    size_t bucket_count;
} state;

static const VpcLayout *part_of(const VpcLayout *layout)
{
    return &state.caller->layouts[layout->part];
}

static Header *header_of(char *row)
{
    return (Header *)row - 1;
}

static int32_t checked_length(int64_t length)
{
    if (length >= INT32_MAX)
        vpc_fail("length %lld is outside what a unit can be given", (long long)length);
    return (int32_t)length;
}

typedef void Visitor(const VpcLayout *layout, char *outer, char *inner, int64_t count);

/* Visits the runs of bytes, the strings and the dynamic arrays of `count` components. */
static void walk(Visitor *visit, const VpcLayout *layout, char *outer, char *inner, int64_t count)
{
    if (layout->kind == VPC_BYTES) {
        visit(layout, outer, inner, count);
        return;
    }
    for (int64_t i = 0; i < count; i++, outer += layout->outer, inner += layout->inner) {
        const VpcLayout *part = part_of(layout);
        if (layout->kind == VPC_ARRAY)
            walk(visit, part, outer, inner, layout->count);
        else if (layout->kind != VPC_RECORD)
            visit(layout, outer, inner, 1);
        for (int64_t j = 0; layout->kind == VPC_RECORD && j < layout->count; j++)
            walk(visit, part_of(&part[j]), outer + part[j].outer, inner + part[j].inner, 1);
    }
}

static void walk_mirror(Visitor *visit, Mirror mirror)
{
    if (mirror.inner != mirror.outer)
        walk(visit, mirror.layout, mirror.outer, mirror.inner, mirror.count);
}

/* ---- References ---- */

static Slot new_slot(char *data, int32_t length)
{
    Owner *owner = vpc_new(sizeof *owner);
    *owner = (Owner){1, length};
    return (Slot){data, length, owner};
}

static void free_slot(Slot slot, const VpcLayout *component)
{
    size_t capacity = (size_t)slot.owner->capacity;
    vpc_dispose(slot.data, component ? capacity * (size_t)component->inner : capacity + 1);
    vpc_dispose(slot.owner, sizeof(Owner));
}

static void clear_inner(const VpcLayout *layout, char *outer, char *inner, int64_t count);

/* A string has no `component`. */
static void release_slot(Slot slot, const VpcLayout *component)
{
    if (!slot.owner || --slot.owner->count > 0)
        return;
    if (component)
        walk(clear_inner, component, slot.data, slot.data, slot.length);
    free_slot(slot, component);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a Visitor
static void clear_inner(const VpcLayout *layout, char *outer, char *inner, int64_t count)
{
    (void)outer, (void)count;
    if (layout->kind == VPC_BYTES)
        return;
    release_slot(*(Slot *)inner, layout->kind == VPC_ROW ? part_of(layout) : NULL);
    *(Slot *)inner = (Slot){0};
}

/* Returns the new count. */
static int64_t count_outer(char *row, int64_t change)
{
    if (!row || header_of(row)->count < 0)
        return -1;
    return __atomic_add_fetch(&header_of(row)->count, change, __ATOMIC_ACQ_REL);
}

static void clear_outer(const VpcLayout *layout, char *outer, char *inner, int64_t count);

static void release_outer(char *row, const VpcLayout *component)
{
    if (count_outer(row, -1) != 0)
        return;
    walk(clear_outer, component, row, row, header_of(row)->high + 1);
    state.caller->release(header_of(row));
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a Visitor
static void clear_outer(const VpcLayout *layout, char *outer, char *inner, int64_t count)
{
    (void)inner, (void)count;
    if (layout->kind == VPC_ROW)
        release_outer(*(char **)outer, part_of(layout));
    else if (layout->kind == VPC_LONG_STRING)
        state.caller->set_text((char **)outer, "", 0);
}

/* ---- Pairs ---- */

static Bucket *bucket_for(const void *key)
{
    enum { HASH_SHIFT = 32 };
    size_t index = (uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> HASH_SHIFT;
    for (;; index++) {
        Bucket *bucket = &state.buckets[index & (state.bucket_count - 1)];
        if (!bucket->key || bucket->key == key)
            return bucket;
    }
}

static void index_pair(size_t position)
{
    const void *keys[] = {state.pairs[position].outer, state.pairs[position].inner.owner};
    for (size_t i = 0; i < 2; i++)
        *bucket_for(keys[i]) = (Bucket){keys[i], position};
}

enum { BUCKETS_PER_PAIR = 4, LEAST_BUCKETS = 32 };

/* Afterwards there is room for one more. */
static void index_pairs(void)
{
    size_t count = LEAST_BUCKETS;
    while (count <= BUCKETS_PER_PAIR * state.pair_count)
        count *= 2;
    state.pairs = vpc_resize(state.pairs, count / BUCKETS_PER_PAIR * sizeof(Pair));
    state.buckets = vpc_resize(state.buckets, count * sizeof(Bucket));
    state.bucket_count = count;
    memset(state.buckets, 0, count * sizeof(Bucket));
    for (size_t i = 0; i < state.pair_count; i++)
        index_pair(i);
}

static Pair add_pair(Pair pair)
{
    if (BUCKETS_PER_PAIR * state.pair_count == state.bucket_count)
        index_pairs();
    state.pairs[state.pair_count] = pair;
    index_pair(state.pair_count++);
    return pair;
}

static Pair pair_for_outer(char *row, const VpcLayout *component)
{
    const Bucket *known = bucket_for(row);
    if (known->key)
        return state.pairs[known->position];
    int32_t length = checked_length(header_of(row)->high + 1);
    char *data = component->kind == VPC_BYTES ? row : vpc_new((size_t)(length * component->inner));
    count_outer(row, 1);
    return add_pair((Pair){component, row, new_slot(data, length)});
}

static Pair pair_for_inner(Slot slot, const VpcLayout *component)
{
    const Bucket *known = bucket_for(slot.owner);
    if (known->key)
        return state.pairs[known->position];
    int64_t size = slot.length * component->outer;
    Header *header = state.caller->allocate((int64_t)sizeof *header + size);
    if (!header)
        vpc_fail("heap exhausted: the caller has no room for an array of %lld bytes",
                 (long long)size);
    *header = (Header){1, slot.length - 1};
    slot.owner->count++;
    return add_pair((Pair){component, memset(header + 1, 0, (size_t)size), slot});
}

static Mirror contents_of(Pair pair)
{
    return (Mirror){pair.component, pair.inner.length, pair.outer, pair.inner.data, false};
}

/* Whether the unit works on the caller's own components, and not on a mirror of them. */
static bool is_lent(Pair pair)
{
    return pair.inner.data == pair.outer;
}

static void drop_pair(Pair pair)
{
    if (is_lent(pair))
        vpc_dispose(pair.inner.owner, sizeof(Owner));
    else
        release_slot(pair.inner, pair.component);
    release_outer(pair.outer, pair.component);
}

/* Dropping one may leave its components unwanted. */
static void drop_unshared_pairs(void)
{
    for (size_t count = 0; count != state.pair_count;) {
        count = state.pair_count;
        state.pair_count = 0;
        for (size_t i = 0; i < count; i++) {
            Pair pair = state.pairs[i];
            if (pair.inner.owner->count == 1 || (!is_lent(pair) && count_outer(pair.outer, 0) == 1))
                drop_pair(pair);
            else
                state.pairs[state.pair_count++] = pair;
        }
    }
}

/* ---- Copying ---- */

static int64_t text_length(const char *text)
{
    return text ? ((const int64_t *)text)[-1] : 0;
}

static bool is_same_text(const char *text, Slot slot)
{
    return text_length(text) == slot.length &&
           (!slot.length || memcmp(text, slot.data, (size_t)slot.length) == 0);
}

static void copy_in(const VpcLayout *layout, char *outer, char *inner, int64_t count)
{
    if (layout->kind == VPC_BYTES) {
        memcpy(inner, outer, (size_t)(count * layout->outer));
        return;
    }
    char *row = *(char **)outer;
    Slot slot = {0};
    if (row && layout->kind == VPC_ROW) {
        slot = pair_for_outer(row, part_of(layout)).inner;
        slot.owner->count++;
    } else if (row && text_length(row) > 0) {
        size_t length = (size_t)checked_length(text_length(row));
        slot = new_slot(memcpy(vpc_new(length + 1), row, length), (int32_t)length);
    }
    clear_inner(layout, outer, inner, 1);
    *(Slot *)inner = slot;
}

/* Only what has changed is written, for the caller may have passed a constant. */
static void copy_out(const VpcLayout *layout, char *outer, char *inner, int64_t count)
{
    if (layout->kind == VPC_BYTES) {
        size_t size = (size_t)(count * layout->outer);
        if (memcmp(outer, inner, size) != 0)
            memcpy(outer, inner, size);
        return;
    }
    char **row = (char **)outer;
    Slot slot = *(Slot *)inner;
    if (layout->kind == VPC_LONG_STRING) {
        if (!is_same_text(*row, slot))
            state.caller->set_text(row, slot.data, slot.length);
        return;
    }
    char *wanted = slot.owner ? pair_for_inner(slot, part_of(layout)).outer : NULL;
    if (wanted != *row) {
        count_outer(wanted, 1);
        release_outer(*row, part_of(layout));
        *row = wanted;
    }
}

/* The visitor may add pairs. */
static void walk_all(Visitor *visit)
{
    for (size_t i = 0; i < state.mirror_count; i++)
        if (!state.mirrors[i].is_idle)
            walk_mirror(visit, state.mirrors[i]);
    for (size_t i = 0; i < state.pair_count; i++)
        walk_mirror(visit, contents_of(state.pairs[i]));
}

/* ---- Arguments that overlap ---- */

static char *end_of(Mirror mirror)
{
    return mirror.outer + (mirror.count * mirror.layout->outer);
}

/* Where the unit has what the caller has at `offset`. */
static int64_t inner_offset(const VpcLayout *layout, int64_t offset)
{
    if (layout->kind == VPC_BYTES)
        return offset;
    int64_t start = offset / layout->outer * layout->inner;
    offset %= layout->outer;
    const VpcLayout *part = part_of(layout);
    if (offset == 0 || layout->kind == VPC_ARRAY)
        return start + (offset ? inner_offset(part, offset) : 0);
    for (int64_t i = 1; i < layout->count && part[1].outer <= offset; i++)
        part++;
    return start + part->inner + inner_offset(part_of(part), offset - part->outer);
}

/* Returns whether `one` had to grow to take in `other`, which overlaps it. */
static bool widen_slice(Mirror *one, Mirror other)
{
    bool overlaps = other.outer < end_of(*one) && one->outer < end_of(other);
    bool covers = one->outer <= other.outer && end_of(other) <= end_of(*one);
    if (one->layout != other.layout || one->layout->kind == VPC_BYTES || !overlaps || covers)
        return false;
    char *end = end_of(other) > end_of(*one) ? end_of(other) : end_of(*one);
    one->outer = other.outer < one->outer ? other.outer : one->outer;
    one->count = (end - one->outer) / one->layout->outer;
    return true;
}

/* Open arrays that are overlapping slices of one array all get the whole of that stretch. */
static void widen_slices(Mirror *mirrors, size_t count)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < count; j++)
                has_grown |= widen_slice(&mirrors[i], mirrors[j]);
    }
}

/* The largest mirror that holds the address, and of equals the one that outlasts the call. */
static Mirror find_holder(const char *address)
{
    Mirror holder = {0};
    for (size_t i = 0; i < state.pair_count + state.mirror_count; i++) {
        Mirror mirror = i < state.pair_count ? contents_of(state.pairs[i])
                                             : state.mirrors[i - state.pair_count];
        if (mirror.inner != mirror.outer && mirror.outer <= address && address < end_of(mirror) &&
            (!holder.layout || end_of(mirror) - mirror.outer > end_of(holder) - holder.outer))
            holder = mirror;
    }
    return holder;
}

static void place_argument(Mirror *own, const VpcPlace *place, size_t position)
{
    Mirror holder = find_holder(place->address);
    state.lengths[position] = checked_length(place->count);
    state.places[position] =
        holder.layout ? holder.inner + inner_offset(holder.layout, place->address - holder.outer)
                      : place->address;
    own->is_idle = holder.inner != own->inner;
}

/* ---- A call ---- */

static size_t inner_size(Mirror mirror)
{
    return (size_t)(mirror.count * mirror.layout->inner);
}

static void make_mirrors(const VpcPlace *places, size_t count)
{
    state.mirrors = vpc_resize(state.mirrors, (state.mirror_count + count + 1) * sizeof(Mirror));
    state.places = (void **)vpc_resize((void *)state.places, (count + 1) * sizeof(void *));
    state.lengths = vpc_resize(state.lengths, (count + 1) * sizeof(int32_t));
    Mirror *mirrors = state.mirrors + state.mirror_count;
    for (size_t i = 0; i < count; i++)
        mirrors[i] = (Mirror){&state.caller->layouts[places[i].layout], places[i].count,
                              .outer = places[i].address};
    widen_slices(mirrors, count);
    for (size_t i = 0; i < count; i++, state.mirror_count++)
        mirrors[i].inner = mirrors[i].layout->kind == VPC_BYTES ? mirrors[i].outer
                                                                : vpc_new(inner_size(mirrors[i]));
}

void vpc_mirror_in(const VpcCaller *caller, const VpcPlace *places, size_t count)
{
    size_t first = state.mirror_count;
    state.caller = caller;
    state.variable_count = state.is_started ? state.variable_count : count;
    state.is_started = true;
    state.old_pair_count = state.pair_count;
    index_pairs();
    make_mirrors(places, count);
    walk_all(copy_in);
    for (size_t i = 0; i < count; i++)
        place_argument(&state.mirrors[first + i], &places[i], i);
    vpc_call.places = state.places;
    vpc_call.lengths = state.lengths;
    vpc_call.count = count;
}

static void free_mirrors(void)
{
    for (size_t i = 0; i < state.mirror_count; i++) {
        Mirror mirror = state.mirrors[i];
        if (mirror.inner == mirror.outer)
            continue;
        if (i >= state.variable_count)
            vpc_dispose(mirror.inner, inner_size(mirror));
        else
            memset(mirror.inner, 0, inner_size(mirror));
    }
    state.mirror_count = state.variable_count;
}

void vpc_mirror_out(void)
{
    state.is_writing_back = true;
    walk_all(copy_out);
    state.is_writing_back = false;
    for (size_t i = 0; i < state.mirror_count; i++)
        walk_mirror(clear_inner, state.mirrors[i]);
    free_mirrors();
    drop_unshared_pairs();
}

/* The counts on the unit's side are no longer right, so the new pairs are freed whatever those say.
 * Only an old mirror could still lead to them. */
bool vpc_abandon_mirrors(void)
{
    for (size_t i = 0; i < state.old_pair_count; i++)
        if (!is_lent(state.pairs[i]))
            return false;
    if (state.is_writing_back)
        return false;
    while (state.pair_count > state.old_pair_count) {
        Pair pair = state.pairs[--state.pair_count];
        if (is_lent(pair))
            vpc_dispose(pair.inner.owner, sizeof(Owner));
        else
            free_slot(pair.inner, pair.component);
        release_outer(pair.outer, pair.component);
    }
    free_mirrors();
    return true;
}

void vpc_return_rows(void)
{
    for (size_t i = 0; i < state.pair_count; i++)
        release_outer(state.pairs[i].outer, state.pairs[i].component);
    state.pair_count = 0;
}
