/* Verdicts and measurements in the words that all formats share. */
#ifndef VPC_DRIVER_REPORT_WORDS_H
#define VPC_DRIVER_REPORT_WORDS_H

#include "driver/report/report.h"

/* A letter of the margin. */
typedef struct {
    char letter; /* 0 for a pass that only clears the way */
    const char *meaning;
    const char *pass; /* that earns it; NULL for a letter that is read off the code */
} Mark;

/* Ended by one with no meaning. */
extern const Mark mark_table[];

/* NULL for a pass that the table does not know. */
const Mark *pass_mark(const char *pass);

/* How good the verdict is, which decides its colour. An idle loop has no code, or leaves the work
 * to vector code inside it. */
typedef enum { MOOD_FAST, MOOD_SLOW, MOOD_IDLE } Mood;

Mood mood_of(const Verdict *verdict);

/* "VPb", and "vector, on threads". */
const char *letters_of(Arena *arena, const Verdict *verdict);
const char *outcome_in_words(Arena *arena, const Verdict *verdict);

/* What the passes did that the outcome and the findings do not say. */
Words changes_in_words(Arena *arena, const Verdict *verdict);

/* "not vector: it does input or output (line 9)". */
const char *finding_in_words(Arena *arena, const Finding *finding);

/* "compile with --fp=fast, ... (tried: then vector)". NULL if there is no remedy. */
const char *remedy_in_words(Arena *arena, const Finding *finding);

/* "7 of 9 loops vectorized for avx2, 2 on threads". */
const char *summary_in_words(const Report *report);

/* What a reader must know before trusting the rest. */
Words caveats_in_words(const Report *report);

/* Each is 0 if there is nothing to divide by. */
double share_of_time(const Profile *profile, uint64_t time); /* in percent */
double mean_trip_count(const Tally *tally);
double mean_vector_length(const Tally *tally);

/* "1.25 s", "3400000 cycles". */
const char *time_in_words(Arena *arena, const Profile *profile, uint64_t time);

/* "62.1% of the time, 3720 runs of 62 iterations, vector length 3.9". NULL without a profile. */
const char *tally_in_words(const Report *report, const Verdict *verdict);

/* Whether to show the finding unasked: it is loud, or is why an innermost loop is scalar, and its
 * loop is not known to be cold. */
bool is_prominent(const Report *report, const Verdict *verdict, const Finding *finding);

/* For a loop that runs on one thread: the nearest one around it that a remedy would put on threads,
 * or NULL. */
const Verdict *outer_way_to_threads(const Verdict *verdict);

/* How many of the hottest loops are worth a look. */
size_t hot_count(const Report *report);

#endif
