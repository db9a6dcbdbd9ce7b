#include "targets/ap1000/ap1000.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/embed.h"
#include "targets/ap1000/requests.h"

EMBED_FILE(protocol_text, "targets/ap1000/program/protocol.inc");
EMBED_FILE(host_text, "targets/ap1000/program/host.inc");
EMBED_FILE(cell_text, "targets/ap1000/program/cell.inc");
EMBED_FILE(shared_header, "targets/ap1000/library/cap.c7.h");
EMBED_FILE(host_header, "targets/ap1000/library/chost.c7.h");
EMBED_FILE(cell_header, "targets/ap1000/library/ccell.c7.h");
EMBED_FILE(transport_header, "targets/ap1000/library/transport.h");
EMBED_FILE(transport_source, "targets/ap1000/library/transport.c");
EMBED_FILE(library_object, "targets/ap1000/library.o");

#define EMBEDDED(name, bytes) ((HostFile){name, bytes, (uintptr_t)bytes##_end - (uintptr_t)(bytes)})

/* `partition` weighs messages against scalar code, which later passes make several times faster. */
void describe_ap1000(Machine *machine, unsigned cells)
{
    machine->name = "ap1000";
    machine->processors = 1;
    machine->cells = cells;
    machine->message_latency = 6000;
    machine->message_byte = 0.5;
}

/* A module that `partition` has left alone needs only one cell. */
static const char *program_text(Arena *arena, Module *module, const HostOptions *options,
                                bool shows_counts)
{
    Text text = {.arena = arena}, host = {.arena = arena}, cell = {.arena = arena};
    text_format(&text,
                "/* A host program and a cell program for the AP-1000, written by vpc. Define\n"
                " * VPC_HOST_ONLY or VPC_CELL_ONLY to compile one without the other. */\n"
                "#define VPC_CELL_COUNT %u\n#define VPC_VARIABLE_BYTES %" PRIu64
                "\n#define VPC_SHOWS_COUNTS %d\n\n%s",
                module->cells ? module->cells : 1, module_variable_bytes(module, LAYOUT_64_BIT),
                shows_counts, protocol_text);
    text_add(&host, host_text);
    text_format(&cell, "\n%s", cell_text);
    write_requests(module, &text, &host, &cell);
    text_add(&cell, "\n/* ---- The cell program: the Pascal program itself ---- */\n");
    text_format(&text, "\n#ifndef VPC_CELL_ONLY\n%s#endif\n\n#ifndef VPC_HOST_ONLY\n%s#endif\n",
                text_string(&host), host_program_text(arena, module, options, text_string(&cell)));
    return text_string(&text);
}

ToolOutput ap1000_build(Arena *arena, Module *module, HostProduct product,
                        const HostOptions *options, bool shows_counts)
{
    const HostFile files[] = {
        EMBEDDED("cap.c7.h", shared_header),       EMBEDDED("chost.c7.h", host_header),
        EMBEDDED("ccell.c7.h", cell_header),       EMBEDDED("transport.h", transport_header),
        EMBEDDED("transport.c", transport_source), EMBEDDED("library.o", library_object),
    };
    Toolchain mpi = {.compiler = "mpicc",
                     .remedy = "install the packages libopenmpi-dev and openmpi-bin",
                     .files = files,
                     .file_count = COUNT_OF(files)};
    setenv("OMPI_CC", host_compiler(), true);
    return host_compile(arena, program_text(arena, module, options, shows_counts), product, options,
                        &mpi);
}
