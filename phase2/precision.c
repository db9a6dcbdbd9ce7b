/* The modules that are analyses. Naming one changes no code: it turns that analysis's precise form
 * on for the passes that follow. */
#include "phase2/pass.h"

static bool turn_on(PassContext *context, bool *precise)
{
    if (!*precise) {
        *precise = true;
        analyses_forget(context->analyses);
    }
    return false;
}

static bool turn_on_alias(PassContext *context)
{
    return turn_on(context, &context->analyses->precise.alias);
}

static bool turn_on_subscript(PassContext *context)
{
    return turn_on(context, &context->analyses->precise.subscript);
}

static bool turn_on_range(PassContext *context)
{
    return turn_on(context, &context->analyses->precise.range);
}

const Pass alias_pass = {
    .name = "alias",
    .summary = "from here on, follows var parameters and pointers through the whole program",
    .run = turn_on_alias,
};

const Pass subscript_pass = {
    .name = "subscript",
    .summary = "from here on, solves subscript equations exactly",
    .run = turn_on_subscript,
};

const Pass range_pass = {
    .name = "range",
    .summary = "from here on, follows value ranges through conditions, checks, loops and calls",
    .run = turn_on_range,
};
