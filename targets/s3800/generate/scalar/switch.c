/* `switch`: a binary search among the cases, down to runs that are dense enough for a table. */
#include "targets/s3800/generate/scalar/selector.h"

enum { LEAST_TABLE_CASES = 5, ENTRIES_FOR_A_CASE = 6, TABLE_ENTRY_SHIFT = 3 };

typedef struct {
    Selector *selector;
    Type type;
    Datum value;
    Label **arms;
    Label *otherwise;
} Search;

static void branch_if_below(const Search *search, int64_t bound, Label *target)
{
    Comparison comparison = {OP_LT, search->type, search->value, integer_datum(bound)};
    branch_on_comparison(search->selector, comparison, true, target);
}

static void branch_if_within(const Search *search, Case range, Label *target)
{
    if (range.low < range.high)
        branch_if_below(search, range.low, search->otherwise);
    Comparison comparison = {range.low < range.high ? OP_LE : OP_EQ, search->type, search->value,
                             integer_datum(range.high)};
    branch_on_comparison(search->selector, comparison, true, target);
}

static void jump_through_table(const Search *search, const Case *cases, size_t count)
{
    Selector *selector = search->selector;
    int64_t low = cases[0].low, high = cases[count - 1].high;
    Word entry = word_with(selector, OP_SUB, search->value.low, low);
    branch_on_words(selector, OP_ULT, constant_word(high - low), entry, search->otherwise);
    Register *odd = general(selector, ODD_REGISTER);
    move_word(selector, odd, entry);
    PUT(selector, INSTRUCTION_SLL, updating(odd), small_number(TABLE_ENTRY_SHIFT));

    Instruction *jump = PUT(selector, INSTRUCTION_BCR, immediate(IF_ALWAYS), reading(odd));
    jump->form = FORM_TABLE;
    jump->ends_flow = true;
    for (int64_t value = low; value <= high; value++) {
        cases += value > cases->high;
        LIST_PUSH(selector->arena, &jump->targets,
                  value >= cases->low ? search->arms[cases->region] : search->otherwise);
    }
}

static bool is_dense(const Search *search, const Case *cases, size_t count)
{
    return search->type != TYPE_I64 && count >= LEAST_TABLE_CASES &&
           cases[count - 1].high - cases[0].low < (int64_t)count * ENTRIES_FOR_A_CASE;
}

static void search_among(const Search *search, const Case *cases, size_t count)
{
    Selector *selector = search->selector;
    begin_scope(selector);
    if (is_dense(search, cases, count)) {
        jump_through_table(search, cases, count);
    } else if (count < LEAST_TABLE_CASES) {
        for (size_t i = 0; i < count; i++)
            branch_if_within(search, cases[i], search->arms[cases[i].region]);
        add_branch(&selector->at, IF_ALWAYS, search->otherwise);
    } else {
        size_t half = count / 2;
        Label *lower = label_create(&selector->at);
        branch_if_below(search, cases[half].low, lower);
        search_among(search, cases + half, count - half);
        add_label(&selector->at, lower);
        search_among(search, cases, half);
    }
    end_scope(selector);
}

void select_switch(Selector *selector, const Op *op)
{
    size_t count = op->regions.count;
    Search search = {selector, op_operand(op, 0)->type, operand_datum(selector, op, 0),
                     NEW_ARRAY(selector->arena, Label *, count), NULL};
    for (size_t i = 0; i < count; i++)
        search.arms[i] = label_create(&selector->at);
    search.otherwise = search.arms[count - 1];
    declare_values(selector, op->results.items, op->results.count);
    search_among(&search, op->attribute.cases.items, op->attribute.cases.count);

    Label *done = label_create(&selector->at);
    for (size_t i = 0; i < count; i++) {
        add_label(&selector->at, search.arms[i]);
        select_arm(selector, op_region(op, i), op->results.items);
        add_branch(&selector->at, IF_ALWAYS, done);
    }
    add_label(&selector->at, done);
}
