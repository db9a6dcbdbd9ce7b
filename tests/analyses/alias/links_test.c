/* The shapes of lists and trees as people build them, and the dependences of a walk. */
#include "analyses/dependence.h"
#include "analyses/links.h"
#include "ir/reference.h"
#include "tests/analyses/alias/harness.h"

#define CONS                                         \
    "function cons(l, r: link): link; var n: link; " \
    "begin new(n); n^.left := l; n^.right := r; cons := n end;"
#define GROW                                                                              \
    "function grow(d: integer): link; var n: link; begin if d = 0 then grow := nil else " \
    "begin new(n); n^.left := grow(d - 1); n^.right := grow(d - 1); grow := n end end;"
#define EACH "for i := 1 to k do "
#define PUSH_ALL EACH "begin new(p); p^.left := root; root := p end;"

/* What must be proved of the links `left` and `right`, and what is true of them. */
#define TREE LINKAGE_TREE, LINKAGE_TREE
#define LIST_OF_NODES LINKAGE_ACYCLIC, LINKAGE_TREE
#define SPLICED LINKAGE_ACYCLIC, LINKAGE_ACYCLIC
#define SHARED LINKAGE_UNKNOWN, LINKAGE_ACYCLIC
#define RING LINKAGE_UNKNOWN, LINKAGE_UNKNOWN

static const struct {
    Linkage least, most;
    bool needs_promotion;
    const char *routines, *statements;
} structures[] = {
    {LIST_OF_NODES, false, "", PUSH_ALL},
    {LIST_OF_NODES, false,
     "procedure push(var h: link); var n: link; begin new(n); n^.left := h; h := n end;",
     EACH "push(root);"},
    {LIST_OF_NODES, false, CONS, EACH "root := cons(root, nil);"},
    {LIST_OF_NODES, false, "procedure make(var n: link); begin new(n); n^.key := k end;",
     EACH "begin make(p); p^.left := root; root := p end;"},
    {TREE, false, "",
     EACH "begin new(p); p^.left := nil; if root = nil then root := p else q^.left := p; q := p "
          "end;"},
    {TREE, false, "", "new(root); q := root;" EACH "begin new(q^.left); q := q^.left end;"},
    {TREE, false, CONS,
     "root := cons(nil, nil); q := root;" EACH
     "begin q^.left := cons(nil, nil); q := q^.left end;"},
    {TREE, false, "",
     "new(root); q := root;" EACH "begin new(p); p^.up := q; q^.left := p; q := p end;"},
    {TREE, false, GROW, "root := grow(k);"},
    {TREE, false,
     CONS "function full(d: integer): link; begin if d = 0 then full := nil "
          "else full := cons(full(d - 1), full(d - 1)) end;",
     "root := full(k);"},
    {TREE, false,
     "procedure build(var t: link; d: integer); begin if d = 0 then t := nil else "
     "begin new(t); build(t^.left, d - 1); build(t^.right, d - 1) end end;",
     "build(root, k);"},
    {TREE, false,
     "procedure insert(var t: link; x: integer); begin if t = nil then begin new(t); t^.key := x "
     "end else if x < t^.key then insert(t^.left, x) else insert(t^.right, x) end;",
     EACH "insert(root, i);"},
    {TREE, false,
     "procedure hang(var t: link; n: link); begin if t = nil then t := n "
     "else if n^.key < t^.key then hang(t^.left, n) else hang(t^.right, n) end;",
     EACH "begin new(p); p^.key := i; hang(root, p) end;"},
    {TREE, true,
     "function add(t: link; x: integer): link; begin if t = nil then new(t) else if x < t^.key "
     "then t^.left := add(t^.left, x) else t^.right := add(t^.right, x); add := t end;",
     EACH "root := add(root, i);"},
    {SPLICED, true, "", PUSH_ALL "q := root^.left; new(p); p^.left := q^.left; q^.left := p;"},
    {SPLICED, true, "", PUSH_ALL "root^.left := root^.left^.left;"},
    {SHARED, false, CONS GROW, "p := grow(k); root := cons(p, p);"},
    {TREE, true, GROW, "root := grow(k); new(p); p^.left := p;"},
    {SHARED, false, "",
     "new(root); new(p); root^.left := p; new(q); q^.left := p; if odd(k) then root := q;"},
    {RING, false, "procedure keep(x: link); begin q := x end;",
     "new(p); keep(p); p^.left := q; root := p;"},
    {RING, false, "", "new(root); root^.left := root;"},
    {RING, false, "", "new(root); new(p); root^.left := p; p^.right := root;"},
    {RING, false, "", "new(q); root := q;" PUSH_ALL "q^.left := root;"},
    {RING, false, GROW, "root := grow(k); root^.left^.left := root;"},
    {RING, false, "", PUSH_ALL "q := root^.left; new(p); p^.left := root; q^.left := p;"},
    {RING, false, "", PUSH_ALL "root^.left^ := root^;"},
    {RING, false, "procedure put(var t: link; n: link); begin t := n end;",
     "new(root); put(root^.left, root);"},
    {RING, false, "procedure tie; begin q := p end;", "new(p); tie; p^.left := q; root := p;"},
    {RING, false, "", "new(root); u.one := root; root^.left := u.two;"},
};

