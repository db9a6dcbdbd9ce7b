/* The bookkeeping of --check=all, as ordinary data and checks.
 *
 * Beside its data each variable has a state of the same structure, which is copied and passed with
 * it. Zeros mean that all is undefined, and ones that all is defined. The state holds
 *
 *   - for each scalar or set, whether it is defined;
 *   - for each variant part, a selector: 0, the number of the active variant, its negative if `new`
 *     fixed that variant, or ANY_VARIANT in a record that came from a file;
 *   - for each file, a count of the operations on it.
 *
 * A heap block also has a status: 0, the number of the last variant given to `new`, or DISPOSED.
 * No block is ever released, so that a dangling pointer still finds that status.
 *
 * A var parameter or `with` must not outlast its variable. Nothing counts such references, since a
 * goto would upset the count: the words on which one depends, its anchors, are compared at its end.
 */
#include "phase1/lower/lowering.h"

enum { ANY_VARIANT = 0x01010101, DISPOSED = -1 };

struct Anchor {
    Value *word;
    Value *expected; /* once the reference has begun */
    const char *loss;
    const Anchor *next;
};

static const Anchor *push_anchor(Lowering *lowering, Anchor anchor, const Anchor *next)
{
    Anchor *pushed = NEW(lowering->scratch, Anchor);
    *pushed = anchor;
    pushed->next = next;
    return pushed;
}

static Place anchored(Lowering *lowering, Place place, Value *word, const char *loss)
{
    place.anchors = push_anchor(lowering, (Anchor){.word = word, .loss = loss}, place.anchors);
    return place;
}

const Anchor *begin_reference(Lowering *lowering, Place place)
{
    const Anchor *begun = NULL;
    for (const Anchor *anchor = place.anchors; anchor; anchor = anchor->next) {
        Anchor seen = *anchor;
        seen.expected = build_load(&lowering->builder, anchor->word);
        begun = push_anchor(lowering, seen, begun);
    }
    return begun;
}

void end_reference(Lowering *lowering, const Anchor *anchors, const Expression *access)
{
    Builder *builder = &lowering->builder;
    for (const Anchor *anchor = anchors; anchor; anchor = anchor->next) {
        Value *now = build_load(builder, anchor->word);
        ensure_that(lowering, build_binary(builder, OP_EQ, now, anchor->expected), NULL,
                    "%s while '%s' was in use", anchor->loss, quoted_source(lowering, access));
    }
}

/* ---- Defined values ---- */

static void fill_state(Lowering *lowering, Value *state, bool defined)
{
    if (state->shape->kind == SHAPE_SCALAR)
        build_store(&lowering->builder, state, constant_mask(lowering->module, defined));
    else if (defined)
        request_service(lowering, SERVICE_FILL_BYTES,
                        (Value *[]){state, int32_constant(lowering, 1)});
    else
        build_clear(&lowering->builder, state);
}

void track_defined(Lowering *lowering, Place place)
{
    if (place.state)
        fill_state(lowering, place.state, true);
}

void track_undefined(Lowering *lowering, Place place)
{
    if (place.state)
        fill_state(lowering, place.state, false);
}

static Value *state_has(Lowering *lowering, Value *state, int64_t byte)
{
    return request_service(lowering, SERVICE_HAS_BYTE,
                           (Value *[]){state, int32_constant(lowering, byte)});
}

/* A string is a value only when it is complete. Other structures may be filled in part. */
void track_use(Lowering *lowering, Place place, const char *what, const char *name)
{
    if (!place.state || place.state->shape->size[LAYOUT_64_BIT] == 0)
        return;
    Builder *builder = &lowering->builder;
    if (is_string(place.type))
        ensure_that(lowering, build_unary(builder, OP_NOT, state_has(lowering, place.state, 0)),
                    NULL, "%s'%s' has undefined characters", what, name);
    else
        ensure_that(lowering,
                    is_structure(place.type) ? state_has(lowering, place.state, 1)
                                             : build_load(builder, place.state),
                    NULL, "%s'%s' is undefined", what, name);
}

