/* Tiles pay when the outermost loop comes back to data that one of its iterations has pushed out of
 * the cache. The inner loops are halved, the longest first, until what they touch fits. */
#include <math.h>

#include "ir/annotation.h"
#include "phase2/nest/bounds.h"
#include "phase2/nest/locality.h"
#include "phase2/tile/band.h"

enum { SHORTEST_TILE = 16, SHORTEST_IGNORING_COST = 2, LONGEST_TILE = 1 << 20 };

/* Elements that come back may fill this share of the second cache. Lines of which each iteration
 * takes one element get less, of the first, since rows tend to fall into the same few sets. */
#define SHARE_FOR_ELEMENTS 0.52
#define SHARE_FOR_LINES 0.15

/* The bytes that a tile may touch, or 0 if the outermost loop comes back to nothing. */
static double room_for(const PassContext *context, const Band *band, const OpList *streams)
{
    const Machine *machine = context->machine;
    const Op *top = band->loops[0], *innermost = band->loops[band->length - 1];
    if (repeated_accesses(context, top, innermost))
        return SHARE_FOR_ELEMENTS * (double)machine->cache_bytes[1];
    for (size_t i = 0; i < streams->count; i++)
        if (lines_per_step(machine, streams->items[i], top) < 1 &&
            lines_per_step(machine, streams->items[i], innermost) == 1)
            return SHARE_FOR_LINES * (double)machine->cache_bytes[0];
    return 0;
}

static int64_t length_of(const Band *band, size_t level)
{
    return band->sizes[level] ? band->sizes[level] : band->extents[level];
}

/* Of one iteration of the outermost loop. */
static double footprint(const Machine *machine, const Band *band, const OpList *streams)
{
    double bytes = 0;
    for (size_t i = 0; i < streams->count; i++) {
        double elements = 1, share = 1;
        for (size_t level = 1; level < band->length; level++) {
            double lines = lines_per_step(machine, streams->items[i], band->loops[level]);
            elements *= lines > 0 ? (double)length_of(band, level) : 1;
            share = lines > 0 ? fmin(share, lines) : share;
        }
        bytes += elements * share * LINE_BYTES;
    }
    return bytes;
}

static bool may_be_cut(const Band *band, size_t level)
{
    return has_unit_step(band->loops[level]) &&
           !loop_annotation(band->loops[level], ANNOTATION_TILE);
}

static bool halve_longest(Band *band, int64_t shortest)
{
    size_t longest = 0;
    for (size_t level = 1; level < band->depth; level++)
        if (may_be_cut(band, level) && length_of(band, level) > shortest &&
            (!longest || length_of(band, level) > length_of(band, longest)))
            longest = level;
    if (!longest)
        return false;
    int64_t size = LONGEST_TILE;
    while (size >= length_of(band, longest))
        size /= 2;
    band->sizes[longest] = size;
    return true;
}

/* A matrix seldom has rows of this length, though its declaration may not say so. */
static bool cuts_only_huge_rows(const Machine *machine, const Band *band, const OpList *streams)
{
    enum { HUGE_ROW = 1 << 13 };
    for (size_t i = 0; band->length == 2 && band->sizes[1] >= HUGE_ROW && i < streams->count; i++)
        if (access_stride(machine, streams->items[i], band->loops[0]) == FAR_STRIDE &&
            access_stride(machine, streams->items[i], band->loops[1]) != 0)
            return true;
    return false;
}

static bool fit_caches(const PassContext *context, Band *band)
{
    OpList streams = streams_in(context, band->loops[band->length - 1]);
    double room = room_for(context, band, &streams);
    if (room <= 0)
        return false;
    bool is_cut = false;
    while (footprint(context->machine, band, &streams) > room) {
        is_cut = halve_longest(band, SHORTEST_TILE);
        if (!is_cut)
            break;
    }
    if (context->ignore_cost)
        return is_cut || halve_longest(band, SHORTEST_IGNORING_COST);
    return is_cut && !cuts_only_huge_rows(context->machine, band, &streams);
}

/* A loop that is no longer than the size has been tiled before. */
static bool set_size(Band *band, size_t level, int64_t size)
{
    if (size > 1 && size < band->extents[level] && has_unit_step(band->loops[level]))
        band->sizes[level] = size < LONGEST_TILE ? size : LONGEST_TILE;
    return band->sizes[level] != 0;
}

bool choose_sizes(const PassContext *context, Band *band, int64_t size)
{
    bool is_directed = false, has_any = false;
    for (size_t level = 0; level < band->length; level++) {
        const Annotation *wish = loop_annotation(band->loops[level], ANNOTATION_TILE);
        band->sizes[level] = 0;
        is_directed |= wish && wish->arguments.items[0] > 1;
        if (level < band->depth && (wish || band->depth > 1))
            has_any |= set_size(band, level, wish ? wish->arguments.items[0] : size);
    }
    return is_directed || size ? has_any : band->depth > 1 && fit_caches(context, band);
}
