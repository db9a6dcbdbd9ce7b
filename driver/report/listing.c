/* The report as text: the listing, and the brief form. */
#include <inttypes.h>
#include <string.h>

#include "driver/report/catalog.h"
#include "driver/report/margin.h"
#include "driver/report/prose.h"
#include "driver/report/words.h"

/* A verdict stands under its loop's keyword, unless that is further to the right than this. */
enum { CARET_LIMIT = 40, LEGEND_COLUMNS = 3, LEGEND_WIDTH = 33 };

static const char BOLD[] = "1", FAINT[] = "2", GREEN[] = "1;32", YELLOW[] = "1;33", CYAN[] = "36";

typedef struct {
    Text *text;
    Arena *arena;
    const Report *report;
    bool colour;
} Lister;

static const char *paint(const Lister *lister, const char *colour, const char *words)
{
    return lister->colour ? arena_format(lister->arena, "\033[%sm%s\033[0m", colour, words) : words;
}

static const char *painted_outcome(const Lister *lister, const Verdict *verdict)
{
    static const char *const colours[] = {
        [MOOD_FAST] = GREEN, [MOOD_SLOW] = YELLOW, [MOOD_IDLE] = FAINT};
    return paint(lister, colours[mood_of(verdict)], outcome_in_words(lister->arena, verdict));
}

static const char *shown_name(const Lister *lister, const char *name)
{
    return printable(lister->arena, name, strlen(name));
}

/* ---- One loop ---- */

static void add_finding(const Lister *lister, const char *margin, const Finding *finding)
{
    Arena *arena = lister->arena;
    const char *code = paint(lister, YELLOW, message_info(finding->message)->code);
    add_paragraph(lister->text, margin, arena_format(arena, "%s ", code),
                  finding_in_words(arena, finding));
    if (finding->remedy)
        add_paragraph(lister->text, margin,
                      arena_format(arena, "     %s ", paint(lister, CYAN, "remedy:")),
                      remedy_in_words(arena, finding));
}

static void add_details(const Lister *lister, const char *margin, const Verdict *verdict)
{
    Words changes = changes_in_words(lister->arena, verdict);
    for (size_t i = 0; i < changes.count; i++)
        add_paragraph(lister->text, margin, "", changes.items[i]);
    for (size_t i = 0; i < verdict->findings.count; i++)
        if (is_prominent(lister->report, verdict, &verdict->findings.items[i]))
            add_finding(lister, margin, &verdict->findings.items[i]);
}

/* In the form that editors can jump to. */
static void add_entry(const Lister *lister, const Verdict *verdict)
{
    const SourceLoop *loop = verdict->loop;
    if (loop->location.file)
        text_format(lister->text, "%s:%" PRIu32 ": ", shown_name(lister, loop->location.file),
                    loop->location.line);
    text_format(lister->text, "%s in %s: %s\n", source_loop_kind_name(loop->kind), loop->routine,
                painted_outcome(lister, verdict));
    const char *tally = tally_in_words(lister->report, verdict);
    if (tally)
        text_format(lister->text, "    %s\n", paint(lister, BOLD, tally));
    add_details(lister, "    ", verdict);
}

/* ---- The source ---- */

static void add_verdict_below(const Lister *lister, const Row *row, const char *margin,
                              const Verdict *verdict)
{
    Arena *arena = lister->arena;
    uint32_t column = verdict->loop->location.column;
    size_t before = column >= 1 && column <= row->length ? column - 1 : 0;
    size_t indent =
        before > CARET_LIMIT ? before : column_count(printable(arena, row->bytes, before));
    bool has_caret = indent <= CARET_LIMIT;
    margin = arena_format(arena, "%s%*s", margin, has_caret ? (int)indent : 0, "");

    const char *tally = tally_in_words(lister->report, verdict);
    text_format(lister->text, "%s%s %s%s%s\n", margin,
                has_caret ? "^" : arena_format(arena, "^ column %" PRIu32 ":", column),
                painted_outcome(lister, verdict), tally ? "; " : "", tally ? tally : "");
    add_details(lister, arena_format(arena, "%s  ", margin), verdict);
}

static void end_line(Text *text)
{
    while (text->length > 0 && text->bytes[text->length - 1] == ' ')
        text->length--;
    text_add_char(text, '\n');
}

