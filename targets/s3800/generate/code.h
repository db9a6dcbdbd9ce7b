/* Machine code before it is text: a list of S-3800 instructions for each routine, whose operands
 * are at first virtual registers and unplaced slots of the frame.
 *
 * Every operand says whether it is read or written, so the steps after selection need to know
 * hardly any instruction by name. docs/s3800-code.md has the conventions.
 */
#ifndef VPC_TARGETS_S3800_GENERATE_CODE_H
#define VPC_TARGETS_S3800_GENERATE_CODE_H

#include <stdbool.h>
#include <stdint.h>

#include "support/list.h"
#include "support/location.h"
#include "targets/s3800/machine/instructions.h"
#include "targets/s3800/machine/supervisor.h"

typedef struct Instruction Instruction;

/* ---- Registers ---- */

typedef enum {
    FILE_GENERAL,
    FILE_FLOATING,
    FILE_SCALAR, /* of the vector unit */
    FILE_VECTOR,
    FILE_MASK,
    FILE_COUNT
} RegisterFile;

enum {
    /* The general registers with a fixed job. The even and odd ones are the pair that multiplying,
     * dividing and long shifts need, and hold nothing from one IR op to the next. */
    EVEN_REGISTER = 0,
    ODD_REGISTER = 1,
    PAGE_REGISTER = 12,
    GLOBALS_REGISTER = 13,
    LINK_REGISTER = 14, /* between calls it reaches what is too far for a displacement */
    FRAME_REGISTER = 15,

    FIRST_FREE_GENERAL = 2,
    FIRST_KEPT_FLOATING = 8, /* a routine preserves those from here on */
    REGISTER_LIMIT = 32,     /* in any file */
    UNASSIGNED = -1,
};

typedef struct {
    RegisterFile file;
    int number;
    bool is_fixed;
    size_t id;                 /* of a virtual one: its position in the procedure's list */
    unsigned depth;            /* how many loops enclose its definition */
    const Instruction *recipe; /* if set, that one instruction gives its value anywhere */
    bool is_temporary;         /* made by spilling, and never spilled itself */
} Register;

/* ---- Storage ---- */

enum {
    DISPLACEMENT_LIMIT = 4096,

    /* A frame begins with the stack's limit, the area in which a callee saves register n at 4n, and
     * the parameter list of the next call. */
    STACK_LIMIT_OFFSET = 0,
    PARAMETERS_OFFSET = 64,
};

/* A piece of a frame, or of the globals. */
typedef struct {
    const char *name; /* for comments, or NULL */
    uint64_t size;
    uint64_t offset; /* set when the frame is laid out */
} Slot;

/* A constant in the pool of its page: an expression of the assembler. */
typedef struct {
    const char *text;
    unsigned size;
    const char *meaning; /* for comments, if the text does not show it */
} Literal;

/* A storage operand. The displacement adds to the slot's offset, and may be of any size. */
typedef struct {
    Register *base, *index;
    const Slot *slot;
    int32_t displacement;
    Literal literal; /* instead of all the above, if it has a text */
    unsigned length; /* of the first operand of a storage-to-storage instruction */
} Place;

/* ---- Instructions ---- */

typedef enum { OPERAND_REGISTER, OPERAND_NUMBER, OPERAND_PLACE } OperandKind;

typedef struct {
    OperandKind kind;
    bool is_read, is_written; /* the register, or the storage at the place */
    Register *reg;
    int32_t number;
    Place place;
} Operand;

typedef enum {
    FORM_MACHINE,
    FORM_LABEL,
    FORM_NOTE,   /* no code: it gives its register an undefined value, or has a clobber */
    FORM_BRANCH, /* to its one target, which stands for a last operand */
    FORM_TABLE,  /* a jump to the target whose number, times 8, is in the odd register */
} Form;

typedef enum {
    CLOBBERS_NOTHING,
    CLOBBERS_VOLATILE, /* what a routine need not preserve */
    CLOBBERS_ALL,
} Clobber;

/* The masks of a branch on condition, as they read after a comparison. */
typedef enum {
    IF_NEVER = 0,
    IF_UNORDERED = 1,
    IF_HIGH = 2,
    IF_LOW = 4,
    IF_EQUAL = 8,
    IF_ALWAYS = 15,
    IF_UNEQUAL = IF_ALWAYS - IF_EQUAL,
} Condition;

typedef Instruction Label;

struct Instruction {
    Form form;
    Mnemonic mnemonic;
    LaneType type; /* of a vector instruction that takes one */
    Operand *operands;
    size_t operand_count;
    LIST(Label *) targets; /* where else control may go; a call's is its routine's landing */
    bool ends_flow;        /* the next instruction does not follow from it */
    bool is_copy;          /* of its second operand to its first, both registers of one file */
    Clobber clobber;
    const void *variable; /* the only one that its access to memory can reach, if that is known */
    Location location;
    double frequency;
    Instruction *previous, *next;

