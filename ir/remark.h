/* What a pass did, or why it declined, in the programmer's terms. */
#ifndef VPC_IR_REMARK_H
#define VPC_IR_REMARK_H

#include "ir/op.h"

typedef enum { REMARK_APPLIED, REMARK_DECLINED } RemarkKind;

typedef struct {
    RemarkKind kind;
    const char *pass;
    const SourceLoop *loop; /* NULL if it concerns no loop */
    Location location;
    const char *text; /* a clause in lower case, with no full stop */
    unsigned message; /* the number of what holds the loop back, or 0 */
} Remark;

/* Leaves a remark on each source loop that `op` runs, or on no loop if it runs none. */
void remark_add(const Op *op, RemarkKind kind, const char *pass, const char *text);
void remark_add_numbered(const Op *op, RemarkKind kind, const char *pass, unsigned message,
                         const char *text);

#endif
