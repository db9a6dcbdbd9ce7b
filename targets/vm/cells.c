/* The services among cells. A message is delivered the moment that it is sent, and waits in the
 * receiver's inbox. */
#include "targets/vm/cells.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/runtime.h"

struct Message {
    Message *next;
    size_t length, unpacked;
    unsigned char bytes[];
};

static void deliver(const Cell *sender, size_t receiver, const void *bytes, size_t length)
{
    Message *message = malloc(sizeof *message + length);
    if (!message)
        vpc_fail("out of memory");
    *message = (Message){.length = length};
    if (length > 0)
        memcpy(message->bytes, bytes, length);
    Queue *queue = &sender->network->cells[receiver].inbox[sender->number];
    *(queue->first ? &queue->last->next : &queue->first) = message;
    queue->last = message;
}

/* NULL if there is none yet. The caller frees it. */
static Message *take(Queue *queue)
{
    Message *message = queue->first;
    if (message)
        queue->first = message->next;
    return message;
}

void discard_messages(Cell *cell)
{
    free(cell->received);
    for (size_t sender = 0; sender < cell->network->count; sender++)
        while (cell->inbox[sender].first)
            free(take(&cell->inbox[sender]));
}

/* ---- Messages ---- */

static size_t named_cell(const Cell *cell, const Instruction *service)
{
    int64_t number = operand_scalar(&cell->processor, service, 0).integer;
    if (number < 0 || (size_t)number >= cell->network->count)
        vpc_fail("invalid message: there is no cell %" PRId64, number);
    return (size_t)number;
}

static void pack(Cell *cell, const Instruction *service)
{
    const Processor *processor = &cell->processor;
    text_add_bytes(&cell->packed, span_bytes(processor, service, 0),
                   span_size(processor, service, 0));
}

static void unpack(const Cell *cell, const Instruction *service)
{
    size_t size = span_size(&cell->processor, service, 0);
    void *bytes = span_bytes(&cell->processor, service, 0);
    Message *message = cell->received;
    if (!message || size > message->length - message->unpacked)
        vpc_fail("invalid message: it is shorter than what is unpacked");
    memcpy(bytes, message->bytes + message->unpacked, size);
    message->unpacked += size;
}

static void send_packed(Cell *cell, size_t first, size_t last)
{
    for (size_t receiver = first; receiver <= last; receiver++) {
        deliver(cell, receiver, cell->packed.bytes, cell->packed.length);
        if (receiver != cell->number) {
            cell->network->messages++;
            cell->network->bytes_sent += cell->packed.length;
        }
    }
    cell->packed.length = 0;
}

static bool receive(Cell *cell, size_t sender)
{
    if (!cell->inbox[sender].first)
        return false;
    free(cell->received);
    cell->received = take(&cell->inbox[sender]);
    return true;
}

static bool broadcast(Cell *cell, size_t root)
{
    if (cell->number == root)
        send_packed(cell, 0, cell->network->count - 1);
    return receive(cell, root);
}

/* Counted as it is on the machine: each term goes to cell 0, and the sum comes back. */
static bool reduce(Cell *cell, const Instruction *service)
{
    Network *network = cell->network;
    uint32_t term = (uint32_t)operand_scalar(&cell->processor, service, 0).integer, sum = 0;
    for (size_t other = 0; other < network->count && !cell->is_half_done; other++)
        deliver(cell, other, &term, sizeof term);
    cell->is_half_done = true;
    for (size_t other = 0; other < network->count; other++)
        if (!cell->inbox[other].first)
            return false;

    for (size_t other = 0; other < network->count; other++) {
        Message *message = take(&cell->inbox[other]);
        memcpy(&term, message->bytes,
               message->length < sizeof term ? message->length : sizeof term);
        sum += term;
        free(message);
    }
    result_slot(&cell->processor, service, 0)->scalar.integer = wrap_integer(TYPE_I32, sum);
    network->messages += cell->number > 0 ? 2 : 0;
    network->bytes_sent += cell->number > 0 ? 2 * sizeof term : 0;
    cell->is_half_done = false;
    return true;
}

/* ---- Input and output ---- */

static bool all_have_come_so_far(Cell *cell)
{
    Network *network = cell->network;
    if (cell->confirmed == cell->checkpoints)
        return true;
    for (size_t other = 0; other < network->count; other++)
        if (network->cells[other].checkpoints < cell->checkpoints)
            return false;
    cell->confirmed = cell->checkpoints;
    network->barriers++;
    return true;
}

/* What a service gives the program: first its result, then each span that it may write. NULL if
 * this is none of them. */
static void *outcome(const Cell *cell, const Instruction *service, size_t part, size_t *size)
{
    const ServiceInfo *info = &service_table[service->op->attribute.service];
    *size = sizeof(Scalar);
    if (part == 0)
        return info->has_result ? &result_slot(&cell->processor, service, 0)->scalar : NULL;
    if (info->parameters[part - 1] != PARAMETER_SPAN_WRITTEN)
        return NULL;
    *size = span_size(&cell->processor, service, part - 1);
    return span_bytes(&cell->processor, service, part - 1);
}

static bool serve_for_all(Cell *cell, const Instruction *service)
{
    if (!all_have_come_so_far(cell))
        return false;
    run_service(&cell->processor, service);
    for (size_t part = 0, size; part <= service->op->operands.count; part++) {
        const void *bytes = outcome(cell, service, part, &size);
        for (size_t other = 1; bytes && other < cell->network->count; other++)
            deliver(cell, other, bytes, size);
    }
    return true;
}

static bool follow_cell_0(Cell *cell, const Instruction *service)
{
    for (size_t part = 0, size; part <= service->op->operands.count; part++) {
        void *bytes = outcome(cell, service, part, &size);
        Message *message = bytes ? take(&cell->inbox[0]) : NULL;
        if (bytes && !message)
            return false;
        if (message)
            memcpy(bytes, message->bytes, message->length < size ? message->length : size);
        free(message);
    }
    return true;
}

static bool request(Cell *cell, const Instruction *service)
{
    bool is_done = cell->number == 0 ? serve_for_all(cell, service) : follow_cell_0(cell, service);
    cell->requests += is_done;
    return is_done;
}

bool is_joint_service(const Processor *processor, const Instruction *service)
{
    unsigned traits = service_table[service->op->attribute.service].traits;
    return processor->cell && (traits & (SERVICE_AMONG_CELLS | SERVICE_INPUT_OUTPUT));
}

bool run_joint_service(Cell *cell, const Instruction *service)
{
    switch (service->op->attribute.service) {
    case SERVICE_CELL_NUMBER:
        result_slot(&cell->processor, service, 0)->scalar.integer = (int64_t)cell->number;
        return true;
    case SERVICE_PACK:
        pack(cell, service);
        return true;
    case SERVICE_UNPACK:
        unpack(cell, service);
        return true;
    case SERVICE_SEND:
        send_packed(cell, named_cell(cell, service), named_cell(cell, service));
        return true;
    case SERVICE_SEND_TO_ALL:
        send_packed(cell, 0, cell->network->count - 1);
        return true;
    case SERVICE_RECEIVE:
        return receive(cell, named_cell(cell, service));
    case SERVICE_BROADCAST:
        return broadcast(cell, named_cell(cell, service));
    case SERVICE_REDUCE:
        return reduce(cell, service);
    case SERVICE_CHECKPOINT:
        cell->checkpoints++;
        return true;
    default:
        return request(cell, service);
    }
}
