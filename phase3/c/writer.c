/* The text of a C function: lines, literals, names and nesting. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "phase3/c/emitter.h"

enum { INDENT = 4, BRACE_LIMIT = 24, STEM_LIMIT = 48 };

const char *c_format(Emitter *emitter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(emitter->arena, format, arguments);
    va_end(arguments);
    return text;
}

static const char *current_file(Emitter *emitter)
{
    const char *file = emitter->function.location.file;
    return file ? file : "";
}

void c_line(Emitter *emitter, const char *format, ...)
{
    Function *function = &emitter->function;
    if (emitter->options->line_directives && function->location.line > 0) {
        const char *file = current_file(emitter);
        text_format(&function->body, "#line %" PRIu32 " %s\n", function->location.line,
                    c_string(emitter, file, strlen(file)));
    }
    text_format(&function->body, "%*s", (int)function->depth * INDENT, "");
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&function->body, format, arguments);
    va_end(arguments);
    text_add_char(&function->body, '\n');
}

/* A question mark is escaped because it could begin a trigraph. */
const char *c_string(Emitter *emitter, const void *bytes, size_t length)
{
    Text text = {.arena = emitter->arena};
    text_add_char(&text, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = ((const unsigned char *)bytes)[i];
        if (byte < ' ' || byte > '~')
            text_format(&text, "\\%03o", byte);
        else if (strchr("\"\\?", byte))
            text_format(&text, "\\%c", byte);
        else
            text_add_char(&text, (char)byte);
    }
    text_add_char(&text, '"');
    return text_string(&text);
}

const char *c_bare(Emitter *emitter, const char *expression)
{
    size_t length = 0;
    for (int open = 0; expression[length] == '(' || open > 0;) {
        open += (expression[length] == '(') - (expression[length] == ')');
        length++;
        if (open == 0)
            break;
    }
    bool is_enclosed = length > 0 && !expression[length];
    return is_enclosed ? arena_copy(emitter->arena, expression + 1, length - 2) : expression;
}

void c_add_item(Text *list, const char *item)
{
    text_format(list, "%s%s", list->length ? ", " : "", item);
}

const char *c_where(Emitter *emitter)
{
    const char *file = current_file(emitter);
    const char *name = dictionary_get(&emitter->files, file, strlen(file));
    if (!name) {
        name = c_format(emitter, "source%zu", emitter->files.count + 1);
        dictionary_put(emitter->arena, &emitter->files, file, strlen(file), name);
        text_format(&emitter->declarations, "static const char %s[] = %s;\n", name,
                    c_string(emitter, file, strlen(file)));
    }
    return c_format(emitter, "%s, %" PRIu32, name, emitter->function.location.line);
}

static const char *stem_of(Emitter *emitter, const char *source_name)
{
    Text stem = {.arena = emitter->arena};
    for (const char *next = source_name; next && *next && stem.length < STEM_LIMIT; next++)
        if (isalpha((unsigned char)*next) ||
            (stem.length > 0 && (isdigit((unsigned char)*next) || *next == '_')))
            text_add_char(&stem, *next);
    return stem.length ? text_string(&stem) : "unnamed";
}

/* A name from the source ends in an underscore, and in a number after that unless it is the first
 * of its stem. No keyword, library function or name of the emitter's own looks like that. */
static const char *take_name(Emitter *emitter, Dictionary *stems, const char *source_name)
{
    const char *stem = stem_of(emitter, source_name);
    unsigned *count = dictionary_get(stems, stem, strlen(stem));
    if (!count) {
        const unsigned *in_module = dictionary_get(&emitter->stems, stem, strlen(stem));
        count = NEW(emitter->arena, unsigned);
        *count = in_module ? *in_module : 0;
        dictionary_put(emitter->arena, stems, stem, strlen(stem), count);
    }
    ++*count;
    return *count == 1 ? c_format(emitter, "%s_", stem) : c_format(emitter, "%s_%u", stem, *count);
}

const char *c_module_name(Emitter *emitter, const char *source_name)
{
    return take_name(emitter, &emitter->stems, source_name);
}

const char *c_local_name(Emitter *emitter, const char *source_name)
{
    if (!source_name)
        return c_temporary(emitter, "t");
    return take_name(emitter, &emitter->function.stems, source_name);
}

const char *c_temporary(Emitter *emitter, const char *stem)
{
    return c_format(emitter, "%s%u", stem, ++emitter->function.temporaries);
}

const char *c_declare(Emitter *emitter, const char *type, const char *stem, const char *initial)
{
    const char *name = c_temporary(emitter, stem);
    c_line(emitter, "%s %s = %s;", type, name, c_bare(emitter, initial));
    return name;
}

static bool is_too_deep(const Emitter *emitter)
{
    return emitter->function.depth >= BRACE_LIMIT;
}

static const char *jump_unless(Emitter *emitter, const char *condition)
{
    const char *label = c_temporary(emitter, "end");
    if (*condition)
        c_line(emitter, "if (!(%s)) goto %s;", c_bare(emitter, condition), label);
    return label;
}

Block c_if(Emitter *emitter, const char *condition)
{
    if (is_too_deep(emitter))
        return (Block){.end = jump_unless(emitter, condition)};
    c_line(emitter, "if (%s) {", c_bare(emitter, condition));
    emitter->function.depth++;
    return (Block){0};
}

void c_else(Emitter *emitter, Block *block)
{
    if (block->end) {
        const char *start = block->end;
        block->end = c_temporary(emitter, "end");
        c_line(emitter, "goto %s;", block->end);
        c_line(emitter, "%s:;", start);
        return;
    }
    emitter->function.depth--;
    c_line(emitter, "} else {");
    emitter->function.depth++;
}

Block c_loop(Emitter *emitter, const char *start, const char *condition, const char *step)
{
    if (is_too_deep(emitter)) {
        const char *top = c_temporary(emitter, "top");
        c_line(emitter, "%s;", start);
        c_line(emitter, "%s:;", top);
        return (Block){jump_unless(emitter, condition), top, step};
    }
    c_line(emitter, *condition ? "for (%s; %s; %s) {" : "for (%s;%s;%s) {", start, condition, step);
    emitter->function.depth++;
    return (Block){0};
}

void c_end(Emitter *emitter, Block block)
{
    if (block.top)
        c_line(emitter, "%s; goto %s;", block.step, block.top);
    if (block.end) {
        c_line(emitter, "%s:;", block.end);
        return;
    }
    emitter->function.depth--;
    c_line(emitter, "}");
}

void c_unroll(Emitter *emitter, unsigned times)
{
    if (!is_too_deep(emitter))
        c_line(emitter, "#pragma GCC unroll %u", times);
}
