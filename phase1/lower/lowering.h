/* What the parts of lowering share.
 *
 * Lowering is plain: every variable lives in memory and every check is written out, and phase 2
 * removes what it can. A Boolean is a mask and any other ordinal an i32, whatever its storage,
 * or an i64 if its type needs that.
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

/* The fields of a dynamic array or a long string (counted.c). */
enum { SLOT_DATA, SLOT_LENGTH, SLOT_OWNER, SLOT_FIELD_COUNT };

typedef enum { COUNT_RETAIN, COUNT_RELEASE, COUNT_RESIZE, COUNT_ACTION_COUNT } CountAction;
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

    Value *length;     /* of an open array */
    bool is_temporary; /* it has no later use, so its references can be moved */
} Place;

/* Some components of a string or an array (rows.c). */
typedef struct {
    Place place;
    Value *offset; /* from the first component; NULL for the whole row */
    Value *count;
} Row;

/* A row whose operands have been evaluated, but whose length has not been read. */
typedef struct {
    Place place;
    const Expression *slice; /* or NULL */
    Value *first, *limit;
} RowSource;

/* A place whose value is wanted as it was at one point of the code, though it is read later. */
typedef struct {
    Place place;
    Op *after; /* that point; NULL at the start of the region */
    size_t calls_before;
} HeldPlace;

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
    Place copy;   /* of an open array that was passed by value */

    /* A variable that has one of these has no data in `place`. */
    Value *address; /* in raw memory; or a variable that holds that address */
    Value *pointer; /* the global that points to a variable of a unit's caller */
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
typedef LIST(const Expression *) ArgumentUses;
typedef LIST(const PascalRoutine *) ConstantRoutineList;

/* A routine of the library, and what it has become for some calls. */
typedef struct {
    const PascalRoutine *source;
    Routine *routine;
} Instance;

/* What lowering must know before it reaches the code concerned. */
typedef struct {
    Arena *arena;
    Map jump_targets;  /* by PascalLabel */
    Map var_arguments; /* the Symbols that are passed whole to var parameters */
    Map call_nodes;    /* by PascalRoutine, or by the Symbol of a routine parameter */
    LIST(CallNode *) all_call_nodes;
    size_t search_count;

    Map restless_loops; /* the `for` statements whose variables may change within them */
    Map exposed;        /* the Symbols whose storage is raw memory */
    Dictionary raw_kinds;
    Map arguments; /* from a parameter that is passed by reference to its ArgumentUses */
    LIST(const Symbol *) newly_exposed;

    Map changed;                     /* the Symbols that some statement changes */
    ConstantRoutineList changers[2]; /* of variables that are not their own; of counted ones */
} Survey;

typedef struct {
    Arena *arena;   /* the module's */
    Arena *scratch; /* for what dies with lowering */
    Module *module;
    Compilation *compilation;
    const PascalProgram *program;
    DataLayout layout;
    bool tracks; /* --check=all, in a dialect without raw memory */
    Survey survey;

    Map shapes[LAYER_COUNT], block_shapes; /* by PascalType */
    Map positions;                         /* of a field, variant part or variant in its shape */
    Map variant_numbers;                   /* unique in the program, and positive */
    size_t variant_count;
    Map bindings;    /* by Symbol */
    Map routines;    /* by PascalRoutine */
    Map with_places; /* by Statement */
    Map unsharings;  /* from each `if` of unshare_string() to the place of its string */
    Map file_routines[FILES_ACTION_COUNT]; /* by PascalType */
    Dictionary strings, routine_names;

    Map row_shapes[2], file_shapes; /* by the shape of the component; raw rows second */
    const Shape *owner_shape;
    Map count_routines[COUNT_ACTION_COUNT]; /* by Shape */
    Map locals;                             /* by Routine: what needs care at its start and end */
    Value *memory;                          /* the raw one, once it is used */
    int64_t static_bytes;                   /* of it */
    Dictionary instances;
    LIST(Instance) unfinished;

    /* The routine that is being lowered. */
    const PascalRoutine *source;
    Routine *routine;
    Location site; /* if it is part of the library, that of its call */
    Op *exit_target, *break_target, *continue_target;
    const char *loop_prefix;
    size_t loop_count;
    Builder builder;   /* always at the end of a region */
    size_t call_count; /* so far: tells whether some code may have changed a variable */

    /* The statement that is being lowered. */
    unsigned switches;
    bool checks; /* of ranges */
    bool checks_overflow;
    bool traps;       /* on nil, integer division by zero, and a real that no integer can hold */
    bool traps_reals; /* on real division by zero and the domains of functions */
} Lowering;

