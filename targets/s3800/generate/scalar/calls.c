/* Calls of routines and of the supervisor, and the ways back.
 *
 * A routine's parameter list has an entry for the static link, one for each parameter, and one for
 * each result. It lies in the caller's frame, where nested routines find it too.
 */
#include "ir/fork.h"
#include "ir/reference.h"
#include "targets/s3800/generate/scalar/selector.h"

enum { LINK_ENTRY, FIRST_PARAMETER_ENTRY };

static Address entry_address(Selector *selector, const Slot *list, size_t entry)
{
    return address_plus(selector, slot_address(selector, list),
                        constant_word((int64_t)entry * S3800_SLOT_BYTES));
}

static Address outgoing_entry(Selector *selector, size_t entry)
{
    Procedure *procedure = selector->procedure;
    uint64_t end = (entry + 1) * S3800_SLOT_BYTES;
    procedure->outgoing_bytes = end > procedure->outgoing_bytes ? end : procedure->outgoing_bytes;
    return entry_address(selector, &procedure->outgoing, entry);
}

/* As which type a list holds a value. A closure is its link and then its code. */
static Type passed_type(Type type)
{
    if (type_is_real(type))
        return TYPE_F64;
    return type == TYPE_I64 || type == TYPE_ROUTINE ? TYPE_I64 : TYPE_I32;
}

void pass_datum(Selector *selector, size_t entry, Type type, Datum datum)
{
    store_datum(selector, passed_type(type), outgoing_entry(selector, entry), datum);
}

void pass_words(Selector *selector, size_t entry, Word first, Word second)
{
    pass_datum(selector, entry, TYPE_I64, (Datum){.high = first, .low = second});
}

Datum passed_back(Selector *selector, size_t entry, Type type)
{
    return load_datum(selector, passed_type(type), outgoing_entry(selector, entry));
}

Datum parameter_datum(Selector *selector, const Value *parameter)
{
    const Routine *owner = parameter_routine(parameter);
    Place place = {.base = frame_register(selector, owner),
                   .slot = &procedure_of(selector->storage, owner)->incoming,
                   .displacement =
                       (int32_t)(FIRST_PARAMETER_ENTRY + parameter->position) * S3800_SLOT_BYTES};
    Type type = passed_type(parameter->type);
    if (type == TYPE_F64)
        return (Datum){
            .real = compute_from_place(selector, INSTRUCTION_LD, FILE_FLOATING, fetching(place))};

    Datum datum = {0};
    if (type == TYPE_I64) {
        datum.high.reg = compute_from_place(selector, INSTRUCTION_L, FILE_GENERAL, fetching(place));
        place.displacement += WORD_BYTES;
    }
    datum.low.reg = compute_from_place(selector, INSTRUCTION_L, FILE_GENERAL, fetching(place));
    return datum;
}

static Word static_link(Selector *selector, const Routine *routine)
{
    return frame_of(selector->storage->frames, routine)->is_linked
               ? register_word(frame_register(selector, routine->parent))
               : constant_word(0);
}

Datum closure_datum(Selector *selector, const Routine *routine)
{
    Word link = static_link(selector, routine);
    return (Datum){.low = symbol_word(selector, procedure_of(selector->storage, routine)->name),
                   .high = link};
}

static Instruction *call_through_link(Selector *selector)
{
    Register *link = general(selector, LINK_REGISTER);
    selector->procedure->makes_calls = true;
    return PUT(selector, INSTRUCTION_BASR, writing(link), reading(link));
}

static void load_symbol(Selector *selector, int number, const char *symbol)
{
    PUT(selector, INSTRUCTION_L, writing(general(selector, number)), address_literal(symbol));
}

void call_support(Selector *selector, const char *name)
{
    load_symbol(selector, LINK_REGISTER, name);
    call_through_link(selector);
}

void ask_supervisor(Selector *selector, SupervisorCall call)
{
    PUT(selector, INSTRUCTION_LA, writing(general(selector, ODD_REGISTER)),
        addressing(place_at(selector, outgoing_entry(selector, 0))));
    add_supervisor_call(&selector->at, call);
}

static Datum supervisor_result(Selector *selector, Type type)
{
    Datum result = {.low.reg = general(selector, ODD_REGISTER),
                    .high.reg = general(selector, EVEN_REGISTER),
                    .real = fixed_register(selector->procedure, FILE_FLOATING, 0)};
    return copy_of_datum(selector, type, result);
}

