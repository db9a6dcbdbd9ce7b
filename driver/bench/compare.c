#include "driver/bench/compare.h"

#include <inttypes.h>
#include <string.h>

#include "driver/bench/traits.h"

typedef struct {
    Comparison comparison;
    unsigned tolerance;
    const MachineResult *machine;
    const char *program;
} Comparer;

static void note(Comparer *comparer, bool is_regression, const char *format, ...) PRINTF_LIKE(3, 4);

static void note(Comparer *comparer, bool is_regression, const char *format, ...)
{
    Comparison *comparison = &comparer->comparison;
    Differences *differences = is_regression ? &comparison->regressions : &comparison->others;
    text_format(&differences->text, "%s on %s: ", comparer->program, comparer->machine->name);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&differences->text, format, arguments);
    va_end(arguments);
    text_add_char(&differences->text, '\n');
    differences->count++;
}

/* A loop that has left the source is no loss in itself: the cost tells what took its place. */
static void compare_loops(Comparer *comparer, const ProgramResult *now, const ProgramResult *before)
{
    for (size_t i = 0; i < now->loops.count; i++) {
        const LoopResult *loop = &now->loops.items[i], *old = find_loop_result(before, loop->id);
        if (!old)
            note(comparer, false, "loop %s (line %u) is new, and '%s'", loop->id, loop->line,
                 loop->traits);
        else if (strcmp(loop->traits, old->traits) != 0)
            note(comparer, traits_are_worse(loop->traits, old->traits),
                 "loop %s (line %u) was '%s' and is '%s'", loop->id, loop->line, old->traits,
                 loop->traits);
    }
    for (size_t i = 0; i < before->loops.count; i++)
        if (!find_loop_result(now, before->loops.items[i].id))
            note(comparer, false, "loop %s has left the source", before->loops.items[i].id);
}

static void compare_costs(Comparer *comparer, int64_t now, int64_t before)
{
    double percent = 100 * (double)(now - before) / (double)before;
    if (now != before)
        note(comparer, percent > comparer->tolerance,
             "%" PRId64 " %s in place of %" PRId64 " (%+.2f%%)", now, comparer->machine->unit,
             before, percent);
}

static void compare_programs(Comparer *comparer, const ProgramResult *now,
                             const ProgramResult *before)
{
    if (strcmp(now->input, before->input) != 0) {
        note(comparer, true, "its input is another, so its cost cannot be compared");
    } else {
        if (strcmp(now->output, before->output) != 0)
            note(comparer, true, "its output or its exit status has changed");
        compare_costs(comparer, now->cost, before->cost);
    }
    compare_loops(comparer, now, before);
}

static void compare_machines(Comparer *comparer, const MachineResult *now,
                             const MachineResult *before)
{
    comparer->machine = now;
    for (size_t i = 0; i < now->programs.count; i++) {
        comparer->program = now->programs.items[i].name;
        const ProgramResult *old = find_program_result(before, comparer->program);
        if (old)
            compare_programs(comparer, &now->programs.items[i], old);
        else
            note(comparer, false, "it is not in the baseline");
    }
    for (size_t i = 0; i < before->programs.count; i++) {
        comparer->program = before->programs.items[i].name;
        if (!find_program_result(now, comparer->program))
            note(comparer, true, "it is missing, or no longer compiles");
    }
}

Comparison compare_results(Arena *arena, const Results *results, const Results *baseline,
                           unsigned tolerance)
{
    Comparer comparer = {{.regressions.text.arena = arena, .others.text.arena = arena},
                         .tolerance = tolerance};
    for (size_t i = 0; i < results->count; i++) {
        const MachineResult *before = find_machine_result(baseline, results->items[i].name);
        compare_machines(&comparer, &results->items[i], before ? before : &(MachineResult){0});
    }
    return comparer.comparison;
}
