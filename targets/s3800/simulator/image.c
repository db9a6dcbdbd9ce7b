#include "targets/s3800/simulator/image.h"

#include <elf.h>
#include <stdlib.h>

#include "targets/s3800/machine/instructions.h"
#include "targets/s3800/machine/macros.h"
#include "targets/s3800/machine/supervisor.h"

enum { PAGE_BYTES = 4096, MARK_BYTES = 3 * WORD_BYTES };

typedef struct {
    const uint8_t *bytes;
    size_t length;
} Span;

#define FIELD(span, Type, field) \
    ((uint32_t)read_big_endian((span).bytes + offsetof(Type, field), sizeof(((Type *)0)->field)))

static const char DAMAGED[] = "the file is damaged";

/* Its bytes are NULL if the whole does not hold it. */
static Span part_of(Span whole, uint64_t offset, uint64_t length)
{
    return offset + length <= whole.length ? (Span){whole.bytes + offset, length} : (Span){0};
}

static uint32_t word_at(Span span, size_t offset)
{
    return (uint32_t)read_big_endian(span.bytes + offset, WORD_BYTES);
}

static bool is_s390_executable(Span file)
{
    return file.length >= sizeof(Elf32_Ehdr) && memcmp(file.bytes, ELFMAG, SELFMAG) == 0 &&
           file.bytes[EI_CLASS] == ELFCLASS32 && file.bytes[EI_DATA] == ELFDATA2MSB &&
           FIELD(file, Elf32_Ehdr, e_type) == ET_EXEC &&
           FIELD(file, Elf32_Ehdr, e_machine) == EM_S390;
}

/* ---- Segments ---- */

static uint32_t lesser(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static const char *load_segment(Image *image, Memory *memory, Span file, Span header)
{
    uint32_t start = FIELD(header, Elf32_Phdr, p_vaddr), size = FIELD(header, Elf32_Phdr, p_memsz);
    uint32_t flags = FIELD(header, Elf32_Phdr, p_flags);
    uint32_t stored = FIELD(header, Elf32_Phdr, p_filesz);
    Span contents = part_of(file, stored ? FIELD(header, Elf32_Phdr, p_offset) : 0, stored);
    if (!contents.bytes || stored > size || start < memory->end)
        return DAMAGED;
    if (start < S3800_LOWEST_ADDRESS || (uint64_t)start + size > MEMORY_BYTES - PAGE_BYTES)
        return "it does not fit between 64 KiB and 2 GiB";

    memcpy(memory->bytes + start, contents.bytes, stored);
    memory->end = start + size;
    memory->lowest[FETCH] = lesser(memory->lowest[FETCH], start);
    if (flags & PF_W)
        memory->lowest[STORE] = lesser(memory->lowest[STORE], start);
    if (flags & PF_X) {
        image->code_start = lesser(image->code_start, start);
        image->code_end = start + stored;
    }
    return NULL;
}

/* ELF lists segments by ascending address. */
static const char *load_segments(Image *image, Memory *memory, Span file)
{
    image->code_start = memory->lowest[FETCH] = memory->lowest[STORE] = MEMORY_BYTES;
    for (uint64_t i = 0; i < FIELD(file, Elf32_Ehdr, e_phnum); i++) {
        uint64_t offset = FIELD(file, Elf32_Ehdr, e_phoff) + i * sizeof(Elf32_Phdr);
        Span header = part_of(file, offset, sizeof(Elf32_Phdr));
        if (!header.bytes)
            return DAMAGED;
        bool is_loaded = FIELD(header, Elf32_Phdr, p_type) == PT_LOAD;
        const char *problem = is_loaded ? load_segment(image, memory, file, header) : NULL;
        if (problem)
            return problem;
    }

    memory->end = (memory->end + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    memory->lowest[STORE] = lesser(memory->lowest[STORE], memory->end);
    if (image->code_end <= image->code_start || image->code_end > memory->lowest[STORE])
        return "it has no read-only code below its data";
    return NULL;
}

/* ---- Sections ---- */

static Span section_header(Span file, uint64_t number)
{
    uint64_t offset = FIELD(file, Elf32_Ehdr, e_shoff) + number * sizeof(Elf32_Shdr);
    return part_of(file, offset, sizeof(Elf32_Shdr));
}

static Span section_contents(Span file, Span header)
{
    if (!header.bytes)
        return header;
    return part_of(file, FIELD(header, Elf32_Shdr, sh_offset), FIELD(header, Elf32_Shdr, sh_size));
}

static Span find_section(Span file, const char *name)
{
    Span names = section_contents(file, section_header(file, FIELD(file, Elf32_Ehdr, e_shstrndx)));
    for (uint32_t i = 0; i < FIELD(file, Elf32_Ehdr, e_shnum); i++) {
        Span header = section_header(file, i);
        if (!header.bytes)
            break;
        Span own = part_of(names, FIELD(header, Elf32_Shdr, sh_name), strlen(name) + 1);
        if (own.bytes && memcmp(own.bytes, name, own.length) == 0)
            return section_contents(file, header);
    }
    return (Span){0};
}

static const char *read_program_section(Image *image, Span section)
{
    if (section.length != 2 * WORD_BYTES)
        return "it lacks the one PROGRAM line that every program needs";
    if (word_at(section, 0) != s3800_interface_version())
        return "it was built by another version of vpc";
    image->cpu_count = word_at(section, WORD_BYTES);
    if (image->cpu_count < 1 || image->cpu_count > S3800_MAX_CPUS)
        return "the machine has one to four CPUs";
    return NULL;
}

static int compare_marks(const void *left, const void *right)
{
    const LineMark *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

static void read_line_marks(Image *image, Arena *arena, Span section)
{
    image->mark_count = section.length / MARK_BYTES;
    image->marks = NEW_ARRAY(arena, LineMark, image->mark_count);
    for (size_t i = 0; i < image->mark_count; i++) {
        size_t offset = i * MARK_BYTES;
        image->marks[i] =
            (LineMark){word_at(section, offset), word_at(section, offset + WORD_BYTES),
                       word_at(section, offset + 2 * WORD_BYTES), (uint32_t)i};
    }
    qsort(image->marks, image->mark_count, sizeof(LineMark), compare_marks);
}

const char *load_image(Image *image, Memory *memory, const uint8_t *file, size_t length)
{
    Span whole = {file, length};
    if (!is_s390_executable(whole))
        return "it is no 31-bit ELF executable for System/390";
    *image = (Image){.entry = FIELD(whole, Elf32_Ehdr, e_entry)};
    const char *problem = load_segments(image, memory, whole);
    if (problem)
        return problem;
    read_line_marks(image, memory->arena, find_section(whole, LINES_SECTION));
    return read_program_section(image, find_section(whole, PROGRAM_SECTION));
}

Location image_location(const Image *image, const Memory *memory, uint32_t address)
{
    size_t low = 0, high = image->mark_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (image->marks[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (Location){0};
    const LineMark *mark = &image->marks[low - 1];
    return (Location){.file = memory_string(memory, mark->file), .line = mark->line};
}
