/* Statements, but for what gotos make of them (jumps.c). */
#include "ir/loop.h"
#include "phase1/lower/lowering.h"

/* The standard leaves the order open. The value comes first, as it does in Free Pascal when it
 * calls a function, which is when the order can matter. */
static void lower_assignment(Lowering *lowering, const Statement *statement)
{
    const Expression *target = statement->assign.target;
    if (lower_row_assignment(lowering, target, statement->assign.value))
        return;
    Operand operand = lower_operand(lowering, statement->assign.value);
    Place place = lower_place(lowering, target, ACCESS_WRITE);
    assign_operand(lowering, place, operand, quoted_source(lowering, target));
}

static void lower_arm(Lowering *lowering, Op *op, size_t position, Statement *body)
{
    open_region(lowering, op, position);
    if (body)
        lower_statement(lowering, body);
    close_region(lowering);
}

static void lower_if(Lowering *lowering, const Statement *statement)
{
    Op *branch =
        build_if(&lowering->builder, lower_value(lowering, statement->conditional.condition));
    lower_arm(lowering, branch, 0, statement->conditional.then);
    lower_arm(lowering, branch, 1, statement->conditional.otherwise);
}

/* Without the values that a selector of this type cannot have. */
static Cases cases_of(Lowering *lowering, const CaseArmList *arms, Type type)
{
    Extent possible = {type_least(type), type_greatest(type)};
    LIST(Case) cases = {0};
    for (size_t arm = 0; arm < arms->count; arm++) {
        const ExpressionList *constants = &arms->items[arm].constants;
        for (size_t i = 0; i < constants->count; i++) {
            Extent values = extent_overlap(case_values(constants->items[i]), possible);
            if (values.low <= values.high)
                LIST_PUSH(lowering->scratch, &cases, ((Case){values.low, values.high, arm}));
        }
    }
    return (Cases){cases.items, cases.count};
}

static void lower_case(Lowering *lowering, const Statement *statement)
{
    const Expression *selector = statement->selection.selector;
    const CaseArmList *arms = &statement->selection.arms;
    Value *value = lower_whole_ordinal(lowering, selector);
    Op *choice =
        build_switch(&lowering->builder, value, cases_of(lowering, arms, value->type), arms->count);
    for (size_t arm = 0; arm < arms->count; arm++)
        lower_arm(lowering, choice, arm, arms->items[arm].body);

    open_region(lowering, choice, arms->count);
    if (statement->selection.otherwise) {
        lower_statement(lowering, statement->selection.otherwise);
    } else if (lowering->checks && !lowering->source->dialect->case_may_miss) {
        ensure_that(lowering, constant_mask(lowering->module, false), value,
                    "no case constant matches value %s of '%s'",
                    value_placeholder(lowering, selector->type, 0),
                    quoted_source(lowering, selector));
        build_unreachable(&lowering->builder);
    }
    close_region(lowering);
}

/* ---- Loops ---- */

/* Registers the statement for the report, and steps into its body. */
static void open_source_loop(Lowering *lowering, Op *loop, const Statement *statement,
                             SourceLoopKind kind)
{
    open_region(lowering, loop, 0);
    if (lowering->source->is_library)
        return;
    SourceLoop source = {.id = arena_format(lowering->arena, "%s/%zu", lowering->loop_prefix,
                                            ++lowering->loop_count),
                         .routine = lowering->source->name.spelling,
                         .kind = kind,
                         .location = statement->span.start,
                         .end_line = statement->span.last_line};
    SourceLoop *origin = register_source_loop(lowering, source);
    loop_add_origin(loop, origin);
    if (loop->opcode == OP_FOR && source_loop_annotation(origin, ANNOTATION_INDEPENDENT))
        loop->flags |= LOOP_ASSERTED;
}

/* `exit` is what a `break` leaves. */
static void lower_loop_body(Lowering *lowering, const Statement *loop, Statement *body, Op *exit)
{
    Op *outer_break = lowering->break_target, *outer_continue = lowering->continue_target;
    lowering->break_target = exit;
    lowering->continue_target = loop->has_continue ? open_block(lowering) : NULL;
    lower_statement(lowering, body);
    if (loop->has_continue)
        close_region(lowering);
    lowering->break_target = outer_break;
    lowering->continue_target = outer_continue;
}

