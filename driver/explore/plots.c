#include "driver/explore/plots.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "driver/explore/findings.h"
#include "driver/output.h"
#include "driver/targets.h"
#include "support/utf8.h"

enum { WIDTH = 860 };

/* Okabe and Ito's colours, which most eyes can tell apart. */
#define BLUE "#0072b2"
#define VERMILION "#d55e00"

/* gnuplot gives a meaning to these even in some strings. */
static void add_label(Text *script, const char *label)
{
    text_add_char(script, '\'');
    for (label = utf8_repaired(script->arena, label); *label; label++)
        text_format(script, "%c",
                    strchr("'\"`\\@", *label) || iscntrl((unsigned char)*label) ? '_' : *label);
    text_add_char(script, '\'');
}

static void add_tick(Text *script, char axis, size_t position, const char *label)
{
    text_format(script, "set %ctics %s(", axis, position ? "add " : "");
    add_label(script, label);
    text_format(script, " %zu)\n", position);
}

static void begin_script(Text *script, const char *title, size_t row_count, size_t height)
{
    text_format(script,
                "set encoding utf8\n"
                "set terminal svg size %d,%zu font 'sans-serif,13' background 'white' noenhanced\n"
                "set title '%s'\n"
                "set border 3 linecolor 'gray40'\n"
                "set tics nomirror out scale 0.5 textcolor 'black'\n"
                "set key below reverse Left samplen 1 height 1\n"
                "set yrange [%zu - 0.5 : -0.5]\n",
                WIDTH, height, title, row_count);
}

/* Ratios go on a logarithmic axis, with a line at 1. */
static void add_ratio_axis(Text *script, const Experiment *experiment, double least,
                           double greatest)
{
    static const double ticks[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1,   2,
                                   5,    10,   20,   50,  100, 200, 500, 1000};
    double margin = fmax(1.02, pow(greatest / least, 0.04));
    text_format(script,
                "set logscale x\nunset mxtics\nset grid xtics linecolor 'gray85' dashtype solid\n"
                "set xrange [%g : %g]\n"
                "set xlabel '%s on the %s target, as a multiple of those of the pipeline'\n"
                "set arrow from 1, graph 0 to 1, graph 1 nohead linecolor 'gray30' back\n",
                least / margin, greatest * margin, cost_unit(experiment->lab.cost),
                experiment->lab.job->target->name);
    if (greatest / least < 4) {
        text_add(script, "set xtics nologscale autofreq\n");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(ticks); i++)
        text_format(script, "%s%g", i ? ", " : "set xtics (", ticks[i]);
    text_add(script, ")\n");
}

/* ---- The spread of costs ---- */

/* A folder has a row for each program, and one program a row for each method. */
typedef struct {
    const Experiment *experiment;
    bool has_method_rows;
    size_t row_count;
    double least, greatest;
    Text data, labels, commands;
} Spread;

static size_t add_points(Spread *spread, Method method)
{
    const double golden_ratio = 0.6180339887; /* its multiples scatter evenly */
    const Experiment *experiment = spread->experiment;
    size_t count = 0;
    for (size_t i = 0; i < experiment->candidates.count; i++) {
        const Candidate *candidate = experiment->candidates.items[i];
        for (size_t program = 0; candidate->method == method && program < program_count(experiment);
             program++) {
            double cost = relative_cost(experiment, candidate, program);
            if (isnan(cost))
                continue;
            double scatter =
                method == METHOD_NO_PASSES ? 0 : 0.7 * (fmod((double)i * golden_ratio, 1) - 0.5);
            text_format(&spread->data, "%.5g %.3f\n", cost,
                        (double)(spread->has_method_rows ? spread->row_count : program) + scatter);
            spread->least = fmin(spread->least, cost);
            spread->greatest = fmax(spread->greatest, cost);
            count++;
        }
    }
    return count;
}

