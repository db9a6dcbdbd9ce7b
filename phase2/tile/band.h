/* The loops of a nest that `tile` works on, and the sizes of their tiles. */
#ifndef VPC_PHASE2_TILE_BAND_H
#define VPC_PHASE2_TILE_BAND_H

#include "phase2/nest/draft.h"

enum { BAND_LIMIT = 4 };

/* Each loop is the only one in the body of the loop before it. */
typedef struct {
    Op *loops[BAND_LIMIT];
    size_t length;
    size_t depth;                /* how many of them are, or are to be made, a perfect nest */
    int64_t extents[BAND_LIMIT]; /* the most iterations */
    int64_t sizes[BAND_LIMIT];   /* 0 for a loop that stays whole */
} Band;

/* sizes.c. Fills in the sizes for the loops within the depth: those that the programmer has given,
 * or else `size` if it is not 0, or else what the caches call for. False if there are none. */
bool choose_sizes(const PassContext *context, Band *band, int64_t size);

/* pack.c. For a perfect nest that runs one tile. Returns the name of an array that it has copied
 * into a buffer, or NULL. */
const char *pack_tile(Draft *draft, const Band *band);

#endif
