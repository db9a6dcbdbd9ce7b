#include "phase3/prelude.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "phase3/prelude_source.h"

typedef struct {
    const Definition *definition;
    Type type;
    const char *name; /* in C */
    bool is_used;
} Instance;

struct Prelude {
    Arena *arena;
    unsigned register_bytes;
    unsigned possible; /* the needs that the level and the width meet or leave to the C compiler */
    LIST(Instance *) instances;
    Dictionary by_name;
    Text text;
};

static const struct {
    const char *name, *unsigned_name;
    const char *builtin_name;   /* of the elements that the compilers' builtins take */
    const char *builtin_suffix; /* in those builtins' names */
    unsigned size;
} c_types[TYPE_COUNT] = {
    [TYPE_MASK] = {"bool", "uint8_t", NULL, NULL, 1},
    [TYPE_I8] = {"int8_t", "uint8_t", "char", "b", 1},
    [TYPE_I16] = {"int16_t", "uint16_t", "short", "w", 2},
    [TYPE_I32] = {"int32_t", "uint32_t", "int", "d", 4},
    [TYPE_I64] = {"int64_t", "uint64_t", "long long", "q", 8},
    [TYPE_F32] = {"float", "uint32_t", "float", "ps", 4},
    [TYPE_F64] = {"double", "uint64_t", "double", "pd", 8},
    [TYPE_F80] = {"long double", NULL, NULL, NULL, 16},
    [TYPE_POINTER] = {"vpc_address", "uint64_t", NULL, NULL, 8},
    [TYPE_ROUTINE] = {"vpc_closure", NULL, NULL, NULL, 16},
    [TYPE_REFERENCE] = {"vpc_address", "uint64_t", NULL, NULL, 8},
};

/* As in the names of the builtins for AVX-512. */
static const char *const integer_modes[] = {
    [TYPE_I8] = "qi", [TYPE_I16] = "hi", [TYPE_I32] = "si", [TYPE_I64] = "di"};

/* The needs that only the C compiler can decide. */
static const struct {
    unsigned needs;
    const char *test;
} conditions[] = {
    {NEED_X86 | NEED_SSE2, "defined __x86_64__"},
    {NEED_GCC, "!defined __clang__"},
    {NEED_CLANG, "defined __clang__"},
};

const char *c_type(Type type)
{
    return c_types[type].name;
}

const char *c_unsigned_type(Type type)
{
    return c_types[type].unsigned_name;
}

unsigned c_type_size(Type type)
{
    return c_types[type].size;
}

Type integer_of_size(unsigned bytes)
{
    return (Type)(TYPE_I8 + __builtin_ctz(bytes));
}

static const char *c_name_of(Arena *arena, const char *name, Type type)
{
    if (type == UNTYPED)
        return arena_format(arena, "vpc_%s", name);
    return arena_format(arena, "vpc_%s_%s", name, type_name(type));
}

static unsigned possible_needs(const Cpu *cpu, bool twins_only)
{
    unsigned bytes = cpu->machine.register_bytes;
    unsigned needs = bytes == 64 ? NEED_BIT_MASKS : 0;
    if (cpu_is_emulated(cpu))
        needs |= NEED_EMULATION;
    if (twins_only)
        return needs;
    if (bytes == 16)
        needs |= NEED_SSE2;
    if (bytes == 32 && cpu->level >= CPU_AVX2)
        needs |= NEED_AVX2 | NEED_AVX;
    if (bytes == 64 && cpu->level >= CPU_AVX512)
        needs |= NEED_AVX512 | NEED_AVX;
    return needs | NEED_X86 | NEED_GCC | NEED_CLANG;
}

Prelude *prelude_create(Arena *arena, const Cpu *cpu, bool twins_only)
{
    Prelude *prelude = NEW(arena, Prelude);
    *prelude = (Prelude){.arena = arena,
                         .register_bytes = cpu->machine.register_bytes,
                         .possible = possible_needs(cpu, twins_only),
                         .text = {.arena = arena}};
    DefinitionList definitions = prelude_read(arena);
    for (size_t i = 0; i < definitions.count; i++) {
        const Definition *definition = &definitions.items[i];
        for (Type type = 0; type <= UNTYPED; type++) {
            if (!(definition->forms.items[0].types >> type & 1))
                continue;
            Instance *instance = NEW(arena, Instance);
            const char *name = c_name_of(arena, definition->name, type);
            *instance = (Instance){definition, type, name, false};
            LIST_PUSH(arena, &prelude->instances, instance);
            dictionary_put(arena, &prelude->by_name, name, strlen(name), instance);
        }
    }
    return prelude;
}

static const char *placeholder(const Prelude *prelude, char letter, Type type)
{
    Arena *arena = prelude->arena;
    if (letter == 'B')
        return arena_format(arena, "%u", prelude->register_bytes);
    unsigned size = c_type_size(type);
    switch (letter) {
    case 'T':
        return type_name(type);
    case 'I':
        return type_name(integer_of_size(size));
    case 'W':
        return type_name(type + 1);
    case 'E':
        return c_type(type);
    case 'U':
        return c_unsigned_type(type);
    case 'C':
        return c_types[type].builtin_name;
    case 'K':
        return c_types[type].builtin_suffix;
    case 'J':
        return c_types[type + 1].builtin_suffix;
    case 'Q':
        return integer_modes[integer_of_size(size)];
    case 'S':
        return arena_format(arena, "%u", 8 * size);
    case 'L':
        return arena_format(arena, "%u", prelude->register_bytes / size);
    case 'V':
        return c_name_of(arena, "v", type);
    case 'R':
        return c_name_of(arena, "raw", type);
    case 'X':
        return c_name_of(arena, "u", integer_of_size(size));
    default:
        assert(letter == 'M');
        return c_name_of(arena, "m", integer_of_size(size));
    }
}

