/* ---- The cell program: its messages ---- */

#include <ccell.c7.h>
#include <setjmp.h>

/* A broadcast begins with its length, and a short one needs no second part. */
enum { VPC_LENGTH_BYTES = sizeof(uint64_t), VPC_FIRST_PART_BYTES = 64 };

static struct {
    VpcBuffer packed, broadcast, request;
    const char *unread; /* of the message just received */
    VpcAccount account;
    uint64_t confirmed; /* the checkpoints that all cells are known to have passed */
    uint64_t heap_bytes;
} vpc_cell;

static inline int32_t vpc_cell_number(void)
{
    return getcid();
}

static inline void vpc_pack(const void *bytes, size_t length)
{
    vpc_append(&vpc_cell.packed, bytes, length);
}

static inline void vpc_unpack(void *bytes, size_t length)
{
    memcpy(bytes, vpc_cell.unread, length);
    vpc_cell.unread += length;
}

static inline void vpc_count_sent(int receivers, size_t length)
{
    vpc_cell.account.messages += (uint64_t)receivers;
    vpc_cell.account.bytes_sent += (uint64_t)receivers * length;
}

static inline void vpc_send(int32_t cell)
{
    l_asend(cell, VPC_TASK, VPC_AMONG_CELLS, vpc_cell.packed.bytes, (int)vpc_cell.packed.length);
    vpc_count_sent(cell != getcid(), vpc_cell.packed.length);
    vpc_cell.packed.length = 0;
}

static inline void vpc_send_to_all(void)
{
    cbroad(VPC_TASK, VPC_AMONG_CELLS, vpc_cell.packed.bytes, (int)vpc_cell.packed.length);
    vpc_count_sent(getncel() - 1, vpc_cell.packed.length);
    vpc_send(getcid());
}

static inline void vpc_receive(int32_t cell)
{
    vpc_cell.unread = l_arecv(cell, VPC_TASK, VPC_AMONG_CELLS);
}

static inline void vpc_broadcast(int32_t root)
{
    VpcBuffer *whole = &vpc_cell.broadcast;
    uint64_t length = vpc_cell.packed.length;
    if (root == getcid()) {
        whole->length = 0;
        vpc_append(whole, &length, VPC_LENGTH_BYTES);
        vpc_append(whole, vpc_cell.packed.bytes, length);
        vpc_count_sent(getncel() - 1, length);
        vpc_cell.packed.length = 0;
    }
    xy_brd(root, whole->bytes, VPC_FIRST_PART_BYTES);
    memcpy(&length, whole->bytes, VPC_LENGTH_BYTES);
    length += VPC_LENGTH_BYTES;
    if (length > whole->capacity)
        vpc_grow(whole, length);
    if (length > VPC_FIRST_PART_BYTES)
        xy_brd(root, whole->bytes + VPC_FIRST_PART_BYTES, (int)(length - VPC_FIRST_PART_BYTES));
    vpc_cell.unread = whole->bytes + VPC_LENGTH_BYTES;
}

static inline int32_t vpc_reduce(int32_t term)
{
    int sum;
    xy_isum(term, &sum);
    vpc_count_sent(getcid() > 0 ? 2 : 0, sizeof term);
    return sum;
}

static inline void vpc_checkpoint(void)
{
    vpc_cell.account.checkpoints++;
}

/* ---- The cell program: what it asks of the host ---- */

static void vpc_add_span(const void *bytes, size_t length)
{
    vpc_append(&vpc_cell.request, &length, sizeof length);
    vpc_append(&vpc_cell.request, bytes, length);
}

static void vpc_begin_message(int32_t subject)
{
    VpcHeading heading = {subject, vpc_source_line};
    vpc_cell.request.length = 0;
    vpc_append(&vpc_cell.request, &heading, sizeof heading);
    vpc_add_span(vpc_source_file, strlen(vpc_source_file));
}

static void vpc_send_to_host(void)
{
    h_send(VPC_TO_HOST, vpc_cell.request.bytes, (int)vpc_cell.request.length);
}

/* No input or output may happen if a cell has failed before it. */
static inline void vpc_confirm(void)
{
    if (vpc_cell.confirmed != vpc_cell.account.checkpoints) {
        sync(0, 0);
        vpc_cell.confirmed = vpc_cell.account.checkpoints;
        vpc_cell.account.barriers++;
    }
}

