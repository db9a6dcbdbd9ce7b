/* Holds the answers about aliases, effects and links to the addresses that the vm uses. */
#include <glob.h>
#include <limits.h>
#include <unistd.h>

#include "analyses/effects.h"
#include "analyses/links.h"
#include "analyses/pointers/points_to.h"
#include "ir/reference.h"
#include "support/graph.h"
#include "support/process.h"
#include "tests/analyses/alias/generator.h"
#include "tests/analyses/alias/harness.h"
#include "tests/analyses/alias/observer.h"

enum { SAMPLE_FUEL = 30000, FAMILY_LIMIT = 8 };

/* A question counts if it is not about two variables, and both of its accesses ran. */
typedef struct {
    size_t questions, gains; /* a gain is a "no" that the baseline cannot give */
    size_t linkages[LINKAGE_TREE + 1];
} Tally;

typedef struct {
    const char *name;
    Analyses baseline, precise;
    Observer observer;
    Tally *tally;
} Trial;

/* Check's own assertions record each success, which would take most of the time. */
static void expect(const Trial *trial, bool holds, const Op *op, const char *claim)
{
    if (!holds)
        ck_abort_msg("%s, line %u: wrongly claimed %s", trial->name, op->location.line, claim);
}

static void judge_collision(Trial *trial, Analyses *analyses, const Touch *first,
                            const Touch *second)
{
    if (!first->reference) {
        Effects effects = op_effects(analyses, trial->observer.arena, first->op);
        const PlaceSet *places = first->writes ? &effects.writes : &effects.reads;
        bool is_constant = reference_root(second->reference)->kind == VALUE_VARIABLE &&
                           reference_root(second->reference)->variable->contents;
        expect(trial, is_constant || places_may_overlap(analyses, places, second->reference),
               first->op, "that a call leaves a place alone");
        return;
    }
    expect(trial, may_overlap(analyses, first->reference, second->reference), first->op,
           "that two places never meet");
    if (in_different_iterations(first, second))
        expect(trial,
               !meet_only_within_iteration(analyses, op_enclosing_loop(first->op), first->reference,
                                           second->reference),
               first->op, "that a walk never returns");
}

static void judge_collisions(Trial *trial)
{
    for (size_t i = 0; i < trial->observer.collisions.count; i++) {
        const Collision *collision = &trial->observer.collisions.items[i];
        const Touch *first = collision->second.reference ? &collision->first : &collision->second;
        const Touch *second = collision->second.reference ? &collision->second : &collision->first;
        judge_collision(trial, &trial->baseline, first, second);
        judge_collision(trial, &trial->precise, first, second);
    }
}

/* Every pair that met has been judged, so each of these answers agrees with the run. */
static void count_questions(Trial *trial)
{
    const Touch *accesses = trial->observer.accesses.items;
    for (size_t i = 0; i < trial->observer.accesses.count; i++) {
        const Value *first = accesses[i].reference;
        const Routine *routine = op_routine(accesses[i].op);
        for (size_t j = 0; j < i; j++) {
            const Value *second = accesses[j].reference;
            if ((reference_root(first)->kind == VALUE_VARIABLE &&
                 reference_root(second)->kind == VALUE_VARIABLE) ||
                op_routine(accesses[j].op) != routine)
                continue;
            trial->tally->questions++;
            trial->tally->gains += may_overlap(&trial->baseline, first, second) &&
                                   !may_overlap(&trial->precise, first, second);
        }
    }
}

static Storage *family_of(Trial *trial, const Value *link)
{
    PointsTo *facts = points_to(&trial->precise);
    return known_family(facts, place_storage(facts, link));
}

static void judge_linkage(Trial *trial, const Value *const links[2])
{
    const Observer *observer = &trial->observer;
    Linkage linkage = linkage_of(&trial->precise, links, 2);
    trial->tally->linkages[linkage]++;
    if (linkage == LINKAGE_UNKNOWN)
        return;

    Graph graph = graph_create(observer->arena, observer->block_count + 1);
    uintptr_t *entrances = NEW_ARRAY(observer->arena, uintptr_t, graph.count);
    for (size_t i = 0; i < observer->edges.count; i++) {
        Edge edge = observer->edges.items[i];
        Storage *family = family_of(trial, edge.link);
        if (family != family_of(trial, links[0]) && family != family_of(trial, links[1]))
            continue;
        bool is_shared = entrances[edge.to] && entrances[edge.to] != edge.address;
        expect(trial, linkage != LINKAGE_TREE || !is_shared, links[0]->op, "a tree");
        expect(trial, edge.from != edge.to, links[0]->op, "that no node links to itself");
        entrances[edge.to] = edge.address;
        graph_add_edge(&graph, edge.from, edge.to);
    }
    expect(trial, graph_components(&graph).count == graph.count, links[0]->op, "no cycle");
}

