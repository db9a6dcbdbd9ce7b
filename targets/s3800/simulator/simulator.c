/* Starts the CPUs, lets them take turns, and reports how the program ended.
 *
 * One thread runs them all. The CPU whose clock is earliest always goes next, and an instruction of
 * the communication buffer is carried out only at the start of a turn. So CPUs meet in the order of
 * simulated time, and every run of a program is the same.
 */
#include "targets/s3800/simulator/simulator.h"

#include <errno.h>
#include <inttypes.h>
#include <setjmp.h>

#include "runtime/runtime.h"
#include "targets/s3800/machine/supervisor.h"
#include "targets/s3800/simulator/cpu.h"

enum {
    TURN_CLOCKS = 10000,

    /* Of the memory that the file leaves free. */
    FIRST_STACK_SHARE = 4,
    OTHER_STACK_SHARE = 32,
    STACK_ALIGNMENT = 64,
};

typedef struct {
    const SimulatorOptions *options;
    Memory memory;
    Image image;
    Cpu *cpus, *current;
    uint32_t buffer[S3800_BUFFER_WORDS];
    Text scratch;
    Status status;
    jmp_buf after_error;
} Simulator;

/* ---- Starting ---- */

static void start_cpus(Simulator *simulator, Arena *arena)
{
    Memory *memory = &simulator->memory;
    const Image *image = &simulator->image;
    CodeSlot *code = NEW_ARRAY(arena, CodeSlot, (image->code_end - image->code_start) / 2 + 1);
    uint32_t free_bytes = MEMORY_BYTES - memory->end;

    simulator->current = simulator->cpus = NEW_ARRAY(arena, Cpu, image->cpu_count);
    for (unsigned number = 0; number < image->cpu_count; number++) {
        Cpu *cpu = &simulator->cpus[number];
        cpu->number = number;
        cpu->address = cpu->next = image->entry;
        cpu->memory = memory;
        cpu->image = image;
        cpu->code = code;
        memset(cpu->vector.masks[0], true, S3800_LANES);

        uint32_t stack_bytes = free_bytes / (number ? OTHER_STACK_SHARE : FIRST_STACK_SHARE);
        cpu->scalar.general[START_CPU_NUMBER] = number;
        cpu->scalar.general[START_CPU_COUNT] = image->cpu_count;
        cpu->scalar.general[START_STACK_LIMIT] = memory->end;
        memory->end += stack_bytes / STACK_ALIGNMENT * STACK_ALIGNMENT;
        cpu->scalar.general[START_STACK_TOP] = memory->end;
    }
    memory->heap_start = memory->end;
}

/* ---- Meeting ---- */

/* A CPU that has waited looks at its word again, and takes as long over that as the first time. */
static void wake_waiting_cpus(Simulator *simulator, unsigned word, Clock now)
{
    for (unsigned i = 0; i < simulator->image.cpu_count; i++) {
        Cpu *cpu = &simulator->cpus[i];
        if (cpu->state == CPU_WAITING && instruction_at(cpu, cpu->address)->operands[1] == word) {
            cpu->state = CPU_MEETING;
            cpu->clock = now + TIMING_SHARED_ACCESS;
        }
    }
}

static void use_buffer(Simulator *simulator, Cpu *cpu)
{
    const Decoded *instruction = instruction_at(cpu, cpu->address);
    uint32_t *general = &cpu->scalar.general[instruction->operands[0]];
    uint32_t *word = &simulator->buffer[instruction->operands[1]];
    if (instruction->mnemonic == INSTRUCTION_CBWAIT) {
        cpu->state = (int32_t)(*word - *general) < 0 ? CPU_WAITING : CPU_RUNNING;
        return;
    }

    if (instruction->mnemonic == INSTRUCTION_CBADD)
        *general += *word;
    *word = *general;
    cpu->state = CPU_RUNNING;
    wake_waiting_cpus(simulator, instruction->operands[1], cpu->clock);
}

/* ---- Running ---- */

static Cpu *earliest_cpu(const Simulator *simulator)
{
    Cpu *earliest = NULL;
    for (unsigned i = 0; i < simulator->image.cpu_count; i++) {
        Cpu *cpu = &simulator->cpus[i];
        if (cpu->state != CPU_WAITING && (!earliest || cpu->clock < earliest->clock))
            earliest = cpu;
    }
    if (!earliest)
        vpc_fail("deadlock: every CPU waits for the communication buffer");
    return earliest;
}

