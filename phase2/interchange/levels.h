/* The loops around one body, the order in which they had best be, and the step towards it. */
#ifndef VPC_PHASE2_INTERCHANGE_LEVELS_H
#define VPC_PHASE2_INTERCHANGE_LEVELS_H

#include "phase2/nest/draft.h"

enum { LEVEL_LIMIT = 5 };

/* The score of the loop along which a product sums: less than the lines that any loop touches. */
#define SUMMING_SCORE (-1.0)

/* Loops that each stand directly in the body of the one before, down to an innermost one. */
typedef struct {
    Op *loops[LEVEL_LIMIT];
    double scores[LEVEL_LIMIT]; /* the lower, the better as an inner loop */
    size_t depth;
} Levels;

/* order.c */

Levels levels_around(const PassContext *context, Op *innermost);

/* The innermost of the levels with the lowest score. */
size_t best_level(const Levels *levels);

/* exchange.c. The two ops stay where they are, and exchange their loops. Returns NULL, or else the
 * obstacle. */
const char *interchange_pair(Draft *draft, Op *outer, Op *inner);

#endif
