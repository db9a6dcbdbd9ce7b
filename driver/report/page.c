/* The report as one HTML page. It has no script and refers to nothing outside itself. */
#include "driver/report/page.h"

#include <inttypes.h>
#include <string.h>

#include "driver/report/catalog.h"
#include "driver/report/margin.h"
#include "driver/report/prose.h"
#include "driver/report/words.h"
#include "driver/targets.h"
#include "support/embed.h"

EMBED_FILE(page_style, "driver/report/page.css");

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n";

/* The style sheet gives every graph's arcs these heads. */
static const char ARROW_HEADS[] =
    "<svg width=\"0\" height=\"0\" aria-hidden=\"true\"><defs>\n"
    "<marker id=\"carried\" markerWidth=\"6\" markerHeight=\"6\" refX=\"5\" refY=\"3\" "
    "orient=\"auto\"><path d=\"M0 0L6 3L0 6z\"/></marker>\n"
    "<marker id=\"within\" markerWidth=\"6\" markerHeight=\"6\" refX=\"5\" refY=\"3\" "
    "orient=\"auto\"><path d=\"M0 0L6 3L0 6z\"/></marker>\n</defs></svg>\n";

typedef struct {
    Text *html;
    Arena *arena;
    const Report *report;
    Graphs graphs;
    History history;
    LIST(const MessageInfo *) cited;
} Page;

static size_t number_of(const Page *page, const Verdict *verdict)
{
    return (size_t)(verdict - page->report->verdicts.items) + 1;
}

static const char *class_of(const Verdict *verdict)
{
    static const char *const classes[] = {
        [MOOD_FAST] = "fast", [MOOD_SLOW] = "slow", [MOOD_IDLE] = "idle"};
    return classes[mood_of(verdict)];
}

static void add_outcome(const Page *page, const Verdict *verdict)
{
    add_element(page->html,
                arena_format(page->arena, "span class=\"verdict %s\"", class_of(verdict)),
                outcome_in_words(page->arena, verdict));
}

/* ---- One loop ---- */

static void cite(Page *page, Message message)
{
    const MessageInfo *info = message_info(message);
    text_format(page->html, "<a class=\"code\" href=\"#%s\">%s</a> ", info->code, info->code);
    for (size_t i = 0; i < page->cited.count; i++)
        if (page->cited.items[i] == info)
            return;
    LIST_PUSH(page->arena, &page->cited, info);
}

static void add_findings(Page *page, const Verdict *verdict, bool are_prominent)
{
    for (size_t i = 0; i < verdict->findings.count; i++) {
        const Finding *finding = &verdict->findings.items[i];
        if (is_prominent(page->report, verdict, finding) != are_prominent)
            continue;
        text_add(page->html, "<div class=\"finding\">");
        cite(page, finding->message);
        add_escaped(page->html, finding_in_words(page->arena, finding));
        if (finding->remedy)
            add_element(
                page->html, "div class=\"remedy\"",
                arena_format(page->arena, "Remedy: %s", remedy_in_words(page->arena, finding)));
        text_add(page->html, "</div>\n");
    }
}

static void add_background(Page *page, const Verdict *verdict)
{
    Text *html = page->html;
    const char *id = verdict->loop->id;
    text_add(html, "<details class=\"more\"><summary>More</summary>\n");
    add_findings(page, verdict, false);
    for (size_t i = 0; i < verdict->changes.count; i++) {
        const Remark *change = verdict->changes.items[i];
        add_element(html, "div class=\"faint\"",
                    arena_format(page->arena, "%s: %s", change->pass, change->text));
    }
    add_graph(html, &page->graphs, verdict->loop);
    text_add(html, "<h4>Its IR, pass by pass</h4>\n");
    add_versions(html, dictionary_get(&page->history.versions_of_id, id, strlen(id)));
    text_add(html, "</details>");
}

static void add_card(Page *page, const Verdict *verdict)
{
    Text *html = page->html;
    text_format(html, "<div class=\"card %s\" id=\"loop-%zu\">", class_of(verdict),
                number_of(page, verdict));
    add_outcome(page, verdict);
    const char *tally = tally_in_words(page->report, verdict);
    add_element(html, "span class=\"faint\"",
                arena_format(page->arena, " %s%s%s", verdict->loop->id, tally ? ": " : "",
                             tally ? tally : ""));
    Words changes = changes_in_words(page->arena, verdict);
    for (size_t i = 0; i < changes.count; i++)
        add_element(html, "div", changes.items[i]);
    add_findings(page, verdict, true);
    add_background(page, verdict);
    text_add(html, "</div>\n");
}

