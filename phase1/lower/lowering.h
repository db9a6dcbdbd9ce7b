/* What the parts of lowering share.
 *
 * Lowering is plain: every variable lives in memory and every check is written out, and phase 2
 * removes what it can. A Boolean is a mask and any other ordinal an i32, whatever its storage.
 */
#ifndef VPC_PHASE1_LOWER_LOWERING_H
#define VPC_PHASE1_LOWER_LOWERING_H

#include "ir/builder.h"
#include "phase1/compilation.h"
#include "phase1/tree.h"

/* A variable has its data and, under --check=all, a state of the same structure (tracking.c). */
typedef enum { LAYER_DATA, LAYER_STATE, LAYER_COUNT } Layer;

/* The fields of a file variable. In the state, the handle's place counts changes to the file. */
enum { FILE_HANDLE, FILE_BUFFER };

/* Arguments to which the services give a meaning (runtime/runtime.h). */
enum { HANDLE_OF_INPUT = 1, HANDLE_OF_OUTPUT = 2, SIZE_OF_TEXT_COMPONENT = -1 };

/* The fields of a tracked heap block. An untracked one is its data alone. */
enum { BLOCK_DATA, BLOCK_STATE, BLOCK_STATUS };

typedef enum { ACCESS_READ, ACCESS_WRITE } AccessMode;
typedef enum { FILES_CREATE, FILES_CREATE_LOCAL, FILES_DESTROY, FILES_ACTION_COUNT } FilesAction;

typedef struct Anchor Anchor;
typedef struct SetValue SetValue;

/* A Pascal variable, or a component of one. */
typedef struct {
    const PascalType *type;
    Value *data;
    Value *state; /* NULL when nothing is tracked, and for a constant */

    const Anchor *anchors;      /* what must not change while there is a reference to it */
    const VariantPart *selects; /* set for a tracked tag field, */
    Value *siblings;            /* with the state of the fields around it */
} Place;

/* A place whose value is wanted as it was at one point of the code, though it is read later. */
typedef struct {
    Place place;
    Op *after; /* that point; NULL at the start of the region */
    size_t calls_before;
} HeldPlace;

typedef struct {
    int64_t low, high;
} Extent;

/* A value on its way into a variable. Its type says which member holds it. */
typedef struct {
    const PascalType *type;
    Value *scalar;
    SetValue *set;
    Place structure;
    Extent extent; /* of an ordinal */
} Operand;

/* What a variable, parameter or bound has become. */
typedef struct {
    Place place;
    Value *value; /* of a bound, a routine parameter, or a control variable inside its loop */
} Binding;

/* A label that is jumped to. Positions count the statements of its sequence from 1; position 0 is
 * where a non-local goto arrives. */
typedef struct {
    const size_t *cursor; /* during the survey of its sequence, the position reached */
    size_t position;
    bool has_forward, has_backward;
    size_t first_forward, last_backward; /* positions of the outermost gotos */

    Op *block;     /* that a goto exits at this point of lowering */
    Value *choice; /* if not NULL, a variable in which the goto first names its label */
} JumpTarget;

typedef struct CallNode CallNode;

/* What lowering must know before it reaches the code concerned. */
typedef struct {
    Arena *arena;
    Map jump_targets;  /* by PascalLabel */
    Map var_arguments; /* the Symbols that are passed whole to var parameters */
    Map call_nodes;    /* by PascalRoutine, or by the Symbol of a routine parameter */
    LIST(CallNode *) all_call_nodes;
} Survey;

