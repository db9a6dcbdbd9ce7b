/* The types of operations and of set constructors (6.7.1, 6.7.2). */
#include "phase1/check/checker.h"

static PascalType *new_set_type(Checker *checker, const PascalType *base, Extent members)
{
    PascalType *type = new_type(checker, PASCAL_SET, (Span){0});
    type->element = base;
    type->low = members.low;
    type->high = members.high;
    return type;
}

/* The members of a constructor must agree with the first one, whose host type is `*base`. */
static bool check_member(Checker *checker, Expression *member, const PascalType **base)
{
    check_expression(checker, member);
    if (!require_class(checker, member, &AN_ORDINAL, "a member of a set"))
        return false;
    if (!*base)
        *base = member->type->kind == PASCAL_INTEGER ? &INTEGER_TYPE : member->type->host;
    if (!are_compatible(member->type, *base))
        report_error(checker->diagnostics, member->span.start,
                     "this member must be of type %s like the first, not %s",
                     quote_type(checker, *base), quote_type_of(checker, member));
    return are_compatible(member->type, *base);
}

/* With extensions, brackets may hold the components of an array too. */
static bool is_list(Checker *checker, SetMemberList members)
{
    bool is_mixed = false;
    for (size_t i = 0; i < members.count; i++) {
        if (members.items[i].last)
            return false;
        const PascalType *type = check_expression(checker, members.items[i].first);
        is_mixed |= type != &UNKNOWN_TYPE &&
                    !(is_ordinal(type) && are_compatible(type, members.items[0].first->type));
    }
    return is_mixed;
}

const PascalType *check_set(Checker *checker, Expression *set)
{
    if (set->members.count == 0)
        return &EMPTY_SET_TYPE;
    if (dialect_of(checker)->has_varying_rows && is_list(checker, set->members))
        return &LIST_TYPE;
    const PascalType *base = NULL;
    Extent members = {0, -1};
    bool is_sound = true;
    for (size_t i = 0; i < set->members.count; i++) {
        SetMember member = set->members.items[i];
        is_sound &= check_member(checker, member.first, &base);
        if (member.last)
            is_sound &= check_member(checker, member.last, &base);
        Extent range = {declared_values(member.first).low,
                        declared_values(member.last ? member.last : member.first).high};
        members = extent_hull(members, extent_overlap(range, type_extent(&INTEGER_TYPE)));
    }
    if (!is_sound)
        return &UNKNOWN_TYPE;
    PascalType *type = new_set_type(checker, base, members);
    type->either_packing = true;
    return type;
}

/* The operand has been checked. A sign is folded into a constant. */
const PascalType *check_unary(Checker *checker, Expression *unary)
{
    const Expression *operand = unary->operand;
    const PascalType *extended =
        dialect_of(checker)->has_extended_operators ? check_extended_unary(checker, unary) : NULL;
    if (extended)
        return extended;
    if (unary->kind == EXPRESSION_NOT)
        return require_class(checker, operand, &A_BOOLEAN, "the operand of 'not'") ? &BOOLEAN_TYPE
                                                                                   : &UNKNOWN_TYPE;
    if (!require_class(checker, operand, &A_NUMBER, "what follows a sign"))
        return &UNKNOWN_TYPE;

    bool is_real = operand->type == &REAL_TYPE;
    if (operand->kind == EXPRESSION_CONSTANT) {
        Constant value = operand->constant;
        if (unary->kind == EXPRESSION_NEGATE)
            value =
                is_real ? (Constant){.real = -value.real} : (Constant){.ordinal = -value.ordinal};
        unary->kind = EXPRESSION_CONSTANT;
        unary->constant = value;
    }
    return is_real ? &REAL_TYPE : &INTEGER_TYPE;
}

static const PascalType *refuse_operands(Checker *checker, const Expression *binary,
                                         const char *hint)
{
    Operator operation = binary->binary.operation;
    report_error(checker->diagnostics, binary->binary.location,
                 "'%s' cannot be applied to %s and %s%s", operator_name(operation),
                 quote_type_of(checker, binary->binary.left),
                 quote_type_of(checker, binary->binary.right), hint);
    note_mismatch(checker, binary->binary.left->type, binary->binary.right);
    return &UNKNOWN_TYPE;
}

static const PascalType *convert_operands(Checker *checker, Expression *binary)
{
    Expression *left = binary->binary.left;
    Expression *right = binary->binary.right;
    Operator operation = binary->binary.operation;
    if (left->type != &REAL_TYPE && right->type != &REAL_TYPE && operation != OPERATOR_DIVIDE)
        return &INTEGER_TYPE;
    convert_to_real(checker, left);
    convert_to_real(checker, right);
    return &REAL_TYPE;
}

static const PascalType *combine_sets(Checker *checker, Operator operation, const PascalType *left,
                                      const PascalType *right)
{
    Extent members = type_extent(left);
    if (operation == OPERATOR_ADD || operation == OPERATOR_EITHER)
        members = extent_hull(members, type_extent(right));
    else if (operation == OPERATOR_MULTIPLY)
        members = extent_overlap(members, type_extent(right));

    const PascalType *base = left->element ? left->element : right->element;
    if (!base)
        return &EMPTY_SET_TYPE;
    PascalType *type = new_set_type(checker, base->host, members);
    type->packed = left->packed || right->packed;
    type->either_packing = left->either_packing && right->either_packing;
    return type;
}

static bool is_text_value(const PascalType *type)
{
    return is_string(type) || type->kind == PASCAL_CHAR;
}

