/* The results of an experiment on disk: results.jsonl, which is read back to resume, and
 * results.csv. Each trial is added to both as it ends, so a run that is killed loses only those in
 * progress. */
#ifndef VPC_DRIVER_EXPLORE_JOURNAL_H
#define VPC_DRIVER_EXPLORE_JOURNAL_H

#include "driver/explore/record.h"

typedef struct {
    const Lab *lab;
    const char *folder;
    FILE *lines, *table; /* NULL while closed */
    LIST(Record *) records;
    Dictionary by_key;
    Text others; /* the lines that were found of other programs or settings */
} Journal;

/* Makes the folder if need be, and tells the lab of the results that it holds. One process at a
 * time can have it open. It must be closed even after a failure. */
Status journal_open(Journal *journal, const Lab *lab, const char *folder);
void journal_close(const Journal *journal);

/* NULL if the trial has yet to be made. */
const Trial *journal_find(const Journal *journal, const Program *program, const char *passes);

Status journal_add(Journal *journal, const Trial *trial, const char *method);

/* Ends the adding. It sorts both files, so that they do not show in which order the trials ended,
 * and moves the results of other programs or settings to earlier.jsonl. */
Status journal_settle(Journal *journal);

#endif
