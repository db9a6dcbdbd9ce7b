/* A fork hands the target's vpc_fork() a function for its pieces, and a record of their arguments.
 */
#include "ir/fork.h"
#include "phase3/c/emitter.h"

/* Inlining the function would put a second copy of the loop into the routine that forks. */
static void declare_piece(Emitter *emitter, const Op *fork, const char *name)
{
    const Routine *callee = call_callee(fork);
    Text members = {.arena = emitter->arena}, arguments = {.arena = emitter->arena};
    if (takes_link(emitter, callee)) {
        text_add(&members, "    void *link;\n");
        c_add_item(&arguments, "shared->link");
    }
    c_add_item(&arguments, "first, last");
    for (size_t i = FORK_WORK; i < fork->operands.count; i++) {
        text_format(&members, "    %s argument%zu;\n", c_type(op_operand(fork, i)->type), i);
        c_add_item(&arguments, c_format(emitter, "shared->argument%zu", i));
    }
    text_format(
        &emitter->declarations,
        "\nstruct %s {\n%s};\n"
        "static VpcFork %s_history;\n"
        "static __attribute__((noinline)) void %s(void *context, int64_t first, int64_t last)\n"
        "{\n    const struct %s *shared = context;\n    %s(%s);\n}\n",
        name, text_string(&members), name, name, name, routine_name(emitter, callee),
        text_string(&arguments));
}

void emit_fork(Emitter *emitter, const Op *fork)
{
    const char *name = c_format(emitter, "vpc_piece%u", ++emitter->fork_count);
    declare_piece(emitter, fork, name);

    Text values = {.arena = emitter->arena};
    if (takes_link(emitter, call_callee(fork)))
        c_add_item(&values, c_bare(emitter, link_for(emitter, call_callee(fork))));
    for (size_t i = FORK_WORK; i < fork->operands.count; i++)
        c_add_item(&values, c_bare(emitter, c_operand(emitter, fork, i)));
    c_line(emitter, "vpc_fork(&%s_history, %s, &(struct %s){%s}, %s, %s, %s, %.0f);", name, name,
           name, text_string(&values), c_operand(emitter, fork, FORK_FIRST),
           c_operand(emitter, fork, FORK_LAST), c_operand(emitter, fork, FORK_WORK),
           emitter->options->cpu->machine.fork_work);
}
