/* A walk over a pointer tree: each call follows another link of the caller's node, the links form a
 * tree and are not changed, and an environment touches only its node and that node's children. */
#include "analyses/alias.h"
#include "analyses/links.h"
#include "analyses/recursion/sharing.h"
#include "ir/loop.h"
#include "ir/reference.h"

typedef LIST(const Value *) LinkList;

/* The link of the node from which the pointer was loaded, or NULL. */
static const Value *link_to(const Value *pointer, const Value *node)
{
    const Op *load = pointer ? value_made_by(pointer, OP_LOAD) : NULL;
    return load && !load->mask && block_pointer(op_operand(load, 0)) == node ? op_operand(load, 0)
                                                                             : NULL;
}

/* Whether the link is another one in each iteration of the loops around the call. */
static bool is_followed_once(const Value *link, const Op *call)
{
    for (const Op *loop = op_enclosing_loop(call); loop; loop = op_enclosing_loop(loop)) {
        const Value *part = link;
        while (part &&
               !(value_made_by(part, OP_ELEMENT) && index_loop(op_operand(part->op, 1)) == loop))
            part = reference_parent(part);
        if (!part)
            return false;
    }
    return true;
}

static bool find_followed_links(const Recursion *recursion, const Value *node, LinkList *links)
{
    for (size_t i = 0; i < recursion->calls.count; i++) {
        const Op *call = recursion->calls.items[i];
        const Value *link = link_to(op_operand(call, 1 + node->position), node);
        if (!link || lies_in_variant(link) || !is_followed_once(link, call))
            return false;
        for (size_t j = 0; j < links->count; j++)
            if (may_overlap(recursion->analyses, link, links->items[j]))
                return false;
        LIST_PUSH(recursion->arena, links, link);
    }
    return true;
}

static bool is_written(const Recursion *recursion, const TouchList *touches, const Value *link)
{
    for (size_t i = 0; i < touches->count; i++)
        if (touches->items[i].writes &&
            may_overlap(recursion->analyses, touches->items[i].place, link))
            return true;
    return false;
}

static bool prove_for_node(Recursion *recursion, const TouchList *touches, const Value *node)
{
    LinkList links = {0};
    if (!find_followed_links(recursion, node, &links))
        return false;
    Footprint footprint = {.kind = FOOTPRINT_NODE, .node = node};
    for (size_t i = 0; i < touches->count; i++) {
        const Value *pointer = block_pointer(touches->items[i].place);
        if (pointer == node)
            continue;
        if (!link_to(pointer, node))
            return false;
        LIST_PUSH(recursion->arena, &links, link_to(pointer, node));
        footprint.kind = FOOTPRINT_SUBTREE;
    }
    for (size_t i = 0; i < links.count; i++)
        if (is_written(recursion, touches, links.items[i]))
            return false;
    if (linkage_of(recursion->analyses, links.items, links.count) != LINKAGE_TREE)
        return false;
    recursion->footprint = footprint;
    return true;
}

bool prove_subtrees(Recursion *recursion, const TouchList *touches)
{
    const ValueList *parameters = &recursion->members.items[0]->body->arguments;
    for (size_t i = 0; i < parameters->count; i++)
        if (parameters->items[i]->type == TYPE_POINTER &&
            prove_for_node(recursion, touches, parameters->items[i]))
            return true;
    return false;
}
