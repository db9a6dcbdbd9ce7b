/* The functions of vpc_meta.h that change nothing: about the call, the IR and the analyses. */
#include <string.h>

#include "analyses/alias.h"
#include "analyses/dependence.h"
#include "analyses/effects.h"
#include "analyses/range.h"
#include "ir/loop.h"
#include "phase2/plugin/internal.h"

/* ---- The call ---- */

int64_t meta_parameter(Meta *meta, size_t position)
{
    DEMAND(meta, position < pass_parameter_count(meta->context->pass), "there is no parameter %zu",
           position);
    return meta->context->parameters[position];
}

const char *meta_word(Meta *meta, size_t position)
{
    bool has_words = pass_parameter_count(meta->context->pass) == 0;
    return has_words && position < meta->words.count ? meta->words.items[position] : NULL;
}

bool meta_fast_reals(Meta *meta)
{
    return meta->context->fast_reals;
}

void meta_remark(Meta *meta, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    meta->remark = arena_vformat(meta->context->scratch, format, arguments);
    va_end(arguments);
}

void meta_decline(Meta *meta, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!meta->refusal)
        meta->refusal = arena_vformat(meta->context->scratch, format, arguments);
    va_end(arguments);
}

/* ---- Ops ---- */

bool opcode_named(const char *name, Opcode *opcode)
{
    for (int i = 0; name && i < OPCODE_COUNT; i++) {
        *opcode = (Opcode)i;
        if (strcmp(opcode_table[i].name, name) == 0)
            return true;
    }
    return false;
}

const char *meta_op_name(const Op *op)
{
    return op ? opcode_table[op->opcode].name : NULL;
}

bool meta_is(const Op *op, const char *op_name)
{
    return op && op_name && strcmp(opcode_table[op->opcode].name, op_name) == 0;
}

Value *meta_operand(const Op *op, size_t position)
{
    return op && position < op->operands.count ? op_operand(op, position) : NULL;
}

Value *meta_mask(const Op *op)
{
    return op ? op_mask(op) : NULL;
}

Value *meta_result(const Op *op, size_t position)
{
    return op && position < op->results.count ? op_result(op, position) : NULL;
}

static const Region *region_of(const Op *op, size_t position)
{
    return op && position < op->regions.count ? op_region(op, position) : NULL;
}

Value *meta_argument(const Op *loop, size_t position)
{
    const Region *body = region_of(loop, 0);
    return body && position < body->arguments.count ? region_argument(body, position) : NULL;
}

int64_t meta_step(const Op *loop)
{
    return loop && loop_is_counted(loop) ? loop_step(loop) : 0;
}

size_t meta_field_position(const Op *field)
{
    return field && field->opcode == OP_FIELD ? field->attribute.field : 0;
}

Op *meta_first(const Op *op, size_t region)
{
    return region_of(op, region) ? op_region(op, region)->first : NULL;
}

Op *meta_last(const Op *op, size_t region)
{
    return region_of(op, region) ? op_region(op, region)->last : NULL;
}

Op *meta_next(const Op *op)
{
    return op && op->parent ? op->next : NULL;
}

Op *meta_owner(const Op *op)
{
    return op ? op_owner(op) : NULL;
}

/* ---- Values and shapes ---- */

static void give(int64_t *place, int64_t number)
{
    if (place)
        *place = number;
}

const char *meta_type(const Value *value)
{
    return value ? type_name(value->type) : NULL;
}

const char *meta_name(const Value *value)
{
    return value ? value->name : NULL;
}

Op *meta_definition(const Value *result)
{
    return result && result->kind == VALUE_RESULT ? result->op : NULL;
}

bool meta_is_integer(const Value *value, int64_t *constant)
{
    if (!value || value->kind != VALUE_CONSTANT || !domain_has(DOMAIN_BITS, value->type))
        return false;
    give(constant, value->constant.integer);
    return true;
}

bool meta_is_real(const Value *value, double *constant)
{
    if (!value || value->kind != VALUE_CONSTANT || !type_is_real(value->type))
        return false;
    if (constant)
        *constant = value->constant.real;
    return true;
}