/* survey.c */
void survey_program(Survey *survey, const Compilation *compilation, const PascalProgram *program);

/* exposure.c */
void survey_exposure(Survey *survey, const Expression *expression);
void survey_reference(Survey *survey, const Symbol *formal, const Expression *actual);
void expose_storage(Survey *survey, const Expression *access);
const PascalType *dynamic_copy_type(Arena *arena, const PascalType *open_array);
void spread_exposure(Survey *survey);
bool is_exposed(const Survey *survey, const Symbol *variable);
bool refers_to_raw(const Survey *survey, const PascalType *type);
bool is_passed_by_reference(const Symbol *parameter);

/* borrowing.c */
void survey_change(Survey *survey, const PascalRoutine *routine, const Expression *target);
void survey_disposal(Survey *survey, const PascalRoutine *routine);
bool can_borrow(Survey *survey, const PascalRoutine *routine, const Symbol *parameter);

/* call_graph.c */
void survey_add_call(Survey *survey, const void *caller, const void *callee);
size_t survey_call_count(Survey *survey, const void *caller);
/* Marks all that the caller's calls from `first` up to `end` can run, for survey_reached_any(). */
void survey_follow_calls(Survey *survey, const void *caller, size_t first, size_t end);
bool survey_reached_any(const Survey *survey, ConstantRoutineList routines);
/* Adds the routine that is being surveyed to a list, once. */
void survey_list_routine(Survey *survey, ConstantRoutineList *list, const PascalRoutine *routine);
void survey_find_cycles(Survey *survey);
bool survey_is_recursive(const Survey *survey, const PascalRoutine *routine);

/* annotations.c */
SourceLoop *register_source_loop(Lowering *lowering, SourceLoop description);
AnnotationList open_directed_statement(Lowering *lowering, const Statement *statement);
void close_directed_statement(Lowering *lowering, AnnotationList annotations);
void annotate_variables(Lowering *lowering, const SymbolList *variables);
void refuse_stray_annotations(const Lowering *lowering);

/* regions.c */
Value *int32_constant(Lowering *lowering, int64_t integer);
Value *new_temporary(Lowering *lowering, const char *name, const Shape *shape);
Value *new_scalar_temporary(Lowering *lowering, const char *name, Type type);
Value *string_reference(Lowering *lowering, const char *bytes, size_t length);
void open_region(Lowering *lowering, Op *op, size_t position);
void close_region(Lowering *lowering);
void seal_region(Lowering *lowering);
Op *open_block(Lowering *lowering);
void open_if(Lowering *lowering, Value *condition);
Value *open_for(Lowering *lowering, Value *first, Value *last);
void exit_if(Lowering *lowering, Value *condition, Op *target);
Value *request_service(Lowering *lowering, Service service, Value *const *arguments);

/* shapes.c */
bool is_structure(const PascalType *type); /* an array, string, record or file */
Type value_type(const Lowering *lowering, const PascalType *type);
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
void check_divisor(Lowering *lowering, Value *divisor, const Expression *whole);
void choose_checks(Lowering *lowering, unsigned switches);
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
Value *compare_values(Lowering *lowering, Operator relation, Value *left, Value *right,
                      bool is_unsigned);
Place lower_string(Lowering *lowering, const Expression *expression);

/* arithmetic.c */
Value *lower_real(Lowering *lowering, Type type, long double real);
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
bool is_given_in_memory(const PascalType *result);
Place lower_call(Lowering *lowering, const PascalCall *call, Value **scalar);

/* required.c */
Value *lower_required_function(Lowering *lowering, const Expression *call);
void lower_required_procedure(Lowering *lowering, const PascalCall *call);

/* files.c */
void visit_files(Lowering *lowering, Place place, FilesAction action, const char *name);
void bind_program_files(Lowering *lowering);
Value *count_local_files(Lowering *lowering);
void trim_local_files(Lowering *lowering, Value *count);

