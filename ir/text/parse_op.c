/* Reads ops. All have one form, of which the op table says which parts apply:
 *
 *     results = name label attribute operands attribute if mask -> types notes at place regions
 *
 * Only what it takes to give each result a type is checked here. The verifier does the rest.
 */
#include "ir/builder.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "ir/text/parser.h"
#include "ir/varying.h"

/* An op that is being read, with the names that it will define. */
typedef struct {
    Op *op;
    Token name;
    TokenList results;
    TokenList arguments; /* of its first region */
    Token label;         /* of no length if there is none */
} Statement;

static Token parse_new_name(Parser *parser)
{
    Token name = lexer_expect_name(&parser->lexer, SIGIL_LOCAL);
    lexer_accept(&parser->lexer, "*");
    return name;
}

static void define_values(Parser *parser, const TokenList *names, const ValueList *values)
{
    for (size_t i = 0; i < names->count; i++) {
        check_varying_mark(parser, names->items[i], values->items[i]);
        values->items[i]->name = identifier_in(parser, names->items[i]);
        define_local(parser, names->items[i], values->items[i]);
    }
}

/* ---- Attributes ---- */

static Opcode parse_opcode(Parser *parser)
{
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        if (lexer_accept(&parser->lexer, opcode_table[opcode].name))
            return (Opcode)opcode;
    lexer_expected(&parser->lexer, "an op");
}

static Service parse_service(Parser *parser)
{
    for (Service service = 0; service < SERVICE_COUNT; service++)
        if (lexer_accept(&parser->lexer, service_table[service].name))
            return service;
    lexer_expected(&parser->lexer, "a service");
}

static Choice parse_choice(Parser *parser)
{
    for (int choice = 0; choice < CHOICE_COUNT; choice++)
        if (lexer_accept(&parser->lexer, choice_names[choice]))
            return (Choice)choice;
    lexer_expected(&parser->lexer, "a choice, such as 'less' or 'last'");
}

static void parse_leading_attribute(Parser *parser, Op *op)
{
    switch (opcode_table[op->opcode].attribute) {
    case ATTRIBUTE_SERVICE:
        op->attribute.service = parse_service(parser);
        break;
    case ATTRIBUTE_TARGET:
        op->attribute.target = parse_known_name(parser, parser->locals, SIGIL_LABEL);
        break;
    case ATTRIBUTE_OWNER:
        op->attribute.owner = parse_routine_name(parser);
        break;
    case ATTRIBUTE_COMBINER:
        op->attribute.combiner = parse_opcode(parser);
        break;
    case ATTRIBUTE_CHOICE:
        op->attribute.choice = parse_choice(parser);
        break;
    default:
        break;
    }
}

static size_t parse_field(Parser *parser, const Statement *statement)
{
    const Record *record = map_get(&parser->records, op_operand(statement->op, 0)->shape);
    if (!record)
        lexer_fail(&parser->lexer, statement->name, "'field' needs a record or a union");
    lexer_expect(&parser->lexer, ",");
    return *(const size_t *)parse_known_name(parser, &record->fields, SIGIL_FIELD);
}

static void parse_trailing_attribute(Parser *parser, const Statement *statement)
{
    Op *op = statement->op;
    switch (opcode_table[op->opcode].attribute) {
    case ATTRIBUTE_FIELD:
        op->attribute.field = parse_field(parser, statement);
        break;
    case ATTRIBUTE_SHAPE:
        if (op->operands.count)
            lexer_expect(&parser->lexer, "as");
        op->attribute.shape = parse_shape(parser);
        break;
    case ATTRIBUTE_MESSAGE:
        lexer_expect(&parser->lexer, "else");
        op->attribute.message = lexer_expect_string(&parser->lexer, parser->module->arena);
        break;
    default:
        break;
    }
}

static bool parse_loop_note(Parser *parser, Op *loop)
{
    for (unsigned bit = 0; bit < LOOP_NOTE_COUNT; bit++) {
        if (lexer_accept(&parser->lexer, loop_note_names[bit])) {
            loop->flags |= 1U << bit;
            return true;
        }
    }
    return false;
}

