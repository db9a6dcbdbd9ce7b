/* Supervisor calls: the bridge to the run-time library, made from its table of services. */
#include "targets/s3800/machine/supervisor.h"

#include <math.h>

#include "runtime/runtime.h"
#include "targets/s3800/simulator/cpu.h"

enum { LIST_REGISTER = 1 };

static uint64_t slot_part(const Cpu *cpu, uint32_t position, uint32_t offset, uint32_t size)
{
    uint32_t address = cpu->scalar.general[LIST_REGISTER] + position * S3800_SLOT_BYTES + offset;
    return read_big_endian(memory_at(cpu->memory, address & ADDRESS_MASK, size, FETCH), size);
}

#define WORD(position) (uint32_t) slot_part(cpu, position, 0, 4)
#define ADDRESS(position) (WORD(position) & ADDRESS_MASK)
#define SIZE(position) (uint32_t) slot_part(cpu, position, 4, 4)
#define SPAN(position, direction) \
    memory_at(cpu->memory, ADDRESS(position), SIZE(position), direction), SIZE(position)

#define INT32(position) (int32_t) WORD(position)
#define INT64(position) (int64_t) slot_part(cpu, position, 0, 8)
#define REAL(position) (Lane){.bits = slot_part(cpu, position, 0, 8)}.real
#define SPAN_READ(position) SPAN(position, FETCH)
#define SPAN_WRITTEN(position) SPAN(position, STORE)

#define RESULT_NONE(call) call
#define RESULT_MASK RESULT_I32
#define RESULT_I32(call) cpu->scalar.general[1] = (uint32_t)(call)
#define RESULT_I64(call) set_pair(cpu->scalar.general, (uint64_t)(call))
#define RESULT_F64(call) cpu->scalar.floating[0].real = (call)

static void call_service(Cpu *cpu, unsigned number)
{
    switch (number) {
#define SERVICE(id, name, result, traits, ...)    \
    case SVC_##id:                                \
        RESULT_##result(vpc_##name(__VA_ARGS__)); \
        break;
#include "ir/services.def"
#undef SERVICE
    default:
        vpc_fail("invalid instruction: there is no supervisor call %u", number);
    }
}

void raise_check(const Cpu *cpu, uint32_t message, int64_t a, int64_t b, int64_t c)
{
    const char *pattern = memory_string(cpu->memory, message & ADDRESS_MASK);
    vpc_raise(pattern ? pattern : "a check failed, and its message is not in memory", a, b, c);
}

void call_supervisor(Cpu *cpu, unsigned number)
{
    static double (*const functions[SVC_FIRST_SERVICE])(double) = {
        [SVC_SIN] = sin, [SVC_COS] = cos, [SVC_EXP] = exp, [SVC_LN] = log, [SVC_ARCTAN] = atan};

    wait_for_vector_unit(cpu);
    if (number == SVC_EXIT) {
        end_turn(cpu, CPU_EXITED);
    } else if (number == SVC_ALLOCATE) {
        RESULT_I32(memory_allocate(cpu->memory, WORD(0)));
    } else if (number == SVC_RELEASE) {
        memory_release(cpu->memory, ADDRESS(0), WORD(1));
    } else if (number == SVC_RAISE) {
        raise_check(cpu, WORD(0), INT64(1), INT64(2), INT64(3));
    } else if (number < SVC_FIRST_SERVICE) {
        RESULT_F64(functions[number](cpu->scalar.floating[0].real));
        cpu->flop_count++;
    } else {
        call_service(cpu, number);
    }
}