static Value *block_status(Lowering *lowering, Value *pointer, const PascalType *domain)
{
    Value *block = build_deref(&lowering->builder, pointer, lower_block_shape(lowering, domain));
    return build_field(&lowering->builder, block, BLOCK_STATUS);
}

/* Disposing of a variable leaves every pointer to it undefined. */
void track_read(Lowering *lowering, Place place, const Expression *access)
{
    if (!place.state)
        return;
    const char *name = quoted_source(lowering, access);
    track_use(lowering, place, "", name);
    if (place.type->kind != PASCAL_POINTER)
        return;

    Builder *builder = &lowering->builder;
    Value *pointer = build_load(builder, place.data);
    Value *nil = constant_zero(lowering->module, TYPE_POINTER);
    open_if(lowering, build_binary(builder, OP_NE, pointer, nil));
    Value *status = build_load(builder, block_status(lowering, pointer, place.type->element));
    ensure_that(lowering, build_with_integer(builder, OP_NE, status, DISPOSED), NULL,
                "'%s' points to a disposed variable", name);
    close_region(lowering);
}

/* ---- Variants ---- */

static Value *selector_of(Lowering *lowering, Value *fields, const VariantPart *part)
{
    return build_field(&lowering->builder, fields, shape_position(lowering, part) + 1);
}

static Value *admits(Lowering *lowering, Value *selector, Value *number)
{
    Builder *builder = &lowering->builder;
    Value *is_active = build_binary(builder, OP_EQ, build_unary(builder, OP_ABS, selector), number);
    return build_binary(builder, OP_OR, is_active,
                        build_with_integer(builder, OP_EQ, selector, ANY_VARIANT));
}

/* The fields of a variant that was not active start undefined. */
static void activate(Lowering *lowering, Value *fields, const VariantPart *part, Value *number)
{
    Builder *builder = &lowering->builder;
    Value *word = selector_of(lowering, fields, part);
    Value *selector = build_load(builder, word);
    open_if(lowering, build_unary(builder, OP_NOT, admits(lowering, selector, number)));
    Value *is_free = build_binary(builder, OP_LE, int32_constant(lowering, 0), selector);
    ensure_that(lowering, is_free, NULL, "the variant that 'new' chose cannot be changed");
    build_clear(builder, build_field(builder, fields, shape_position(lowering, part)));
    build_store(builder, word, number);
    close_region(lowering);
}

/* The number of the variant that a tag's value selects. */
static Value *selected_variant(Lowering *lowering, const VariantPart *part, Value *tag)
{
    LIST(Case) cases = {0};
    for (size_t i = 0; i < part->variants.count; i++) {
        const Variant *variant = part->variants.items[i];
        for (size_t k = 0; k < variant->constants.count; k++) {
            int64_t constant = variant->constants.items[k];
            LIST_PUSH(lowering->scratch, &cases, ((Case){constant, constant, i}));
        }
    }
    size_t count = part->variants.count;
    Op *choice = build_switch(&lowering->builder, tag, (Cases){cases.items, cases.count}, count);
    for (size_t i = 0; i <= count; i++) {
        Value *number = int32_constant(
            lowering, i < count ? variant_number(lowering, part->variants.items[i]) : 0);
        open_region(lowering, choice, i);
        build_yield(&lowering->builder, &number, 1);
        close_region(lowering);
    }
    return op_add_result(choice, TYPE_I32, NULL);
}

void track_tag(Lowering *lowering, Place tag, Value *value)
{
    if (tag.selects)
        activate(lowering, tag.siblings, tag.selects,
                 selected_variant(lowering, tag.selects, as_ordinal(lowering, value)));
}

