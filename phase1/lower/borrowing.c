/* Which value parameters need no copy, and no count of references.
 *
 * A routine may use its caller's variable in place of a structure that is passed by value, if it
 * never changes the parameter and nothing can change that variable while it runs. The second holds
 * when neither it nor what it calls changes anything but its own variables. For a long string or a
 * dynamic array only changes to counted variables matter, since its components are shared anyway.
 */
#include "phase1/lower/lowering.h"

static void add_changer(Survey *survey, const PascalRoutine *routine, bool is_counted)
{
    for (size_t kind = 0; kind <= is_counted; kind++)
        survey_list_routine(survey, &survey->changers[kind], routine);
}

/* To change a character of a long string may give the variable another block. */
void survey_change(Survey *survey, const PascalRoutine *routine, const Expression *target)
{
    bool is_counted = target->type->is_counted;
    if (target->kind == EXPRESSION_SLICE)
        target = target->slice.row;
    while (enclosing_variable(target))
        target = enclosing_variable(target);
    if (target->kind == EXPRESSION_INDEX && target->index.array->type->kind == PASCAL_LONG_STRING) {
        survey_change(survey, routine, target->index.array);
        return;
    }
    const Symbol *variable = target->kind == EXPRESSION_VARIABLE ? target->symbol : NULL;
    if (variable)
        map_put(survey->arena, &survey->changed, variable, variable);
    if (!variable || variable->owner != routine || variable->kind == SYMBOL_VAR_PARAMETER)
        add_changer(survey, routine, is_counted || target->type->kind == PASCAL_LONG_STRING);
}

void survey_disposal(Survey *survey, const PascalRoutine *routine)
{
    add_changer(survey, routine, true);
}

bool can_borrow(Survey *survey, const PascalRoutine *routine, const Symbol *parameter)
{
    if (!routine->dialect->borrows_value_parameters || map_get(&survey->changed, parameter) ||
        is_exposed(survey, parameter))
        return false;
    SymbolList all = routine->type->parameters;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->is_output && all.items[i]->type->is_counted)
            return false;
    ConstantRoutineList changers = survey->changers[is_shared(parameter->type)];
    for (size_t i = 0; i < changers.count; i++)
        if (changers.items[i] == routine)
            return false;
    survey_follow_calls(survey, routine, 0, survey_call_count(survey, routine));
    return !survey_reached_any(survey, changers);
}
