/* A whole program: its variables, routines and constants, and what the source said of its loops.
 *
 * Names are identifiers from the source. They need not be unique: whoever prints them sees to that.
 * Strings that are passed in are kept, not copied, so they must live as long as the module's arena.
 */
#ifndef VPC_IR_MODULE_H
#define VPC_IR_MODULE_H

#include "ir/annotation.h"
#include "ir/remark.h"

typedef LIST(Variable *) VariableList;
typedef LIST(Routine *) RoutineList;

/* Globals and scalar locals start at zero. Other locals start with no defined contents. */
struct Variable {
    Value *reference; /* holds the name and the shape */
    Routine *owner;   /* NULL for a global */

    /* Set for a global array of i8 that is never written. */
    const unsigned char *contents;

    AnnotationList annotations;
};

struct Routine {
    Value *value; /* holds the name; its uses are the direct calls and the closures */
    Module *module;
    Location location;
    Routine *parent; /* whose variables and parameters it may name; NULL at the top level */
    RoutineList children;
    VariableList variables;
    Region *body; /* its arguments are the parameters, and it yields the results */
    LIST(Type) results;
    SourceLoop *recursion; /* set if the source routine is recursive */

    /* Its calls stand for those of a caller outside the module, whose reference arguments may meet
     * in any way that their shapes allow. So it stays a routine of its own. */
    bool is_exported;

    /* How many ops passes have added by copying, and may add; the limit is 0 until it is needed. */
    size_t growth, growth_limit;
};

typedef enum { SOURCE_FOR, SOURCE_WHILE, SOURCE_REPEAT, SOURCE_RECURSION } SourceLoopKind;

/* A loop or a recursive routine as the programmer wrote it: what a report has one verdict on. */
struct SourceLoop {
    const char *id; /* unique, such as "sweep/2" */
    const char *routine;
    SourceLoopKind kind;
    Location location;
    uint32_t end_line;
    AnnotationList annotations;
};

/* A directive of a plug-in. It is carried out before any pass runs, so the text form has none. */
typedef struct {
    Annotation annotation;
    Op *statement;          /* a `block` that holds just the statement which follows it */
    VariableList variables; /* or else the variables that it is for */
    const char *refusal;    /* why the plug-in declined, if it has */
} ForeignDirective;

struct Module {
    Arena *arena;
    ShapeTable shapes;
    Dictionary constants;
    uint32_t value_count;

    VariableList globals;
    RoutineList routines; /* nested ones too, each after its parent */
    Routine *main;        /* at the top level, with no parameters or results; never called */

    /* If not 0, so many cells all run the program, each with variables and a heap of its own. */
    unsigned cells;

    const char *rules; /* the source's dialect and why it was chosen, for messages; or NULL */
    bool computes_in_64_bits; /* the source does, so an i32 wraps only where the program cuts it */
    LIST(SourceLoop *) source_loops;
    LIST(ForeignDirective) foreign_directives; /* an inner statement's before an outer one's */
    LIST(Remark) remarks;
};

Module *module_create(Arena *arena);

/* Constants. An integer is wrapped to its type. */
Value *constant_scalar(Module *module, Type type, Scalar scalar);
Value *constant_integer(Module *module, Type type, int64_t integer);
Value *constant_real(Module *module, Type type, double real);
Value *constant_mask(Module *module, bool truth);
Value *constant_zero(Module *module, Type type); /* or false, or nil */

/* A variable of `owner`, or a global if that is NULL. */
Variable *variable_create(Module *module, Routine *owner, const char *name, const Shape *shape);

/* A read-only global of the shape [1..length] i8, holding a copy of the bytes. */
Variable *variable_create_constant(Module *module, const char *name, const void *bytes,
                                   size_t length);

/* A routine with an empty body, and no parameters or results yet. */
Routine *routine_create(Module *module, Routine *parent, const char *name, Location location);
Value *routine_add_parameter(Routine *routine, const char *name, Type type, const Shape *shape);
void routine_add_result(Routine *routine, Type type);

/* Whether `inner` is `outer` or is nested in it. */
bool routine_encloses(const Routine *outer, const Routine *inner);

/* Whether all its code has one location. So it is for a routine of vpc's own units, which borrows
 * that of some call. */
bool routine_lacks_source(const Routine *routine);

/* The routine that a call names, or NULL if it calls through a parameter. */
Routine *call_callee(const Op *call);

/* The routine whose parameter the value is, or NULL. */
Routine *parameter_routine(const Value *value);

SourceLoop *source_loop_create(Module *module, SourceLoop loop);
const char *source_loop_kind_name(SourceLoopKind kind);

/* What the globals and one activation of each routine hold. */
uint64_t module_variable_bytes(const Module *module, DataLayout layout);

/* Erases the variables that nothing names, and returns whether there were any. */
bool remove_unused_variables(Module *module);

/* Erases the routines that the main one cannot reach, and the variables that nothing names.
 * Returns whether there were any. */
bool module_remove_unused(Module *module);

#endif