static void add_method(Spread *spread, Method method)
{
    static const char *const styles[METHOD_COUNT] = {
        [METHOD_NO_PASSES] = "2 pointsize 0.8 linecolor 'black'",
        [METHOD_GIVEN] = "7 pointsize 0.5 linecolor '#56b4e9'",
        [METHOD_LEAVE_ONE_OUT] = "7 pointsize 0.5 linecolor '" VERMILION "'",
        [METHOD_PERMUTE] = "7 pointsize 0.5 linecolor '#cc79a7'",
        [METHOD_RANDOM] = "7 pointsize 0.5 linecolor '" BLUE "'",
        [METHOD_SEARCH] = "7 pointsize 0.5 linecolor '#009e73'"};
    text_format(&spread->data, "$method%d << END\n", method);
    size_t count = add_points(spread, method);
    text_add(&spread->data, "END\n");
    if (count == 0)
        return;
    text_format(&spread->commands, "%s$method%d with points pointtype %s title '%s'",
                spread->commands.length ? ", \\\n     " : "plot ", method, styles[method],
                spread->has_method_rows ? "" : method_name(method));
    if (spread->has_method_rows)
        add_tick(&spread->labels, 'y', spread->row_count++, method_name(method));
}

static bool plot_spread(Text *script, const Experiment *experiment)
{
    Text empty = {.arena = script->arena};
    Spread spread = {.experiment = experiment,
                     .has_method_rows = program_count(experiment) == 1,
                     .least = 1,
                     .greatest = 1,
                     .data = empty,
                     .labels = empty,
                     .commands = empty};
    for (Method method = METHOD_NO_PASSES; method < METHOD_COUNT; method++)
        add_method(&spread, method);
    for (; !spread.has_method_rows && spread.row_count < program_count(experiment);
         spread.row_count++)
        add_tick(&spread.labels, 'y', spread.row_count, program_name(experiment, spread.row_count));
    begin_script(script, "The cost with each list of passes", spread.row_count,
                 150 + spread.row_count * (spread.row_count > 8 ? 24 : 56));
    add_ratio_axis(script, experiment, spread.least, spread.greatest);
    text_format(script, "%s%s%s\n", text_string(&spread.labels), text_string(&spread.data),
                text_string(&spread.commands));
    return spread.commands.length > 0;
}

/* ---- What leaving each pass out shows ---- */

static bool plot_contributions(Text *script, const Experiment *experiment)
{
    Contributions contributions = find_contributions(experiment);
    begin_script(script, "The cost without each pass", contributions.count,
                 150 + 22 * contributions.count);
    Text data = {.arena = script->arena};
    double least = 1, greatest = 1;
    for (size_t i = 0; i < contributions.count; i++) {
        const Contribution *one = &contributions.items[i];
        add_tick(script, 'y', i, one->pass->name);
        text_format(&data, "%zu %.5g %.5g\n", i, one->mean, one->most);
        least = fmin(least, one->mean);
        greatest = fmax(greatest, one->most);
    }
    add_ratio_axis(script, experiment, least, greatest);
    bool is_mean = program_count(experiment) > 1;
    text_format(script,
                "$passes << END\n%sEND\n"
                "plot $passes using 2:1:(1):2:($1 - 0.35):($1 + 0.35) with boxxyerror "
                "fillstyle solid linecolor '" BLUE "' title '%s'%s\n",
                text_string(&data), is_mean ? "geometric mean" : "",
                is_mean
                    ? ", \\\n     $passes using 3:1 with points pointtype 13 linecolor '" VERMILION
                      "' title 'the program that needs it most'"
                    : "");
    return contributions.count > 0;
}

static const Contribution *contribution_of(const Contributions *contributions, const Pass *pass)
{
    for (size_t i = 0; i < contributions->count; i++)
        if (contributions->items[i].pass == pass)
            return &contributions->items[i];
    return NULL;
}

