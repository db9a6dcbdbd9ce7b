/* What `vpc passes` prints: every pass with its parameters, then `pipeline`, the list in force. */
#ifndef VPC_DRIVER_PASS_LIST_H
#define VPC_DRIVER_PASS_LIST_H

#include "support/text.h"

void pass_list_as_text(Text *text, const char *pipeline);
void pass_list_as_json(Text *text, const char *pipeline);

#endif
