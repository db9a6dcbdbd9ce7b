#include "targets/s3800/generate/generate.h"

#include <inttypes.h>

#include "support/embed.h"
#include "targets/s3800/generate/allocate.h"
#include "targets/s3800/generate/branches.h"
#include "targets/s3800/generate/combine.h"
#include "targets/s3800/generate/frame.h"
#include "targets/s3800/generate/print.h"
#include "targets/s3800/generate/schedule.h"
#include "targets/s3800/generate/select.h"
#include "targets/s3800/machine/macros.h"

EMBED_FILE(s3800_support, "targets/s3800/generate/support.s");
EMBED_FILE(s3800_forks, "targets/s3800/generate/forks.s");

/* The rest of the 2 GiB is for the code, the stacks and the heap. */
enum { GLOBAL_MEBIBYTES = 1792, MEBIBYTE_SHIFT = 20 };

static bool globals_fit(const Module *module, Diagnostics *diagnostics)
{
    uint64_t total = 0;
    for (size_t i = 0; i < module->globals.count; i++) {
        const Value *global = module->globals.items[i]->reference;
        total += global->shape->size[LAYOUT_32_BIT];
        if (total >> MEBIBYTE_SHIFT >= GLOBAL_MEBIBYTES) {
            report_error(diagnostics, module->main->location,
                         "the S-3800 has addresses of 31 bits, which leave %d MiB for global "
                         "variables; with '%s' they take %" PRIu64 " MiB",
                         GLOBAL_MEBIBYTES, global->name ? global->name : "another",
                         total >> MEBIBYTE_SHIFT);
            return false;
        }
    }
    return true;
}

static void generate_routine(Listing *listing, const Routine *routine)
{
    Procedure *procedure = procedure_of(listing->storage, routine);
    select_instructions(listing->storage, routine);
    straighten_branches(procedure);
    remove_dead_instructions(procedure);
    merge_loads(procedure);
    coalesce_copies(procedure);
    schedule_for_chaining(procedure);
    coalesce_copies(procedure);
    allocate_registers(procedure);
    straighten_branches(procedure);
    build_frame(procedure);
    list_procedure(listing, procedure);
}

bool generate_s3800(Text *text, const Module *module, const Machine *machine,
                    Diagnostics *diagnostics)
{
    if (!globals_fit(module, diagnostics))
        return false;
    Arena *arena = arena_create();
    Storage *storage = storage_plan(arena, module, machine->processors);
    add_s3800_macros(text);
    text_format(text, "\n\tPROGRAM %u\n\t.set\tvpc.cpus,%u\n\t.set\tvpc.main,%s\n\n%s",
                machine->processors, machine->processors, procedure_of(storage, module->main)->name,
                s3800_support);
    if (machine->processors > 1)
        text_format(text, "\n\t.set\tvpc.fork_work,%.0f\n%s", machine->fork_work, s3800_forks);

    /* Each routine comes after the one that encloses it, whose frame it may use. */
    Listing listing = {.text = text, .storage = storage, .sources = diagnostics};
    for (size_t i = 0; i < module->routines.count; i++)
        generate_routine(&listing, module->routines.items[i]);
    print_storage(text, storage);
    arena_destroy(arena);
    return true;
}
