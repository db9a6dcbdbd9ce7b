#include "analyses/survey.h"

static void add_region(Arena *arena, Survey *survey, const Region *region, const Site *owner)
{
    Span *span = NEW(arena, Span);
    span->start = survey->sites.count;
    Site common = {.owner = owner, .region = span};
    if (owner) {
        const Op *op = owner->op;
        common.joins = owner->joins + op->regions.count + exits_to(&survey->exits, op).count;
        common.in_vector = owner->in_vector || op->opcode == OP_VECTOR;
    }
    FOR_EACH_OP(op, region) {
        Site *site = NEW(arena, Site);
        *site = common;
        site->op = op;
        site->span.start = survey->sites.count;
        LIST_PUSH(arena, &survey->sites, site);
        map_put(arena, &survey->site_of_op, op, site);
        if (op->opcode == OP_LANDING)
            survey->landing = site;
        for (size_t i = 0; i < op->regions.count; i++)
            add_region(arena, survey, op_region(op, i), site);
        site->span.end = survey->sites.count;
    }
    span->end = survey->sites.count;
}

Survey survey_region(Arena *arena, const Region *region)
{
    Survey survey = {.exits = find_exits(arena, region)};
    add_region(arena, &survey, region, NULL);
    return survey;
}