/* Rows and columns are in the order of the pipeline. */
static bool plot_enabling(Text *script, const Experiment *experiment)
{
    Contributions contributions = find_contributions(experiment);
    PassList passes = passes_in(script->arena, &base_candidate(experiment)->steps);
    begin_script(script, "Which passes enable which", contributions.count,
                 190 + 28 * contributions.count);
    Text data = {.arena = script->arena};
    for (size_t i = 0, row = 0; i < passes.count; i++) {
        add_tick(script, 'x', i, passes.items[i]->name);
        const Contribution *enabler = contribution_of(&contributions, passes.items[i]);
        if (!enabler)
            continue;
        for (size_t column = 0; column < passes.count; column++)
            text_format(&data, "%zu %zu %ld\n", column, row,
                        lround(100 * enabling(experiment, enabler, passes.items[column])));
        add_tick(script, 'y', row++, enabler->pass->name);
    }
    text_format(
        script,
        "set xrange [-0.5 : %zu - 0.5]\nset xtics rotate by 45 right\nset cbrange [-100 : 100]\n"
        "set palette defined (-1 '#e8863f', 0 'white', 1 '#4a9fd4')\n"
        "set ylabel 'without this pass'\n"
        "set xlabel 'this pass loses so many percent of its changes, or gains them if below 0'\n"
        "$shares << END\n%sEND\n"
        "plot $shares using 1:2:(0.5):(0.5):3 with boxxyerror "
        "fillstyle solid border linecolor 'gray90' fillcolor palette notitle, \\\n"
        "     $shares using 1:2:($3 != 0 ? sprintf('%%d', $3) : '') with labels font ',11' "
        "notitle\n",
        passes.count, text_string(&data));
    return contributions.count > 0 && passes.count > 1;
}

/* ---- Drawing ---- */

/* Returns whether the plot shows anything. */
typedef bool Plotter(Text *script, const Experiment *experiment);

static const char *output_command(const TemporaryFolder *folder, const char *name)
{
    Text command = {.arena = folder->arena};
    text_add(&command, "set output '");
    for (const char *next = temporary_path(folder, name); *next; next++)
        text_format(&command, "%s%c", *next == '\'' ? "'" : "", *next);
    text_add_char(&command, '\'');
    return text_string(&command);
}

static Status draw(const TemporaryFolder *folder, const Text *script, const char *path,
                   bool *lacks_tool)
{
    static const char output[] = "plot.svg";
    const char *input = temporary_write(folder, "plot.gp", script->bytes, script->length);
    if (!input)
        return complain_of_temporary_file(folder->arena);
    const char *words[] = {
        "gnuplot", "--default-settings", "-e", output_command(folder, output), input, NULL};
    ProcessResult result = process_run_tool(folder, words);
    *lacks_tool = result.error == ENOENT;
    if (*lacks_tool)
        return complain(STATUS_SUCCESS,
                        "the plots are only scripts, since the package gnuplot-nox is missing");
    Product picture = {0};
    if (process_succeeded(result))
        picture.bytes = temporary_read(folder, output, &picture.length);
    if (!picture.bytes)
        return complain(STATUS_USAGE, "gnuplot cannot draw '%s': %s", path,
                        result.error ? strerror(result.error) : result.output);
    return write_product(script->arena, path, picture);
}

Status write_plots(const Experiment *experiment)
{
    static const struct {
        const char *name;
        Plotter *plot;
    } plots[] = {
        {"spread", plot_spread}, {"contribution", plot_contributions}, {"enabling", plot_enabling}};
    Arena *arena = experiment->arena;
    Status status = STATUS_SUCCESS;
    bool lacks_tool = false;
    for (size_t i = 0; i < COUNT_OF(plots) && status == STATUS_SUCCESS; i++) {
        const char *source = arena_format(arena, "%s/%s.gp", experiment->folder, plots[i].name);
        const char *picture = arena_format(arena, "%s/%s.svg", experiment->folder, plots[i].name);
        (void)unlink(source);
        (void)unlink(picture); /* of an earlier experiment */
        Text script = {.arena = arena};
        if (!plots[i].plot(&script, experiment))
            continue;
        status = write_text(source, &script);
        if (status == STATUS_SUCCESS && !lacks_tool)
            status = draw(experiment->lab.folder, &script, picture, &lacks_tool);
    }
    return status;
}