static void parse_notes(Parser *parser, Op *op)
{
    while (op_has(op, TRAIT_LOOP) && parse_loop_note(parser, op))
        continue;
    if (op_is_fork(op) && lexer_accept(&parser->lexer, "exclusive"))
        op->flags |= CALL_EXCLUSIVE;
    if (!lexer_accept(&parser->lexer, "from"))
        return;
    LIST(SourceLoop *) origins = {0};
    do
        LIST_PUSH(parser->module->arena, &origins, parse_source_loop_id(parser));
    while (lexer_accept_comma(&parser->lexer));
    op->origins = (Origins){origins.items, origins.count};
}

/* ---- Operands ---- */

static Type storable_type_of(Parser *parser, const Statement *statement, const Value *value)
{
    if (!type_is_storable(value->type))
        lexer_fail(&parser->lexer, statement->name, "'%.*s' cannot take a value of type '%s'",
                   QUOTED(statement->name), type_name(value->type));
    return value->type;
}

/* `%name = value`, which gives an operand and an argument of the body. */
static Value *parse_binding(Parser *parser, Statement *statement)
{
    LIST_PUSH(parser->scratch, &statement->arguments, parse_new_name(parser));
    lexer_expect(&parser->lexer, "=");
    Value *value = parse_value(parser);
    op_add_operand(statement->op, value);
    Type type = storable_type_of(parser, statement, value);
    return region_add_argument(loop_body(statement->op), type, NULL);
}

static void parse_counting(Parser *parser, Statement *statement)
{
    Lexer *lexer = &parser->lexer;
    Op *loop = statement->op;
    parse_binding(parser, statement)->varying = loop->opcode == OP_VECTOR;
    lexer_expect(lexer, "to");
    op_add_operand(loop, parse_value(parser));
    loop->attribute.step =
        lexer_accept(lexer, "step") ? lexer_expect_integer(lexer, INT64_MIN, INT64_MAX) : 1;
    if (loop->opcode == OP_VECTOR)
        op_add_operand(loop, lexer_accept(lexer, "safe")
                                 ? parse_value(parser)
                                 : constant_integer(parser->module, TYPE_I32, UNLIMITED_LENGTH));
}

static void parse_carried(Parser *parser, Statement *statement)
{
    if (!lexer_accept(&parser->lexer, "carrying"))
        return;
    lexer_expect(&parser->lexer, "(");
    do
        parse_binding(parser, statement);
    while (lexer_accept_comma(&parser->lexer));
    lexer_expect(&parser->lexer, ")");
}

static void parse_fixed_operands(Parser *parser, Op *op)
{
    for (size_t i = 0; i < opcode_table[op->opcode].operand_count; i++) {
        if (i > 0 && !lexer_accept_comma(&parser->lexer))
            lexer_expected(&parser->lexer, "',' and another operand");
        op_add_operand(op, parse_value(parser));
    }
}

static void parse_value_list(Parser *parser, Op *op)
{
    do
        op_add_operand(op, parse_value(parser));
    while (lexer_accept_comma(&parser->lexer));
}

static void parse_operands(Parser *parser, Statement *statement)
{
    Lexer *lexer = &parser->lexer;
    Op *op = statement->op;
    if (loop_is_counted(op))
        parse_counting(parser, statement);
    else
        parse_fixed_operands(parser, op);

    if (opcode_carries(op->opcode)) {
        parse_carried(parser, statement);
    } else if (op->opcode == OP_CALL || op->opcode == OP_SERVICE) {
        lexer_expect(lexer, "(");
        if (!lexer_at(lexer, ")"))
            parse_value_list(parser, op);
        lexer_expect(lexer, ")");
    } else if (op_has(op, TRAIT_VARIADIC)) {
        if (op->operands.count ? lexer_accept_comma(lexer) : at_value(parser))
            parse_value_list(parser, op);
    }
}

static void check_first_operand(Parser *parser, const Statement *statement)
{
    const Op *op = statement->op;
    if (op->operands.count && !domain_has(opcode_table[op->opcode].domain, op_operand(op, 0)->type))
        lexer_fail(&parser->lexer, statement->name, "'%.*s' cannot take a value of type '%s'",
                   QUOTED(statement->name), type_name(op_operand(op, 0)->type));
}

