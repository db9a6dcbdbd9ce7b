#include "targets/s3800/machine/macros.h"

#include <inttypes.h>
#include <string.h>

#include "targets/s3800/machine/instructions.h"
#include "targets/s3800/machine/supervisor.h"

const char *const supervisor_call_names[SVC_COUNT] = {
    [SVC_EXIT] = "EXIT",       [SVC_ALLOCATE] = "ALLOCATE",
    [SVC_RELEASE] = "RELEASE", [SVC_RAISE] = "RAISE",
    [SVC_SIN] = "SIN",         [SVC_COS] = "COS",
    [SVC_EXP] = "EXP",         [SVC_LN] = "LN",
    [SVC_ARCTAN] = "ARCTAN",
#define SERVICE(id, ...) [SVC_##id] = #id,
#include "ir/services.def"
#undef SERVICE
};

/* FNV-1a. */
static uint32_t digest_byte(uint32_t digest, uint8_t byte)
{
    return (digest ^ byte) * 16777619U;
}

static uint32_t digest_string(uint32_t digest, const char *string)
{
    for (; *string; string++)
        digest = digest_byte(digest, (uint8_t)*string);
    return digest_byte(digest, 0);
}

uint32_t s3800_interface_version(void)
{
    uint32_t digest = 2166136261U;
    for (size_t i = 0; i < SVC_COUNT; i++)
        digest = digest_string(digest, supervisor_call_names[i]);
    for (size_t i = INSTRUCTION_NONE + 1; i < INSTRUCTION_COUNT; i++) {
        const InstructionInfo *info = &instruction_table[i];
        digest = digest_byte(digest, (uint8_t)info->opcode);
        digest = digest_string(digest_string(digest, info->name), info->operands);
    }
    return digest;
}

static void add_register_names(Text *text, char letter, unsigned count, unsigned first)
{
    text_add(text, ".irp n");
    for (unsigned i = 0; i < count; i++)
        text_format(text, ",%u", i);
    text_format(text, "; .set %c\\n,%u+\\n; .endr\n", letter, first);
}

static void add_symbols(Text *text)
{
    add_register_names(text, 'V', S3800_VECTOR_REGISTERS, 0);
    add_register_names(text, 'S', S3800_SCALAR_REGISTERS, S3800_FIRST_SCALAR);
    add_register_names(text, 'M', S3800_MASK_REGISTERS, 0);
    for (unsigned i = 0; i < LANE_TYPE_COUNT; i++)
        text_format(text, ".set .Ltype%c,%u%s", LANE_TYPE_LETTERS[i], i,
                    i + 1 < LANE_TYPE_COUNT ? "; " : "\n");
    for (unsigned i = 0; i < SVC_COUNT; i++)
        text_format(text, ".set SVC_%s,%u%s", supervisor_call_names[i], i,
                    i % 3 < 2 && i + 1 < SVC_COUNT ? "; " : "\n");
}

/* Only `.insn` can take a storage operand apart, and its format SSE ends in one. */
static void add_storage_macro(Text *text, const InstructionInfo *info)
{
    text_format(text, ".macro %s a,b:vararg; .insn sse,0x%04X00000000,(\\a)*4(0),\\b\n.endm\n",
                info->name, info->opcode);
}

static void add_instruction_macro(Text *text, const InstructionInfo *info)
{
    static const char *const parameters[] = {"", "a", "a,b", "a,b,c", "a,b,c,d"};
    static const char *const arguments[] = {"", "\\a", "\\a,\\b", "\\a,\\b,\\c", "\\a,\\b,\\c,\\d"};
    size_t count = strcspn(info->operands, "?");
    bool is_masked = info->operands[count], is_typed = info->types[0];

    if (is_typed) {
        text_add(text, ".irp t");
        for (const char *letter = info->types; *letter; letter++)
            text_format(text, ",%c", *letter);
        text_add(text, "; ");
    }
    text_format(text, ".macro %s%s %s%s; VWORD 0x%04X,%s,%s,%s; .endm%s\n", info->name,
                is_typed ? ".\\t" : "", parameters[count], is_masked ? ",m=0" : "", info->opcode,
                is_typed ? ".Ltype\\t" : "0", is_masked ? "\\m" : "0", arguments[count],
                is_typed ? "; .endr" : "");
}

static void add_directive_macros(Text *text)
{
    text_format(text,
                ".macro PROGRAM cpus\n"
                "    .pushsection " PROGRAM_SECTION ",\"\"\n"
                "    .long 0x%08" PRIX32 ",\\cpus\n"
                "    .popsection\n"
                ".endm\n",
                s3800_interface_version());
    text_add(text, ".macro LINE file,line\n"
                   ".Lline\\@:\n"
                   "    .pushsection " LINES_SECTION ",\"\"\n"
                   "    .long .Lline\\@,\\file,\\line\n"
                   "    .popsection\n"
                   ".endm\n");
}

void add_s3800_macros(Text *text)
{
    text_add(text, "# The instructions that vpc reconstructs, and its supervisor's names.\n");
    add_symbols(text);
    add_directive_macros(text);
    text_add(text, ".macro VWORD opcode,type,mask,a,b=0,c=0,d=0\n"
                   "    .short \\opcode\n"
                   "    .long (\\type)<<28|(\\mask)<<24|(\\a)<<18|(\\b)<<12|(\\c)<<6|(\\d)\n"
                   ".endm\n");
    for (size_t i = INSTRUCTION_NONE + 1; i < INSTRUCTION_COUNT; i++) {
        const InstructionInfo *info = &instruction_table[i];
        if (strchr(info->operands, 'd'))
            add_storage_macro(text, info);
        else if (info->format == FORMAT_VECTOR)
            add_instruction_macro(text, info);
    }
}