/* Each family of links that was seen, alone and with each other one. */
static void judge_linkages(Trial *trial)
{
    const Value *links[FAMILY_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < trial->observer.edges.count && count < FAMILY_LIMIT; i++) {
        links[count] = trial->observer.edges.items[i].link;
        size_t first = 0;
        while (first < count && family_of(trial, links[first]) != family_of(trial, links[count]))
            first++;
        count += first == count;
    }
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j <= i; j++)
            judge_linkage(trial, (const Value *[]){links[i], links[j]});
}

/* The program's output and its last words are of no interest. */
static void run_quietly(const Module *module, Observer *observer, const char *input)
{
    ck_assert(freopen(input, "r", stdin) && freopen("/dev/null", "w", stdout));
    int errors = dup(STDERR_FILENO);
    ck_assert_int_ge(dup2(STDOUT_FILENO, STDERR_FILENO), 0);
    VmOptions options = {test_machine(module->arena), .before_instruction = observe,
                         .observer = observer};
    vm_run(module, &options);
    ck_assert_int_ge(dup2(errors, STDERR_FILENO), 0);
    close(errors);
}

static void try_module(Module *module, const char *name, const char *input, size_t fuel,
                       Tally *tally)
{
    Trial trial = {name,
                   analyses_open(module),
                   precise_analyses(module),
                   {.arena = module->arena, .fuel = fuel},
                   tally};
    run_quietly(module, &trial.observer, input);
    judge_collisions(&trial);
    judge_linkages(&trial);
    count_questions(&trial);
    analyses_close(&trial.baseline);
    analyses_close(&trial.precise);
}

static Tally try_grammar(const Rule *grammar, unsigned program_count, size_t fuel)
{
    static const char *const stages[] = {LOWERED, PROMOTED, INLINED};
    Tally tally = {0};
    for (unsigned seed = 1; seed <= program_count; seed++) {
        Arena *arena = arena_create();
        const char *passes = stages[seed % COUNT_OF(stages)];
        try_module(compile_text(arena, generate(arena, grammar, seed), passes),
                   arena_format(arena, "seed %u", seed), "/dev/null", fuel, &tally);
        arena_destroy(arena);
    }
    return tally;
}

START_TEST(random_calls_agree_with_the_vm)
{
    Tally tally = try_grammar(passing_grammar, 180, 2500);
    ck_assert_uint_ge(tally.questions, 100000);
    ck_assert_uint_ge(tally.gains, 5000);
}
END_TEST

START_TEST(random_links_agree_with_the_vm)
{
    Tally tally = try_grammar(linking_grammar, 1200, 600);
    for (size_t i = 0; i < COUNT_OF(tally.linkages); i++)
        ck_assert_uint_ge(tally.linkages[i], 100);
}
END_TEST

/* The programs that have an expected output. Some write files, so they run in a folder of their
 * own. */
START_TEST(test_programs_agree_with_the_vm)
{
    glob_t outputs;
    ck_assert_int_eq(glob("tests/programs/*/*.out", 0, NULL, &outputs), 0);
    char root[PATH_MAX];
    ck_assert_ptr_nonnull(getcwd(root, sizeof root));
    Arena *lasting = arena_create();
    TemporaryFolder *folder = temporary_folder_create(lasting);
    ck_assert(folder && chdir(folder->path) == 0);
    Tally tally = {0};
    for (size_t i = 0; i < outputs.gl_pathc; i++) {
        Arena *arena = arena_create();
        const char *output = arena_format(arena, "%s/%s", root, outputs.gl_pathv[i]);
        const char *stem = arena_copy(arena, output, strlen(output) - strlen(".out"));
        const char *input = arena_format(arena, "%s.in", stem);
        const Source *source = source_read(arena, arena_format(arena, "%s.pas", stem));
        ck_assert_ptr_nonnull(source);
        try_module(compile_source(arena, source, PROMOTED), source->name,
                   access(input, R_OK) == 0 ? input : "/dev/null", SAMPLE_FUEL, &tally);
        arena_destroy(arena);
    }
    ck_assert_int_eq(chdir(root), 0);
    temporary_folder_remove(folder);
    arena_destroy(lasting);
    globfree(&outputs);
    ck_assert_uint_gt(tally.gains, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_calls_agree_with_the_vm);
    tcase_add_test(tests, random_links_agree_with_the_vm);
    tcase_add_test(tests, test_programs_agree_with_the_vm);
}
