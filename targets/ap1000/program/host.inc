/* ---- The host program: it does all input and output, and reports a run-time error ---- */

#include <chost.c7.h>

void vpc_on_halt(void (*on_halt)(void *, int32_t));
void vpc_finish(void);
size_t vpc_text_at_hand(int32_t handle, const unsigned char **bytes, int32_t *previous);

/* How long the other cells may take to find an earlier error than the first that is known. */
#define VPC_PATIENCE 2.0

typedef struct {
    char file[4096];
    uint32_t line;
} VpcPlace;

static struct {
    char *unread; /* of the message just received */
    VpcBuffer reply;
    VpcPlace place;
    VpcAccount total; /* `requests` counts those served */

    struct {
        int cell; /* -1 while none has failed */
        VpcAccount account;
        VpcPlace place;
        char message[2048];
    } failure;
} vpc_host = {.failure.cell = -1};

static void vpc_host_read(void *value, size_t size)
{
    memcpy(value, vpc_host.unread, size);
    vpc_host.unread += size;
}

static char *vpc_host_read_span(size_t *size)
{
    vpc_host_read(size, sizeof *size);
    vpc_host.unread += *size;
    return vpc_host.unread - *size;
}

static void vpc_host_read_text(char *text, size_t room)
{
    size_t size;
    const char *bytes = vpc_host_read_span(&size);
    size = size < room ? size : room - 1;
    memcpy(text, bytes, size);
    text[size] = '\0';
}

static void vpc_host_reply(void)
{
    cbroad(VPC_TASK, VPC_FROM_HOST, vpc_host.reply.bytes, (int)vpc_host.reply.length);
    vpc_host.reply.length = 0;
}

static void vpc_host_serve(int32_t service);

static void vpc_host_lend(void)
{
    VpcLoan loan;
    const unsigned char *bytes = NULL;
    vpc_host_read(&loan, sizeof loan);
    loan.length = vpc_text_at_hand(loan.handle, &bytes, &loan.previous_byte);
    loan.bookmark = vpc_bookmark(loan.handle);
    vpc_append(&vpc_host.reply, &loan, sizeof loan);
    vpc_append(&vpc_host.reply, bytes, loan.length);
    vpc_host_reply();
}

static void vpc_host_take_back(void)
{
    VpcLoan loan;
    vpc_host_read(&loan, sizeof loan);
    vpc_go_to_bookmark(loan.handle, loan.bookmark);
}

static void vpc_host_exit(void *context, int32_t status)
{
    (void)context;
    const VpcAccount *total = &vpc_host.total;
    if (VPC_SHOWS_COUNTS)
        fprintf(stderr, "messages: %ju\nbytes-sent: %ju\nbarriers: %ju\nlargest-cell-bytes: %ju\n",
                (uintmax_t)total->messages, (uintmax_t)total->bytes_sent, (uintmax_t)total->barriers,
                (uintmax_t)(VPC_VARIABLE_BYTES + total->most_heap_bytes));
    host_exit(status);
}

static void vpc_host_fail(void *context, const char *message)
{
    fprintf(stderr, "%s:%u: runtime error: %s\n", vpc_host.place.file, (unsigned)vpc_host.place.line,
            message);
    vpc_host_exit(context, 3);
}

/* Of several errors, that of the earliest nest counts, and then that of the first cell. */
static void vpc_host_take_account(int cell, bool has_failed)
{
    VpcAccount account, *total = &vpc_host.total;
    vpc_host_read(&account, sizeof account);
    total->messages += account.messages;
    total->bytes_sent += account.bytes_sent;
    total->barriers += cell == 0 ? account.barriers : 0;
    if (total->most_heap_bytes < account.most_heap_bytes)
        total->most_heap_bytes = account.most_heap_bytes;

    uint64_t known = vpc_host.failure.account.checkpoints;
    if (has_failed && (vpc_host.failure.cell < 0 || account.checkpoints < known ||
                       (account.checkpoints == known && cell < vpc_host.failure.cell))) {
        vpc_host.failure.cell = cell;
        vpc_host.failure.account = account;
        vpc_host.failure.place = vpc_host.place;
        vpc_host_read_text(vpc_host.failure.message, sizeof vpc_host.failure.message);
    }
}

/* All output that comes before an error is waited for. The cells then end one after another, unless
 * one is far ahead in a loop that needs no other. */
static bool vpc_host_expects_more(void)
{
    if (vpc_host.failure.cell < 0 || vpc_host.total.requests < vpc_host.failure.account.requests)
        return true;
    for (double start = dgettime(); dgettime() - start < VPC_PATIENCE;)
        if (cprobe())
            return true;
    return false;
}

int host_main(int argc, char **argv)
{
    cconfxy(VPC_CELL_COUNT, 1);
    ccreat(argv[0], VPC_TASK, NULL);
    vpc_start(argc - 1, (const char *const *)argv + 1, vpc_host_fail, NULL);
    vpc_on_halt(vpc_host_exit);
    while (vpc_host_expects_more() && (vpc_host.unread = crecv())) {
        VpcHeading heading;
        vpc_host_read(&heading, sizeof heading);
        vpc_host_read_text(vpc_host.place.file, sizeof vpc_host.place.file);
        vpc_host.place.line = heading.line;
        if (heading.subject == VPC_BORROWS) {
            vpc_host_lend();
        } else if (heading.subject == VPC_GIVES_BACK) {
            vpc_host_take_back();
        } else if (heading.subject < 0) {
            vpc_host_take_account(getmcid(), heading.subject == VPC_FAILED);
        } else {
            vpc_host_serve(heading.subject);
            vpc_host.total.requests++;
        }
    }
    if (vpc_host.failure.cell >= 0) {
        vpc_host.place = vpc_host.failure.place;
        vpc_fail("%s", vpc_host.failure.message);
    }
    vpc_finish();
    vpc_host_exit(NULL, 0);
    return 0;
}
