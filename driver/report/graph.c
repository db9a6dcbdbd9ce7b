/* A loop's dependence graph as SVG: its accesses in a column, in the order of the code. Arcs on the
 * left are carried from one iteration to another, and those on the right stay within one. */
#include <string.h>

#include "analyses/print/dependences.h"
#include "driver/report/page.h"
#include "driver/report/prose.h"
#include "ir/loop.h"

enum { OP_LIMIT = 500, NODE_LIMIT = 48, LISTED_LIMIT = 12 };

/* In pixels. */
enum { PITCH = 32, BOX_HEIGHT = 22, PADDING = 8, CHARACTER_WIDTH = 8, LEAST_BULGE = 26, BULGE = 9 };

typedef struct {
    Text *html;
    Arena *arena;
    Matrix matrix;
    int *rows; /* of each node, or -1 if it is not shown */
    int row_count;
    int left, right; /* of the boxes */
} Drawing;

Graphs graphs_open(const Report *report, Module *module)
{
    Job *job = report->job;
    Pipeline pipeline;
    pipeline_parse(report->arena, pass_table, default_passes(1), &pipeline);
    PipelineOptions options = job_pipeline_options(job);
    pipeline_run(&pipeline, module, &options, &job->progress.pipeline);

    Graphs graphs = {.analyses = analyses_open(module)};
    graphs.analyses.precise = (Precision){true, true, true};
    for (size_t i = 0; i < module->routines.count; i++) {
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body) {
            const char *id = op->origins.count > 0 ? op->origins.items[0]->id : NULL;
            if (id && op_has(op, TRAIT_LOOP) && !(op->flags & LOOP_FALLBACK) &&
                !dictionary_get(&graphs.loop_of_id, id, strlen(id)))
                dictionary_put(report->arena, &graphs.loop_of_id, id, strlen(id), op);
        }
    }
    return graphs;
}

void graphs_close(Graphs *graphs)
{
    analyses_close(&graphs->analyses);
}

static bool is_carried(const MatrixEdge *edge)
{
    for (size_t i = 0; i < edge->vectors.count; i++)
        if (edge->vectors.items[i].count > 0 && edge->vectors.items[i].items[0].high > 0)
            return true;
    return false;
}

static bool is_drawn(const Drawing *drawing, const MatrixEdge *edge)
{
    return drawing->rows[edge->source] >= 0 && drawing->rows[edge->sink] >= 0 &&
           edge->kind != DEPENDENCE_CHECK;
}

static const char *label_of(const Drawing *drawing, size_t node)
{
    return arena_format(drawing->arena, "%d  %s", drawing->rows[node] + 1,
                        matrix_node_in_words(drawing->arena, &drawing->matrix.nodes.items[node]));
}

static const char *edge_in_words(const Drawing *drawing, const MatrixEdge *edge)
{
    Text words = {.arena = drawing->arena};
    text_format(&words, "%d \u2192 %d ", drawing->rows[edge->source] + 1,
                drawing->rows[edge->sink] + 1);
    print_matrix_edge(&words, edge);
    return text_string(&words);
}

static int bulge(int row_distance)
{
    return LEAST_BULGE + BULGE * (row_distance < 0 ? -row_distance : row_distance);
}

/* Checks are left out. */
static void place_nodes(Drawing *drawing)
{
    size_t widest = 0;
    drawing->rows = NEW_ARRAY(drawing->arena, int, drawing->matrix.nodes.count);
    for (size_t node = 0; node < drawing->matrix.nodes.count; node++) {
        const OpList *ops = &drawing->matrix.nodes.items[node].ops;
        bool is_check = ops->count == 1 && op_has(ops->items[0], TRAIT_CHECK);
        drawing->rows[node] = is_check ? -1 : drawing->row_count++;
        size_t width = is_check ? 0 : column_count(label_of(drawing, node));
        widest = width > widest ? width : widest;
    }
    drawing->left = bulge(drawing->row_count);
    drawing->right = drawing->left + 2 * PADDING + CHARACTER_WIDTH * (int)widest;
}

