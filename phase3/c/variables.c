/* Where variables live: in static storage, in a C function, in its frame, or behind a pointer.
 *
 * C compilers cannot place objects of any size. So the globals that outgrow the reach of static
 * addresses are reserved when the program starts, and large locals are cut from the stack once it
 * is known to have room.
 */
#include <inttypes.h>

#include "phase3/c/emitter.h"

enum {
    VECTOR_ALIGNMENT = 64,
    SMALL_ALIGNMENT = 8,
    ALIGNED_SIZE = 256, /* smaller variables are not worth realigning the stack for */
    STATIC_LIMIT = 1 << 30,
    FRAME_LIMIT = 1 << 14,
};

typedef struct {
    uint64_t bytes; /* with padding */
    unsigned alignment;
    bool is_indirect; /* the C variable holds its address */
} Storage;

static const char *name_of(const Emitter *emitter, const Value *value)
{
    return map_get(&emitter->names, value);
}

static const Storage *storage_of(const Emitter *emitter, const Variable *variable)
{
    return map_get(&emitter->storage, variable);
}

static bool is_scalar(const Variable *variable)
{
    return variable->reference->shape->kind == SHAPE_SCALAR;
}

/* The padding also keeps arrays whose size is a power of two out of each other's cache sets. */
static Storage padded(const Variable *variable)
{
    uint64_t size = variable->reference->shape->size[LAYOUT_64_BIT];
    if (size < ALIGNED_SIZE)
        return (Storage){size ? size : 1, SMALL_ALIGNMENT, false};
    return (Storage){size + VECTOR_ALIGNMENT, VECTOR_ALIGNMENT, false};
}

/* Returns what the variables take together. */
static uint64_t plan_storage(Emitter *emitter, const VariableList *variables, uint64_t limit)
{
    uint64_t total = 0, direct = 0;
    for (size_t i = 0; i < variables->count; i++) {
        const Variable *variable = variables->items[i];
        Storage *storage = NEW(emitter->arena, Storage);
        *storage = padded(variable);
        storage->is_indirect = storage->alignment == VECTOR_ALIGNMENT && !variable->contents &&
                               direct + storage->bytes > limit;
        direct += storage->is_indirect ? 0 : storage->bytes;
        total += storage->bytes;
        map_put(emitter->arena, &emitter->storage, variable, storage);
        map_put(emitter->arena, &emitter->names, variable->reference,
                c_module_name(emitter, variable->reference->name));
    }
    return total;
}

/* Of a variable, or of a parameter in a frame. */
static const char *declarator(Emitter *emitter, const Value *value)
{
    const char *name = name_of(emitter, value);
    if (value->kind != VALUE_VARIABLE || storage_of(emitter, value->variable)->is_indirect)
        return c_format(emitter, "%s %s", c_type(value->type), name);
    if (is_scalar(value->variable)) {
        Type type = value->shape->type;
        return c_format(emitter, "%s %s", type == TYPE_MASK ? "uint8_t" : c_type(type), name);
    }
    const Storage *storage = storage_of(emitter, value->variable);
    return c_format(emitter, "_Alignas(%u) char %s[%" PRIu64 "]", storage->alignment, name,
                    storage->bytes);
}

static void declare_global(Emitter *emitter, const Variable *global)
{
    const Value *reference = global->reference;
    if (global->contents)
        text_format(&emitter->declarations, "static const char %s[] = %s;\n",
                    name_of(emitter, reference),
                    c_string(emitter, global->contents, reference->shape->size[LAYOUT_64_BIT]));
    else
        text_format(&emitter->declarations, "static %s;\n", declarator(emitter, reference));
}

static void declare_frame(Emitter *emitter, const Routine *routine)
{
    const Frame *frame = frame_of(emitter->frames, routine);
    Text *text = &emitter->declarations;
    text_format(text, "\nstruct %s {\n", name_of(emitter, routine->value));
    if (frame->is_linked)
        text_format(text, "    struct %s *link;\n", name_of(emitter, routine->parent->value));
    if (frame->has_landing)
        text_format(text, "    %s landing;\n", prelude_use(emitter->prelude, "landing", UNTYPED));
    for (size_t i = 0; i < frame->members.count; i++) {
        const Value *member = frame->members.items[i];
        if (member->kind != VALUE_VARIABLE)
            map_put(emitter->arena, &emitter->names, member, c_module_name(emitter, member->name));
        text_format(text, "    %s;\n", declarator(emitter, member));
    }
    text_add(text, "};\n");
}

