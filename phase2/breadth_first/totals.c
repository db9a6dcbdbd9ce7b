/* A result that is only ever combined with others, by one exact operation, needs no way back up the
 * tree. Its terms go straight to one variable, its *total*. */
#include "phase2/breadth_first/normal_form.h"

Value *empty_total(const NormalForm *form, size_t result)
{
    return combiner_identity(form->routine->module, form->folds[result].combiner,
                             form->routine->results.items[result]);
}

Value **create_totals(const NormalForm *form, Builder *builder, Routine *routine)
{
    Value **totals = NEW_ARRAY(form->arena, Value *, form->routine->results.count);
    for (size_t i = 0; i < form->routine->results.count; i++) {
        Type type = form->routine->results.items[i];
        if (!form->folds[i].combines)
            continue;
        totals[i] = create_scalar(routine, form->result_names.items[i], type);
        build_store(builder, totals[i], empty_total(form, i));
    }
    return totals;
}

void add_to_total(const NormalForm *form, Builder *builder, Value *const *totals, size_t result,
                  Value *term, Value *mask)
{
    Value *sum = build_binary(builder, form->folds[result].combiner,
                              build_load(builder, totals[result]), term);
    op_set_mask(build_store(builder, totals[result], sum), mask);
}

void add_to_totals(const NormalForm *form, Builder *builder, Value *const *totals,
                   Value *const *terms)
{
    for (size_t i = 0; i < form->routine->results.count; i++)
        if (totals[i])
            add_to_total(form, builder, totals, i, terms[i], NULL);
}

void yield_totals(const NormalForm *form, Builder *builder, Value *const *totals)
{
    Op *yield = build_yield(builder, NULL, 0);
    Builder before = builder_before(yield);
    for (size_t i = 0; i < form->routine->results.count; i++)
        if (totals[i])
            op_add_operand(yield, build_load(&before, totals[i]));
}
