/* What `vpc report` and `--remarks` print. */
#ifndef VPC_DRIVER_REPORT_H
#define VPC_DRIVER_REPORT_H

#include "driver/verdict.h"
#include "support/text.h"

typedef struct {
    const char *target, *machine;
    Verdicts verdicts;
} Report;

void report_as_text(Text *text, const Report *report, bool colour);
void report_as_json(Text *text, const Report *report);

/* One line for each remark, in the order in which the passes left them. */
void remarks_as_text(Text *text, const Module *module);

#endif
