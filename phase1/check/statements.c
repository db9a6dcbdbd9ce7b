/* Statements (6.8), but for what concerns labels. */
#include "phase1/check/checker.h"

/* `sequence` is the sequence that directly holds the statement, or NULL. */
static void check_statement(Checker *checker, Statement *statement, const StatementRun *sequence);

static void report_threat(Checker *checker, const Symbol *variable, Threat threat,
                          const Statement *loop, const char *where)
{
    report_error(checker->diagnostics, threat.location,
                 "'%s' controls a 'for' loop, so it may not be %s %s", variable->name.spelling,
                 threat.action, where);
    report_note(checker->diagnostics, loop->span.start, "the loop is here");
}

/* The routines of a block come before its body, so their threats are kept for its loops. */
void threaten(Checker *checker, const Expression *access, const char *action)
{
    if (access->kind != EXPRESSION_VARIABLE || dialect_of(checker)->frees_loop_variables)
        return;
    const Symbol *variable = access->symbol;
    Threat threat = {access->span.start, action};
    const Statement *loop = map_get(&checker->loops, variable);
    if (loop) {
        report_threat(checker, variable, threat, loop, "inside the loop");
    } else if (variable->owner != checker->routine &&
               !map_get(&checker->nonlocal_threats, variable)) {
        Threat *kept = NEW(checker->arena, Threat);
        *kept = threat;
        map_put(checker->arena, &checker->nonlocal_threats, variable, kept);
    }
}

/* Within a function's block its name, as the target of an assignment, means its result. */
static bool refer_to_result(Checker *checker, Expression *target)
{
    const Symbol *symbol =
        target->kind == EXPRESSION_NAME ? look_up(checker->scope, target->name) : NULL;
    if (!symbol || symbol->kind != SYMBOL_ROUTINE || !symbol->routine->result)
        return false;
    const PascalRoutine *routine = checker->routine;
    while (routine && routine != symbol->routine)
        routine = routine->parent;
    if (!routine) {
        report_error(checker->diagnostics, target->span.start,
                     "the result of '%s' can be assigned only within that function",
                     target->name.spelling);
        target->type = &UNKNOWN_TYPE;
        return true;
    }
    resolve(checker, target->name, ROLE_FUNCTION, NULL);
    mark_used(checker, routine->result);
    target->kind = EXPRESSION_VARIABLE;
    target->symbol = routine->result;
    target->type = routine->result->type;
    return true;
}

void check_assignment(Checker *checker, Expression *target, Expression *value)
{
    if (dialect_of(checker)->result_is_variable || !refer_to_result(checker, target))
        check_variable(checker, target, "the target of an assignment");
    threaten(checker, target, "assigned");
    check_value_for(checker, value, target->type);
    if (coerce(checker, value, target->type))
        return;
    if (target->type == value->type && target->type->contains_file) {
        report_error(checker->diagnostics, target->span.start,
                     "a file cannot be copied, so %s cannot be assigned",
                     quote_expression(checker, target));
        return;
    }
    report_error(checker->diagnostics, value->span.start,
                 "cannot assign %s to %s, which has type %s", quote_type_of(checker, value),
                 quote_expression(checker, target), quote_type_of(checker, target));
    note_mismatch(checker, target->type, value);
    if (target->kind == EXPRESSION_VARIABLE)
        note_declaration(checker, target->symbol);
}

static void check_condition(Checker *checker, Expression *condition)
{
    check_expression(checker, condition);
    require_class(checker, condition, &A_BOOLEAN, "a condition");
}

/* What a loop or an `if` without `else` controls, or NULL. */
static const Statement *controlled_statement(const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_IF:
        return statement->conditional.otherwise ? NULL : statement->conditional.then;
    case STATEMENT_WHILE:
        return statement->loop.body;
    case STATEMENT_FOR:
        return statement->count.body;
    default:
        return NULL;
    }
}

