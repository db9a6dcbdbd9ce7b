/* Straightens control flow. An `if` of which one arm leaves becomes `if c { ...; exit }`, followed
 * by the other arm. A block whose exits cross no loop becomes plain `if`s:
 *
 *     block { A; if c { B; exit }; C }    =>    A; if c { B } else { C }
 */
#include "phase2/simplify/internal.h"

#include "phase2/loop_forms.h"

/* Each exit may cost one more level of nesting, and a flag at each level that it crosses. */
enum { EXIT_LIMIT = 24, DEPTH_LIMIT = 12 };

static void erase_after(const Op *op)
{
    while (op->next)
        op_erase(op->parent->last);
}

/* Gives the op's users what the terminator yields. */
static void forward_results(Op *op, const Op *yield)
{
    for (size_t i = 0; i < op->results.count; i++)
        value_replace_uses(op_result(op, i), op_operand(yield, i));
}

void splice_region(Region *region)
{
    Op *op = region->owner;
    if (region_yields(region)) {
        replace_by_region(op, region);
        return;
    }
    Op *end = move_contents(region, op);
    op_move_before(end, op);
    erase_after(end);
}

static void remove_results(Op *op)
{
    while (op->results.count)
        op_remove_result(op, op->results.count - 1);
}

static bool is_empty(const Region *region)
{
    return region->first->opcode == OP_YIELD && region->first->operands.count == 0;
}

static bool lift_continuing_arm(Op *op)
{
    bool then_continues = region_yields(op_region(op, 0));
    Region *arm = op_region(op, !then_continues);
    if (then_continues == region_yields(op_region(op, 1)) || is_empty(arm))
        return false;
    Op *yield = move_contents(arm, op->next);
    forward_results(op, yield);
    while (yield->operands.count)
        op_remove_operand(yield, yield->operands.count - 1);
    remove_results(op);
    return true;
}

/* An empty arm comes second. If neither is empty, the condition is no `not`. */
static bool order_arms(Op *op)
{
    Region *first = op_region(op, 0), *second = op_region(op, 1);
    Value *condition = op_operand(op, 0);
    const Op *negation = value_made_by(condition, OP_NOT);
    if (is_empty(second) || (!is_empty(first) && !negation))
        return false;
    Builder builder = builder_before(op);
    op_set_operand(op, 0,
                   negation ? op_operand(negation, 0) : build_unary(&builder, OP_NOT, condition));
    op->regions.items[0] = second;
    op->regions.items[1] = first;
    second->position = 0;
    first->position = 1;
    return true;
}

/* A block that is being dissolved, and the ops inside it that hold its exits. */
typedef struct {
    Arena *arena;
    Op *block;
    Map *holders;
} Dissolution;

static bool is_exit_to(const Op *op, const Op *target)
{
    return op->opcode == OP_EXIT && op->attribute.target == target;
}

/* Makes the op give what the block gives, and the rest of its region pass that on. */
static void end_region_with(Op *op, const Op *block)
{
    erase_after(op);
    remove_results(op);
    for (size_t i = 0; i < block->results.count; i++)
        op_add_result(op, op_result(block, i)->type, NULL)->name = op_result(block, i)->name;
    Builder builder = builder_after(op);
    build_yield(&builder, op->results.items, op->results.count);
}

/* `source` is a terminator that gives `op` its results, and `end` the one that follows `op`. Makes
 * the first pass on what the second would. */
static void copy_ending(Arena *arena, const Op *op, Op *source, const Op *end)
{
    Cloner cloner = {.arena = arena};
    for (size_t i = 0; i < op->results.count; i++)
        cloner_substitute(&cloner, op_result(op, i), op_operand(source, i));
    Builder builder = builder_before(source);
    Op *copy = clone_op(&builder, &cloner, end);
    copy->opcode = source->opcode;
    copy->attribute = source->attribute;
    op_erase(source);
}

static void absorb_exits(const Dissolution *dissolution, Region *region);

/* Turns the exits in `op` into exits from `inner`, which pass a true flag and zeros besides. */
static void redirect_exits(const Dissolution *dissolution, const Op *op, Op *inner)
{
    for (size_t i = 0; i < op->regions.count; i++) {
        FOR_EACH_OP(nested, op_region(op, i))
            if (map_get(dissolution->holders, nested))
                redirect_exits(dissolution, nested, inner);
        Op *exit = op_region(op, i)->last;
        if (!is_exit_to(exit, dissolution->block))
            continue;
        exit->attribute.target = inner;
        op_add_operand(exit, constant_mask(op->module, true));
        while (exit->operands.count < inner->results.count)
            op_add_operand(exit,
                           constant_zero(op->module, op_result(inner, exit->operands.count)->type));
    }
}

/* Several paths through the op go on, and code follows. So it reports an exit by a flag:
 *
 *     op { ... exit values ... }    =>    values, flag = op { ... }; if flag { exit values }
 */
static void flag_exits(const Dissolution *dissolution, Op *op)
{
    const Op *block = dissolution->block;
    Builder builder = builder_before(op);
    Op *inner = build_block(&builder);
    Builder inside = builder_at_end(op_region(inner, 0), op->location);
    Op *yield = build_yield(&inside, NULL, 0);
    for (size_t i = 0; i <= block->results.count; i++) {
        Type type = i < block->results.count ? op_result(block, i)->type : TYPE_MASK;
        op_add_result(inner, type, NULL);
        op_add_operand(yield, constant_zero(op->module, type));
    }
    build_exit_if(&builder, LIST_LAST(&inner->results), dissolution->block, inner->results.items,
                  block->results.count);
    const Op *test = op->previous;

    for (size_t i = 0; i < op->results.count; i++) {
        Value *result = op_add_result(inner, op_result(op, i)->type, NULL);
        result->name = op_result(op, i)->name;
        value_replace_uses(op_result(op, i), result);
        op_add_operand(yield, op_result(op, i));
    }
    op_move_before(op, yield);
    redirect_exits(dissolution, op, inner);
    absorb_exits(&(Dissolution){dissolution->arena, inner, dissolution->holders},
                 op_region(inner, 0));
    dissolve_block(inner);
    map_put(dissolution->arena, dissolution->holders, op, NULL);
    map_put(dissolution->arena, dissolution->holders, test, test);
}

