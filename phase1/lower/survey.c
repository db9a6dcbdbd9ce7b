/* One walk over the program, ahead of lowering, that finds where gotos come from, which variables
 * are var arguments, who calls whom, what is exposed, and which `for` loops do not simply count. */
#include "phase1/lower/byte_order.h"
#include "phase1/lower/lowering.h"

/* A `for` statement, and which of its routine's calls lie in its body. */
typedef struct {
    const Statement *statement;
    const PascalRoutine *routine;
    size_t first_call, end_call;
    bool writes_parameter; /* its body changes an ordinal `var` parameter */
} CountingLoop;

typedef struct {
    Survey *survey;
    const PascalProgram *program;
    const PascalRoutine *routine;
    Map open_loops;          /* from a variable to the innermost `for` statement over it */
    Map writers;             /* from a variable to the routines that change but do not declare it */
    size_t parameter_writes; /* so far, to ordinal `var` parameters */
    ConstantRoutineList parameter_writers; /* that change one of an enclosing routine */
    LIST(CountingLoop) loops;
    ByteOrderWatch *byte_order; /* NULL if nothing is to be watched */
} Surveyor;

static void survey_expression(Surveyor *surveyor, const Expression *expression);
static void survey_statement(Surveyor *surveyor, Statement *statement);

static const void *call_key(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_ROUTINE ? (const void *)symbol->routine : symbol;
}

/* ISO Pascal forbids all that could disturb a loop, so nothing is kept for it. */
static void survey_write(Surveyor *surveyor, const Expression *target)
{
    const Dialect *dialect = surveyor->routine->dialect;
    if (!dialect->frees_loop_variables && !dialect->borrows_value_parameters)
        return;
    survey_change(surveyor->survey, surveyor->routine, target);
    const Symbol *variable = root_symbol(target);
    if (!variable || !is_ordinal(variable->type))
        return;
    Survey *survey = surveyor->survey;
    const Statement *loop = map_get(&surveyor->open_loops, variable);
    if (loop)
        map_put(survey->arena, &survey->restless_loops, loop, loop);
    surveyor->parameter_writes += variable->kind == SYMBOL_VAR_PARAMETER;
    if (variable->owner == surveyor->routine)
        return;

    ConstantRoutineList *writers = map_get(&surveyor->writers, variable);
    if (!writers) {
        writers = NEW(survey->arena, ConstantRoutineList);
        map_put(survey->arena, &surveyor->writers, variable, writers);
    }
    survey_list_routine(survey, writers, surveyor->routine);
    if (variable->kind == SYMBOL_VAR_PARAMETER)
        survey_list_routine(survey, &surveyor->parameter_writers, surveyor->routine);
}

static void keep_own_shape(Survey *survey, const Expression *access)
{
    while (access->kind == EXPRESSION_WITH_RECORD)
        access = enclosing_variable(access);
    if (access->kind == EXPRESSION_VARIABLE)
        map_put(survey->arena, &survey->var_arguments, access->symbol, access->symbol);
}

static bool is_scalar_var_parameter(const Expression *access)
{
    return access->kind == EXPRESSION_VARIABLE && access->symbol->kind == SYMBOL_VAR_PARAMETER &&
           !is_structure(access->type);
}

/* A routine parameter counts as calling what is passed for it. Where the callee is itself a
 * parameter its formals are unknown, so the caller is taken to call the argument. A service keeps
 * no address, but a count of bytes may reach past a scalar that was itself passed. */
static void survey_binding(Surveyor *surveyor, const Symbol *callee, const Symbol *formal,
                           const Expression *actual)
{
    Survey *survey = surveyor->survey;
    if (formal->kind == SYMBOL_VAR_PARAMETER) {
        keep_own_shape(survey, actual);
        if (!formal->is_constant)
            survey_write(surveyor, actual);
    }
    bool is_service = callee->routine && callee->routine->service;
    if (formal->kind == SYMBOL_ROUTINE_PARAMETER)
        survey_add_call(survey,
                        callee->kind == SYMBOL_ROUTINE ? (const void *)formal : surveyor->routine,
                        call_key(actual->symbol));
    else if (!is_service && (formal->kind == SYMBOL_VAR_PARAMETER || is_structure(formal->type)))
        survey_reference(survey, formal, actual);
    else if (is_service && formal->type == &UNTYPED_TYPE && is_scalar_var_parameter(actual))
        expose_storage(survey, actual);
}

static void survey_bindings(Surveyor *surveyor, const PascalCall *call, const void *key,
                            const PascalType *type)
{
    survey_add_call(surveyor->survey, surveyor->routine, key);
    for (size_t i = 0; i < call->arguments.count; i++)
        survey_binding(surveyor, call->callee, type->parameters.items[i],
                       call->arguments.items[i].value);
}

/* Of a required routine, or NULL. With extensions, `read` has one item at most. */
static const Expression *changed_argument(const PascalCall *call)
{
    RequiredRoutine routine = call->callee->required;
    if (routine == REQUIRED_PACK || routine == REQUIRED_UNPACK)
        return call->arguments.items[routine == REQUIRED_PACK ? 2 : 1].value;
    bool changes_first = routine == REQUIRED_READ || routine == REQUIRED_NEW;
    return changes_first && call->arguments.count > 0 ? call->arguments.items[0].value : NULL;
}

