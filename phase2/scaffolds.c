#include "phase2/scaffolds.h"

#include "ir/loop.h"

Builder enter_region(Region *region, Location location)
{
    Builder builder = builder_at_end(region, location);
    return builder_before(build_yield(&builder, NULL, 0));
}

Builder enter_if(Builder *builder, Value *condition)
{
    const Op *branch = build_if(builder, condition);
    enter_region(op_region(branch, 1), builder->location);
    return enter_region(op_region(branch, 0), builder->location);
}

Builder enter_for(Builder *builder, Bounds bounds, Value **index)
{
    const Op *loop = build_for(builder, bounds.low, bounds.high, 1);
    *index = loop_index(loop);
    return enter_region(loop_body(loop), builder->location);
}