static Module *compile_structure(Arena *arena, const char *routines, const char *statements,
                                 const char *passes)
{
    const char *text =
        arena_format(arena,
                     "program test(input, output); type link = ^node;"
                     "node = record key: integer; left, right, up: link end;"
                     "var root, p, q: link; i, k: integer;"
                     "u: record case boolean of true: (one: link); false: (two: link) end; %s"
                     "begin read(k); %s p := root; while p <> nil do begin p^.key := 101;"
                     "if odd(k) then p := p^.left else p := p^.right; k := k div 2 end end.",
                     routines, statements);
    return compile_text(arena, text, passes);
}

static Linkage linkage_of_walk(Analyses *analyses, const Op *walk)
{
    const Value *links[2];
    size_t count = 0;
    FOR_EACH_NESTED_OP(op, op_region(walk, 0))
        if (op->opcode == OP_FIELD && op_result(op, 0)->shape->type == TYPE_POINTER && count < 2)
            links[count++] = op_result(op, 0);
    ck_assert_uint_eq(count, 2);
    return linkage_of(analyses, links, count);
}

static bool has_carried_dependence(Analyses *analyses, Arena *arena, const Op *loop)
{
    DependenceList dependences = loop_dependences(analyses, arena, loop, INT32_MAX);
    for (size_t i = 0; i < dependences.count; i++)
        if (dependences.items[i].carried)
            return true;
    return false;
}

START_TEST(structures_have_their_linkage)
{
    static const char *const stages[] = {LOWERED, PROMOTED, INLINED};
    for (size_t stage = structures[_i].needs_promotion; stage < COUNT_OF(stages); stage++) {
        Arena *arena = arena_create();
        Module *module = compile_structure(arena, structures[_i].routines,
                                           structures[_i].statements, stages[stage]);
        Analyses baseline = analyses_open(module), precise = precise_analyses(module);
        const Op *walk = last_op(module->main, OP_WHILE);
        Linkage linkage = linkage_of_walk(&precise, walk);
        ck_assert_msg(linkage >= structures[_i].least && linkage <= structures[_i].most,
                      "%d after '%s'", linkage, stages[stage]);
        ck_assert_int_eq(linkage_of_walk(&baseline, walk), LINKAGE_UNKNOWN);
        ck_assert(has_carried_dependence(&baseline, arena, walk));
        if (stage > 0)
            ck_assert_int_eq(has_carried_dependence(&precise, arena, walk),
                             linkage == LINKAGE_UNKNOWN);
        analyses_close(&baseline);
        analyses_close(&precise);
        arena_destroy(arena);
    }
}
END_TEST

/* A loop over a list that was built by pushing, and whether its iterations depend on each other. */
static const struct {
    bool carries;
    const char *body;
} walks[] = {
    {false, "p^.key := p^.key + 1; p := p^.left"},
    {false, "p := p^.left^.left; p^.key := p^.key + 1"},
    {false, "p^.up^.key := p^.up^.key + 1; p := p^.left"},
    {true, "p^.left^.left^.key := p^.key; p := p^.left"},
    {true, "p^.key := p^.key + 1; if odd(i) then p := p^.left"},
    {true, "p^.key := p^.key + 1; if odd(i) then p := p^.left else p := root"},
    {true,
     "p^.key := p^.key + 1; root := p^.left; if odd(i) then p := root else p := q; q := root"},
};

START_TEST(only_a_steady_walk_is_free_of_dependences)
{
    Arena *arena = arena_create();
    const char *statements =
        arena_format(arena,
                     EACH "begin new(p); new(p^.up); p^.left := root; root := p end; q := nil;" EACH
                          "begin %s end;",
                     walks[_i].body);
    Module *module = compile_structure(arena, "", statements, PROMOTED);
    Analyses precise = precise_analyses(module);
    ck_assert_int_eq(has_carried_dependence(&precise, arena, last_op(module->main, OP_FOR)),
                     walks[_i].carries);
    analyses_close(&precise);
    arena_destroy(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, structures_have_their_linkage, 0, COUNT_OF(structures));
    tcase_add_loop_test(tests, only_a_steady_walk_is_free_of_dependences, 0, COUNT_OF(walks));
}
