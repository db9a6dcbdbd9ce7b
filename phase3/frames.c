#include "phase3/frames.h"

typedef enum { UNVISITED, ACTIVE, FINISHED } Visit;

typedef struct {
    Frame frame;
    Visit visit;
} Entry;

struct Frames {
    Arena *arena;
    Map entries; /* of routines */
    Map members;
    Map recursive_calls;
};

static Entry *entry_of(const Frames *frames, const Routine *routine)
{
    return map_get(&frames->entries, routine);
}

const Frame *frame_of(const Frames *frames, const Routine *routine)
{
    return &entry_of(frames, routine)->frame;
}

bool is_frame_member(const Frames *frames, const Value *value)
{
    return map_get(&frames->members, value) != NULL;
}

Routine *value_owner(const Value *value)
{
    return value->kind == VALUE_VARIABLE ? value->variable->owner : parameter_routine(value);
}

bool call_may_recurse(const Frames *frames, const Op *call)
{
    return !call_callee(call) || map_get(&frames->recursive_calls, call);
}

static void add_member(Frames *frames, Value *value)
{
    if (is_frame_member(frames, value))
        return;
    map_put(frames->arena, &frames->members, value, value);
    Frame *frame = &entry_of(frames, value_owner(value))->frame;
    LIST_PUSH(frames->arena, &frame->members, value);
}

static void scan_op(Frames *frames, const Routine *routine, const Op *op)
{
    if (op->opcode == OP_LANDING) {
        entry_of(frames, routine)->frame.has_landing = true;
        for (size_t i = 0; i < routine->variables.count; i++)
            add_member(frames, routine->variables.items[i]->reference);
    }
    for (size_t i = 0; i < op_input_count(op); i++) {
        Value *input = op_input(op, i);
        if (value_owner(input) && value_owner(input) != routine)
            add_member(frames, input);
        if (input->kind == VALUE_ROUTINE && (op->opcode != OP_CALL || i > 0))
            entry_of(frames, input->routine)->frame.is_passed = true;
    }
}

/* Every cycle of calls holds a back edge of a depth-first search. */
static void find_recursive_calls(Frames *frames, const Routine *routine)
{
    entry_of(frames, routine)->visit = ACTIVE;
    FOR_EACH_NESTED_OP(op, routine->body) {
        const Routine *callee = op->opcode == OP_CALL ? call_callee(op) : NULL;
        if (callee && entry_of(frames, callee)->visit == ACTIVE)
            map_put(frames->arena, &frames->recursive_calls, op, op);
        else if (callee && entry_of(frames, callee)->visit == UNVISITED)
            find_recursive_calls(frames, callee);
    }
    entry_of(frames, routine)->visit = FINISHED;
}

Frames *frames_plan(Arena *arena, const Module *module)
{
    Frames *frames = NEW(arena, Frames);
    frames->arena = arena;
    const RoutineList *routines = &module->routines;
    for (size_t i = 0; i < routines->count; i++)
        map_put(arena, &frames->entries, routines->items[i], NEW(arena, Entry));
    for (size_t i = 0; i < routines->count; i++)
        FOR_EACH_NESTED_OP(op, routines->items[i]->body)
            scan_op(frames, routines->items[i], op);

    for (size_t i = 0; i < routines->count; i++) {
        const Routine *routine = routines->items[i];
        Entry *entry = entry_of(frames, routine);
        Frame *frame = &entry->frame;
        frame->is_linked = routine->parent && frame_of(frames, routine->parent)->exists;
        frame->exists = frame->members.count > 0 || frame->has_landing ||
                        (frame->is_linked && routine->children.count > 0);
        if (entry->visit == UNVISITED)
            find_recursive_calls(frames, routine);
    }
    return frames;
}
