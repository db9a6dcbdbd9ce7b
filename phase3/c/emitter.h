/* What the parts of the C emitter share.
 *
 * Each value is bound to a C expression that is either primary or in parentheses, and that neither
 * reads nor changes the program's memory. So it may be repeated, and put into any other.
 */
#ifndef VPC_PHASE3_C_EMITTER_H
#define VPC_PHASE3_C_EMITTER_H

#include "analyses/concurrency.h"
#include "ir/loop.h"
#include "ir/reference.h"
#include "phase3/c/emit.h"
#include "phase3/frames.h"
#include "phase3/prelude.h"
#include "support/text.h"

/* The C function that is being written. */
typedef struct {
    const Routine *routine;
    Text entry; /* declarations that turn out to be needed, for the start of the body */
    Text body;
    unsigned depth;
    unsigned temporaries;
    Dictionary stems;
    Map values; /* to their expressions */
    Map wide;   /* from loop indices and `element` ops to the index as an int64_t */
    Map labels; /* from the ops that exits leave */
    Map frames; /* from enclosing routines to the addresses of their frames */
    Location location;
} Function;

typedef struct {
    Arena *arena;
    Module *module;
    const COptions *options;
    Prelude *prelude;
    const Frames *frames;
    const Concurrency *concurrency;
    unsigned fork_count;
    Text declarations;
    Dictionary stems;
    Dictionary files;
    Map names;                  /* of routines, variables and the parameters in frames */
    Map storage;                /* of variables */
    bool is_shared[TYPE_COUNT]; /* memory of this type may also be read as another */
    bool is_declared[SERVICE_COUNT];
    Function function;
} Emitter;

/* writer.c: text, names and nesting. */

