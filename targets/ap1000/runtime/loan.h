/* The two ends of a loan, which program/protocol.inc describes. The programs declare these for
 * themselves. */
#ifndef VPC_TARGETS_AP1000_RUNTIME_LOAN_H
#define VPC_TARGETS_AP1000_RUNTIME_LOAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* On the host: the part of a text that is at hand, and the byte before it. Returns its length,
 * which is 0 if none of it is unread. */
size_t vpc_text_at_hand(int32_t handle, const unsigned char **bytes, int32_t *previous);

/* On a cell: makes a file of such a part, in place of the last one. */
int32_t vpc_borrow_text(const void *bytes, size_t length, int32_t previous);

/* Where in that part the next read begins, and whether the buffer variable is filled. */
uint64_t vpc_bookmark(int32_t handle);
void vpc_go_to_bookmark(int32_t handle, uint64_t bookmark);

bool vpc_is_used_up(int32_t handle);

#endif