static void lower_while(Lowering *lowering, const Statement *statement)
{
    Op *loop = build_while(&lowering->builder);
    open_source_loop(lowering, loop, statement, SOURCE_WHILE);
    Value *goes_on = lower_value(lowering, statement->loop.condition);
    exit_if(lowering, build_unary(&lowering->builder, OP_NOT, goes_on), loop);
    lower_loop_body(lowering, statement, statement->loop.body, loop);
    close_region(lowering);
}

static void lower_repeat(Lowering *lowering, const Statement *statement)
{
    Op *loop = build_while(&lowering->builder);
    open_source_loop(lowering, loop, statement, SOURCE_REPEAT);
    lower_loop_body(lowering, statement, statement->loop.body, loop);
    exit_if(lowering, lower_value(lowering, statement->loop.condition), loop);
    close_region(lowering);
}

/* The limits must suit the control variable only if the loop runs. Then the lesser is not above the
 * greater, so each can be at fault in one direction alone. */
static void check_limits(Lowering *lowering, const Statement *statement, Value *first, Value *last)
{
    const Expression *variable = statement->count.variable;
    const PascalType *type = variable->type;
    bool downward = statement->count.downward;
    Value *lesser = downward ? last : first, *greater = downward ? first : last;
    int64_t least = static_extent(downward ? statement->count.last : statement->count.first).low;
    int64_t greatest =
        static_extent(downward ? statement->count.first : statement->count.last).high;
    if (!needs_range_check(lowering, (Extent){least, greatest}, type))
        return;

    const char *name = quoted_source(lowering, variable);
    open_if(lowering, build_binary(&lowering->builder, OP_LE, lesser, greater));
    if (least < type->low)
        ensure_in_type(lowering, lesser, type, "limit", name);
    if (greatest > type->high)
        ensure_in_type(lowering, greater, type, "limit", name);
    close_region(lowering);
}

/* The IR's loops count in signed numbers. Where a limit may be a QWord beyond Int64, adding 2^63 to
 * both limits keeps their order, and adding it again gives the index back. */
static Value *in_signed_order(Lowering *lowering, const Statement *statement, Value *number)
{
    bool is_signed = always_fits(statement->count.first, &INT64_TYPE) &&
                     always_fits(statement->count.last, &INT64_TYPE);
    return is_signed || number->type != TYPE_I64
               ? number
               : build_with_integer(&lowering->builder, OP_ADD, number, INT64_MIN);
}

/* In the body the control variable is the loop's index. The variable is kept up to date too, for
 * the routines that the body calls and for the code after a goto. */
static void lower_counting(Lowering *lowering, const Statement *statement, Value *first,
                           Value *last)
{
    const Symbol *variable = statement->count.variable->symbol;
    Binding *binding = binding_of(lowering, variable);
    first = in_signed_order(lowering, statement, first);
    last = in_signed_order(lowering, statement, last);
    Op *exit = statement->has_break ? open_block(lowering) : NULL;
    Op *loop = build_for(&lowering->builder, first, last, statement->count.downward ? -1 : 1);
    open_source_loop(lowering, loop, statement, SOURCE_FOR);
    Value *index = loop_index(loop);
    index->name = variable->name.spelling;
    binding->value =
        from_ordinal(lowering, in_signed_order(lowering, statement, index), variable->type);
    store_scalar(lowering, bound_place(lowering, binding), binding->value);
    lower_loop_body(lowering, statement, statement->count.body, exit);
    binding->value = NULL;
    close_region(lowering);
    if (exit)
        close_region(lowering);
    track_undefined(lowering, binding->place);
}

/* As in Free Pascal, the loop goes on from whatever its body leaves in the variable. */
static void lower_restless(Lowering *lowering, const Statement *statement, Value *first,
                           Value *last)
{
    Builder *builder = &lowering->builder;
    const Symbol *variable = statement->count.variable->symbol;
    bool downward = statement->count.downward;
    open_if(lowering,
            build_binary(builder, OP_LE, downward ? last : first, downward ? first : last));
    store_scalar(lowering, variable_place(lowering, variable),
                 from_ordinal(lowering, first, variable->type));
    Op *loop = build_while(builder);
    open_source_loop(lowering, loop, statement, SOURCE_FOR);
    lower_loop_body(lowering, statement, statement->count.body, loop);
    Value *reached = lower_integer(lowering, statement->count.variable, last->type);
    exit_if(lowering,
            build_binary(builder, OP_LE, downward ? reached : last, downward ? last : reached),
            loop);
    Value *next = build_with_integer(builder, OP_ADD, reached, downward ? -1 : 1);
    store_scalar(lowering, variable_place(lowering, variable),
                 from_ordinal(lowering, next, variable->type));
    close_region(lowering);
    close_region(lowering);
}