Datum call_library(Selector *selector, Opcode opcode, Datum operand)
{
    static const SupervisorCall calls[OPCODE_COUNT] = {[OP_SIN] = SVC_SIN,
                                                       [OP_COS] = SVC_COS,
                                                       [OP_EXP] = SVC_EXP,
                                                       [OP_LN] = SVC_LN,
                                                       [OP_ARCTAN] = SVC_ARCTAN};
    add_copy(&selector->at, fixed_register(selector->procedure, FILE_FLOATING, 0), operand.real);
    add_supervisor_call(&selector->at, calls[opcode]);
    return supervisor_result(selector, TYPE_F64);
}

static void check_stack(Selector *selector)
{
    Register *frame = general(selector, FRAME_REGISTER);
    Label *exhausted = label_create(&selector->at);
    PUT(selector, INSTRUCTION_CL, reading(frame),
        fetching((Place){.base = frame, .displacement = STACK_LIMIT_OFFSET}));
    add_branch(&selector->at, IF_LOW, exhausted);
    Detour detour = begin_detour(selector, exhausted);
    add_stack_failure(&selector->at);
    end_detour(selector, detour);
}

static void pass_arguments(Selector *selector, const Op *call)
{
    for (size_t i = 1; i < call->operands.count; i++) {
        const Value *argument = op_operand(call, i);
        Datum datum = argument->type == TYPE_REFERENCE
                          ? (Datum){.low = address_word(selector, address_of(selector, argument))}
                          : datum_of(selector, argument);
        pass_datum(selector, FIRST_PARAMETER_ENTRY + i - 1, argument->type, datum);
    }
}

/* Passes the static link, and puts the address to call into the link register. */
static void aim_call(Selector *selector, const Op *call)
{
    const Routine *callee = call_callee(call);
    Datum closure =
        callee ? (Datum){.high = static_link(selector, callee)} : operand_datum(selector, call, 0);
    if (closure.high.reg)
        pass_datum(selector, LINK_ENTRY, TYPE_I32, (Datum){.low = closure.high});
    if (!callee) {
        move_word(selector, general(selector, LINK_REGISTER), closure.low);
        return;
    }
    const char *symbol = procedure_of(selector->storage, callee)->name;
    if (op_is_fork(call) && selector->storage->cpus > 1) {
        move_word(selector, general(selector, EVEN_REGISTER),
                  constant_word((int64_t)call->operands.count * S3800_SLOT_BYTES));
        load_symbol(selector, ODD_REGISTER, symbol);
        symbol = "vpc.fork";
    }
    load_symbol(selector, LINK_REGISTER, symbol);
}

void select_call(Selector *selector, const Op *call)
{
    if (call_may_recurse(selector->storage->frames, call))
        check_stack(selector);
    pass_arguments(selector, call);
    aim_call(selector, call);
    Instruction *instruction = call_through_link(selector);
    instruction->clobber = CLOBBERS_VOLATILE;
    if (selector->landing)
        LIST_PUSH(selector->arena, &instruction->targets, selector->landing);
    for (size_t i = 0; i < call->results.count; i++) {
        const Value *result = op_result(call, i);
        bind_datum(selector, result, passed_back(selector, call->operands.count + i, result->type));
    }
}

void select_return(Selector *selector, const Op *yield)
{
    const Routine *routine = selector->routine;
    size_t first = FIRST_PARAMETER_ENTRY + routine->body->arguments.count;
    for (size_t i = 0; i < yield->operands.count; i++)
        store_datum(selector, passed_type(routine->results.items[i]),
                    entry_address(selector, &selector->procedure->incoming, first + i),
                    operand_datum(selector, yield, i));
    if (routine == routine->module->main)
        add_supervisor_call(&selector->at, SVC_EXIT);
}

void select_service(Selector *selector, const Op *service)
{
    for (size_t i = 0; i < service->operands.count; i++) {
        const Value *operand = op_operand(service, i);
        if (operand->type == TYPE_REFERENCE) {
            Word address = address_word(selector, address_of(selector, operand));
            pass_words(selector, i, address, size_of_reference(selector, operand));
        } else {
            pass_datum(selector, i, operand->type, datum_of(selector, operand));
        }
    }
    ask_supervisor(selector, (SupervisorCall)(SVC_FIRST_SERVICE + (int)service->attribute.service));
    if (service->results.count)
        bind_datum(selector, op_result(service, 0),
                   supervisor_result(selector, op_result(service, 0)->type));
}

