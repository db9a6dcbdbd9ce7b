#include "targets/host/embedded.h"

#include <stdint.h>

#include "support/embed.h"

EMBED_FILE(start_header, "targets/host/runtime/start.h");
EMBED_FILE(runtime_object, "targets/host/runtime.o");

const char *host_runtime_header(void)
{
    return start_header;
}

const char *host_runtime_object(size_t *length)
{
    *length = (uintptr_t)runtime_object_end - (uintptr_t)runtime_object;
    return runtime_object;
}
