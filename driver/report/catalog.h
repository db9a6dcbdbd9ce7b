/* The numbered messages, and what `vpc explain` says of them. */
#ifndef VPC_DRIVER_REPORT_CATALOG_H
#define VPC_DRIVER_REPORT_CATALOG_H

#include "phase2/messages.h"
#include "support/status.h"
#include "support/text.h"

typedef struct {
    Message message;
    bool is_quiet;
    const char *code; /* "V101" */
    const char *title;
    const char *remedy; /* or NULL */
} MessageInfo;

/* That of MESSAGE_OTHER for a number that is not in the table. */
const MessageInfo *message_info(unsigned number);

/* Its section of docs/messages.md, without the heading; empty if there is none. */
const char *message_explanation(Arena *arena, const MessageInfo *info);

void list_message_codes(Text *text);

/* Explains the message that `name` gives the number of, or lists them all if that is NULL. After a
 * failure, it has said why. */
Status explain_message(Text *text, const char *name);

#endif
