/* Pointers and untyped parameters that pass addresses to each other form one class, as in
 * Steensgaard's analysis. A class collects *sights*: the types of the variables whose addresses
 * enter it, and the types as which its storage is accessed. An access conflicts with any sight that
 * has no size of scalar in common with it.
 *
 * Addresses are not followed through integers or through pointers to pointers, and the variants of
 * a record are taken to be used one at a time. */
#include "phase1/lower/byte_order.h"

#include <strings.h>

#include "phase1/layout.h"

#define WAIVER "ANY_BYTE_ORDER"

typedef struct {
    const Expression *expression;
    const PascalType *type;
    bool is_access;
} Sight;

typedef struct Class {
    struct Class *leader; /* NULL if it leads itself */
    LIST(Sight) sights;   /* no two of one kind with the same sizes */
} Class;

struct ByteOrderWatch {
    Arena *arena;
    const Compilation *compilation;
    Map classes;   /* of symbols */
    Map sizes;     /* of types */
    Map addressed; /* the accesses of which only the address is used */
    bool has_refused;
};

ByteOrderWatch *byte_order_watch(Arena *arena, const Compilation *compilation)
{
    const Phase1Options *options = compilation->options;
    if (!options->is_big_endian)
        return NULL;
    for (size_t i = 0; i < options->defines.count; i++)
        if (strcasecmp(options->defines.items[i], WAIVER) == 0)
            return NULL;
    ByteOrderWatch *watch = NEW(arena, ByteOrderWatch);
    *watch = (ByteOrderWatch){arena, .compilation = compilation};
    return watch;
}

/* ---- Sights ---- */

/* The sizes of the scalars in a type. They are powers of two, so each is a bit. */
static uint64_t scalar_sizes(ByteOrderWatch *watch, const PascalType *type)
{
    if (type->kind == PASCAL_SHORT_STRING)
        return 1;
    if (is_array(type) || type->kind == PASCAL_OPEN_ARRAY)
        return scalar_sizes(watch, type->element);
    const uint64_t *known = map_get(&watch->sizes, type);
    if (known)
        return *known;

    uint64_t *sizes = NEW(watch->arena, uint64_t);
    if (is_ordinal(type) || is_number(type) || type->kind == PASCAL_POINTER)
        *sizes = measure_type(type, watch->compilation->options->layout);
    if (type->kind == PASCAL_SET) /* which is one short word, or long ones */
        *sizes = measure_type(type, watch->compilation->options->layout) < INT64_TYPE.size
                     ? LONGINT_TYPE.size
                     : INT64_TYPE.size;
    for (size_t i = 0; i < type->members.count; i++)
        *sizes |= scalar_sizes(watch, type->members.items[i]->type);
    map_put(watch->arena, &watch->sizes, type, sizes);
    return *sizes;
}

static void compare_sights(ByteOrderWatch *watch, Sight sight, Sight other)
{
    uint64_t sizes = scalar_sizes(watch, sight.type), others = scalar_sizes(watch, other.type);
    if (watch->has_refused || !sizes || !others || (sizes & others))
        return;
    watch->has_refused = true;
    Diagnostics *diagnostics = watch->compilation->diagnostics;
    const char *name = pascal_type_text(watch->arena, sight.type);
    const char *other_name = pascal_type_text(watch->arena, other.type);
    report_error(diagnostics, sight.expression->span.start,
                 "seeing the same storage as '%s' and as '%s' needs little-endian byte order, "
                 "which the target lacks; if the program is right in either order, say -d" WAIVER,
                 name, other_name);
    report_note(diagnostics, other.expression->span.start, "here it is seen as '%s'", other_name);
}

/* ---- Classes ---- */

static Class *leader_of(Class *member)
{
    while (member->leader) {
        if (member->leader->leader)
            member->leader = member->leader->leader;
        member = member->leader;
    }
    return member;
}

static void add_sight(ByteOrderWatch *watch, Class *member, Sight sight)
{
    member = leader_of(member);
    for (size_t i = 0; i < member->sights.count; i++) {
        Sight other = member->sights.items[i];
        if (sight.is_access == other.is_access &&
            scalar_sizes(watch, sight.type) == scalar_sizes(watch, other.type))
            return;
        if (sight.is_access || other.is_access)
            compare_sights(watch, sight.is_access ? sight : other, sight.is_access ? other : sight);
    }
    LIST_PUSH(watch->arena, &member->sights, sight);
}

static void join(ByteOrderWatch *watch, Class *first, Class *second)
{
    first = leader_of(first);
    second = leader_of(second);
    if (first == second)
        return;
    second->leader = first;
    for (size_t i = 0; i < second->sights.count; i++)
        add_sight(watch, first, second->sights.items[i]);
}

static Class *class_of_symbol(ByteOrderWatch *watch, const Symbol *symbol)
{
    Class *member = map_get(&watch->classes, symbol);
    if (!member) {
        member = NEW(watch->arena, Class);
        map_put(watch->arena, &watch->classes, symbol, member);
    }
    return member;
}

