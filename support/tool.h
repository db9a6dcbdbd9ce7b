/* The outside tools that turn a target's code into a program, and what to say when one fails. */
#ifndef VPC_SUPPORT_TOOL_H
#define VPC_SUPPORT_TOOL_H

#include <stdio.h>

#include "support/process.h"
#include "support/status.h"

typedef struct {
    const char *role;    /* "the assembler" */
    const char *remedy;  /* if it cannot be started */
    const char *excuse;  /* for failing on good code: "it lacks memory or disk space" */
    const char *emitted; /* the value of --emit that shows what it is given */
    const char *product; /* the file that it is to write in the temporary folder */
    FILE *log;           /* where its command is shown; or NULL */
} Tool;

typedef struct {
    Status status;
    const char *message; /* after a failure: what to print behind "vpc: ", with no line end */
    const char *bytes;   /* after a success: the product, followed by a zero byte */
    size_t length;
} ToolOutput;

/* `command` ends with NULL. The output lives in the folder's arena. */
ToolOutput tool_run(const TemporaryFolder *folder, const Tool *tool, const char *const *command);

/* For a temporary folder or file that could not be made, as errno tells. */
ToolOutput temporary_file_failure(Arena *arena);

#endif
