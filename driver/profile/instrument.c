/* Instrumentation: bracket each emitted loop with calls of the run-time library.
 *
 *                                       outer = service enter_loop(its source loop's number)
 *     for i = 1 to n { ... }     =>     for i = 1 to n { ... }
 *                                       service leave_loop(outer, 1 run, n iterations, lanes)
 *
 * An exit, a jump or a halt is preceded by the calls for all that it leaves. No pass follows, so
 * the loops are those of the ordinary build. A vector region is one whole: nothing is put into it.
 */
#include <stdlib.h>
#include <string.h>

#include "driver/fingerprint.h"
#include "driver/json.h"
#include "driver/profile/profile.h"
#include "ir/builder.h"
#include "ir/fork.h"
#include "ir/loop.h"
#include "phase2/cost.h"
#include "runtime/runtime.h"

typedef struct {
    Module *module;
    StripRule rule;
    Map number_of_loop; /* to a constant */
    const Op *fork;     /* that calls the routine at hand, or NULL */
} Instrumenter;

/* A loop, a fork or an activation that has been entered. */
typedef struct Entry {
    const struct Entry *around;
    Op *op;           /* NULL for an activation */
    Value *outer;     /* what enter_loop gave */
    Value *completed; /* the iterations of a `while` so far */
    bool counts_run, counts_iterations;
} Entry;

unsigned strip_lanes(StripRule rule, const Op *vector)
{
    unsigned lanes = rule.fixed ? rule.fixed : loop_lanes(rule.machine, vector);
    const Value *safe = vector_safe_length(vector);
    bool is_shorter = safe->kind == VALUE_CONSTANT && safe->constant.integer < lanes;
    return is_shorter ? (unsigned)safe->constant.integer : lanes;
}

/* ---- Counting iterations ---- */

/* How many iterations there are from the first up to the one with this index. */
static Value *build_count_up_to(Builder *builder, const Op *loop, Value *index)
{
    int64_t step = llabs(loop_step(loop));
    Value *first = build_resize(builder, loop_first(loop), TYPE_I64);
    Value *last = build_resize(builder, index, TYPE_I64);
    Value *span = loop_step(loop) > 0 ? build_binary(builder, OP_SUB, last, first)
                                      : build_binary(builder, OP_SUB, first, last);
    span = build_with_integer(builder, OP_MAX, build_with_integer(builder, OP_ADD, span, step), 0);
    return step == 1 ? span : build_with_integer(builder, OP_UDIV, span, step);
}

/* Of a counted loop that has ended without an exit. A `stop` counts the lanes that pass it. */
static Value *build_final_count(Builder *builder, const Op *loop)
{
    size_t state;
    FOR_EACH_OP(op, loop_body(loop)) {
        if (op->opcode == OP_STOP && loop_carries(loop, op_operand(op, 0), &state)) {
            Value *count =
                build_binary(builder, OP_SUB, op_result(loop, state), loop_initial(loop, state));
            return build_resize(builder, count, TYPE_I64);
        }
    }
    return build_count_up_to(builder, loop, loop_last(loop));
}

static bool leaves(const Op *end, const Op *loop)
{
    bool halts = end->opcode == OP_SERVICE && end->attribute.service == SERVICE_HALT;
    return halts || end->opcode == OP_JUMP ||
           (end->opcode == OP_EXIT && loop && !op_is_inside(end->attribute.target, loop));
}

/* The first exit of a `while` statement is its test, which is not yet an iteration. */
static bool is_entry_test(const Op *loop, const Op *exit)
{
    FOR_EACH_NESTED_OP(op, loop_body(loop))
        if (leaves(op, loop))
            return op == exit && loop->origins.items[0]->kind != SOURCE_REPEAT;
    return false;
}

