/* The numbered messages of messages.def, and the remarks that carry one. */
#ifndef VPC_PHASE2_MESSAGES_H
#define VPC_PHASE2_MESSAGES_H

#include "analyses/dependence.h"
#include "phase2/pass.h"

/* Each has its number as its value. */
typedef enum {
    MESSAGE_NONE,
#define MESSAGE(id, number, ...) MESSAGE_##id = (number),
#include "phase2/messages.def"
#undef MESSAGE
} Message;

/* A message in the words of one loop, for a check that leaves the remark to its caller. */
typedef struct {
    Message message;
    const char *text;
} Reason;

const Reason *because(Arena *arena, Message message, const char *format, ...) PRINTF_LIKE(3, 4);
const Reason *because_of_dependence(Arena *arena, const Dependence *dependence);

/* For code that does input or output, allocates or may jump, by its EffectFlags. */
Message message_for_effects(unsigned flags);

/* As remark_declined(), for a refusal that may be the last word on a loop. */
bool remark_refused(const PassContext *context, const Op *op, Message message, const char *format,
                    ...) PRINTF_LIKE(4, 5);

#endif
