/* The conversions of Turbo and Free Pascal: those that an assignment or a call makes unasked, with
 * the cost by which an overload is chosen, and casts. */
#include <stdlib.h>

#include "phase1/check/checker.h"
#include "phase1/layout.h"

/* Each step outweighs any difference of size within the one before. */
enum { WIDENING = 20, TO_TEXT = 60, NARROWING = 200, TO_REAL = 1000, BY_OPERATOR = 5000 };

static int cost_if(bool is_possible, int cost)
{
    return is_possible ? cost : NO_CONVERSION;
}

static int size_distance(const PascalType *a, const PascalType *b)
{
    return abs((int)a->size - (int)b->size);
}

static int integer_cost(const Expression *value, const PascalType *target)
{
    const PascalType *host = value->type->host;
    if (are_equivalent(host, target))
        return 0;
    int distance = 2 * size_distance(host, target) + ((host->low < 0) != (target->low < 0));
    return (always_fits(value, target) ? WIDENING : NARROWING) + distance;
}

/* Where the library has a routine for promoted reals, only an `extended` takes its twin. */
static int real_cost(const PascalType *type, const PascalType *target)
{
    int surcharge = target == &EXTENDED_TYPE;
    if (type->kind == PASCAL_INTEGER)
        return TO_REAL + (int)target->size + surcharge;
    if (type == target || type->kind != PASCAL_REAL)
        return cost_if(type == target, 0);
    return (wider_real_type(type, target) == target ? WIDENING : NARROWING) +
           size_distance(type, target) + surcharge;
}

static int pointer_cost(const Expression *value, const PascalType *target)
{
    const PascalType *type = value->type;
    if (type->kind == PASCAL_POINTER)
        return cost_if(type == &NIL_TYPE || type->is_address || type->element == &UNTYPED_TYPE ||
                           target->element == &UNTYPED_TYPE,
                       WIDENING);
    bool is_terminated =
        type->kind == PASCAL_ARRAY && type->index->low == 0 && is_variable_access(value);
    return cost_if(is_pchar(target) && is_textual(type) &&
                       (value->kind == EXPRESSION_CONSTANT || is_terminated),
                   NARROWING);
}

static bool is_list(const Expression *value)
{
    bool has_range = false;
    for (size_t i = 0; value->kind == EXPRESSION_SET && i < value->members.count; i++)
        has_range |= value->members.items[i].last != NULL;
    return value->kind == EXPRESSION_SET && !has_range;
}

static bool holds_any_values(Checker *checker, const PascalType *array)
{
    return array->element == library_symbol(checker, "TVarRec")->type;
}

static int array_cost(Checker *checker, const Expression *value, const PascalType *target)
{
    const PascalType *type = value->type;
    if (is_row(type) && are_equivalent(type->element, target->element))
        return WIDENING;
    if (!is_list(value))
        return target->kind == PASCAL_OPEN_ARRAY
                   ? cost_if(are_equivalent(type, target->element), NARROWING)
                   : cost_if(type == &NIL_TYPE, WIDENING);
    int worst = 0;
    for (size_t i = 0; i < value->members.count && !holds_any_values(checker, target); i++) {
        int cost = conversion_cost(checker, value->members.items[i].first, target->element);
        if (cost == NO_CONVERSION)
            return cost;
        worst = cost > worst ? cost : worst;
    }
    return WIDENING + worst;
}

static int predefined_cost(Checker *checker, const Expression *value, const PascalType *target)
{
    const PascalType *type = value->type;
    if (target == &FILE_HANDLE_TYPE)
        return cost_if(is_file(type) || type == target, type != target);
    if (target->kind == PASCAL_INTEGER && type->kind == PASCAL_INTEGER)
        return integer_cost(value, target);
    if (target->kind == PASCAL_REAL && type != &UNKNOWN_TYPE)
        return real_cost(type, target);
    if (are_equivalent(type, target))
        return cost_if(!target->contains_file, 0);
    if (target == &CHARACTERS_TYPE || is_varying_string(target))
        return cost_if(is_textual(type), TO_TEXT - (type->kind == target->kind));
    switch (target->kind) {
    case PASCAL_POINTER:
        return pointer_cost(value, target);
    case PASCAL_ARRAY:
        return cost_if(is_character_array(target) && is_textual(type), NARROWING);
    case PASCAL_DYNAMIC_ARRAY:
    case PASCAL_OPEN_ARRAY:
        return array_cost(checker, value, target);
    case PASCAL_PROCEDURAL:
        return cost_if(type == &NIL_TYPE, WIDENING);
    default:
        return cost_if(type != &NIL_TYPE && are_compatible(target, type), WIDENING);
    }
}

