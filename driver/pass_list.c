#include "driver/pass_list.h"

#include <inttypes.h>

#include "driver/json.h"
#include "phase2/pipeline.h"

void pass_list_as_text(Text *text, const char *pipeline)
{
    for (const Pass *const *pass = pass_table; *pass; pass++) {
        text_format(text, "%-15s %s\n", (*pass)->name, (*pass)->summary);
        for (const PassParameter *parameter = (*pass)->parameters; parameter->name; parameter++)
            text_format(text, "  %-13s %s (%" PRId64 "; from %" PRId64 " to %" PRId64 ")\n",
                        parameter->name, parameter->summary, parameter->standard, parameter->least,
                        parameter->greatest);
    }
    text_format(text, "\nThe pipeline: --passes=%s\n", pipeline);
}

static void add_json_pass(Json *json, const Pass *pass)
{
    json_open(json, NULL, '{');
    json_string(json, "name", pass->name);
    json_string(json, "summary", pass->summary);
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

void pass_list_as_json(Text *text, const char *pipeline)
{
    Json json = {.text = text};
    json_open(&json, NULL, '{');
    json_open(&json, "passes", '[');
    for (const Pass *const *pass = pass_table; *pass; pass++)
        add_json_pass(&json, *pass);
    json_close(&json, ']');
    json_string(&json, "default", pipeline);
    json_close(&json, '}');
}
