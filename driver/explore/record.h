/* One result as a line of JSON or of CSV. docs/experiments.md lists the keys. */
#ifndef VPC_DRIVER_EXPLORE_RECORD_H
#define VPC_DRIVER_EXPLORE_RECORD_H

#include "driver/measure/lab.h"

typedef struct {
    Trial trial;
    const char *method;
} Record;

void record_as_json(Text *text, const Lab *lab, const Record *record);
void record_as_csv(Text *text, const Lab *lab, const Record *record);
void add_csv_heading(Text *text);

/* Returns false if the line is no record of this version. The trial's program is NULL if the lab
 * has none with its setup. */
bool record_from_json(const Lab *lab, const char *line, Record *record);

/* Whether a record that was cut short may look like this. */
bool could_start_record(const char *text);

#endif
