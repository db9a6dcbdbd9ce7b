/* Alias pairs, points-to sets and effects, each in the baseline and in the precise form. */
#include "analyses/alias.h"
#include "analyses/calls.h"
#include "analyses/effects.h"
#include "ir/clone.h"
#include "ir/reference.h"
#include "tests/analyses/alias/harness.h"

static const char declarations[] =
    "program test(output);"
    "type vec = array [0..9] of integer; small = array [0..1] of integer; link = ^node;"
    "node = record v: vec; key: integer; next, other: link end;"
    "pair = record one, two: vec; count: integer end;"
    "pun = record case boolean of true: (p: link; v: vec); false: (q: link; w: small) end;"
    "var a, b: vec; m: array [0..3] of vec; r: pair; i, k: integer;"
    "p, q, s: link; u: pun; f: file of link; copy: node;";

#define BOTH "procedure both(var x, y: vec); begin x[i] := 101; y[k] := 102 end;"
#define APPLY "procedure apply(procedure g(var x, y: vec); var v, w: vec); begin g(v, w) end;"
#define PUSH "procedure push(var h: link); var n: link; begin new(n); n^.next := h; h := n end;"
#define KEYS "procedure keys(x, y: link); begin x^.key := 101; y^.key := 102 end;"
#define P_AND_Q "p^.key := 101; q^.key := 102 end."

/* Whether the places that get 101 and 102 can meet. The baseline says yes to all of these. */
static const struct {
    bool meet;
    const char *rest;
} pairs[] = {
    {false, BOTH "begin both(a, b); both(b, a) end."},
    {true, BOTH "begin both(a, b); both(a, a) end."},
    {true, BOTH "begin end."},
    {false, BOTH "procedure dead; begin both(a, a) end; begin both(a, b) end."},
    {false, BOTH "begin both(m[0], m[1]); both(r.one, r.two) end."},
    {false,
     BOTH "procedure rows; var j: integer; begin for j := 0 to 2 do both(m[j], m[j + 1]) end;"
          "begin rows end."},
    {true, BOTH "begin both(m[i], m[k]) end."},
    {false, BOTH "procedure turn(var x, y, z: vec); begin both(x, y); if i > 0 then turn(y, z, x) "
                 "end; begin turn(a, b, m[i]) end."},
    {true, BOTH "procedure turn(var x, y, z: vec); begin both(x, y); if i > 0 then turn(y, z, x) "
                "end; begin turn(a, b, a) end."},
    {false, BOTH "procedure deep(var x: vec); var own: vec; begin both(x, own); deep(own) end;"
                 "begin deep(a) end."},
    {false, BOTH APPLY "procedure idle(var x, y: vec); begin end;"
                       "procedure twice(procedure g(var x, y: vec)); begin g(a, a) end;"
                       "begin apply(both, a, b); twice(idle) end."},
    {true, BOTH APPLY "begin apply(both, a, a) end."},
    {false, "procedure g(var x: vec); begin x[i] := 101; a[k] := 102 end;"
            "procedure h(var x: vec); begin end; begin g(b); h(a) end."},
    {true, "procedure g(var c: integer); begin c := 101; a[k] := 102 end; begin g(a[i]) end."},
    {false, "procedure g(var c: integer); begin c := 101; r.one[k] := 102 end;"
            "begin g(r.count) end."},
    {false, "procedure g(var x: vec); procedure h(var y: vec); begin x[i] := 101; y[k] := 102 end;"
            "begin h(b) end; begin g(a) end."},
    {true, "procedure g(var x: vec); procedure h(var y: vec); begin x[i] := 101; y[k] := 102 end;"
           "begin h(b) end; begin g(a); g(b) end."},
    {true, "procedure idle(var y: vec); begin end;"
           "procedure g(var x: vec; procedure old(var y: vec)); var own: vec;"
           "procedure h(var y: vec); begin own[i] := 101; y[k] := 102 end;"
           "begin old(x); g(own, h) end; begin g(a, idle) end."},
    {false, "procedure g(var x, y: array [l..h: integer] of integer);"
            "begin x[i] := 101; y[k] := 102 end; begin g(m[0], m[1]); g(a, b) end."},
    {true, "procedure g(var x: array [l..h: integer] of vec; var y: vec);"
           "begin x[i, i] := 101; y[k] := 102 end; begin g(m, m[2]) end."},
    {true, "procedure g(var c: vec; var n: small); begin c[0] := 101; n[0] := 102 end;"
           "begin g(u.v, u.w) end."},
    {false, "begin new(p); new(q);" P_AND_Q},
    {true, "begin new(p); new(q); p^.next := q; p := p^.next;" P_AND_Q},
    {false, "begin new(s); new(s^.next); new(s^.other); p := s^.next; q := s^.other;" P_AND_Q},
    {false, PUSH "begin push(p); push(q); push(p); p := p^.next;" P_AND_Q},
    {false, PUSH KEYS "begin push(p); push(q); keys(p, q); keys(q, p) end."},
    {true, PUSH KEYS "begin push(p); push(p); keys(p, p^.next) end."},
    {false, PUSH BOTH "begin push(p); push(q); both(p^.v, q^.v); both(p^.v, a) end."},
    {true,
     "function same(x: link): link; begin same := x end; begin new(p); q := same(p);" P_AND_Q},
    {true, "begin new(s); new(p); s^.next := p; copy := s^; q := copy.next;" P_AND_Q},
    {true, "begin new(p); u.p := p; q := u.q;" P_AND_Q},
    {true, "begin new(p); rewrite(f); write(f, p); reset(f); read(f, q);" P_AND_Q},
};

