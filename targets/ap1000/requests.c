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

/* The program's heap is the same on every cell, and not on the host. */
static bool is_for_host(Service service)
{
    unsigned traits = service_table[service].traits;
    return (traits & SERVICE_INPUT_OUTPUT) && !(traits & SERVICE_AMONG_CELLS) &&
           service != SERVICE_HEAP_IN_USE;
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

/* What a service means to a loan, which program/protocol.inc describes. */
typedef enum { ENDS_LOAN, KEEPS_LOAN, READS_LOAN } LoanUse;

static LoanUse loan_use(Service service)
{
    static const LoanUse uses[SERVICE_COUNT] = {
        [SERVICE_AT_END] = READS_LOAN,         [SERVICE_GET] = READS_LOAN,
        [SERVICE_AT_LINE_END] = READS_LOAN,    [SERVICE_PEEK_CHAR] = READS_LOAN,
        [SERVICE_READ_CHAR] = READS_LOAN,      [SERVICE_READ_INTEGER] = READS_LOAN,
        [SERVICE_READ_REAL] = READS_LOAN,      [SERVICE_READ_LINE] = READS_LOAN,
        [SERVICE_SCAN_AT_END] = READS_LOAN,    [SERVICE_SCAN_AT_LINE_END] = READS_LOAN,
        [SERVICE_SCAN_BLANKS] = READS_LOAN,    [SERVICE_SCAN_CHAR] = READS_LOAN,
        [SERVICE_SCAN_TEXT] = READS_LOAN,      [SERVICE_SCAN_LINE_END] = READS_LOAN,
        [SERVICE_SCAN_INTEGER] = READS_LOAN,   [SERVICE_SCAN_REAL] = READS_LOAN,
        [SERVICE_WRITE_CHAR] = KEEPS_LOAN,     [SERVICE_WRITE_STRING] = KEEPS_LOAN,
        [SERVICE_WRITE_BOOLEAN] = KEEPS_LOAN,  [SERVICE_WRITE_INTEGER] = KEEPS_LOAN,
        [SERVICE_WRITE_REAL] = KEEPS_LOAN,     [SERVICE_WRITE_FIXED] = KEEPS_LOAN,
        [SERVICE_WRITE_LINE] = KEEPS_LOAN,     [SERVICE_PRINT_TEXT] = KEEPS_LOAN,
        [SERVICE_PRINT_UNSIGNED] = KEEPS_LOAN, [SERVICE_PRINT_REAL] = KEEPS_LOAN,
        [SERVICE_EXCUSE_FILES] = KEEPS_LOAN,   [SERVICE_TAKE_FILE_FAULT] = KEEPS_LOAN,
    };
    return uses[service];
}

/* "(int32_t a0, const void * a1, size_t size1)". With a `first` argument, it has no types. */
static void add_list(Text *text, Service service, const char *first)
{
    bool has_types = !first;
    text_add(text, has_types && service_parameter_count(service) == 0 ? "(void" : "(");
    for (size_t i = 0; i < service_parameter_count(service); i++) {
        ServiceParameter parameter = service_table[service].parameters[i];
        text_format(text, "%s%s%s", i ? ", " : "", has_types ? c_parameter_type(parameter) : "",
                    has_types && !is_span(parameter) ? " " : "");
        if (i == 0 && first)
            text_add(text, first);
        else
            text_format(text, "a%zu", i);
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

static void write_trial(Text *text, Service service)
{
    const ServiceInfo *info = &service_table[service];
    text_format(text,
                "    if (vpc_begin_trial(a0)) {\n        if (setjmp(vpc_reader.retreat) == 0) {\n"
                "            %svpc_%s",
                info->has_result ? "result = " : "", info->name);
    add_list(text, service, "vpc_reader.file");
    text_format(
        text, ";\n            if (vpc_end_trial())\n                return%s;\n        }\n    }\n",
        info->has_result ? " result" : "");
}

static void write_request(Text *text, Service service)
{
    const ServiceInfo *info = &service_table[service];
    text_format(text, "\nstatic %s vpc_request_%s", c_result_type(info), info->name);
    add_list(text, service, NULL);
    text_add(text, "\n{\n");
    if (info->has_result)
        text_format(text, "    %s result;\n", c_result_type(info));
    if (loan_use(service) == READS_LOAN)
        write_trial(text, service);
    if (loan_use(service) != KEEPS_LOAN)
        text_add(text, "    vpc_give_back();\n");
    text_format(text, "    if (vpc_begin_request(vpc_service_%s)) {\n", info->name);
    for (size_t i = 0; i < service_parameter_count(service); i++) {
        if (is_span(info->parameters[i]))
            text_format(text, "        vpc_add_span(a%zu, size%zu);\n", i, i);
        else
            text_format(text, "        vpc_append(&vpc_cell.request, &a%zu, sizeof a%zu);\n", i, i);
    }
    text_add(text, "        vpc_send_to_host();\n    }\n");
    if (awaits_reply(service))
        text_add(text, "    h_recv(VPC_FROM_HOST);\n");
    add_outcomes(text, service, "readmsg(");
    text_add(text, info->has_result ? "    return result;\n}\n" : "}\n");
    text_format(text, "#define vpc_%s vpc_request_%s\n", info->name, info->name);
}

static void write_declaration(Text *text, Service service)
{
    const ServiceInfo *info = &service_table[service];
    text_format(text, "enum { vpc_service_%s = %d };\n%s vpc_%s", info->name, (int)service,
                c_result_type(info), info->name);
    add_list(text, service, NULL);
    text_add(text, ";\n");
}

static void write_server(Text *text, Service service)
{
    const ServiceInfo *info = &service_table[service];
    text_format(text, "\nstatic void vpc_serve_%s(void)\n{\n", info->name);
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
    add_list(text, service, "a0");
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
        if (!is_used[service] || !is_for_host(service))
            continue;
        write_declaration(shared, service);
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
