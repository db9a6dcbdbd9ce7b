/* The run-time part of host programs, which vpc carries inside itself. */
#ifndef VPC_TARGETS_HOST_EMBEDDED_H
#define VPC_TARGETS_HOST_EMBEDDED_H

#include <stddef.h>

/* The text of runtime/start.h. */
const char *host_runtime_header(void);

/* One object file with the start-up code and the run-time library. */
const char *host_runtime_object(size_t *length);

#endif
