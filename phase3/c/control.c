/* The ops with regions, and their terminators. Results and carried values are C variables that the
 * terminators assign. */
#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "ir/builder.h"
#include "phase3/c/emitter.h"

enum { UNROLLED_BODY_OPS = 10, UNROLL_FACTOR = 4 };

/* The values are all read before any is assigned, since a loop's next values name its present ones.
 */
static void assign_together(Emitter *emitter, const Op *terminator, Value *const *targets)
{
    size_t count = terminator->operands.count;
    const Op *owner = op_owner(terminator);
    bool may_overlap = count > 1 && terminator->opcode == OP_YIELD &&
                       op_has(owner, TRAIT_LOOP | TRAIT_CROSSES_LANES);
    const char **values = NEW_ARRAY(emitter->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = c_operand(emitter, terminator, i);
        if (may_overlap && i > 0)
            values[i] = c_declare(emitter, c_type(targets[i]->type), "next", values[i]);
    }
    for (size_t i = 0; i < count; i++)
        c_line(emitter, "%s = %s;", c_value(emitter, targets[i]), c_bare(emitter, values[i]));
}

static void emit_jump(Emitter *emitter, const Op *jump)
{
    const char *frame = c_frame(emitter, jump->attribute.owner);
    c_line(emitter, "%s->landing.label = %s;", frame, c_operand(emitter, jump, 0));
    c_line(emitter, "longjmp(%s->landing.place, 1);", frame);
}

static void emit_terminator(Emitter *emitter, const Op *end, Value *const *targets)
{
    emitter->function.location = end->location;
    if (end->opcode == OP_UNREACHABLE) {
        c_line(emitter, "__builtin_unreachable();");
    } else if (end->opcode == OP_JUMP) {
        emit_jump(emitter, end);
    } else if (end->opcode == OP_EXIT) {
        const Op *target = end->attribute.target;
        assign_together(emitter, end, target->results.items);
        c_line(emitter, "goto %s;", exit_label(emitter, target));
    } else if (op_owner(end)) {
        assign_together(emitter, end, targets);
    } else {
        emit_return(emitter, end);
    }
}

void emit_region(Emitter *emitter, const Region *region, Value *const *targets)
{
    for (const Op *op = region->first; op != region->last; op = op->next)
        emit_op(emitter, op);
    emit_terminator(emitter, region->last, targets);
}

static void declare_results(Emitter *emitter, const Op *op, size_t first)
{
    for (size_t i = first; i < op->results.count; i++)
        c_define(emitter, op_result(op, i), NULL);
}

static void emit_if(Emitter *emitter, const Op *op)
{
    declare_results(emitter, op, 0);
    Block block = c_if(emitter, c_operand(emitter, op, 0));
    emit_region(emitter, op_region(op, 0), op->results.items);
    const Op *otherwise = op_region(op, 1)->first;
    if (otherwise->opcode != OP_YIELD || otherwise->operands.count > 0) {
        c_else(emitter, &block);
        emit_region(emitter, op_region(op, 1), op->results.items);
    }
    c_end(emitter, block);
}

static void emit_switch(Emitter *emitter, const Op *op)
{
    declare_results(emitter, op, 0);
    const char *stem = c_temporary(emitter, "case");
    Type type = op_operand(op, 0)->type;
    c_line(emitter, "switch (%s) {", c_bare(emitter, c_operand(emitter, op, 0)));
    for (size_t i = 0; i < op->attribute.cases.count; i++) {
        const Case *range = &op->attribute.cases.items[i];
        const char *label = c_integer(emitter, type, range->low);
        if (range->high > range->low)
            label = c_format(emitter, "%s ... %s", label, c_integer(emitter, type, range->high));
        c_line(emitter, "case %s: goto %sarm%zu;", label, stem, range->region);
    }
    c_line(emitter, "default: goto %sarm%zu;", stem, op->regions.count - 1);
    c_line(emitter, "}");
    for (size_t i = 0; i < op->regions.count; i++) {
        c_line(emitter, "%sarm%zu:;", stem, i);
        emit_region(emitter, op_region(op, i), op->results.items);
        c_line(emitter, "goto %send;", stem);
    }
    c_line(emitter, "%send:;", stem);
}

