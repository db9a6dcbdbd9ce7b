/* Values, ops and regions: the structured SSA form of code, and the edits that keep its links
 * right. New ops come from builder.h. docs/ir.md is the reference. */
#ifndef VPC_IR_OP_H
#define VPC_IR_OP_H

#include "ir/opcode.h"
#include "ir/service.h"
#include "ir/shape.h"
#include "support/location.h"

typedef struct Module Module;
typedef struct Routine Routine;
typedef struct Variable Variable;
typedef struct SourceLoop SourceLoop;
typedef struct Value Value;
typedef struct Use Use;
typedef struct Op Op;
typedef struct Region Region;

typedef LIST(Value *) ValueList;
typedef LIST(Op *) OpList;

typedef enum {
    VALUE_CONSTANT, /* unique in its module, so `==` compares constants */
    VALUE_RESULT,   /* of an op */
    VALUE_ARGUMENT, /* of a region: a parameter, a loop's index, a carried value */
    VALUE_VARIABLE, /* the reference to a variable */
    VALUE_ROUTINE,  /* a routine, with the enclosing activation that is visible where it is used */
} ValueKind;

struct Value {
    ValueKind kind;
    Type type;
    bool varying;       /* a vector register: it differs from lane to lane */
    uint32_t id;        /* unique in the module; older values have lower ids */
    size_t position;    /* among the op's results or the region's arguments */
    const Shape *shape; /* of a reference */
    const char *name;   /* an identifier: the source's name for it, or NULL */
    /* For remarks alone: how the source has a reference that a pass has made unlike it; or NULL. */
    const char *wording;
    Use *uses; /* not kept for constants */
    union {
        Scalar constant;
        Op *op;
        Region *region;
        Variable *variable;
        Routine *routine;
    };
};

/* One operand, or the mask, of an op. */
struct Use {
    Value *value;
    Op *user;
    Use *next, **link; /* in the value's list; `link` points to whatever points here */
};

typedef struct {
    int64_t low, high; /* inclusive */
    size_t region;
} Case;

/* The ranges ascend and do not overlap. Any other value takes the switch's last region. */
typedef struct {
    const Case *items;
    size_t count;
} Cases;

/* When a lane's first candidate replaces what `choose` holds. */
typedef enum {
    CHOICE_LAST, /* always */
    CHOICE_LESS,
    CHOICE_LESS_OR_EQUAL,
    CHOICE_GREATER,
    CHOICE_GREATER_OR_EQUAL,
} Choice;

typedef union {
    size_t field;
    const Shape *shape;
    const char *message; /* {0}, {1} and {2} stand for the check's values */
    Service service;
    Cases cases;
    int64_t step;
    Op *target;     /* the enclosing `block` or `while` that an exit leaves */
    Routine *owner; /* the enclosing routine whose `landing` takes a jump */
    Opcode combiner;
    Choice choice;
} Attribute;

/* Notes on loops, reductions and calls. They never change what the code does. */
typedef enum {
    LOOP_FALLBACK = 1 << 0,     /* runs only when a guard fails, so no pass spends code on it */
    LOOP_KEEPS_CHECKS = 1 << 1, /* a guard has already been tried for its checks */
    LOOP_TESTED = 1 << 2,       /* its form rests on a dependence or alias test at run time */
    LOOP_INDEPENDENT = 1 << 3,  /* no iteration touches what another one writes */
    LOOP_REMAINDER = 1 << 4,    /* runs the few iterations that a vector region leaves out */
    LOOP_ASSERTED = 1 << 5,     /* independent in its array elements, by the programmer's word */
    LOOP_PARALLEL = 1 << 6,     /* the directive: `outline` is to put it on threads */
    LOOP_SEQUENTIAL = 1 << 7,   /* runs in place of a fork when there is too little work */
    LOOP_APPENDS = 1 << 8,      /* nothing reads what lies beyond its compressing stores */
    LOOP_GROUPED = 1 << 9,      /* an iteration is a tile or a jammed group, so it gets no lanes */

    REDUCE_UNORDERED = 1 << 10, /* a target may combine these real terms in any order */

    CALL_FORK = 1 << 14,      /* see fork.h */
    CALL_EXCLUSIVE = 1 << 15, /* a fork whose pieces would not meet even if every store ran */

    LOOP_LEFT_ALONE = LOOP_FALLBACK | LOOP_REMAINDER,

    /* A rewrite that brings together what were different iterations drops these. */
    LOOP_CLAIMS = LOOP_INDEPENDENT | LOOP_ASSERTED,
} OpFlag;

typedef struct {
    SourceLoop *const *items;
    size_t count;
} Origins;

struct Op {
    Opcode opcode;
    unsigned flags; /* a set of OpFlag */
    Module *module;
    Location location;
    Region *parent; /* NULL while detached */
    Op *previous, *next;
    LIST(Use *) operands;
    Use *mask;
    ValueList results;
    LIST(Region *) regions;
    Attribute attribute;
    Origins origins; /* of a loop or a fork: the source loops whose iterations it runs */
};

