#include "driver/pass_list.h"

#include <inttypes.h>

#include "driver/json.h"

static void add_table(Text *text, const Pass *const *table)
{
    for (const Pass *const *pass = table; *pass; pass++) {
        text_format(text, "%-15s %s\n", (*pass)->name, (*pass)->summary);
        for (const PassParameter *parameter = (*pass)->parameters; parameter->name; parameter++)
            text_format(text, "  %-13s %s (%" PRId64 "; from %" PRId64 " to %" PRId64 ")\n",
                        parameter->name, parameter->summary, parameter->standard, parameter->least,
                        parameter->greatest);
    }
}

void pass_list_as_text(Text *text, const Plugins *plugins, const char *pipeline)
{
    add_table(text, plugins->passes);
    text_add(text, *plugins->directives ? "\nThe directives of plug-ins:\n" : "");
    add_table(text, plugins->directives);
    text_format(text, "\nThe pipeline: --passes=%s\n", pipeline);
}

static void add_json_pass(Json *json, const Pass *pass)
{
    json_open(json, NULL, '{');
    json_string(json, "name", pass->name);
    json_string(json, "summary", pass->summary);
    json_string(json, "plugin", pass->plugin);
    json_open(json, "parameters", '[');
    for (const PassParameter *parameter = pass->parameters; parameter->name; parameter++) {
        json_open(json, NULL, '{');
        json_string(json, "name", parameter->name);
        json_string(json, "summary", parameter->summary);
        json_integer(json, "default", parameter->standard);
        json_integer(json, "least", parameter->least);
        json_integer(json, "greatest", parameter->greatest);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void add_json_table(Json *json, const char *key, const Pass *const *table)
{
    json_open(json, key, '[');
    for (const Pass *const *pass = table; *pass; pass++)
        add_json_pass(json, *pass);
    json_close(json, ']');
}

void pass_list_as_json(Text *text, const Plugins *plugins, const char *pipeline)
{
    Json json = {.text = text};
    json_open(&json, NULL, '{');
    add_json_table(&json, "passes", plugins->passes);
    add_json_table(&json, "directives", plugins->directives);
    json_string(&json, "default", pipeline);
    json_close(&json, '}');
}
