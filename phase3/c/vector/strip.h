/* A vector region in strips of one length: what the files of this folder share.
 *
 * A varying value takes one of two forms. If it is *regular* (see analyses/lanes.h), only its first
 * lane is computed, by the scalar emitter, and it is bound to that. Any other value is a *pack* of
 * registers, and a regular one becomes a pack when something needs one. An irregular reference is
 * not computed until an access asks for the address in a lane.
 *
 * Lanes are numbered in the order of their iterations, and *slots* in the order of the registers.
 * The two agree unless the strip is mirrored.
 */
#ifndef VPC_PHASE3_C_VECTOR_STRIP_H
#define VPC_PHASE3_C_VECTOR_STRIP_H

#include "analyses/bundles.h"
#include "phase3/c/emitter.h"

/* So that one integer holds a bit for each lane. */
enum { STRIP_LIMIT = 64 };

/* A register of this size straddles two cache lines unless it is aligned. */
enum { LINE_BYTES = 64 };

/* The slots of a strip in as many whole registers as they need. Where they do not fill one, the
 * rest of it holds anything. */
typedef struct {
    Type type; /* a number; for a mask, the integer as wide as the lanes that it governs */
    bool is_mask;
    unsigned count;
    const char **parts;
} Pack;

/* A lane that is known now, or if `variable` is set, one that is known at run time. */
typedef struct {
    unsigned number;
    const char *variable;
} Lane;

typedef struct {
    Map *map;
    const void *key, *old;
} Change;

typedef struct Slider Slider;
typedef LIST(Slider *) SliderList;

typedef struct {
    Emitter *emitter;
    const Op *vector;
    const Lanes *lanes;
    unsigned length;
    bool is_mirrored; /* the first lane is in the last slot, where a descending loop finds it */
    unsigned copies;
    const char *start;   /* the index with which the first strip began */
    const char *strips;  /* how many whole ones are left, with this one; or NULL */
    const char *end;     /* the label after the last strip */
    const char *filled;  /* in a partial strip, how many lanes have an iteration; else NULL */
    const Op *refilled;  /* the `while` whose lanes may be refilled, or NULL */
    const char *gauge;   /* how many rounds of one lane that would have saved so far */
    OpList early;        /* what also runs one strip ahead */
    SliderList sliders;  /* the rows that stay in registers from strip to strip */
    const Value *active; /* the mask of the lanes that have come this way; NULL for all */
    const Value *mask;   /* of the current access or check, with `active`; NULL for all lanes */

    Map packs;             /* of numbers and pointers, and of masks as they were made */
    Map masks[TYPE_COUNT]; /* of masks, by the width that they have been converted to */
    Map bits;              /* of masks: an integer with a bit for each slot */
    Map strides;           /* of values whose stride is known at run time */
    Map spills;            /* of values that are indexed by a lane at run time */
    Map preloaded;        /* of loads: what their spread bundle or their slider has read for them */
    Map accumulators;     /* of ops that cross lanes or run ahead */
    LIST(Change) changes; /* to all of these and to the emitter's bindings */

    /* Where memory holds the slots of each value that was loaded since the last store. */
    Map sources;
} Strip;

static inline const Machine *strip_machine(const Strip *strip)
{
    return &strip->emitter->options->cpu->machine;
}

/* A bit for each slot. */
static inline uint64_t all_slots(const Strip *strip)
{
    return UINT64_MAX >> (STRIP_LIMIT - strip->length);
}

/* plan.c */

enum {
    STAGE_LIMIT = 3,
    ALIGNED_REGISTERS = 64,      /* the shortest run that repays aligning */
    PARTIAL_HEAD_REGISTERS = 12, /* the same, if one partial strip does that */
};

/* The region runs in strips of the first length while it can, then of the next, and last lane by
 * lane. */
typedef struct {
    unsigned lengths[STAGE_LIMIT];
    size_t count;
    unsigned copies; /* of the first strip in its loop, one after the other */
    bool is_mirrored;
    const Op *refilled;      /* see refill.c; only in the first strips */
    unsigned partial_length; /* if not 0, a strip that is not full takes what is left */

    /* If set, a long run begins lane by lane until this access reaches a multiple of `alignment`
     * elements. Its address follows from the index by arithmetic alone. */
    const Op *aligned;
    unsigned alignment;
    bool has_partial_head; /* those lanes run as one strip instead */
} StripPlan;

