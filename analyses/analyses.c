#include "analyses/analyses.h"

Analyses analyses_open(Module *module)
{
    return (Analyses){.module = module, .arena = arena_create()};
}

void analyses_forget(Analyses *analyses)
{
    Precision precise = analyses->precise;
    analyses_close(analyses);
    *analyses = analyses_open(analyses->module);
    analyses->precise = precise;
}

void analyses_close(Analyses *analyses)
{
    arena_destroy(analyses->arena);
}