static const char *expand(const Prelude *prelude, const char *template, Type type);

/* Repeats the text up to the closing brace for each lane, and returns the place of that brace. */
static const char *add_lane_list(const Prelude *prelude, Text *text, const char *start, Type type,
                                 unsigned lanes)
{
    const char *end = strchr(start, '}');
    const char *item =
        expand(prelude, arena_copy(prelude->arena, start, (size_t)(end - start)), type);
    for (unsigned lane = 0; lane < lanes; lane++) {
        text_add(text, lane > 0 ? ", " : "");
        for (const char *next = item; *next; next++) {
            if (*next == '#')
                text_format(text, "%u", lane);
            else
                text_add_char(text, *next);
        }
    }
    return end;
}

static const char *expand(const Prelude *prelude, const char *template, Type type)
{
    Text text = {.arena = prelude->arena};
    for (const char *next = template; *next; next++) {
        if (*next != '$' || *++next == '$') {
            text_add_char(&text, *next);
        } else if (*next == '{' || *next == 'H') {
            unsigned lanes = prelude->register_bytes / c_type_size(type) / (*next == 'H' ? 2 : 1);
            next = add_lane_list(prelude, &text, strchr(next, '{') + 1, type, lanes);
        } else {
            text_add(&text, placeholder(prelude, *next, type));
        }
    }
    return text_string(&text);
}

static bool form_applies(const Prelude *prelude, const Form *form, Type type)
{
    return (form->types >> type & 1) && !(form->needs & ~prelude->possible);
}

/* Empty if the form always serves. */
static const char *form_condition(Arena *arena, const Form *form)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (form->needs & conditions[i].needs)
            text_format(&text, "%s%s", text.length ? " && " : "", conditions[i].test);
    return text_string(&text);
}

/* The last form that applies wins. */
static void add_forms(const Prelude *prelude, const Instance *instance, Text *text)
{
    const Definition *definition = instance->definition;
    bool is_conditional = false;
    for (size_t i = definition->forms.count; i-- > 0;) {
        const Form *form = &definition->forms.items[i];
        if (!form_applies(prelude, form, instance->type))
            continue;
        const char *condition = form_condition(prelude->arena, form);
        const char *body = text_string(&form->body);
        if (!*condition) {
            text_format(text, is_conditional ? "#else\n%s#endif\n" : "%s", body);
            return;
        }
        text_format(text, "#%s %s\n%s", is_conditional ? "elif" : "if", condition, body);
        is_conditional = true;
    }
}

static const char *instance_text(const Prelude *prelude, const Instance *instance)
{
    const Definition *definition = instance->definition;
    Text text = {.arena = prelude->arena};
    if (definition->result)
        text_format(&text, "vpc_primitive %s %s(%s)\n{\n", definition->result, instance->name,
                    definition->parameters);
    add_forms(prelude, instance, &text);
    text_add(&text, definition->result ? "}\n\n" : "\n");
    return expand(prelude, text_string(&text), instance->type);
}

static void use_instance(Prelude *prelude, Instance *instance);

static void use_all_named(Prelude *prelude, const char *text)
{
    for (const char *name = text, *end; (name = strstr(name, "vpc_")); name = end) {
        for (end = name; isalnum((unsigned char)*end) || *end == '_';)
            end++;
        Instance *needed = dictionary_get(&prelude->by_name, name, (size_t)(end - name));
        if (needed)
            use_instance(prelude, needed);
    }
}

static void use_instance(Prelude *prelude, Instance *instance)
{
    if (instance->is_used)
        return;
    instance->is_used = true;
    const char *text = instance_text(prelude, instance);
    use_all_named(prelude, text);
    text_add(&prelude->text, text);
}

const char *prelude_expand(Prelude *prelude, const char *template, Type type)
{
    const char *text = expand(prelude, template, type);
    use_all_named(prelude, text);
    return text;
}

static Instance *find_instance(const Prelude *prelude, const char *name, Type type)
{
    const char *c_name = c_name_of(prelude->arena, name, type);
    Instance *instance = dictionary_get(&prelude->by_name, c_name, strlen(c_name));
    assert(instance);
    return instance;
}

const char *prelude_use(Prelude *prelude, const char *name, Type type)
{
    Instance *instance = find_instance(prelude, name, type);
    use_instance(prelude, instance);
    return instance->name;
}

bool prelude_is_native(const Prelude *prelude, const char *name, Type type)
{
    const Definition *definition = find_instance(prelude, name, type)->definition;
    for (size_t i = 0; i < definition->forms.count; i++) {
        const Form *form = &definition->forms.items[i];
        if ((form->needs & ~(unsigned)NEED_BIT_MASKS) && form_applies(prelude, form, type))
            return true;
    }
    return false;
}

const char *prelude_text(const Prelude *prelude)
{
    return text_string(&prelude->text);
}

size_t prelude_primitive_count(const Prelude *prelude)
{
    return prelude->instances.count;
}

Primitive prelude_primitive(const Prelude *prelude, size_t position)
{
    const Instance *instance = prelude->instances.items[position];
    const Definition *definition = instance->definition;
    Primitive primitive = {.name = definition->name, .type = instance->type};
    if (definition->result) {
        primitive.result = expand(prelude, definition->result, instance->type);
        primitive.parameters = expand(prelude, definition->parameters, instance->type);
    }
    return primitive;
}
