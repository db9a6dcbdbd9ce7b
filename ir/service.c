#include "ir/service.h"

#define RESULT_NONE false, TYPE_MASK
#define RESULT_MASK true, TYPE_MASK
#define RESULT_I32 true, TYPE_I32
#define RESULT_I64 true, TYPE_I64
#define RESULT_F64 true, TYPE_F64
#define INT32(position) PARAMETER_INT32
#define INT64(position) PARAMETER_INT64
#define REAL(position) PARAMETER_REAL
#define SPAN_READ(position) PARAMETER_SPAN_READ
#define SPAN_WRITTEN(position) PARAMETER_SPAN_WRITTEN

const ServiceInfo service_table[SERVICE_COUNT] = {
#define SERVICE(id, name, result, traits, ...) \
    [SERVICE_##id] = {#name, RESULT_##result, traits, {__VA_ARGS__}},
#include "ir/services.def"

#include "ir/cell_services.def"
#undef SERVICE
};

size_t service_parameter_count(Service service)
{
    size_t count = 0;
    while (service_table[service].parameters[count] != PARAMETER_END)
        count++;
    return count;
}

Type service_parameter_type(ServiceParameter parameter)
{
    switch (parameter) {
    case PARAMETER_INT32:
        return TYPE_I32;
    case PARAMETER_INT64:
        return TYPE_I64;
    case PARAMETER_REAL:
        return TYPE_F64;
    default:
        return TYPE_REFERENCE;
    }
}
