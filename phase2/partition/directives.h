/* What the programmer has said about the layouts of arrays. docs/ap1000.md gives the meanings. */
#ifndef VPC_PHASE2_PARTITION_DIRECTIVES_H
#define VPC_PHASE2_PARTITION_DIRECTIVES_H

#include "phase2/partition/patterns.h"

/* Gives the families the layouts that `distribute` asks for, and finds the targets of `align`. */
void follow_directives(const Patterns *patterns);

/* Gives the aligned families the layouts that their targets have now. */
void follow_alignments(const Patterns *patterns);

/* Whether the automatic mapping must leave it alone. */
bool is_decided(const Family *family);

#endif