static void lower_for(Lowering *lowering, const Statement *statement)
{
    Type type =
        value_type(lowering, statement->count.variable->type) == TYPE_I64 ? TYPE_I64 : TYPE_I32;
    Value *first = lower_integer(lowering, statement->count.first, type);
    Value *last = lower_integer(lowering, statement->count.last, type);
    check_limits(lowering, statement, first, last);
    (map_get(&lowering->survey.restless_loops, statement) ? lower_restless : lower_counting)(
        lowering, statement, first, last);
}

static void lower_resize(Lowering *lowering, const Statement *statement)
{
    ExpressionList lengths = statement->resize.lengths;
    Value **values = NEW_ARRAY(lowering->scratch, Value *, lengths.count);
    for (size_t i = 0; i < lengths.count; i++)
        values[i] = lower_value(lowering, lengths.items[i]);
    resize_rows(lowering, lower_place(lowering, statement->resize.row, ACCESS_WRITE), values,
                lengths.count);
}

static void lower_with(Lowering *lowering, const Statement *statement)
{
    Place *record = NEW(lowering->scratch, Place);
    *record = lower_container(lowering, statement->with.record, ACCESS_WRITE);
    record->is_temporary = false;
    map_put(lowering->scratch, &lowering->with_places, statement, record);
    const Anchor *anchors = begin_reference(lowering, *record);
    lower_statement(lowering, statement->with.body);
    end_reference(lowering, anchors, statement->with.record);
}

static void lower_by_kind(Lowering *lowering, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_EMPTY:
    case STATEMENT_UPDATE:
    case STATEMENT_FOR_IN:
        break;
    case STATEMENT_BREAK:
        build_exit(&lowering->builder, lowering->break_target, NULL, 0);
        break;
    case STATEMENT_CONTINUE:
        build_exit(&lowering->builder, lowering->continue_target, NULL, 0);
        break;
    case STATEMENT_EXIT:
        build_exit(&lowering->builder, lowering->exit_target, NULL, 0);
        break;
    case STATEMENT_RESIZE:
        lower_resize(lowering, statement);
        break;
    case STATEMENT_ASSIGN:
        lower_assignment(lowering, statement);
        break;
    case STATEMENT_CALL:
        if (statement->call->callee->kind == SYMBOL_REQUIRED_ROUTINE)
            lower_required_procedure(lowering, statement->call);
        else
            lower_call(lowering, statement->call, NULL);
        break;
    case STATEMENT_GOTO:
        lower_goto(lowering, statement->target);
        break;
    case STATEMENT_COMPOUND:
        lower_sequence(lowering, statement->statements.items, statement->statements.count);
        break;
    case STATEMENT_IF:
        lower_if(lowering, statement);
        break;
    case STATEMENT_CASE:
        lower_case(lowering, statement);
        break;
    case STATEMENT_WHILE:
        lower_while(lowering, statement);
        break;
    case STATEMENT_REPEAT:
        lower_repeat(lowering, statement);
        break;
    case STATEMENT_FOR:
        lower_for(lowering, statement);
        break;
    case STATEMENT_WITH:
        lower_with(lowering, statement);
        break;
    }
}

void lower_unlabelled(Lowering *lowering, const Statement *statement)
{
    Location outer = lowering->builder.location;
    unsigned outer_switches = lowering->switches;
    if (statement->kind != STATEMENT_EMPTY)
        lowering->builder.location = statement->span.start;
    choose_checks(lowering, statement->span.switches);
    AnnotationList directives = open_directed_statement(lowering, statement);
    lower_by_kind(lowering, statement);
    close_directed_statement(lowering, directives);
    choose_checks(lowering, outer_switches);
    lowering->builder.location = outer;
}

void lower_statement(Lowering *lowering, Statement *statement)
{
    if (statement->label)
        lower_sequence(lowering, &statement, 1);
    else
        lower_unlabelled(lowering, statement);
}