/* An empty body may be meant, but not if the next statement is laid out as the body. */
static void warn_about_empty_body(Checker *checker, const Statement *statement,
                                  const Statement *next)
{
    const Statement *body = controlled_statement(statement);
    if (!body || body->kind != STATEMENT_EMPTY || body->label || next->kind == STATEMENT_EMPTY)
        return;
    bool is_indented = next->span.start.line > body->span.start.line &&
                       next->span.start.column > statement->span.start.column;
    if (is_indented || next->kind == STATEMENT_COMPOUND)
        report_warning(checker->diagnostics, body->span.start,
                       "the ';' after '%s' ends the statement, so it does not control the next one",
                       statement->kind == STATEMENT_IF ? "then" : "do");
}

static void check_sequence(Checker *checker, StatementList statements)
{
    StatementRun *run = NEW(checker->arena, StatementRun);
    run->first = checker->statement_count + 1;
    for (size_t i = 0; i < statements.count; i++) {
        if (i > 0)
            warn_about_empty_body(checker, statements.items[i - 1], statements.items[i]);
        check_statement(checker, statements.items[i], run);
    }
    run->last = checker->statement_count;
}

static void check_case(Checker *checker, const Statement *statement)
{
    Expression *selector = statement->selection.selector;
    const PascalType *type = selector->type;
    if (!require_class(checker, selector, &AN_ORDINAL, "the selector of a 'case' statement"))
        type = &UNKNOWN_TYPE;
    CaseConstants seen = {0};
    for (size_t i = 0; i < statement->selection.arms.count; i++) {
        CaseArm arm = statement->selection.arms.items[i];
        for (size_t j = 0; j < arm.constants.count; j++)
            check_case_constant(checker, arm.constants.items[j], type, &seen);
        check_statement(checker, arm.body, NULL);
    }
    if (statement->selection.otherwise)
        check_statement(checker, statement->selection.otherwise, NULL);
}

/* Returns the variable, or NULL if it cannot control a loop. */
static const Symbol *check_control_variable(Checker *checker, const Statement *loop)
{
    Expression *variable = loop->count.variable;
    check_variable(checker, variable, "what controls a 'for' loop");
    if (!require_class(checker, variable, &AN_ORDINAL, "the variable of a 'for' loop"))
        return NULL;
    const Symbol *symbol = variable->kind == EXPRESSION_VARIABLE ? variable->symbol : NULL;
    if (symbol && dialect_of(checker)->frees_loop_variables)
        return symbol;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->owner != checker->routine) {
        report_error(checker->diagnostics, variable->span.start,
                     "a 'for' loop needs a variable that is declared in the 'var' part of its own "
                     "block");
        if (symbol)
            note_declaration(checker, symbol);
        return NULL;
    }
    threaten(checker, variable, "used for another loop");
    const Threat *threat = map_get(&checker->nonlocal_threats, symbol);
    if (threat) {
        report_threat(checker, symbol, *threat, loop, "in a routine of the same block");
        map_put(checker->arena, &checker->nonlocal_threats, symbol, NULL);
    }
    return symbol;
}

static void check_loop_limit(Checker *checker, Expression *limit, const Symbol *variable)
{
    const PascalType *type = check_expression(checker, limit);
    if (!variable || (dialect_of(checker)->converts_implicitly
                          ? convert_value(checker, limit, variable->type->host)
                          : are_compatible(variable->type, type)))
        return;
    report_error(checker->diagnostics, limit->span.start,
                 "this limit must be of type %s like '%s', not %s",
                 quote_type(checker, variable->type), variable->name.spelling,
                 quote_type_of(checker, limit));
    note_mismatch(checker, variable->type, limit);
}

static void check_loop_body(Checker *checker, Statement *loop, Statement *body)
{
    Statement *outer = checker->loop;
    checker->loop = loop;
    if (loop->kind == STATEMENT_REPEAT)
        check_sequence(checker, body->statements);
    else
        check_statement(checker, body, NULL);
    checker->loop = outer;
}

static void check_for(Checker *checker, Statement *loop)
{
    const Symbol *variable = check_control_variable(checker, loop);
    check_loop_limit(checker, loop->count.first, variable);
    check_loop_limit(checker, loop->count.last, variable);
    bool takes_control = variable && !map_get(&checker->loops, variable) &&
                         !dialect_of(checker)->frees_loop_variables;
    if (takes_control)
        map_put(checker->arena, &checker->loops, variable, loop);
    check_loop_body(checker, loop, loop->count.body);
    if (takes_control)
        map_put(checker->arena, &checker->loops, variable, NULL);
}