/* Returns whether this cell is the one that speaks for all. */
static inline bool vpc_begin_request(int32_t service)
{
    vpc_confirm();
    vpc_cell.account.requests++;
    if (getcid() == 0)
        vpc_begin_message(service);
    return getcid() == 0;
}

/* ---- The cell program: reading from a loan ---- */

int32_t vpc_borrow_text(const void *bytes, size_t length, int32_t previous);
bool vpc_is_used_up(int32_t handle);
void vpc_survive_failure(void);

enum { VPC_READS_BEFORE_LOAN = 32 };

static struct {
    VpcLoan loan;  /* has no length if there is none */
    int32_t file;  /* this cell's handle for it */
    int reads;     /* of the loan's handle in a row, by the host */
    bool is_tried; /* a failure then goes to `retreat` */
    jmp_buf retreat;
} vpc_reader;

static void vpc_send_loan(int32_t subject)
{
    if (getcid() > 0)
        return;
    vpc_begin_message(subject);
    vpc_append(&vpc_cell.request, &vpc_reader.loan, sizeof vpc_reader.loan);
    vpc_send_to_host();
}

static inline void vpc_give_back(void)
{
    if (vpc_reader.loan.length > 0)
        vpc_send_loan(VPC_GIVES_BACK);
    vpc_reader.loan.length = 0;
}

static void vpc_borrow(void)
{
    VpcLoan *loan = &vpc_reader.loan;
    vpc_reader.reads = 0;
    vpc_send_loan(VPC_BORROWS);
    const char *reply = h_recv(VPC_FROM_HOST);
    readmsg(loan, sizeof *loan);
    if (loan->length == 0)
        return;
    vpc_reader.file = vpc_borrow_text(reply + sizeof *loan, loan->length, loan->previous_byte);
    vpc_go_to_bookmark(vpc_reader.file, loan->bookmark);
}

/* Whether to try the next read of this file on a loan. */
static inline bool vpc_begin_trial(int32_t handle)
{
    vpc_confirm();
    if (handle != vpc_reader.loan.handle) {
        vpc_give_back();
        vpc_reader.loan.handle = handle;
        vpc_reader.reads = 0;
    }
    if (vpc_reader.loan.length == 0 && vpc_reader.reads++ == VPC_READS_BEFORE_LOAN)
        vpc_borrow();
    vpc_reader.is_tried = vpc_reader.loan.length > 0;
    return vpc_reader.is_tried;
}

/* Whether its outcome stands. */
static inline bool vpc_end_trial(void)
{
    vpc_reader.is_tried = false;
    if (vpc_is_used_up(vpc_reader.file))
        return false;
    vpc_reader.loan.bookmark = vpc_bookmark(vpc_reader.file);
    return true;
}

/* ---- The cell program: its start and its end ---- */

static void vpc_give_account(void *context, const char *error)
{
    (void)context;
    if (vpc_reader.is_tried) {
        vpc_reader.is_tried = false;
        vpc_survive_failure();
        longjmp(vpc_reader.retreat, 1);
    }
    vpc_begin_message(error ? VPC_FAILED : VPC_ENDED);
    vpc_append(&vpc_cell.request, &vpc_cell.account, sizeof vpc_cell.account);
    if (error)
        vpc_add_span(error, strlen(error));
    vpc_send_to_host();
    cell_exit(error != NULL);
}

void cell_main(void)
{
    vpc_start(0, NULL, vpc_give_account, NULL);
    const char *shortcoming = vpc_processor_shortcoming();
    if (shortcoming)
        vpc_fail("%s", shortcoming);
    vpc_grow(&vpc_cell.broadcast, VPC_FIRST_PART_BYTES);
    vpc_run(getncel());
    vpc_give_account(NULL, NULL);
}

#if VPC_SHOWS_COUNTS
static inline void *vpc_counted_new(size_t bytes)
{
    vpc_cell.heap_bytes += bytes;
    if (vpc_cell.account.most_heap_bytes < vpc_cell.heap_bytes)
        vpc_cell.account.most_heap_bytes = vpc_cell.heap_bytes;
    return vpc_new(bytes);
}

static inline void vpc_counted_dispose(void *block, size_t bytes)
{
    vpc_cell.heap_bytes -= bytes;
    vpc_dispose(block, bytes);
}

#define vpc_new vpc_counted_new
#define vpc_dispose vpc_counted_dispose
#endif
