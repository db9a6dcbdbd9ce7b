/* Calls the functions of plug-ins: for a pass on each op or variable, and for a directive on what
 * it stands before. vpc cannot know that they keep the program's behaviour, but it verifies the IR
 * that they leave before anything else looks at it. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "ir/loop.h"
#include "phase2/plugin/internal.h"
#include "phase2/rewrite.h"

static const Definition *definition_of(const PassContext *context)
{
    return (const Definition *)context->pass;
}

void misuse(Meta *meta, const char *function, const char *format, ...)
{
    PassContext *context = meta->context;
    Arena *arena = context->module->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *why = arena_vformat(arena, format, arguments);
    va_end(arguments);
    *context->violation = (Violation){arena_format(arena, "%s(): %s", function, why),
                                      context->routine, meta->subject->location};
    longjmp(meta->escape, 1);
}

int divert_output(void)
{
    (void)fflush(stdout);
    int diverted = dup(STDOUT_FILENO);
    (void)dup2(STDERR_FILENO, STDOUT_FILENO);
    return diverted;
}

void restore_output(int diverted)
{
    (void)fflush(stdout);
    (void)dup2(diverted, STDOUT_FILENO);
    (void)close(diverted);
}

static bool has_failed(const PassContext *context)
{
    return context->violation->message != NULL;
}

static void call_function(Meta *meta, Value *variable)
{
    const Definition *definition = definition_of(meta->context);
    if (setjmp(meta->escape))
        return;
    if (variable)
        definition->on_variable(meta, variable);
    else
        definition->on_op(meta, meta->subject);
}

/* Nothing says that the iterations of a changed loop are still independent. */
static void withdraw_proofs(Op *loop)
{
    for (; loop; loop = op_enclosing_loop(loop))
        loop->flags &= ~(unsigned)(LOOP_INDEPENDENT | LOOP_PARALLEL);
}

/* Calls the function on `variable`, or if that is NULL on `subject`. */
static Meta *visit(PassContext *context, Op *subject, Value *variable, AnnotationWords words)
{
    Meta *meta = NEW(context->scratch, Meta);
    *meta = (Meta){context, subject, words, .builder = {.module = context->module}};
    if (has_failed(context) || !may_transform(context, subject))
        return meta;
    if (!variable)
        meta->builder = builder_before(subject);
    Op *outer = op_enclosing_loop(subject);
    Op *concerned = op_has(subject, TRAIT_LOOP) || !outer ? subject : outer;
    call_function(meta, variable);

    if (meta->has_stale_analyses)
        analyses_forget(context->analyses);
    if (meta->changed) {
        withdraw_proofs(concerned);
        withdraw_proofs(outer);
        remark_applied(context, concerned, "%s", meta->remark ? meta->remark : "changed");
    } else if (meta->refusal) {
        remark_declined(context, concerned, "%s", meta->refusal);
    }
    return meta;
}

static bool finish(const PassContext *context, bool changed)
{
    if (changed && !has_failed(context) && verify_module(context->module, context->violation))
        remove_unused_variables(context->module);
    return changed;
}

/* ---- Passes ---- */

static void collect_ops(const PassContext *context, const Region *region, OpList *ops)
{
    const char *wanted = definition_of(context)->op_name;
    FOR_EACH_OP(op, region) {
        if (op_is_left_alone(op))
            continue;
        for (size_t i = 0; i < op->regions.count; i++)
            collect_ops(context, op_region(op, i), ops);
        if (!wanted || meta_is(op, wanted))
            LIST_PUSH(context->scratch, ops, op);
    }
}

static bool visit_ops(PassContext *context, Routine *routine)
{
    OpList ops = {0};
    collect_ops(context, routine->body, &ops);
    bool changed = false;
    for (size_t i = 0; i < ops.count; i++)
        changed |= op_routine(ops.items[i]) &&
                   visit(context, ops.items[i], NULL, (AnnotationWords){0})->changed;
    return changed;
}

static bool visit_variables_of(PassContext *context, VariableList variables)
{
    Op *place = op_create(context->module, OP_BLOCK, context->routine->location);
    bool changed = false;
    for (size_t i = 0; i < variables.count; i++)
        if (variables.items[i]->reference->uses && !variables.items[i]->contents)
            changed |=
                visit(context, place, variables.items[i]->reference, (AnnotationWords){0})->changed;
    return changed;
}

static bool visit_variables(PassContext *context, Routine *routine)
{
    VariableList own = routine->variables;
    bool changed =
        routine == context->module->main && visit_variables_of(context, context->module->globals);
    return visit_variables_of(context, own) || changed;
}

