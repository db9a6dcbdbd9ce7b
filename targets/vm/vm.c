/* Sets the processors up, runs them, and reports how the program ended. A module that is not for
 * several cells runs as the only one.
 *
 * Cells take turns. When one fails, those that are not past it go on, since they may have output to
 * write first, or an earlier error to find.
 */
#include "targets/vm/vm.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "runtime/runtime.h"
#include "targets/vm/cells.h"

enum {
    TURN_LENGTH = 1 << 14,
    PATIENCE = 256, /* turns, for a cell that could only find another error in the same nest */
};

typedef struct {
    const Cell *cell; /* NULL while none has failed */
    Location location;
    const char *message;
} Failure;

typedef struct {
    Arena *arena;
    const Module *module;
    Program program;
    Network network;
    Cell *running;
    Failure failure;
    Status status;
    jmp_buf after_error;
} Run;

static bool precedes_failure(const Run *run, const Cell *cell)
{
    const Cell *failed = run->failure.cell;
    return !failed || cell->checkpoints < failed->checkpoints ||
           (cell->checkpoints == failed->checkpoints && cell->number < failed->number);
}

static void stop_with_error(void *context, const char *message)
{
    Run *run = context;
    Cell *cell = run->running;
    const Instruction *current = cell->processor.current;
    if (precedes_failure(run, cell))
        run->failure =
            (Failure){cell, current ? current->op->location : run->module->main->location,
                      arena_string(run->arena, message)};
    cell->resumption = NULL;
    longjmp(run->after_error, 1);
}

/* What other cells have met meanwhile comes later in the program. */
static void stop_with_status(void *context, int32_t status)
{
    Run *run = context;
    run->status = (Status)status;
    run->failure.cell = NULL;
    for (size_t i = 0; i < run->network.count; i++)
        run->network.cells[i].resumption = NULL;
    longjmp(run->after_error, 1);
}

static void start_cell(Run *run, Cell *cell)
{
    Processor *processor = &cell->processor;
    for (size_t i = 0; i < run->module->globals.count; i++) {
        const Variable *global = run->module->globals.items[i];
        uint64_t size = global->reference->shape->size[processor->layout];
        void *bytes = vpc_new(size);
        if (global->contents)
            memcpy(bytes, global->contents, size);
        processor->banks[BANK_STATIC][i].reference = reference_to(bytes, size);
    }
    cell->resumption = start_main(processor, run->program.main);
}

static bool may_go_on(const Run *run, Cell *cell)
{
    const Cell *failed = run->failure.cell;
    if (!cell->resumption || !failed || cell->checkpoints < failed->checkpoints)
        return cell->resumption != NULL;
    bool is_output_due = run->network.cells[0].requests < failed->requests;
    return cell->checkpoints == failed->checkpoints &&
           (is_output_due || cell->late_turns++ < PATIENCE);
}

/* A cell that has only sent its part of an instruction makes no progress by itself, but lets the
 * others make some in the next round. */
static void take_turns(Run *run)
{
    Cell *cells = run->network.cells, *end = cells + run->network.count;
    for (int idle_rounds = 0; idle_rounds < 2; idle_rounds++)
        for (run->running = cells; run->running < end; run->running++)
            if (may_go_on(run, run->running) &&
                run_instructions(&run->running->processor, &run->running->resumption, TURN_LENGTH))
                idle_rounds = -1;
    for (run->running = cells; run->running < end && !run->failure.cell; run->running++)
        if (run->running->resumption)
            vpc_fail("invalid message: cell %zu waits for ever", run->running->number);
    run->running = cells;
}

static VpcMoment count_operations(void *context)
{
    const Counts *counts = context;
    return (VpcMoment){.time = counts->scalar_operations + counts->vector_operations};
}