/* Where there is no tag, writing to a variant is what makes it active. */
Place track_variant(Lowering *lowering, Place fields, const Variant *variant, AccessMode mode,
                    const Expression *access)
{
    if (!fields.state)
        return fields;
    Value *number = int32_constant(lowering, variant_number(lowering, variant));
    Value *word = selector_of(lowering, fields.state, variant->part);
    if (mode == ACCESS_WRITE && !variant->part->tag)
        activate(lowering, fields.state, variant->part, number);
    else
        ensure_that(lowering, admits(lowering, build_load(&lowering->builder, word), number), NULL,
                    "'%s' is in a variant that is not active", quoted_source(lowering, access));
    return anchored(lowering, fields, word, "the active variant was changed");
}

/* ---- Files ---- */

Place track_buffer(Lowering *lowering, Place buffer, Place file)
{
    if (!file.state)
        return buffer;
    Value *count = build_field(&lowering->builder, file.state, FILE_HANDLE);
    return anchored(lowering, buffer, count, "the file was changed");
}

/* The buffer variable is undefined until it is filled or assigned again. */
void track_file_change(Lowering *lowering, Place file)
{
    if (!file.state)
        return;
    Builder *builder = &lowering->builder;
    Value *count = build_field(builder, file.state, FILE_HANDLE);
    build_store(builder, count, build_with_integer(builder, OP_ADD, build_load(builder, count), 1));
    fill_state(lowering, build_field(builder, file.state, FILE_BUFFER), false);
}

/* ---- The heap ---- */

Place track_block(Lowering *lowering, Place block, Value *pointer)
{
    if (!block.state)
        return block;
    return anchored(lowering, block, block_status(lowering, pointer, block.type),
                    "the variable was disposed of");
}

void track_whole_use(Lowering *lowering, Place block, const Expression *access)
{
    if (!block.state || block.type->kind != PASCAL_RECORD || !block.type->fields.variant_part)
        return;
    Value *status = build_load(&lowering->builder, block.anchors->word);
    ensure_that(lowering, build_with_integer(&lowering->builder, OP_EQ, status, 0), NULL,
                "'%s' was made by 'new' with case constants, so it cannot be used whole",
                quoted_source(lowering, access));
}

static int64_t status_for(const Lowering *lowering, const PascalCall *call)
{
    return call->variants.count > 0 ? variant_number(lowering, LIST_LAST(&call->variants)) : 0;
}

void track_new(Lowering *lowering, Value *pointer, const PascalCall *call)
{
    if (!lowering->tracks || call->variants.count == 0)
        return;
    const PascalType *domain = call->arguments.items[0].value->type->element;
    Value *status = block_status(lowering, pointer, domain);
    build_store(&lowering->builder, status, int32_constant(lowering, status_for(lowering, call)));

    Place fields = block_place(lowering, pointer, domain);
    for (size_t i = 0; i < call->variants.count; i++) {
        const Variant *variant = call->variants.items[i];
        Value *word = selector_of(lowering, fields.state, variant->part);
        build_store(&lowering->builder, word,
                    int32_constant(lowering, -variant_number(lowering, variant)));
        fields = variant_place(lowering, fields, variant);
    }
}

/* Takes the place of releasing the block. */
void track_dispose(Lowering *lowering, Value *pointer, const PascalCall *call)
{
    Builder *builder = &lowering->builder;
    const Expression *argument = call->arguments.items[0].value;
    Value *word = block_status(lowering, pointer, argument->type->element);
    Value *status = build_load(builder, word);
    const char *name = quoted_source(lowering, argument);
    ensure_that(lowering, build_with_integer(builder, OP_NE, status, DISPOSED), NULL,
                "'%s' points to a disposed variable", name);
    ensure_that(lowering, build_with_integer(builder, OP_EQ, status, status_for(lowering, call)),
                NULL, "'%s' is disposed of with other case constants than 'new' had", name);
    build_store(builder, word, int32_constant(lowering, DISPOSED));
}
