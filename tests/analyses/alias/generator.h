/* Seeded programs from two grammars. They compute nothing of interest, and end only in an error.
 *
 * In a rule, `$x` is a random choice from the rule x. `@x` is the same with new values for `#1` and
 * `#2`, two pointer variables, and `#3`, a link. The rule P is the program.
 */
#ifndef VPC_TESTS_ANALYSES_ALIAS_GENERATOR_H
#define VPC_TESTS_ANALYSES_ALIAS_GENERATOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "support/text.h"

/* Deeper than this, `@x` takes the rule's first choice. */
enum { NESTING_LIMIT = 3 };

typedef struct {
    char name;
    const char *choices; /* separated by '|' */
} Rule;

#define COIN \
    "function coin: boolean; begin tick := (tick * 37 + 11) mod 101; coin := odd(tick) end;\n"
#define ENTER " if depth < 3 then begin depth := depth + 1;\n"
#define LEAVE " depth := depth - 1 end end;\n"
#define FORMALS "var x, y: vec; var n: integer; var h: link; p: link"
#define ACTUALS "$v, $v, $n, $h, $a"
#define ROUTINE(name)                                                                          \
    "function " name "; var a, b, t: link; own: vec; j: integer;\n"                            \
    "function inner($F): link; var t: link; begin inner := nil;" ENTER "$B inner := $p;" LEAVE \
    "begin j := 0; " name " := nil;" ENTER "$B $B " name " := $p;" LEAVE

/* Routines that pass places, pointers and each other around. A nested one sees either its own
 * parameters or the outer ones. `g` is a parameter in `apply`, and a plain function elsewhere. */
static const Rule passing_grammar[] = {
    {'P', "program passing(output); label 9; type link = ^node; vec = array [0..1] of integer;\n"
          "node = record key: integer; v: vec; left, right, up: link end;\n"
          "var g1, g2, g3: link; v1, v2: vec; m: array [0..1] of vec; k, tick, depth: integer;\n"
          "r: record one, two: vec; count: integer; p: link end; u: record case boolean of\n"
          "true: (one: link; v: vec); false: (two: link; z: integer; w: vec) end;\n" COIN
          "function g(" FORMALS "): link; begin g := p end;\n"
          "function apply(function g(" FORMALS "): link; " FORMALS "): link; forward;\n"
          "function f0(" FORMALS "): link; forward; function f1(" FORMALS "): link; forward;\n"
          "function f2(" FORMALS "): link; forward;\n$0$1$2$3"
          "begin tick := 1; 9: depth := 0; repeat g3 := f0(v1, v2, k, g1, nil);\n"
          "g3 := apply(f1, m[0], m[1], r.count, g2, nil);\n"
          "g3 := f2(r.one, v2, v1[0], r.p, g1) until false end.\n"},
    {'0', ROUTINE("f0")},
    {'1', ROUTINE("f1")},
    {'2', ROUTINE("f2")},
    {'3', ROUTINE("apply")},
    {'F', FORMALS "|var x, y0: vec; var n0: integer; var h0: link; p0: link"},
    {'B', "@S; @A;\n|@S; @A;\n@S; @A;\n"},
    {'S', "begin end|begin $G $s end|begin $G $s end|begin $G $s end|begin $G $s end"},
    {'A', "begin $G $n := $n; $v[$i] := $n; $n := $v[$i] + $n end"},
    {'G', "if #1 = nil then new(#1); if #2 = nil then new(#2);"},
    {'p', "a|a|b|b|p|h|g1|g2|g3|r.p"},
    {'l', "left|left|left|right|right|up"},
    {'i', "0|1|j|j|1 - j|tick mod 2"},
    {'v', "x|y|x|y|own|v1|v2|m[$i]|m[$i]|r.one|r.two|#1^.v|#2^.v"},
    {'n', "n|k|r.count|$v[$i]|$v[$i]|#1^.key|#2^.key"},
    {'a', "nil|nil|#1|#2|#1^.#3"},
    {'h', "$p|$p|$p|#1^.$l"},
    {'f', "f0|f1|f2|inner|inner|g"},
    {'c', "$f(" ACTUALS ")|$f(" ACTUALS ")|apply($f, " ACTUALS ")"},
    {'s', "$v := $v|$p := $c|$p := $c|t := $c|t := $c|t := $c|new($p)|$p := #1|$p := #1^.#3|"
          "new(t); t^.#3 := #1; #1 := t|new(t); #1^.#3 := t; #1 := t|"
          "t := #1; j := 0; while (t <> nil) and (j < 5) do "
          "begin t^.key := j; j := j + 1; t := t^.#3 end; j := 0|"
          "if coin then @S else @S|repeat @S; @S until coin|$w"},
    {'w', "#1^.#3 := #2|#1^.#3 := $c|#1^ := #2^|u.one := #1; $p := u.two|"
          "t := f0(u.v, u.w, u.v[1], $h, nil)|if coin then goto 9"},
    {0},
};

