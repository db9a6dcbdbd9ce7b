#include "analyses/analyses.h"

Analyses analyses_open(Module *module)
{
    Arena *arena = arena_create();
    Lasting *lasting = NEW(arena, Lasting);
    lasting->arena = arena;
    return (Analyses){.module = module, .lasting = lasting, .arena = arena_create()};
}

void analyses_forget(Analyses *analyses)
{
    arena_destroy(analyses->arena);
    *analyses =
        (Analyses){analyses->module, analyses->precise, analyses->lasting, .arena = arena_create()};
}

void analyses_close(Analyses *analyses)
{
    arena_destroy(analyses->arena);
    arena_destroy(analyses->lasting->arena);
}