/* input_output.c */
Value *lower_file_handle(Lowering *lowering, const Expression *file);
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
Routine *create_routine_for(Lowering *lowering, const PascalRoutine *source, Routine *parent,
                            Location location);

/* variables.c */
void declare_variable(Lowering *lowering, const Symbol *symbol, Routine *owner);
Place bound_place(Lowering *lowering, const Binding *binding);
Place variable_place(Lowering *lowering, const Symbol *symbol);
Place fresh_temporary(Lowering *lowering, const PascalType *type);
Place raw_temporary(Lowering *lowering, const PascalType *type);
void bracket_locals(Lowering *lowering);

/* integers.c */
bool is_integer_operation(const Expression *expression);
Value *lower_integer_operation(Lowering *lowering, const Expression *expression);
Value *lower_integer(Lowering *lowering, const Expression *expression, Type wanted);
Value *lower_whole_ordinal(Lowering *lowering, const Expression *ordinal);
Value *saturate(Lowering *lowering, Value *value, int64_t limit);
Value *lower_saturated(Lowering *lowering, const Expression *ordinal, int64_t limit);
Value *compare_integers(Lowering *lowering, const Expression *relation);
Value *lower_to_real(Lowering *lowering, const Expression *integer, Type type);

/* rows.c */
RowSource prepare_row(Lowering *lowering, const Expression *expression);
Row measure_row(Lowering *lowering, RowSource source);
Row lower_row(Lowering *lowering, const Expression *expression);
Value *row_length(Lowering *lowering, Place row);
Value *row_data(Lowering *lowering, Row row);
Place row_component(Lowering *lowering, Place row, Value *subscript);
void copy_row(Lowering *lowering, Row to, Row from);
Value *compare_rows(Lowering *lowering, const Expression *relation);
Place join_rows(Lowering *lowering, const PascalType *type, const Row *parts, size_t count);
Place lower_new_row(Lowering *lowering, const Expression *value);
Place lower_list(Lowering *lowering, const Expression *list);
bool lower_row_assignment(Lowering *lowering, const Expression *target, const Expression *value);

/* counted.c */
Value *shared_components(Lowering *lowering, Place slot);
void count_references(Lowering *lowering, Place place, CountAction action);
void clear_counted(Lowering *lowering, Place place);
void move_counted(Lowering *lowering, Place to, Place from);
void assign_place(Lowering *lowering, Place to, Place from);
void resize_row(Lowering *lowering, Place slot, Value *length);
void resize_rows(Lowering *lowering, Place slot, Value *const *lengths, size_t count);
void unshare_string(Lowering *lowering, Place slot);
void unshare_before_loops(Lowering *lowering); /* unsharing.c */

/* memory.c */
Type address_type(const Lowering *lowering);
int64_t type_bytes(Lowering *lowering, const PascalType *type);
Value *raw_reference(Lowering *lowering, Value *address, const Shape *shape, Value *const *bounds);
Place raw_place(Lowering *lowering, Value *address, const PascalType *type);
Place raw_component(Lowering *lowering, Value *address, const PascalType *type, Value *index);
bool is_raw_reference(const Lowering *lowering, const Value *reference);
Value *raw_address_of(Lowering *lowering, const Value *reference);
Value *place_address(Lowering *lowering, Place place);
Value *reserve_static(Lowering *lowering, int64_t bytes, Location location);
void start_raw_heap(Lowering *lowering);
Value *allocate_raw(Lowering *lowering, Value *bytes);
void free_raw(Lowering *lowering, Value *address);
Value *lower_address(Lowering *lowering, const Expression *expression);
Value *lower_pointer_cast(Lowering *lowering, const Expression *cast);
Value *lower_pointer_arithmetic(Lowering *lowering, const Expression *binary);

/* library.c */
const Symbol *library_symbol_of(Lowering *lowering, const char *name);
Routine *library_instance(Lowering *lowering, const PascalRoutine *source);
Value *call_system_unit(Lowering *lowering, const char *name, Value *argument);
Value *lower_service_call(Lowering *lowering, const PascalCall *call, const PascalRoutine *routine);

#endif