/* ---- The source ---- */

/* The brackets run on beside the cards, however tall those are. */
static void add_rails(const Page *page, const char *margin)
{
    text_add(page->html, "<span class=\"rails\">");
    for (const char *next = margin; *next; next++)
        text_add(page->html, *next == '|' ? "<i></i>" : " ");
    text_add(page->html, "</span>");
}

static void add_row(Page *page, const Row *row)
{
    Text *html = page->html;
    text_format(html, "<div class=\"row\"><span class=\"number\">%" PRIu32 "</span>", row->number);
    add_element(html, "span class=\"margin\"", row->margin);
    add_element(html, "code class=\"line\"", printable(page->arena, row->bytes, row->length));
    text_add(html, "</div>\n");
    if (row->verdict_count + row->asides.count == 0)
        return;

    text_add(html, "<div class=\"row\"><span class=\"number\"></span>");
    add_rails(page, row->margin_below);
    text_add(html, "<div class=\"cards\">\n");
    for (size_t i = 0; i < row->asides.count; i++)
        add_element(html, "div class=\"card idle\"", row->asides.items[i]);
    for (size_t i = 0; i < row->verdict_count; i++)
        add_card(page, &row->verdicts[i]);
    text_add(html, "</div></div>\n");
}

static void add_source(Page *page)
{
    Text *html = page->html;
    Layout layout = lay_out(page->report);
    text_add(html, "<h2 id=\"source\">Source</h2>\n<ul class=\"legend\">");
    Words legend = legend_of(page->arena, &layout);
    for (size_t i = 0; i < legend.count; i++)
        text_format(html, "<li><b>%c</b>%s</li>", legend.items[i][0], legend.items[i] + 1);
    text_add(html, "</ul>\n");
    for (const Sheet *sheet = layout.sheets.items;
         sheet < layout.sheets.items + layout.sheets.count; sheet++) {
        add_element(html, "h3", sheet->source->name);
        text_add(html, "<div class=\"sheet\">\n");
        for (size_t i = 0; i < sheet->row_count; i++)
            add_row(page, &sheet->rows[i]);
        text_add(html, "</div>\n");
    }
    for (size_t i = 0; i < layout.orphans.count; i++)
        add_card(page, layout.orphans.items[i]);
}

/* ---- The other sections ---- */

static void add_number_cell(const Page *page, double number, int digits)
{
    if (number > 0)
        text_format(page->html, "<td class=\"figure\">%.*f</td>", digits, number);
    else
        text_add(page->html, "<td class=\"figure\">\u2013</td>");
}

static void add_hot_row(Page *page, const Verdict *verdict)
{
    Text *html = page->html;
    double share = share_of_time(page->report->profile, verdict->tally->time);
    text_format(html,
                "<tr><td class=\"figure\">%.1f%%</td>"
                "<td><div class=\"bar\" style=\"width: %.0fpx\"></div></td><td>",
                share, share);
    add_element(html, arena_format(page->arena, "a href=\"#loop-%zu\"", number_of(page, verdict)),
                arena_format(page->arena, "line %" PRIu32 ", in %s", verdict->loop->location.line,
                             verdict->loop->routine));
    text_add(html, "</td>");
    add_number_cell(page, (double)verdict->tally->runs, 0);
    add_number_cell(page, mean_trip_count(verdict->tally), 1);
    add_number_cell(page, mean_vector_length(verdict->tally), 1);
    text_add(html, "<td>");
    add_outcome(page, verdict);
    add_findings(page, verdict, true);
    const Verdict *outer = outer_way_to_threads(verdict);
    if (outer) {
        text_format(html, "<div class=\"faint\">The loop around it (line %" PRIu32 "):</div>",
                    outer->loop->location.line);
        add_findings(page, outer, true);
    }
    text_add(html, "</td></tr>\n");
}

