/* Accesses with a short stride, as to the fields of an array of records.
 *
 * The elements of all lanes then lie in a few registers' worth of memory, which can be moved whole
 * and shuffled. A *bundle* is the loads that share those registers, or the stores that fill them.
 *
 * With any other stride, or through a list, two neighbours of eight bytes still move as one in each
 * lane. They are a *spread* bundle, of pitch 2.
 */
#ifndef VPC_ANALYSES_BUNDLES_H
#define VPC_ANALYSES_BUNDLES_H

#include "analyses/lanes.h"

enum { PITCH_LIMIT = 8, PAIRED_BYTES = 8 };

typedef struct {
    unsigned pitch;                 /* elements from one lane to the next; 0 for no bundle */
    const Op *members[PITCH_LIMIT]; /* by their offsets from the lowest; NULL for a gap */
    unsigned count, width;          /* of the members, without the gaps between them and with */
    unsigned offset;                /* of the access that was asked about */
    bool is_last;                   /* whether no member runs after that one */
    bool is_spread;
} Bundle;

/* The bundle of a load or a store in a vector region, if the machine gains by it. Its members have
 * no mask, and between them nothing else happens to memory. Stores leave no gap. */
Bundle find_bundle(const Lanes *lanes, const Machine *machine, const Op *access);

/* Whether a load that is in no bundle makes a spread one with itself, in the next iteration of the
 * `for` that holds it: each lane reads along a row of its own, and that loop only loads and
 * computes. */
bool reads_along_row(const Lanes *lanes, const Machine *machine, const Op *load);

/* Whether the two accesses are of one type, and always so close that they could share a bundle. */
bool are_neighbours(const Op *first, const Op *second, DataLayout layout);

/* Whether the loop's own body has an access of this kind with a load for a neighbour. */
bool loads_beside(const Op *loop, Opcode kind, DataLayout layout);

#endif
