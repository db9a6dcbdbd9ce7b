/* The interface for plug-ins of vpc: passes and directives that `vpc --load FILE` takes in.
 *
 *     vpc --plugin-header > vpc_meta.h
 *     cc -shared -fPIC mine.c -o mine.so
 *
 * Ops and types go by their names in the IR's text form, such as "for", "add" and "i32".
 * docs/ir.md gives their meaning, and docs/plugins.md tells how to use this header.
 *
 * Later versions only add functions, so a plug-in keeps working without being built again.
 */
#ifndef VPC_META_H
#define VPC_META_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define META_VERSION 1

#pragma GCC visibility push(default)

/* vpc owns all of these, and every string and array that it returns. None lasts beyond the call of
 * the plug-in's function in which it was obtained. */
typedef struct Meta Meta; /* one call of the plug-in's function */
typedef struct MetaRegistry MetaRegistry;
typedef struct MetaOp MetaOp;
typedef struct MetaValue MetaValue;
typedef struct MetaShape MetaShape;

/* ---- Defining passes and directives ---- */

/* Heads the function that makes a plug-in's definitions: `META_PLUGIN(registry) { ... }`. */
#define META_PLUGIN(registry)                     \
    const int meta_plugin_version = META_VERSION; \
    void meta_plugin_start(MetaRegistry *(registry))
extern const int meta_plugin_version;
void meta_plugin_start(MetaRegistry *registry);

typedef void MetaOpFunction(Meta *meta, MetaOp *op);
typedef void MetaVariableFunction(Meta *meta, MetaValue *variable);

/* A pass calls its function for each op named `op_name`, or for every op if that is NULL: inner ops
 * first, and none in a vector region or in a loop that is a fallback or a remainder. Or it calls it
 * for each variable. What the function makes is not visited.
 *
 * A name is made of small letters, digits, '-' and '_', and must not be one of vpc's own. No
 * version of vpc will take one that begins with "my". */
void meta_define_pass(MetaRegistry *registry, const char *name, const char *summary,
                      const char *op_name, MetaOpFunction *function);
void meta_define_variable_pass(MetaRegistry *registry, const char *name, const char *summary,
                               MetaVariableFunction *function);

/* A directive `{!vpc NAME(ARGUMENTS)}` is carried out before any pass. On a statement, its function
 * gets the statement's own "for", "while", "if", "switch" or "call", which `op_name` demands, or if
 * that is NULL a "block" around all of the statement. On a declaration, it gets each variable of
 * that block which the arguments name, or if they name none, each that is declared there. */
void meta_define_directive(MetaRegistry *registry, const char *name, const char *summary,
                           const char *op_name, MetaOpFunction *function);
void meta_define_variable_directive(MetaRegistry *registry, const char *name, const char *summary,
                                    MetaVariableFunction *function);

/* Gives the latest definition a whole-number parameter, of which it may have four. A pass takes
 * them by name and a directive in order; one that is left out is `standard`. */
void meta_define_parameter(MetaRegistry *registry, const char *name, const char *summary,
                           int64_t standard, int64_t least, int64_t greatest);

/* ---- The call. Here and below, positions count from 0 ---- */

int64_t meta_parameter(Meta *meta, size_t position);

/* An argument of a directive that has no parameters, in small letters; NULL past the last. Those
 * that name variables for a declaration's directive are left out. */
const char *meta_word(Meta *meta, size_t position);

/* Whether --fp=fast allows real results to be rounded differently. */
bool meta_fast_reals(Meta *meta);

/* Say, as printf() would, what was done or why nothing was. A directive that declines fails the
 * build with that message. A pass should decline before it changes anything. */
