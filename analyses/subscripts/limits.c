#include "analyses/subscripts/limits.h"

#include <stdlib.h>

#include "analyses/effects.h"
#include "analyses/induction.h"
#include "ir/loop.h"

static int64_t last_by_bounds(Analyses *analyses, const Op *loop)
{
    Interval span;
    if (!loop_span_range(analyses, loop, &span))
        return INT64_MAX;
    Linear last;
    if (last_iteration_form(loop, &last) && last.count == 0 && last.constant >= 0 &&
        last.constant < span.high)
        return last.constant;
    return span.high < 0 ? -1 : span.high / llabs(loop_step(loop));
}

/* The arrays that a loop walks limit the iterations that get to their end. One more may begin, and
 * the bounds may be anything, if an exit, a jump, a `stop` or an error ends the loop first. */
Limits loop_limits(Analyses *analyses, Arena *arena, const Op *loop, bool survives)
{
    if (!loop_is_counted(loop))
        return (Limits){INT64_MAX, INT64_MAX};
    int64_t finished = trip_count_range(analyses, loop).high;
    unsigned endings = EFFECT_MAY_JUMP | (survives ? 0 : EFFECT_MAY_FAIL | EFFECT_MAY_NOT_END);
    if (finished < INT64_MAX && !loop_may_end_early(loop) &&
        !(op_effects(analyses, arena, loop).flags & endings))
        return (Limits){finished - 1, finished - 1};
    int64_t planned = last_by_bounds(analyses, loop);
    return (Limits){finished < planned ? finished : planned, planned};
}
