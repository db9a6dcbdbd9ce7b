/* The answers that have been given since ranges_hold(). */
#ifndef VPC_ANALYSES_RANGES_MEMO_H
#define VPC_ANALYSES_RANGES_MEMO_H

#include "analyses/range.h"

typedef struct {
    bool is_filled, is_bounded;
    Interval range;
} Memo;

/* Where the answer is, or is to be put. That is `spare`, emptied, while ranges are not held. */
Memo *memo_of_value(Analyses *analyses, const Value *value, const Op *at, Memo *spare);
Memo *memo_of_form(Analyses *analyses, const Linear *form, const Op *at, Memo *spare);

#endif
