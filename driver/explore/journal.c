#include "driver/explore/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/output.h"
#include "support/utf8.h"

static const char LINES[] = "results.jsonl", TABLE[] = "results.csv", EARLIER[] = "earlier.jsonl";

static const char *path_of(const Journal *journal, const char *name)
{
    return arena_format(journal->lab->job->arena, "%s/%s", journal->folder, name);
}

static Status cannot_write(const Journal *journal, const char *name)
{
    const char *why = strerror(errno);
    return complain(STATUS_USAGE, "cannot write '%s': %s", path_of(journal, name), why);
}

static bool append(FILE *file, const Text *text)
{
    return file && fwrite(text_string(text), 1, text->length, file) == text->length &&
           fflush(file) == 0;
}

static const char *key_of(const Journal *journal, const Program *program, const char *passes)
{
    return arena_format(journal->lab->job->arena, "%s %s", program->setup, passes);
}

const Trial *journal_find(const Journal *journal, const Program *program, const char *passes)
{
    const char *key = key_of(journal, program, passes);
    const Record *record = dictionary_get(&journal->by_key, key, strlen(key));
    return record ? &record->trial : NULL;
}

static const Record *keep(Journal *journal, Record record)
{
    Arena *arena = journal->lab->job->arena;
    Record *kept = NEW(arena, Record);
    *kept = record;
    const char *key = key_of(journal, record.trial.program, record.trial.passes);
    dictionary_put(arena, &journal->by_key, key, strlen(key), kept);
    LIST_PUSH(arena, &journal->records, kept);
    return kept;
}

/* Whoever sets a time limit may want to give the trials that ran out of time another chance. */
static bool admit_line(Journal *journal, const char *line)
{
    const Lab *lab = journal->lab;
    Record record;
    if (!line[strspn(line, " \t\r\n")])
        return true;
    if (!record_from_json(lab, line, &record))
        return false;
    const Trial *trial = &record.trial;
    if (!trial->program ||
        (trial->measurement.outcome == OUTCOME_TIME_OUT && lab->job->options.measure.timeout))
        text_add(&journal->others, line);
    else if (!journal_find(journal, trial->program, trial->passes))
        remember_trial(lab, &keep(journal, record)->trial);
    return true;
}

static const char *after_byte_order_mark(const char *line)
{
    size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(line, BYTE_ORDER_MARK, length) == 0 ? line + length : line;
}

/* A last line without its end was being written when vpc was stopped. */
static Status read_lines(Journal *journal)
{
    char *line = NULL;
    size_t room = 0, number = 0;
    off_t whole_length = 0;
    bool is_valid = true;
    rewind(journal->lines);
    for (ssize_t length; is_valid && (length = getline(&line, &room, journal->lines)) > 0;
         number++) {
        bool is_whole = line[length - 1] == '\n';
        const char *start = after_byte_order_mark(line);
        is_valid = is_whole ? admit_line(journal, start) : could_start_record(start);
        whole_length += is_whole ? length : 0;
    }
    free(line);
    if (!is_valid)
        return complain(STATUS_USAGE,
                        "%s:%zu: this is no result that this vpc can read; "
                        "remove it, or name another folder with -o",
                        path_of(journal, LINES), number);
    if (ferror(journal->lines) || ftruncate(fileno(journal->lines), whole_length) != 0)
        return cannot_write(journal, LINES);
    return STATUS_SUCCESS;
}

static Status rewrite(const Journal *journal, const char *name)
{
    Text text = {.arena = journal->lab->job->arena};
    if (name == TABLE)
        add_csv_heading(&text);
    for (size_t i = 0; i < journal->records.count; i++)
        (name == TABLE ? record_as_csv : record_as_json)(&text, journal->lab,
                                                         journal->records.items[i]);
    return write_text(path_of(journal, name), &text);
}

Status journal_open(Journal *journal, const Lab *lab, const char *folder)
{
    *journal = (Journal){lab, folder, .others.arena = lab->job->arena};
    Status status = make_folder(folder);
    if (status != STATUS_SUCCESS)
        return status;
    journal->lines = fopen(path_of(journal, LINES), "a+e");
    if (!journal->lines)
        return cannot_write(journal, LINES);
    if (fcntl(fileno(journal->lines), F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
        (errno == EACCES || errno == EAGAIN))
        return complain(STATUS_USAGE, "another 'vpc explore' is writing to '%s'", folder);

    status = read_lines(journal);
    if (status == STATUS_SUCCESS)
        status = rewrite(journal, TABLE);
    if (status != STATUS_SUCCESS)
        return status;
    journal->table = fopen(path_of(journal, TABLE), "ae");
    return journal->table ? STATUS_SUCCESS : cannot_write(journal, TABLE);
}

void journal_close(const Journal *journal)
{
    if (journal->lines)
        (void)fclose(journal->lines);
    if (journal->table)
        (void)fclose(journal->table);
}

Status journal_add(Journal *journal, const Trial *trial, const char *method)
{
    const Record *record = keep(journal, (Record){*trial, method});
    Arena *scratch = arena_create();
    Text line = {.arena = scratch}, row = {.arena = scratch};
    record_as_json(&line, journal->lab, record);
    record_as_csv(&row, journal->lab, record);
    Status status = !append(journal->lines, &line)  ? cannot_write(journal, LINES)
                    : !append(journal->table, &row) ? cannot_write(journal, TABLE)
                                                    : STATUS_SUCCESS;
    arena_destroy(scratch);
    return status;
}

/* By program, and then the best first. */
static int compare_records(const void *first, const void *second)
{
    const Trial *a = &(*(Record *const *)first)->trial, *b = &(*(Record *const *)second)->trial;
    if (a->program != b->program)
        return strcmp(a->program->path, b->program->path);
    if (a->measurement.outcome != b->measurement.outcome)
        return a->measurement.outcome < b->measurement.outcome ? -1 : 1;
    if (a->measurement.cost != b->measurement.cost)
        return a->measurement.cost < b->measurement.cost ? -1 : 1;
    return strcmp(a->passes, b->passes);
}

static Status move_others(const Journal *journal)
{
    FILE *file = fopen(path_of(journal, EARLIER), "a");
    bool is_written = append(file, &journal->others);
    if ((file && fclose(file) != 0) || !is_written)
        return cannot_write(journal, EARLIER);
    return complain(STATUS_SUCCESS,
                    "the results of other programs, plug-ins or settings are now in '%s'",
                    path_of(journal, EARLIER));
}

Status journal_settle(Journal *journal)
{
    Status status = journal->others.length ? move_others(journal) : STATUS_SUCCESS;
    if (journal->records.count > 0)
        qsort(journal->records.items, journal->records.count, sizeof(Record *), compare_records);
    if (status == STATUS_SUCCESS)
        status = rewrite(journal, TABLE);
    return status == STATUS_SUCCESS ? rewrite(journal, LINES) : status;
}