/* A few stores to links that look safe, among moves of pointers that may make them unsafe. */
static const Rule linking_grammar[] = {
    {'P', "program linking(output); type link = ^node; node = record left, right, up: link end;\n"
          "var a, b, t, p, h: link; w: array [0..1] of link; tick, depth: integer;\n" COIN
          "procedure look(x: link; d: integer); begin if (x <> nil) and (d > 0) then\n"
          "begin look(x^.left, d - 1); look(x^.right, d - 1) end end;\n"
          "function f(var h: link; p: link): link; var a, t: link;\n"
          "procedure near; begin $m end; begin f := nil;" ENTER "@T; @T; f := $p;" LEAVE
          "procedure near; begin $m end;\n"
          "begin tick := 1; depth := 0; repeat @N; @S; @T; look($p, 2) until false end.\n"},
    {'p', "a|a|b|b|t|t|t|p|h|w[0]|w[tick mod 2]"},
    {'l', "left|left|left|right"},
    {'m', "$p := $p|$p := t"},
    {'T', "$N|$N|$S"},
    {'N', "begin end|$m|$m|new($p)|near|$p := f($p, $p)|$p := f($p, t)|$p := f($p, nil)|"
          "if #1 <> nil then $p := f(#1^.#3, $p)|if #1 <> nil then $p := #1^.#3|"
          "if #1 <> nil then #1^.up := $p|if #1 <> nil then $p := #1^.up|"
          "if coin then @N else @N|repeat @N; @N until coin"},
    {'S', "begin end|begin new(t); @N; $o; @N; #1 := t end|begin new(t); @N; $i; @N end|"
          "begin new(t); $o; @N; $i end|begin new(t); $o; @N; $o end|begin new(t); $i; @N; $i end|"
          "begin new(t); new(a); t^.#3 := a; @N; $i end|"
          "begin new(t); t^.#3 := f($p, $p); $i end|if #1 <> nil then #1^.#3 := f($p, #1^.$l)|"
          "if #1 <> nil then begin new(t); t^.$l := #1^.$l; @N; $i end|$i|$o"},
    {'o', "if t <> nil then t^.$l := #1"},
    {'i', "if #1 <> nil then #1^.$l := t|if #2 <> nil then #2^.#3 := t"},
    {0},
};

typedef struct {
    const Rule *rules;
    Text text;
    uint64_t state;
} Writer;

typedef struct {
    const char *fixed[3];
    int nesting;
} Frozen;

static inline const char *choose(Writer *writer, char name, bool takes_first)
{
    const Rule *rule = writer->rules;
    while (rule->name != name)
        rule++;
    size_t count = 1;
    for (const char *c = rule->choices; *c; c++)
        count += *c == '|';
    writer->state = (writer->state * UINT64_C(6364136223846793005)) + 1;
    const char *choice = rule->choices;
    for (size_t skipped = takes_first ? 0 : (writer->state >> 33) % count; skipped > 0; skipped--)
        choice += strcspn(choice, "|") + 1;
    return arena_copy(writer->text.arena, choice, strcspn(choice, "|"));
}

static inline void expand(Writer *writer, const Frozen *frozen, const char *pattern)
{
    for (const char *c = pattern; *c; c++) {
        if (*c == '#') {
            text_add(&writer->text, frozen->fixed[*++c - '1']);
        } else if (*c == '$') {
            expand(writer, frozen, choose(writer, *++c, false));
        } else if (*c == '@') {
            Frozen inner = {.nesting = frozen->nesting + 1};
            for (size_t i = 0; i < COUNT_OF(inner.fixed); i++)
                inner.fixed[i] = choose(writer, i < 2 ? 'p' : 'l', false);
            expand(writer, &inner, choose(writer, *++c, inner.nesting > NESTING_LIMIT));
        } else {
            text_add_char(&writer->text, *c);
        }
    }
}

static inline const char *generate(Arena *arena, const Rule *grammar, uint64_t seed)
{
    Writer writer = {grammar, {.arena = arena}, seed * UINT64_C(0x9e3779b97f4a7c15)};
    expand(&writer, &(Frozen){{"", "", ""}, 0}, "$P");
    return text_string(&writer.text);
}

#endif
