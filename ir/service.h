/* The calls of the run-time library that a `service` op can make: services.def as a table. */
#ifndef VPC_IR_SERVICE_H
#define VPC_IR_SERVICE_H

#include <stddef.h>

#include "ir/type.h"

typedef enum {
#define SERVICE(id, ...) SERVICE_##id,
#include "ir/services.def"

#include "ir/cell_services.def"
#undef SERVICE
    SERVICE_COUNT
} Service;

typedef enum {
    SERVICE_INPUT_OUTPUT = 1 << 0, /* reads or changes the state of files */
    SERVICE_MAY_FAIL = 1 << 1,
    SERVICE_AMONG_CELLS = 1 << 2, /* of cell_services.def; messages count as input and output */
} ServiceTrait;

typedef enum {
    PARAMETER_END,
    PARAMETER_INT32,
    PARAMETER_INT64,
    PARAMETER_REAL,
    PARAMETER_SPAN_READ,    /* a reference; the library gets its address and size */
    PARAMETER_SPAN_WRITTEN, /* the same, and the library may also write there */
} ServiceParameter;

enum { SERVICE_PARAMETER_LIMIT = 8 };

typedef struct {
    const char *name; /* the C function is vpc_NAME */
    bool has_result;
    Type result;
    unsigned traits;
    ServiceParameter parameters[SERVICE_PARAMETER_LIMIT + 1];
} ServiceInfo;

extern const ServiceInfo service_table[SERVICE_COUNT];

size_t service_parameter_count(Service service);
Type service_parameter_type(ServiceParameter parameter);

#endif