static void draw_node(const Drawing *drawing, size_t node)
{
    int top = PITCH * drawing->rows[node] + (PITCH - BOX_HEIGHT) / 2;
    text_format(drawing->html, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\"/>",
                drawing->left, top, drawing->right - drawing->left, BOX_HEIGHT);
    add_element(drawing->html,
                arena_format(drawing->arena, "text x=\"%d\" y=\"%d\"", drawing->left + PADDING,
                             top + BOX_HEIGHT / 2),
                label_of(drawing, node));
}

/* An arc leaves a box below its middle and comes in above it, so one to itself shows too. */
static void draw_edge(const Drawing *drawing, const MatrixEdge *edge)
{
    int from = drawing->rows[edge->source], to = drawing->rows[edge->sink];
    bool carried = is_carried(edge), assumed = edge->accesses && !edge->accesses->solution.proved;
    int side = carried ? drawing->left : drawing->right;
    int reach = carried ? side - bulge(to - from) : side + bulge(to - from);
    int start = PITCH * from + PITCH / 2 + BOX_HEIGHT / 4;
    int end = PITCH * to + PITCH / 2 - BOX_HEIGHT / 4;
    text_format(drawing->html, "<path class=\"%s%s\" d=\"M%d %dC%d %d %d %d %d %d\">",
                carried ? "carried" : "within", assumed ? " assumed" : "", side, start, reach,
                start, reach, end, side, end);
    add_element(drawing->html, "title", edge_in_words(drawing, edge));
    text_add(drawing->html, "</path>\n");
}

static void draw(const Drawing *drawing)
{
    text_format(drawing->html,
                "<svg class=\"graph\" role=\"img\" aria-label=\"dependence graph\" width=\"%d\" "
                "height=\"%d\">\n",
                drawing->right + drawing->left, PITCH * drawing->row_count);
    for (size_t node = 0; node < drawing->matrix.nodes.count; node++)
        if (drawing->rows[node] >= 0)
            draw_node(drawing, node);
    for (size_t i = 0; i < drawing->matrix.edges.count; i++)
        if (is_drawn(drawing, &drawing->matrix.edges.items[i]))
            draw_edge(drawing, &drawing->matrix.edges.items[i]);
    text_add(drawing->html, "</svg>\n");
}

static void list_carried_edges(const Drawing *drawing)
{
    size_t count = 0;
    text_add(drawing->html, "<ul class=\"edges\">");
    for (size_t i = 0; i < drawing->matrix.edges.count; i++) {
        const MatrixEdge *edge = &drawing->matrix.edges.items[i];
        if (is_drawn(drawing, edge) && is_carried(edge) && ++count <= LISTED_LIMIT)
            add_element(drawing->html, "li", edge_in_words(drawing, edge));
    }
    if (count > LISTED_LIMIT)
        text_format(drawing->html, "<li>and %zu more</li>", count - LISTED_LIMIT);
    text_add(drawing->html, "</ul>");
    add_element(drawing->html, "p class=\"faint\"",
                count > 0 ? "Red arcs pass from one iteration to a later one. Dashed arcs are "
                            "assumed, not proved."
                          : "Nothing passes from one iteration to another.");
}

void add_graph(Text *html, Graphs *graphs, const SourceLoop *loop)
{
    const Op *op = dictionary_get(&graphs->loop_of_id, loop->id, strlen(loop->id));
    if (!op)
        return;
    Drawing drawing = {.html = html, .arena = arena_create()};
    bool is_small = region_is_within(loop_body(op), OP_LIMIT);
    if (is_small) {
        drawing.matrix = matrix_of_loop(&graphs->analyses, drawing.arena, op);
        place_nodes(&drawing);
    }
    text_add(html, "<details><summary>Dependence graph</summary><div class=\"wide\">\n");
    if (is_small && drawing.row_count <= NODE_LIMIT) {
        draw(&drawing);
        list_carried_edges(&drawing);
    } else {
        text_add(html, "<p>It is too large to draw; <code>--print-analysis=dependence</code> lists "
                       "its dependences.</p>");
    }
    text_add(html, "</div></details>\n");
    arena_destroy(drawing.arena);
}
