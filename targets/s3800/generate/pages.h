/* Cuts a routine into pages.
 *
 * A branch and a literal are reached by a displacement of twelve bits from the page register. So a
 * page is at most 4,096 bytes: instructions, then a relay for each label that they name in another
 * page, then their literals.
 */
#ifndef VPC_TARGETS_S3800_GENERATE_PAGES_H
#define VPC_TARGETS_S3800_GENERATE_PAGES_H

#include "targets/s3800/generate/code.h"

/* Numbers the instructions, and gives the page of each, counted from 1. Those before the first
 * label that begins a page need none, and have 0. */
size_t *divide_into_pages(Arena *arena, const Procedure *procedure);

#endif