/* `end` is the op that leaves early, or NULL. */
static Value *build_iterations(Builder *builder, const Entry *entry, const Op *end)
{
    const Op *loop = entry->op;
    if (!loop || !entry->counts_iterations)
        return constant_integer(builder->module, TYPE_I64, entry->counts_iterations);
    if (loop->opcode == OP_WHILE)
        return build_with_integer(builder, OP_ADD, entry->completed, !is_entry_test(loop, end));
    return end ? build_count_up_to(builder, loop, loop_index(loop))
               : build_final_count(builder, loop);
}

static Value *add_counter(Op *loop)
{
    Value *completed = loop_add_carried(loop, constant_zero(loop->module, TYPE_I64));
    Op *end = loop_body(loop)->last;
    if (end->opcode == OP_YIELD) {
        Builder builder = builder_before(end);
        op_add_operand(end, build_with_integer(&builder, OP_ADD, completed, 1));
    }
    return completed;
}

static Value *build_lanes(const Instrumenter *instrumenter, Builder *builder, const Op *loop)
{
    if (!loop || loop->opcode != OP_VECTOR)
        return constant_zero(builder->module, TYPE_I32);
    return build_with_integer(builder, OP_MIN, vector_safe_length(loop),
                              strip_lanes(instrumenter->rule, loop));
}

/* ---- Entering and leaving ---- */

static Value *build_enter(Builder builder, Value *number)
{
    return op_result(build_service(&builder, SERVICE_ENTER_LOOP, &number, 1), 0);
}

static void build_leave(const Instrumenter *instrumenter, Builder *builder, const Entry *entry,
                        const Op *end)
{
    Value *iterations = build_iterations(builder, entry, end);
    Value *const arguments[] = {entry->outer,
                                constant_integer(builder->module, TYPE_I32, entry->counts_run),
                                iterations, build_lanes(instrumenter, builder, entry->op)};
    build_service(builder, SERVICE_LEAVE_LOOP, arguments, COUNT_OF(arguments));
}

/* A loop over tiles or blocks has no origin, but works for a loop of its own line inside it. */
static const SourceLoop *source_to_charge(const Op *op)
{
    if (op->origins.count > 0)
        return op->origins.items[0];
    if (op_has(op, TRAIT_LOOP))
        FOR_EACH_NESTED_OP(inner, loop_body(op))
            if (inner->origins.count > 0 && inner->location.line == op->location.line)
                return inner->origins.items[0];
    return NULL;
}

static bool is_scalar_search(const Op *op)
{
    return (op->flags & LOOP_REMAINDER) && op_may_be_left(op);
}

/* A search has a scalar start, a vector region and a scalar end, though it may lack the first. */
static bool continues_search(const Op *op)
{
    for (const Op *part = op; part && (part == op || !op_has(part, TRAIT_LOOP));
         part = op_owner(part))
        for (const Op *earlier = part->previous; earlier; earlier = earlier->previous)
            if (earlier->origins.count > 0 && earlier->origins.items[0] == op->origins.items[0])
                return is_scalar_search(earlier) ||
                       (earlier->opcode == OP_VECTOR && is_scalar_search(op));
    return false;
}

/* A piece goes on with the run that its fork began, and a remainder with that of its vector region.
 * But the scalar start of a search may be all of its run. */
static bool begins_run(const Instrumenter *instrumenter, const Op *op)
{
    const SourceLoop *source = op->origins.items[0];
    const Op *fork = instrumenter->fork;
    if (source->kind == SOURCE_RECURSION || (fork && source_to_charge(fork) == source))
        return false;
    return (!(op->flags & LOOP_REMAINDER) || is_scalar_search(op)) && !continues_search(op);
}

static void instrument_region(const Instrumenter *instrumenter, Region *region, const Entry *entry);

static void instrument_inside(const Instrumenter *instrumenter, const Op *op, const Entry *entry)
{
    for (size_t i = 0; i < op->regions.count && op->opcode != OP_VECTOR; i++)
        instrument_region(instrumenter, op_region(op, i), entry);
}

