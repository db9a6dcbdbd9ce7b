/* The shapes of data in memory, and their layout.
 *
 * Scalar and array shapes are unique in their table, so `==` compares them. Records and unions are
 * told apart by identity, as Pascal's types are.
 */
#ifndef VPC_IR_SHAPE_H
#define VPC_IR_SHAPE_H

#include "ir/type.h"
#include "support/list.h"
#include "support/map.h"

/* Every scalar is aligned to its size, so layouts differ only in the size of a pointer. */
typedef enum { LAYOUT_64_BIT, LAYOUT_32_BIT, LAYOUT_COUNT } DataLayout;

typedef enum {
    SHAPE_SCALAR,
    SHAPE_ARRAY,
    SHAPE_RECORD,
    SHAPE_UNION, /* all fields begin at the same place: Pascal's variants */
} ShapeKind;

typedef struct Shape Shape;

typedef struct {
    const char *name; /* an identifier; NULL for a field that the source does not name */
    const Shape *shape;
    uint64_t offset[LAYOUT_COUNT];
} Field;

struct Shape {
    ShapeKind kind;
    Type type; /* of a scalar */

    const Shape *element; /* of an array */
    bool open;            /* its bounds are known only at run time, from a `view` */
    int64_t low, high;    /* inclusive, within i32, when not open */

    const char *name; /* of a record or union: an identifier, or NULL */
    const Field *fields;
    size_t field_count;

    uint64_t size[LAYOUT_COUNT]; /* in bytes; 0 when open; at most SHAPE_SIZE_LIMIT */
    uint64_t alignment[LAYOUT_COUNT];
};

/* Sizes stop growing here. The verifier refuses a shape that has reached it. */
#define SHAPE_SIZE_LIMIT (UINT64_C(1) << 40)

typedef struct {
    Arena *arena;
    Dictionary unique;
} ShapeTable;

const Shape *shape_scalar(ShapeTable *table, Type type);
const Shape *shape_array(ShapeTable *table, int64_t low, int64_t high, const Shape *element);

/* Open dimensions come first: the element of a fixed array, and a field, are never open. */
const Shape *shape_open_array(ShapeTable *table, const Shape *element);

/* A new record or union. It copies the names and shapes of `fields`, and works out the offsets. */
const Shape *shape_with_fields(ShapeTable *table, ShapeKind kind, const char *name,
                               const Field *fields, size_t field_count);

/* How many leading dimensions are open. */
size_t shape_open_rank(const Shape *shape);

/* Whether a reference to `actual` may be passed for a parameter of the shape `formal`: they are the
 * same, except that an open dimension of `formal` takes any dimension. */
bool shape_conforms(const Shape *actual, const Shape *formal);

#endif