static Module *compile_rest(Arena *arena, const char *rest, const char *passes)
{
    return compile_text(arena, arena_format(arena, "%s%s", declarations, rest), passes);
}

START_TEST(places_meet_only_where_the_program_makes_them)
{
    Arena *arena = arena_create();
    Module *module = compile_rest(arena, pairs[_i].rest, LOWERED);
    Analyses baseline = analyses_open(module), precise = precise_analyses(module);
    const Value *first = place_of(module, 101), *second = place_of(module, 102);
    ck_assert(may_overlap(&baseline, first, second));
    ck_assert_int_eq(may_overlap(&precise, first, second), pairs[_i].meet);
    ck_assert_int_eq(may_overlap(&precise, second, first), pairs[_i].meet);
    analyses_close(&baseline);
    analyses_close(&precise);
    arena_destroy(arena);
}
END_TEST

/* Whether the last call in `probe` can write the place that gets 101. */
static const struct {
    bool writes;
    const char *rest;
} calls[] = {
    {false, "procedure one; begin b[i] := 0 end; procedure two; begin a[i] := 0 end;"
            "procedure any(procedure g); begin g end;"
            "procedure probe(procedure g); begin a[k] := 101; g end;"
            "begin probe(one); any(two) end."},
    {true, "procedure two; begin a[i] := 0 end; procedure any(procedure g); begin g end;"
           "procedure probe; begin a[k] := 101; any(two) end; begin probe end."},
    {true,
     "procedure any(procedure g); begin g end;"
     "procedure outer(var x: vec); procedure inner; begin x[0] := 0 end; begin any(inner) end;"
     "procedure probe; var own: vec; begin own[k] := 101; outer(own) end; begin probe end."},
    {true, "procedure idle; begin end; procedure probe(procedure old); var own: vec;"
           "procedure inner; begin own[0] := 0 end; begin old; own[k] := 101; probe(inner) end;"
           "begin probe(idle) end."},
    {false, "procedure touch; begin q^.key := 0 end; procedure probe; begin p^.key := 101; touch "
            "end; begin new(p); new(q); probe end."},
    {true, "procedure probe(x, y: link); begin x^.key := 101; if i > 0 then probe(y, x) end;"
           "begin new(p); new(q); probe(p, q) end."},
};

START_TEST(calls_write_what_their_targets_do)
{
    Arena *arena = arena_create();
    Module *module = compile_rest(arena, calls[_i].rest, LOWERED);
    const Op *call = last_op(routine_named(module, "probe"), OP_CALL);
    Analyses baseline = analyses_open(module), precise = precise_analyses(module);
    Effects vague = op_effects(&baseline, arena, call), exact = op_effects(&precise, arena, call);
    ck_assert(places_may_overlap(&baseline, &vague.writes, place_of(module, 101)));
    ck_assert_int_eq(places_may_overlap(&precise, &exact.writes, place_of(module, 101)),
                     calls[_i].writes);
    analyses_close(&baseline);
    analyses_close(&precise);
    arena_destroy(arena);
}
END_TEST

START_TEST(a_resolved_parameter_makes_no_false_recursion)
{
    Arena *arena = arena_create();
    Module *module = compile_rest(arena,
                                  "procedure leaf; begin end;"
                                  "procedure low(procedure g); begin g end;"
                                  "procedure middle; begin low(leaf) end;"
                                  "procedure high(procedure g); begin g end;"
                                  "begin high(middle) end.",
                                  LOWERED);
    Analyses baseline = analyses_open(module), precise = precise_analyses(module);
    ck_assert(routine_is_recursive(&baseline, routine_named(module, "middle")));
    ck_assert(!routine_is_recursive(&precise, routine_named(module, "middle")));
    analyses_close(&baseline);
    analyses_close(&precise);
    arena_destroy(arena);
}
END_TEST

static Value *stored_place(const Op *loop, int64_t number)
{
    FOR_EACH_NESTED_OP(op, op_region(loop, 0))
        if (op->opcode == OP_STORE && value_equals(op_operand(op, 1), number))
            return op_operand(op, 0);
    return NULL;
}

START_TEST(younger_values_get_their_answers_from_their_definitions)
{
    Arena *arena = arena_create();
    Module *module = compile_rest(arena,
                                  PUSH "begin push(p); push(q); for i := 1 to 9 do begin "
                                       "p^.key := 101; q^.key := 102; p := p^.next; "
                                       "if odd(i) then q := q^.next end end.",
                                  PROMOTED);
    Analyses precise = precise_analyses(module);
    ck_assert(!may_overlap(&precise, place_of(module, 101), place_of(module, 102)));

    Op *loop = last_op(module->main, OP_FOR);
    Builder builder = builder_before(loop);
    const Op *copy = clone_op(&builder, &(Cloner){.arena = arena}, loop);
    const Value *first = stored_place(copy, 101), *second = stored_place(copy, 102);
    ck_assert(!may_overlap(&precise, first, second));
    ck_assert(may_overlap(&precise, first, stored_place(loop, 101)));

    builder = builder_before(op_region(copy, 0)->last);
    Value *either = build_select(&builder, constant_mask(module, true),
                                 (Value *)block_pointer(first), (Value *)block_pointer(second));
    const Value *block = build_deref(&builder, either, reference_root(first)->shape);
    ck_assert(may_overlap(&precise, block, first) && may_overlap(&precise, block, second));
    analyses_close(&precise);
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, places_meet_only_where_the_program_makes_them, 0, COUNT_OF(pairs));
    tcase_add_loop_test(tests, calls_write_what_their_targets_do, 0, COUNT_OF(calls));
    tcase_add_test(tests, a_resolved_parameter_makes_no_false_recursion);
    tcase_add_test(tests, younger_values_get_their_answers_from_their_definitions);
}
