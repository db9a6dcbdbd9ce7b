/* Seeded programs that pass places, pointers and routines around and link nodes in every way. They
 * compute nothing of interest, and end only in an error. */
#ifndef VPC_TESTS_ANALYSES_ALIAS_RANDOM_PROGRAM_H
#define VPC_TESTS_ANALYSES_ALIAS_RANDOM_PROGRAM_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "support/text.h"

enum { ROUTINE_COUNT = 3, NESTING_LIMIT = 2 };

/* `$x` is a random choice from the rule x, `$S` a statement and `$A` some accesses. `#1` and `#2`
 * are two pointer variables and `#3` is a link, all of which stay the same throughout one
 * statement. */
static const struct {
    char name;
    const char *choices; /* separated by '|' */
} rules[] = {
    {'p', "a|a|b|b|p|h|g1|g2|g3|r.p"},
    {'l', "left|left|left|right|right|up"},
    {'i', "0|1|j|j|1 - j|tick mod 2"},
    {'v', "x|y|x|y|own|v1|v2|m[$i]|m[$i]|r.one|r.two|#1^.v|#2^.v"},
    {'n', "n|k|r.count|$v[$i]|$v[$i]|#1^.key|#2^.key"},
    {'a', "nil|nil|#1|#2|#1^.#3"},
    {'h', "$p|$p|$p|#1^.$l"},
    {'f', "f0|f1|f2|inner|inner|g"},
    {'c', "inner($v, $v, $n, $h, $a)|g($v, $v, $n, $h, $a)|apply($f, $v, $v, $n, $h, $a)|"
          "f0($v, $v, $n, $h, $a)|f1($v, $v, $n, $h, $a)|f2($v, $v, $n, $h, $a)"},
    {'s', "$n := $n|$v := $v|$p := $c|$p := $c|t := $c|t := $c|"
          "new($p)|$p := nil|$p := #1|$p := #1^.#3|new(#1^.#3)|#1^.#3 := nil|"
          "new(t); t^.#3 := #1; #1 := t|new(t); #1^.#3 := t; #1 := t|"
          "new(t); t^.#3 := #1^.#3; #1^.#3 := t|new(t); t^.$l := $c; t^.$l := $c; $p := t|"
          "if #1^.#3 <> nil then #1^.#3 := #1^.#3^.$l|"
          "t := #1; j := 0; while (t <> nil) and (j < 5) do "
          "begin t^.key := j; j := j + 1; t := t^.#3 end; j := 0|"
          "if coin then $S else $S|if coin then $S|repeat $S; $S until coin|$w"},
    {'w', "#1^.#3 := #2|#1^.#3 := $c|#1^.#3 := #2^.$l|new(t); t^.$l := #2; #1^.#3 := t|"
          "new(t); #2 := t; t^.#3 := $p; $p := t|#1^ := #2^|u.one := #1; $p := u.two|"
          "t := f0(u.v, u.w, u.v[1], $h, nil)|if coin then goto 9"},
};

static const char preamble[] =
    "program random(output); label 9;\n"
    "type link = ^node; vec = array [0..1] of integer;\n"
    "node = record key: integer; v: vec; left, right, up: link end;\n"
    "var g1, g2, g3: link; v1, v2: vec; m: array [0..1] of vec; k, tick, depth: integer;\n"
    "r: record one, two: vec; count: integer; p: link end;\n"
    "u: record case boolean of true: (one: link; v: vec); false: (two: link; z: integer; w: vec) "
    "end;\n"
    "function coin: boolean; begin tick := (tick * 37 + 11) mod 101; coin := odd(tick) end;\n";

#define PARAMETERS "var x, y: vec; var n: integer; var h: link; p: link"

typedef struct {
    Text text;
    uint64_t state;
    const char *fixed[3];
    int nesting;
} Writer;

static inline size_t random_below(Writer *writer, size_t bound)
{
    writer->state = (writer->state * UINT64_C(6364136223846793005)) + 1;
    return (size_t)(writer->state >> 33) % bound;
}