    const char *name; /* of a label that other routines reach */
    bool begins_page; /* of a label at which the page register holds nothing yet */
    size_t position;  /* from number_instructions() */
};

typedef struct {
    Arena *arena;
    const char *name;
    Location location;
    Instruction *first, *last;
    Instruction *exit; /* the return; code that is seldom run comes after it */
    LIST(Register *) registers;
    Register *fixed[FILE_COUNT][REGISTER_LIMIT];

    LIST(Slot *) slots;
    Slot outgoing, incoming; /* the parameter lists; the second lies in the caller's frame */
    uint64_t outgoing_bytes;
    bool makes_calls, has_landing;
} Procedure;

/* Where new instructions go. */
typedef struct {
    Procedure *procedure;
    Instruction *next; /* NULL for the end */
    Location location;
    double frequency;
    unsigned depth;
} Cursor;

Procedure *procedure_create(Arena *arena, const char *name, Location location);
Register *virtual_register(const Cursor *cursor, RegisterFile file);
Register *fixed_register(Procedure *procedure, RegisterFile file, int number);
Slot *frame_slot(Procedure *procedure, const char *name, uint64_t size);

static inline Register *general_register(Procedure *procedure, int number)
{
    return fixed_register(procedure, FILE_GENERAL, number);
}

static inline Operand reading(Register *reg)
{
    return (Operand){.kind = OPERAND_REGISTER, .is_read = true, .reg = reg};
}

static inline Operand writing(Register *reg)
{
    return (Operand){.kind = OPERAND_REGISTER, .is_written = true, .reg = reg};
}

static inline Operand updating(Register *reg)
{
    return (Operand){.kind = OPERAND_REGISTER, .is_read = true, .is_written = true, .reg = reg};
}

static inline Operand immediate(int32_t number)
{
    return (Operand){.kind = OPERAND_NUMBER, .number = number};
}

static inline Operand fetching(Place place)
{
    return (Operand){.kind = OPERAND_PLACE, .is_read = true, .place = place};
}

static inline Operand storing(Place place)
{
    return (Operand){.kind = OPERAND_PLACE, .is_written = true, .place = place};
}

/* A place whose address alone is used, as by LA and the shifts. */
static inline Operand addressing(Place place)
{
    return (Operand){.kind = OPERAND_PLACE, .place = place};
}

/* A number below DISPLACEMENT_LIMIT, as the address that LA loads or that a shift counts by. */
static inline Operand small_number(int32_t number)
{
    return addressing((Place){.displacement = number});
}

static inline uint64_t aligned(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

Place slot_place(Procedure *procedure, const Slot *slot, int32_t displacement);
Operand word_literal(Arena *arena, int32_t word);
Operand address_literal(const char *expression);

Cursor cursor_before(Procedure *procedure, Instruction *instruction);
Cursor cursor_after(Procedure *procedure, const Instruction *instruction);

Instruction *add_instruction(const Cursor *cursor, Mnemonic mnemonic, const Operand *operands,
                             size_t count);

#define EMIT(cursor, mnemonic, ...)                                   \
    add_instruction(cursor, mnemonic, (const Operand[]){__VA_ARGS__}, \
                    COUNT_OF(((const Operand[]){__VA_ARGS__})))

Label *label_create(const Cursor *cursor);
void add_label(const Cursor *cursor, Label *label);
void add_branch(const Cursor *cursor, Condition condition, Label *target);
void add_counting_branch(const Cursor *cursor, Register *counter, Label *target);
void add_copy(const Cursor *cursor, Register *to, Register *from);

void add_supervisor_call(const Cursor *cursor, SupervisorCall call);

/* Stops the program with "stack exhausted". */
void add_stack_failure(const Cursor *cursor);

/* `undefined` may be NULL. */
Instruction *add_note(const Cursor *cursor, Register *undefined);

void link_instruction(Procedure *procedure, Instruction *instruction, Instruction *next);
void unlink_instruction(Procedure *procedure, const Instruction *instruction);

bool is_conditional_branch(const Instruction *instruction);
bool may_write_memory(const Instruction *instruction);

/* Returns how many there are. */
size_t number_instructions(const Procedure *procedure);

/* The fields of an instruction that hold virtual registers, so that they can be changed. */
typedef struct {
    Register **field;
    bool is_read, is_written;
} Mention;

enum { MENTION_LIMIT = 12 };

typedef struct {
    Mention items[MENTION_LIMIT];
    size_t count;
} Mentions;

Mentions mentions_of(const Instruction *instruction);

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare. */
/* The body may unlink the current instruction, and does not visit what it adds next to it. */
#define FOR_EACH_INSTRUCTION(instruction, procedure)                         \
    for (Instruction *instruction = (procedure)->first, *instruction##_next; \
         instruction && (instruction##_next = instruction->next, true);      \
         instruction = instruction##_next)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