/* A call through a value may run any routine that fits and is ever made a value. */
static void survey_call(Surveyor *surveyor, const PascalCall *call)
{
    const Symbol *callee = call->callee;
    PascalRoutineList numbered = surveyor->program->numbered;
    for (size_t i = 0; call->through && i < numbered.count; i++)
        if (have_same_signature(numbered.items[i]->type, callee->type))
            survey_bindings(surveyor, call, numbered.items[i], numbered.items[i]->type);
    if (callee->kind != SYMBOL_REQUIRED_ROUTINE)
        survey_bindings(surveyor, call, call_key(callee), callee->type);
    else if (callee->required == REQUIRED_DISPOSE)
        survey_disposal(surveyor->survey, surveyor->routine);
    else if (changed_argument(call))
        survey_write(surveyor, changed_argument(call));
}

static void survey_operand(void *surveyor, const Expression *operand)
{
    survey_expression(surveyor, operand);
}

static void survey_expression(Surveyor *surveyor, const Expression *expression)
{
    if (expression->kind == EXPRESSION_CALL)
        survey_call(surveyor, expression->call);
    if (expression->kind == EXPRESSION_OVERLAY)
        keep_own_shape(surveyor->survey, expression->operand);
    if (surveyor->routine->dialect->has_raw_memory)
        survey_exposure(surveyor->survey, expression);
    if (surveyor->byte_order)
        watch_expression(surveyor->byte_order, expression);
    visit_operands(expression, survey_operand, surveyor);
}

static void survey_for(Surveyor *surveyor, const Statement *statement)
{
    Survey *survey = surveyor->survey;
    const Symbol *variable = statement->count.variable->symbol;
    survey_expression(surveyor, statement->count.first);
    survey_expression(surveyor, statement->count.last);
    survey_write(surveyor, statement->count.variable);
    const Statement *outer = map_get(&surveyor->open_loops, variable);
    map_put(survey->arena, &surveyor->open_loops, variable, statement);
    CountingLoop loop = {statement, surveyor->routine,
                         .first_call = survey_call_count(survey, surveyor->routine)};
    size_t earlier_writes = surveyor->parameter_writes;
    survey_statement(surveyor, statement->count.body);
    loop.writes_parameter = surveyor->parameter_writes > earlier_writes;
    loop.end_call = survey_call_count(survey, surveyor->routine);
    LIST_PUSH(survey->arena, &surveyor->loops, loop);
    map_put(survey->arena, &surveyor->open_loops, variable, outer);
}

/* Whether the loop's variable may change other than by its name in the body. An outer variable that
 * is a `var` argument somewhere may be what a `var` parameter stands for. */
static bool is_disturbed(const Surveyor *surveyor, CountingLoop loop)
{
    Survey *survey = surveyor->survey;
    const Symbol *variable = loop.statement->count.variable->symbol;
    bool may_have_alias =
        variable->owner != loop.routine && map_get(&survey->var_arguments, variable);
    if (variable->kind == SYMBOL_VAR_PARAMETER || is_exposed(survey, variable) ||
        (may_have_alias && loop.writes_parameter))
        return true;
    const ConstantRoutineList *writers = map_get(&surveyor->writers, variable);
    if (!writers || loop.first_call == loop.end_call)
        return false;

    survey_follow_calls(survey, loop.routine, loop.first_call, loop.end_call);
    return survey_reached_any(survey, *writers) ||
           (may_have_alias && survey_reached_any(survey, surveyor->parameter_writers));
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
    case STATEMENT_ASSIGN:
        survey_write(surveyor, statement->assign.target);
        if (surveyor->byte_order)
            watch_assignment(surveyor->byte_order, statement->assign.target,
                             statement->assign.value);
        survey_expression(surveyor, statement->assign.target);
        survey_expression(surveyor, statement->assign.value);
        break;
    case STATEMENT_CALL:
        survey_expression(surveyor, &(Expression){EXPRESSION_CALL, .call = statement->call});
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
        survey_statement(surveyor, statement->selection.otherwise);
        break;
    case STATEMENT_WHILE:
    case STATEMENT_REPEAT:
        survey_expression(surveyor, statement->loop.condition);
        survey_statement(surveyor, statement->loop.body);
        break;
    case STATEMENT_FOR:
        survey_for(surveyor, statement);
        break;
    case STATEMENT_WITH:
        survey_expression(surveyor, statement->with.record);
        survey_statement(surveyor, statement->with.body);
        break;
    case STATEMENT_RESIZE:
        survey_write(surveyor, statement->resize.row);
        survey_expression(surveyor, statement->resize.row);
        for (size_t i = 0; i < statement->resize.lengths.count; i++)
            survey_expression(surveyor, statement->resize.lengths.items[i]);
        break;
    default:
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

static void survey_routine(Surveyor *surveyor, const PascalRoutine *routine)
{
    for (size_t i = 0; i < routine->routines.count; i++)
        survey_routine(surveyor, routine->routines.items[i]);
    surveyor->routine = routine;
    survey_statement(surveyor, routine->body);
}

void survey_program(Survey *survey, const Compilation *compilation, const PascalProgram *program)
{
    Surveyor surveyor = {survey, .program = program};
    surveyor.byte_order = byte_order_watch(survey->arena, compilation);
    survey_routine(&surveyor, program->block);
    surveyor.byte_order = NULL;
    for (size_t i = 0; i < program->library_routines.count; i++)
        survey_routine(&surveyor, program->library_routines.items[i]);
    survey_find_cycles(survey);
    spread_exposure(survey);
    for (size_t i = 0; i < surveyor.loops.count; i++)
        if (is_disturbed(&surveyor, surveyor.loops.items[i]))
            map_put(survey->arena, &survey->restless_loops, surveyor.loops.items[i].statement,
                    survey);
}