Op **meta_users(Meta *meta, const Value *value)
{
    Arena *arena = meta->context->scratch;
    OpList users = {0};
    Map listed = {0};
    for (const Use *use = value ? value->uses : NULL; use; use = use->next) {
        if (!map_get(&listed, use->user))
            LIST_PUSH(arena, &users, use->user);
        map_put(arena, &listed, use->user, use);
    }
    LIST_PUSH(arena, &users, NULL);
    return users.items;
}

const Shape *meta_shape(const Value *place)
{
    return place ? place->shape : NULL;
}

bool meta_shape_is(const Shape *shape, const char *kind)
{
    static const char *const kinds[] = {
        [SHAPE_ARRAY] = "array", [SHAPE_RECORD] = "record", [SHAPE_UNION] = "union"};
    return shape && kind &&
           strcmp(kind,
                  shape->kind == SHAPE_SCALAR ? type_name(shape->type) : kinds[shape->kind]) == 0;
}

const Shape *meta_element(const Shape *array)
{
    return array && array->kind == SHAPE_ARRAY ? array->element : NULL;
}

bool meta_bounds(const Shape *array, int64_t *low, int64_t *high)
{
    if (!meta_element(array) || array->open)
        return false;
    give(low, array->low);
    give(high, array->high);
    return true;
}

const Shape *meta_field(const Shape *record, size_t position)
{
    return record && position < record->field_count ? record->fields[position].shape : NULL;
}

const char *meta_field_name(const Shape *record, size_t position)
{
    return meta_field(record, position) ? record->fields[position].name : NULL;
}

/* ---- Analyses ---- */

static Analyses *fresh_analyses(Meta *meta)
{
    if (meta->has_stale_analyses)
        analyses_forget(meta->context->analyses);
    meta->has_stale_analyses = false;
    return meta->context->analyses;
}

void meta_range(Meta *meta, const Value *integer, const Op *at, int64_t *low, int64_t *high)
{
    DEMAND(meta, integer && domain_has(DOMAIN_BITS, integer->type), "the value is no integer");
    DEMAND(meta, at && op_routine(at), "the op is not in the program");
    Interval range = value_range(fresh_analyses(meta), integer, at);
    give(low, range.low);
    give(high, range.high);
}

bool meta_may_overlap(Meta *meta, const Value *place, const Value *other_place)
{
    DEMAND(meta, meta_shape(place) && meta_shape(other_place), "a value is no place in memory");
    return may_overlap(fresh_analyses(meta), place, other_place);
}

int64_t meta_dependence_distance(Meta *meta, const Op *loop)
{
    DEMAND(meta, meta_is(loop, "for") && op_routine(loop), "the op is no 'for' of the program");
    DependenceList dependences =
        loop_dependences(fresh_analyses(meta), meta->context->scratch, loop, INT64_MAX);
    int64_t least = 0;
    for (size_t i = 0; i < dependences.count; i++) {
        int64_t low = dependences.items[i].solution.distance.low, distance = low < 1 ? 1 : low;
        if (dependences.items[i].carried && (least == 0 || distance < least))
            least = distance;
    }
    return least;
}

unsigned meta_effects(Meta *meta, const Op *op)
{
    DEMAND(meta, op && op_routine(op), "the op is not in the program");
    Effects effects = op_effects(fresh_analyses(meta), meta->context->scratch, op);
    bool may_leave = effects.flags & EFFECT_MAY_JUMP || op->opcode == OP_EXIT || op_may_be_left(op);
    return (places_are_none(&effects.reads) ? 0U : META_READS) |
           (places_are_none(&effects.writes) ? 0U : META_WRITES) |
           (effects.flags & EFFECT_INPUT_OUTPUT ? META_INPUT_OUTPUT : 0U) |
           (effects.flags & EFFECT_HEAP ? META_USES_HEAP : 0U) |
           (effects.flags & EFFECT_MAY_FAIL ? META_MAY_FAIL : 0U) |
           (may_leave ? META_MAY_LEAVE : 0U) |
           (effects.flags & EFFECT_MAY_NOT_END ? META_MAY_NOT_END : 0U);
}
