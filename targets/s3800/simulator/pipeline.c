#include "targets/s3800/simulator/pipeline.h"

enum { BANK_WORD_BYTES = 8, BANK_BUSY_TICKS = TIMING_BANK_BUSY * TIMING_PIPE_LANES };

/* What an instruction asks of the vector unit. */
typedef struct {
    Clock *pipe;
    Clock duration; /* for which it holds the pipe */
    Clock latency;  /* from taking an element to giving its result */
} Demand;

static Clock clocks_for(Clock lanes, Clock lanes_a_clock)
{
    return (lanes + lanes_a_clock - 1) / lanes_a_clock;
}

/* ---- Memory ---- */

Traffic consecutive_traffic(uint32_t address, uint32_t size, unsigned length, Direction direction)
{
    return (Traffic){.low = address,
                     .high = address + size * length,
                     .direction = direction,
                     .duration = clocks_for(length, TIMING_PIPE_LANES)};
}

/* A bank keeps the word that it gave last, so only another word has to wait. */
static Clock pass_bank(Pipeline *pipeline, Clock ticks, uint32_t address)
{
    uint32_t word = address / BANK_WORD_BYTES;
    Bank *bank = &pipeline->banks[word % TIMING_BANKS];
    if (bank->word == word)
        return ticks;
    ticks = later(ticks, bank->free);
    *bank = (Bank){ticks + BANK_BUSY_TICKS, word};
    return ticks;
}

Traffic scattered_traffic(Pipeline *pipeline, const Decoded *instruction, const uint32_t *addresses,
                          uint32_t size, const bool *mask, unsigned length)
{
    const InstructionInfo *info = &instruction_table[instruction->mnemonic];
    Clock step = is_list_access(instruction->mnemonic) ? TIMING_PIPE_LANES / TIMING_LIST_LANES : 1;
    Traffic traffic = {.low = UINT32_MAX, .direction = info->unit == UNIT_STORE ? STORE : FETCH};

    Clock ticks = pipeline->bank_ticks;
    for (unsigned i = 0; i < length; i++, ticks += step) {
        if (!mask[i])
            continue;
        ticks = pass_bank(pipeline, ticks, addresses[i]);
        traffic.low = addresses[i] < traffic.low ? addresses[i] : traffic.low;
        traffic.high = addresses[i] + size > traffic.high ? addresses[i] + size : traffic.high;
    }
    traffic.duration = clocks_for(ticks - pipeline->bank_ticks, TIMING_PIPE_LANES);
    pipeline->bank_ticks = ticks + BANK_BUSY_TICKS;
    return traffic;
}

/* When the earlier accesses in one direction that meet the span are done. */
static Clock traffic_done(const Pipeline *pipeline, uint32_t low, uint32_t high,
                          Direction direction)
{
    Clock done = 0;
    for (size_t i = 0; i < TRAFFIC_KEPT; i++) {
        const Traffic *earlier = &pipeline->traffic[i];
        if (earlier->direction == direction && earlier->low < high && low < earlier->high)
            done = later(done, earlier->done);
    }
    return done;
}

Clock clear_of_traffic(const Pipeline *pipeline, uint32_t address, uint32_t size,
                       Direction direction)
{
    Clock clear = traffic_done(pipeline, address, address + size, STORE);
    if (direction == STORE)
        clear = later(clear, traffic_done(pipeline, address, address + size, FETCH));
    return clear;
}

static void record_traffic(Pipeline *pipeline, Traffic traffic, Clock done)
{
    traffic.done = done;
    pipeline->traffic[pipeline->traffic_count++ % TRAFFIC_KEPT] = traffic;
    pipeline->traffic_done = later(pipeline->traffic_done, done);
}

/* ---- Pipes ---- */

/* The first of those that are free by `ready`, or else the one that is free soonest. */
static Clock *choose_pipe(Clock *pipes, size_t count, Clock ready)
{
    Clock *best = pipes;
    for (size_t i = 1; i < count; i++)
        if (later(pipes[i], ready) < later(*best, ready))
            best = &pipes[i];
    return best;
}

static Demand memory_demand(Pipeline *pipeline, const Traffic *traffic, Clock ready)
{
    Clock *path = traffic->direction == STORE
                      ? &pipeline->paths[TIMING_MEMORY_PATHS - 1]
                      : choose_pipe(pipeline->paths, TIMING_MEMORY_PATHS, ready);
    return (Demand){path, traffic->duration, TIMING_MEMORY_START};
}

/* Integer reductions and searches may be regrouped, so all lanes of a pipe share the work. A real
 * sum or an iteration must finish each element before it takes the next. */
static Demand lane_demand(Pipeline *pipeline, const Decoded *instruction, unsigned length,
                          Clock ready)
{
    Clock *pipe = choose_pipe(pipeline->arithmetic, TIMING_ARITHMETIC_PIPES, ready);
    Clock pass = clocks_for(length, TIMING_PIPE_LANES);
    Clock ordered = (Clock)length * TIMING_ORDERED_STEP;
    Demand regrouped = {pipe, pass, TIMING_ARITHMETIC_START + TIMING_REDUCTION_END};

    switch (instruction_table[instruction->mnemonic].unit) {
    case UNIT_DIVIDER:
        return (Demand){&pipeline->divider, pass * TIMING_DIVIDER_SLOWNESS, TIMING_DIVIDER_START};
    case UNIT_LIBRARY:
        return (Demand){pipe, pass * TIMING_LIBRARY_PASSES,
                        (Clock)TIMING_ARITHMETIC_START * TIMING_LIBRARY_PASSES};
    case UNIT_MASK:
        return (Demand){&pipeline->mask_unit, clocks_for(length, TIMING_MASK_LANES),
                        TIMING_MASK_START};
    case UNIT_REDUCTION:
        return instruction->type < LANE_E ? regrouped
                                          : (Demand){pipe, ordered, TIMING_ARITHMETIC_START};
    case UNIT_SEARCH:
        return regrouped;
    case UNIT_ITERATION:
        return (Demand){pipe, 2 * ordered, TIMING_ARITHMETIC_START};
    default:
        return (Demand){pipe, pass, TIMING_ARITHMETIC_START};
    }
}