static void take_turn(Simulator *simulator, Cpu *cpu)
{
    if (cpu->state == CPU_MEETING)
        use_buffer(simulator, cpu);

    Clock end = cpu->deadline = cpu->clock + TURN_CLOCKS;
    while (cpu->state == CPU_RUNNING && cpu->clock < end) {
        if (simulator->options->trace)
            trace_instruction(cpu, simulator->options->trace, &simulator->scratch);
        else
            run_cpu(cpu);
    }
}

static void stop_with_error(void *context, const char *message)
{
    Simulator *simulator = context;
    Cpu *cpu = simulator->current;
    if (cpu->is_amid_trace_line)
        (void)fputc('\n', simulator->options->trace);
    cpu->is_amid_trace_line = false;

    Location location = image_location(&simulator->image, &simulator->memory, cpu->address);
    if (location.file)
        (void)fprintf(stderr, "%s:%" PRIu32 ": ", location.file, location.line);
    else
        (void)fprintf(stderr, "0x%08" PRIX32 ": ", cpu->address);
    (void)fprintf(stderr, "runtime error: %s\n", message);
    simulator->status = STATUS_RUNTIME_ERROR;
    longjmp(simulator->after_error, 1);
}

static void stop_with_status(void *context, int32_t status)
{
    Simulator *simulator = context;
    simulator->status = (Status)status;
    longjmp(simulator->after_error, 1);
}

static VpcMoment read_cycles(void *context)
{
    const Cpu *cpu = ((const Simulator *)context)->current;
    return (VpcMoment){cpu->number, cpu->clock};
}

/* Flushing the output may fail too, and then the library is finished once more. */
static void run_to_end(Simulator *simulator)
{
    if (setjmp(simulator->after_error) == 0) {
        const SimulatorOptions *options = simulator->options;
        vpc_start(options->argument_count, options->arguments, stop_with_error, simulator);
        vpc_on_halt(stop_with_status);
        vpc_set_clock(read_cycles, simulator, "cycles");
        while (simulator->current->state != CPU_EXITED) {
            simulator->current = earliest_cpu(simulator);
            take_turn(simulator, simulator->current);
        }
    }
    vpc_finish();
}

/* The counts are those of all CPUs, and the time is that of the one which ended the program. */
static void print_counts(const Simulator *simulator)
{
    uint64_t scalar = 0, vector = 0, elements = 0, flops = 0;
    for (unsigned i = 0; i < simulator->image.cpu_count; i++) {
        const Cpu *cpu = &simulator->cpus[i];
        scalar += cpu->instruction_count - cpu->pipeline.instruction_count;
        vector += cpu->pipeline.instruction_count;
        elements += cpu->element_count;
        flops += cpu->flop_count;
    }

    Clock cycles = simulator->current->clock;
    double microseconds = (double)cycles * TIMING_CLOCK_PICOSECONDS / 1e6;
    (void)fprintf(stderr,
                  "scalar-operations: %" PRIu64 "\nvector-operations: %" PRIu64
                  "\nmean-vector-length: %.2f\ncycles: %" PRIu64 "\nflops: %" PRIu64
                  "\nmflops: %.2f\n",
                  scalar, elements, vector ? (double)elements / (double)vector : 0.0, cycles, flops,
                  cycles ? (double)flops / microseconds : 0.0);
}

static Status load_and_run(Simulator *simulator, Arena *arena, const void *file, size_t length)
{
    const char *problem = load_image(&simulator->image, &simulator->memory, file, length);
    if (problem) {
        (void)fprintf(stderr, "vpc: the simulator cannot run this program: %s\n", problem);
        return STATUS_USAGE;
    }
    start_cpus(simulator, arena);
    run_to_end(simulator);
    if (simulator->options->stats)
        print_counts(simulator);
    return simulator->status;
}

Status simulate_s3800(const void *file, size_t length, const SimulatorOptions *options)
{
    Arena *arena = arena_create();
    Simulator simulator = {.options = options, .scratch.arena = arena};
    Status status = STATUS_USAGE;
    if (memory_map(&simulator.memory, arena)) {
        status = load_and_run(&simulator, arena, file, length);
        memory_unmap(&simulator.memory);
    } else {
        (void)fprintf(stderr, "vpc: the simulator needs 2 GiB of address space: %s\n",
                      strerror(errno));
    }
    arena_destroy(arena);
    return status;
}
