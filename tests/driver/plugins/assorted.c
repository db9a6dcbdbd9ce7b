/* Passes and directives that use the whole of vpc_meta.h: some rightly, and some wrongly. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "phase2/plugin/vpc_meta.h"

enum { CARRIED_LIMIT = 8 };

static bool is_free_of_order(Meta *meta, const MetaOp *loop)
{
    return !meta_argument(loop, 1) &&
           !(meta_effects(meta, loop) & ~(unsigned)(META_READS | META_WRITES)) &&
           meta_dependence_distance(meta, loop) == 0;
}

/* Runs a loop backwards, which is wrong unless it is careful. */
static void reverse(Meta *meta, MetaOp *loop)
{
    if (meta_parameter(meta, 0) && !is_free_of_order(meta, loop)) {
        meta_decline(meta, "its order matters");
        return;
    }
    MetaOp *backwards =
        meta_build_for(meta, meta_operand(loop, 1), meta_operand(loop, 0), -meta_step(loop));
    MetaValue *carried[CARRIED_LIMIT];
    size_t count = 0;
    for (; meta_result(loop, count); count++)
        carried[count] = meta_carry(meta, backwards, meta_operand(loop, 2 + count));
    meta_at(meta, meta_last(backwards, 0));
    meta_copy_iteration(meta, loop, meta_argument(backwards, 0), carried);
    for (size_t i = 0; i < count; i++) {
        meta_set_operand(meta, meta_last(backwards, 0), i, carried[i]);
        meta_replace(meta, meta_result(loop, i), meta_result(backwards, i));
    }
    meta_erase(meta, loop);
    meta_remark(meta, "reversed");
}

static void describe(Meta *meta, MetaOp *store)
{
    const MetaOp *element = meta_definition(meta_operand(store, 0));
    if (!meta_is(element, "element"))
        return;
    int64_t low, high;
    meta_range(meta, meta_operand(element, 1), store, &low, &high);
    const MetaOp *load = meta_first(meta_owner(store), 0);
    while (load && !meta_is(load, "load"))
        load = meta_next(load);
    bool overlaps = load && meta_may_overlap(meta, meta_operand(load, 0), meta_operand(store, 0));
    meta_decline(meta, "%s[%" PRId64 "..%" PRId64 "]%s", meta_name(meta_operand(element, 0)), low,
                 high, overlaps ? " is read too" : "");
}

/* Gives each array of i32 more elements, which changes nothing. */
static void pad(Meta *meta, MetaValue *array)
{
    int64_t low, high;
    if (!meta_bounds(meta_shape(array), &low, &high) ||
        !meta_shape_is(meta_element(meta_shape(array)), "i32"))
        return;
    const MetaShape *shape =
        meta_array_shape(meta, low, high + meta_parameter(meta, 0), meta_scalar_shape(meta, "i32"));
    meta_replace(meta, array, meta_variable(meta, array, meta_name(array), shape));
}

/* {!vpc times(WORD)} repeats a statement for each letter of the word. */
static void times(Meta *meta, MetaOp *statement)
{
    MetaValue *one = meta_build_conversion(meta, "truncate", meta_real(meta, "f64", 1.5), "i32");
    MetaOp *always = meta_build_if(meta, meta_build(meta, "eq", one, meta_integer(meta, "i32", 1)));
    meta_at(meta, meta_last(always, 0));
    for (size_t i = 1; i < strlen(meta_word(meta, 0)); i++)
        meta_copy(meta, statement);
}

enum { INVALID, MISUSE, CRASH, HANG, BAD_INDEX };

static void fail(Meta *meta, MetaOp *loop)
{
    switch (meta_parameter(meta, 0)) {
    case INVALID:
        meta_set_operand(meta, loop, 0, meta_real(meta, "f64", 1));
        break;
    case MISUSE:
        meta_build(meta, "plus", meta_operand(loop, 0), meta_operand(loop, 1));
        break;
    case CRASH:
        abort();
    case HANG:
        pause();
        break;
    default:
        meta_set_operand(meta, loop, 0, meta_integer(meta, "i32", -1));
    }
}

META_PLUGIN(registry)
{
    meta_define_pass(registry, "reverse", "runs loops backwards", "for", reverse);
    meta_define_parameter(registry, "careful", "1 to ask the analyses first", 0, 0, 1);
    meta_define_directive(registry, "backwards", "runs a loop backwards", "for", reverse);
    meta_define_parameter(registry, "careful", "1 to ask the analyses first", 0, 0, 1);
    meta_define_pass(registry, "describe", "tells of stores", "store", describe);
    meta_define_variable_pass(registry, "pad", "lengthens arrays", pad);
    meta_define_parameter(registry, "by", "elements", 1, 1, 9);
    meta_define_variable_directive(registry, "padded", "lengthens an array", pad);
    meta_define_parameter(registry, "by", "elements", 1, 1, 9);
    meta_define_directive(registry, "times", "repeats a statement", NULL, times);
    meta_define_pass(registry, "fail", "goes wrong", "for", fail);
    meta_define_parameter(registry, "how", "in which way", INVALID, INVALID, BAD_INDEX);
    meta_define_directive(registry, "failing", "goes wrong", "for", fail);
    meta_define_parameter(registry, "how", "in which way", INVALID, INVALID, BAD_INDEX);
}
