/* `vpc report`: the facts that all of its formats show. docs/report.md describes them. */
#ifndef VPC_DRIVER_REPORT_REPORT_H
#define VPC_DRIVER_REPORT_REPORT_H

#include "driver/job.h"
#include "driver/report/verdict.h"

/* What was done at a place where no source loop begins. */
typedef struct {
    Location location;
    const char *text;
} Aside;

typedef struct {
    Arena *arena;
    Job *job;
    Verdicts verdicts;
    LIST(Aside) asides;
    const Profile *profile;        /* or NULL */
    LIST(const Verdict *) hottest; /* the loops that took time, the longest first */
} Report;

/* Of a job that has been compiled, in the format that its options name. After a failure, it has
 * said why. */
Status write_report(Text *text, Job *job, bool colour);

/* The steps. notes.c adds the findings that need no remark, and remedies.c tries the remedies. */
void add_notes(const Report *report, Verdict *verdict);
void try_remedies(const Report *report);

/* The formats. */
void report_as_listing(Text *text, const Report *report, bool colour);
void report_in_brief(Text *text, const Report *report, bool colour);
void report_as_json(Text *text, const Report *report);
Status report_as_page(Text *text, const Report *report);

#endif
