#include "targets/ap1000/requests.h"

#include "phase3/prelude.h"

static bool is_span(ServiceParameter parameter)
{
    return parameter == PARAMETER_SPAN_READ || parameter == PARAMETER_SPAN_WRITTEN;
}

static const char *c_parameter_type(ServiceParameter parameter)
{
    if (is_span(parameter))
        return parameter == PARAMETER_SPAN_READ ? "const void *" : "void *";
    return c_type(service_parameter_type(parameter));
}

static const char *c_result_type(const ServiceInfo *info)
{
    return info->has_result ? c_type(info->result) : "void";
}

/* Otherwise the cells go on at once. Those that end the program never get their reply. */
static bool awaits_reply(Service service)
{
    const ServiceInfo *info = &service_table[service];
    bool awaits = info->has_result || service == SERVICE_HALT || service == SERVICE_FAIL_WITH;
    for (size_t i = 0; i < service_parameter_count(service); i++)
        awaits |= info->parameters[i] == PARAMETER_SPAN_WRITTEN;
    return awaits;
}

/* "(int32_t a0, const void * a1, size_t size1)", or the same without the types. */
static void add_list(Text *text, Service service, bool has_types)
{
    text_add(text, has_types && service_parameter_count(service) == 0 ? "(void" : "(");
    for (size_t i = 0; i < service_parameter_count(service); i++) {
        ServiceParameter parameter = service_table[service].parameters[i];
        text_format(text, "%s%s%sa%zu", i ? ", " : "", has_types ? c_parameter_type(parameter) : "",
                    has_types && !is_span(parameter) ? " " : "", i);
        if (is_span(parameter))
            text_format(text, ", %ssize%zu", has_types ? "size_t " : "", i);
    }
    text_add(text, ")");
}

/* Calls a function on the result and on each span that the service may write. */
static void add_outcomes(Text *text, Service service, const char *call)
{
    const ServiceInfo *info = &service_table[service];
    if (info->has_result)
        text_format(text, "    %s&result, sizeof result);\n", call);
    for (size_t i = 0; i < service_parameter_count(service); i++)
        if (info->parameters[i] == PARAMETER_SPAN_WRITTEN)
            text_format(text, "    %sa%zu, size%zu);\n", call, i, i);
}

static void write_request(Text *text, Service service)
{
    const ServiceInfo *info = &service_table[service];
    text_format(text, "\n#define vpc_%s vpc_request_%s\nstatic %s vpc_%s", info->name, info->name,
                c_result_type(info), info->name);
    add_list(text, service, true);
    text_format(text, "\n{\n    if (vpc_begin_request(vpc_service_%s)) {\n", info->name);
    for (size_t i = 0; i < service_parameter_count(service); i++) {
        if (is_span(info->parameters[i]))
            text_format(text, "        vpc_add_span(a%zu, size%zu);\n", i, i);
        else
            text_format(text, "        vpc_append(&vpc_cell.request, &a%zu, sizeof a%zu);\n", i, i);
    }
    text_add(text, "        vpc_send_to_host();\n    }\n");
    if (info->has_result)
        text_format(text, "    %s result;\n", c_result_type(info));
    if (awaits_reply(service))
        text_add(text, "    h_recv(VPC_FROM_HOST);\n");
    add_outcomes(text, service, "readmsg(");
    text_add(text, info->has_result ? "    return result;\n}\n" : "}\n");
}

static void write_server(Text *text, Service service)
{
    const ServiceInfo *info = &service_table[service];
    text_format(text, "\n%s vpc_%s", c_result_type(info), info->name);
    add_list(text, service, true);
    text_format(text, ";\nstatic void vpc_serve_%s(void)\n{\n", info->name);
    for (size_t i = 0; i < service_parameter_count(service); i++) {
        if (is_span(info->parameters[i]))
            text_format(text,
                        "    size_t size%zu;\n    char *a%zu = vpc_host_read_span(&size%zu);\n", i,
                        i, i);
        else
            text_format(text, "    %s a%zu;\n    vpc_host_read(&a%zu, sizeof a%zu);\n",
                        c_parameter_type(info->parameters[i]), i, i, i);
    }
    text_format(text, "    %s%svpc_%s", info->has_result ? c_result_type(info) : "",
                info->has_result ? " result = " : "", info->name);
    add_list(text, service, false);
    text_add(text, ";\n");
    add_outcomes(text, service, "vpc_append(&vpc_host.reply, ");
    text_add(text, awaits_reply(service) ? "    vpc_host_reply();\n}\n" : "}\n");
}

static void find_services(const Module *module, bool is_used[SERVICE_COUNT])
{
    for (size_t i = 0; i < module->routines.count; i++)
        FOR_EACH_NESTED_OP(op, module->routines.items[i]->body)
            if (op->opcode == OP_SERVICE)
                is_used[op->attribute.service] = true;
}

void write_requests(const Module *module, Text *shared, Text *host, Text *cell)
{
    bool is_used[SERVICE_COUNT] = {0};
    find_services(module, is_used);
    Text cases = {.arena = host->arena};
    text_add(shared, "\n");
    for (Service service = 0; service < SERVICE_COUNT; service++) {
        const ServiceInfo *info = &service_table[service];
        if (!is_used[service] || !(info->traits & SERVICE_INPUT_OUTPUT) ||
            (info->traits & SERVICE_AMONG_CELLS))
            continue;
        text_format(shared, "enum { vpc_service_%s = %d };\n", info->name, (int)service);
        write_request(cell, service);
        write_server(host, service);
        text_format(&cases, "    case vpc_service_%s:\n        vpc_serve_%s();\n        break;\n",
                    info->name, info->name);
    }
    text_format(
        host,
        "\nstatic void vpc_host_serve(int32_t service)\n{\n    switch (service) {\n%s    }\n}\n",
        text_string(&cases));
}
