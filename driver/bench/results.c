#include "driver/bench/results.h"

#include <string.h>

const MachineResult *find_machine_result(const Results *results, const char *name)
{
    for (size_t i = 0; i < results->count; i++)
        if (strcmp(results->items[i].name, name) == 0)
            return &results->items[i];
    return NULL;
}

const ProgramResult *find_program_result(const MachineResult *machine, const char *name)
{
    for (size_t i = 0; i < machine->programs.count; i++)
        if (strcmp(machine->programs.items[i].name, name) == 0)
            return &machine->programs.items[i];
    return NULL;
}

const LoopResult *find_loop_result(const ProgramResult *program, const char *id)
{
    for (size_t i = 0; i < program->loops.count; i++)
        if (strcmp(program->loops.items[i].id, id) == 0)
            return &program->loops.items[i];
    return NULL;
}