bool run_plugin_pass(PassContext *context)
{
    bool on_ops = definition_of(context)->on_op != NULL;
    int diverted = divert_output();
    bool changed = run_on_routines(context, on_ops ? visit_ops : visit_variables);
    restore_output(diverted);
    return finish(context, changed);
}

/* ---- Directives ---- */

/* Returns NULL, or else what is wrong with the arguments. */
static const char *bind_parameters(PassContext *context, const AnnotationWords *words)
{
    const Pass *pass = context->pass;
    size_t count = pass_parameter_count(pass);
    int64_t *values = NEW_ARRAY(context->scratch, int64_t, PASS_PARAMETER_LIMIT);
    context->parameters = values;
    if (count > 0 && words->count > count)
        return arena_format(context->scratch, "it takes at most %zu argument%s", count,
                            count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        const PassParameter *parameter = &pass->parameters[i];
        values[i] = parameter->standard;
        if (i < words->count && !parameter_read(parameter, words->items[i], &values[i]))
            return arena_format(context->scratch, "'%s' is a number from %" PRId64 " to %" PRId64,
                                parameter->name, parameter->least, parameter->greatest);
    }
    return NULL;
}

/* The op of the statement itself comes after those for its operands and their checks. It lies in a
 * further block if it can be left early. */
static Op *find_subject(const Op *block, const char *op_name)
{
    Op *found = NULL;
    for (Op *op = op_region(block, 0)->last; op && !found; op = op->previous) {
        if (op->location.line != block->location.line ||
            op->location.column != block->location.column)
            continue;
        if (meta_is(op, op_name) && (op->origins.count > 0 || !op_has(op, TRAIT_LOOP)))
            found = op;
        else if (op->opcode == OP_BLOCK)
            found = find_subject(op, op_name);
    }
    return found;
}

/* These return NULL, or else why the directive declines. */
static const char *direct_statement(PassContext *context, const ForeignDirective *directive)
{
    Op *block = directive->statement;
    const char *op_name = definition_of(context)->op_name;
    context->routine = op_routine(block);
    if (!context->routine)
        return NULL;
    Op *subject = op_name ? find_subject(block, op_name) : block;
    if (!subject)
        return arena_format(context->scratch, "the statement that follows is no '%s'", op_name);
    const Meta *meta = visit(context, subject, NULL, directive->annotation.words);
    if (op_routine(block) && op_region(block, 0)->last) /* the plug-in may have erased either */
        dissolve_block(block);
    return meta->refusal;
}

static const char *direct_variables(PassContext *context, const ForeignDirective *directive)
{
    Op *place = op_create(context->module, OP_BLOCK, directive->annotation.location);
    const char *refusal = NULL;
    for (size_t i = 0; i < directive->variables.count && !refusal; i++) {
        const Variable *variable = directive->variables.items[i];
        context->routine = variable->owner ? variable->owner : context->module->main;
        refusal = visit(context, place, variable->reference, directive->annotation.words)->refusal;
    }
    return refusal;
}

/* Each runs in its own name, for remarks and for the message if it fails. */
static bool run_directives(PassContext *context)
{
    Module *module = context->module;
    int diverted = divert_output();
    for (size_t i = 0; i < module->foreign_directives.count && !has_failed(context); i++) {
        ForeignDirective *directive = &module->foreign_directives.items[i];
        context->pass = &((const Definition *)directive->annotation.foreign->definition)->pass;
        const char *refusal = bind_parameters(context, &directive->annotation.words);
        if (!refusal)
            refusal =
                (directive->statement ? direct_statement : direct_variables)(context, directive);
        directive->refusal = refusal ? arena_string(module->arena, refusal) : NULL;
        if (!has_failed(context))
            (void)verify_module(module, context->violation);
    }
    restore_output(diverted);
    return finish(context, module->foreign_directives.count > 0);
}

const Pass directives_pass = {
    .name = "directives",
    .summary = "carries out the directives that plug-ins define",
    .run = run_directives,
};

bool report_declined_directives(Diagnostics *diagnostics, const Module *module)
{
    bool found = false;
    for (size_t i = 0; i < module->foreign_directives.count; i++) {
        const ForeignDirective *directive = &module->foreign_directives.items[i];
        if (directive->refusal)
            report_error(diagnostics, directive->annotation.location, "'%s' cannot be applied: %s",
                         directive->annotation.foreign->name, directive->refusal);
        found |= directive->refusal != NULL;
    }
    return found;
}
