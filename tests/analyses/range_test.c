/* Range answers against brute force. Random programs are asked random questions, and then run on
 * every pair of inputs from a list; each time control reaches a question, the answers must hold. */
#include <inttypes.h>
#include <stdio.h>

#include "ir/evaluate.h"
#include "ir/loop.h"
#include "ir/text/print.h"
#include "ir/verify.h"
#include "tests/analyses/random_program.h"
#include "tests/unit.h"

enum { CASE_COUNT = 100000, INPUT_COUNT = 7, STEP_LIMIT = 250, VALUE_LIMIT = 2048 };

/* Running. */

typedef struct {
    Program *program;
    int64_t inputs[2], memory[ARRAY_HIGH - ARRAY_LOW + 2];
    size_t steps;
    bool is_illegal; /* it went out of bounds, so that nothing is promised of it */
    const Op *wrong;
} Run;

static bool contradicts(const Probe *asked, const int64_t *values)
{
    Interval sum = {asked->form.constant, asked->form.constant};
    for (const Term *term = asked->form.terms; term < asked->form.terms + asked->form.count;
         term++) {
        const Value *atom = term->atom;
        int64_t value = atom->kind == VALUE_CONSTANT ? atom->constant.integer : values[atom->id];
        interval_add_multiple(&sum, (Interval){value, value}, term->factor);
    }
    return !interval_within(sum, interval_meet(asked->baseline, asked->precise));
}

static int64_t input(const Op *op, size_t position, const int64_t *values)
{
    if (position >= op_input_count(op) || op_input(op, position)->kind == VALUE_VARIABLE)
        return 0;
    const Value *value = op_input(op, position);
    return value->kind == VALUE_CONSTANT ? value->constant.integer : values[value->id];
}

static void assign(const ValueList *to, size_t first, const Op *op, size_t from, int64_t *values)
{
    int64_t copies[2];
    for (size_t i = 0; first + i < to->count; i++)
        copies[i] = input(op, from + i, values);
    for (size_t i = 0; first + i < to->count; i++)
        values[to->items[first + i]->id] = copies[i];
}

/* These give the terminator that ended the region or left the op, or the op at which the run
 * stopped. */
static const Op *run_region(Run *run, const Region *region, int64_t *values);

static const Op *run_loop(Run *run, const Op *loop, int64_t *values)
{
    bool counts = loop->opcode == OP_FOR;
    const Op *end = loop;
    size_t from = opcode_table[loop->opcode].operand_count;
    int64_t index = input(loop, 0, values), last = input(loop, 1, values);
    while (!counts || (loop_step(loop) > 0 ? index <= last : index >= last)) {
        assign(&loop_body(loop)->arguments, counts, end, from, values);
        if (counts) {
            values[loop_index(loop)->id] = index;
            index += loop_step(loop);
        }
        end = run_region(run, loop_body(loop), values);
        from = 0;
        if (end->opcode != OP_YIELD)
            return end;
    }
    assign(&loop->results, 0, end, from, values);
    return NULL;
}

static const Op *run_compound(Run *run, const Op *op, int64_t *values)
{
    int64_t selector = input(op, 0, values);
    size_t arm = op->opcode == OP_IF ? !selector : op->regions.count - 1;
    for (size_t i = 0; op->opcode == OP_SWITCH && i < op->attribute.cases.count; i++)
        if (op->attribute.cases.items[i].low <= selector &&
            selector <= op->attribute.cases.items[i].high)
            arm = op->attribute.cases.items[i].region;
    const Op *end = op_has(op, TRAIT_LOOP) ? run_loop(run, op, values)
                                           : run_region(run, op_region(op, arm), values);
    if (!end ||
        (end->opcode != OP_YIELD && (end->opcode != OP_EXIT || end->attribute.target != op)))
        return end;
    assign(&op->results, 0, end, 0, values);
    return NULL;
}

static const Op *run_call(Run *run, const Op *call, int64_t *values)
{
    const Region *body = run->program->function->body;
    int64_t frame[VALUE_LIMIT];
    for (size_t i = 0; i < 2; i++)
        frame[region_argument(body, i)->id] = input(call, i + 1, values);
    const Op *end = run_region(run, body, frame);
    values[op_result(call, 0)->id] = input(end, 0, frame);
    return end->opcode == OP_YIELD ? NULL : end;
}

/* A reference is an offset into the memory: 0 for the scalar, and -1 out of bounds. */
static int64_t result_of(const Run *run, const Op *op, int64_t left, int64_t right, int64_t third)
{
    Type type = op_operand(op, 0)->type;
    if (op_has(op, TRAIT_ARITHMETIC))
        return evaluate_arithmetic(op->opcode, type, (Scalar){left}, (Scalar){right}).integer;
    if (op_has(op, TRAIT_COMPARISON))
        return evaluate_comparison(op->opcode, type, (Scalar){left}, (Scalar){right});
    if (op_has(op, TRAIT_CONVERSION))
        return evaluate_conversion(op->opcode, type, op_result(op, 0)->type, (Scalar){left})
            .integer;
    if (op->opcode == OP_ELEMENT)
        return right >= ARRAY_LOW && right <= ARRAY_HIGH ? right - ARRAY_LOW + 1 : -1;
    if (op->opcode == OP_SELECT)
        return left ? right : third;
    return op->opcode == OP_LOAD ? run->memory[left] : run->inputs[left];
}

