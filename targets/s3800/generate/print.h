/* Writes finished procedures as assembly, with the source's lines as comments. */
#ifndef VPC_TARGETS_S3800_GENERATE_PRINT_H
#define VPC_TARGETS_S3800_GENERATE_PRINT_H

#include "support/diagnostics.h"
#include "targets/s3800/generate/storage.h"

typedef struct {
    Text *text;
    Storage *storage;
    const Diagnostics *sources;
    size_t label_count, page_count, literal_count; /* in the program so far */
} Listing;

void list_procedure(Listing *listing, const Procedure *procedure);

#endif
