/* The bridge to the run-time library, made from ir/services.def. */
#include "targets/vm/processor.h"

#include "runtime/runtime.h"

uint64_t span_size(const Processor *processor, const Instruction *call, size_t position)
{
    return extent_bytes(processor, &call->extents[position]);
}

void *span_bytes(const Processor *processor, const Instruction *call, size_t position)
{
    uint64_t size = span_size(processor, call, position);
    return size > 0 ? access_operand(processor, call, position, size) : (void *)"";
}

#define INT32(position) (int32_t) INT64(position)
#define INT64(position) operand_scalar(processor, instruction, position).integer
#define REAL(position) operand_scalar(processor, instruction, position).real
#define SPAN_READ(position) \
    span_bytes(processor, instruction, position), span_size(processor, instruction, position)
#define SPAN_WRITTEN SPAN_READ

#define RESULT_NONE
#define RESULT_MASK RESULT_I64
#define RESULT_I32 RESULT_I64
#define RESULT_I64 result_slot(processor, instruction, 0)->scalar.integer =
#define RESULT_F64 result_slot(processor, instruction, 0)->scalar.real =

void run_service(Processor *processor, const Instruction *instruction)
{
    switch (instruction->op->attribute.service) {
#define SERVICE(id, name, result, traits, ...)   \
    case SERVICE_##id:                           \
        RESULT_##result vpc_##name(__VA_ARGS__); \
        break;
#include "ir/services.def"
#undef SERVICE
    default:
        break;
    }
}
