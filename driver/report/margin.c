#include "driver/report/margin.h"

#include <string.h>

#include "analyses/calls.h"
#include "driver/report/words.h"
#include "ir/fork.h"

/* Loops that lie deeper still get their verdicts, but no brackets. */
enum { COLUMN_LIMIT = 10 };

typedef struct {
    const Verdict *verdict; /* NULL if the column is free */
    const char *letters;
    int width;
} Column;

typedef struct {
    Arena *arena;
    Column columns[COLUMN_LIMIT];
} Margin;

/* ---- Brackets ---- */

static void widen_columns(Margin *margin, const Row *row)
{
    for (size_t i = 0; i < row->verdict_count; i++) {
        size_t column = verdict_depth(&row->verdicts[i]);
        int width = (int)strlen(letters_of(margin->arena, &row->verdicts[i])) + 1;
        if (column < COLUMN_LIMIT && width > margin->columns[column].width)
            margin->columns[column].width = width;
    }
}

static void open_brackets(Margin *margin, const Row *row)
{
    for (size_t i = 0; i < row->verdict_count; i++) {
        size_t column = verdict_depth(&row->verdicts[i]);
        if (column < COLUMN_LIMIT) {
            margin->columns[column].verdict = &row->verdicts[i];
            margin->columns[column].letters = letters_of(margin->arena, &row->verdicts[i]);
        }
    }
}

static void close_brackets(Margin *margin, uint32_t line)
{
    for (Column *column = margin->columns; column < margin->columns + COLUMN_LIMIT; column++)
        if (column->verdict && column->verdict->loop->end_line <= line)
            column->verdict = NULL;
}

/* With `line` 0, no bracket begins or ends. */
static const char *draw(const Margin *margin, uint32_t line, bool is_inlined)
{
    Text text = {.arena = margin->arena};
    bool opens = false, closes = false;
    for (const Column *column = margin->columns; column < margin->columns + COLUMN_LIMIT;
         column++) {
        const SourceLoop *loop = column->verdict ? column->verdict->loop : NULL;
        size_t end = text.length + (size_t)column->width;
        bool begins = loop && loop->location.line == line, ends = loop && loop->end_line == line;
        if (loop)
            text_format(&text, "%.*s", begins ? column->width : 1,
                        begins || ends ? column->letters : "|");
        opens |= begins;
        closes |= ends;
        while (text.length < end)
            text_add_char(&text, opens || closes ? '-' : ' ');
    }
    static const char *const tips[2][2] = {{"  ", "->"}, {"-<", "<>"}};
    text_format(&text, "%s%s", tips[opens][closes], is_inlined ? " I" : "  ");
    return text_string(&text);
}

static void draw_margins(Arena *arena, const Sheet *sheet, const bool *is_inlined)
{
    Margin margin = {.arena = arena};
    for (size_t i = 0; i < sheet->row_count; i++)
        widen_columns(&margin, &sheet->rows[i]);
    for (Row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        open_brackets(&margin, row);
        row->margin = draw(&margin, row->number, is_inlined[row->number]);
        close_brackets(&margin, row->number);
        row->margin_below = draw(&margin, 0, false);
    }
}

/* ---- Sheets ---- */

static bool lies_on(const Sheet *sheet, Location location)
{
    return location.file && strcmp(location.file, sheet->source->name) == 0 && location.line >= 1 &&
           location.line <= sheet->row_count;
}

/* The library's routines, which strings and the like call unseen, do not count. */
static bool calls_own_code(const Op *op)
{
    return op->opcode == OP_CALL && !op_is_fork(op) &&
           !(call_callee(op) && routine_lacks_source(call_callee(op)));
}

static void mark_calls(const Sheet *sheet, Module *module, bool *lines, bool mark)
{
    Analyses analyses = analyses_open(module);
    for (size_t i = 0; i < module->routines.count; i++) {
        const Routine *routine = module->routines.items[i];
        if (routine_is_reached(&analyses, routine))
            FOR_EACH_NESTED_OP(op, routine->body)
                if (lies_on(sheet, op->location) && calls_own_code(op))
                    lines[op->location.line] = mark;
    }
    analyses_close(&analyses);
}

/* By number: the lines that made calls as they were written, and make none in the final code. */
static const bool *find_inlined_lines(const Report *report, const Sheet *sheet, Module *written)
{
    bool *lines = NEW_ARRAY(report->arena, bool, sheet->row_count + 1);
    if (written)
        mark_calls(sheet, written, lines, true);
    mark_calls(sheet, report->job->module, lines, false);
    return lines;
}

static Sheet start_sheet(Arena *arena, const Source *source)
{
    Sheet sheet = {source, NEW_ARRAY(arena, Row, source->line_count), source->line_count};
    for (uint32_t number = 1; number <= source->line_count; number++) {
        Row *row = &sheet.rows[number - 1];
        row->number = number;
        row->bytes = source_line(source, number, &row->length);
    }
    sheet.row_count -= sheet.rows[sheet.row_count - 1].length == 0;
    return sheet;
}

/* Returns whether anything on the sheet is part of the program. */
static bool fill_sheet(const Report *report, const Sheet *sheet, bool *is_placed)
{
    bool matters = lies_on(sheet, report->job->module->main->location);
    for (size_t i = 0; i < report->verdicts.count; i++) {
        const Verdict *verdict = &report->verdicts.items[i];
        if (!lies_on(sheet, verdict->loop->location))
            continue;
        Row *row = &sheet->rows[verdict->loop->location.line - 1];
        if (row->verdict_count++ == 0)
            row->verdicts = verdict;
        is_placed[i] = true;
        matters |= verdict_has_code(verdict);
    }
    for (size_t i = 0; i < report->asides.count; i++) {
        const Aside *aside = &report->asides.items[i];
        if (lies_on(sheet, aside->location))
            LIST_PUSH(report->arena, &sheet->rows[aside->location.line - 1].asides, aside->text);
    }
    return matters;
}

Layout lay_out(const Report *report)
{
    Arena *arena = report->arena;
    const Diagnostics *diagnostics = &report->job->diagnostics;
    Module *written = job_translate_again(report->job, arena);
    bool *is_placed = NEW_ARRAY(arena, bool, report->verdicts.count);
    Layout layout = {0};
    for (size_t i = 0; i < diagnostics->sources.count; i++) {
        Sheet sheet = start_sheet(arena, diagnostics->sources.items[i]);
        if (!fill_sheet(report, &sheet, is_placed))
            continue;
        draw_margins(arena, &sheet, find_inlined_lines(report, &sheet, written));
        LIST_PUSH(arena, &layout.sheets, sheet);
    }
    for (size_t i = 0; i < report->verdicts.count; i++)
        if (!is_placed[i])
            LIST_PUSH(arena, &layout.orphans, &report->verdicts.items[i]);
    return layout;
}

static bool uses_letter(const Layout *layout, char letter)
{
    for (size_t i = 0; i < layout->sheets.count; i++)
        for (size_t j = 0; j < layout->sheets.items[i].row_count; j++)
            if (strchr(layout->sheets.items[i].rows[j].margin, letter))
                return true;
    return false;
}

Words legend_of(Arena *arena, const Layout *layout)
{
    Words legend = {0};
    for (const Mark *mark = mark_table; mark->meaning; mark++)
        if (mark->letter && uses_letter(layout, mark->letter))
            LIST_PUSH(arena, &legend, arena_format(arena, "%c %s", mark->letter, mark->meaning));
    return legend;
}
