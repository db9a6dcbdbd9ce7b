#include "driver/directives.h"

#include "driver/report/verdict.h"

static bool has_annotation(const Module *module, AnnotationKind kind)
{
    for (size_t i = 0; i < module->source_loops.count; i++)
        if (source_loop_annotation(module->source_loops.items[i], kind))
            return true;
    return false;
}

bool asserts_independence(const Module *module)
{
    return has_annotation(module, ANNOTATION_INDEPENDENT);
}

bool meets_vector_requirements(Diagnostics *diagnostics, const Module *module)
{
    if (!has_annotation(module, ANNOTATION_REQUIRE_VECTOR))
        return true;
    bool meets = true;
    Verdicts verdicts = judge_loops(diagnostics->arena, module, true);
    for (const Verdict *verdict = verdicts.items; verdict < verdicts.items + verdicts.count;
         verdict++) {
        const Annotation *demand = source_loop_annotation(verdict->loop, ANNOTATION_REQUIRE_VECTOR);
        if (!demand || verdict->vector_copies > 0 ||
            verdict->scalar_copies + verdict->fallback_copies == 0)
            continue;
        report_error(diagnostics, verdict->loop->location, "this %s is not vectorized: %s",
                     verdict->loop->kind == SOURCE_RECURSION ? "recursion" : "loop",
                     verdict->reason);
        report_note(diagnostics, demand->location, "'require_vector' demands it here");
        meets = false;
    }
    return meets;
}
