/* What stands behind the opaque types of vpc_meta.h. */
#ifndef VPC_PHASE2_PLUGIN_INTERNAL_H
#define VPC_PHASE2_PLUGIN_INTERNAL_H

#include <setjmp.h>

#include "ir/builder.h"
#include "phase2/plugin/plugin.h"

/* On this side they are the IR's own types. */
#define MetaOp Op
#define MetaValue Value
#define MetaShape Shape
#include "phase2/plugin/vpc_meta.h"

/* A pass or a directive. */
typedef struct {
    Pass pass; /* first, so that a context's pass leads here */
    AnnotationInfo syntax;
    const char *op_name;
    MetaOpFunction *on_op; /* one of these two is set */
    MetaVariableFunction *on_variable;
} Definition;

struct Meta {
    PassContext *context;
    Op *subject; /* for a variable, a detached op that holds a location */
    AnnotationWords words;
    Builder builder; /* its `next` is NULL until there is a place to build at */

    bool changed;
    bool has_stale_analyses;
    const char *remark, *refusal;
    jmp_buf escape;
};

/* The `run` of every plug-in's pass. */
bool run_plugin_pass(PassContext *context);

/* Unless `holds`, leaves the plug-in's function, and ends the pipeline with this violation. */
#define DEMAND(meta, holds, ...) ((holds) ? (void)0 : misuse(meta, __func__, __VA_ARGS__))
_Noreturn void misuse(Meta *meta, const char *function, const char *format, ...) PRINTF_LIKE(3, 4);

/* Between these two, what a plug-in prints goes to the standard error, since the standard output is
 * the program's or the report's. The second takes what the first returns. */
int divert_output(void);
void restore_output(int diverted);

/* Returns false if no op has the name. */
bool opcode_named(const char *name, Opcode *opcode);

#endif
