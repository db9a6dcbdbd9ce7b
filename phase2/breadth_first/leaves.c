/* A small array or record becomes one variable for each of its scalars, its *leaves*. An access
 * with a subscript from data goes to all the leaves that it could reach:
 *
 *     x = load a[i]      =>    x = select i = 2, a2, (select i = 1, a1, a0)
 *     store a[i], x      =>    store a0, x if i = 0; store a1, x if i = 1; store a2, x if i = 2
 *
 * In lanes that costs no more than copying the array for a call does.
 */
#include "ir/reference.h"
#include "phase2/breadth_first/normal_form.h"
#include "phase2/rewrite.h"

Value *build_leaf(Builder *builder, Value *place, size_t leaf)
{
    const Shape *shape = place->shape;
    if (shape->kind == SHAPE_SCALAR)
        return place;
    if (shape->kind == SHAPE_ARRAY) {
        size_t stride = leaf_count(shape->element);
        Value *index =
            constant_integer(builder->module, TYPE_I32, shape->low + (int64_t)(leaf / stride));
        return build_leaf(builder, build_element(builder, place, index), leaf % stride);
    }
    size_t field = 0;
    while (leaf >= leaf_count(shape->fields[field].shape))
        leaf -= leaf_count(shape->fields[field++].shape);
    return build_leaf(builder, build_field(builder, place, field), leaf);
}

/* A place is the one that begins at this leaf if the mask is true or NULL. */
typedef struct {
    size_t leaf;
    Value *mask;
} Candidate;

typedef LIST(Candidate) CandidateList;

static CandidateList find_candidates(Builder *builder, Arena *arena, const Value *place)
{
    CandidateList found = {0};
    const Value *whole = reference_parent(place);
    if (!whole) {
        LIST_PUSH(arena, &found, ((Candidate){0, NULL}));
        return found;
    }
    CandidateList outer = find_candidates(builder, arena, whole);
    const Shape *shape = whole->shape;
    if (place->op->opcode == OP_FIELD) {
        for (size_t i = 0; i < outer.count; i++)
            for (size_t field = 0; field < place->op->attribute.field; field++)
                outer.items[i].leaf += leaf_count(shape->fields[field].shape);
        return outer;
    }
    Value *subscript = op_operand(place->op, 1);
    for (int64_t index = shape->low; index <= shape->high; index++) {
        bool is_known = subscript->kind == VALUE_CONSTANT;
        if (is_known && !value_equals(subscript, index))
            continue;
        Value *test = is_known ? NULL : build_with_integer(builder, OP_EQ, subscript, index);
        size_t offset = (size_t)(index - shape->low) * leaf_count(shape->element);
        for (size_t i = 0; i < outer.count; i++) {
            Value *mask = build_conjunction(builder, outer.items[i].mask, test);
            LIST_PUSH(arena, &found, ((Candidate){outer.items[i].leaf + offset, mask}));
        }
    }
    return found;
}

static void split_access(Arena *arena, Op *access, Value *const *leaves)
{
    Builder builder = builder_before(access);
    const Value *place = op_operand(access, 0);
    CandidateList candidates = find_candidates(&builder, arena, place);
    Value *loaded = NULL;
    for (size_t i = 0; i < candidates.count; i++) {
        Candidate candidate = candidates.items[i];
        if (access->opcode == OP_STORE) {
            Value *mask = build_conjunction(&builder, op_mask(access), candidate.mask);
            op_set_mask(build_store(&builder, leaves[candidate.leaf], op_operand(access, 1)), mask);
            continue;
        }
        Value *leaf = build_load(&builder, leaves[candidate.leaf]);
        loaded = loaded ? build_select(&builder, candidate.mask, leaf, loaded) : leaf;
    }
    if (access->opcode == OP_LOAD)
        value_replace_uses(op_result(access, 0),
                           loaded ? loaded : constant_zero(access->module, place->shape->type));
    op_erase(access);
}

/* The two places of a copy are the same or do not overlap. */
static void expand_into_leaves(Op *op)
{
    Builder builder = builder_before(op);
    Value *target = op_operand(op, 0);
    for (size_t i = 0; i < leaf_count(target->shape); i++) {
        Value *leaf = build_leaf(&builder, target, i);
        Value *value = op->opcode == OP_COPY
                           ? build_load(&builder, build_leaf(&builder, op_operand(op, 1), i))
                           : constant_zero(op->module, leaf->shape->type);
        build_store(&builder, leaf, value);
    }
    op_erase(op);
}

static bool is_in_variable_of(const Routine *routine, const Value *place)
{
    const Value *root = reference_root(place);
    return root->kind == VALUE_VARIABLE && root->variable->owner == routine;
}

/* The ops of these two kinds that touch a variable of the routine. */
static OpList find_own_accesses(Arena *arena, const Routine *routine, Opcode first, Opcode second)
{
    OpList found = {0};
    FOR_EACH_NESTED_OP(op, routine->body)
        if ((op->opcode == first || op->opcode == second) &&
            (is_in_variable_of(routine, op_operand(op, 0)) ||
             (op->opcode == OP_COPY && is_in_variable_of(routine, op_operand(op, 1)))))
            LIST_PUSH(arena, &found, op);
    return found;
}

static Type leaf_type(const Shape *shape, size_t leaf)
{
    if (shape->kind == SHAPE_SCALAR)
        return shape->type;
    if (shape->kind == SHAPE_ARRAY)
        return leaf_type(shape->element, leaf % leaf_count(shape->element));
    const Field *field = shape->fields;
    for (; leaf >= leaf_count(field->shape); field++)
        leaf -= leaf_count(field->shape);
    return leaf_type(field->shape, leaf);
}

static Value **create_leaves(Arena *arena, Routine *routine, const Value *whole)
{
    Value **leaves = NEW_ARRAY(arena, Value *, leaf_count(whole->shape));
    for (size_t i = 0; i < leaf_count(whole->shape); i++)
        leaves[i] = create_scalar(routine, whole->name, leaf_type(whole->shape, i));
    return leaves;
}

void split_into_leaves(Arena *arena, Routine *routine)
{
    OpList wholes = find_own_accesses(arena, routine, OP_COPY, OP_CLEAR);
    for (size_t i = 0; i < wholes.count; i++)
        expand_into_leaves(wholes.items[i]);

    Map leaves_of_root = {0};
    OpList accesses = find_own_accesses(arena, routine, OP_LOAD, OP_STORE);
    for (size_t i = 0; i < accesses.count; i++) {
        const Value *root = reference_root(op_operand(accesses.items[i], 0));
        if (root->shape->kind == SHAPE_SCALAR)
            continue;
        if (!map_get(&leaves_of_root, root))
            map_put(arena, &leaves_of_root, root,
                    (const void *)create_leaves(arena, routine, root));
        split_access(arena, accesses.items[i], (Value **)map_get(&leaves_of_root, root));
    }
}