uint64_t declare_storage(Emitter *emitter)
{
    const Module *module = emitter->module;
    plan_storage(emitter, &module->globals, STATIC_LIMIT);
    for (size_t i = 0; i < module->globals.count; i++)
        declare_global(emitter, module->globals.items[i]);

    uint64_t local_bytes = 0;
    for (size_t i = 0; i < module->routines.count; i++) {
        const Routine *routine = module->routines.items[i];
        local_bytes += plan_storage(emitter, &routine->variables, FRAME_LIMIT);
        if (frame_of(emitter->frames, routine)->exists)
            declare_frame(emitter, routine);
    }
    return local_bytes;
}

void emit_reservations(Emitter *emitter)
{
    for (size_t i = 0; i < emitter->module->globals.count; i++) {
        const Variable *global = emitter->module->globals.items[i];
        if (storage_of(emitter, global)->is_indirect)
            c_line(emitter, "%s = vpc_reserve(%" PRIu64 ");", name_of(emitter, global->reference),
                   storage_of(emitter, global)->bytes);
    }
}

/* Reads something that never changes once, at the start of the function. */
static const char *read_at_entry(Emitter *emitter, const char *type, const char *name,
                                 const char *source)
{
    text_format(&emitter->function.entry, "    %s %s = %s;\n", type, name, source);
    return name;
}

const char *c_frame(Emitter *emitter, const Routine *routine)
{
    Function *function = &emitter->function;
    const char *address = "(&frame)", *source = "link";
    for (const Routine *inner = function->routine; inner != routine; inner = inner->parent) {
        address = map_get(&function->frames, inner->parent);
        if (!address) {
            const char *type =
                c_format(emitter, "struct %s *", name_of(emitter, inner->parent->value));
            address = read_at_entry(emitter, type, c_temporary(emitter, "outer"), source);
            map_put(emitter->arena, &function->frames, inner->parent, address);
        }
        if (inner->parent != routine && !map_get(&function->frames, inner->parent->parent))
            source = c_format(emitter, "%s->link", address);
    }
    return address;
}

/* The C variable or the member of a frame. */
static const char *lvalue(Emitter *emitter, const Value *value)
{
    const char *name = name_of(emitter, value);
    if (!is_frame_member(emitter->frames, value))
        return name;
    if (value_owner(value) == emitter->function.routine)
        return c_format(emitter, "frame.%s", name);
    return c_format(emitter, "%s->%s", c_frame(emitter, value_owner(value)), name);
}

const char *c_variable(Emitter *emitter, const Variable *variable)
{
    return lvalue(emitter, variable->reference);
}

const char *c_nonlocal(Emitter *emitter, const Value *value)
{
    const char *place = lvalue(emitter, value);
    if (value->kind != VALUE_VARIABLE || storage_of(emitter, value->variable)->is_indirect)
        return read_at_entry(emitter, c_type(value->type), c_local_name(emitter, value->name),
                             place);
    if (is_scalar(value->variable) || value->variable->contents)
        return c_format(emitter, "((vpc_address)&%s)", place);
    return place;
}

static void emit_variable(Emitter *emitter, const Variable *variable)
{
    const Value *reference = variable->reference;
    const Storage *storage = storage_of(emitter, variable);
    const char *initial = is_scalar(variable) ? "0" : NULL;
    if (storage->is_indirect) {
        emit_stack_check(emitter, storage->bytes);
        initial = c_define(emitter, reference,
                           c_format(emitter, "__builtin_alloca_with_align(%" PRIu64 ", %u)",
                                    storage->bytes, 8 * storage->alignment));
    }
    if (is_frame_member(emitter->frames, reference)) {
        if (initial)
            c_line(emitter, "%s = %s;", lvalue(emitter, reference), initial);
    } else if (!storage->is_indirect) {
        c_line(emitter, "%s%s;", declarator(emitter, reference), initial ? " = 0" : "");
    }
}

void emit_variables(Emitter *emitter)
{
    const Routine *routine = emitter->function.routine;
    const Frame *frame = frame_of(emitter->frames, routine);
    if (frame->exists)
        c_line(emitter, "struct %s frame;", name_of(emitter, routine->value));
    if (frame->exists && frame->is_linked)
        c_line(emitter, "frame.link = link;");
    for (size_t i = 0; i < frame->members.count; i++) {
        const Value *member = frame->members.items[i];
        if (member->kind != VALUE_VARIABLE)
            c_line(emitter, "%s = %s;", lvalue(emitter, member), c_value(emitter, member));
    }
    for (size_t i = 0; i < routine->variables.count; i++)
        emit_variable(emitter, routine->variables.items[i]);
}