/* Whether a few pure ops of the region compute the value from the index. */
bool follows_from_index(const Op *vector, const Value *value);

StripPlan plan_strips(const Op *vector, const Lanes *lanes, const Machine *machine);

/* stages.c */

/* A C expression that moves the index on by this many lanes. */
const char *c_advance(Emitter *emitter, const Op *vector, const char *index, unsigned lanes);

/* Binds a value that follows from the index, ahead of its ops. */
void compute_from_index(Emitter *emitter, const Op *vector, const Value *value);

void emit_strip_op(Strip *strip, const Op *op);
void emit_strip_ops(Strip *strip, const Region *region); /* but the terminator */

/* ahead.c. The first comes before the whole strips. The second emits one of them, if that has found
 * any `early` ops. */

void start_working_ahead(Strip *strip);
void emit_strip_working_ahead(Strip *strip, const char *index);

/* sliders.c. The first comes before the whole strips, and the second at the start of each. */

void start_sliders(Strip *strip);
void read_from_sliders(Strip *strip);

/* packs.c */

/* What a C block computes is not known after it. So a block begins by taking a mark, and ends by
 * forgetting all that was remembered since. */
void strip_remember(Strip *strip, Map *map, const void *key, const void *value);
void remember_pack(Strip *strip, Map *map, const void *key, Pack pack);
size_t strip_mark(const Strip *strip);
void strip_forget(Strip *strip, size_t mark);

/* The integer of the same size. */
Type integer_like(Type type);

/* The number that stands for a scalar in a register: a byte for a mask, and i64 for a pointer. */
Type slot_type(Type type);

unsigned register_slots(const Strip *strip, Type type);

/* How many slots of each register are in use. */
unsigned used_slots(const Strip *strip, Type type);

/* A pack whose parts are still to be set, and the declaration of one of them. */
const char *declare_register(Strip *strip, Type type, const char *expression);
Pack pack_create(const Strip *strip, Type type, bool is_mask);
void pack_set(Strip *strip, Pack pack, unsigned part, const char *expression);

/* Expands a template of the prelude's notation. `@0`, `@1` and so on stand for the operands. */
const char *fill_template(Strip *strip, const char *template, Type type,
                          const char *const *operands);

/* Apply a template to each part of the operands. It is expanded for the type of the last one. */
Pack pack_apply(Strip *strip, const char *template, const Pack *operands, size_t count);
Pack pack_test(Strip *strip, const char *template, const Pack *operands, size_t count);

#define PACKS(...) (const Pack[]){__VA_ARGS__}, COUNT_OF(((const Pack[]){__VA_ARGS__}))

/* Variables that may be assigned, which start as a copy or as zero. */
Pack pack_copy(Strip *strip, Pack pack);
Pack pack_zeroed(Strip *strip, Type type);
void pack_assign(Strip *strip, Pack variables, Pack values);

Pack pack_repeated(Strip *strip, Type type, bool is_mask, const char *part);
Pack pack_splat(Strip *strip, Type type, const char *scalar);
Pack pack_from_slots(Strip *strip, Type type, const char *const *slots);
Pack pack_cast(Strip *strip, Pack pack, Type type);
Pack pack_select(Strip *strip, Pack mask, Pack if_true, Pack if_false);
Pack pack_kept(Strip *strip, Pack mask, Pack if_true); /* and zero elsewhere */
const char *pack_slot(Strip *strip, Pack pack, unsigned slot);
Pack pack_reversed(Strip *strip, Pack pack);

/* Slot n of the result is slot `first + n * step` of the two registers together. */
const char *c_shuffle(Strip *strip, Type type, const char *low, const char *high, int first,
                      int step);

/* A pack of twice or half the width. `widen` is applied to one half of a register, and `narrow` to
 * two registers; both are expanded for the narrower type. */
Pack pack_widened(Strip *strip, Pack pack, Type type, const char *widen);
Pack pack_narrowed(Strip *strip, Pack pack, Type type, const char *narrow);

/* An integer or a real in any other width. */
Pack pack_resized(Strip *strip, Pack pack, Type type, const char *widen);

/* Converts a mask for lanes as wide as `type`. */
Pack mask_resized(Strip *strip, Pack mask, Type type);

/* 1 where the mask is true, and else 0. */
Pack mask_as_integers(Strip *strip, Pack mask);