const char *c_format(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
void c_line(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
const char *c_string(Emitter *emitter, const void *bytes, size_t length);

/* The expression without the parentheses around it. */
const char *c_bare(Emitter *emitter, const char *expression);

/* Adds an item to a list with commas. */
void c_add_item(Text *list, const char *item);

/* The current source file and line, as two arguments. */
const char *c_where(Emitter *emitter);

/* Fresh names. All module names must be taken before the first function is written. */
const char *c_module_name(Emitter *emitter, const char *source_name);
const char *c_local_name(Emitter *emitter, const char *source_name); /* which may be NULL */
const char *c_temporary(Emitter *emitter, const char *stem);

/* Declares a variable with a fresh name, and returns that. */
const char *c_declare(Emitter *emitter, const char *type, const char *stem, const char *initial);

/* A compound statement. Those that are nested deeply become labels and jumps, because C compilers
 * limit the depth of braces. */
typedef struct {
    const char *end; /* a label; NULL if the statement has braces */
    const char *top, *step;
} Block;

Block c_if(Emitter *emitter, const char *condition);
void c_else(Emitter *emitter, Block *block);
Block c_loop(Emitter *emitter, const char *start, const char *condition, const char *step);
void c_end(Emitter *emitter, Block block);

/* Asks for the next loop to be unrolled this many times. */
void c_unroll(Emitter *emitter, unsigned times);

/* expressions.c: values and pure ops. */

const char *c_integer(Emitter *emitter, Type type, int64_t integer);
const char *c_value(Emitter *emitter, const Value *value);
const char *c_operand(Emitter *emitter, const Op *op, size_t position);
void c_bind(Emitter *emitter, const Value *value, const char *expression);

/* Binds the value to a new variable, and returns its name. `initial` may be NULL. */
const char *c_define(Emitter *emitter, const Value *value, const char *initial);

/* A call of a primitive of the prelude. */
const char *c_primitive(Emitter *emitter, const char *name, Type type, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* `type` is that of the operands, and `right` is NULL if there is one. */
const char *c_arithmetic(Emitter *emitter, Opcode opcode, Type type, const char *left,
                         const char *right);
const char *c_comparison(Emitter *emitter, Opcode opcode, Type type, const char *left,
                         const char *right);

/* Whether a candidate replaces what a `choose` holds. */
const char *c_is_better(Emitter *emitter, const Op *choose, const char *candidate,
                        const char *held);

const char *c_expression(Emitter *emitter, const Op *op);
void emit_pure(Emitter *emitter, const Op *op);

/* references.c: address arithmetic. */

/* How many bytes the place has. */
const char *c_size(Emitter *emitter, const Value *reference);

/* The address that an op gives. `subscript`, an int64_t, is that of an `element`. */
const char *c_address(Emitter *emitter, const Op *op, const char *subscript);

/* The subscript of an `element`, as an int64_t. */
const char *c_subscript(Emitter *emitter, const Op *element);

/* Before a counted loop whose index is bound: lets subscripts follow the index in 64 bits. */
void widen_subscripts(Emitter *emitter, const Op *loop);

/* The lvalue of a scalar at an address, and that of a reference. A mask is a byte there. */
const char *c_memory(Emitter *emitter, Type type, const char *address);
const char *c_place(Emitter *emitter, const Value *reference);

void find_shared_types(Emitter *emitter);

/* variables.c: where variables live, and frames. */

/* Declares the globals and the types of frames. Returns the size of all local variables. */
uint64_t declare_storage(Emitter *emitter);
void emit_reservations(Emitter *emitter);
void emit_variables(Emitter *emitter);

/* The address of a variable, or the value of an enclosing routine's parameter. */
const char *c_nonlocal(Emitter *emitter, const Value *value);

/* The lvalue of a scalar variable. */
const char *c_variable(Emitter *emitter, const Variable *variable);

/* The address of the frame of this routine or an enclosing one. */
const char *c_frame(Emitter *emitter, const Routine *routine);

/* routines.c */

void declare_routines(Emitter *emitter);
const char *routine_name(const Emitter *emitter, const Routine *routine);
bool takes_link(const Emitter *emitter, const Routine *routine);
const char *link_for(Emitter *emitter, const Routine *callee);
const char *c_closure(Emitter *emitter, const Routine *routine);
void emit_call(Emitter *emitter, const Op *call);
void emit_service(Emitter *emitter, const Op *service);
void emit_return(Emitter *emitter, const Op *yield);
void emit_stack_check(Emitter *emitter, uint64_t bytes);

/* Writes the function for a routine, or vpc_main() for NULL. */
void emit_function(Emitter *emitter, const Routine *routine, Text *output);

/* forks.c */

void emit_fork(Emitter *emitter, const Op *fork);

/* statements.c: ops in scalar code, where a vector region runs in strips of one lane. */

void emit_op(Emitter *emitter, const Op *op);

/* Stops the program with a check's message and the values that its operands are bound to. */
void emit_failure(Emitter *emitter, const Op *check);

/* The condition under which a check fails, whatever its mask. */
const char *c_fails(Emitter *emitter, const Op *check);

/* control.c: ops with regions. */

/* The values that a terminator hands on are assigned to the variables that `targets` are bound to.
 */
void emit_region(Emitter *emitter, const Region *region, Value *const *targets);
void emit_control(Emitter *emitter, const Op *op);

/* Binds the carried values and the results of a loop or a `serial` to variables. */
void declare_carried(Emitter *emitter, const Op *loop);

/* Binds the index of a counted loop to an int64_t that starts at the first, and returns that. */
const char *declare_index(Emitter *emitter, const Op *loop);

/* Begins the C loop of a `for`, with its index bound. */
Block c_for(Emitter *emitter, const Op *loop);
void emit_loop_body(Emitter *emitter, const Op *loop);

/* The label that follows an op which may be left. */
const char *declare_exit_label(Emitter *emitter, const Op *op);
const char *exit_label(const Emitter *emitter, const Op *op);

/* vector/: vector regions. */

void emit_vector(Emitter *emitter, const Op *vector);

#endif
