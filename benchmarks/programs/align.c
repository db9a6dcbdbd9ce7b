/* The twin of align.pas. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MATCH = 5,
    MISMATCH = -4,
    GAP_OPEN = 10,
    GAP_EXTEND = 1,
    LINEAR_GAP = 6,
    WORD_LENGTH = 6,
    SHOWN = 3
};

typedef struct {
    char *sequence;
    int number, words, distance, score;
} Entry;

static const char bases[] = "ACGT";
static uint32_t state = 2463534242;

static int roll(int sides)
{
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return (state >> 1) % sides;
}

static int max(int a, int b)
{
    return a > b ? a : b;
}
static int min(int a, int b)
{
    return a < b ? a : b;
}
static int similarity(char a, char b)
{
    return a == b ? MATCH : MISMATCH;
}

static char *random_sequence(int count)
{
    char *s = calloc(count + 1, 1);
    for (int i = 0; i < count; i++)
        s[i] = bases[roll(4)];
    return s;
}

static char *mutated(const char *s, int rate)
{
    char *copy = calloc(2 * strlen(s) + 1, 1), *end = copy;
    for (; *s; s++) {
        if (roll(100) >= rate) {
            *end++ = *s;
            continue;
        }
        int change = roll(4);
        if (change == 1)
            *end++ = *s;
        if (change != 0)
            *end++ = bases[roll(4)];
    }
    return copy;
}

static int word_at(const char *s)
{
    int word = 0;
    for (int i = 0; i < WORD_LENGTH; i++)
        word = 4 * word + (s[i] >> 1 & 3);
    return word;
}

static int shared_words(const char *a, const char *b)
{
    bool seen[1 << 2 * WORD_LENGTH] = {false};
    int m = strlen(a), n = strlen(b), shared = 0;
    for (int i = 0; i + WORD_LENGTH <= m; i++)
        seen[word_at(a + i)] = true;
    for (int i = 0; i + WORD_LENGTH <= n; i++)
        if (seen[word_at(b + i)])
            shared++;
    return shared;
}

static int edit_distance(const char *a, const char *b)
{
    int m = strlen(a), n = strlen(b);
    int *previous = calloc(n + 1, sizeof(int)), *current = calloc(n + 1, sizeof(int));
    for (int j = 0; j <= n; j++)
        previous[j] = j;
    for (int i = 1; i <= m; i++) {
        current[0] = i;
        for (int j = 1; j <= n; j++)
            current[j] =
                min(previous[j - 1] + (a[i - 1] != b[j - 1]), min(previous[j], current[j - 1]) + 1);
        int *spare = previous;
        previous = current;
        current = spare;
    }
    int distance = previous[n];
    free(previous);
    free(current);
    return distance;
}

static int local_score(const char *a, const char *b)
{
    int m = strlen(a), n = strlen(b), score = 0;
    int *h = calloc(n + 1, sizeof(int)), *down = calloc(n + 1, sizeof(int));
    for (int i = 1; i <= m; i++) {
        int diagonal = 0, across = 0;
        for (int j = 1; j <= n; j++) {
            down[j] = max(down[j] - GAP_EXTEND, h[j] - GAP_OPEN);
            across = max(across - GAP_EXTEND, h[j - 1] - GAP_OPEN);
            int best = max(max(0, diagonal + similarity(a[i - 1], b[j - 1])), max(down[j], across));
            diagonal = h[j];
            h[j] = best;
            if (best > score)
                score = best;
        }
    }
    free(h);
    free(down);
    return score;
}

static void show_global_alignment(const char *a, const char *b)
{
    int m = strlen(a), n = strlen(b);
    int **f = calloc(m + 1, sizeof *f);
    for (int i = 0; i <= m; i++) {
        f[i] = calloc(n + 1, sizeof(int));
        f[i][0] = -LINEAR_GAP * i;
    }
    for (int j = 0; j <= n; j++)
        f[0][j] = -LINEAR_GAP * j;
    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= n; j++)
            f[i][j] = max(f[i - 1][j - 1] + similarity(a[i - 1], b[j - 1]),
                          max(f[i - 1][j], f[i][j - 1]) - LINEAR_GAP);

    char *upper = calloc(m + n + 1, 1), *lower = calloc(m + n + 1, 1);
    int start = m + n, same = 0;
    for (int i = m, j = n; i > 0 || j > 0;) {
        start--;
        if (i > 0 && j > 0 && f[i][j] == f[i - 1][j - 1] + similarity(a[i - 1], b[j - 1])) {
            upper[start] = a[--i];
            lower[start] = b[--j];
            if (a[i] == b[j])
                same++;
        } else if (i > 0 && f[i][j] == f[i - 1][j] - LINEAR_GAP) {
            upper[start] = a[--i];
            lower[start] = '-';
        } else {
            upper[start] = '-';
            lower[start] = b[--j];
        }
    }
    printf("  global score %d, %d of %d alike\n", f[m][n], same, m + n - start);
    printf("  %.70s\n  %.70s\n", upper + start, lower + start);
    for (int i = 0; i <= m; i++)
        free(f[i]);
    free(f);
    free(upper);
    free(lower);
}

static void sort_by_score(Entry *entries, int count)
{
    for (int i = 1; i < count; i++) {
        Entry moving = entries[i];
        int j = i;
        for (; j > 0 && entries[j - 1].score < moving.score; j--)
            entries[j] = entries[j - 1];
        entries[j] = moving;
    }
}

int main(void)
{
    int length, count, scores = 0, distances = 0;
    if (scanf("%d %d", &length, &count) != 2)
        return 1;
    char *query = random_sequence(length);
    Entry *entries = calloc(count, sizeof *entries);
    for (int i = 0; i < count; i++) {
        Entry *e = &entries[i];
        e->number = i + 1;
        e->sequence =
            i % 5 == 0 ? mutated(query, 10 + roll(50)) : random_sequence(length / 2 + roll(length));
        e->words = shared_words(query, e->sequence);
        e->distance = edit_distance(query, e->sequence);
        e->score = local_score(query, e->sequence);
        scores += e->score;
        distances += e->distance;
    }
    printf("sum of scores %d, of distances %d\n", scores, distances);
    sort_by_score(entries, count);
    for (int i = 0; i < min(SHOWN, count); i++) {
        const Entry *e = &entries[i];
        printf("sequence %d: score %d, distance %d, words %d\n", e->number, e->score, e->distance,
               e->words);
        show_global_alignment(query, e->sequence);
    }
    return 0;
}