static void bracket(const Instrumenter *instrumenter, Op *op, const Entry *around)
{
    Value *number = map_get(&instrumenter->number_of_loop, source_to_charge(op));
    Entry entry = {.around = around,
                   .op = op,
                   .outer = build_enter(builder_before(op), number),
                   .counts_run = op->origins.count > 0 && begins_run(instrumenter, op),
                   .counts_iterations = op->origins.count > 0 && !op_is_fork(op)};
    if (op->opcode == OP_WHILE && entry.counts_iterations)
        entry.completed = add_counter(op);
    instrument_inside(instrumenter, op, &entry);
    if (op->opcode != OP_WHILE) {
        Builder builder = builder_after(op);
        build_leave(instrumenter, &builder, &entry, NULL);
    }
}

/* A jump does not leave the loops of the activations that it ends. So a landing asks beforehand
 * which loop is being charged, by entering none and going back, and enters that one afterwards. */
static void return_after_landing(Op *landing)
{
    Value *nowhere = constant_integer(landing->module, TYPE_I32, VPC_NO_LOOP);
    Value *outer = build_enter(builder_before(landing), nowhere);
    build_enter(builder_before(landing), outer);
    build_enter(builder_after(landing), outer);
}

static void instrument_region(const Instrumenter *instrumenter, Region *region, const Entry *entry)
{
    FOR_EACH_OP_SAFELY(op, region) {
        Builder builder = builder_before(op);
        for (const Entry *left = entry; left && leaves(op, left->op); left = left->around)
            build_leave(instrumenter, &builder, left, op);
        if (op->opcode == OP_LANDING)
            return_after_landing(op);
        if (source_to_charge(op))
            bracket(instrumenter, op, entry);
        else
            instrument_inside(instrumenter, op, entry);
    }
}

/* ---- Routines and the module ---- */

static const Op *fork_of(const Routine *routine)
{
    FOR_EACH_USE(use, routine->value)
        if (op_is_fork(use->user))
            return use->user;
    return NULL;
}

/* Each call of a recursive routine counts as an iteration. */
static void instrument_routine(Instrumenter *instrumenter, const Routine *routine)
{
    Region *body = routine->body;
    instrumenter->fork = fork_of(routine);
    if (!routine->recursion) {
        instrument_region(instrumenter, body, NULL);
        return;
    }
    Value *number = map_get(&instrumenter->number_of_loop, routine->recursion);
    Entry entry = {.outer = build_enter(builder_before(body->first), number),
                   .counts_iterations = true};
    instrument_region(instrumenter, body, &entry);
    if (body->last->opcode == OP_YIELD) {
        Builder builder = builder_before(body->last);
        build_leave(instrumenter, &builder, &entry, NULL);
    }
}

static Value *constant_string(Module *module, const char *string)
{
    return variable_create_constant(module, "profile", string, strlen(string))->reference;
}

/* Numbers the source loops, and returns their names as vpc_start_profile() takes them. */
static const char *number_loops(Instrumenter *instrumenter)
{
    Module *module = instrumenter->module;
    Text names = {.arena = module->arena};
    for (size_t i = 0; i < module->source_loops.count; i++) {
        const SourceLoop *loop = module->source_loops.items[i];
        map_put(module->arena, &instrumenter->number_of_loop, loop,
                constant_integer(module, TYPE_I32, (int64_t)i + 1));
        json_string(&(Json){.text = &names}, NULL, loop->id);
        text_add_char(&names, '\n');
    }
    return text_string(&names);
}

void instrument_loops(Module *module, StripRule rule, const char *path)
{
    const char *code = module_fingerprint(module->arena, module);
    Instrumenter instrumenter = {.module = module, .rule = rule};
    const char *names = number_loops(&instrumenter);
    for (size_t i = 0; i < module->routines.count; i++)
        instrument_routine(&instrumenter, module->routines.items[i]);

    Builder builder = builder_before(module->main->body->first);
    builder.location = module->main->location;
    Value *arguments[3];
    arguments[0] = constant_string(module, path);
    arguments[1] = constant_string(module, code);
    arguments[2] = constant_string(module, names);
    build_service(&builder, SERVICE_START_PROFILE, arguments, COUNT_OF(arguments));
}
