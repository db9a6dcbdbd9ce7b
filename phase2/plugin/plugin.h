/* Plug-ins: the passes and directives that shared objects define through vpc_meta.h. */
#ifndef VPC_PHASE2_PLUGIN_PLUGIN_H
#define VPC_PHASE2_PLUGIN_PLUGIN_H

#include "phase2/pass.h"
#include "support/diagnostics.h"

/* Both lists end with NULL. */
typedef struct {
    const Pass *const *passes;     /* vpc's own, and then the plug-ins' */
    const Pass *const *directives; /* each described as a pass */
    AnnotationInfoList syntax;     /* the directives, for phase 1 */
} Plugins;

/* Returns NULL, or else what is wrong. The objects stay loaded. */
const char *plugins_load(Arena *arena, const char *const *paths, size_t count, Plugins *plugins);

/* Carries out the module's foreign directives. It must come before any other pass. */
extern const Pass directives_pass;

/* Reports an error for each directive that declined, and returns whether there was any. */
bool report_declined_directives(Diagnostics *diagnostics, const Module *module);

/* The text of vpc_meta.h. */
const char *plugin_header(void);

#endif
