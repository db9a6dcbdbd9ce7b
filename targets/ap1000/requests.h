/* The C by which a cell has the host do its input and output: for each service that the module
 * uses, a function that sends the request, and one that serves it. */
#ifndef VPC_TARGETS_AP1000_REQUESTS_H
#define VPC_TARGETS_AP1000_REQUESTS_H

#include "ir/module.h"
#include "support/text.h"

/* Adds to the part that both programs share, and to each of them. */
void write_requests(const Module *module, Text *shared, Text *host, Text *cell);

#endif