/* A sequence of ops that ends in a terminator. */
struct Region {
    Module *module;
    Op *owner;        /* NULL for the body of a routine */
    Routine *routine; /* set for the body of a routine alone */
    size_t position;  /* among the owner's regions */
    ValueList arguments;
    Op *first, *last;
};

/* Reading. */

static inline Value *op_operand(const Op *op, size_t position)
{
    return op->operands.items[position]->value;
}

static inline Value *op_mask(const Op *op)
{
    return op->mask ? op->mask->value : NULL;
}

static inline Value *op_result(const Op *op, size_t position)
{
    return op->results.items[position];
}

static inline Region *op_region(const Op *op, size_t position)
{
    return op->regions.items[position];
}

static inline Value *region_argument(const Region *region, size_t position)
{
    return region->arguments.items[position];
}

/* Whether the op has any of the traits. */
static inline bool op_has(const Op *op, unsigned traits)
{
    return opcode_has(op->opcode, traits);
}

static inline bool op_is_access(const Op *op)
{
    return op->opcode == OP_LOAD || op->opcode == OP_STORE;
}

/* The op whose region holds this one, or NULL at the top of a routine. */
static inline Op *op_owner(const Op *op)
{
    return op->parent ? op->parent->owner : NULL;
}

/* The op that gives the value, if that has this opcode; else NULL. */
static inline Op *value_made_by(const Value *value, Opcode opcode)
{
    return value->kind == VALUE_RESULT && value->op->opcode == opcode ? value->op : NULL;
}

/* Whether the value is this integer, mask or nil constant. */
static inline bool value_equals(const Value *value, int64_t integer)
{
    return value->kind == VALUE_CONSTANT && !type_is_real(value->type) &&
           value->constant.integer == integer;
}

/* The inputs of an op are its operands followed by its mask, if it has one. */
size_t op_input_count(const Op *op);
Value *op_input(const Op *op, size_t position);

/* Whether an operand or a result has the type. */
bool op_involves(const Op *op, Type type);

size_t use_position(const Use *use); /* of an operand */
bool value_has_one_use(const Value *value);

/* Whether `op` lies in a region of `ancestor`, at any depth. */
bool op_is_inside(const Op *op, const Op *ancestor);
bool value_is_inside(const Value *value, const Op *ancestor);

Routine *op_routine(const Op *op); /* NULL while detached */
Op *op_enclosing_loop(const Op *op);

/* The vector region over whose lanes the ops of `region` run. NULL in scalar code, and the inside
 * of a `serial` is scalar code. */
Op *region_vector(const Region *region);

/* At any depth. */
static inline bool region_holds(const Region *region, const Op *op)
{
    while (op && op->parent != region)
        op = op_owner(op);
    return op != NULL;
}

/* How many ops the region holds, at any depth. */
size_t region_size(const Region *region);

/* Whether it holds at most so many. Takes no longer than counting those. */
bool region_is_within(const Region *region, int64_t size);

/* Walking. The body of FOR_EACH_OP_SAFELY may move or erase the current op, and does not visit what
 * it inserts next to it. FOR_EACH_NESTED_OP visits an op before those inside it. */

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare. */
#define FOR_EACH_OP(op, region) for (Op *op = (region)->first; op; op = op->next)

#define FOR_EACH_OP_SAFELY(op, region) \
    for (Op *op = (region)->first, *op##_next; op && (op##_next = op->next, true); op = op##_next)

#define FOR_EACH_NESTED_OP(op, region) \
    for (Op *op = (region)->first; op; op = op_next_nested(op, region))

#define FOR_EACH_USE(use, value) for (Use *use = (value)->uses; use; use = use->next)
/* NOLINTEND(bugprone-macro-parentheses) */

Op *op_next_nested(const Op *op, const Region *top);

/* Editing. */

/* A detached op with no operands, results or regions yet. */
Op *op_create(Module *module, Opcode opcode, Location location);
Region *region_create(Module *module);
Value *value_create(Module *module, ValueKind kind, Type type, const Shape *shape);

void op_add_operand(Op *op, Value *value);
void op_set_operand(Op *op, size_t position, Value *value);
void op_remove_operand(Op *op, size_t position);
void op_set_mask(Op *op, Value *mask); /* NULL removes it */

/* `shape` is NULL unless the type is TYPE_REFERENCE. Only what is unused may be removed. */
Value *op_add_result(Op *op, Type type, const Shape *shape);
void op_remove_result(Op *op, size_t position);
Value *region_add_argument(Region *region, Type type, const Shape *shape);
void region_remove_argument(Region *region, size_t position);

Region *op_add_region(Op *op);

void use_set(Use *use, Value *value);
void value_replace_uses(Value *old, Value *replacement);

/* Puts a detached op before `next`, or at the region's end if that is NULL. */
void op_insert(Op *op, Region *region, Op *next);
void op_detach(Op *op);
void op_move_before(Op *op, Op *next);

/* Detaches the op and drops every use that it, or an op inside it, makes. */
void op_erase(Op *op);
void region_erase_ops(Region *region);

#endif