void meta_remark(Meta *meta, const char *format, ...) __attribute__((format(printf, 2, 3)));
void meta_decline(Meta *meta, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- Reading. Given NULL, or asked for what is not there, these return NULL, 0 or false ---- */

const char *meta_op_name(const MetaOp *op);
bool meta_is(const MetaOp *op, const char *op_name);
MetaValue *meta_operand(const MetaOp *op, size_t position);
MetaValue *meta_mask(const MetaOp *op);
MetaValue *meta_result(const MetaOp *op, size_t position);
MetaValue *meta_argument(const MetaOp *loop, size_t position); /* of a "for": index, carried... */
int64_t meta_step(const MetaOp *loop);
size_t meta_field_position(const MetaOp *field);

MetaOp *meta_first(const MetaOp *op, size_t region);
MetaOp *meta_last(const MetaOp *op, size_t region); /* its terminator, such as "yield" */
MetaOp *meta_next(const MetaOp *op);
MetaOp *meta_owner(const MetaOp *op); /* the op whose region holds it */

const char *meta_type(const MetaValue *value); /* "ref" for a place in memory */
const char *meta_name(const MetaValue *value); /* in the source */
MetaOp *meta_definition(const MetaValue *result);

/* Whether it is such a constant. Any pointer for a number that is not wanted may be NULL. */
bool meta_is_integer(const MetaValue *value, int64_t *constant);
bool meta_is_real(const MetaValue *value, double *constant);

/* The ops that use it now, each once, ended by NULL. The users of a constant are not known. */
MetaOp **meta_users(Meta *meta, const MetaValue *value);

const MetaShape *meta_shape(const MetaValue *place);

/* `kind` is "array", "record", "union", or the type of a scalar, such as "f64". */
bool meta_shape_is(const MetaShape *shape, const char *kind);

const MetaShape *meta_element(const MetaShape *array);
bool meta_bounds(const MetaShape *array, int64_t *low, int64_t *high); /* false if it is open */
const MetaShape *meta_field(const MetaShape *record, size_t position);
const char *meta_field_name(const MetaShape *record, size_t position);

/* ---- The analyses, as precise as the passes so far have asked ---- */

/* Bounds that hold the integer whenever control reaches `at`. */
void meta_range(Meta *meta, const MetaValue *integer, const MetaOp *at, int64_t *low,
                int64_t *high);

/* Whether two places can share a byte, even in different iterations. */
bool meta_may_overlap(Meta *meta, const MetaValue *place, const MetaValue *other_place);

/* The fewest iterations of a "for" between two accesses to one place of which one writes; 0 if no
 * iteration depends on another through memory. Carried values are not counted. */
int64_t meta_dependence_distance(Meta *meta, const MetaOp *loop);

/* What the op may do, with all that it holds and calls. Later versions may set further bits. */
enum {
    META_READS = 1 << 0,
    META_WRITES = 1 << 1,
    META_INPUT_OUTPUT = 1 << 2,
    META_USES_HEAP = 1 << 3, /* allocates or releases */
    META_MAY_FAIL = 1 << 4,
    META_MAY_LEAVE = 1 << 5, /* by an "exit" or a "jump" */
    META_MAY_NOT_END = 1 << 6
};
unsigned meta_effects(Meta *meta, const MetaOp *op);

/* ---- Changing. The result is verified, and a call that makes no sense ends the build ---- */

/* New ops go before `next`; at first that is the op which the function was given. */
void meta_at(Meta *meta, MetaOp *next);

MetaValue *meta_integer(Meta *meta, const char *type, int64_t constant);
MetaValue *meta_real(Meta *meta, const char *type, double constant);

/* Builds arithmetic, a comparison, "select", "element", "disjoint", "load", "store", "copy" or
 * "clear", and returns its result if it has one: `meta_build(meta, "add", a, b)`. */
#define meta_build(meta, op_name, ...) \
    meta_build_from(meta, op_name, (MetaValue *[]){__VA_ARGS__, NULL})
MetaValue *meta_build_from(Meta *meta, const char *op_name, MetaValue *const *operands);
MetaValue *meta_build_conversion(Meta *meta, const char *op_name, MetaValue *value,
                                 const char *type);
MetaValue *meta_build_field(Meta *meta, MetaValue *record, size_t position);

/* Their regions hold just a "yield". Reports count a new loop as a copy of the one that the
 * function was given. */
MetaOp *meta_build_if(Meta *meta, MetaValue *condition);
MetaOp *meta_build_for(Meta *meta, MetaValue *first, MetaValue *last, int64_t step);

/* Gives a "for" one more operand, argument, operand of its "yield" and result, and returns the
 * argument. It is yielded unchanged, until meta_set_operand() says otherwise. */
MetaValue *meta_carry(Meta *meta, MetaOp *loop, MetaValue *initial);

/* Takes room for so many copies of the op from its routine's budget, or returns false. A pass asks
 * this before it copies, so that no list of passes can blow a program up. */
bool meta_may_copy(Meta *meta, const MetaOp *op, size_t copies);
MetaOp *meta_copy(Meta *meta, const MetaOp *op);

/* Copies the body of a "for" that ends in "yield", for one value of its index. `carried` holds the
 * values that the iteration starts with, and is given the next ones; NULL if there are none. */
void meta_copy_iteration(Meta *meta, const MetaOp *loop, MetaValue *index, MetaValue **carried);

void meta_set_operand(Meta *meta, MetaOp *op, size_t position, MetaValue *value);
void meta_replace(Meta *meta, MetaValue *old, MetaValue *replacement); /* in all its users */
void meta_erase(Meta *meta, MetaOp *op); /* whose results are unused */

/* A variable that lives where `sibling` does, or in the routine if that is NULL. Variables that are
 * no longer used go by themselves. */
MetaValue *meta_variable(Meta *meta, const MetaValue *sibling, const char *name,
                         const MetaShape *shape);
const MetaShape *meta_scalar_shape(Meta *meta, const char *type);
const MetaShape *meta_array_shape(Meta *meta, int64_t low, int64_t high, const MetaShape *element);

#pragma GCC visibility pop

#endif
