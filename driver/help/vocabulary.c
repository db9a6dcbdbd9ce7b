#include "driver/help/vocabulary.h"

#include "driver/analysis_list.h"
#include "driver/targets.h"

const Vocabulary VOCABULARIES[] = {
    {"--target", "Targets", list_targets},
    {"--cpu", "CPU levels", list_cpu_levels},
    {"--machine", "Machines", list_machines},
    {"--print-analysis", "Analyses", list_analyses},
    {0},
};
