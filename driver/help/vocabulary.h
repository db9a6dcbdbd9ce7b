/* The names that some options choose from, which belong to other tables than that of options. */
#ifndef VPC_DRIVER_HELP_VOCABULARY_H
#define VPC_DRIVER_HELP_VOCABULARY_H

#include "support/text.h"

typedef struct {
    const char *option; /* NULL ends the table */
    const char *title;
    void (*list)(Text *text); /* with ", " between the names */
} Vocabulary;

extern const Vocabulary VOCABULARIES[];

#endif
