/* The twin of reversi.pas. */
#include <stdbool.h>
#include <stdio.h>

enum { INFINITE = 100000, WIN = 10000, MOBILITY = 8 };
enum { EMPTY, BLACK, WHITE, BORDER };

typedef struct {
    unsigned char at[100];
} Board;
typedef struct {
    int count;
    unsigned char move[40];
} MoveList;

static const int direction[8] = {-11, -10, -9, -1, 1, 9, 10, 11};
static Board game;
static int weight[100], nodes;
static unsigned char order[64];

static int opponent(int player)
{
    return player == BLACK ? WHITE : BLACK;
}

static void set_weights(void)
{
    int i = 0;
    for (int row = 1; row <= 8; row++)
        for (int column = 1; column <= 8; column++, i++) {
            int r = row <= 4 ? row : 9 - row, c = column <= 4 ? column : 9 - column, w;
            switch (r * c) {
            case 1:
                w = 120;
                break;
            case 2:
                w = -20;
                break;
            case 3:
                w = 20;
                break;
            case 4:
                w = r == c ? -40 : 5;
                break;
            case 6:
            case 8:
                w = -5;
                break;
            case 9:
                w = 15;
                break;
            default:
                w = 3;
            }
            order[i] = 10 * row + column;
            weight[order[i]] = w;
            for (int j = i; j > 0; j--)
                if (weight[order[j - 1]] < weight[order[j]]) {
                    int s = order[j];
                    order[j] = order[j - 1];
                    order[j - 1] = s;
                }
        }
}

static void initialize(void)
{
    for (int s = 0; s < 100; s++)
        game.at[s] = s / 10 >= 1 && s / 10 <= 8 && s % 10 >= 1 && s % 10 <= 8 ? EMPTY : BORDER;
    game.at[44] = game.at[55] = WHITE;
    game.at[45] = game.at[54] = BLACK;
    set_weights();
}

static bool traps(const Board *b, int s, int d, int player)
{
    int other = opponent(player), t = s + d;
    if (b->at[t] != other)
        return false;
    do
        t += d;
    while (b->at[t] == other);
    return b->at[t] == player;
}

static bool legal(const Board *b, int s, int player)
{
    if (b->at[s] != EMPTY)
        return false;
    for (int k = 0; k < 8; k++)
        if (traps(b, s, direction[k], player))
            return true;
    return false;
}

static void generate(const Board *b, int player, MoveList *list)
{
    list->count = 0;
    for (int i = 0; i < 64; i++)
        if (legal(b, order[i], player))
            list->move[list->count++] = order[i];
}

static void play(Board *b, int s, int player)
{
    b->at[s] = player;
    for (int k = 0; k < 8; k++)
        if (traps(b, s, direction[k], player))
            for (int t = s + direction[k]; b->at[t] != player; t += direction[k])
                b->at[t] = player;
}

static int discs(const Board *b, int player)
{
    int count = 0;
    for (int s = 11; s <= 88; s++)
        if (b->at[s] == player)
            count++;
    return count;
}

static int evaluate(const Board *b, int player, int moves)
{
    int other = opponent(player), score = MOBILITY * moves;
    for (int s = 11; s <= 88; s++)
        if (b->at[s] == player)
            score += weight[s];
        else if (b->at[s] == other)
            score -= weight[s];
    return score;
}

static int search(const Board *b, int player, int depth, int alpha, int beta, bool passed,
                  int *best)
{
    MoveList list;
    int reply;
    nodes++;
    *best = 0;
    generate(b, player, &list);
    if (depth == 0)
        return evaluate(b, player, list.count);
    if (list.count == 0 && passed)
        return WIN / 64 * (discs(b, player) - discs(b, opponent(player)));
    if (list.count == 0)
        return -search(b, opponent(player), depth - 1, -beta, -alpha, true, &reply);
    for (int i = 0; i < list.count && alpha < beta; i++) {
        Board next = *b;
        play(&next, list.move[i], player);
        int score = -search(&next, opponent(player), depth - 1, -beta, -alpha, false, &reply);
        if (score > alpha) {
            alpha = score;
            *best = list.move[i];
        }
    }
    return alpha;
}

static void show(void)
{
    for (int row = 1; row <= 8; row++) {
        for (int column = 1; column <= 8; column++)
            printf(" %c", ".XO."[game.at[10 * row + column]]);
        putchar('\n');
    }
    printf("black %d, white %d, after %d positions\n", discs(&game, BLACK), discs(&game, WHITE),
           nodes);
}

int main(void)
{
    int depth, limit, player = BLACK;
    if (scanf("%d %d", &depth, &limit) != 2)
        return 1;
    initialize();
    for (int played = 1; played <= limit; played++) {
        int best, score = search(&game, player, depth, -INFINITE, INFINITE, false, &best);
        if (best == 0) {
            printf(" --");
        } else {
            play(&game, best, player);
            printf(" %c%d", 'a' + best % 10 - 1, best / 10);
        }
        printf("%6d", score);
        if (played % 8 == 0 || played == limit)
            putchar('\n');
        player = opponent(player);
    }
    show();
    return 0;
}
