/* `choose` in strips: a minimum, a maximum or a last value, with what goes along with it.
 *
 * Each slot keeps its own choice, and a stamp that tells in which strip it made it: 0 for none, and
 * otherwise higher for the strip that would win a tie. After the last strip the best key decides,
 * then the stamp, then the lane. A NaN is never chosen, and 0 and -0 are a tie, as in sequence.
 */
#include "ir/builder.h"
#include "phase3/c/vector/strip.h"

typedef struct {
    Pack *held; /* for each state; with no parts where it follows from the stamp */
    Pack stamps;
    const char *stamp; /* of the current strip, in every slot of a register */
} Choices;

static const Value *candidate(const Op *choose, size_t state)
{
    return op_operand(choose, op_state_count(choose) + state);
}

static bool has_key(const Op *choose)
{
    return choose->attribute.choice != CHOICE_LAST;
}

static bool first_wins_ties(const Op *choose)
{
    return choose->attribute.choice == CHOICE_LESS || choose->attribute.choice == CHOICE_GREATER;
}

static Opcode extremum(const Op *choose)
{
    Choice choice = choose->attribute.choice;
    return choice == CHOICE_LESS || choice == CHOICE_LESS_OR_EQUAL ? OP_MIN : OP_MAX;
}

/* As wide as the key if it can be, so that one mask serves both. 32 bits count all the strips of an
 * i32 index if they have four lanes. */
static Type stamp_type(const Strip *strip, const Op *choose)
{
    bool is_long = loop_index(strip->vector)->type == TYPE_I64 || strip->length < 4;
    return is_long || c_type_size(candidate(choose, 0)->type) == 8 ? TYPE_I64 : TYPE_I32;
}

static int64_t first_stamp(const Op *choose, Type type)
{
    return first_wins_ties(choose) ? type_greatest(type) : 1;
}

void start_choose(Strip *strip, const Op *choose)
{
    if (!has_key(choose) && !choose->mask)
        return;
    Emitter *emitter = strip->emitter;
    Choices *choices = NEW(emitter->arena, Choices);
    choices->held = NEW_ARRAY(emitter->arena, Pack, op_state_count(choose));
    for (size_t i = 0; i < op_state_count(choose); i++)
        if (candidate(choose, i) != loop_index(strip->vector) || (i == 0 && has_key(choose)))
            choices->held[i] = pack_copy(strip, pack_of(strip, op_operand(choose, i)));

    Type type = stamp_type(strip, choose);
    choices->stamps = pack_zeroed(strip, type);
    choices->stamp =
        pack_splat(strip, type, c_integer(emitter, type, first_stamp(choose, type))).parts[0];
    strip_remember(strip, &strip->accumulators, choose, choices);
}

static void take_lane(Strip *strip, const Op *choose, Lane lane)
{
    for (size_t i = 0; i < op_state_count(choose); i++) {
        const char *value = c_lane(strip, candidate(choose, i), lane);
        c_line(strip->emitter, "%s = %s;", c_operand(strip->emitter, choose, i),
               c_bare(strip->emitter, value));
    }
}

static Pack taking_slots(Strip *strip, const Op *choose, const Choices *choices)
{
    static const char *const tests[] = {[CHOICE_LESS] = "vpc_lt_$T(@0, @1)",
                                        [CHOICE_LESS_OR_EQUAL] = "vpc_le_$T(@0, @1)",
                                        [CHOICE_GREATER] = "vpc_lt_$T(@1, @0)",
                                        [CHOICE_GREATER_OR_EQUAL] = "vpc_le_$T(@1, @0)"};
    if (!has_key(choose))
        return mask_of(strip, op_mask(choose), choices->stamps.type);
    Pack keys = pack_of(strip, candidate(choose, 0));
    Pack better = pack_test(strip, tests[choose->attribute.choice], PACKS(keys, choices->held[0]));
    if (!choose->mask)
        return better;
    return pack_arithmetic(strip, OP_AND, better, mask_of(strip, op_mask(choose), better.type));
}

void emit_vector_choose(Strip *strip, const Op *choose)
{
    const Choices *choices = map_get(&strip->accumulators, choose);
    if (!choices) {
        take_lane(strip, choose, (Lane){.number = strip->length - 1});
        return;
    }
    Pack taking = taking_slots(strip, choose, choices);
    for (size_t i = 0; i < op_state_count(choose); i++) {
        Pack held = choices->held[i];
        if (!held.parts)
            continue;
        /* A minimum or a maximum need not wait for the comparison. */
        Pack offered = pack_of(strip, candidate(choose, i));
        pack_assign(strip, held,
                    i == 0 && first_wins_ties(choose) && !choose->mask
                        ? pack_arithmetic(strip, extremum(choose), offered, held)
                        : pack_select(strip, taking, offered, held));
    }
    Pack stamp = pack_repeated(strip, choices->stamps.type, false, choices->stamp);
    pack_assign(strip, choices->stamps, pack_select(strip, taking, stamp, choices->stamps));
    c_line(strip->emitter, "%s %c= 1;", choices->stamp, first_wins_ties(choose) ? '-' : '+');
}

static Pack equal_to(Strip *strip, Pack pack, const char *scalar)
{
    Pack other = pack_splat(strip, pack.type, scalar);
    return pack_test(strip, "vpc_eq_$T(@0, @1)", PACKS(pack, other));
}

static const char *chosen_index(Strip *strip, const Op *choose, Type type, const char *stamp,
                                Lane lane)
{
    Emitter *emitter = strip->emitter;
    const char *first = c_integer(emitter, type, first_stamp(choose, type));
    bool descends = first_wins_ties(choose);
    return c_format(emitter, "%s + ((%s - %s) * %uL + %s) * %s", strip->start,
                    descends ? first : stamp, descends ? stamp : first, strip->length,
                    lane.variable, c_integer(emitter, TYPE_I64, loop_step(strip->vector)));
}

void finish_choose(Strip *strip, const Op *choose)
{
    Emitter *emitter = strip->emitter;
    const Choices *choices = map_get(&strip->accumulators, choose);
    if (!choices)
        return;
    Pack stamps = choices->stamps;
    if (has_key(choose)) {
        Pack keys = choices->held[0];
        Pack best = equal_to(strip, keys, pack_folded(strip, extremum(choose), keys));
        stamps = pack_kept(strip, mask_resized(strip, best, stamps.type), stamps);
    }
    const char *top =
        c_declare(emitter, c_type(stamps.type), "top", pack_folded(strip, OP_MAX, stamps));
    Block block = c_if(emitter, top);
    Lane lane = extreme_lane(strip, mask_bits(strip, equal_to(strip, stamps, top)),
                             !first_wins_ties(choose));
    for (size_t i = 0; i < op_state_count(choose); i++) {
        const Pack *held = &choices->held[i];
        const char *value =
            held->parts ? from_slot_type(strip, candidate(choose, i)->type,
                                         c_format(emitter, "%s[%s]", pack_spilled(strip, *held),
                                                  c_slot(strip, lane)))
                        : chosen_index(strip, choose, stamps.type, top, lane);
        c_line(emitter, "%s = %s;", c_operand(emitter, choose, i), c_bare(emitter, value));
    }
    c_end(emitter, block);
}
