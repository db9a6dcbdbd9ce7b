/* What `vpc passes` prints: every pass with its parameters, then `pipeline`, the list in force. */
#ifndef VPC_DRIVER_PASS_LIST_H
#define VPC_DRIVER_PASS_LIST_H

#include "phase2/plugin/plugin.h"
#include "support/text.h"

void pass_list_as_text(Text *text, const Plugins *plugins, const char *pipeline);
void pass_list_as_json(Text *text, const Plugins *plugins, const char *pipeline);

#endif
