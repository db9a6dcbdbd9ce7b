/* Sets a processor up, runs it, and reports how it ended. */
#include "targets/vm/vm.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "runtime/runtime.h"
#include "targets/vm/processor.h"

typedef struct {
    const Module *module;
    Program program;
    Processor processor;
    Status status;
    jmp_buf after_error;
} Run;

static void stop_with_error(void *context, const char *message)
{
    Run *run = context;
    const Instruction *current = run->processor.current;
    Location location = current ? current->op->location : run->module->main->location;
    if (location.file)
        (void)fprintf(stderr, "%s:%" PRIu32 ": ", location.file, location.line);
    (void)fprintf(stderr, "runtime error: %s\n", message);
    run->status = STATUS_RUNTIME_ERROR;
    longjmp(run->after_error, 1);
}

static void stop_with_status(void *context, int32_t status)
{
    Run *run = context;
    run->status = (Status)status;
    longjmp(run->after_error, 1);
}

static void make_globals(Run *run)
{
    for (size_t i = 0; i < run->module->globals.count; i++) {
        const Variable *global = run->module->globals.items[i];
        uint64_t size = global->reference->shape->size[run->processor.layout];
        void *bytes = vpc_new(size);
        if (global->contents)
            memcpy(bytes, global->contents, size);
        run->program.statics.items[i].reference = reference_to(bytes, size);
    }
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
        vpc_set_clock(count_operations, &run->processor.counts, "operations");
        make_globals(run);
        run_instructions(&run->processor, start_main(&run->processor, run->program.main));
    }
    vpc_finish();
}

static void print_counts(const Counts *counts)
{
    uint64_t operations = counts->vector_operations;
    (void)fprintf(stderr,
                  "scalar-operations: %" PRIu64 "\nvector-operations: %" PRIu64
                  "\nmean-vector-length: %.2f\n",
                  counts->scalar_operations, counts->vector_elements,
                  operations ? (double)counts->vector_elements / (double)operations : 0.0);
}

static size_t strip_length(const VmOptions *options)
{
    unsigned length = options->strip_length;
    if (length == 0)
        length = machine_lanes(options->machine, sizeof(double));
    return length ? length : 1;
}

Status vm_run(const Module *module, const VmOptions *options)
{
    Arena *arena = arena_create();
    DataLayout layout = options->machine->layout;
    Run run = {.module = module, .program = decode_module(arena, module, layout)};
    run.processor = (Processor){
        .options = options,
        .arena = arena,
        .layout = layout,
        .strip_length = strip_length(options),
        .banks[BANK_STATIC] = run.program.statics.items,
        .in_transit = NEW_ARRAY(arena, Scalar, run.program.most_operands),
    };

    run_to_end(&run, options);
    if (options->stats)
        print_counts(&run.processor.counts);
    while (run.processor.frame)
        pop_frame(&run.processor);
    arena_destroy(arena);
    return run.status;
}