/* An integer with a bit for each slot. */
const char *mask_bits(Strip *strip, Pack mask);

/* Not 0 if any slot is true. */
const char *c_any(Strip *strip, Pack mask);

/* An array with an element for each slot. */
const char *pack_spilled(Strip *strip, Pack pack);

/* values.c: any value in any form. */

bool is_regular(const Strip *strip, const Value *value);
void emit_regular(Strip *strip, const Op *op);

/* A mask gives and takes bytes here that are 0 or 1. */
Pack pack_of(Strip *strip, const Value *value);
Pack lane_multiples(Strip *strip, Type type, int64_t factor); /* of each slot's lane number */
void define_pack(Strip *strip, const Value *value, Pack pack);

/* What an irregular value was defined as. */
Pack defined_pack(const Strip *strip, const Value *value);

/* Bytes that memory still holds are best widened, without sign, by loading them again. */
bool can_reload_bytes(const Strip *strip, const Value *value, Type type);
Pack reloaded_bytes(Strip *strip, const Value *value, Type type);

/* The width in which a mask was made; TYPE_COUNT if it is uniform. */
Type mask_width(const Strip *strip, const Value *mask);
Pack mask_of(Strip *strip, const Value *mask, Type type);
const char *bits_of(Strip *strip, const Value *mask);

/* A value in a slot, or the reverse. */
const char *to_slot_type(Strip *strip, Type type, const char *scalar);
const char *from_slot_type(Strip *strip, Type type, const char *slot);

/* The slot of a lane is also the lane of that slot. */
unsigned slot_of(const Strip *strip, unsigned lane);
const char *c_slot(Strip *strip, Lane lane);

/* The first or the last lane of those whose bits are set, of which there must be one. */
Lane extreme_lane(Strip *strip, const char *bits, bool is_last);

/* Computes beforehand what c_lane() needs for a lane that is known at run time. */
void prepare_lanes(Strip *strip, const Value *value);
const char *c_lane(Strip *strip, const Value *value, Lane lane);

/* The varying inputs of the op and of those inside it. */
ValueList varying_inputs(Strip *strip, const Op *op);

/* Binds them to one lane, until that is forgotten. */
void bind_inputs(Strip *strip, const Op *op, Lane lane);

/* arithmetic.c */

Pack pack_arithmetic(Strip *strip, Opcode opcode, Pack left, Pack right);

Pack pack_select_by(Strip *strip, const Value *mask, Pack if_true, const Value *if_false);

/* Combines all slots, in any order. */
const char *pack_folded(Strip *strip, Opcode opcode, Pack pack);
void emit_vector_arithmetic(Strip *strip, const Op *op);

/* maths.c */

Pack library_calls(Strip *strip, const Op *op);

/* moves.c */

const char *part_address(Strip *strip, const char *address, Type type, unsigned part);
Pack load_whole(Strip *strip, Type type, const char *address);
void store_whole(Strip *strip, const char *address, Pack pack);

/* Of a pack of one register, of which `count` slots are not all. */
void store_first(Strip *strip, const char *address, Pack pack, const char *count);

/* One element for each of the `bits` that is set. Both run over a register's worth after the last.
 * The exact store then puts back what was there. */
Pack load_expanding(Strip *strip, Type type, const char *address, const char *bits);
void store_compressing(Strip *strip, const char *address, Pack pack, const char *bits);
void store_compressing_exactly(Strip *strip, const char *address, Pack pack, const char *bits);

/* tables.c */

/* Returns false, and emits nothing, unless this is a list load from a small array. */
bool load_from_table(Strip *strip, const Op *load, Pack *result);

/* bundles.c. Each returns false, and emits nothing, unless the access is in a bundle. The last
 * store of one does the work of all. */

bool load_bundled(Strip *strip, const Op *load, Pack *result);
bool store_bundled(Strip *strip, const Op *store);

/* pairs.c: spread bundles. */

Pack load_spread(Strip *strip, const Op *load, const Bundle *bundle);
void store_spread(Strip *strip, const Op *store, const Bundle *bundle);

/* Whether an inner `for` is to run two iterations at a time. If so, its ops are emitted twice with
 * one map, which starts empty. */
bool reads_rows_in_pairs(const Strip *strip, const Op *loop);
void emit_row_ops(Strip *strip, const Op *loop, Map *read_ahead);

/* memory.c */

/* Of a strided or list access, for each lane. */
void find_lane_addresses(Strip *strip, const Op *access, const char **addresses);

