/* Free Pascal's jumps into statements, as jumps that the standard allows.
 *
 * The goto sets a flag of its own, and goes to a statement around the label that it can reach.
 * From there each statement on the way down is made to lead to the next:
 *
 *     goto 1;                        entering := true; goto 2;
 *     if c then begin A; 1: B end    2: if entering or c then begin
 *                                           if entering then begin entering := false; goto 1 end;
 *                                           A; 1: B
 *                                       end
 *
 * A `for`, `case` or `with` statement cannot be entered so: its head sets up what its body needs.
 */
#include "phase1/check/checker.h"

/* From a routine's body down to one statement: the pointers that hold each. */
typedef LIST(Statement **) Path;

/* NULL past the last. What it points to is NULL for a part that is left out. */
static Statement **part_of(Statement *statement, size_t position)
{
    switch (statement->kind) {
    case STATEMENT_COMPOUND:
        return position < statement->statements.count ? &statement->statements.items[position]
                                                      : NULL;
    case STATEMENT_IF:
        if (position == 0)
            return &statement->conditional.then;
        return position == 1 ? &statement->conditional.otherwise : NULL;
    case STATEMENT_CASE:
        if (position < statement->selection.arms.count)
            return &statement->selection.arms.items[position].body;
        return position == statement->selection.arms.count ? &statement->selection.otherwise : NULL;
    case STATEMENT_WHILE:
    case STATEMENT_REPEAT:
        return position == 0 ? &statement->loop.body : NULL;
    case STATEMENT_FOR:
        return position == 0 ? &statement->count.body : NULL;
    case STATEMENT_WITH:
        return position == 0 ? &statement->with.body : NULL;
    default:
        return NULL;
    }
}

static bool extend_path(Arena *arena, Path *path, Statement **from, const Statement *goal)
{
    LIST_PUSH(arena, path, from);
    bool is_found = *from == goal;
    for (size_t i = 0; !is_found && *from && part_of(*from, i); i++)
        is_found = extend_path(arena, path, part_of(*from, i), goal);
    path->count -= !is_found;
    return is_found;
}

static Path path_to(Checker *checker, const Statement *goal)
{
    Path path = {0};
    extend_path(checker->arena, &path, &checker->routine->body, goal);
    return path;
}

/* The same, after putting the goal in a sequence if it is in none. */
static Path path_through_sequence(Checker *checker, Statement *goal)
{
    Path path = path_to(checker, goal);
    if ((*path.items[path.count - 2])->kind == STATEMENT_COMPOUND)
        return path;
    Statement *nothing = empty_statement(checker, goal->span);
    *LIST_LAST(&path) = sequence_node(checker, goal, nothing);
    return path_to(checker, goal);
}

static Statement *goto_node(Checker *checker, Span span, Statement *target)
{
    if (!target->label) {
        target->label = NEW(checker->arena, PascalLabel);
        *target->label = (PascalLabel){.owner = checker->routine, .statement = target};
    }
    return statement_node(checker, span, (Statement){STATEMENT_GOTO, .target = target->label});
}

static Statement *set_and_go(Checker *checker, const Expression *flag, bool value,
                             Statement *target)
{
    Statement *setting =
        assignment_node(checker, flag, ordinal_node(checker, flag->span, &BOOLEAN_TYPE, value));
    return sequence_node(checker, setting, goto_node(checker, flag->span, target));
}

/* Makes the condition have that outcome while the flag is set. */
static void override(Checker *checker, Expression *condition, const Expression *flag, bool outcome)
{
    Expression *decides = copy_node(checker, flag);
    if (!outcome)
        wrap_node(checker, decides, EXPRESSION_NOT, &BOOLEAN_TYPE);
    replace_node(condition, binary_node(checker, condition->span, decides,
                                        outcome ? OPERATOR_OR : OPERATOR_AND, condition));
    condition->type = &BOOLEAN_TYPE;
}

static void skip_ahead(Checker *checker, Statement *sequence, const Expression *flag,
                       Statement *jump)
{
    StatementList first = {0};
    LIST_PUSH(checker->arena, &first,
              if_node(checker, flag->span, copy_node(checker, flag), jump, NULL));
    prepend_statements(checker, sequence, first);
}

static bool lead_to(Checker *checker, Statement *outer, Statement *inner, const Expression *flag,
                    bool is_goal)
{
    if (outer->kind == STATEMENT_COMPOUND)
        skip_ahead(checker, outer, flag,
                   is_goal ? set_and_go(checker, flag, false, inner)
                           : goto_node(checker, flag->span, inner));
    else if (outer->kind == STATEMENT_IF)
        override(checker, outer->conditional.condition, flag, inner == outer->conditional.then);
    else if (outer->kind == STATEMENT_WHILE)
        override(checker, outer->loop.condition, flag, true);
    else
        return outer->kind == STATEMENT_REPEAT;
    return true;
}

bool enter_statement(Checker *checker, Statement *jump)
{
    Path down = path_through_sequence(checker, jump->target->statement),
         own = path_to(checker, jump);
    size_t shared = 0;
    while (shared < own.count && shared < down.count && own.items[shared] == down.items[shared])
        shared++;
    size_t start = (*down.items[shared - 1])->kind == STATEMENT_COMPOUND ? shared : shared - 1;
    if (start + 1 >= down.count)
        return true;

    Expression *flag = hidden_variable(checker, jump->span, "entering", &BOOLEAN_TYPE);
    jump->statements = set_and_go(checker, flag, true, *down.items[start])->statements;
    jump->kind = STATEMENT_COMPOUND;
    for (size_t i = start; i + 1 < down.count; i++)
        if (!lead_to(checker, *down.items[i], *down.items[i + 1], flag, i + 2 == down.count))
            return false;
    return true;
}
