/* A matrix has a row for each source and a column for each sink, and is followed by the details of
 * its dependences through memory. Checks and what depends on them are left out, and so are reads
 * that nothing overwrites. */
#include "analyses/print/dependences.h"

#include <inttypes.h>
#include <string.h>

#include "analyses/wording.h"
#include "ir/loop.h"

/* A wider matrix is shown by its rows' names and its details alone. */
enum { COLUMN_LIMIT = 32 };

enum { MEMORY_KINDS = 1 << DEPENDENCE_FLOW | 1 << DEPENDENCE_ANTI | 1 << DEPENDENCE_OUTPUT };

static const struct {
    char letter;
    const char *name;
} KINDS[DEPENDENCE_KIND_COUNT] = {
    [DEPENDENCE_FLOW] = {'f', "flow"},       [DEPENDENCE_ANTI] = {'a', "anti"},
    [DEPENDENCE_OUTPUT] = {'o', "output"},   [DEPENDENCE_VALUE] = {'v', "value"},
    [DEPENDENCE_CONTROL] = {'c', "control"}, [DEPENDENCE_STREAM] = {'s', "stream"},
};

typedef struct {
    Text *text;
    Analyses *analyses;
    Arena *arena;
} Printer;

/* The part of a matrix that is shown. */
typedef struct {
    const Matrix *matrix;
    LIST(size_t) nodes;
    size_t *numbers; /* of each node, from 1; 0 if it is not shown */
} View;

static const char *op_in_words(Arena *arena, const Op *op)
{
    switch (op->opcode) {
    case OP_LOAD:
        return arena_format(arena, "read %s", value_in_words(arena, op_operand(op, 0)));
    case OP_STORE:
    case OP_COPY:
    case OP_CLEAR:
        return arena_format(arena, "assign %s", value_in_words(arena, op_operand(op, 0)));
    case OP_CALL:
    case OP_IF:
        return arena_format(arena, "%s %s", opcode_table[op->opcode].name,
                            value_in_words(arena, op_operand(op, 0)));
    case OP_SWITCH:
        return arena_format(arena, "case %s", value_in_words(arena, op_operand(op, 0)));
    case OP_FOR:
    case OP_VECTOR:
        return arena_format(arena, "%s %s", opcode_table[op->opcode].name,
                            value_in_words(arena, loop_index(op)));
    case OP_SERVICE:
        return arena_format(arena, "%s()", service_table[op->attribute.service].name);
    case OP_ALLOCATE:
        return "new";
    case OP_RELEASE:
        return "dispose";
    default:
        return opcode_table[op->opcode].name;
    }
}

static const char *lines_in_words(Arena *arena, const OpList *ops)
{
    uint32_t first = ops->items[0]->location.line, last = LIST_LAST(ops)->location.line;
    return first == last ? arena_format(arena, "line %" PRIu32, first)
                         : arena_format(arena, "lines %" PRIu32 " to %" PRIu32, first, last);
}

const char *matrix_node_in_words(Arena *arena, const MatrixNode *node)
{
    if (node->carried)
        return arena_format(arena, "%s, carried by the loop at line %" PRIu32,
                            value_in_words(arena, node->carried),
                            node->carried->region->owner->location.line);
    const Op *op = node->ops.items[0];
    bool has_name = node->ops.count == 1 || op->opcode == OP_CALL;
    return arena_format(arena, "%s (%s)", has_name ? op_in_words(arena, op) : "statements",
                        lines_in_words(arena, &node->ops));
}

static bool is_shown(const Matrix *matrix, size_t node)
{
    unsigned kinds = 0;
    for (size_t other = 0; other < matrix->nodes.count; other++)
        kinds |= matrix_entry(matrix, node, other) | matrix_entry(matrix, other, node);
    const OpList *ops = &matrix->nodes.items[node].ops;
    if (ops->count != 1)
        return true;
    const Op *op = ops->items[0];
    return !op_has(op, TRAIT_CHECK) && (op->opcode != OP_LOAD || kinds & MEMORY_KINDS);
}

