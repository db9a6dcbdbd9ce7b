#include "ir/distribution.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BLOCK_LIMIT = 1 << 16 };

bool read_deal(const char *word, Deal *deal)
{
    static const char cyclic[] = "cyclic";
    *deal = (Deal){strcmp(word, "block") == 0 ? DEAL_BLOCKS : DEAL_NOT, 0};
    if (strncmp(word, cyclic, strlen(cyclic)) != 0)
        return deal->kind == DEAL_BLOCKS || strcmp(word, "*") == 0;

    *deal = (Deal){DEAL_CYCLICALLY, 1};
    word += strlen(cyclic);
    word += strspn(word, " ");
    if (*word != '(')
        return !*word;
    char *end;
    deal->block = strtoll(word + 1, &end, 10);
    return strcmp(end + strspn(end, " "), ")") == 0 && deal->block >= 1 &&
           deal->block <= BLOCK_LIMIT;
}

Variable *alignment_target(const Module *module, const Variable *variable, const char *name)
{
    for (const Routine *scope = variable->owner;; scope = scope->parent) {
        const VariableList *variables = scope ? &scope->variables : &module->globals;
        for (size_t i = 0; i < variables->count; i++) {
            const Value *other = variables->items[i]->reference;
            if (other != variable->reference && other->name && strcasecmp(other->name, name) == 0 &&
                other->shape->kind == SHAPE_ARRAY)
                return variables->items[i];
        }
        if (!scope)
            return NULL;
    }
}

static const char *judge_deals(Arena *arena, const Shape *shape, const AnnotationWords *words)
{
    bool deals_any = false;
    for (size_t i = 0; i < words->count; i++, shape = shape->element) {
        Deal deal;
        if (!read_deal(words->items[i], &deal))
            return arena_format(
                arena,
                "'%s' is no way to distribute a dimension; write 'block', 'cyclic', "
                "'cyclic(N)' with N from 1 to %d, or '*'",
                words->items[i], BLOCK_LIMIT);
        if (shape->kind != SHAPE_ARRAY)
            return "'distribute' names more dimensions than the array has";
        if (deal.kind != DEAL_NOT && i >= RANK_LIMIT)
            return "only the first two dimensions can be distributed";
        deals_any |= deal.kind != DEAL_NOT;
    }
    return deals_any ? NULL : "'distribute' needs 'block' or 'cyclic' for some dimension";
}

static const char *judge(Module *module, const Variable *variable, const Annotation *annotation)
{
    const char *name = annotation_table[annotation->kind].name;
    const AnnotationWords *words = &annotation->words;
    if (!annotation_table[annotation->kind].on_variable)
        return arena_format(module->arena, "'%s' does not apply to a variable", name);
    if (variable->reference->shape->kind != SHAPE_ARRAY)
        return arena_format(module->arena, "'%s' applies only to an array", name);
    if (variable->annotations.count > 0)
        return "an array takes only one of 'distribute', 'align' and 'replicate'";
    if (annotation->kind == ANNOTATION_DISTRIBUTE)
        return judge_deals(module->arena, variable->reference->shape, words);
    if (annotation->kind == ANNOTATION_REPLICATE)
        return words->count == 0 ? NULL : "'replicate' takes no argument";
    return words->count == 1 ? NULL : "'align' takes the name of another array";
}

const char *variable_annotate(Module *module, Variable *variable, Annotation annotation)
{
    const char *problem = judge(module, variable, &annotation);
    if (!problem)
        LIST_PUSH(module->arena, &variable->annotations, annotation);
    return problem;
}