typedef struct {
    Arena *arena;   /* the module's */
    Arena *scratch; /* for what dies with lowering */
    Module *module;
    Compilation *compilation;
    const PascalProgram *program;
    bool checks, tracks; /* at least --check=default; --check=all */
    Survey survey;

    Map shapes[LAYER_COUNT], block_shapes; /* by PascalType */
    Map positions;                         /* of a field, variant part or variant in its shape */
    Map variant_numbers;                   /* unique in the program, and positive */
    size_t variant_count;
    Map bindings;                          /* by Symbol */
    Map routines;                          /* by PascalRoutine */
    Map with_places;                       /* by Statement */
    Map file_routines[FILES_ACTION_COUNT]; /* by PascalType */
    Dictionary strings, routine_names;

    /* The routine that is being lowered. */
    const PascalRoutine *source;
    Routine *routine;
    const char *loop_prefix;
    size_t loop_count;
    Builder builder;   /* always at the end of a region */
    size_t call_count; /* so far: tells whether some code may have changed a variable */
} Lowering;

/* survey.c */
void survey_program(Survey *survey, const PascalProgram *program);

/* call_graph.c */
void survey_add_call(Survey *survey, const void *caller, const void *callee);
void survey_find_cycles(Survey *survey);
bool survey_is_recursive(const Survey *survey, const PascalRoutine *routine);

/* annotations.c */
SourceLoop *register_source_loop(Lowering *lowering, SourceLoop description);
void refuse_stray_annotations(const Lowering *lowering);

/* regions.c */
Value *int32_constant(Lowering *lowering, int64_t integer);
Value *new_temporary(Lowering *lowering, const char *name, const Shape *shape);
Value *new_scalar_temporary(Lowering *lowering, const char *name, Type type);
Value *string_reference(Lowering *lowering, const char *bytes, size_t length);
void open_region(Lowering *lowering, Op *op, size_t position);
void close_region(Lowering *lowering);
void seal_region(Lowering *lowering);
void open_if(Lowering *lowering, Value *condition);
Value *open_for(Lowering *lowering, Value *first, Value *last);
void exit_if(Lowering *lowering, Value *condition, Op *target);
Value *request_service(Lowering *lowering, Service service, Value *const *arguments);

/* shapes.c */
bool is_structure(const PascalType *type); /* an array, record or file */
Type value_type(const PascalType *type);
Extent set_word_extent(const PascalType *type);
const Shape *lower_shape(Lowering *lowering, const PascalType *type, Layer layer);
const Shape *lower_block_shape(Lowering *lowering, const PascalType *domain);
size_t shape_position(const Lowering *lowering, const void *member);
int64_t variant_number(const Lowering *lowering, const Variant *variant);

/* checks.c */
const char *quoted_source(Lowering *lowering, const Expression *expression);
const char *value_placeholder(Lowering *lowering, const PascalType *type, int position);
const char *extent_text(Lowering *lowering, const PascalType *type, Extent extent);
void ensure_that(Lowering *lowering, Value *holds, Value *shown, const char *format, ...)
    PRINTF_LIKE(4, 5);
void ensure_in_type(Lowering *lowering, Value *ordinal, const PascalType *type, const char *what,
                    const char *name);
bool needs_range_check(const Lowering *lowering, Extent extent, const PascalType *type);
Extent static_extent(const Expression *expression);

/* places.c */
Binding *binding_of(Lowering *lowering, const Symbol *symbol);
Place lower_place(Lowering *lowering, const Expression *access, AccessMode mode);
Place lower_container(Lowering *lowering, const Expression *access, AccessMode mode);
Place temporary_place(Lowering *lowering, const PascalType *type);
Place element_place(Lowering *lowering, Place array, Value *index);
Place part_place(Lowering *lowering, Place whole, size_t position, const PascalType *type);
Place variant_place(Lowering *lowering, Place fields, const Variant *variant);
Place block_place(Lowering *lowering, Value *pointer, const PascalType *domain);
void lower_bounds(Lowering *lowering, const PascalType *array, Value **bounds);
void check_subscript(Lowering *lowering, const Expression *array, Value *index);
Value *lower_pointer(Lowering *lowering, const Expression *expression);
HeldPlace hold_place(const Lowering *lowering, Place place);
Place settle_place(Lowering *lowering, HeldPlace held);

