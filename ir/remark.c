#include "ir/remark.h"

#include "ir/module.h"

void remark_add(const Op *op, RemarkKind kind, const char *pass, const char *text)
{
    remark_add_numbered(op, kind, pass, 0, text);
}

void remark_add_numbered(const Op *op, RemarkKind kind, const char *pass, unsigned message,
                         const char *text)
{
    Module *module = op->module;
    Remark remark = {kind, pass, NULL, op->location, arena_string(module->arena, text), message};
    if (op->origins.count == 0)
        LIST_PUSH(module->arena, &module->remarks, remark);
    for (size_t i = 0; i < op->origins.count; i++) {
        remark.loop = op->origins.items[i];
        remark.location = remark.loop->location;
        LIST_PUSH(module->arena, &module->remarks, remark);
    }
}
