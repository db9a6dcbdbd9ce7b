/* One walk over the program, ahead of lowering, that finds where gotos come from, which variables
 * are var arguments, and who calls whom. */
#include "phase1/lower/lowering.h"

typedef struct {
    Survey *survey;
    const PascalRoutine *routine;
} Surveyor;

static void survey_expression(Surveyor *surveyor, const Expression *expression);
static void survey_statement(Surveyor *surveyor, Statement *statement);

static const void *call_key(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_ROUTINE ? (const void *)symbol->routine : symbol;
}

/* A routine parameter counts as calling what is passed for it. Where the callee is itself a
 * parameter its formals are unknown, so the caller is taken to call the argument. */
static void survey_binding(Surveyor *surveyor, const Symbol *callee, const Symbol *formal,
                           const Expression *actual)
{
    Survey *survey = surveyor->survey;
    if (formal->kind == SYMBOL_VAR_PARAMETER && actual->kind == EXPRESSION_VARIABLE)
        map_put(survey->arena, &survey->var_arguments, actual->symbol, actual->symbol);
    if (formal->kind == SYMBOL_ROUTINE_PARAMETER)
        survey_add_call(survey,
                        callee->kind == SYMBOL_ROUTINE ? (const void *)formal : surveyor->routine,
                        call_key(actual->symbol));
}

static void survey_call(Surveyor *surveyor, const PascalCall *call)
{
    const Symbol *callee = call->callee;
    bool is_declared = callee->kind != SYMBOL_REQUIRED_ROUTINE;
    if (is_declared)
        survey_add_call(surveyor->survey, surveyor->routine, call_key(callee));
    survey_expression(surveyor, call->file);
    for (size_t i = 0; i < call->arguments.count; i++) {
        const Argument *argument = &call->arguments.items[i];
        if (is_declared)
            survey_binding(surveyor, callee, callee->type->parameters.items[i], argument->value);
        survey_expression(surveyor, argument->value);
        survey_expression(surveyor, argument->width);
        survey_expression(surveyor, argument->precision);
    }
}

static void survey_expression(Surveyor *surveyor, const Expression *expression)
{
    if (!expression)
        return;
    switch (expression->kind) {
    case EXPRESSION_INDEX:
        survey_expression(surveyor, expression->index.array);
        survey_expression(surveyor, expression->index.subscript);
        break;
    case EXPRESSION_FIELD:
        survey_expression(surveyor, expression->field.record);
        break;
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_BUFFER:
    case EXPRESSION_TO_REAL:
    case EXPRESSION_PLUS:
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
        survey_expression(surveyor, expression->operand);
        break;
    case EXPRESSION_CALL:
        survey_call(surveyor, expression->call);
        break;
    case EXPRESSION_SET:
        for (size_t i = 0; i < expression->members.count; i++) {
            survey_expression(surveyor, expression->members.items[i].first);
            survey_expression(surveyor, expression->members.items[i].last);
        }
        break;
    case EXPRESSION_BINARY:
        survey_expression(surveyor, expression->binary.left);
        survey_expression(surveyor, expression->binary.right);
        break;
    default:
        break;
    }
}

/* A goto lies within the sequence of its label, and the walk meets gotos in order. */
static void survey_goto(Surveyor *surveyor, const PascalLabel *label)
{
    if (label->owner != surveyor->routine)
        return;
    JumpTarget *target = map_get(&surveyor->survey->jump_targets, label);
    if (*target->cursor >= target->position) {
        target->has_backward = true;
        target->last_backward = *target->cursor;
    } else if (!target->has_forward) {
        target->has_forward = true;
        target->first_forward = *target->cursor;
    }
}

static void survey_unlabelled(Surveyor *surveyor, const Statement *statement);

static void survey_sequence(Surveyor *surveyor, Statement *const *statements, size_t count)
{
    Survey *survey = surveyor->survey;
    size_t *cursor = NEW(survey->arena, size_t);
    for (size_t i = 0; i < count; i++) {
        const PascalLabel *label = statements[i]->label;
        if (!label)
            continue;
        JumpTarget *target = NEW(survey->arena, JumpTarget);
        *target = (JumpTarget){
            .cursor = cursor, .position = i + 1, .has_forward = label->nonlocal_target};
        map_put(survey->arena, &survey->jump_targets, label, target);
    }
    for (*cursor = 1; *cursor <= count; ++*cursor)
        survey_unlabelled(surveyor, statements[*cursor - 1]);
}

static void survey_unlabelled(Surveyor *surveyor, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_EMPTY:
        break;
    case STATEMENT_ASSIGN:
        survey_expression(surveyor, statement->assign.target);
        survey_expression(surveyor, statement->assign.value);
        break;
    case STATEMENT_CALL:
        survey_call(surveyor, statement->call);
        break;
    case STATEMENT_GOTO:
        survey_goto(surveyor, statement->target);
        break;
    case STATEMENT_COMPOUND:
        survey_sequence(surveyor, statement->statements.items, statement->statements.count);
        break;
    case STATEMENT_IF:
        survey_expression(surveyor, statement->conditional.condition);
        survey_statement(surveyor, statement->conditional.then);
        survey_statement(surveyor, statement->conditional.otherwise);
        break;
    case STATEMENT_CASE:
        survey_expression(surveyor, statement->selection.selector);
        for (size_t i = 0; i < statement->selection.arms.count; i++)
            survey_statement(surveyor, statement->selection.arms.items[i].body);
        if (statement->selection.otherwise)
            survey_statement(surveyor, statement->selection.otherwise);
        break;
    case STATEMENT_WHILE:
    case STATEMENT_REPEAT:
        survey_expression(surveyor, statement->loop.condition);
        survey_statement(surveyor, statement->loop.body);
        break;
    case STATEMENT_FOR:
        survey_expression(surveyor, statement->count.first);
        survey_expression(surveyor, statement->count.last);
        survey_statement(surveyor, statement->count.body);
        break;
    case STATEMENT_WITH:
        survey_expression(surveyor, statement->with.record);
        survey_statement(surveyor, statement->with.body);
        break;
    }
}

/* A labelled statement that is in no sequence is a sequence of one. */
static void survey_statement(Surveyor *surveyor, Statement *statement)
{
    if (statement && statement->label)
        survey_sequence(surveyor, &statement, 1);
    else if (statement)
        survey_unlabelled(surveyor, statement);
}

static void survey_routine(Survey *survey, const PascalRoutine *routine)
{
    for (size_t i = 0; i < routine->routines.count; i++)
        survey_routine(survey, routine->routines.items[i]);
    survey_statement(&(Surveyor){survey, routine}, routine->body);
}

void survey_program(Survey *survey, const PascalProgram *program)
{
    survey_routine(survey, program->block);
    survey_find_cycles(survey);
}