static void check_with(Checker *checker, const Statement *statement)
{
    Expression *record = statement->with.record;
    if (statement->with.is_hidden) {
        check_statement(checker, statement->with.body, NULL);
        return;
    }
    if (dialect_of(checker)->selects_from_values && !check_own_name(checker, record))
        check_expression(checker, record);
    else
        check_variable(checker, record, "what follows 'with'");
    if (!require_class(checker, record, &A_RECORD, "what follows 'with'"))
        record->type = &UNKNOWN_TYPE;
    Scope *scope = open_scope(checker, record->span.start);
    if (!scope)
        return;
    scope->with = statement;
    scope->symbols = record->type->members_by_name;
    scope->declared = record->type->members;
    check_statement(checker, statement->with.body, NULL);
    close_scope(checker);
}

/* `rewritten` may be NULL, after an error or where nothing changes. */
static void replace_statement(Checker *checker, Statement *statement, Statement *rewritten)
{
    if (!rewritten)
        return;
    statement->kind = STATEMENT_COMPOUND;
    statement->statements = (StatementList){0};
    LIST_PUSH(checker->arena, &statement->statements, rewritten);
    check_statement(checker, rewritten, NULL);
}

static void check_by_kind(Checker *checker, Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_EMPTY:
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
    case STATEMENT_EXIT:
    case STATEMENT_RESIZE:
        break;
    case STATEMENT_UPDATE:
        replace_statement(checker, statement, rewrite_update(checker, statement));
        break;
    case STATEMENT_FOR_IN:
        replace_statement(checker, statement, rewrite_for_in(checker, statement));
        break;
    case STATEMENT_ASSIGN:
        check_assignment(checker, statement->assign.target, statement->assign.value);
        break;
    case STATEMENT_CALL:
        if (dialect_of(checker)->has_overloads)
            replace_statement(checker, statement,
                              check_extended_call_statement(checker, statement));
        else
            check_call(checker, statement->call, ROLE_PROCEDURE);
        break;
    case STATEMENT_GOTO:
        check_goto(checker, statement);
        break;
    case STATEMENT_COMPOUND:
        check_sequence(checker, statement->statements);
        break;
    case STATEMENT_IF:
        check_condition(checker, statement->conditional.condition);
        check_statement(checker, statement->conditional.then, NULL);
        if (statement->conditional.otherwise)
            check_statement(checker, statement->conditional.otherwise, NULL);
        break;
    case STATEMENT_CASE:
        if (is_varying_string(check_expression(checker, statement->selection.selector)))
            replace_statement(checker, statement, rewrite_string_case(checker, statement));
        else
            check_case(checker, statement);
        break;
    case STATEMENT_WHILE:
        check_condition(checker, statement->loop.condition);
        check_loop_body(checker, statement, statement->loop.body);
        break;
    case STATEMENT_REPEAT:
        check_loop_body(checker, statement, statement->loop.body);
        check_condition(checker, statement->loop.condition);
        break;
    case STATEMENT_FOR:
        check_for(checker, statement);
        break;
    case STATEMENT_WITH:
        check_with(checker, statement);
        break;
    }
}

static void check_statement(Checker *checker, Statement *statement, const StatementRun *sequence)
{
    bool is_outermost = checker->nesting == 0;
    if (!enter_level(checker, statement->span.start))
        return;
    checker->statement_count++;
    StatementRun *own = NULL;
    if (statement->label && !sequence) {
        own = NEW(checker->arena, StatementRun);
        own->first = checker->statement_count;
    }
    if (statement->label)
        place_label(checker, statement, sequence ? sequence : own, is_outermost);
    check_by_kind(checker, statement);
    if (own)
        own->last = checker->statement_count;
    leave_level(checker);
}

void check_body(Checker *checker, Statement *body)
{
    check_sequence(checker, body->statements);
}