static View view_of(Arena *arena, const Matrix *matrix)
{
    View view = {.matrix = matrix, .numbers = NEW_ARRAY(arena, size_t, matrix->nodes.count)};
    for (size_t node = 0; node < matrix->nodes.count; node++) {
        if (is_shown(matrix, node)) {
            LIST_PUSH(arena, &view.nodes, node);
            view.numbers[node] = view.nodes.count;
        }
    }
    return view;
}

typedef struct {
    char letters[DEPENDENCE_KIND_COUNT + 1];
} Cell;

static Cell cell_at(const View *view, size_t row, size_t column)
{
    unsigned entry = matrix_entry(view->matrix, view->nodes.items[row], view->nodes.items[column]);
    Cell cell = {"."};
    for (size_t kind = 0, length = 0; kind < DEPENDENCE_KIND_COUNT; kind++)
        if (entry >> kind & 1 && KINDS[kind].letter)
            cell.letters[length++] = KINDS[kind].letter;
    return cell;
}

static void print_rows(const Printer *printer, const View *view)
{
    size_t count = view->nodes.count, columns = count <= COLUMN_LIMIT ? count : 0;
    int width = 2;
    for (size_t i = 0; i < columns * columns; i++) {
        int length = (int)strlen(cell_at(view, i / columns, i % columns).letters);
        width = length > width ? length : width;
    }
    for (size_t column = 0; column < columns; column++)
        text_format(printer->text, "%s %*zu%s", column ? "" : "      ", width, column + 1,
                    column + 1 == columns ? "\n" : "");
    for (size_t row = 0; row < count; row++) {
        text_format(printer->text, "%6zu", row + 1);
        for (size_t column = 0; column < columns; column++)
            text_format(printer->text, " %*s", width, cell_at(view, row, column).letters);
        text_format(printer->text, "   %s\n",
                    matrix_node_in_words(printer->arena,
                                         &view->matrix->nodes.items[view->nodes.items[row]]));
    }
}

static const char *direction_of(Interval distance)
{
    if (distance.low >= 0)
        return distance.low > 0 ? "<" : distance.high > 0 ? "<=" : "=";
    return distance.high < 0 ? ">" : distance.high == 0 ? ">=" : "*";
}

/* An end that only the size of an integer sets is left open. */
static void print_distance(Text *text, Interval distance)
{
    const Interval modest = {-(INT64_C(1) << 30), INT64_C(1) << 30};
    if (distance.low == distance.high || distance.low > modest.low)
        text_format(text, "%" PRId64, distance.low);
    if (distance.low == distance.high)
        return;
    text_add(text, "..");
    if (distance.high < modest.high)
        text_format(text, "%" PRId64, distance.high);
}

static void print_vector(Text *text, const DistanceVector *vector)
{
    for (size_t i = 0; i < vector->count; i++)
        text_format(text, "%s%s", i ? ", " : "(", direction_of(vector->items[i]));
    for (size_t i = 0; i < vector->count; i++) {
        text_add(text, i ? ", " : ") distance (");
        print_distance(text, vector->items[i]);
    }
    text_add(text, ")");
}

void print_matrix_edge(Text *text, const MatrixEdge *edge)
{
    text_add(text, KINDS[edge->kind].name);
    const Access *source = edge->accesses ? &edge->accesses->source : NULL;
    if (MEMORY_KINDS >> edge->kind & 1 && (!source || source->op->opcode == OP_CALL))
        text_format(text, " on %s",
                    edge->place ? value_in_words(text->arena, edge->place) : "any variable");
    for (size_t i = 0; i < edge->vectors.count; i++) {
        text_add(text, i ? " or " : " ");
        print_vector(text, &edge->vectors.items[i]);
    }
    if (edge->accesses)
        text_format(text, ", %s", certainty_in_words(text->arena, &edge->accesses->solution));
}

