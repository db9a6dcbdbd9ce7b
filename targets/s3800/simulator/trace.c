/* The trace. Each line gives the CPU, the clock at which the scalar unit reached the instruction,
 * its address and source line, the instruction, and what it changed. */
#include <inttypes.h>

#include "targets/s3800/simulator/cpu.h"

static void add_changes(Text *line, const ScalarUnit *before, const ScalarUnit *after)
{
    for (unsigned i = 0; i < GENERAL_REGISTERS; i++)
        if (after->general[i] != before->general[i])
            text_format(line, " R%u=%08" PRIX32, i, after->general[i]);
    for (unsigned i = 0; i < FLOATING_REGISTERS; i++)
        if (after->floating[i].bits != before->floating[i].bits)
            text_format(line, " F%u=%.17g", i, after->floating[i].real);
    if (after->condition != before->condition)
        text_format(line, " cc=%u", after->condition);
}

/* The instruction is written before it runs, so that one which fails ends the trace. */
void trace_instruction(Cpu *cpu, FILE *trace, Text *scratch)
{
    const Decoded *instruction = instruction_at(cpu, cpu->next);
    scratch->length = 0;
    disassemble_instruction(scratch, instruction);
    (void)fprintf(trace, "%u %10" PRIu64 " %08" PRIX32 " %5" PRIu32 "  %-28s", cpu->number,
                  cpu->clock, cpu->next, image_location(cpu->image, cpu->memory, cpu->next).line,
                  text_string(scratch));

    ScalarUnit before = cpu->scalar;
    cpu->deadline = cpu->clock + 1;
    cpu->is_amid_trace_line = true;
    run_cpu(cpu);
    cpu->is_amid_trace_line = false;

    scratch->length = 0;
    add_changes(scratch, &before, &cpu->scalar);
    if (instruction_table[instruction->mnemonic].unit >= UNIT_LOAD)
        text_format(scratch, " length=%u pipe=%" PRIu64 "..%" PRIu64, cpu->vector.length,
                    cpu->pipeline.start, cpu->pipeline.end);
    text_add_char(scratch, '\n');
    (void)fputs(text_string(scratch), trace);
}
