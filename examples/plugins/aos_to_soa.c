/* {!vpc aos_to_soa(a)} before a declaration turns an array of records into an array for each field,
 * and does the same again for the fields that are records or arrays of them.
 *
 *     a[i].y.p    =>    a_y_p[i]
 *
 * Legal when no record of the array is used as a whole, except in an assignment.
 */
#include <stdio.h>

#include "vpc_meta.h"

static const MetaShape *innermost(const MetaShape *shape)
{
    return meta_element(shape) ? innermost(meta_element(shape)) : shape;
}

/* The same dimensions, around one field of the record. */
static const MetaShape *column_shape(Meta *meta, const MetaShape *shape, size_t field)
{
    int64_t low, high;
    if (!meta_bounds(shape, &low, &high))
        return meta_field(shape, field);
    return meta_array_shape(meta, low, high, column_shape(meta, meta_element(shape), field));
}

/* Copies records, or arrays of them, field by field. */
static void copy_fields(Meta *meta, MetaValue *to, MetaValue *from)
{
    int64_t low, high;
    for (size_t i = 0; meta_field(meta_shape(to), i); i++) {
        MetaValue *target = meta_build_field(meta, to, i);
        meta_build(meta, "copy", target, meta_build_field(meta, from, i));
    }
    if (meta_bounds(meta_shape(to), &low, &high)) {
        MetaOp *loop = meta_build_for(meta, meta_integer(meta, "i32", low),
                                      meta_integer(meta, "i32", high), 1);
        meta_at(meta, meta_last(loop, 0));
        MetaValue *target = meta_build(meta, "element", to, meta_argument(loop, 0));
        copy_fields(meta, target, meta_build(meta, "element", from, meta_argument(loop, 0)));
    }
}

/* Returns whether all that is left of the place's uses leads to single fields. */
static bool prepare(Meta *meta, MetaValue *place)
{
    bool fits = true;
    for (MetaOp **user = meta_users(meta, place); *user && fits; user++) {
        MetaValue *first = meta_operand(*user, 0), *second = meta_operand(*user, 1);
        if (meta_is(*user, "copy") && meta_shape(first) == meta_shape(second)) {
            meta_at(meta, *user);
            copy_fields(meta, first, second);
            meta_erase(meta, *user);
        } else if (meta_is(*user, "element")) {
            fits = prepare(meta, meta_result(*user, 0));
        } else {
            fits = meta_is(*user, "field");
        }
    }
    return fits;
}

/* Makes the uses of one field, below `place`, use `column` with the same subscripts. */
static void redirect(Meta *meta, MetaValue *place, MetaValue *column, size_t field)
{
    for (MetaOp **user = meta_users(meta, place); *user; user++) {
        MetaValue *part = meta_result(*user, 0);
        meta_at(meta, *user);
        if (meta_is(*user, "element"))
            redirect(meta, part, meta_build(meta, "element", column, meta_operand(*user, 1)),
                     field);
        else if (meta_field_position(*user) == field)
            meta_replace(meta, part, column);
        if (!*meta_users(meta, part))
            meta_erase(meta, *user);
    }
}

static void split(Meta *meta, MetaValue *array)
{
    const MetaShape *record = innermost(meta_shape(array));
    if (!prepare(meta, array)) {
        meta_decline(meta, "'%s' or one of its records is passed or seen as a whole",
                     meta_name(array));
        return;
    }
    for (size_t i = 0; meta_field(record, i); i++) {
        char name[100];
        const char *field = meta_field_name(record, i);
        (void)snprintf(name, sizeof name, "%s_%s", meta_name(array), field ? field : "variant");
        MetaValue *column =
            meta_variable(meta, array, name, column_shape(meta, meta_shape(array), i));
        redirect(meta, array, column, i);
        if (meta_shape_is(innermost(meta_field(record, i)), "record"))
            split(meta, column);
    }
}

static void aos_to_soa(Meta *meta, MetaValue *array)
{
    if (meta_word(meta, 0))
        meta_decline(meta, "this block has no variable '%s'", meta_word(meta, 0));
    else if (!meta_element(meta_shape(array)) ||
             !meta_shape_is(innermost(meta_shape(array)), "record"))
        meta_decline(meta, "'%s' is no array of records", meta_name(array));
    else
        split(meta, array);
}

META_PLUGIN(registry)
{
    meta_define_variable_directive(registry, "aos_to_soa",
                                   "turns an array of records into an array for each field",
                                   aos_to_soa);
}