/* The declared `:=` that turns the value into a `target`, or NULL. */
static const Symbol *find_converter(Checker *checker, const Expression *value,
                                    const PascalType *target)
{
    SymbolList candidates = visible_operators(checker, ":=");
    const Symbol *best = NULL;
    int least = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        const PascalType *type = candidates.items[i]->type;
        if (type->parameters.count != 1 || !are_equivalent(type->result, target))
            continue;
        int cost = predefined_cost(checker, value, type->parameters.items[0]->type);
        if (cost != NO_CONVERSION && (!best || cost < least)) {
            best = candidates.items[i];
            least = cost;
        }
    }
    return best;
}

int conversion_cost(Checker *checker, const Expression *value, const PascalType *target)
{
    int cost = predefined_cost(checker, value, target);
    return cost != NO_CONVERSION ? cost
                                 : cost_if(find_converter(checker, value, target), BY_OPERATOR);
}

/* ---- Converting ---- */

static void become_result(Checker *checker, Expression *value, const Symbol *function)
{
    Expression *call = CALL_NODE(checker, value->span, function, value);
    check_expression(checker, call);
    replace_node(value, call);
}

/* A PChar, and an array of characters that counts from 0, end at the first chr(0). */
void convert_to_text(Checker *checker, Expression *value)
{
    if (is_pchar(value->type))
        become_result(checker, value, library_symbol(checker, "StrPas"));
    else if (value->type->kind == PASCAL_ARRAY && value->type->index->low == 0)
        become_result(checker, value, library_symbol(checker, "Terminated"));
}

static void convert_node(Checker *checker, Expression *value, ExpressionKind kind,
                         const PascalType *type)
{
    wrap_node(checker, value, kind, type);
    fold_expression(checker, value);
}

void cast_ordinal(Checker *checker, Expression *value, const PascalType *type)
{
    convert_node(checker, value, EXPRESSION_CAST, type);
}

static void convert_list(Checker *checker, Expression *list, const PascalType *target)
{
    SetMemberList members = {0};
    for (size_t i = 0; i < (list->kind == EXPRESSION_SET ? list->members.count : 1); i++) {
        Expression *member =
            copy_node(checker, list->kind == EXPRESSION_SET ? list->members.items[i].first : list);
        if (holds_any_values(checker, target) && member->type != target->element)
            become_result(checker, member, library_symbol(checker, "AnyValue"));
        else
            convert_value(checker, member, target->element);
        LIST_PUSH(checker->arena, &members, ((SetMember){member, NULL}));
    }
    PascalType *type = new_type(checker, PASCAL_ARRAY, (Span){0});
    type->index = bounded_integer(checker, &LONGINT_TYPE, 0, (Wide)members.count - 1);
    type->element = target->element;
    add_component(type, type->element);
    *list = (Expression){EXPRESSION_LIST, .span = list->span, type, .members = members};
}

static void convert_array(Checker *checker, Expression *value, const PascalType *target)
{
    if (value->type == &NIL_TYPE) {
        *value = (Expression){EXPRESSION_ZERO, .span = value->span, target};
        return;
    }
    if (!is_row(value->type) || !are_equivalent(value->type->element, target->element))
        convert_list(checker, value, target);
    if (target->kind == PASCAL_DYNAMIC_ARRAY)
        wrap_node(checker, value, EXPRESSION_CONVERT, target);
}

static void convert_pointer(Checker *checker, Expression *value, const PascalType *target)
{
    if (value->type == &NIL_TYPE)
        value->type = target;
    else
        wrap_node(checker, value,
                  value->type->kind == PASCAL_POINTER || value->kind == EXPRESSION_CONSTANT
                      ? EXPRESSION_CAST
                      : EXPRESSION_ADDRESS,
                  target);
}

