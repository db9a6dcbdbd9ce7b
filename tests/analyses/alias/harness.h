/* Pascal text as IR at several stages, with its analyses. */
#ifndef VPC_TESTS_ANALYSES_ALIAS_HARNESS_H
#define VPC_TESTS_ANALYSES_ALIAS_HARNESS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "phase1/phase1.h"
#include "phase2/pipeline.h"
#include "phase3/cpus.h"
#include "tests/unit.h"

#define LOWERED ""
#define PROMOTED "promote,simplify"
#define INLINED "promote,simplify,inline,promote,simplify"

static inline const Machine *test_machine(Arena *arena)
{
    Cpu *cpu = NEW(arena, Cpu);
    ck_assert(cpu_named("generic", cpu));
    return &cpu->machine;
}

static inline void run_passes(Module *module, const char *passes)
{
    Pipeline pipeline;
    ck_assert_ptr_null(pipeline_parse(module->arena, pass_table, passes, &pipeline));
    PipelineOptions options = {.machine = test_machine(module->arena), .ignore_cost = true};
    PipelineProgress progress;
    ck_assert(pipeline_run(&pipeline, module, &options, &progress));
}

static inline Module *compile_source(Arena *arena, const Source *source, const char *passes)
{
    char *messages;
    size_t length;
    Diagnostics diagnostics = {.arena = arena, .stream = open_memstream(&messages, &length)};
    Module *module = compile_pascal(arena, &diagnostics, source, &(Phase1Options){0});
    (void)fclose(diagnostics.stream);
    ck_assert_msg(module != NULL, "%.1000s", messages);
    free(messages);
    run_passes(module, passes);
    return module;
}

static inline Module *compile_text(Arena *arena, const char *text, const char *passes)
{
    return compile_source(arena, source_create(arena, "test.pas", text, strlen(text)), passes);
}

static inline Analyses precise_analyses(Module *module)
{
    Analyses analyses = analyses_open(module);
    analyses.precise.alias = true;
    return analyses;
}

static inline Routine *routine_named(const Module *module, const char *name)
{
    for (size_t i = 0; i < module->routines.count; i++)
        if (strcmp(module->routines.items[i]->value->name, name) == 0)
            return module->routines.items[i];
    ck_abort_msg("there is no routine '%s'", name);
}

/* The last op of its kind in the routine. */
static inline Op *last_op(const Routine *routine, Opcode opcode)
{
    Op *last = NULL;
    FOR_EACH_NESTED_OP(op, routine->body)
        if (op->opcode == opcode)
            last = op;
    ck_assert_ptr_nonnull(last);
    return last;
}

/* Where the program stores this number. */
static inline Value *place_of(const Module *module, int64_t number)
{
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op->opcode == OP_STORE && value_equals(op_operand(op, 1), number))
                return op_operand(op, 0);
    ck_abort_msg("nothing stores %d", (int)number);
}

#endif
