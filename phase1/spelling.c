#include "phase1/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

/* Longer words get no suggestion, which bounds the work for each candidate. */
enum { MAX_WORD_LENGTH = 40 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that make `a` into `b`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t edits[MAX_WORD_LENGTH + 1][MAX_WORD_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            edits[i][j] = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a_length][b_length];
}

/* A word may be wrong in one letter out of three. */
void offer_spelling(Guess *guess, const char *candidate)
{
    size_t written_length = strnlen(guess->written, MAX_WORD_LENGTH + 1);
    size_t length = strnlen(candidate, MAX_WORD_LENGTH + 1);
    if (written_length > MAX_WORD_LENGTH || length > MAX_WORD_LENGTH)
        return;
    size_t distance = edit_distance(guess->written, written_length, candidate, length);
    if (3 * distance <= written_length && (!guess->best || distance < guess->distance)) {
        guess->best = candidate;
        guess->distance = distance;
    }
}