void emit_vector_load(Strip *strip, const Op *load);
void emit_vector_store(Strip *strip, const Op *store);

/* checks.c */

/* Whether a uniform, linear or cursor value lies within the bounds, from its first lane to the one
 * `span` further on. */
const char *c_stays_within(Strip *strip, const Value *value, unsigned span, const Value *low,
                           const Value *high);
void emit_vector_check(Strip *strip, const Op *check);

/* serial.c */

/* Runs the op as scalar code for each lane in turn, and defines its varying results. */
void emit_lane_by_lane(Strip *strip, const Op *op);

/* scan.c */

void emit_vector_serial(Strip *strip, const Op *serial);

/* flow.c */

/* A value that is no part of the IR, so that a mask can be asked for in any form. */
const Value *mask_value(Strip *strip, Pack mask);

/* The lanes for which a maskable op runs; NULL for all. */
const Value *running_mask(Strip *strip, const Op *op);

/* A C block inside a strip. */
typedef struct {
    size_t mark;
    const Value *active;
} StripBlock;

StripBlock enter_block(Strip *strip);
void leave_block(Strip *strip, StripBlock inside);

/* Variables for a value of the type, which start as `initial`, or as zero if that is NULL. A mask
 * is kept in `width`. */
Pack declare_pack(Strip *strip, Type type, const Value *initial, Type width);
void declare_inner_carried(Strip *strip, const Op *loop);

/* The value in the form that `model` has. */
Pack pack_like(Strip *strip, const Value *value, Pack model);
void assign_where(Strip *strip, Pack variables, Pack mask, Pack values);

/* Assigns the variables of those `targets` that are not NULL, in all lanes if `mask` is NULL. */
void assign_yielded(Strip *strip, const Op *yield, Value *const *targets, const Pack *mask);

void emit_inner_if(Strip *strip, const Op *op);
void emit_inner_for(Strip *strip, const Op *loop);
void emit_vector_stop(Strip *strip, const Op *stop);

/* groups.c: a strip as several shorter ones, which do an op's work one after the other. */

typedef struct {
    Strip *strip;
    unsigned position, count;
} Group;

/* The varying values from outside that the op uses, and one of them in the form that it has. */
ValueList outer_inputs(Strip *strip, const Op *op);
Pack kept_pack(Strip *strip, const Value *value);

/* The slots from `first` on. The group knows those inputs of the op, and none of them as regular.
 * It must divide none of their registers, nor one of any other pack that it is asked for. */
Group make_group(Strip *whole, const Op *op, unsigned first, unsigned length);
Pack pack_of_group(const Group *group, Pack pack);

/* while.c */

/* The exit that the op holds, if it is an `if` by which lanes leave. */
const Op *exit_of(const Op *op);

/* The width in which the loop keeps its active lanes. */
Type deciding_width(const Op *loop);

void emit_inner_while(Strip *strip, const Op *loop);

/* Runs at most `length` rounds of a loop whose carried values all vary. Defines its results for the
 * lanes that have left and its carried values for the others, and returns the mask of the latter.
 */
Pack emit_burst(Strip *strip, const Op *loop, unsigned length);

/* refill.c */

/* The `while` in the region whose finished lanes can take other iterations, or NULL. */
const Op *refillable_loop(const Op *vector, const Lanes *lanes);

/* After a strip has run that loop: adds to the gauge, from the rounds that the strip took and those
 * that each lane needed. */
void emit_gauging(Strip *strip, const char *rounds, Pack tally);

/* Before a strip: if the gauge favours it, runs a block of strips with refilling, all but the last
 * of those that are left at the most. Advances the two variables past them. */
void emit_refilled_block(Strip *strip, const char *index, const char *strips);

/* state.c and choose.c: the ops that cross lanes. They keep the region's carried variables up to
 * date, at the latest when the last strip has been finished. */

void start_reduce(Strip *strip, const Op *reduce);
void emit_vector_reduce(Strip *strip, const Op *reduce);
void finish_reduce(Strip *strip, const Op *reduce);

void start_choose(Strip *strip, const Op *choose);
void emit_vector_choose(Strip *strip, const Op *choose);
void finish_choose(Strip *strip, const Op *choose);

void emit_vector_count(Strip *strip, const Op *count);
void emit_vector_previous(Strip *strip, const Op *previous);

#endif