const char *declare_exit_label(Emitter *emitter, const Op *op)
{
    const char *label = c_temporary(emitter, "done");
    map_put(emitter->arena, &emitter->function.labels, op, label);
    return label;
}

const char *exit_label(const Emitter *emitter, const Op *op)
{
    return map_get(&emitter->function.labels, op);
}

static void emit_block(Emitter *emitter, const Op *op)
{
    declare_results(emitter, op, 0);
    const char *label = declare_exit_label(emitter, op);
    emit_region(emitter, op_region(op, 0), op->results.items);
    c_line(emitter, "%s:;", label);
}

void declare_carried(Emitter *emitter, const Op *loop)
{
    for (size_t i = 0; i < loop_carried_count(loop); i++) {
        const char *initial = c_value(emitter, loop_initial(loop, i));
        const char *name = c_define(emitter, loop_carried(loop, i), initial);
        if (loop->opcode != OP_WHILE)
            c_bind(emitter, op_result(loop, i), name);
    }
}

void emit_loop_body(Emitter *emitter, const Op *loop)
{
    const Region *body = loop_body(loop);
    emit_region(emitter, body, loop_is_counted(loop) ? loop->results.items : body->arguments.items);
    emitter->function.location = loop->location;
}

static void emit_while(Emitter *emitter, const Op *loop)
{
    declare_results(emitter, loop, 0);
    const char *label = declare_exit_label(emitter, loop);
    declare_carried(emitter, loop);
    Block block = c_loop(emitter, "", "", "");
    emit_loop_body(emitter, loop);
    c_end(emitter, block);
    c_line(emitter, "%s:;", label);
}

const char *declare_index(Emitter *emitter, const Op *loop)
{
    const Value *index = loop_index(loop);
    const char *name = c_local_name(emitter, index->name ? index->name : "index");
    c_line(emitter, "int64_t %s = %s;", name, c_bare(emitter, c_value(emitter, loop_first(loop))));
    map_put(emitter->arena, &emitter->function.wide, index, name);
    c_bind(emitter, index,
           index->type == TYPE_I64 ? name : c_format(emitter, "((int32_t)%s)", name));
    widen_subscripts(emitter, loop);
    return name;
}

/* A few quick ops would take less time than counting and branching. */
static bool is_worth_unrolling(const Op *loop)
{
    if ((loop->flags & LOOP_LEFT_ALONE) || region_vector(loop->parent) ||
        loop_index(loop)->type != TYPE_I32)
        return false;
    size_t size = 0;
    FOR_EACH_OP(op, loop_body(loop)) {
        bool is_quick = op_has(op, TRAIT_LANEWISE | TRAIT_TERMINATOR) &&
                        !op_has(op, TRAIT_LIBRARY) && op->opcode != OP_DIV && op->opcode != OP_SQRT;
        size += !op_has(op, TRAIT_ADDRESS);
        if (!is_quick || size > UNROLLED_BODY_OPS)
            return false;
    }
    return true;
}

/* Whole groups of iterations come first, and the loop itself does the rest. GCC's own unrolling
 * puts the odd iterations first, behind a chain of branches that short loops mispredict. */
static void emit_groups(Emitter *emitter, const Op *loop, const char *index, const char *last,
                        const char *step)
{
    const char *reach = c_integer(emitter, TYPE_I64, (UNROLL_FACTOR - 1) * loop_step(loop));
    const char *member = c_temporary(emitter, "member");
    c_unroll(emitter, 1);
    Block groups = c_loop(
        emitter, "",
        c_format(emitter, "%s + %s %s %s", index, reach, loop_step(loop) > 0 ? "<=" : ">=", last),
        "");
    c_line(emitter, "int %s = 0;", member);
    c_unroll(emitter, UNROLL_FACTOR);
    Block group = c_loop(emitter, "", c_format(emitter, "%s < %d", member, UNROLL_FACTOR),
                         c_format(emitter, "%s++, %s", member, step));
    emit_loop_body(emitter, loop);
    c_end(emitter, group);
    c_end(emitter, groups);
}