static Class *class_of_variable(ByteOrderWatch *watch, const Expression *where,
                                const PascalType *type)
{
    Class *member = NEW(watch->arena, Class);
    add_sight(watch, member, (Sight){where, type, .is_access = false});
    return member;
}

/* The pointer through which the access goes directly, or NULL. */
static const Expression *pointer_to(const Expression *access)
{
    if (access->kind == EXPRESSION_INDEX && access->index.array->type->kind == PASCAL_POINTER)
        return access->index.array;
    return access->kind == EXPRESSION_DEREFERENCE ? access->operand : NULL;
}

static Class *class_of_pointer(ByteOrderWatch *watch, const Expression *pointer);

static Class *class_of_storage(ByteOrderWatch *watch, const Expression *access)
{
    if (pointer_to(access))
        return class_of_pointer(watch, pointer_to(access));
    if (access->kind == EXPRESSION_OVERLAY)
        return class_of_storage(watch, access->operand);
    if (access->kind == EXPRESSION_VARIABLE && access->type == &UNTYPED_TYPE)
        return class_of_symbol(watch, access->symbol);
    return class_of_variable(watch, access, access->type);
}

/* The components of an array of pointers share its class. The library's pointers are fresh. */
static Class *class_of_pointer(ByteOrderWatch *watch, const Expression *pointer)
{
    const PascalRoutine *callee =
        pointer->kind == EXPRESSION_CALL ? pointer->call->callee->routine : NULL;
    if (callee && !callee->is_library)
        return class_of_symbol(watch, callee->result);
    switch (pointer->kind) {
    case EXPRESSION_ADDRESS:
        return class_of_storage(watch, pointer->operand);
    case EXPRESSION_CONVERT:
    case EXPRESSION_CAST:
    case EXPRESSION_OVERLAY:
        return is_shared(pointer->operand->type)
                   ? class_of_variable(watch, pointer, pointer->operand->type->element)
                   : class_of_pointer(watch, pointer->operand);
    case EXPRESSION_BINARY:
        return class_of_pointer(watch, pointer->binary.right->type->kind == PASCAL_POINTER
                                           ? pointer->binary.right
                                           : pointer->binary.left);
    case EXPRESSION_VARIABLE:
        return class_of_symbol(watch, pointer->symbol);
    case EXPRESSION_FIELD:
        return class_of_symbol(watch, pointer->field.symbol);
    default:
        return pointer->kind == EXPRESSION_INDEX && !pointer_to(pointer)
                   ? class_of_pointer(watch, pointer->index.array)
                   : NEW(watch->arena, Class);
    }
}

/* ---- The program ---- */

static void use_only_address(ByteOrderWatch *watch, const Expression *access)
{
    map_put(watch->arena, &watch->addressed, access, access);
}

/* A routine of the library that has two untyped parameters, as Move has, matches their bytes. */
static void watch_call(ByteOrderWatch *watch, const PascalCall *call)
{
    bool is_library = call->callee->routine && call->callee->routine->is_library;
    Sight earlier = {0};
    for (size_t i = 0; i < call->arguments.count; i++) {
        const Symbol *formal = call->callee->type->parameters.items[i];
        const Expression *actual = call->arguments.items[i].value;
        if (formal->type == &UNTYPED_TYPE)
            use_only_address(watch, actual);
        if (formal->type == &UNTYPED_TYPE && is_library) {
            Sight sight = {actual, actual->type, .is_access = true};
            if (earlier.type && !pointer_to(actual) && !pointer_to(earlier.expression))
                compare_sights(watch, sight, earlier);
            earlier = sight;
        } else if (formal->type == &UNTYPED_TYPE) {
            join(watch, class_of_symbol(watch, formal), class_of_storage(watch, actual));
        } else if (formal->type->kind == PASCAL_POINTER && !is_library) {
            join(watch, class_of_symbol(watch, formal), class_of_pointer(watch, actual));
        }
    }
}

void watch_expression(ByteOrderWatch *watch, const Expression *expression)
{
    bool is_overlay = expression->kind == EXPRESSION_OVERLAY;
    if (expression->kind == EXPRESSION_CALL &&
        expression->call->callee->kind != SYMBOL_REQUIRED_ROUTINE)
        watch_call(watch, expression->call);
    if (is_overlay || expression->kind == EXPRESSION_ADDRESS)
        use_only_address(watch, expression->operand);
    if ((is_overlay || pointer_to(expression)) && !map_get(&watch->addressed, expression))
        add_sight(watch, class_of_storage(watch, expression),
                  (Sight){expression, expression->type, .is_access = true});
}

void watch_assignment(ByteOrderWatch *watch, const Expression *target, const Expression *value)
{
    if (target->type->kind == PASCAL_POINTER)
        join(watch, class_of_pointer(watch, target), class_of_pointer(watch, value));
}
