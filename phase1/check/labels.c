/* Labels and gotos (6.1.6, 6.8.1).
 *
 * A goto may leave statements but never enter one. So it must lie within the labelled statement or
 * within the sequence that directly holds it; and from a nested routine it reaches only the
 * outermost sequence of a body. Gotos are collected, and judged once the label's block is complete.
 */
#include "phase1/check/checker.h"
#include "phase1/limits.h"

typedef struct {
    Statement *statement;
    size_t statement_number;
    bool is_local;
} Jump;

typedef struct {
    PascalLabel *label;
    Location site; /* of the prefix */
    const StatementRun *reach;
    bool is_outermost;
    LIST(Jump) jumps;
} LabelFacts;

static LabelFacts *find_label(const Scope *scope, const PascalLabel *label)
{
    return dictionary_get(&scope->labels, &label->number, sizeof label->number);
}

static LabelFacts *add_label(Checker *checker, PascalLabel *label)
{
    LabelFacts *facts = NEW(checker->arena, LabelFacts);
    facts->label = label;
    label->owner =
        block_scope(checker)->label_owner ? block_scope(checker)->label_owner : checker->routine;
    dictionary_put(checker->arena, &block_scope(checker)->labels, &label->number,
                   sizeof label->number, facts);
    return facts;
}

void declare_label(Checker *checker, PascalLabel *label)
{
    const LabelFacts *earlier = find_label(checker->scope, label);
    if (earlier) {
        report_error(checker->diagnostics, label->location,
                     "the label %s is already declared in this block", label->text);
        report_note(checker->diagnostics, earlier->label->location,
                    "the first declaration is here");
        return;
    }
    if (label->number > MAX_LABEL && !dialect_of(checker)->has_large_labels)
        report_error(checker->diagnostics, label->location, "a label must lie in 0..%d", MAX_LABEL);
    add_label(checker, label);
    LIST_PUSH(checker->arena, &label->owner->labels, label);
}

/* The label is then taken as declared, but is not among those that check_labels() looks at. */
static LabelFacts *report_undeclared_label(Checker *checker, PascalLabel *label)
{
    report_error(checker->diagnostics, label->location,
                 "the label %s is not declared in the 'label' part of this block", label->text);
    return add_label(checker, label);
}

void place_label(Checker *checker, Statement *statement, const StatementRun *reach,
                 bool is_outermost)
{
    PascalLabel *prefix = statement->label;
    LabelFacts *facts = find_label(block_scope(checker), prefix);
    if (!facts)
        facts = report_undeclared_label(checker, prefix);
    if (facts->label->statement) {
        report_error(checker->diagnostics, prefix->location,
                     "the label %s is already on another statement", prefix->text);
        report_note(checker->diagnostics, facts->site, "that statement is here");
        return;
    }
    facts->site = prefix->location;
    facts->reach = reach;
    facts->is_outermost = is_outermost;
    facts->label->statement = statement;
    statement->label = facts->label;
}

void check_goto(Checker *checker, Statement *statement)
{
    LabelFacts *facts = NULL;
    for (const Scope *scope = checker->scope; scope && !facts; scope = scope->outer)
        facts = find_label(scope, statement->target);
    if (!facts)
        facts = report_undeclared_label(checker, statement->target);

    PascalLabel *label = facts->label;
    Jump jump = {statement, checker->statement_count, label->owner == checker->routine};
    LIST_PUSH(checker->arena, &facts->jumps, jump);
    label->nonlocal_target |= !jump.is_local;
    statement->target = label;
}

static void check_jump(Checker *checker, const LabelFacts *facts, Jump jump)
{
    bool is_within_reach =
        jump.statement_number >= facts->reach->first && jump.statement_number <= facts->reach->last;
    if (jump.is_local ? is_within_reach : facts->is_outermost)
        return;
    Location location = jump.statement->span.start;
    if (!jump.is_local)
        report_error(checker->diagnostics, location,
                     "a 'goto' out of a routine can reach only a statement at the outermost level "
                     "of a block");
    else if (!dialect_of(checker)->jumps_into_statements)
        report_error(checker->diagnostics, location,
                     "a 'goto' cannot jump into a statement from outside it");
    else if (checker->diagnostics->error_count > 0 || enter_statement(checker, jump.statement))
        return;
    else
        report_error(checker->diagnostics, location,
                     "a 'goto' cannot jump into a 'for', 'case' or 'with' statement");
    report_note(checker->diagnostics, facts->site, "the label %s is here", facts->label->text);
}

void check_labels(Checker *checker)
{
    PascalLabelList labels = checker->routine->labels;
    for (size_t i = 0; i < labels.count && !checker->passed_limit; i++) {
        const PascalLabel *label = labels.items[i];
        const LabelFacts *facts = find_label(checker->scope, label);
        if (!label->statement &&
            (facts->jumps.count > 0 || !dialect_of(checker)->allows_unused_labels)) {
            report_error(checker->diagnostics, label->location,
                         "the label %s is declared, but is on no statement of this block",
                         label->text);
            continue;
        }
        for (size_t j = 0; j < facts->jumps.count; j++)
            check_jump(checker, facts, facts->jumps.items[j]);
    }
}
