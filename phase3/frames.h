/* Frames and static links: what each routine must keep where its nested routines can reach it, and
 * which calls must look at the stack first. */
#ifndef VPC_PHASE3_FRAMES_H
#define VPC_PHASE3_FRAMES_H

#include "ir/module.h"

typedef struct {
    /* The parameters and the references of variables that are kept in the frame: those that nested
     * routines name, and with a landing all variables, since they must survive a jump. */
    ValueList members;
    bool has_landing;

    /* The frame exists if it has members or a landing, or if nested routines pass through it. */
    bool exists;

    /* The routine gets its parent's frame, and keeps that link in its own frame, if it has one. */
    bool is_linked;

    /* The routine is passed as a value, so it takes a link whether or not it is linked. */
    bool is_passed;
} Frame;

typedef struct Frames Frames;

Frames *frames_plan(Arena *arena, const Module *module);

const Frame *frame_of(const Frames *frames, const Routine *routine);
bool is_frame_member(const Frames *frames, const Value *value);

/* The routine whose variable or parameter the value is, or NULL. */
Routine *value_owner(const Value *value);

/* Whether the call is one of a set that every recursion passes through. */
bool call_may_recurse(const Frames *frames, const Op *call);

#endif
