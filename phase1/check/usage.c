/* Warns of variables that are never used, or are used before they can have a value.
 *
 * One walk in the order of the text suffices, because a use is reported only when no assignment can
 * come before it. Within a loop a later assignment may reach a use that the first iteration skips,
 * so such a use waits for the end of the outermost loop. Setting any component counts as setting
 * the variable, and a variable that a nested routine names is left alone.
 */
#include "phase1/check/checker.h"

typedef struct {
    Checker *checker;
    Map settled;       /* the variables that have been assigned or reported */
    size_t loop_depth; /* a body with labels counts as a loop */
    size_t guards;     /* the conditions around this point, inside the outermost loop */
    LIST(const Expression *) waiting;
    const Symbol *target; /* of the assignment whose value is being walked */
    bool reads_target;
} Walk;

static void walk_expression(Walk *walk, const Expression *expression);
static void walk_statement(Walk *walk, const Statement *statement);

static void settle(Walk *walk, const Symbol *variable)
{
    if (variable)
        map_put(walk->checker->arena, &walk->settled, variable, variable);
}

static void warn_if_unset(Walk *walk, const Expression *use)
{
    const Symbol *variable = root_symbol(use);
    if (map_get(&walk->settled, variable))
        return;
    report_warning(walk->checker->diagnostics, use->span.start,
                   "'%s' is used before it is given a value", variable->name.spelling);
    note_declaration(walk->checker, variable);
    settle(walk, variable);
}

static void use_variable(Walk *walk, const Expression *access)
{
    const Symbol *variable = root_symbol(access);
    if (!variable || variable->kind != SYMBOL_VARIABLE || variable->captured ||
        variable->type->contains_file || variable->type->size == 0 ||
        map_get(&walk->settled, variable))
        return;
    walk->reads_target |= variable == walk->target;
    if (walk->guards)
        LIST_PUSH(walk->checker->arena, &walk->waiting, access);
    else
        warn_if_unset(walk, access);
}

/* Walks what is evaluated to find a variable, without using the variable itself. */
static void walk_path(Walk *walk, const Expression *access)
{
    if (access->kind == EXPRESSION_INDEX) {
        walk_path(walk, access->index.array);
        walk_expression(walk, access->index.subscript);
    } else if (access->kind == EXPRESSION_FIELD) {
        walk_path(walk, access->field.record);
    } else if (access->kind == EXPRESSION_DEREFERENCE || access->kind == EXPRESSION_BUFFER) {
        walk_expression(walk, access->operand);
    }
}

static bool may_set_argument(const Symbol *callee, size_t position)
{
    if (callee->kind != SYMBOL_REQUIRED_ROUTINE)
        return callee->type->parameters.items[position]->kind == SYMBOL_VAR_PARAMETER;
    RequiredRoutine routine = callee->required;
    return routine == REQUIRED_READ || routine == REQUIRED_READLN ||
           (routine == REQUIRED_NEW && position == 0) ||
           (routine == REQUIRED_UNPACK && position == 1) ||
           (routine == REQUIRED_PACK && position == 2);
}

static void walk_call(Walk *walk, const PascalCall *call)
{
    walk_expression(walk, call->file);
    for (size_t i = 0; i < call->arguments.count; i++) {
        Argument argument = call->arguments.items[i];
        if (may_set_argument(call->callee, i)) {
            walk_path(walk, argument.value);
            settle(walk, root_symbol(argument.value));
        } else {
            walk_expression(walk, argument.value);
            walk_expression(walk, argument.width);
            walk_expression(walk, argument.precision);
        }
    }
}

static void walk_binary(Walk *walk, const Expression *binary)
{
    Operator operation = binary->binary.operation;
    bool guards = walk->loop_depth && (operation == OPERATOR_AND || operation == OPERATOR_OR);
    walk_expression(walk, binary->binary.left);
    walk->guards += guards;
    walk_expression(walk, binary->binary.right);
    walk->guards -= guards;
}