/* Moves all that follows the op into those of its arms that go on. Returns false if there are
 * several, and it is more than the block's end. */
static bool sink_rest(const Dissolution *dissolution, Op *op)
{
    OpList yields = result_sources(&(Exits){.arena = dissolution->arena}, op);
    if (yields.count == 1) {
        Op *yield = yields.items[0];
        forward_results(op, yield);
        while (op->next)
            op_move_before(op->next, yield);
        op_erase(yield);
        return true;
    }
    if (yields.count && op->next->opcode != OP_YIELD && !is_exit_to(op->next, dissolution->block))
        return false;
    for (size_t i = 0; i < yields.count; i++)
        copy_ending(dissolution->arena, op, yields.items[i], op->next);
    return true;
}

/* The region's yield leads straight to the block's end. Its exits become such yields. */
static void absorb_exits(const Dissolution *dissolution, Region *region)
{
    Op *op = region->first;
    while (op != region->last && !map_get(dissolution->holders, op))
        op = op->next;
    if (op == region->last) {
        if (is_exit_to(op, dissolution->block))
            op->opcode = OP_YIELD;
    } else if (sink_rest(dissolution, op)) {
        end_region_with(op, dissolution->block);
        for (size_t i = 0; i < op->regions.count; i++)
            absorb_exits(dissolution, op_region(op, i));
    } else {
        flag_exits(dissolution, op);
        absorb_exits(dissolution, region);
    }
}

static bool find_holders(const Dissolution *dissolution, const OpList *exits)
{
    for (size_t i = 0; i < exits->count; i++) {
        size_t depth = 0;
        for (Op *op = op_owner(exits->items[i]); op != dissolution->block; op = op_owner(op)) {
            if ((op->opcode != OP_IF && op->opcode != OP_SWITCH) || ++depth > DEPTH_LIMIT)
                return false;
            map_put(dissolution->arena, dissolution->holders, op, op);
        }
    }
    return exits->count <= EXIT_LIMIT;
}

/* Exits that were erased with dead code are left out. */
static OpList present_exits(const Exits *exits, const Op *target)
{
    OpList all = exits_to(exits, target), present = {0};
    for (size_t i = 0; i < all.count; i++)
        if (op_is_inside(all.items[i], target))
            LIST_PUSH(exits->arena, &present, all.items[i]);
    return present;
}

/* If the block ends with a `while` that holds all its exits, they may as well leave that. */
static bool hand_exits_to_loop(const Exits *exits, Op *block, const OpList *own)
{
    const Op *end = op_region(block, 0)->last;
    Op *loop = end->previous;
    if (end->opcode != OP_YIELD || !loop || loop->opcode != OP_WHILE)
        return false;
    for (size_t i = 0; i < own->count; i++)
        if (!op_is_inside(own->items[i], loop))
            return false;
    Exits current = find_exits(exits->arena, loop_body(loop));
    OpList sources = exits_to(&current, loop);
    for (size_t i = 0; i < sources.count; i++)
        copy_ending(exits->arena, loop, sources.items[i], end);
    for (size_t i = 0; i < own->count; i++)
        own->items[i]->attribute.target = loop;
    end_region_with(loop, block);
    return true;
}

static bool remove_block(const Exits *exits, Op *block)
{
    OpList own = present_exits(exits, block);
    Dissolution dissolution = {exits->arena, block, &(Map){0}};
    if (find_holders(&dissolution, &own))
        absorb_exits(&dissolution, op_region(block, 0));
    else if (!hand_exits_to_loop(exits, block, &own))
        return false;
    splice_region(op_region(block, 0));
    return true;
}

/* A `while` whose body never gets to its end is a block. */
static void stop_repeating(const PassContext *context, Op *loop)
{
    remark_applied(context, loop, "replaced by its one iteration");
    for (size_t i = loop_carried_count(loop); i-- > 0;) {
        value_replace_uses(loop_carried(loop, i), loop_initial(loop, i));
        loop_remove_carried(loop, i);
    }
    loop->opcode = OP_BLOCK;
    loop->flags = 0;
    loop->origins = (Origins){0};
}

bool straighten_control(const PassContext *context, Arena *arena, Region *top)
{
    bool changed = false;
    OpList blocks = {0};
    FOR_EACH_SCALAR_OP(op, top) {
        if (op->opcode == OP_IF) {
            changed |= lift_continuing_arm(op);
            changed |= order_arms(op);
        }
        if (op->opcode == OP_WHILE && !region_yields(loop_body(op))) {
            stop_repeating(context, op);
            changed = true;
        }
        if (op->opcode == OP_BLOCK)
            LIST_PUSH(arena, &blocks, op);
    }

    /* Last first: removing a block touches only what is inside it and after it. */
    Exits exits = blocks.count ? find_exits(arena, top) : (Exits){0};
    while (blocks.count)
        changed |= remove_block(&exits, LIST_POP(&blocks));
    return changed;
}