/* ---- Registers ---- */

/* The registers of the vector unit that an instruction reads and writes. */
typedef struct {
    RegisterTimes *read[S3800_MAX_OPERANDS + 1];
    size_t read_count;
    RegisterTimes *lanes_written, *scalar_written;
    Clock first, last; /* when the first and the last element of all that it reads are there */
} Registers;

static void add_read(Registers *registers, RegisterTimes *times)
{
    registers->read[registers->read_count++] = times;
    registers->first = later(registers->first, times->first);
    registers->last = later(registers->last, times->last);
}

static Registers registers_of(Pipeline *pipeline, const Decoded *instruction)
{
    Registers registers = {0};
    const char *kinds = instruction_table[instruction->mnemonic].operands;
    for (size_t i = 0; kinds[i] && kinds[i] != '?'; i++) {
        char kind = kinds[i];
        RegisterTimes *times = kind == 'M' || kind == 'm'
                                   ? &pipeline->masks[instruction->operands[i]]
                                   : &pipeline->registers[instruction->operands[i]];
        if (kind == 'v' || kind == 's' || kind == 'x' || kind == 'm' || kind == 'U')
            add_read(&registers, times);
        if (kind == 'V' || kind == 'M')
            registers.lanes_written = times;
        if (kind == 'S' || kind == 'U')
            registers.scalar_written = times;
    }
    add_read(&registers, &pipeline->masks[instruction->mask]);
    return registers;
}

/* Set-up needs no pipe. The queue holds copies of scalar operands, so a scalar register can be
 * loaded again at once; any other must wait until its old contents have been used. */
static void book_set_up(const Registers *registers, Clock now)
{
    Clock ready = later(now, registers->last);
    if (registers->scalar_written)
        *registers->scalar_written = (RegisterTimes){ready, ready, 0};
    RegisterTimes *lanes = registers->lanes_written;
    if (lanes)
        lanes->first = lanes->last = later(ready, later(lanes->last, lanes->last_read));
}

/* Sets when the instruction takes its first and its last element, and returns its latency. Its
 * results may follow close behind earlier uses of their register, but never overtake them. */
static Clock occupy_pipe(Pipeline *pipeline, Clock now, const Decoded *instruction, unsigned length,
                         const Registers *registers, const Traffic *traffic)
{
    Clock ready = later(later(now, pipeline->start + 1), registers->first);
    if (traffic && traffic->direction == FETCH)
        ready = later(ready, traffic_done(pipeline, traffic->low, traffic->high, STORE));
    Demand demand = traffic ? memory_demand(pipeline, traffic, ready)
                            : lane_demand(pipeline, instruction, length, ready);

    Clock overwritten = 0;
    if (registers->lanes_written)
        overwritten = later(registers->lanes_written->last, registers->lanes_written->last_read);
    if (traffic && traffic->direction == STORE)
        overwritten = traffic_done(pipeline, traffic->low, traffic->high, FETCH);

    pipeline->start = later(ready, *demand.pipe);
    Clock end = later(pipeline->start + demand.duration, registers->last);
    pipeline->end = later(end + demand.latency, overwritten) - demand.latency;
    *demand.pipe = pipeline->end + TIMING_PIPE_GAP;
    return demand.latency;
}

Clock book_instruction(Pipeline *pipeline, Clock now, const Decoded *instruction, unsigned length,
                       const Traffic *traffic)
{
    const InstructionInfo *info = &instruction_table[instruction->mnemonic];
    Registers registers = registers_of(pipeline, instruction);
    if (info->unit == UNIT_READ_BACK)
        return later(now, registers.last + TIMING_READ_BACK);
    if (info->unit == UNIT_SET_UP) {
        book_set_up(&registers, now);
        return now;
    }

    Clock *place = &pipeline->starts[pipeline->instruction_count++ % TIMING_QUEUE_DEPTH];
    now = later(now, *place);
    Clock latency = occupy_pipe(pipeline, now, instruction, length, &registers, traffic);
    Clock done = pipeline->end + latency;
    *place = pipeline->start;
    pipeline->all_done = later(pipeline->all_done, done);

    for (size_t i = 0; i < registers.read_count; i++)
        registers.read[i]->last_read = later(registers.read[i]->last_read, pipeline->end);
    if (registers.lanes_written)
        *registers.lanes_written = (RegisterTimes){pipeline->start + latency, done, 0};
    if (registers.scalar_written)
        *registers.scalar_written = (RegisterTimes){done, done, 0};
    if (traffic)
        record_traffic(pipeline, *traffic, done);

    bool gives_general_register =
        info->operands[0] == 'r' && instruction->mnemonic != INSTRUCTION_VTRAP;
    return gives_general_register ? done + TIMING_READ_BACK : now;
}