static void walk_expression(Walk *walk, const Expression *expression)
{
    switch (expression ? expression->kind : EXPRESSION_CONSTANT) {
    case EXPRESSION_VARIABLE:
    case EXPRESSION_INDEX:
    case EXPRESSION_FIELD:
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_BUFFER:
        walk_path(walk, expression);
        use_variable(walk, expression);
        break;
    case EXPRESSION_CALL:
        walk_call(walk, expression->call);
        break;
    case EXPRESSION_SET:
        for (size_t i = 0; i < expression->members.count; i++) {
            walk_expression(walk, expression->members.items[i].first);
            walk_expression(walk, expression->members.items[i].last);
        }
        break;
    case EXPRESSION_TO_REAL:
    case EXPRESSION_PLUS:
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
        walk_expression(walk, expression->operand);
        break;
    case EXPRESSION_BINARY:
        walk_binary(walk, expression);
        break;
    default:
        break;
    }
}

/* `sum := sum + x` cannot be what gives `sum` its first value. */
static void walk_assignment(Walk *walk, const Expression *target, const Expression *value)
{
    walk_path(walk, target);
    walk->target = root_symbol(target);
    walk->reads_target = false;
    walk_expression(walk, value);
    if (!walk->reads_target)
        settle(walk, walk->target);
}

/* Walks a statement that may be skipped. */
static void walk_branch(Walk *walk, const Statement *statement)
{
    bool guards = walk->loop_depth > 0;
    walk->guards += guards;
    if (statement)
        walk_statement(walk, statement);
    walk->guards -= guards;
}

static void walk_loop(Walk *walk, const Statement *body, const Expression *final_test, bool guards)
{
    walk->loop_depth++;
    walk->guards += guards;
    walk_statement(walk, body);
    walk_expression(walk, final_test);
    walk->guards -= guards;
    if (--walk->loop_depth > 0)
        return;
    for (size_t i = 0; i < walk->waiting.count; i++)
        warn_if_unset(walk, walk->waiting.items[i]);
    walk->waiting.count = 0;
}

static void walk_statement(Walk *walk, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        walk_assignment(walk, statement->assign.target, statement->assign.value);
        break;
    case STATEMENT_CALL:
        walk_call(walk, statement->call);
        break;
    case STATEMENT_COMPOUND:
        for (size_t i = 0; i < statement->statements.count; i++)
            walk_statement(walk, statement->statements.items[i]);
        break;
    case STATEMENT_IF:
        walk_expression(walk, statement->conditional.condition);
        walk_branch(walk, statement->conditional.then);
        walk_branch(walk, statement->conditional.otherwise);
        break;
    case STATEMENT_CASE:
        walk_expression(walk, statement->selection.selector);
        for (size_t i = 0; i < statement->selection.arms.count; i++)
            walk_branch(walk, statement->selection.arms.items[i].body);
        if (statement->selection.otherwise)
            walk_branch(walk, statement->selection.otherwise);
        break;
    case STATEMENT_WHILE:
        walk_expression(walk, statement->loop.condition);
        walk_loop(walk, statement->loop.body, NULL, walk->loop_depth > 0);
        break;
    case STATEMENT_REPEAT:
        walk_loop(walk, statement->loop.body, statement->loop.condition, false);
        break;
    case STATEMENT_FOR:
        walk_expression(walk, statement->count.first);
        walk_expression(walk, statement->count.last);
        settle(walk, statement->count.variable->symbol);
        walk_loop(walk, statement->count.body, NULL, walk->loop_depth > 0);
        break;
    case STATEMENT_WITH:
        walk_path(walk, statement->with.record);
        walk_statement(walk, statement->with.body);
        break;
    default:
        break;
    }
}

void warn_about_usage(Checker *checker, const PascalRoutine *routine)
{
    for (size_t i = 0; i < routine->variables.count; i++) {
        const Symbol *variable = routine->variables.items[i];
        if (!variable->used)
            report_warning(checker->diagnostics, variable->name.location,
                           "the variable '%s' is never used", variable->name.spelling);
    }
    for (size_t i = 0; i < routine->routines.count; i++)
        warn_about_usage(checker, routine->routines.items[i]);

    Walk walk = {.checker = checker};
    if (routine->labels.count)
        walk_loop(&walk, routine->body, NULL, true);
    else
        walk_statement(&walk, routine->body);
}