static void add_row(const Lister *lister, const Row *row, int number_width)
{
    text_format(lister->text, "%*" PRIu32 " %s %s", number_width, row->number,
                paint(lister, CYAN, row->margin),
                printable(lister->arena, row->bytes, row->length));
    end_line(lister->text);

    const char *margin = arena_format(lister->arena, "%*s %s ", number_width, "",
                                      paint(lister, CYAN, row->margin_below));
    for (size_t i = 0; i < row->asides.count; i++)
        add_paragraph(lister->text, margin, "^ ", row->asides.items[i]);
    for (size_t i = 0; i < row->verdict_count; i++)
        add_verdict_below(lister, row, margin, &row->verdicts[i]);
}

static void add_sheet(const Lister *lister, const Sheet *sheet)
{
    int number_width = (int)strlen(arena_format(lister->arena, "%zu", sheet->row_count)) + 1;
    text_format(lister->text, "%s\n", paint(lister, BOLD, shown_name(lister, sheet->source->name)));
    for (size_t i = 0; i < sheet->row_count; i++)
        add_row(lister, &sheet->rows[i], number_width);
    text_add(lister->text, "\n");
}

static void add_legend(const Lister *lister, const Layout *layout)
{
    Words legend = legend_of(lister->arena, layout);
    for (size_t i = 0; i < legend.count; i++) {
        text_format(lister->text, "%-*s", LEGEND_WIDTH, legend.items[i]);
        if ((i + 1) % LEGEND_COLUMNS == 0 || i + 1 == legend.count)
            end_line(lister->text);
    }
}

/* ---- The whole ---- */

static void add_hot_entry(const Lister *lister, const Verdict *verdict)
{
    add_entry(lister, verdict);
    const Verdict *outer = outer_way_to_threads(verdict);
    if (outer) {
        text_format(lister->text, "    the loop around it (line %" PRIu32 "): %s\n",
                    outer->loop->location.line, painted_outcome(lister, outer));
        add_details(lister, "      ", outer);
    }
}

static void add_hottest(const Lister *lister)
{
    const Report *report = lister->report;
    const Profile *profile = report->profile;
    text_format(lister->text, "%s, of %s in all (%.1f%% outside loops)\n\n",
                paint(lister, BOLD, "Hottest loops"),
                time_in_words(lister->arena, profile, profile->time),
                share_of_time(profile, profile->time_outside_loops));
    for (size_t i = 0; i < hot_count(report); i++)
        add_hot_entry(lister, report->hottest.items[i]);
    text_add(lister->text, "\n");
}

static const char *first_code(const Report *report)
{
    for (size_t i = 0; i < report->verdicts.count; i++) {
        const Verdict *verdict = &report->verdicts.items[i];
        for (size_t j = 0; j < verdict->findings.count; j++)
            if (is_prominent(report, verdict, &verdict->findings.items[j]))
                return message_info(verdict->findings.items[j].message)->code;
    }
    return NULL;
}

static void add_ending(const Lister *lister)
{
    Words caveats = caveats_in_words(lister->report);
    for (size_t i = 0; i < caveats.count; i++)
        add_paragraph(lister->text, "", "", caveats.items[i]);
    text_format(lister->text, "%s\n", summary_in_words(lister->report));
}

void report_as_listing(Text *text, const Report *report, bool colour)
{
    Lister lister = {text, report->arena, report, colour};
    if (report->profile)
        add_hottest(&lister);
    Layout layout = lay_out(report);
    for (size_t i = 0; i < layout.sheets.count; i++)
        add_sheet(&lister, &layout.sheets.items[i]);
    for (size_t i = 0; i < layout.orphans.count; i++)
        add_entry(&lister, layout.orphans.items[i]);
    add_legend(&lister, &layout);
    if (first_code(report))
        text_format(text, "For more on a message: vpc explain %s\n", first_code(report));
    add_ending(&lister);
}

void report_in_brief(Text *text, const Report *report, bool colour)
{
    Lister lister = {text, report->arena, report, colour};
    if (report->profile)
        add_hottest(&lister);
    for (size_t i = 0; !report->profile && i < report->verdicts.count; i++)
        add_entry(&lister, &report->verdicts.items[i]);
    add_ending(&lister);
}
