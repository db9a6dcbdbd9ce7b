/* Comparisons and the logic on them, as branches on the condition code. */
#include "ir/evaluate.h"
#include "targets/s3800/generate/scalar/selector.h"

static bool is_unsigned(Opcode opcode)
{
    return opcode == OP_ULT || opcode == OP_ULE;
}

static unsigned condition_of(Opcode opcode, bool sense)
{
    unsigned condition = opcode == OP_EQ                       ? IF_EQUAL
                         : opcode == OP_NE                     ? IF_UNEQUAL
                         : opcode == OP_LT || opcode == OP_ULT ? IF_LOW
                                                               : IF_LOW | IF_EQUAL;
    return sense ? condition : IF_ALWAYS - condition;
}

/* The same condition after the operands have changed places. */
static unsigned mirrored(unsigned condition)
{
    return (condition & (IF_EQUAL | IF_UNORDERED)) | (condition & IF_LOW ? IF_HIGH : 0) |
           (condition & IF_HIGH ? IF_LOW : 0);
}

/* Integers are never unordered, so that bit may be as the usual names of branches have it. */
static Condition by_usual_name(unsigned condition)
{
    unsigned ordered = condition & ~(unsigned)IF_UNORDERED;
    return (Condition)(ordered & (ordered - 1) ? ordered | IF_UNORDERED : ordered);
}

/* Of a comparison. It is in the condition code, unless both words were constants. */
typedef struct {
    Condition known; /* or IF_NEVER */
    bool is_mirrored;
} Outcome;

static Outcome compare_words(Selector *selector, bool has_sign, Word left, Word right)
{
    if (!left.reg && !right.reg) {
        Scalar a = {.integer = left.offset}, b = {.integer = right.offset};
        bool is_low = evaluate_comparison(has_sign ? OP_LT : OP_ULT, TYPE_I32, a, b);
        return (Outcome){.known = left.offset == right.offset ? IF_EQUAL
                                  : is_low                    ? IF_LOW
                                                              : IF_HIGH};
    }
    Register *first = word_register(selector, left.reg ? left : right);
    Word second = left.reg ? right : left;
    if (has_sign && word_is(second, 0))
        PUT(selector, INSTRUCTION_LTR, reading(first), reading(first));
    else
        put_with_word(selector, has_sign ? INSTRUCTION_CR : INSTRUCTION_CLR, reading(first),
                      second);
    return (Outcome){.is_mirrored = !left.reg};
}

static void branch_on_outcome(Selector *selector, Outcome outcome, unsigned condition,
                              Label *target)
{
    if (condition & outcome.known)
        add_branch(&selector->at, IF_ALWAYS, target);
    else if (condition && !outcome.known)
        add_branch(&selector->at,
                   by_usual_name(outcome.is_mirrored ? mirrored(condition) : condition), target);
}

static void compare_and_branch(Selector *selector, bool has_sign, Word left, Word right,
                               unsigned condition, Label *target)
{
    branch_on_outcome(selector, compare_words(selector, has_sign, left, right), condition, target);
}

void branch_on_words(Selector *selector, Opcode opcode, Word left, Word right, Label *target)
{
    compare_and_branch(selector, !is_unsigned(opcode), left, right, condition_of(opcode, true),
                       target);
}

/* The high words decide, unless they are equal. */
static void branch_on_wide(Selector *selector, Comparison comparison, unsigned condition,
                           Label *target)
{
    Datum left = comparison.left, right = comparison.right;
    bool has_sign = !is_unsigned(comparison.opcode);
    unsigned taken = condition & (IF_LOW | IF_HIGH), untaken = (IF_LOW | IF_HIGH) - taken;
    Label *done = label_create(&selector->at);
    begin_scope(selector);
    Outcome high = compare_words(selector, has_sign, left.high, right.high);
    branch_on_outcome(selector, high, taken, target);
    branch_on_outcome(selector, high, untaken, done);
    compare_and_branch(selector, false, left.low, right.low, condition, target);
    end_scope(selector);
    add_label(&selector->at, done);
}

