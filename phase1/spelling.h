/* Finds the word that a misspelt one was meant to be. */
#ifndef VPC_PHASE1_SPELLING_H
#define VPC_PHASE1_SPELLING_H

#include <stddef.h>

/* Start one as `Guess guess = {.written = key};`, and offer it the candidates. */
typedef struct {
    const char *written;
    const char *best; /* NULL while no candidate is close enough */
    size_t distance;
} Guess;

/* Letter case does not count. Of equally close candidates the first is kept. */
void offer_spelling(Guess *guess, const char *candidate);

#endif