static void convert_predefined(Checker *checker, Expression *value, const PascalType *target)
{
    const PascalType *type = value->type;
    if (type == &UNKNOWN_TYPE || target == &UNKNOWN_TYPE || type == target)
        return;
    if (target == &EXTENDED_TYPE && type == &PROMOTED_REAL_TYPE &&
        compute_in_extended(checker, value))
        return;
    if (target->kind == PASCAL_REAL) {
        convert_node(checker, value,
                     type->kind == PASCAL_REAL ? EXPRESSION_CONVERT : EXPRESSION_TO_REAL, target);
    } else if (target == &FILE_HANDLE_TYPE) {
        wrap_node(checker, value, EXPRESSION_CONVERT, target);
    } else if (target->kind == PASCAL_INTEGER) {
        warn_if_out_of_range(checker, value, target, "value");
        convert_node(checker, value, EXPRESSION_CONVERT, target);
    } else if (are_equivalent(type, target)) {
        return;
    } else if (target == &CHARACTERS_TYPE) {
        convert_to_text(checker, value);
    } else if (is_varying_string(target) || target->kind == PASCAL_ARRAY) {
        convert_to_text(checker, value);
        if (value->type != target)
            wrap_node(checker, value, EXPRESSION_CONVERT, target);
    } else if (is_row(target)) {
        convert_array(checker, value, target);
    } else if (target->kind == PASCAL_POINTER || target->kind == PASCAL_PROCEDURAL) {
        convert_pointer(checker, value, target);
    }
}

bool convert_value(Checker *checker, Expression *value, const PascalType *target)
{
    if (target->kind != PASCAL_PROCEDURAL)
        call_if_function(checker, value);
    if (predefined_cost(checker, value, target) != NO_CONVERSION) {
        convert_predefined(checker, value, target);
        return true;
    }
    const Symbol *converter = find_converter(checker, value, target);
    if (converter)
        become_result(checker, value, converter);
    return converter != NULL;
}

/* ---- Casts ---- */

static bool is_word_like(const PascalType *type)
{
    return is_ordinal(type) || type->kind == PASCAL_POINTER;
}

uint64_t size_of(const Checker *checker, const PascalType *type)
{
    return measure_type(type, checker->compilation->options->layout);
}

static bool can_overlay(const Checker *checker, const PascalType *type, const PascalType *target)
{
    if (type->kind == PASCAL_UNTYPED)
        return !target->contains_file;
    bool is_data = type->kind <= PASCAL_RECORD || type->kind == PASCAL_SHORT_STRING;
    return is_data && type->kind != PASCAL_CONFORMANT && type != &NIL_TYPE &&
           !type->contains_file && !target->contains_file && !type->is_counted &&
           !target->is_counted && !(type->kind == PASCAL_SET && !type->size) &&
           target->kind != PASCAL_PROCEDURAL && size_of(checker, type) == size_of(checker, target);
}

/* A cast of a variable to a type of its size is a variable too. */
void take_cast_as_variable(const Checker *checker, Expression *cast)
{
    if (cast->kind != EXPRESSION_CAST)
        return;
    take_cast_as_variable(checker, cast->operand);
    if (is_variable_access(cast->operand) && can_overlay(checker, cast->operand->type, cast->type))
        cast->kind = EXPRESSION_OVERLAY;
}

bool cast_value(Checker *checker, Expression *value, const PascalType *target)
{
    const PascalType *type = value->type;
    if (type != &NIL_TYPE && is_word_like(target) &&
        (is_word_like(type) || (is_shared(type) && target->kind == PASCAL_POINTER))) {
        if (is_pchar(target) && type->kind == PASCAL_CHAR)
            return convert_value(checker, value, target);
        cast_ordinal(checker, value, target);
    } else if (target->kind != PASCAL_ARRAY &&
               conversion_cost(checker, value, target) != NO_CONVERSION) {
        convert_value(checker, value, target);
    } else if (can_overlay(checker, type, target)) {
        wrap_node(checker, value, EXPRESSION_OVERLAY, target);
    } else {
        return convert_value(checker, value, target);
    }
    return true;
}
