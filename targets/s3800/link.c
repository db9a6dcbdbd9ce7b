#include "targets/s3800/link.h"

static Tool binutils_tool(const char *role, const char *product, FILE *log)
{
    return (Tool){.role = role,
                  .remedy = "install the package binutils-s390x-linux-gnu",
                  .excuse = "it lacks memory or disk space",
                  .emitted = "asm",
                  .product = product,
                  .log = log};
}

static ToolOutput run_tools(const TemporaryFolder *folder, const Text *assembly, FILE *log)
{
    const char *source = temporary_write(folder, "program.s", assembly->bytes, assembly->length);
    if (!source)
        return temporary_file_failure(folder->arena);
    Tool assembler = binutils_tool("the assembler", "program.o", log);
    Tool linker = binutils_tool("the linker", "program", log);
    const char *object = temporary_path(folder, assembler.product);
    const char *program = temporary_path(folder, linker.product);
    const char *const assemble[] = {
        "s390x-linux-gnu-as", "-m31", "-mesa", "-march=g5", "-o", object, source, NULL};
    const char *const link[] = {
        "s390x-linux-gnu-ld", "-m", "elf_s390", "-o", program, object, NULL};
    ToolOutput output = tool_run(folder, &assembler, assemble);
    return output.status == STATUS_SUCCESS ? tool_run(folder, &linker, link) : output;
}

ToolOutput link_for_s3800(const Text *assembly, FILE *log)
{
    TemporaryFolder *folder = temporary_folder_create(assembly->arena);
    if (!folder)
        return temporary_file_failure(assembly->arena);
    ToolOutput program = run_tools(folder, assembly, log);
    temporary_folder_remove(folder);
    return program;
}