/* The first steps of a search, which run before its vector region. Most searches end there, and
 * without a loop they end with one jump. Gives how many they are, or 1 for any other loop. */
static unsigned first_steps(const Op *loop)
{
    enum { STEP_LIMIT = 8 };
    const Value *first = loop_first(loop), *last = loop_last(loop);
    if (!(loop->flags & LOOP_REMAINDER) || first->kind != VALUE_CONSTANT ||
        last->kind != VALUE_CONSTANT || first->type != TYPE_I32 || !op_may_be_left(loop) ||
        !region_is_within(loop_body(loop), UNROLLED_BODY_OPS))
        return 1;
    int64_t steps = (last->constant.integer - first->constant.integer) / loop_step(loop) + 1;
    return steps > 1 && steps <= STEP_LIMIT ? (unsigned)steps : 1;
}

/* An i32 index is counted in 64 bits, where it cannot wrap. An i64 one is asked before each step
 * whether there is room for it. */
Block c_for(Emitter *emitter, const Op *loop)
{
    const char *index = declare_index(emitter, loop);
    const char *last = c_declare(emitter, "int64_t", "last", c_value(emitter, loop_last(loop)));
    bool ascends = loop_step(loop) > 0;
    uint64_t distance = ascends ? (uint64_t)loop_step(loop) : -(uint64_t)loop_step(loop);
    const char *runs = c_format(emitter, "%s %s %s", index, ascends ? "<=" : ">=", last);
    const char *step =
        c_format(emitter, "%s += %s", index, c_integer(emitter, TYPE_I64, loop_step(loop)));
    if (loop_index(loop)->type == TYPE_I64) {
        runs = c_declare(emitter, "bool", "runs", runs);
        step = c_format(emitter, "%s = (uint64_t)(%s - %s) >= %" PRIu64 "U, %s", runs,
                        ascends ? last : index, ascends ? index : last, distance, step);
    }
    if (is_worth_unrolling(loop))
        emit_groups(emitter, loop, index, last, step);
    if (is_worth_unrolling(loop) || (loop->flags & LOOP_LEFT_ALONE))
        c_unroll(emitter, first_steps(loop));
    return c_loop(emitter, "", runs, step);
}

static void emit_for(Emitter *emitter, const Op *loop)
{
    declare_carried(emitter, loop);
    Block block = c_for(emitter, loop);
    emit_loop_body(emitter, loop);
    c_end(emitter, block);
}

/* The routine's variables are all in the frame, whose address setjmp() takes. So they are in memory
 * whenever a call could jump, and are read from there afterwards. */
static void emit_landing(Emitter *emitter, const Op *landing)
{
    const char *label = c_define(emitter, op_result(landing, 0), NULL);
    Block block = c_if(emitter, "setjmp(frame.landing.place)");
    c_line(emitter, "%s = frame.landing.label;", label);
    c_else(emitter, &block);
    emit_region(emitter, op_region(landing, 0), NULL);
    c_line(emitter, "%s = 0;", label);
    c_end(emitter, block);
}

static void emit_serial(Emitter *emitter, const Op *serial)
{
    declare_carried(emitter, serial);
    declare_results(emitter, serial, op_state_count(serial));
    emit_region(emitter, op_region(serial, 0), serial->results.items);
}

void emit_control(Emitter *emitter, const Op *op)
{
    static void (*const emitters[OPCODE_COUNT])(Emitter *, const Op *) = {
        [OP_IF] = emit_if,         [OP_SWITCH] = emit_switch, [OP_BLOCK] = emit_block,
        [OP_FOR] = emit_for,       [OP_WHILE] = emit_while,   [OP_LANDING] = emit_landing,
        [OP_SERIAL] = emit_serial, [OP_VECTOR] = emit_vector,
    };
    assert(emitters[op->opcode]);
    emitters[op->opcode](emitter, op);
}