/* Returns whether the run goes on. */
static bool run_simple(Run *run, const Op *op, int64_t *values)
{
    int64_t left = input(op, 0, values), right = input(op, 1, values), third = input(op, 2, values);
    if (op->mask && !input(op, op->operands.count, values)) {
        if (op->opcode == OP_LOAD)
            values[op_result(op, 0)->id] = -77777;
        return true;
    }
    if (op_has(op, TRAIT_CHECK))
        return op->opcode == OP_CHECK ? left : right <= left && left <= third;
    run->is_illegal = (op->opcode == OP_LOAD || op->opcode == OP_STORE) && left < 0;
    if (run->is_illegal)
        return false;
    if (op->opcode == OP_STORE)
        run->memory[left] = right;
    else
        values[op_result(op, 0)->id] = result_of(run, op, left, right, third);
    return true;
}

static const Op *run_region(Run *run, const Region *region, int64_t *values)
{
    for (const Op *op = region->first;; op = op->next) {
        Probe *asked = map_get(&run->program->probe_of_op, op);
        if (asked) {
            asked->reached = true;
            run->wrong = contradicts(asked, values) ? op : run->wrong;
        }
        if (op_has(op, TRAIT_TERMINATOR))
            return op;
        if (++run->steps > STEP_LIMIT) {
            run->is_illegal = run->program->omits_checks; /* it might have become so */
            return op;
        }
        const Op *end = op->regions.count             ? run_compound(run, op, values)
                        : op->opcode == OP_CALL       ? run_call(run, op, values)
                        : run_simple(run, op, values) ? NULL
                                                      : op;
        if (end)
            return end;
    }
}

/* Asking. */

static Interval ask(Analyses *analyses, const Linear *form, const Op *at)
{
    if (form->count == 1 && form->constant == 0 && form->terms[0].factor == 1)
        return value_range(analyses, form->terms[0].atom, at);
    Interval range;
    return linear_range(analyses, form, at, &range) ? range : interval_of_type(TYPE_I64);
}

static OpList ask_all(Program *program)
{
    OpList places = {0};
    Analyses baseline = analyses_open(program->module), precise = analyses_open(program->module);
    precise.precise.range = true;
    for (size_t i = 0; i < program->module->routines.count; i++) {
        FOR_EACH_NESTED_OP(op, program->module->routines.items[i]->body) {
            Probe *asked = map_get(&program->probe_of_op, op);
            if (!asked)
                continue;
            asked->baseline = ask(&baseline, &asked->form, op);
            asked->precise = ask(&precise, &asked->form, op);
            LIST_PUSH(program->arena, &places, op);
        }
    }
    analyses_close(&baseline);
    analyses_close(&precise);
    return places;
}

static void fail_with(const Run *run)
{
    Text text = {.arena = run->program->arena};
    print_module(&text, run->program->module, (PrintOptions){.omit_locations = true});
    const Probe *asked = map_get(&run->program->probe_of_op, run->wrong);
    (void)fputs(text_string(&text), stderr);
    ck_abort_msg("for the inputs %" PRId64 " and %" PRId64 ", %" PRId64 "..%" PRId64
                 " is wrong at a '%s'",
                 run->inputs[0], run->inputs[1], asked->precise.low, asked->precise.high,
                 opcode_table[run->wrong->opcode].name);
}

static void run_on_all_inputs(Program *program)
{
    int64_t inputs[INPUT_COUNT] = {INT32_MIN, INT32_MAX};
    for (size_t i = 2; i < INPUT_COUNT; i++)
        inputs[i] = random_integer(program->random, TYPE_I32);
    for (size_t i = 0; i < (size_t)INPUT_COUNT * INPUT_COUNT; i++) {
        Run run = {program, .inputs = {inputs[i / INPUT_COUNT], inputs[i % INPUT_COUNT]}};
        int64_t frame[VALUE_LIMIT];
        run_region(&run, program->module->main->body, frame);
        if (run.wrong && !run.is_illegal)
            fail_with(&run);
    }
}

START_TEST(answers_hold_in_every_run)
{
    Random random = {3};
    size_t reached = 0, sharper = 0;
    while (reached < CASE_COUNT) {
        Program program = write_program(&random);
        Violation violation;
        if (!verify_module(program.module, &violation))
            ck_abort_msg("%s", violation.message);
        ck_assert_uint_le(program.module->value_count, VALUE_LIMIT);
        OpList places = ask_all(&program);
        run_on_all_inputs(&program);
        for (size_t i = 0; i < places.count; i++) {
            const Probe *asked = map_get(&program.probe_of_op, places.items[i]);
            reached += asked->reached;
            sharper += asked->reached && !interval_within(asked->baseline, asked->precise);
        }
        arena_destroy(program.arena);
    }
    ck_assert_uint_gt(sharper, CASE_COUNT / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, answers_hold_in_every_run);
}