/* Extending the sign keeps the unsigned order too, so short integers compare as words. */
void branch_on_comparison(Selector *selector, Comparison comparison, bool sense, Label *target)
{
    Datum left = comparison.left, right = comparison.right;
    unsigned condition = condition_of(comparison.opcode, sense);
    if (type_is_real(comparison.type)) {
        PUT(selector, INSTRUCTION_CDBR, reading(left.real), reading(right.real));
        add_branch(&selector->at, (Condition)condition, target);
    } else if (comparison.type == TYPE_I64 && !(left.is_extended && right.is_extended)) {
        branch_on_wide(selector, comparison, condition, target);
    } else {
        compare_and_branch(selector, !is_unsigned(comparison.opcode), left.low, right.low,
                           condition, target);
    }
}

static void branch_on_op(Selector *selector, const Op *op, bool sense, Label *target)
{
    if (op->opcode == OP_NOT) {
        branch_on_mask(selector, op_operand(op, 0), !sense, target);
    } else if (op->opcode == OP_AND || op->opcode == OP_OR) {
        bool decisive = op->opcode == OP_OR;
        Label *done = label_create(&selector->at);
        branch_on_mask(selector, op_operand(op, 0), decisive, decisive == sense ? target : done);
        begin_scope(selector);
        branch_on_mask(selector, op_operand(op, 1), sense, target);
        end_scope(selector);
        add_label(&selector->at, done);
    } else {
        Comparison comparison = {op->opcode, op_operand(op, 0)->type,
                                 .left = operand_datum(selector, op, 0)};
        comparison.right = operand_datum(selector, op, 1);
        branch_on_comparison(selector, comparison, sense, target);
    }
}

void branch_on_mask(Selector *selector, const Value *mask, bool sense, Label *target)
{
    if (mask->kind == VALUE_RESULT && !is_bound(selector, mask))
        branch_on_op(selector, mask->op, sense, target);
    else
        branch_on_words(selector, sense ? OP_NE : OP_EQ, word_of(selector, mask), constant_word(0),
                        target);
}

Label *begin_masked(Selector *selector, const Value *mask)
{
    Label *done = label_create(&selector->at);
    branch_on_mask(selector, mask, false, done);
    begin_scope(selector);
    return done;
}

void end_masked(Selector *selector, Label *done)
{
    end_scope(selector);
    add_label(&selector->at, done);
}

Datum select_by_comparison(Selector *selector, Comparison comparison, Type type, Datum if_true,
                           Datum if_false)
{
    Datum result = copy_of_datum(selector, type, if_false);
    Label *done = label_create(&selector->at);
    branch_on_comparison(selector, comparison, false, done);
    begin_scope(selector);
    move_datum(selector, result, if_true);
    end_scope(selector);
    add_label(&selector->at, done);
    return result;
}

bool is_deferred_condition(const Op *op)
{
    const Value *result = op_result(op, 0);
    bool is_logic = op->opcode == OP_AND || op->opcode == OP_OR || op->opcode == OP_NOT;
    if (!op_has(op, TRAIT_COMPARISON) &&
        !(is_logic && result->type == TYPE_MASK && value_has_one_use(result)))
        return false;
    FOR_EACH_USE(use, result)
        if (use->user->parent != op->parent &&
            op_enclosing_loop(use->user) != op_enclosing_loop(op))
            return false;
    return true;
}

Word evaluate_condition(Selector *selector, const Op *op)
{
    Datum result = copy_of_datum(selector, TYPE_MASK, integer_datum(0));
    Label *done = label_create(&selector->at);
    branch_on_op(selector, op, false, done);
    move_word(selector, result.low.reg, constant_word(1));
    add_label(&selector->at, done);
    return result.low;
}