/* Flushing the output may fail too, and then the library is finished once more. */
static void run_to_end(Run *run, const VmOptions *options)
{
    if (setjmp(run->after_error) == 0) {
        vpc_start(options->argument_count, options->arguments, stop_with_error, run);
        vpc_on_halt(stop_with_status);
        vpc_set_clock(count_operations, &run->running->processor.counts, "operations");
        for (size_t i = 0; i < run->network.count; i++)
            start_cell(run, &run->network.cells[i]);
    }
    take_turns(run);
    vpc_finish();
}

static void report_failure(Run *run)
{
    Location location = run->failure.location;
    if (location.file)
        (void)fprintf(stderr, "%s:%" PRIu32 ": ", location.file, location.line);
    (void)fprintf(stderr, "runtime error: %s\n", run->failure.message);
    run->status = STATUS_RUNTIME_ERROR;
}

static void print_counts(const Run *run, const Machine *machine)
{
    const Network *network = &run->network;
    Counts sum = {0};
    uint64_t heap_bytes = 0;
    for (const Cell *cell = network->cells; cell < network->cells + network->count; cell++) {
        const Processor *processor = &cell->processor;
        sum.scalar_operations += processor->counts.scalar_operations;
        sum.vector_operations += processor->counts.vector_operations;
        sum.vector_elements += processor->counts.vector_elements;
        if (heap_bytes < processor->heap.most_bytes)
            heap_bytes = processor->heap.most_bytes;
    }
    uint64_t operations = sum.vector_operations;
    (void)fprintf(stderr,
                  "scalar-operations: %" PRIu64 "\nvector-operations: %" PRIu64
                  "\nmean-vector-length: %.2f\n",
                  sum.scalar_operations, sum.vector_elements,
                  operations ? (double)sum.vector_elements / (double)operations : 0.0);
    if (machine->cells)
        (void)fprintf(stderr,
                      "messages: %" PRIu64 "\nbytes-sent: %" PRIu64 "\nbarriers: %" PRIu64
                      "\nlargest-cell-bytes: %" PRIu64 "\n",
                      network->messages, network->bytes_sent, network->barriers,
                      module_variable_bytes(run->module, machine->layout) + heap_bytes);
}

static size_t strip_length(const VmOptions *options)
{
    unsigned length = options->strip_length;
    if (length == 0)
        length = machine_lanes(options->machine, sizeof(double));
    return length ? length : 1;
}

static void create_cell(Run *run, const VmOptions *options, size_t number)
{
    Arena *arena = run->arena;
    Cell *cell = &run->network.cells[number];
    *cell = (Cell){.network = &run->network,
                   .number = number,
                   .packed = {.arena = arena},
                   .inbox = NEW_ARRAY(arena, Queue, run->network.count)};
    Slot *statics = NEW_ARRAY(arena, Slot, run->program.statics.count);
    memcpy(statics, run->program.statics.items, run->program.statics.count * sizeof *statics);
    cell->processor = (Processor){
        .options = options,
        .arena = arena,
        .layout = options->machine->layout,
        .strip_length = strip_length(options),
        .banks[BANK_STATIC] = statics,
        .in_transit = NEW_ARRAY(arena, Slot, run->program.most_operands),
        .cell = run->module->cells ? cell : NULL,
    };
}

Status vm_run(const Module *module, const VmOptions *options)
{
    Arena *arena = arena_create();
    size_t count = module->cells ? module->cells : 1;
    Run run = {.arena = arena,
               .module = module,
               .program = decode_module(arena, module, options->machine->layout),
               .network = {NEW_ARRAY(arena, Cell, count), count}};
    run.running = run.network.cells;
    for (size_t i = 0; i < count; i++)
        create_cell(&run, options, i);

    run_to_end(&run, options);
    if (run.failure.cell)
        report_failure(&run);
    if (options->stats)
        print_counts(&run, options->machine);
    for (Cell *cell = run.network.cells; cell < run.network.cells + count; cell++) {
        while (cell->processor.frame)
            pop_frame(&cell->processor);
        discard_messages(cell);
    }
    arena_destroy(arena);
    return run.status;
}
