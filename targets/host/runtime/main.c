/* The entry of a program on the host. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/runtime.h"
#include "support/status.h"
#include "targets/host/runtime/start.h"

static void report_error(void *context, const char *message)
{
    (void)context;
    (void)fprintf(stderr, "%s:%" PRIu32 ": runtime error: %s\n", vpc_source_file, vpc_source_line,
                  message);
    _Exit(STATUS_RUNTIME_ERROR);
}

int main(int argument_count, char **arguments)
{
    const char *shortcoming = vpc_processor_shortcoming();
    if (shortcoming) {
        (void)fprintf(stderr, "vpc: %s\n", shortcoming);
        return STATUS_USAGE;
    }
    vpc_start(argument_count - 1, (const char *const *)arguments + 1, report_error, NULL);
    vpc_run(1);
    vpc_finish();
    return STATUS_SUCCESS;
}