/* In 64 bits. The size of an element is cut where the product might overflow. */
static Datum block_size(Selector *selector, const Op *op)
{
    const Shape *shape = op->attribute.shape;
    if (!shape->open)
        return integer_datum((int64_t)shape->size[LAYOUT_32_BIT]);
    uint64_t bytes = shape->element->size[LAYOUT_32_BIT];
    Datum size = integer_datum(bytes < UINT32_MAX ? (int64_t)bytes : UINT32_MAX);
    Datum high = scalar_arithmetic(selector, OP_MAX, TYPE_I32,
                                   datum_of(selector, block_high_bound(op)), integer_datum(-1));
    Datum last =
        integer_arithmetic(selector, OP_MUL, TYPE_I64, extended_word(selector, high.low), size);
    return integer_arithmetic(selector, OP_ADD, TYPE_I64, last, size);
}

/* The supervisor takes a size of one word. */
static void check_block_size(Selector *selector, Datum size)
{
    Label *too_large = label_create(&selector->at);
    branch_on_words(selector, OP_NE, size.high, constant_word(0), too_large);
    Detour detour = begin_detour(selector, too_large);
    const char *message =
        string_label(selector->storage, "heap exhausted: no room for a variable of {0} bytes");
    pass_datum(selector, 0, TYPE_I32, (Datum){.low = symbol_word(selector, message)});
    pass_datum(selector, 1, TYPE_I64, size);
    ask_supervisor(selector, SVC_RAISE);
    end_detour(selector, detour);
}

void select_heap_op(Selector *selector, const Op *op)
{
    Datum size = block_size(selector, op);
    if (op->opcode == OP_RELEASE) {
        pass_datum(selector, 0, TYPE_POINTER, operand_datum(selector, op, 0));
        pass_datum(selector, 1, TYPE_I32, size);
        ask_supervisor(selector, SVC_RELEASE);
    } else {
        check_block_size(selector, size);
        pass_datum(selector, 0, TYPE_I32, size);
        ask_supervisor(selector, SVC_ALLOCATE);
        bind_datum(selector, op_result(op, 0), supervisor_result(selector, TYPE_POINTER));
    }
}

/* A jump arrives with its label in the even register, and restores nothing but the frame. Every
 * call in the region leads here for the allocator, which so keeps what is still needed in memory.
 */
void select_landing(Selector *selector, const Op *landing)
{
    Label *pad = label_create(&selector->at), *done = label_create(&selector->at);
    pad->name = landing_symbol(selector->storage, selector->routine);
    pad->begins_page = true;
    selector->procedure->has_landing = true;
    Datum label = new_datum(selector, op_result(landing, 0)->type);
    bind_datum(selector, op_result(landing, 0), label);

    selector->landing = pad;
    select_arm(selector, op_region(landing, 0), NULL);
    selector->landing = NULL;
    move_datum(selector, label, integer_datum(0));
    add_label(&selector->at, done);

    Detour detour = begin_detour(selector, pad);
    add_note(&selector->at, NULL)->clobber = CLOBBERS_ALL;
    add_copy(&selector->at, label.low.reg, general(selector, EVEN_REGISTER));
    add_branch(&selector->at, IF_ALWAYS, done);
    end_detour(selector, detour);
}

void select_jump(Selector *selector, const Op *jump)
{
    const Routine *owner = jump->attribute.owner;
    Register *frame = frame_register(selector, owner);
    move_word(selector, general(selector, EVEN_REGISTER), operand_datum(selector, jump, 0).low);
    load_symbol(selector, ODD_REGISTER, landing_symbol(selector->storage, owner));
    add_copy(&selector->at, general(selector, FRAME_REGISTER), frame);
    Instruction *leave = PUT(selector, INSTRUCTION_BCR, immediate(IF_ALWAYS),
                             reading(general(selector, ODD_REGISTER)));
    leave->ends_flow = true;
    if (selector->landing && owner == selector->routine)
        LIST_PUSH(selector->arena, &leave->targets, selector->landing);
}