/* ---- Results ---- */

static const Shape *accessed_shape(Parser *parser, const Statement *statement, ShapeKind kind)
{
    const Shape *shape = op_operand(statement->op, 0)->shape;
    if (shape->kind != kind)
        lexer_fail(&parser->lexer, statement->name, "'%.*s' needs a reference to %s",
                   QUOTED(statement->name), kind == SHAPE_ARRAY ? "an array" : "a scalar");
    return shape;
}

static const Shape *implied_shape(Parser *parser, const Statement *statement)
{
    const Op *op = statement->op;
    if (op->opcode == OP_ELEMENT)
        return accessed_shape(parser, statement, SHAPE_ARRAY)->element;
    if (op->opcode == OP_FIELD)
        return op_operand(op, 0)->shape->fields[op->attribute.field].shape;
    return op->attribute.shape;
}

static Type implied_type(Parser *parser, const Statement *statement, size_t position)
{
    const Op *op = statement->op;
    switch (op->opcode) {
    case OP_SELECT:
        return storable_type_of(parser, statement, op_operand(op, 1));
    case OP_DISJOINT:
        return TYPE_MASK;
    case OP_LOAD:
        return accessed_shape(parser, statement, SHAPE_SCALAR)->type;
    case OP_ALLOCATE:
        return TYPE_POINTER;
    case OP_CALL:
        return call_callee(op)->results.items[position];
    case OP_SERVICE:
        return service_table[op->attribute.service].result;
    case OP_LANDING:
        return TYPE_I32;
    case OP_CHOOSE:
        return storable_type_of(parser, statement, op_operand(op, position));
    default:
        if (opcode_carries(op->opcode))
            return loop_initial(op, position)->type;
        return op_has(op, TRAIT_COMPARISON) ? TYPE_MASK : op_operand(op, 0)->type;
    }
}

static void infer_varying(Op *op)
{
    if (op_has(op, TRAIT_LANEWISE))
        op_infer_varying(op);
    else if (op_has(op, TRAIT_CROSSES_LANES))
        for (size_t i = op_state_count(op); i < op->results.count; i++)
            op_result(op, i)->varying = true;
}

static void parse_results(Parser *parser, const Statement *statement)
{
    Lexer *lexer = &parser->lexer;
    Op *op = statement->op;
    if (op_has(op, TRAIT_ADDRESS))
        op_add_result(op, TYPE_REFERENCE, implied_shape(parser, statement));
    while (op->results.count < implied_result_count(op))
        op_add_result(op, implied_type(parser, statement, op->results.count), NULL);

    if (lexer_accept(lexer, "->")) {
        do
            op_add_result(op, parse_storable_type(parser), NULL);
        while (lexer_accept_comma(lexer));
    } else if (op_has(op, TRAIT_CONVERSION)) {
        lexer_expected(lexer, "'->' and a type");
    }
    infer_varying(op);

    size_t named = statement->results.count;
    if (named && named != op->results.count)
        lexer_fail(lexer, statement->name, "this '%.*s' has %zu result%s, not %zu",
                   QUOTED(statement->name), op->results.count, op->results.count == 1 ? "" : "s",
                   named);
}

/* ---- Regions ---- */

static void end_region(Region *region, Location location)
{
    Builder builder = builder_at_end(region, location);
    if (!region->last || !op_has(region->last, TRAIT_TERMINATOR))
        build_yield(&builder, NULL, 0);
}

static void parse_region(Parser *parser, const Statement *statement, size_t position)
{
    Region *region = op_region(statement->op, position);
    size_t outer_names = parser->defined.count;
    enter_nesting(parser);
    lexer_expect(&parser->lexer, "{");
    if (statement->label.length)
        define_local(parser, statement->label, statement->op);
    define_values(parser, &statement->arguments, &region->arguments);
    parse_ops(parser, region, statement->op->location);
    forget_names(parser, outer_names);
    parser->depth--;
}

static void parse_last_region(Parser *parser, const Statement *statement)
{
    const Op *op = statement->op;
    if (lexer_accept(&parser->lexer, "else"))
        parse_region(parser, statement, op->regions.count - 1);
    else
        end_region(LIST_LAST(&op->regions), op->location);
}