/* assignment.c */
Value *as_ordinal(Lowering *lowering, Value *value);
Value *from_ordinal(Lowering *lowering, Value *ordinal, const PascalType *type);
Value *load_scalar(Lowering *lowering, Place place);
void store_scalar(Lowering *lowering, Place place, Value *value);
void copy_place(Lowering *lowering, Place to, Place from);
Operand lower_operand(Lowering *lowering, const Expression *expression);
Operand place_operand(Lowering *lowering, Place place);
Value *convert_operand(Lowering *lowering, Operand operand, const PascalType *type,
                       const char *name);
void assign_operand(Lowering *lowering, Place target, Operand operand, const char *name);

/* tracking.c: each does nothing unless --check=all */
void track_defined(Lowering *lowering, Place place);
void track_undefined(Lowering *lowering, Place place);
void track_use(Lowering *lowering, Place place, const char *what, const char *name);
void track_read(Lowering *lowering, Place place, const Expression *access);
void track_tag(Lowering *lowering, Place tag, Value *value);
Place track_variant(Lowering *lowering, Place fields, const Variant *variant, AccessMode mode,
                    const Expression *access);
Place track_block(Lowering *lowering, Place block, Value *pointer);
Place track_buffer(Lowering *lowering, Place buffer, Place file);
void track_file_change(Lowering *lowering, Place file);
void track_new(Lowering *lowering, Value *pointer, const PascalCall *call);
void track_dispose(Lowering *lowering, Value *pointer, const PascalCall *call);
void track_whole_use(Lowering *lowering, Place block, const Expression *access);
const Anchor *begin_reference(Lowering *lowering, Place place);
void end_reference(Lowering *lowering, const Anchor *anchors, const Expression *access);

/* expressions.c */
Value *lower_value(Lowering *lowering, const Expression *expression);
Value *lower_ordinal(Lowering *lowering, const Expression *expression);
Place lower_string(Lowering *lowering, const Expression *expression);

/* arithmetic.c */
Value *lower_arithmetic(Lowering *lowering, Opcode opcode, Value *left, Value *right,
                        const Expression *whole);
Value *lower_division(Lowering *lowering, Opcode opcode, Value *left, Value *right,
                      const Expression *whole);
Value *lower_function_of(Lowering *lowering, Value *argument, const Expression *call);

/* sets.c */
SetValue *lower_set(Lowering *lowering, const Expression *expression);
SetValue *stored_set(Lowering *lowering, Place place);
Value *lower_set_relation(Lowering *lowering, const Expression *relation);
void assign_set(Lowering *lowering, Place target, SetValue *set, const char *name);

/* calls.c */
void lower_parameters(Lowering *lowering);
Value *lower_call(Lowering *lowering, const PascalCall *call);

/* required.c */
Value *lower_required_function(Lowering *lowering, const Expression *call);
void lower_required_procedure(Lowering *lowering, const PascalCall *call);

/* files.c */
void visit_files(Lowering *lowering, Place place, FilesAction action, const char *name);
void bind_program_files(Lowering *lowering);
Value *count_local_files(Lowering *lowering);
void trim_local_files(Lowering *lowering, Value *count);

/* input_output.c */
Place lower_buffer(Lowering *lowering, const Expression *access);
Value *lower_file_function(Lowering *lowering, const PascalCall *call);
void lower_file_procedure(Lowering *lowering, const PascalCall *call);

/* statements.c */
void lower_statement(Lowering *lowering, Statement *statement);
void lower_unlabelled(Lowering *lowering, const Statement *statement);

/* jumps.c */
bool has_nonlocal_target(const PascalRoutine *routine);
void lower_body(Lowering *lowering);
void lower_sequence(Lowering *lowering, Statement *const *statements, size_t count);
void lower_goto(Lowering *lowering, const PascalLabel *label);

/* lower.c */
Place declare_variable(Lowering *lowering, const Symbol *symbol, Routine *owner);

#endif