static const PascalType *check_arithmetic(Checker *checker, Expression *binary)
{
    Operator operation = binary->binary.operation;
    const PascalType *left = binary->binary.left->type;
    const PascalType *right = binary->binary.right->type;
    if (is_number(left) && is_number(right))
        return convert_operands(checker, binary);
    if (left->kind == PASCAL_SET && are_compatible(left, right) && operation != OPERATOR_DIVIDE)
        return combine_sets(checker, operation, left, right);
    if (operation == OPERATOR_ADD && is_text_value(left) && is_text_value(right)) {
        refuse_extension(checker->compilation, binary->binary.location, "joining strings with '+'");
        return &UNKNOWN_TYPE;
    }
    return refuse_operands(checker, binary, "");
}

static const PascalType *check_integer_division(Checker *checker, const Expression *binary)
{
    Operator operation = binary->binary.operation;
    const char *what = operation == OPERATOR_DIV ? "an operand of 'div'" : "an operand of 'mod'";
    const Expression *divisor = binary->binary.right;
    if (require_class(checker, binary->binary.left, &AN_INTEGER, what) &&
        require_class(checker, divisor, &AN_INTEGER, what) &&
        divisor->kind == EXPRESSION_CONSTANT && divisor->constant.ordinal == 0)
        report_warning(checker->diagnostics, binary->binary.location, "this divides by zero");
    return &INTEGER_TYPE;
}

static const PascalType *check_logic(Checker *checker, const Expression *binary, bool is_compared)
{
    const PascalType *left = binary->binary.left->type;
    const PascalType *right = binary->binary.right->type;
    if (left->kind == PASCAL_BOOLEAN && right->kind == PASCAL_BOOLEAN)
        return &BOOLEAN_TYPE;
    if (is_compared)
        return refuse_operands(
            checker, binary,
            "; it binds more tightly than a comparison, so put that in parentheses");
    if (left->kind != PASCAL_INTEGER || right->kind != PASCAL_INTEGER)
        return refuse_operands(checker, binary, "");
    refuse_extension(checker->compilation, binary->binary.location, "'and' or 'or' on integers");
    return &UNKNOWN_TYPE;
}

static const PascalType *check_membership(Checker *checker, const Expression *binary)
{
    const Expression *member = binary->binary.left;
    const Expression *set = binary->binary.right;
    if (require_class(checker, member, &AN_ORDINAL, "the left operand of 'in'") &&
        require_class(checker, set, &A_SET, "the right operand of 'in'") && set->type->element &&
        !are_compatible(member->type, set->type->element))
        refuse_operands(checker, binary, "");
    return &BOOLEAN_TYPE;
}

/* NULL if values of the type can be compared so, else the end of a message that says why not. */
static const char *object_to_comparison(Operator operation, const PascalType *type)
{
    bool is_equality = operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL;
    bool is_strict = operation == OPERATOR_LESS || operation == OPERATOR_GREATER;
    if (is_ordinal(type) || is_string(type))
        return NULL;
    if (type->kind == PASCAL_POINTER)
        return is_equality ? NULL : "; pointers have no order";
    if (type->kind == PASCAL_SET)
        return is_strict ? "; inclusion is tested with '<=' and '>='" : NULL;
    return "; files, records, and arrays other than strings cannot be compared";
}

static const PascalType *check_comparison(Checker *checker, Expression *binary)
{
    const PascalType *left = binary->binary.left->type;
    const PascalType *right = binary->binary.right->type;
    if (is_number(left) && is_number(right)) {
        convert_operands(checker, binary);
        return &BOOLEAN_TYPE;
    }
    const char *objection =
        are_compatible(left, right) ? object_to_comparison(binary->binary.operation, left) : "";
    if (objection)
        refuse_operands(checker, binary, objection);
    return &BOOLEAN_TYPE;
}

static const PascalType *check_operation(Checker *checker, Expression *binary, bool is_compared);

/* `is_compared` tells an `and` or `or` that it has taken part of a comparison as its operand. */
static const PascalType *check_operand(Checker *checker, Expression *operand, bool is_compared)
{
    if (operand->kind != EXPRESSION_BINARY || operand->parenthesized || operand->type)
        return check_expression(checker, operand);
    operand->type = check_operation(checker, operand, is_compared);
    fold_expression(checker, operand);
    return operand->type;
}

static const PascalType *check_operation(Checker *checker, Expression *binary, bool is_compared)
{
    Operator operation = binary->binary.operation;
    is_compared |= operation >= OPERATOR_EQUAL;
    const PascalType *left = check_operand(checker, binary->binary.left, is_compared);
    const PascalType *right = check_operand(checker, binary->binary.right, is_compared);
    if (left == &UNKNOWN_TYPE || right == &UNKNOWN_TYPE)
        return &UNKNOWN_TYPE;
    const PascalType *extended = dialect_of(checker)->has_extended_operators
                                     ? check_extended_operation(checker, binary)
                                     : NULL;
    if (extended)
        return extended;
    switch (operation) {
    case OPERATOR_EITHER:
        return left->kind == PASCAL_SET ? check_arithmetic(checker, binary)
                                        : refuse_operands(checker, binary, "");
    case OPERATOR_XOR:
    case OPERATOR_SHL:
    case OPERATOR_SHR:
        return refuse_operands(checker, binary, "");
    case OPERATOR_POWER:
        return refuse_operands(checker, binary, "; the unit Math declares it for numbers");
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT:
    case OPERATOR_MULTIPLY:
    case OPERATOR_DIVIDE:
        return check_arithmetic(checker, binary);
    case OPERATOR_DIV:
    case OPERATOR_MOD:
        return check_integer_division(checker, binary);
    case OPERATOR_AND:
    case OPERATOR_OR:
        return check_logic(checker, binary, is_compared);
    case OPERATOR_IN:
        return check_membership(checker, binary);
    default:
        return check_comparison(checker, binary);
    }
}

const PascalType *check_binary(Checker *checker, Expression *binary)
{
    return check_operation(checker, binary, false);
}