static Case parse_case(Lexer *lexer, size_t region)
{
    int64_t low = lexer_expect_integer(lexer, INT64_MIN, INT64_MAX);
    bool is_range = lexer_accept(lexer, "..");
    return (Case){low, is_range ? lexer_expect_integer(lexer, low, INT64_MAX) : low, region};
}

/* The last region is always the one for other values, so each arm leaves a new one behind it. */
static void parse_arms(Parser *parser, const Statement *statement)
{
    Lexer *lexer = &parser->lexer;
    Op *op = statement->op;
    LIST(Case) cases = {0};
    lexer_expect(lexer, "{");
    for (lexer_skip_lines(lexer); lexer_accept(lexer, "case"); lexer_skip_lines(lexer)) {
        size_t arm = op->regions.count - 1;
        for (bool more = !lexer_at(lexer, "{"); more; more = lexer_accept_comma(lexer))
            LIST_PUSH(parser->scratch, &cases, parse_case(lexer, arm));
        if (lexer_at(lexer, "else"))
            break;
        parse_region(parser, statement, arm);
        op_add_region(op);
    }
    parse_last_region(parser, statement);
    lexer_skip_lines(lexer);
    lexer_expect(lexer, "}");

    op->attribute.cases = sort_cases(parser->module->arena, (Cases){cases.items, cases.count});
}

static void parse_vector_region(Parser *parser, const Statement *statement)
{
    parser->vector_depth++;
    parse_region(parser, statement, 0);
    if (--parser->vector_depth)
        return;
    vector_infer_varying(statement->op);
    for (size_t i = 0; i < parser->doubtful_marks.count; i++)
        check_varying_mark(parser, parser->doubtful_marks.items[i].name,
                           parser->doubtful_marks.items[i].value);
    parser->doubtful_marks.count = 0;
}

static void parse_regions(Parser *parser, const Statement *statement)
{
    const Op *op = statement->op;
    if (op->opcode == OP_SWITCH) {
        parse_arms(parser, statement);
        return;
    }
    if (op->opcode == OP_VECTOR)
        parse_vector_region(parser, statement);
    else if (op->regions.count > 0)
        parse_region(parser, statement, 0);
    if (op->regions.count > 1)
        parse_last_region(parser, statement);
}

/* ---- Ops ---- */

static void parse_op(Parser *parser, Region *region)
{
    Lexer *lexer = &parser->lexer;
    Statement statement = {0};
    Token start = lexer->token;
    if (lexer_at_name(lexer, SIGIL_LOCAL)) {
        do
            LIST_PUSH(parser->scratch, &statement.results, parse_new_name(parser));
        while (lexer_accept_comma(lexer));
        lexer_expect(lexer, "=");
    }

    statement.name = lexer->token;
    Builder builder = builder_at_end(region, (Location){0});
    bool forks = lexer_accept(lexer, "fork");
    Op *op = statement.op = build_op(&builder, forks ? OP_CALL : parse_opcode(parser), NULL, 0);
    op->flags = forks ? CALL_FORK : 0;
    if (opcode_has_label(op->opcode) && lexer_at_name(lexer, SIGIL_LABEL))
        statement.label = lexer_take(lexer);
    parse_leading_attribute(parser, op);
    parse_operands(parser, &statement);
    check_first_operand(parser, &statement);
    parse_trailing_attribute(parser, &statement);
    if (op_has(op, TRAIT_MASKABLE) && lexer_accept(lexer, "if"))
        op_set_mask(op, parse_value(parser));
    parse_results(parser, &statement);
    if (op_has(op, TRAIT_LOOP) || forks)
        parse_notes(parser, op);
    if (op->opcode == OP_REDUCE && lexer_accept(&parser->lexer, "unordered"))
        op->flags |= REDUCE_UNORDERED;
    op->location = parse_location(parser, start);

    parse_regions(parser, &statement);
    define_values(parser, &statement.results, &op->results);
    expect_line_end(parser);
}

void parse_ops(Parser *parser, Region *region, Location owner)
{
    lexer_skip_lines(&parser->lexer);
    while (!lexer_accept(&parser->lexer, "}"))
        parse_op(parser, region);
    end_region(region, owner);
}
