/* Which storage a program exposes to addresses, and must therefore lie in raw memory (memory.c).
 *
 * A variable is exposed by itself. A parameter that is passed by reference exposes all its
 * arguments. A heap block exposes all that a pointer of the same kind can point to, and likewise
 * the components of a dynamic array or long string. */
#include "phase1/lower/lowering.h"

/* Equivalent types have equal keys. */
typedef struct {
    const void *innermost;
    uintptr_t wrapping; /* 1 if it lies in arrays; 2 more for the components of a shared row */
} StorageKey;

static StorageKey key_of(const PascalType *type, bool is_in_row)
{
    static const char KINDS[PASCAL_LIST + 1][sizeof(int64_t) + 1];
    StorageKey key = {.wrapping = 2 * (uintptr_t)is_in_row};
    for (; is_row(type); type = type->element)
        key.wrapping |= 1;
    size_t size = type->kind == PASCAL_REAL      ? real_bits(type) / 16
                  : type->kind == PASCAL_INTEGER ? storing_integer_type(type->low, type->high)->size
                                                 : 0;
    key.innermost = type->kind == PASCAL_RECORD ? (const void *)type : &KINDS[type->kind][size];
    return key;
}

static void mark_raw(Survey *survey, StorageKey key)
{
    dictionary_put(survey->arena, &survey->raw_kinds, &key, sizeof key, survey);
}

/* Of a pointer type, a dynamic array or a long string. */
bool refers_to_raw(const Survey *survey, const PascalType *type)
{
    if (type->element == &UNTYPED_TYPE)
        return true;
    if (!type->element || survey->raw_kinds.count == 0)
        return false;
    StorageKey key = key_of(type->element, is_shared(type));
    return dictionary_get(&survey->raw_kinds, &key, sizeof key) != NULL;
}

static void expose_referents(Survey *survey, const PascalType *type)
{
    if (type->element && (type->kind == PASCAL_POINTER || is_shared(type)))
        mark_raw(survey, key_of(type->element, is_shared(type)));
}

bool is_exposed(const Survey *survey, const Symbol *variable)
{
    return variable->type == &UNTYPED_TYPE || map_get(&survey->exposed, variable);
}

bool is_passed_by_reference(const Symbol *parameter)
{
    const PascalType *type = parameter->type;
    return parameter->kind == SYMBOL_VAR_PARAMETER ||
           (parameter->kind == SYMBOL_VALUE_PARAMETER && parameter->is_constant &&
            is_structure(type));
}

void expose_storage(Survey *survey, const Expression *access)
{
    while (enclosing_variable(access))
        access = enclosing_variable(access);
    if (access->kind == EXPRESSION_DEREFERENCE) {
        expose_referents(survey, access->operand->type);
    } else if (access->kind == EXPRESSION_INDEX) {
        expose_referents(survey, access->index.array->type);
    } else if (access->kind == EXPRESSION_VARIABLE && !map_get(&survey->exposed, access->symbol)) {
        map_put(survey->arena, &survey->exposed, access->symbol, access);
        LIST_PUSH(survey->arena, &survey->newly_exposed, access->symbol);
    }
}

static void expose_argument(Survey *survey, const Symbol *formal, const Expression *actual)
{
    const Expression *whole = actual->kind == EXPRESSION_SLICE ? actual->slice.row : actual;
    if (formal->type->kind == PASCAL_OPEN_ARRAY && is_shared(whole->type))
        expose_referents(survey, whole->type);
    else
        expose_storage(survey, whole);
}

/* The IR wants an argument to be a component in its own shape, unless it lies in a union. */
static bool is_reinterpreted(const Expression *access)
{
    for (; access; access = enclosing_variable(access))
        if (access->kind == EXPRESSION_OVERLAY ||
            (access->kind == EXPRESSION_FIELD && access->field.record->type->is_tight))
            return true;
    return false;
}

/* For an argument whose storage the callee gets to see. */
void survey_reference(Survey *survey, const Symbol *formal, const Expression *actual)
{
    bool is_lone_component =
        formal->type->kind == PASCAL_OPEN_ARRAY && formal->type != &CHARACTERS_TYPE &&
        (!is_row(actual->type) || are_equivalent(actual->type, formal->type->element));
    if (formal->type == &UNTYPED_TYPE || is_lone_component || is_reinterpreted(actual)) {
        expose_storage(survey, actual);
    } else if (is_passed_by_reference(formal)) {
        ArgumentUses *uses = map_get(&survey->arguments, formal);
        if (!uses) {
            uses = NEW(survey->arena, ArgumentUses);
            map_put(survey->arena, &survey->arguments, formal, uses);
        }
        LIST_PUSH(survey->arena, uses, actual);
    }
}

const PascalType *dynamic_copy_type(Arena *arena, const PascalType *open_array)
{
    PascalType *type = NEW(arena, PascalType);
    *type = (PascalType){PASCAL_DYNAMIC_ARRAY, .is_counted = true, .element = open_array->element};
    return type;
}

void spread_exposure(Survey *survey)
{
    while (survey->newly_exposed.count > 0) {
        const Symbol *formal = LIST_POP(&survey->newly_exposed);
        if (formal->type->kind == PASCAL_OPEN_ARRAY && !is_passed_by_reference(formal))
            expose_referents(survey, dynamic_copy_type(survey->arena, formal->type));
        const ArgumentUses *uses = map_get(&survey->arguments, formal);
        for (size_t i = 0; uses && i < uses->count; i++)
            expose_argument(survey, formal, uses->items[i]);
    }
}

static void survey_conversion(Survey *survey, const Expression *conversion)
{
    const PascalType *from = conversion->operand->type, *to = conversion->type;
    if (conversion->kind == EXPRESSION_OVERLAY && to->size > from->size)
        expose_storage(survey, conversion->operand);
    if (!are_equivalent(from, to)) {
        expose_referents(survey, from);
        expose_referents(survey, to);
    }
}

/* What the expression exposes by itself. */
void survey_exposure(Survey *survey, const Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_ADDRESS:
        expose_storage(survey, expression->operand);
        expose_referents(survey, expression->type);
        break;
    case EXPRESSION_CAST:
    case EXPRESSION_OVERLAY:
        survey_conversion(survey, expression);
        break;
    case EXPRESSION_INDEX:
        if (expression->index.array->type->kind == PASCAL_POINTER)
            expose_referents(survey, expression->index.array->type);
        else if (overruns(expression) && !(expression->span.switches & SWITCH_RANGE))
            expose_storage(survey, expression->index.array);
        break;
    case EXPRESSION_BINARY:
        for (size_t i = 0; i < 2; i++) {
            const PascalType *type = (i ? expression->binary.right : expression->binary.left)->type;
            Operator operation = expression->binary.operation;
            if (type->kind == PASCAL_POINTER && operation != OPERATOR_EQUAL &&
                operation != OPERATOR_NOT_EQUAL)
                expose_referents(survey, type);
        }
        break;
    default:
        break;
    }
}