static void print_edge(const Printer *printer, const View *view, const MatrixEdge *edge)
{
    text_format(printer->text, "    %zu -> %zu ", view->numbers[edge->source],
                view->numbers[edge->sink]);
    print_matrix_edge(printer->text, edge);
    text_add(printer->text, "\n");
}

static bool has_details(const View *view, const MatrixEdge *edge)
{
    if (!view->numbers[edge->source] || !view->numbers[edge->sink])
        return false;
    const DistanceVector *vector = edge->vectors.items;
    bool is_carried = vector && LIST_LAST(vector).low > 0;
    return MEMORY_KINDS >> edge->kind & 1 || (edge->kind == DEPENDENCE_VALUE && is_carried);
}

static void print_matrix(const Printer *printer, const char *title, const Matrix *matrix)
{
    View view = view_of(printer->arena, matrix);
    text_format(printer->text, "  %s:%s\n", title, view.nodes.count ? "" : " none");
    print_rows(printer, &view);
    for (size_t i = 0; i < matrix->edges.count; i++)
        if (has_details(&view, &matrix->edges.items[i]))
            print_edge(printer, &view, &matrix->edges.items[i]);
}

static void print_nests(const Printer *printer, const Region *region)
{
    FOR_EACH_OP(op, region) {
        if (!op_has(op, TRAIT_LOOP)) {
            for (size_t i = 0; i < op->regions.count; i++)
                print_nests(printer, op_region(op, i));
            continue;
        }
        Matrix matrix = matrix_of_loop(printer->analyses, printer->arena, op);
        print_matrix(printer,
                     arena_format(printer->arena, "D matrix of '%s' (line %" PRIu32 ")",
                                  op_in_words(printer->arena, op), op->location.line),
                     &matrix);
    }
}

static bool has_memory_edge(const Matrix *matrix)
{
    for (size_t i = 0; i < matrix->edges.count; i++)
        if (MEMORY_KINDS >> matrix->edges.items[i].kind & 1)
            return true;
    return false;
}

static void print_routine(const Printer *printer, const Routine *routine)
{
    Analyses *analyses = printer->analyses;
    Arena *arena = printer->arena;
    text_format(printer->text, "dependences in %s:\n", routine->value->name);
    size_t start = printer->text->length;

    Matrix routines = matrix_of_routines(analyses, arena, routine);
    if (routines.nodes.count > 1)
        print_matrix(printer, "routines", &routines);
    Matrix blocks = matrix_of_blocks(analyses, arena, routine->body);
    if (blocks.nodes.count > 1)
        print_matrix(printer, "blocks", &blocks);
    for (size_t i = 0; i < blocks.nodes.count; i++) {
        const OpList *block = &blocks.nodes.items[i].ops;
        Matrix ops = matrix_of_ops(analyses, arena, block);
        if (has_memory_edge(&ops))
            print_matrix(printer, arena_format(arena, "ops of %s", lines_in_words(arena, block)),
                         &ops);
    }
    print_nests(printer, routine->body);
    if (printer->text->length == start)
        text_add(printer->text, "  none\n");
}

void print_dependences(Text *text, Analyses *analyses)
{
    text_add(text, "The column depends on the row:");
    for (size_t kind = 0; kind < DEPENDENCE_KIND_COUNT; kind++)
        if (KINDS[kind].letter)
            text_format(text, "%s %c %s", kind ? "," : "", KINDS[kind].letter, KINDS[kind].name);
    text_add(text, "\n");
    for (size_t i = 0; i < analyses->module->routines.count; i++) {
        const Routine *routine = analyses->module->routines.items[i];
        if (routine_lacks_source(routine))
            continue;
        Printer printer = {text, analyses, arena_create()};
        print_routine(&printer, routine);
        arena_destroy(printer.arena);
    }
}