static void add_hottest(Page *page)
{
    const Profile *profile = page->report->profile;
    text_add(page->html, "<h2 id=\"hottest\">Hottest loops</h2>\n");
    add_element(page->html, "p",
                arena_format(page->arena, "The run took %s, %.1f%% of it outside loops.",
                             time_in_words(page->arena, profile, profile->time),
                             share_of_time(profile, profile->time_outside_loops)));
    text_add(page->html, "<div class=\"wide\"><table><tr><th colspan=\"2\">Time</th><th>Loop</th>"
                         "<th>Runs</th><th>Trip count</th><th>Vector length</th><th>Verdict</th>"
                         "</tr>\n");
    for (size_t i = 0; i < hot_count(page->report); i++)
        add_hot_row(page, page->report->hottest.items[i]);
    text_add(page->html, "</table></div>\n");
}

/* A target that builds nothing runs the IR itself. */
static Status add_emitted_code(const Page *page)
{
    Job *job = page->report->job;
    Text ir = job_ir_text(job, page->arena);
    text_add(page->html, "<h2 id=\"code\">Emitted code</h2>\n"
                         "<details><summary>The final IR</summary>");
    add_element(page->html, "pre", text_string(&ir));
    text_add(page->html, "</details>\n");
    if (!job->target->build)
        return STATUS_SUCCESS;

    bool is_c = job->target->abilities & TARGET_WRITES_C;
    Product code;
    Status status = job->target->build(job, is_c ? EMIT_C : EMIT_ASSEMBLY, &code);
    if (status != STATUS_SUCCESS)
        return status;
    text_format(page->html, "<details><summary>The %s for the %s target</summary>",
                is_c ? "C" : "assembly", job->target->name);
    add_element(page->html, "pre id=\"emitted\"", arena_copy(page->arena, code.bytes, code.length));
    text_add(page->html, "</details>\n");
    return STATUS_SUCCESS;
}

static void add_explanations(const Page *page)
{
    text_add(page->html, "<h2 id=\"messages\">Messages</h2>\n");
    for (size_t i = 0; i < page->cited.count; i++) {
        const MessageInfo *info = page->cited.items[i];
        add_element(page->html, arena_format(page->arena, "h3 id=\"%s\"", info->code),
                    arena_format(page->arena, "%s %s", info->code, info->title));
        add_markdown(page->html, message_explanation(page->arena, info));
    }
}

static void add_heading(const Page *page)
{
    Text *html = page->html;
    const char *source = page->report->job->options.source;
    text_add(html, HEAD);
    add_element(html, "title", arena_format(page->arena, "%s: vpc report", source));
    text_format(html, "\n<style>\n%s</style>\n</head>\n<body>\n%s", page_style, ARROW_HEADS);
    add_element(html, "h1", source);
    add_element(html, "p class=\"summary\"", summary_in_words(page->report));
    Words caveats = caveats_in_words(page->report);
    for (size_t i = 0; i < caveats.count; i++)
        add_element(html, "p class=\"faint\"", caveats.items[i]);
    text_format(html,
                "\n<nav>%s<a href=\"#source\">Source</a><a href=\"#passes\">Passes</a>"
                "<a href=\"#code\">Emitted code</a><a href=\"#messages\">Messages</a></nav>\n",
                page->report->profile ? "<a href=\"#hottest\">Hottest loops</a>" : "");
}

Status report_as_page(Text *text, const Report *report)
{
    Module *for_graphs = job_translate_again(report->job, report->arena);
    Module *for_history = job_translate_again(report->job, report->arena);
    if (!for_graphs || !for_history)
        return complain(STATUS_USAGE, "the program changed while its report was being made");
    Page page = {.html = text, .arena = report->arena, .report = report};
    page.graphs = graphs_open(report, for_graphs);
    page.history = record_history(report, for_history);
    add_heading(&page);
    if (report->profile)
        add_hottest(&page);
    add_source(&page);
    graphs_close(&page.graphs);

    text_add(text, "<h2 id=\"passes\">Passes</h2>\n"
                   "<p>The whole program, before and after each pass that changed it.</p>\n");
    add_versions(text, &page.history.program);
    Status status = add_emitted_code(&page);
    add_explanations(&page);
    text_add(text, "</body>\n</html>\n");
    return status;
}
