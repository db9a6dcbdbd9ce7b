#include "phase1/phase1.h"

#include "phase1/check/check.h"
#include "phase1/lower/lower.h"
#include "phase1/parse/parse.h"

Module *compile_pascal(Arena *arena, Diagnostics *diagnostics, const Source *source,
                       const Phase1Options *options)
{
    if (!diagnostics_admit_source(diagnostics, source))
        return NULL;
    size_t earlier_errors = diagnostics->error_count;
    Compilation compilation = {arena, diagnostics, .dialect = find_dialect(options->standard)};
    const ProgramSyntax *syntax = parse_program(&compilation, source);
    if (!syntax)
        return NULL;
    const PascalProgram *program = check_program(&compilation, syntax);
    if (diagnostics->error_count > earlier_errors)
        return NULL;
    Module *module = lower_program(&compilation, program, options);
    return diagnostics->error_count > earlier_errors ? NULL : module;
}