static inline const char *choose(Writer *writer, char name)
{
    size_t rule = 0, count = 1;
    while (rules[rule].name != name)
        rule++;
    const char *choice = rules[rule].choices;
    for (const char *c = choice; *c; c++)
        count += *c == '|';
    for (size_t skipped = random_below(writer, count); skipped > 0; skipped--)
        choice = strchr(choice, '|') + 1;
    return arena_copy(writer->text.arena, choice, strcspn(choice, "|"));
}

static inline void write_statement(Writer *writer, const char *pattern);

static inline void expand(Writer *writer, const char *pattern)
{
    for (const char *c = pattern; *c; c++) {
        if (*c == '#')
            text_add(&writer->text, writer->fixed[*++c - '1']);
        else if (*c != '$')
            text_add_char(&writer->text, *c);
        else if (*++c == 'S')
            write_statement(writer, writer->nesting < NESTING_LIMIT ? "$s" : "$n := $n");
        else if (*c == 'A')
            write_statement(writer, "$n := $n; $v[$i] := $n");
        else
            expand(writer, choose(writer, *c));
    }
}

/* A pointer that the statement follows is first given a node, if it has none. */
static inline void write_statement(Writer *writer, const char *pattern)
{
    Writer inner = {
        .text.arena = writer->text.arena, .state = writer->state, .nesting = writer->nesting + 1};
    for (size_t i = 0; i < 3; i++)
        inner.fixed[i] = choose(&inner, i < 2 ? 'p' : 'l');
    expand(&inner, pattern);
    writer->state = inner.state;

    const char *body = text_string(&inner.text);
    text_add(&writer->text, "begin ");
    for (size_t i = 0; i < 2; i++)
        if (strstr(body, arena_format(inner.text.arena, "%s^", inner.fixed[i])))
            text_format(&writer->text, "if %s = nil then new(%s); ", inner.fixed[i],
                        inner.fixed[i]);
    text_format(&writer->text, "%s end", body);
}

static inline void write_body(Writer *writer, const char *name, size_t most)
{
    text_format(&writer->text,
                "begin %s := nil; j := 0; if depth < 3 then begin depth := depth + 1;\n", name);
    for (size_t count = 1 + random_below(writer, most); count > 0; count--)
        expand(writer, "  $S; $A;\n");
    text_format(&writer->text, "%s := %s; depth := depth - 1 end end;\n", name,
                choose(writer, 'p'));
}

/* Each routine has a nested one, which sees either its own parameters or the outer ones. In
 * `apply`, `g` is a parameter; elsewhere it is a function that returns what it is given. */
static inline void write_routine(Writer *writer, const char *name)
{
    text_format(&writer->text,
                "function %s; var a, b, t: link; own: vec; j: integer;\n"
                "function inner(%s): link; var t: link;\n",
                name,
                random_below(writer, 2)
                    ? PARAMETERS
                    : "var x, y0: vec; var n0: integer; var h0: link; p0: link");
    write_body(writer, "inner", 2);
    write_body(writer, name, 5);
}

static inline const char *random_program(Arena *arena, uint64_t seed)
{
    Writer writer = {.text.arena = arena, .state = seed * UINT64_C(0x9e3779b97f4a7c15)};
    text_add(&writer.text, preamble);
    text_add(&writer.text,
             "function g(" PARAMETERS "): link; begin g := p end;\n"
             "function apply(function g(" PARAMETERS "): link; " PARAMETERS "): link; forward;\n");
    for (int i = 0; i < ROUTINE_COUNT; i++)
        text_format(&writer.text, "function f%d(" PARAMETERS "): link; forward;\n", i);
    for (int i = 0; i < ROUTINE_COUNT; i++)
        write_routine(&writer, arena_format(arena, "f%d", i));
    write_routine(&writer, "apply");
    text_add(&writer.text, "begin tick := 1; 9: depth := 0; repeat g3 := f0(v1, v2, k, g1, nil);\n"
                           "g3 := apply(f1, m[0], m[1], r.count, g2, nil);\n"
                           "g3 := f2(r.one, v2, v1[0], r.p, g1) until false end.\n");
    return text_string(&writer.text);
}

#endif
