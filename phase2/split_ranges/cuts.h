/* Where to cut the range of a `for` so that a value in it is simpler in each piece. */
#ifndef VPC_PHASE2_SPLIT_RANGES_CUTS_H
#define VPC_PHASE2_SPLIT_RANGES_CUTS_H

#include "phase2/guard.h"

enum { PIECE_LIMIT = 3 };

/* One end of a piece is the loop's own, or `limit`, or the tighter of those. */
typedef struct {
    enum { END_KEPT, END_REPLACED, END_CLAMPED } kind;
    Linear limit; /* a whole form that fits an i32 */
} End;

typedef struct {
    End low, high;
    bool is_single; /* it has at most one iteration */
    int64_t edge;   /* the most iterations that it has, if it is a few at an end; else 0 */

    /* What the subject is here: this value, or without one the form. */
    Value *value;
    Linear form;
} Piece;

typedef struct {
    Value *subject;
    Piece pieces[PIECE_LIMIT]; /* in ascending order of the index */
    size_t count;
} Cut;

/* Whether a cut for this value is wanted. */
typedef bool (*CutFilter)(const Value *subject);

/* The loop has an i32 index and a step of 1 or -1. It is a copy or a piece of the guarded loop,
 * within `scope`. The cut is right when the guard holds, and adds its conditions to that.
 * Without a filter, any cut is wanted, and only then are edges told from other pieces. */
bool find_cut(Guard *guard, const Op *scope, const Op *loop, CutFilter filter, Cut *cut);

#endif
